// Package api serves the JSON API. A handler parses, calls one use case, and returns the answer's body.
package api

import (
	"net/http"
	"path"
	"reflect"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-chi/chi/v5"

	"firmquote/internal/core/reason"
)

// Prefix is where the API is served.
const Prefix = "/api/v1"

type server struct {
	Services
	// authenticated is the router for calls that need a token.
	authenticated chi.Router
	operations    []operation
}

// New returns the API's routes, to be mounted at Prefix, and their OpenAPI document, which is built when first asked for.
func New(services Services, version string) (chi.Router, func() *huma.OpenAPI) {
	router := chi.NewRouter()
	s := &server{Services: services}
	router.NotFound(func(w http.ResponseWriter, r *http.Request) { Refuse(w, r, reason.NotFound.Err()) })
	router.MethodNotAllowed(func(w http.ResponseWriter, r *http.Request) { Refuse(w, r, reason.MethodNotAllowed.Err()) })
	s.authenticated = router.With(s.authenticate)

	s.quoteRoutes()
	s.quoteListRoutes()
	s.collaboratorRoutes()
	s.editorRoutes()
	s.quoteTemplateRoutes()
	s.approvalRoutes()
	s.preApprovalRoutes()
	s.offerRoutes()
	s.fileRoutes()
	s.acceptanceRoutes()
	s.contractRoutes()
	s.renewalRoutes()
	s.invoiceRoutes()
	s.orderRoutes()
	s.writeRoutes()
	s.deliveryRoutes()
	s.overviewRoutes()
	s.evidenceRoutes()
	s.policyRoutes()
	s.reportRoutes()
	s.customerRoutes()
	s.prospectRoutes()
	s.queueRoutes()
	s.priceRoutes()
	s.importRoutes()
	s.peopleRoutes()
	s.signInRoutes()
	s.companyRoutes()
	s.sellerRoutes()
	s.connectionRoutes()
	s.webhookRoutes()
	s.personalDataRoutes()

	document := sync.OnceValue(func() *huma.OpenAPI { return s.describe(version) })
	router.Get("/openapi.json", serveDocument(document))
	return router, document
}

func config(version string) huma.Config {
	return huma.Config{
		Formats: formats, DefaultFormat: "application/json",
		OpenAPI: &huma.OpenAPI{
			OpenAPI: "3.1.0", Info: &huma.Info{Title: "Firmquote", Version: version},
			Servers: []*huma.Server{{URL: Prefix}}, Security: []map[string][]string{{"token": {}}},
			Components: &huma.Components{
				Schemas:         huma.NewMapRegistry("#/components/schemas/", schemaName),
				SecuritySchemes: map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}},
			},
		},
	}
}

// schemaName puts the package before a type's name, since many packages have an Input.
func schemaName(t reflect.Type, hint string) string {
	name := huma.DefaultSchemaNamer(t, hint)
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	pkg := path.Base(t.PkgPath())
	if t.Name() == "" || pkg == "api" || strings.EqualFold(name, pkg) {
		return name
	}
	return strings.ToUpper(pkg[:1]) + pkg[1:] + name
}
