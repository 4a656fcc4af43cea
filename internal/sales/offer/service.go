// Package offer takes a quote from Send to booking: check, claim, deliver, sign, book.
package offer

import (
	"context"

	"firmquote/internal/core/money"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/delivery"
	"firmquote/internal/platform/ledger"
	"firmquote/internal/platform/seal"
)

// Service holds the use cases and the workers for offers.
type Service struct {
	Store      *db.Store
	Mail       delivery.Transport
	Deliveries *delivery.Service
	// Credit and Owners are nil when the records inside Firmquote are the only source.
	Credit CreditSource
	Owners OwnerSource
	// PublicURL is where customers reach the signing pages. SecretKey makes their links.
	PublicURL string
	SecretKey []byte
	// Seal goes on every signed copy.
	Seal seal.Key
	// Ledger gives each signed copy its checkpoint.
	Ledger *ledger.Service
}

// CreditSource is the system that knows a customer's credit. Any error means that it cannot say.
// Error texts are stored and shown to employees, so they hold no secret.
type CreditSource interface {
	Name() string
	Credit(ctx context.Context, question CreditQuestion) (Credit, error)
}

// CreditQuestion asks whether a customer may be offered this total.
type CreditQuestion struct {
	CustomerID string
	Total      money.Decimal
	Currency   money.Currency
	// Signed is the quote's number, and AcceptedHash that of its terms, once it is signed. The source may already have its order.
	Signed, AcceptedHash string
	// Others are the numbers of the customer's other offers, whose orders it may have too.
	Others []string
	// Booked are the customer's orders, the oldest contract first. They say which sales an invoice may be for.
	Booked []BookedOrder
}

// Credit is a source's answer. Detail says what was read, for the record.
type Credit struct {
	OnHold bool
	Detail string
	// Limit is nil unless the source keeps a limit for this customer.
	Limit *CreditLimit
}

// OwnerSource is the system that knows who owns an account. Errors are as for CreditSource.
type OwnerSource interface {
	Name() string
	// Owner returns the owner's e-mail address.
	Owner(ctx context.Context, customerID string) (string, error)
}
