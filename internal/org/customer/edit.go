package customer

import (
	"context"

	"firmquote/internal/core/reason"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
)

// Version changes with whatever Input can change. A hold or a fraud flag leaves it as it is.
func (c Customer) Version() string {
	c.Contacts = inOrder(c.Contacts)
	return c.fields().Version(Customer{}.fields())
}

// Add is Put for an id that must be new.
func (s *Service) Add(ctx context.Context, actor user.User, id string, input Input) (Customer, error) {
	return db.Write(ctx, s.Store, func(tx *db.Tx) (Customer, error) {
		plans, err := PutIn(ctx, tx, actor, []Entry{{ID: id, Input: input}})
		if err != nil {
			return Customer{}, err
		}
		if !plans[0].Created {
			return Customer{}, reason.Field("id", "A customer has this id already. Choose another id, or edit that customer.")
		}
		return plans[0].Customer, nil
	})
}

// Edit is Put for someone who saw a Version of the customer, and must not overwrite a later one.
func (s *Service) Edit(ctx context.Context, actor user.User, id, basedOn string, input Input) (Customer, error) {
	if err := actor.Require(Keepers...); err != nil {
		return Customer{}, err
	}
	return db.Write(ctx, s.Store, func(tx *db.Tx) (Customer, error) {
		row, err := db.OrNotFound(tx.CustomerLock(ctx, id))
		if err != nil {
			return Customer{}, err
		}
		before, err := Complete(ctx, tx.Queries, row)
		if err != nil {
			return Customer{}, err
		}
		plans, err := PutIn(ctx, tx, actor, []Entry{{ID: id, Input: input}})
		if err != nil {
			return Customer{}, err
		}
		if before.Contacts = inOrder(before.Contacts); before.Version() != basedOn {
			err = before.diff(plans[0].Customer).Stale("this customer")
		}
		return plans[0].Customer, err
	})
}
