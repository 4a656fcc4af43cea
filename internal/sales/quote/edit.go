package quote

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/google/uuid"

	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/platform/event"
)

// Edit changes a quote, if it is still the one with that ETag. It is for someone who MayEdit.
// The terms change only in a draft; the internal note, the tags and the deal change at any time.
// The active approvals are left alone, so undoing an edit brings them back.
func (s *Service) Edit(ctx context.Context, actor user.User, id uuid.UUID, etag string, input Input) (Quote, error) {
	return Write(ctx, s.Store, func(tx *db.Tx) (Quote, error) {
		from, err := lockWritten(ctx, tx, actor, id)
		if err != nil {
			return Quote{}, err
		}
		if from.Status != Draft && !input.hasOnlyDetails() {
			return Quote{}, reason.NotDraft.Err()
		}
		if err := from.RequireMatch(etag); err != nil {
			return Quote{}, err
		}
		edited, err := from.edit(ctx, tx, actor, input)
		if err != nil {
			return Quote{}, err
		}
		if edited.CRMDealID == from.CRMDealID {
			return edited, nil
		}
		return edited, s.DealChanged(ctx, tx, id)
	})
}

// RequireMatch is for someone who is about to overwrite the quote, and must have seen it as it is.
// ifMatch lists strong ETags, as the header does.
func (q Quote) RequireMatch(ifMatch string) error {
	if ifMatch = strings.TrimSpace(ifMatch); ifMatch == "" || ifMatch == "*" {
		return reason.VersionRequired.Err()
	}
	if !slices.Contains(strings.Split(strings.ReplaceAll(ifMatch, " ", ""), ","), q.ETag()) {
		return reason.Stale.Err()
	}
	return nil
}

// Apply edits a draft that the caller has locked.
func Apply(ctx context.Context, tx *db.Tx, actor user.User, id uuid.UUID, input Input) (Quote, error) {
	from, err := readWritten(ctx, tx.Queries, actor, id)
	if err != nil {
		return Quote{}, err
	}
	return from.edit(ctx, tx, actor, input)
}

func (w Written) edit(ctx context.Context, tx *db.Tx, actor user.User, input Input) (Quote, error) {
	if input.hasOnlyDetails() {
		return w.editDetails(ctx, tx, actor, input)
	}
	next, err := priceChange(ctx, tx.Queries, actor, w, input, ownData)
	if err != nil {
		return Quote{}, err
	}
	return w.update(ctx, tx, actor, next, "")
}

// editDetails prices nothing, so it can neither move the hash nor touch an offer.
func (w Written) editDetails(ctx context.Context, tx *db.Tx, actor user.User, input Input) (Quote, error) {
	var faults reason.Faults
	next := w.record
	if input.applyDetails(&faults, &next); len(faults) > 0 {
		return Quote{}, faults.Err()
	}
	changed := changedDetails(w.record, next)
	if len(changed) == 0 {
		return w.Quote, nil
	}
	row, err := tx.QuoteSetDetails(ctx, gen.QuoteSetDetailsParams{
		ID: w.ID, InternalNote: next.InternalNote, Tags: next.Tags, Deal: next.Deal, DealTokens: next.DealTokens,
	})
	if err != nil {
		return Quote{}, fmt.Errorf("save the quote's details: %w", err)
	}
	next.Version, next.EditedAt = row.Version, row.EditedAt
	if err := next.Append(ctx, tx, actor.ID, event.DetailsEdited{Revision: next.Revision, Note: strings.Join(changed, ", ")}); err != nil {
		return Quote{}, err
	}
	return w.as(next, w.Terms), nil
}

// update saves a locked draft. Other terms make a revision, and any other difference only an event.
func (w Written) update(ctx context.Context, tx *db.Tx, actor user.User, next Unsaved, note string) (Quote, error) {
	if err := w.holdNewDetails(ctx, tx, next); err != nil {
		return Quote{}, err
	}
	edited := event.Event{QuoteID: w.ID, ActorID: actor.ID}
	if next.TermsHash == w.TermsHash {
		changed := w.changesBesideTerms(next)
		if len(changed) == 0 {
			return w.Quote, nil
		}
		next.canonical = nil
		edited.Payload = event.DetailsEdited{Revision: next.Revision, Note: strings.Join(changed, ", ")}
	} else {
		next.Revision++
		next.RequestID = nil // the request was for other terms
		if !slices.Contains(next.AuthorIDs, actor.ID) {
			next.AuthorIDs = append(next.AuthorIDs, actor.ID)
		}
		edited.Payload = next.revised(note, db.OrZero(w.record.RequestID))
	}
	err := event.AppendWith(ctx, tx, edited, func(e gen.EventInsertParams) (gen.EventInsertRow, error) {
		row, err := tx.DraftUpdate(ctx, gen.DraftUpdateParams{
			ID: next.ID, Revision: next.Revision, TermsHash: next.TermsHash, Canonical: next.canonical, Typed: next.draft,
			CustomerID: next.CustomerID, SellerID: next.SellerID, Language: next.Language, RequestID: next.RequestID,
			PriceListIDs: next.PriceListIDs, LegalTemplateID: next.LegalTemplateID, DefaultTaxPercent: next.DefaultTaxPercent,
			Figures: next.Figures, ProductKeys: next.ProductKeys, ExpiresAt: next.ExpiresAt,
			Currency: next.Currency, Net: next.Net, Total: next.Total, Totals: next.Terms.Totals,
			InternalNote: next.InternalNote, Tags: next.Tags, Deal: next.Deal, DealTokens: next.DealTokens,
			AuthorIDs: next.AuthorIDs, ActorID: actor.ID,
			EventType: e.Type, EventDetail: e.Detail, Topic: e.Topic,
		})
		next.Version, next.EditedAt = row.Version, row.EditedAt
		return gen.EventInsertRow{ID: row.EventID, Subscribed: row.Subscribed}, err
	})
	if err != nil {
		return Quote{}, fmt.Errorf("save the draft: %w", err)
	}
	if err := next.leaveCollaborators(ctx, tx, actor.ID); err != nil {
		return Quote{}, err
	}
	return w.as(next.Record, next.Terms), next.keepFiles(ctx, tx)
}

// holdNewDetails guards an edit that copies a customer's details afresh. Those that the draft had, an erasure finds in it.
func (w Written) holdNewDetails(ctx context.Context, tx *db.Tx, next Unsaved) error {
	if next.Terms.Customer == w.Terms.Customer && next.Terms.TaxNote == w.Terms.TaxNote {
		return nil
	}
	held, err := tx.CustomerHoldDetails(ctx, next.CustomerID)
	if err != nil {
		return fmt.Errorf("hold the customer's details: %w", err)
	}
	return next.requireDetails(held)
}

// as is the quote after an edit, which leaves its offer alone.
func (w Written) as(next Record, current terms.Terms) Quote {
	offer := db.OrZero(w.Offer)
	edited := next.with(current, offer.State, offer.Booking)
	edited.Chosen = w.Chosen
	return edited
}

// differences collects the names of what has changed, for the timeline.
type differences []string

func (d *differences) unless(same bool, name string) {
	if !same {
		*d = append(*d, name)
	}
}

func changedDetails(before, after Record) (changed differences) {
	changed.unless(before.InternalNote == after.InternalNote, "internal note")
	changed.unless(slices.Equal(before.Tags, after.Tags), "tags")
	changed.unless(before.Deal == after.Deal, "deal")
	return changed
}

func (w Written) changesBesideTerms(next Unsaved) differences {
	before := w.record
	changed := changedDetails(before, next.Record)
	changed.unless(slices.Equal(before.PriceListIDs, next.PriceListIDs), "price list")
	changed.unless(db.OrZero(before.LegalTemplateID) == db.OrZero(next.LegalTemplateID), "legal template")
	changed.unless(before.DefaultTaxPercent == next.DefaultTaxPercent, "default tax rate")
	changed.unless(slices.Equal(before.Figures.SpecialTerms, next.Figures.SpecialTerms), "special terms")
	changed.unless(reflect.DeepEqual(w.Draft, next.draft), "typed values")
	return changed
}
