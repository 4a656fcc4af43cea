package api

import (
	"encoding/json"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-chi/chi/v5"
)

// describe builds the OpenAPI document, by registering every call with a router that serves nobody.
func (s *server) describe(version string) *huma.OpenAPI {
	described := humachi.New(chi.NewRouter(), config(version))
	for _, op := range s.operations {
		op.addTo(described)
	}
	return described.OpenAPI()
}

// serveDocument needs no token, since it is the same in every installation.
func serveDocument(document func() *huma.OpenAPI) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(document()) // a caller who has gone cannot be told
	}
}
