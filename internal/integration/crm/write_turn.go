package crm

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/platform/delivery"
	"firmquote/internal/sales/order"
	"firmquote/internal/sales/quote"
)

// turnLimit frees a deal whose writer has died.
const turnLimit = delivery.CallTimeout + 30*time.Second

var errNotItsTurn = errors.New("another quote is being written to the same deal")

// inTurn lets one quote at a time at a deal, so that an old offer's call cannot land after a newer one's.
func (w *dealWrite) inTurn(ctx context.Context, write func(ctx context.Context, leads bool) (order.Written, error)) (order.Written, error) {
	shown, err := w.takeTurn(ctx, w.deal.ID)
	if err != nil {
		return order.Written{}, err
	}
	leader, err := w.leader(ctx)
	if err != nil {
		return order.Written{}, storeFailure{err}
	}
	// A signature may have won the deal, and only the quote that it shows can take that back.
	takesBack := w.quote.Stage == order.Refused && shown == w.quote.QuoteID && !isBooked(leader)
	leads := leader.ID == w.quote.QuoteID || takesBack
	if !leads {
		w.noteLeader(leader)
	}
	written, err := write(ctx, leads)
	if mayStillLand(err) {
		return written, err
	}
	if err := w.endTurn(ctx, w.deal.ID, leader, shown); err != nil {
		return order.Written{}, storeFailure{err}
	}
	return written, err
}

// takeTurn returns the quote that the deal shows.
func (w *dealWrite) takeTurn(ctx context.Context, dealID string) (uuid.UUID, error) {
	shown, err := w.Store.CRMDealTakeTurnIfFree(ctx, gen.CRMDealTakeTurnIfFreeParams{
		System: w.Name(), DealID: dealID, QuoteID: w.quote.QuoteID, Seconds: turnLimit.Seconds(),
	})
	if db.Missing(err) {
		return uuid.Nil, errNotItsTurn
	}
	if err != nil {
		return uuid.Nil, storeFailure{err}
	}
	return db.OrZero(shown), nil
}

func mayStillLand(err error) bool {
	_, refused := errors.AsType[order.Refusal](err)
	_, notMade := errors.AsType[order.NotMade](err)
	return err != nil && !refused && !notMade
}

// leader is the quote that the deal should show. It is zero for a deal that was won before any quote came to it.
func (w *dealWrite) leader(ctx context.Context) (leader gen.CRMDealGetLeadingQuoteRow, err error) {
	if !w.deal.Stage.Won {
		err := w.Store.CRMDealQuotePut(ctx, gen.CRMDealQuotePutParams{
			System: w.Name(), QuoteID: w.quote.QuoteID, DealID: w.deal.ID, NamedAs: w.quote.CRMDealID,
		})
		if err != nil {
			return leader, fmt.Errorf("note the quote's deal: %w", err)
		}
	}
	leader, err = w.Store.CRMDealGetLeadingQuote(ctx, w.Name(), w.deal.ID)
	if err != nil && !db.Missing(err) {
		return leader, fmt.Errorf("find the quote that the deal follows: %w", err)
	}
	return leader, nil
}

// noteLeader says why the deal does not follow this quote.
func (w *dealWrite) noteLeader(leader gen.CRMDealGetLeadingQuoteRow) {
	switch {
	case isBooked(leader):
		w.note("The deal was booked with %s, so its amount, stage and lines were left as they are. Give this quote a deal of its own.",
			quote.Number(leader.Number))
	case w.deal.Stage.Won || leader.ID == uuid.Nil:
		w.note("The deal was already won, so its amount, stage and lines were left as they are. Give this quote a deal of its own.")
	default:
		w.note("The deal follows %s, which is newer or further along.", quote.Number(leader.Number))
	}
}

func isBooked(leader gen.CRMDealGetLeadingQuoteRow) bool {
	return order.Stage(leader.Booking) == order.Booked
}

// endTurn hands the deal on if this quote has lost the lead to one that has no news of its own, as when an older offer outlives it.
func (w *dealWrite) endTurn(ctx context.Context, dealID string, leader gen.CRMDealGetLeadingQuoteRow, shown uuid.UUID) error {
	err := w.Store.CRMDealEndTurn(ctx, gen.CRMDealEndTurnParams{System: w.Name(), DealID: dealID, QuoteID: w.quote.QuoteID})
	if err != nil {
		return fmt.Errorf("end the turn: %w", err)
	}
	if leader.ID == uuid.Nil || leader.ID == w.quote.QuoteID || leader.ID == shown || isBooked(leader) {
		return nil
	}
	return db.Do(ctx, w.Store, func(tx *db.Tx) error {
		if err := tx.QuoteLock(ctx, leader.ID); err != nil {
			return fmt.Errorf("lock the leading quote: %w", err)
		}
		return order.OweWrites(ctx, tx, leader.ID, leader.OfferID)
	})
}
