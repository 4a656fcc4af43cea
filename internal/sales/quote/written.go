package quote

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"firmquote/internal/core/terms"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
)

// Written is a quote with what its rep typed, which is what an edit starts from. The zero value starts a new quote.
type Written struct {
	Quote
	Draft  terms.Draft
	record Record
	// own is what the quote copied when it was priced.
	own source
	// fromTemplate is set for a new quote whose Draft is a quote template's.
	fromTemplate bool
	purpose      purpose
}

// LegalTemplate names the template that the quote uses, if any.
func (w Written) LegalTemplate() string { return w.own.Template.Name }

// Open returns a quote to someone who MayEdit it.
func (s *Service) Open(ctx context.Context, actor user.User, id uuid.UUID) (Written, error) {
	written, err := readWritten(ctx, s.Store.Queries, actor, id)
	if err != nil {
		return Written{}, err
	}
	if err := written.record.requireEditor(actor); err != nil {
		return Written{}, err
	}
	return written, nil
}

// readWritten reads a quote that the actor may see. Any other is NotFound.
func readWritten(ctx context.Context, q *gen.Queries, actor user.User, id uuid.UUID) (Written, error) {
	return findWritten(ctx, q, id, func(r Record) error { return r.RequireVisible(ctx, q, actor) })
}

func findWritten(ctx context.Context, q *gen.Queries, id uuid.UUID, admit func(Record) error) (Written, error) {
	row, err := db.OrNotFound(q.DraftGet(ctx, id))
	if err != nil {
		return Written{}, fmt.Errorf("read the draft: %w", err)
	}
	record := Record{Quote: row.Quote, Customer: row.Customer}
	if err := admit(record); err != nil {
		return Written{}, err
	}
	if err := record.RequireWhole(); err != nil {
		return Written{}, err
	}
	current, err := record.withStored(ctx, q, row.Canonical, row.OfferState, row.OfferBooking)
	if err != nil {
		return Written{}, err
	}
	saved := current.Terms
	own := source{
		priceLists: record.PriceListIDs, priceListStamp: row.PriceListStamp, templateID: db.OrZero(record.LegalTemplateID),
		sellerTemplate: row.SellerTemplate,
		Basis: terms.Basis{
			Language: row.Customer.Language,
			Seller:   saved.Seller, Customer: saved.Customer, Currency: saved.Currency,
			TimeZone: saved.TimeZone, TaxPercent: record.DefaultTaxPercent, TaxNote: saved.TaxNote,
			Template: legalTemplate(row.TemplateName, row.TemplateText, row.SellerTemplate, row.TemplateFree),
			Contacts: terms.Contacts{Names: row.ContactNames, Emails: row.ContactEmails},
		},
	}
	if row.Typed.Language == "" {
		own.KeptLanguage = saved.Language.OrEnglish()
	}
	return Written{Quote: current, Draft: row.Typed, record: record, own: own}, nil
}

// lockSource is readWritten after taking the quote's row lock. Whatever copies from a quote needs it:
// an erasure then either comes first, or waits and finds the copy.
func lockSource(ctx context.Context, tx *db.Tx, actor user.User, id uuid.UUID) (Written, error) {
	if err := tx.QuoteLock(ctx, id); err != nil {
		return Written{}, fmt.Errorf("lock the quote: %w", err)
	}
	return readWritten(ctx, tx.Queries, actor, id)
}

// lockWritten is lockSource for someone who MayEdit the quote.
func lockWritten(ctx context.Context, tx *db.Tx, actor user.User, id uuid.UUID) (Written, error) {
	written, err := lockSource(ctx, tx, actor, id)
	if err != nil {
		return Written{}, err
	}
	return written, written.record.requireEditor(actor)
}

// isBlank is true for a new deal that starts from nothing.
func (w Written) isBlank() bool { return w.ID == uuid.Nil && !w.isOfContract() && !w.fromTemplate }
