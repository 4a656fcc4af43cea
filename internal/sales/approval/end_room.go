package approval

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/platform/event"
	"firmquote/internal/platform/grant"
	"firmquote/internal/sales/quote"
)

// WithdrawRoom ends a draft's room or counter-offer, and leaves the decision that gave it as it is. Its giver and finance may.
func (s *Service) WithdrawRoom(ctx context.Context, actor user.User, quoteID, roomID uuid.UUID, why string) error {
	return db.Do(ctx, s.Store, func(tx *db.Tx) error {
		record, err := quote.Lock(ctx, tx, actor, quoteID)
		if err != nil {
			return err
		}
		found, err := openRooms(ctx, tx, quoteID, func(room gen.Room) bool { return room.GrantID == roomID })
		switch {
		case err != nil:
			return err
		case len(found) == 0:
			return reason.NotFound.Errf("This quote has no such room, or it has already ended.")
		case !mayTakeBack(actor, found[0].GiverID == actor.ID || db.OrZero(found[0].OnBehalfOfID) == actor.ID):
			return reason.Forbidden.Errf("Only the room's giver or finance may withdraw it.")
		case !record.Is(quote.Draft):
			return reason.NotDraft.Errf("The quote is no longer a draft. If its offer is live, stop the offer, then withdraw the room.")
		}
		why, err := reason.RequiredNote("reason", why, "Say why you withdraw the room.")
		if err != nil {
			return err
		}
		return endRoom(ctx, tx, actor.ID, &record, found[0], event.RoomEnded{Comment: why})
	})
}

// EndAllRooms is the operator's: a restore forgets withdrawals and rejections, so any open room may have been ended.
// It returns how many it ended.
func (s *Service) EndAllRooms(ctx context.Context, why string) (int, error) {
	why, err := reason.RequiredNote("reason", why, "Say why all room is ended.")
	if err != nil {
		return 0, err
	}
	return db.Write(ctx, s.Store, func(tx *db.Tx) (int, error) {
		if err := tx.AuthorityLockExclusive(ctx); err != nil {
			return 0, fmt.Errorf("take the authority lock: %w", err)
		}
		usable, err := tx.RoomListUsable(ctx)
		if err != nil {
			return 0, fmt.Errorf("list the open rooms: %w", err)
		}
		// All are locked first, since updating a quote twice locks its customer's details, which come later in the order.
		for _, room := range usable {
			if err := tx.QuoteLock(ctx, room.QuoteID); err != nil {
				return 0, fmt.Errorf("lock the quote: %w", err)
			}
		}
		for _, room := range usable {
			record, err := quote.Find(ctx, tx.Queries, room.QuoteID)
			if err != nil {
				return 0, err
			}
			if err := endRoom(ctx, tx, uuid.Nil, &record, room, event.RoomEnded{Comment: why}); err != nil {
				return 0, err
			}
		}
		return len(usable), nil
	})
}

// openRooms reads those of a locked quote's open rooms that match.
func openRooms(ctx context.Context, tx *db.Tx, quoteID uuid.UUID, matches func(gen.Room) bool) ([]gen.Room, error) {
	rooms, err := tx.RoomListOpenOfQuote(ctx, quoteID)
	if err != nil {
		return nil, fmt.Errorf("list the quote's rooms: %w", err)
	}
	return slices.DeleteFunc(rooms, func(room gen.Room) bool { return !matches(room) }), nil
}

// endRoom ends a room of a locked quote, and takes what was made from it off a draft's active list. why holds the cause.
func endRoom(ctx context.Context, tx *db.Tx, actorID uuid.UUID, record *quote.Record, room gen.Room, why event.RoomEnded) error {
	ending := grant.Stopped
	if why.Note != "" {
		ending = grant.Cancelled
	}
	ended, err := grant.End(ctx, tx, room.GrantID, ending)
	if err != nil {
		return fmt.Errorf("end the room: %w", err)
	}
	if !ended {
		return nil
	}
	if record.Is(quote.Draft) {
		if record.ActiveApprovalIDs, err = tx.QuoteDeactivateApprovalsFromRoom(ctx, room.GrantID, record.ID); err != nil {
			return fmt.Errorf("take the room's approvals off the quote: %w", err)
		}
	}
	why.RoomID, why.Revision, why.Rule, why.Measure = room.GrantID, room.Revision, room.Rule, policy.Measure(room.Measure)
	return record.Append(ctx, tx, actorID, why)
}

// endRooms ends the rooms that a decision does away with, and assesses the quote without them.
func (r *review) endRooms(ctx context.Context, matches func(gen.Room) bool, note string) error {
	if len(r.Quote.Rooms.Open) == 0 {
		return nil
	}
	rooms, err := openRooms(ctx, r.tx, r.record.ID, matches)
	if err != nil {
		return err
	}
	for _, room := range rooms {
		if err := endRoom(ctx, r.tx, r.decider.ID, &r.record, room, event.RoomEnded{Note: note}); err != nil {
			return err
		}
		isEnded := func(open policy.Room) bool { return open.Origin.RoomID == room.GrantID }
		r.Quote.Rooms.Open = slices.DeleteFunc(slices.Clone(r.Quote.Rooms.Open), isEnded)
		r.Quote.Foreseen = nil
		r.deactivate(func(active policy.Approval) bool {
			return active.RestsOn != nil && active.RestsOn.RoomID == room.GrantID
		})
	}
	return nil
}
