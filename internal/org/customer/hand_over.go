package customer

import (
	"context"
	"fmt"

	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/event"
)

// Handover names the rep who takes over someone's accounts.
type Handover struct {
	To string `json:"to" doc:"An active rep's address"`
}

// HandedOver is the result of HandOver.
type HandedOver struct {
	Customers int `json:"customers" doc:"How many changed owner"`
}

// HandOver gives every account that one user owns to a rep. Only an admin may.
func (s *Service) HandOver(ctx context.Context, actor user.User, address string, handover Handover) (none HandedOver, err error) {
	if err := actor.Require(policy.Admin); err != nil {
		return none, err
	}
	return db.Write(ctx, s.Store, func(tx *db.Tx) (HandedOver, error) {
		from, err := user.ByEmail(ctx, tx.Queries, address)
		if err != nil {
			return none, err
		}
		to, err := user.ByEmail(ctx, tx.Queries, handover.To)
		if err != nil && !db.Missing(err) {
			return none, err
		}
		if !to.Has(policy.Rep) || to.ID == from.ID {
			return none, reason.Field("to", "Choose another user who is an active rep.")
		}
		ids, err := tx.CustomerHandOver(ctx, to.ID, from.ID)
		if err != nil {
			return none, fmt.Errorf("hand over the customers: %w", err)
		}
		if len(ids) == 0 {
			return none, nil
		}
		if err := RemoveCollaborators(ctx, tx, actor.ID, ids...); err != nil {
			return none, err
		}
		detail := event.CustomerChanged{Note: Customer{Owner: from.Email}.diff(Customer{Owner: to.Email}).String()}
		events := make([]event.Event, len(ids))
		for i, id := range ids {
			events[i] = event.Event{Subject: Subject(id), ActorID: actor.ID, Payload: detail}
		}
		return HandedOver{len(ids)}, event.AppendAll(ctx, tx, events)
	})
}
