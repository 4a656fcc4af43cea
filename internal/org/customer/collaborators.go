package customer

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"firmquote/internal/platform/db"
	"firmquote/internal/platform/event"
)

// RemoveCollaborators is for locked customers whose owner has changed. Collaborators are an owner's own choice, so the new one has none.
// actorID is zero for the CRM.
func RemoveCollaborators(ctx context.Context, tx *db.Tx, actorID uuid.UUID, ids ...string) error {
	if len(ids) == 0 {
		return nil
	}
	quotes, err := tx.QuoteClearCollaboratorsOfCustomers(ctx, ids)
	if err != nil {
		return fmt.Errorf("remove the former owner's collaborators: %w", err)
	}
	if len(quotes) == 0 {
		return nil
	}
	events := make([]event.Event, len(quotes))
	for i, helped := range quotes {
		events[i] = event.Event{QuoteID: helped.ID, ActorID: actorID, Payload: event.RemovedWithOwner(helped.Removed)}
	}
	return event.AppendAll(ctx, tx, events)
}
