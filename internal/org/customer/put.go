package customer

import (
	"context"
	"fmt"

	"firmquote/internal/core/search"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/platform/event"
)

// Saved is the result of Put.
type Saved struct {
	Customer
	Created bool
}

// Put adds or changes a customer. Finance and admins may. No draft changes until its rep takes the newer details.
func (s *Service) Put(ctx context.Context, actor user.User, id string, input Input) (Saved, error) {
	if err := actor.Require(Keepers...); err != nil {
		return Saved{}, err
	}
	return db.Write(ctx, s.Store, func(tx *db.Tx) (Saved, error) {
		plans, err := PutIn(ctx, tx, actor, []Entry{{ID: id, Input: input}})
		if err != nil {
			return Saved{}, err
		}
		return plans[0].Saved, nil
	})
}

// PutIn is Put for customers with different ids, inside the caller's transaction and in a fixed number of queries.
// If any has a fault, the plans come with that error, and the transaction must not commit.
func PutIn(ctx context.Context, tx *db.Tx, actor user.User, entries []Entry) ([]Plan, error) {
	if err := actor.Require(Keepers...); err != nil {
		return nil, err
	}
	plans := begin(entries)
	added, err := insertIfNew(ctx, tx.Queries, soundIDs(plans))
	if err != nil {
		return nil, err
	}
	if err := matchIDs(ctx, tx.Queries, plans, entries); err != nil {
		return nil, err
	}
	ids := soundIDs(plans)
	if err := tx.CustomerLockMany(ctx, ids); err != nil {
		return nil, fmt.Errorf("lock the customers: %w", err)
	}
	stored, err := getMany(ctx, tx.Queries, ids)
	if err != nil {
		return nil, err
	}
	for _, id := range added {
		delete(stored, id)
	}
	if err := complete(ctx, tx.Queries, plans, entries, stored); err != nil {
		return nil, err
	}
	var reassigned []string
	for _, plan := range plans {
		if len(plan.Faults) > 0 {
			return plans, plan.Faults.Err()
		}
		if before, exists := stored[plan.ID]; exists && before.Owner != plan.Owner {
			reassigned = append(reassigned, plan.ID)
		}
	}
	if err := RemoveCollaborators(ctx, tx, actor.ID, reassigned...); err != nil {
		return nil, err
	}
	return plans, save(ctx, tx, actor, plans)
}

func save(ctx context.Context, tx *db.Tx, actor user.User, plans []Plan) error {
	var rows gen.CustomerUpdateManyParams
	var contacts []gen.ContactInsertAllParams
	var events []event.Event
	for _, c := range plans {
		if c.Note == "" {
			continue
		}
		rows = gen.CustomerUpdateManyParams{
			Ids: append(rows.Ids, c.ID), Names: append(rows.Names, c.Name), Addresses: append(rows.Addresses, c.Address),
			TaxIds: append(rows.TaxIds, c.TaxID), Currencies: append(rows.Currencies, string(c.Currency)),
			TaxPercents: append(rows.TaxPercents, string(c.TaxPercent)), TaxNotes: append(rows.TaxNotes, c.TaxNote),
			PriceLists: append(rows.PriceLists, c.PriceList), Owners: append(rows.Owners, c.Owner), Closed: append(rows.Closed, c.Closed),
			Sellers: append(rows.Sellers, c.Seller), Languages: append(rows.Languages, string(c.Language)),
			SearchTexts: append(rows.SearchTexts, search.Text(c.ID, c.Name)),
		}
		for _, contact := range c.Contacts {
			contacts = append(contacts, contactRow(c.ID, contact))
		}
		events = append(events, event.Event{Subject: Subject(c.ID), ActorID: actor.ID, Payload: event.CustomerChanged{Note: c.Note}})
	}
	if len(events) == 0 {
		return nil
	}
	if err := tx.CustomerUpdateMany(ctx, rows); err != nil {
		return fmt.Errorf("save the customers: %w", err)
	}
	if err := tx.ContactDeleteOfMany(ctx, rows.Ids); err != nil {
		return fmt.Errorf("remove the old contacts: %w", err)
	}
	if _, err := tx.ContactInsertAll(ctx, contacts); err != nil {
		return fmt.Errorf("save the contacts: %w", err)
	}
	return event.AppendAll(ctx, tx, events)
}

func contactRow(customerID string, contact terms.Recipient) gen.ContactInsertAllParams {
	return gen.ContactInsertAllParams{
		CustomerID: customerID, Email: contact.Email, Name: contact.Name, SearchText: search.Text(contact.Name, contact.Email),
	}
}
