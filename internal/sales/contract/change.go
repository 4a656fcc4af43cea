package contract

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/sales/quote"
)

// Amend writes a draft that amends the contract's latest version. With a zero input it has no lines, and starts today or on the
// contract's nearest day. Only the account's owner may, and a contract that has been renewed answers ContractRenewed.
func (s *Service) Amend(ctx context.Context, actor user.User, id uuid.UUID, input quote.Input) (quote.Quote, error) {
	return quote.Write(ctx, s.Store, func(tx *db.Tx) (quote.Quote, error) {
		record, err := lockContract(ctx, tx, actor, id)
		if err != nil {
			return quote.Quote{}, err
		}
		return record.Amend(ctx, tx, actor, input)
	})
}

// Renew is Amend for a renewal, which comes with its lines. What can no longer be sold is named in the quote's LeftOut.
// A contract with nothing recurring on its last day answers NotRenewable.
func (s *Service) Renew(ctx context.Context, actor user.User, id uuid.UUID, input quote.Input) (quote.Quote, error) {
	return quote.Write(ctx, s.Store, func(tx *db.Tx) (quote.Quote, error) {
		record, err := lockContract(ctx, tx, actor, id)
		if err != nil {
			return quote.Quote{}, err
		}
		return record.Renew(ctx, tx, actor, input)
	})
}

// lockContract reads a contract under its customer's lock. A draft takes its people from the contract's terms,
// so an erasure must either come first, or wait and find the draft.
func lockContract(ctx context.Context, tx *db.Tx, actor user.User, id uuid.UUID) (quote.ContractRecord, error) {
	if err := tx.CustomerLockOfContract(ctx, id); err != nil {
		return quote.ContractRecord{}, fmt.Errorf("lock the customer: %w", err)
	}
	return quote.ReadContract(ctx, tx.Queries, actor, id)
}
