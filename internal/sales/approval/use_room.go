package approval

import (
	"context"
	"fmt"

	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/grant"
	"firmquote/internal/sales/quote"
)

// UseRooms records an approval for each rule of a draft that a room covers, and returns the draft as it then is.
// The caller holds the authority lock. The rooms are read again behind the quote's lock, which whoever ends one takes too.
func UseRooms(ctx context.Context, tx *db.Tx, checked quote.Record) (quote.Record, error) {
	if err := tx.QuoteLock(ctx, checked.ID); err != nil {
		return checked, fmt.Errorf("lock the quote: %w", err)
	}
	record, err := quote.Find(ctx, tx.Queries, checked.ID)
	if err != nil {
		return checked, err
	}
	if !record.Is(quote.Draft) || record.Revision != checked.Revision {
		return checked, reason.ChangedOrSending.Err()
	}
	r, err := assessLocked(ctx, tx, user.User{}, record)
	if err != nil {
		return checked, err
	}
	err = r.useRooms(ctx, policy.MaxStage)
	return r.record, err
}

// useRooms turns the approvals that are foreseen up to a stage into records, earliest stage first.
func (r *review) useRooms(ctx context.Context, lastStage int) error {
	for _, requirement := range r.Foreseen() {
		if requirement.Rule.Stage > lastStage {
			break
		}
		foreseen := *requirement.Approval
		given := r.newApproval(policy.Verdict{Requirement: requirement, Authority: foreseen.Authority}, "")
		given.RestsOn, given.UpTo, given.ExpiresAt = foreseen.RestsOn, foreseen.UpTo, foreseen.ExpiresAt
		use := grant.Use{GrantID: given.RestsOn.RoomID, Scope: roomScope(r.record.ID), QuoteID: r.record.ID, Operation: given.ID.String()}
		if _, err := use.Consume(ctx, r.tx, given.ID); err != nil {
			return err
		}
		if err := r.give(ctx, requirement, given); err != nil {
			return err
		}
	}
	return nil
}
