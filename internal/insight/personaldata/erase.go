package personaldata

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"firmquote/internal/core/english"
	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/platform/event"
	"firmquote/internal/sales/quote"
)

// Erase removes a person now, and from each retained deal when its period ends. It does all of that or nothing.
func (s *Service) Erase(ctx context.Context, actor user.User, asked Request) (Erasure, error) {
	if err := actor.Require(policy.Admin); err != nil {
		return Erasure{}, err
	}
	s.disguiseRequest(ctx)
	return db.Write(ctx, s.Store, func(tx *db.Tx) (Erasure, error) {
		planned, err := lockedPlan(ctx, tx, asked.Email)
		if err != nil {
			return Erasure{}, err
		}
		if err := planned.requireNoLiveOffer(); err != nil {
			return Erasure{}, err
		}
		done, err := planned.carryOut(ctx, tx, actor.ID, nil)
		if err != nil {
			return Erasure{}, err
		}
		done.RequestedBy = actor.Name
		words := "A person's data was erased, with " + english.Count(done.Erased, "quote") + "."
		if done.Retained > 0 {
			words += " Kept until the end of retention: " + english.Count(done.Retained, "signed deal") + "."
		}
		return done, note(ctx, tx, actor, words)
	})
}

// lockedPlan plans, locks what the plan touches, and plans again, since an edit, a copy or a Send may have come first.
func lockedPlan(ctx context.Context, tx *db.Tx, address string) (plan, error) {
	first, err := planFor(ctx, tx, address)
	if err != nil {
		return plan{}, err
	}
	locked := first.touchedQuotes()
	cleaned := first.keysIn("customers")
	if err := lock(ctx, tx, slices.Concat(first.who.customerIDs, cleaned), locked); err != nil {
		return plan{}, err
	}
	if len(first.keysIn("quote_templates")) > 0 {
		if err := tx.ErasureLockTemplates(ctx); err != nil {
			return plan{}, fmt.Errorf("lock the quote templates: %w", err)
		}
	}
	// This comes after the quotes and the templates, because a draft that is being saved takes its lock after those.
	if err := tx.ErasureLockDetails(ctx, cleaned); err != nil {
		return plan{}, fmt.Errorf("lock the customers' details: %w", err)
	}
	planned, err := planFor(ctx, tx, address)
	if err != nil {
		return plan{}, err
	}
	// Locking more now would break the order of locks.
	if !within(planned.touchedQuotes(), locked) || !within(planned.who.customerIDs, first.who.customerIDs) ||
		!within(planned.keysIn("customers"), cleaned) {
		return plan{}, reason.StoreBusy.Errf("Someone has just entered this person again, and nothing was erased. Try again.")
	}
	return planned, nil
}

func within[T comparable](some, all []T) bool {
	return !slices.ContainsFunc(some, func(one T) bool { return !slices.Contains(all, one) })
}

func (p plan) touchedQuotes() []uuid.UUID {
	return slices.Concat(p.who.quoteIDs, p.rowsOfPlaces.quoteIDs())
}

// keysIn lists the rows that the plan cleans in a table that has one place.
func (p plan) keysIn(table string) []string {
	return keysOf(p.rowsOfPlaces[slices.IndexFunc(places, func(p place) bool { return p.table == table })])
}

func lock(ctx context.Context, tx *db.Tx, customerIDs []string, quoteIDs []uuid.UUID) error {
	if err := tx.ErasureLockCustomers(ctx, customerIDs, quoteIDs); err != nil {
		return fmt.Errorf("lock the customers: %w", err)
	}
	if err := tx.ErasureLockQuotes(ctx, quoteIDs); err != nil {
		return fmt.Errorf("lock the quotes: %w", err)
	}
	return nil
}

func (p plan) requireNoLiveOffer() error {
	var live []string
	for _, q := range p.erase {
		if q.Live {
			live = append(live, quote.Number(q.Number))
		}
	}
	if len(live) == 0 {
		return nil
	}
	return reason.OfferLive.Errf("A live offer names this person: %s. Have it stopped, and erase then.", strings.Join(live, ", "))
}

// carryOut does what the plan says, and records it.
func (p plan) carryOut(ctx context.Context, tx *db.Tx, requestedBy uuid.UUID, followsID *uuid.UUID) (Erasure, error) {
	done := Erasure{
		ID: db.NewID(), FollowsID: followsID, Erased: len(p.erase), Retained: len(p.keep),
		Quotes: []string{}, Waiting: quotesOf(p.keep), Removed: p.rowsOfPlaces.removals(),
	}
	if err := p.remove(ctx, tx, done.ID); err != nil {
		return Erasure{}, err
	}
	if err := done.record(ctx, tx, requestedBy); err != nil {
		return Erasure{}, err
	}
	if err := tx.RetainedQuoteInsert(ctx, idsOf(p.keep), done.ID); err != nil {
		return Erasure{}, fmt.Errorf("note the deals to wait for: %w", err)
	}
	for _, q := range p.erase {
		done.Quotes = append(done.Quotes, quote.Number(q.Number))
		if quote.Status(q.Status) != quote.Draft {
			continue
		}
		if err := event.Append(ctx, tx, event.Event{QuoteID: q.ID, Payload: event.Cancelled{Revision: q.Revision}}); err != nil {
			return Erasure{}, err
		}
	}
	if len(p.erase) == 0 {
		return done, nil
	}
	_, err := tx.Enqueue(ctx, secondPassJob{ErasureID: done.ID})
	return done, err
}

// record comes last: it lists all that was removed under the erasure's id, and nothing more can be afterwards.
func (e *Erasure) record(ctx context.Context, tx *db.Tx, requestedBy uuid.UUID) error {
	removed, err := json.Marshal(e.Removed)
	if err != nil {
		return fmt.Errorf("encode what is removed: %w", err)
	}
	e.At, err = tx.ErasureInsert(ctx, gen.ErasureInsertParams{
		ID: e.ID, RequestedBy: requestedBy, FollowsID: e.FollowsID, Erased: e.Erased, Retained: e.Retained, Removed: removed,
	})
	if err != nil {
		return fmt.Errorf("record the erasure: %w", err)
	}
	return nil
}

func (p plan) remove(ctx context.Context, tx *db.Tx, erasureID uuid.UUID) error {
	if err := p.requireNoMailUnderWay(ctx, tx); err != nil {
		return err
	}
	if err := eraseQuotes(ctx, tx, erasureID, idsOf(p.erase)); err != nil {
		return err
	}
	for i, rows := range p.rowsOfPlaces {
		if places[i].table == "quotes" { // those that were just erased have nothing left, and take no change
			rows = slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return slices.Contains(idsOf(p.erase), r.QuoteID) })
		}
		if len(rows) == 0 {
			continue
		}
		if err := places[i].remove(ctx, tx, erasureID, rows, p.who.pattern()); err != nil {
			return err
		}
	}
	return nil
}

// requireNoMailUnderWay keeps a mail's result, which names its recipient, from being recorded after the erasure.
func (p plan) requireNoMailUnderWay(ctx context.Context, tx *db.Tx) error {
	var ids []uuid.UUID
	for i, rows := range p.rowsOfPlaces {
		if places[i].table != "deliveries" || places[i].passing {
			continue
		}
		for _, key := range keysOf(rows) {
			ids = append(ids, uuid.MustParse(key))
		}
	}
	states, err := tx.ErasureLockDeliveries(ctx, ids)
	if err != nil {
		return fmt.Errorf("lock the mails: %w", err)
	}
	if slices.Contains(states, "started") {
		return reason.StoreBusy.Errf("One of the mails is going out just now, and nothing was erased. Try again in a moment.")
	}
	return nil
}

func eraseQuotes(ctx context.Context, tx *db.Tx, erasureID uuid.UUID, ids []uuid.UUID) error {
	if err := tx.EraseQuotes(ctx, erasureID, ids); err != nil {
		return fmt.Errorf("erase the quotes: %w", err)
	}
	hashes, err := tx.ErasureListTerms(ctx, ids)
	if err != nil {
		return fmt.Errorf("list the quotes' terms: %w", err)
	}
	// Terms can be megabytes long, so only some are held at once.
	for some := range slices.Chunk(hashes, 20) {
		remainders := make([][]byte, len(some))
		for i, hash := range some {
			if remainders[i], err = remainderOf(ctx, tx, hash); err != nil {
				return err
			}
		}
		if err := tx.EraseTerms(ctx, gen.EraseTermsParams{ErasureID: erasureID, Hashes: some, Remainders: remainders}); err != nil {
			return fmt.Errorf("erase the terms: %w", err)
		}
	}
	if err := tx.EraseFiles(ctx, erasureID, ids); err != nil {
		return fmt.Errorf("erase the files: %w", err)
	}
	return nil
}

// remainderOf reads past the cache of terms, which must not take them in now.
func remainderOf(ctx context.Context, tx *db.Tx, hash string) ([]byte, error) {
	canonical, err := tx.TermsGet(ctx, hash)
	if err != nil {
		return nil, fmt.Errorf("read the terms: %w", err)
	}
	whole, err := terms.Decode(canonical)
	if err != nil {
		return nil, err
	}
	return whole.Remainder().Canonical()
}
