package order

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/platform/delivery"
)

// OweWrites owes a write to each system that should hear of an offer as it now stands. The caller holds the quote's lock.
func OweWrites(ctx context.Context, tx *db.Tx, quoteID, offerID uuid.UUID) error {
	systems, err := tx.WriteTargetListForQuote(ctx, offerID)
	if err != nil {
		return fmt.Errorf("list the systems to write to: %w", err)
	}
	return oweEach(ctx, tx, quoteID, systems)
}

func oweEach(ctx context.Context, tx *db.Tx, quoteID uuid.UUID, systems []string) error {
	for _, system := range systems {
		if err := owe(ctx, tx, quoteID, system); err != nil {
			return fmt.Errorf("owe a write to %s: %w", system, err)
		}
	}
	return nil
}

// owe keeps to one delivery for each quote and system, so that two writes of a deal never overtake each other.
func owe(ctx context.Context, tx *db.Tx, quoteID uuid.UUID, system string) error {
	id, err := tx.WriteCountChange(ctx, quoteID, system)
	if db.Missing(err) {
		return tx.WriteInsert(ctx, gen.WriteInsertParams{DeliveryID: db.NewID(), QuoteID: quoteID, System: system})
	}
	if err != nil {
		return err
	}
	row, err := tx.DeliveryLock(ctx, id)
	if err != nil {
		return err
	}
	// One that is queued is queued anew, since a worker may be about to start it with the deal as it was.
	if d := delivery.Delivery(row); d.State != delivery.Started {
		_, err = d.OweAgain(ctx, tx)
	}
	return err
}

// FollowDeal owes the CRM a write when a quote comes to name another deal. The caller holds the quote's lock.
// A booking that has been written is left for finance to move, since that reopens the deal that it won.
func FollowDeal(ctx context.Context, tx *db.Tx, quoteID uuid.UUID) error {
	offer, err := tx.WriteGetLatestOffer(ctx, quoteID)
	if db.Missing(err) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("read the latest offer: %w", err)
	}
	switch stageOf(offer) {
	case Sent, Signed:
		return OweWrites(ctx, tx, quoteID, offer.ID)
	case Booked:
		return oweUnfinished(ctx, tx, quoteID)
	default:
		return nil
	}
}

func oweUnfinished(ctx context.Context, tx *db.Tx, quoteID uuid.UUID) error {
	systems, err := tx.WriteListUnfinishedCRMs(ctx, quoteID)
	if err != nil {
		return fmt.Errorf("list the CRMs that lack the booking: %w", err)
	}
	return oweEach(ctx, tx, quoteID, systems)
}
