package quote

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/catalog"
	"firmquote/internal/org/customer"
	"firmquote/internal/org/seller"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
)

// isOfContract is true for an amendment or a renewal.
func (w Written) isOfContract() bool { return w.Terms.Kind() != terms.New }

// ContractID is the id of the contract that terms amend or renew. It is zero for a new deal.
func ContractID(t terms.Terms) (uuid.UUID, error) {
	if t.Kind() == terms.New {
		return uuid.Nil, nil
	}
	id, err := uuid.Parse(t.Contract.ID)
	if err != nil {
		return uuid.Nil, fmt.Errorf("read the contract's id in the terms: %w", err)
	}
	return id, nil
}

// Contract reads the contract that terms amend or renew, at the version that they name. It is nil for a new deal.
func Contract(ctx context.Context, q *gen.Queries, t terms.Terms) (*terms.Contract, error) {
	if t.Kind() == terms.New {
		return nil, nil
	}
	record, err := findContractOf(ctx, q, t)
	if err != nil {
		return nil, err
	}
	return record.At(t.Contract.Version).Terms(), nil
}

func findContractOf(ctx context.Context, q *gen.Queries, t terms.Terms) (ContractRecord, error) {
	id, err := ContractID(t)
	if err != nil {
		return ContractRecord{}, err
	}
	return FindContract(ctx, q, id)
}

// followContract gives the basis its contract: the version that the quote names or, with current data, the latest.
func (p *Pricer) followContract(ctx context.Context, q *gen.Queries, data dataChoice) error {
	record, err := findContractOf(ctx, q, p.from.Terms)
	if err != nil {
		return err
	}
	if data == ownData {
		record = record.At(p.from.Terms.Contract.Version)
	} else if err := record.requireOpenTo(p.from.Terms.Kind()); err != nil {
		return err
	}
	p.basis.contract = record
	if p.from.Terms.Kind() == terms.Amendment {
		p.basis.Amends = record.Terms()
		return nil
	}
	p.basis.Renews = record.Terms()
	return p.followAmendments(ctx, q)
}

// leavesContract has a fault for each change of currency, seller or customer, which an amendment or a renewal may not make.
func (w Written) leavesContract(ctx context.Context, q *gen.Queries, input Input) (faults reason.Faults, err error) {
	currency, err := input.currency(w.own.Currency)
	if err != nil {
		return nil, err
	}
	if currency != w.own.Currency {
		faults.Add("currency", "The contract is in %s. Write a new quote to sell in another currency.", w.own.Currency)
	}
	if typed := strings.TrimSpace(db.OrZero(input.Seller)); typed != "" && seller.ID(typed) != w.Terms.SellerID() {
		faults.Add("seller", "The contract's seller is %s. Write a new quote to sell from another.", w.Terms.Seller.Name)
	}
	customerID := strings.TrimSpace(db.Or(input.CustomerID, w.record.Customer.ID))
	if customerID != w.record.Customer.ID {
		if customerID, err = customer.StoredID(ctx, q, customerID); err != nil {
			return nil, err
		}
	}
	if customerID != w.record.Customer.ID {
		faults.Add("customerId", "The contract is with %s. Write a new quote for another customer.", w.record.Customer.Name)
	}
	return faults, nil
}

// products reads the list prices that an amendment takes from its contract: all that the first version's lists have,
// and for a product that came later, those of the amendment that brought it in. Any other is left to the quote's own lists.
func (c ContractRecord) products(ctx context.Context, q *gen.Queries, keys []string) (terms.Products, error) {
	products := terms.Products{}
	for i, version := range c.Versions {
		sold := version.Terms.ProductKeys()
		wanted := slices.DeleteFunc(slices.Clone(keys), func(key string) bool {
			_, known := products[key]
			return known || i > 0 && !slices.Contains(sold, key)
		})
		found, err := catalog.Products(ctx, q, version.priceLists, wanted)
		if err != nil {
			return nil, err
		}
		maps.Copy(products, found)
	}
	return products, nil
}

// addContract adds the amended contract, and the contract's list prices, to a stored amendment's basis.
func (r Record) addContract(ctx context.Context, q *gen.Queries, basis *terms.Basis) error {
	amendment, err := r.LatestTerms(ctx, q)
	if err != nil {
		return err
	}
	record, err := findContractOf(ctx, q, amendment)
	if err != nil {
		return err
	}
	record = record.At(amendment.Contract.Version)
	contracted, err := record.products(ctx, q, r.ProductKeys)
	maps.Copy(basis.Products, contracted)
	basis.Amends = record.Terms()
	return err
}
