package contract

import (
	"context"

	"github.com/google/uuid"

	"firmquote/internal/org/customer"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/sales/quote"
)

// Renewal is the quote that renews a contract.
type Renewal struct {
	QuoteID uuid.UUID
	Status  quote.Status
	// Existed is true when it was already under way.
	Existed bool
	LeftOut []string
}

// RenewOnce is Renew, unless a renewal is already under way: then it returns that one.
func (s *Service) RenewOnce(ctx context.Context, actor user.User, id uuid.UUID) (Renewal, error) {
	return db.Write(ctx, s.Store, func(tx *db.Tx) (Renewal, error) {
		// Two tabs have two idempotency keys, so only the lock keeps them from both finding none.
		record, err := lockContract(ctx, tx, actor, id)
		if err != nil {
			return Renewal{}, err
		}
		inHand, err := renewalsInHand(ctx, tx.Queries, id)
		if err != nil {
			return Renewal{}, err
		}
		if open := inHand[id]; open != nil && customer.Owns(actor, record.Customer) && !record.IsRenewed() {
			return Renewal{QuoteID: open.ID, Status: open.Status, Existed: true}, nil
		}
		draft, err := record.Renew(ctx, tx, actor, quote.Input{})
		return Renewal{QuoteID: draft.ID, Status: draft.Status, LeftOut: draft.LeftOut}, err
	})
}
