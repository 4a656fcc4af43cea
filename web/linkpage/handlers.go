package linkpage

import (
	"crypto/rand"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"firmquote/internal/core/reason"
	"firmquote/internal/org/seller"
	"firmquote/internal/sales/offer"
	"firmquote/web/kit"
	"firmquote/web/site"
)

// Handlers serves these pages.
type Handlers struct {
	Company  *seller.Service
	LinkRate int
	Offers   *offer.Service
}

// Routes are the customers' pages. The link is their only credential, and only a POST uses it.
func (h *Handlers) Routes(pages *site.Site) chi.Router {
	r := chi.NewRouter()
	if h.LinkRate > 0 {
		r.Use(site.LimitByAddress(h.LinkRate))
	}
	r.Use(middleware.GetHead)
	r.Get("/{token}", pages.Anyone(h.showLink))
	r.Get("/{token}/logo", pages.Anyone(h.linkLogo))
	r.Get("/{token}/offer.pdf", pages.Anyone(h.linkPDF))
	r.Get("/{token}/signed.pdf", pages.Anyone(h.linkPDF))
	r.Post("/{token}/choice", pages.Anyone(h.updateTotal))
	r.Post("/{token}/codes", pages.Anyone(h.requestCode))
	r.Post("/{token}/forwarding", pages.Anyone(h.forward))
	r.Post("/{token}/signature", pages.Anyone(h.sign))
	r.Get("/{token}/attachments/{place}", pages.Anyone(h.linkAttachment))
	r.Post("/{token}/questions", pages.Anyone(h.ask))
	r.Post("/{token}/decline", pages.Anyone(h.decline))
	return r
}

func (h *Handlers) showLink(c *site.Context) error {
	visit, err := h.Offers.Visit(c.Ctx, c.Param("token"), c.Request.Method == http.MethodGet)
	if err != nil {
		return err
	}
	seller, err := h.Company.Letterhead(c.Ctx, visit.Terms.Seller.ID)
	if err != nil {
		return err
	}
	page := Page{Visit: visit, Path: linkPath(c), HasLogo: seller.HasLogo, Color: seller.Color, OperationID: rand.Text(), Form: c.Refused}
	page.untickOtherWording()
	if err := page.choose(c.Request.URL.Query()); err != nil {
		return err
	}
	status, code := http.StatusOK, visit.Spent
	if refusal := page.Form.Refusal; refusal != nil {
		code = refusal.Code
		status = code.Status()
	}
	if code == reason.GrantStopped || code == reason.GrantCancelled || code == reason.GrantExpired {
		status = http.StatusGone
	}
	return c.Draw(status, "", Show(page, code))
}

func linkPath(c *site.Context) string { return "/o/" + c.Param("token") }

func (h *Handlers) linkLogo(c *site.Context) error {
	visit, err := h.Offers.Visit(c.Ctx, c.Param("token"), false)
	if err != nil {
		return err
	}
	logo, err := h.Company.Logo(c.Ctx, visit.Terms.Seller.ID)
	if err != nil {
		return err
	}
	return c.Download("logo", http.DetectContentType(logo), logo)
}

func (h *Handlers) linkPDF(c *site.Context) error {
	document, err := h.Offers.LinkPDF(c.Ctx, c.Param("token"), strings.HasSuffix(c.Request.URL.Path, "/signed.pdf"))
	if err != nil {
		return c.Redraw(err, h.showLink)
	}
	return c.Download(document.Filename, "application/pdf", document.PDF)
}

func linkAnswer(c *site.Context) offer.Answer {
	return offer.Answer{Token: c.Param("token"), TermsHash: c.Form.Get("termsHash"), OperationID: c.Form.Get("operationId")}
}

// updateTotal draws the page again for the options that are picked, with all that was typed. It records nothing.
func (h *Handlers) updateTotal(c *site.Context) error {
	c.Form.Set(pickingField, "yes")
	c.Refused = kit.Fields{Action: linkPath(c) + "/signature", Values: c.Form}
	return h.showLink(c)
}
