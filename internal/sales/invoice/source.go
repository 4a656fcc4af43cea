package invoice

import (
	"context"

	"firmquote/internal/core/money"
)

// Source is an ERP that invoices are fetched from.
type Source interface {
	Name() string
	// Invoices returns a batch of what was issued, changed or cancelled after a cursor that it gave earlier. The first cursor is "".
	// An invoice that is returned again changes nothing, so a source should overlap where it could otherwise miss one.
	// An error's text is stored and shown to employees, so it holds no secret.
	Invoices(ctx context.Context, cursor string) (Batch, error)
}

// Batch is one answer of a Source.
type Batch struct {
	Invoices []Fetched
	// Cursor is stored once the invoices are, and is passed to the next call.
	Cursor string
	// More is true if the next call should follow at once.
	More bool
}

// Fetched is the whole present state of an invoice or a credit note. It replaces what was fetched under its number before.
type Fetched struct {
	Number string
	// Date is the invoice's own, as 2006-01-02.
	Date     string
	Currency money.Currency
	// CustomerID is whom it is made out to.
	CustomerID string
	// Shares has what it bills of each order.
	Shares []Share
	// Cancelled is true of one that no longer counts. Only its number is read.
	Cancelled bool
}

// Share is the part of an invoice that belongs to one order.
type Share struct {
	// Reference is a text with an order's key, a quote's number or a contract's. A share that names no contract waits for one.
	Reference string
	// Net is before tax, and negative on a credit note.
	Net money.Decimal
}
