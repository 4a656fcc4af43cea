package customer

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"firmquote/internal/core/paging"
	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	"firmquote/internal/core/search"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db/gen"
)

// Status is something that keeps offers from going to a customer.
type Status string

// The statuses that a list can be narrowed to.
const (
	OnHold       Status = "on-hold"
	FraudFlagged Status = "fraud-flagged"
	Closed       Status = "closed"
	// Unconfirmed is a prospect that waits to be confirmed or merged.
	Unconfirmed Status = "unconfirmed"
	// NoRep is an open account whose owner is missing, deactivated or no longer a rep.
	NoRep Status = "no-rep"
)

// A word that more contacts than this have is tested on each customer, instead of being listed by id.
const maxListedContacts = 1000

// Filter narrows a list of customers.
type Filter struct {
	// Search is words of the id, the name or a former name, and of one contact's name or address.
	Search string
	// NamesOnly leaves contacts out of the search.
	NamesOnly bool
	// Mine keeps only the actor's own accounts and those that they cover, which is all that a rep ever sees.
	Mine bool
	// Owner is an address.
	Owner  string
	Status Status
	// Sort is by "name", which is the usual order, or by "id".
	Sort paging.Sort
}

// List returns customers in the filter's order, without their contacts.
func (s *Service) List(ctx context.Context, actor user.User, filter Filter, page paging.Request) (none paging.Page[Customer], err error) {
	if err := actor.Require(policy.Roles...); err != nil {
		return none, err
	}
	ids, err := filter.ids(ctx, s.Store.Replanned(), actor, page.Cursor, page.Fetch())
	if err != nil {
		return none, err
	}
	rows, err := s.Store.CustomerGetMany(ctx, ids)
	customers := make([]Customer, len(ids))
	for _, row := range rows {
		customers[slices.Index(ids, row.Customer.ID)] = fromRow(row.Customer, row.OwnerEmail, row.OwnerName)
	}
	return paging.Cut(page, customers, func(c Customer) string { return c.ID }), err
}

// ids finds the matching customers that the actor may see, in order.
func (f Filter) ids(ctx context.Context, q *gen.Queries, actor user.User, afterID string, limit int) ([]string, error) {
	if !slices.Contains([]Status{"", OnHold, FraudFlagged, Closed, Unconfirmed, NoRep}, f.Status) {
		return nil, reason.Field("standing", "Choose on-hold, fraud-flagged, closed, unconfirmed or no-rep.")
	}
	if err := f.Sort.Check("name", "id"); err != nil {
		return nil, err
	}
	words, err := search.Parse("q", f.Search)
	if err != nil {
		return nil, err
	}
	params := gen.CustomerListIDsParams{
		OwnerEmail: strings.ToLower(strings.TrimSpace(f.Owner)), Standing: string(f.Status), Sort: string(f.Sort),
		Longest: append(words.Patterns(), "%")[0], Patterns: words.Patterns(), AfterID: afterID, RowLimit: limit,
	}
	if f.Mine || !SeesAll(actor) {
		params.OwnerIDs = append([]uuid.UUID{actor.ID}, actor.Accounts()...)
	}
	if f.Status == NoRep {
		former, err := q.CustomerListFormerReps(ctx)
		if err != nil {
			return nil, fmt.Errorf("list the owners who are not active reps: %w", err)
		}
		params.FormerReps = append([]uuid.UUID{}, former...)
	}
	params.WithContact, params.ByContact = []string{}, len(words) > 0 && !f.NamesOnly
	if params.ByContact {
		matches, err := q.ContactSearch(ctx, maxListedContacts+1, params.Longest)
		if err != nil {
			return nil, fmt.Errorf("search the contacts: %w", err)
		}
		params.WithContact, params.ManyContacts = append(params.WithContact, matches...), len(matches) > maxListedContacts
	}
	return q.CustomerListIDs(ctx, params)
}
