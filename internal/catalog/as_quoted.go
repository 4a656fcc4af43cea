package catalog

import (
	"context"

	"firmquote/internal/people"
	"firmquote/internal/policy"
	"firmquote/internal/terms"
)

// AsQuoted is a product of a list with what a new quote would borrow for it. It is for finance.
func (s *Service) AsQuoted(ctx context.Context, actor people.User, list List, p terms.Product) (terms.Product, error) {
	if err := actor.Require(policy.Finance); err != nil {
		return p, err
	}
	standard, err := s.lender(ctx, list, []string{terms.Key(p.SKU)})
	return borrow(p, standard[terms.Key(p.SKU)]), err
}

// lender reads the standard products that a named list borrows from today. A standard list has none.
func (s *Service) lender(ctx context.Context, list List, keys []string) (terms.Products, error) {
	if list.Name == "" {
		return terms.Products{}, nil
	}
	ids, err := CurrentLists(ctx, s.Store.Queries, list.Currency, "")
	if err != nil {
		return nil, err
	}
	return Products(ctx, s.Store.Queries, ids, keys)
}
