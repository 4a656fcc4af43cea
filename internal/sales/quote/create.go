package quote

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"firmquote/internal/core/reason"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/platform/event"
)

// Create writes a new draft from today's prices. The actor must be a rep who owns the account.
func (s *Service) Create(ctx context.Context, actor user.User, input Input) (Quote, error) {
	return Write(ctx, s.Store, func(tx *db.Tx) (Quote, error) {
		next, err := priceChange(ctx, tx.Queries, actor, Written{}, input, currentData)
		if err != nil {
			return Quote{}, err
		}
		return next.insert(ctx, tx, actor, "")
	})
}

func (u Unsaved) insert(ctx context.Context, tx *db.Tx, actor user.User, note string) (Quote, error) {
	u.ID, u.Status, u.Version, u.Revision, u.SendAttemptID = db.NewID(), string(Draft), 1, 1, nil
	created := event.Event{QuoteID: u.ID, ActorID: actor.ID, Payload: u.revised(note, uuid.Nil)}
	var held gen.CustomerHoldDetailsRow
	err := event.AppendWith(ctx, tx, created, func(e gen.EventInsertParams) (gen.EventInsertRow, error) {
		row, err := tx.DraftInsert(ctx, gen.DraftInsertParams{
			ID: u.ID, TermsHash: u.TermsHash, Canonical: u.canonical, Typed: u.draft, CustomerID: u.CustomerID,
			PriceListIDs: u.PriceListIDs, LegalTemplateID: u.LegalTemplateID, DefaultTaxPercent: u.DefaultTaxPercent,
			Figures: u.Figures, ProductKeys: u.ProductKeys, ExpiresAt: u.ExpiresAt,
			Currency: u.Currency, Net: u.Net, Total: u.Total, Totals: u.Terms.Totals,
			InternalNote: u.InternalNote, Tags: u.Tags, Deal: u.Deal, DealTokens: u.DealTokens,
			AuthorIDs: []uuid.UUID{actor.ID}, ActorID: actor.ID, Kind: u.Kind, ContractID: u.ContractID,
			SellerID: u.SellerID, Language: u.Language, EventType: e.Type, EventDetail: e.Detail, Topic: e.Topic,
		})
		u.Number, u.CreatedAt, u.EditedAt = row.Number, row.CreatedAt, row.EditedAt
		held.Address, held.TaxNote = row.Address, row.TaxNote
		return gen.EventInsertRow{ID: row.EventID, Subscribed: row.Subscribed}, err
	})
	if err != nil {
		return Quote{}, fmt.Errorf("save the new quote: %w", err)
	}
	if err := u.requireDetails(held); err != nil {
		return Quote{}, err
	}
	return u.with(u.Terms, "", ""), u.keepFiles(ctx, tx)
}

// requireDetails refuses terms that copied a customer's details before they changed, since the change may have been an erasure.
// One that comes later waits for the lock under which held was read, and finds the draft.
func (u Unsaved) requireDetails(held gen.CustomerHoldDetailsRow) error {
	if held.Address != u.Customer.Address || held.TaxNote != u.Customer.TaxNote {
		return reason.StoreBusy.Errf("The customer's details changed just now, and nothing was saved. Try again.")
	}
	return nil
}

func (u Unsaved) revised(note string, closedRequestID uuid.UUID) event.Revised {
	return event.Revised{
		Revision: u.Revision, TermsHash: u.TermsHash, Total: u.Currency.Plain(u.Total), Currency: u.Currency,
		Note: note, ClosedRequestID: closedRequestID,
	}
}
