package editorpage

import (
	"net/url"

	"github.com/google/uuid"

	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/attachment"
	"firmquote/internal/org/customer"
	"firmquote/internal/org/seller"
	"firmquote/internal/sales/approval"
	"firmquote/internal/sales/quote"
	"firmquote/web/kit"
	"firmquote/web/quotepage"
)

// Editor is all that the page shows.
type Editor struct {
	Form
	// ID, Number and Revision are zero for a new quote.
	ID       uuid.UUID
	Number   string
	Revision int
	// Revising is set when saving stops a live offer.
	Revising bool
	// Helping is set for a collaborator or the deal desk, who cannot change the customer.
	Helping bool

	Materials  quote.Materials
	Account    customer.Customer
	Currencies []string
	Templates  []string
	Sellers    seller.Sellers
	Library    []attachment.Document
	// QuoteTemplates are offered to a new quote with no lines. LeftOut says what the one just used has lost.
	QuoteTemplates []quote.Template
	LeftOut        []string

	// Run is nil when nothing could be priced. Priced is the part of the form that it is of.
	Run     *approval.DryRun
	Priced  Reading
	Faults  reason.Faults
	Nearest Nearest

	Refusal  *reason.Error
	Conflict *Conflict
	// ProspectRefusal is about the fields of a new prospect.
	ProspectRefusal *reason.Error
	// UploadRefusal is about the file that came with the form.
	UploadRefusal *reason.Error
	// Posted is set once the form may hold unsaved work.
	Posted bool
	// Focus names the field or button that the page opens at.
	Focus string
	// Products and Customers are nil unless they were searched for.
	Products  *Found[terms.Product]
	Customers *Found[customer.Customer]
}

// Conflict is what happened to a quote while its editor was open.
type Conflict struct {
	Number  string
	Path    string
	Changes terms.Changes
}

// Found is the first results of a search.
type Found[T any] struct {
	Items []T
	More  bool
}

// Action is where the form is saved.
func (e *Editor) Action() string {
	if e.Revising {
		return e.path() + "/offer/revision"
	}
	return e.path()
}

func (e *Editor) path() string {
	if e.ID == uuid.Nil {
		return "/quotes"
	}
	return quotePath(e.ID)
}

func quotePath(id uuid.UUID) string { return "/quotes/" + id.String() }

func (e *Editor) productSearch() string {
	query := url.Values{"customerId": {e.Values.Get("customerId")}}
	if e.ID != uuid.Nil {
		query.Set("quoteId", e.ID.String())
	}
	return "/quotes/product-search?" + query.Encode()
}

func (e *Editor) heading() kit.Heading {
	if e.ID == uuid.Nil {
		return kit.Heading{Back: kit.Link{Label: "Quotes", Href: "/quotes"}, Title: "New quote"}
	}
	state := "Editing"
	if e.Revising {
		state = "Revising"
	}
	if amended := e.Materials.Amends; amended != nil {
		state += " an amendment of " + amended.Number
	}
	if renewed := e.Materials.Renews; renewed != nil {
		state += " a renewal of " + renewed.Number
	}
	return kit.Heading{
		Back:  kit.Link{Label: "Back to the quote", Href: e.path()},
		Title: e.customerName(), Reference: quotepage.Title(e.Number, e.Revision), Badge: kit.Badge(kit.Neutral, state),
	}
}

func (e *Editor) pageTitle() string {
	if e.ID == uuid.Nil {
		return "New quote"
	}
	return e.customerName() + " · Edit " + e.Number
}

func (e *Editor) saveLabel() string {
	switch {
	case e.Revising:
		return "Stop the offer and save"
	case e.Conflict != nil && e.ID == uuid.Nil:
		return "Save as a new quote"
	case e.Conflict != nil:
		return "Save my version instead"
	}
	return "Save draft"
}
