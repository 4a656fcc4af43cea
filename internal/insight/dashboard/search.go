package dashboard

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"firmquote/internal/core/paging"
	"firmquote/internal/core/policy"
	"firmquote/internal/core/search"
	"firmquote/internal/org/customer"
	"firmquote/internal/org/user"
	"firmquote/internal/sales/order"
	"firmquote/internal/sales/quote"
)

// foundOfEach is how many of each kind a search returns.
const foundOfEach = 6

var bareNumber = regexp.MustCompile(`^#?(\d{1,18})$`)

// Found is the first few matches of each kind.
type Found struct {
	Quotes        []quote.Listed      `json:"quotes" nullable:"false" doc:"The one with that number, then the newest"`
	MoreQuotes    bool                `json:"moreQuotes" doc:"GET /quotes has more"`
	Customers     []customer.Customer `json:"customers" nullable:"false"`
	MoreCustomers bool                `json:"moreCustomers" doc:"GET /customers has more"`
	Contracts     []FoundContract     `json:"contracts" nullable:"false" doc:"By its number, by an invoice's, then those customers' newest"`
}

// Search finds what the actor may see, through the searches of the lists themselves. No words find nothing.
func (s *Service) Search(ctx context.Context, actor user.User, typed string) (Found, error) {
	if err := actor.Require(policy.Roles...); err != nil {
		return Found{}, err
	}
	words, err := search.Parse("q", typed)
	if err != nil {
		return Found{}, err
	}
	found := Found{Quotes: []quote.Listed{}, Customers: []customer.Customer{}, Contracts: []FoundContract{}}
	if len(words) == 0 {
		return found, nil
	}
	if err := s.findCustomers(ctx, actor, typed, &found); err != nil {
		return Found{}, err
	}
	if !actor.Has(user.QuoteReaders...) {
		return found, nil
	}
	if err := s.findQuotes(ctx, actor, typed, &found); err != nil {
		return Found{}, err
	}
	err = s.findContracts(ctx, actor, typed, found.customerIDs(words), &found)
	return found, err
}

// findCustomers puts those that the words name before those found through a contact.
func (s *Service) findCustomers(ctx context.Context, actor user.User, typed string, found *Found) error {
	for _, namesOnly := range []bool{true, false} {
		filter := customer.Filter{Search: typed, NamesOnly: namesOnly}
		page, err := s.Customers.List(ctx, actor, filter, paging.Request{Limit: foundOfEach + 1})
		if err != nil {
			return err
		}
		for _, listed := range page.Items {
			if !slices.ContainsFunc(found.Customers, func(other customer.Customer) bool { return other.ID == listed.ID }) {
				found.Customers = append(found.Customers, listed)
			}
		}
		if len(found.Customers) > foundOfEach {
			break
		}
	}
	found.Customers, found.MoreCustomers = firstOf(found.Customers, foundOfEach), len(found.Customers) > foundOfEach
	return nil
}

func (s *Service) findQuotes(ctx context.Context, actor user.User, typed string, found *Found) error {
	searches := []string{typed}
	// Digits also match ids and references, whose newer quotes would crowd out the one with that number.
	if number := bareNumber.FindStringSubmatch(strings.TrimSpace(typed)); number != nil {
		searches = []string{"Q-" + number[1], typed}
	}
	if key := order.KeyIn(typed); key != "" { // it is all that the ERP knows a deal by
		searches = []string{key[:strings.LastIndex(key, "-")], typed}
	}
	for _, words := range searches {
		// A whole page: asked for a few, PostgreSQL would scan for a rare word in the hope of an early match.
		page, err := s.Quotes.List(ctx, actor, quote.ListFilter{Search: words}, paging.Request{})
		if err != nil {
			return err
		}
		for _, listed := range page.Items {
			if !slices.ContainsFunc(found.Quotes, func(other quote.Listed) bool { return other.ID == listed.ID }) {
				found.Quotes = append(found.Quotes, listed)
			}
		}
	}
	found.Quotes, found.MoreQuotes = firstOf(found.Quotes, foundOfEach), len(found.Quotes) > foundOfEach
	return nil
}

// customerIDs are the customers that the words name. A former owner finds an account only through their quotes.
func (f Found) customerIDs(words search.Query) (ids []string) {
	for _, c := range f.Customers {
		ids = append(ids, c.ID)
	}
	for _, q := range f.Quotes {
		if words.Matches(q.CustomerID, q.CustomerName) {
			ids = append(ids, q.CustomerID)
		}
	}
	return ids
}
