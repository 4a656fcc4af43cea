package api

import (
	"net/http"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
)

// handler has huma build the call's schemas when it is first used.
// Those of all calls take megabytes, and most processes serve only a few.
func (op operation) handler() http.HandlerFunc {
	validating := sync.OnceValue(op.build)
	if !op.takesJSON {
		return func(w http.ResponseWriter, r *http.Request) { validating().ServeHTTP(w, r) }
	}
	op.SkipValidateBody = true
	direct := sync.OnceValue(op.build)
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := admitBody(r, op.maxValues())
		if err != nil {
			Refuse(w, r, err)
			return
		}
		if isJSON(r) && conforms(body, direct().bodySchema(), direct().schemas) {
			direct().ServeHTTP(w, r)
		} else {
			validating().ServeHTTP(w, r)
		}
	}
}

// endpoint is a huma.Adapter for one call. It has its own schemas, since shared ones could not be added to while other calls read them.
type endpoint struct {
	op      *huma.Operation
	schemas huma.Registry
	serve   func(huma.Context)
}

func (op operation) build() *endpoint {
	settings := config("")
	e := &endpoint{schemas: settings.Components.Schemas}
	op.addTo(huma.NewAPI(settings, e))
	return e
}

func (e *endpoint) Handle(op *huma.Operation, serve func(huma.Context)) { e.op, e.serve = op, serve }

func (e *endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	e.serve(humachi.NewContext(e.op, r, w))
}

func (e *endpoint) bodySchema() *huma.Schema { return e.op.RequestBody.Content[jsonType].Schema }
