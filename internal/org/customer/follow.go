package customer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"firmquote/internal/core/reason"
	"firmquote/internal/core/search"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/platform/event"
)

// FromCRM is what a CRM says of an account. An empty name or address, or a nil owner, keeps the present one.
type FromCRM struct {
	ID, Name, Address string
	// Owner is the zero user when the account has none.
	Owner *user.User
}

// Clean holds a CRM's text to the rules for typed text.
func (c FromCRM) Clean() (FromCRM, error) {
	var f reason.Faults
	c.ID = f.Require("id", f.Key("id", c.ID, MaxID), "It has no customer id.")
	c.Name = f.Require("name", f.Line("name", c.Name, reason.MaxName), "It has no name.")
	c.Address = f.Text("address", c.Address, reason.MaxAddress)
	return c, f.Err()
}

// Follow adds or changes a customer as the CRM called source says. It locks only a customer that it changes.
func Follow(ctx context.Context, tx *db.Tx, source string, c FromCRM) (added, changed bool, err error) {
	seen, err := tx.CustomerGet(ctx, c.ID)
	if err != nil && !db.Missing(err) {
		return false, false, fmt.Errorf("read the customer: %w", err)
	}
	if seen.ID != "" && c.over(seen) == seen {
		return false, false, nil
	}
	inserted, err := insertIfNew(ctx, tx.Queries, []string{c.ID})
	if err != nil {
		return false, false, err
	}
	row, err := tx.CustomerLock(ctx, c.ID)
	if err != nil {
		return false, false, fmt.Errorf("lock the customer: %w", err)
	}
	next := c.over(row)
	if next == row {
		return false, false, nil
	}
	if err := tx.CustomerSetFromCRM(ctx, gen.CustomerSetFromCRMParams{
		ID: c.ID, Name: next.Name, Address: next.Address, OwnerID: next.OwnerID, SearchText: search.Text(c.ID, next.Name),
	}); err != nil {
		return false, false, fmt.Errorf("save the customer: %w", err)
	}
	if len(inserted) > 0 {
		return true, false, Record(ctx, tx, uuid.Nil, c.ID, event.CustomerChanged{Note: "Added from " + source + "."})
	}
	if db.OrZero(next.OwnerID) != db.OrZero(row.OwnerID) {
		if err := RemoveCollaborators(ctx, tx, uuid.Nil, c.ID); err != nil {
			return false, false, err
		}
	}
	before, err := Complete(ctx, tx.Queries, row)
	if err != nil {
		return false, false, err
	}
	after, err := Complete(ctx, tx.Queries, next)
	if err != nil {
		return false, false, err
	}
	return false, true, recordFrom(ctx, tx, source, c.ID, before.diff(after))
}

func (c FromCRM) over(row gen.Customer) gen.Customer {
	row.Name, row.Address = cmp.Or(c.Name, row.Name), cmp.Or(c.Address, row.Address)
	if c.Owner != nil && c.Owner.ID != db.OrZero(row.OwnerID) {
		row.OwnerID = db.OrNull(c.Owner.ID)
	}
	return row
}

// FollowContact adds a contact, or renames the one with that address. A full list is reason.Invalid.
func FollowContact(ctx context.Context, tx *db.Tx, source, id string, contact terms.Recipient) (changed bool, err error) {
	if _, err := tx.CustomerLock(ctx, id); err != nil {
		return false, fmt.Errorf("lock the customer: %w", err)
	}
	contacts, err := tx.ContactList(ctx, id)
	if err != nil {
		return false, fmt.Errorf("list the contacts: %w", err)
	}
	var before string
	if at := slices.IndexFunc(contacts, func(c gen.ContactListRow) bool { return strings.EqualFold(c.Email, contact.Email) }); at >= 0 {
		before, contact.Name = terms.Recipient(contacts[at]).String(), cmp.Or(contact.Name, contacts[at].Name)
	} else if len(contacts) >= maxContacts {
		return false, reason.Invalid.Errf("A customer has at most %d contacts.", maxContacts)
	}
	if before == contact.String() {
		return false, nil
	}
	if _, err := tx.ContactDelete(ctx, id, contact.Email); err != nil {
		return false, fmt.Errorf("remove the old contact: %w", err)
	}
	if _, err := tx.ContactInsertAll(ctx, []gen.ContactInsertAllParams{contactRow(id, contact)}); err != nil {
		return false, fmt.Errorf("save the contact: %w", err)
	}
	return true, recordFrom(ctx, tx, source, id, terms.Changes{{What: "Contact", Old: before, New: contact.String()}})
}

// DropContact removes a contact whom the CRM now has at another address or account.
func DropContact(ctx context.Context, tx *db.Tx, source, id string, contact terms.Recipient) error {
	if _, err := tx.CustomerLock(ctx, id); err != nil {
		return fmt.Errorf("lock the customer: %w", err)
	}
	dropped, err := tx.ContactDelete(ctx, id, contact.Email)
	if err != nil {
		return fmt.Errorf("remove the contact: %w", err)
	}
	if dropped == 0 {
		return nil
	}
	return recordFrom(ctx, tx, source, id, terms.Changes{{What: "Contact", Old: contact.String()}})
}

func recordFrom(ctx context.Context, tx *db.Tx, source, id string, changes terms.Changes) error {
	return Record(ctx, tx, uuid.Nil, id, event.CustomerChanged{Note: fmt.Sprintf("Changed in %s.\n%s", source, changes)})
}
