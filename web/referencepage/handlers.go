package referencepage

import (
	"github.com/danielgtaylor/huma/v2"

	"firmquote/web/site"
)

// Handlers serves these pages.
type Handlers struct {
	OpenAPI func() *huma.OpenAPI
}

// Routes adds the pages to a router.
func (h *Handlers) Routes(r site.Router) {
	r.Get("/api-reference", func(c *site.Context) error { return c.Page(Show(h.OpenAPI())) })
}
