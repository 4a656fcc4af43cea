package quote

import (
	"context"
	"fmt"
	"slices"
	"time"

	"firmquote/internal/core/policy"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/catalog"
	"firmquote/internal/platform/db/gen"
)

const maxRisesNamed = 5

// Rises finds, for each record, what has risen since it was priced. current must hold its customer's lists and the standard ones.
// Records with current lists need no query. The others are grouped by their lists, and only one with a changed price is read on its own.
func Rises(ctx context.Context, q *gen.Queries, current catalog.InUse, records []Record) ([]policy.Rise, error) {
	rises := make([]policy.Rise, len(records))
	for _, group := range outdated(current, records) {
		slices.Sort(group.keys)
		drift, err := catalog.ReadDrift(ctx, q, group.own, group.today, slices.Compact(group.keys), group.customerIDs)
		if err != nil {
			return nil, err
		}
		for _, i := range group.indexes {
			if !slices.ContainsFunc(records[i].ProductKeys, drift.Changed) {
				continue
			}
			if rises[i], err = records[i].rise(ctx, q, drift); err != nil {
				return nil, err
			}
		}
	}
	return rises, nil
}

// listGroup is the records that were priced from the same lists, and would be priced from the same others today.
type listGroup struct {
	own, today        []int64
	indexes           []int
	keys, customerIDs []string
}

func outdated(current catalog.InUse, records []Record) map[string]*listGroup {
	groups := map[string]*listGroup{}
	for i, record := range records {
		today := current.For(record.Currency, record.Customer.PriceList)
		// An amendment has its contract's prices, which no later list supersedes.
		if slices.Equal(record.PriceListIDs, today) || terms.Kind(record.Kind) == terms.Amendment {
			continue
		}
		name := fmt.Sprint(record.PriceListIDs, today)
		if groups[name] == nil {
			groups[name] = &listGroup{own: record.PriceListIDs, today: today}
		}
		group := groups[name]
		group.indexes = append(group.indexes, i)
		group.keys = append(group.keys, record.ProductKeys...)
		group.customerIDs = append(group.customerIDs, record.CustomerID)
	}
	return groups
}

func (r Record) rise(ctx context.Context, q *gen.Queries, drift catalog.Drift) (rise policy.Rise, err error) {
	latest, err := r.LatestTerms(ctx, q)
	if err != nil {
		return rise, err
	}
	quantities, risenAt := latest.Quantities(), map[string]time.Time{}
	for _, key := range r.ProductKeys {
		own, today := drift.Own[key], drift.Today[key]
		dearer := func(product terms.Product) bool { return latest.Rises(own, product, quantities[key]) }
		if !drift.Changed(key) || !dearer(today) {
			continue
		}
		risenAt[key] = drift.Since(key, r.Customer, dearer)
		if rise.PriceRaisedAt.IsZero() || risenAt[key].Before(rise.PriceRaisedAt) {
			rise.PriceRaisedAt = risenAt[key]
		}
		steep := latest.RisesSteeply(own, today, quantities[key])
		if steep && !rise.Steep {
			rise.Steep, rise.RaisedSKUs = true, nil
		}
		if steep == rise.Steep && len(rise.RaisedSKUs) < maxRisesNamed {
			rise.RaisedSKUs = append(rise.RaisedSKUs, own.SKU)
		}
	}
	if len(risenAt) == 0 {
		return rise, nil
	}
	changed, err := r.changedAfter(ctx, q, rise.PriceRaisedAt, risenAt, dealOf(latest))
	if err != nil {
		return rise, err
	}
	today := terms.Products{}
	for key := range changed {
		today[key] = drift.Today[key]
	}
	if len(today) > 0 {
		rise.Repriced = latest.Reprice(drift.Own, today)
	}
	return rise, nil
}

// deal is what must stay the same for a quote to keep its old prices after a rise: the quantities, their steps and the term.
type deal struct {
	quantities map[string][]string
	term       string
}

func dealOf(t terms.Terms) deal { return deal{t.QuantityPlans(), t.TermWords()} }

// changedAfter finds the products whose quantity or term some revision changed after they rose.
// That is so if any revision that stood since then differs from the latest, so undoing the change does not bring the grace back.
func (r Record) changedAfter(
	ctx context.Context, q *gen.Queries, first time.Time, risenAt map[string]time.Time, latest deal,
) (map[string]bool, error) {
	revisions, err := q.RevisionListHashesSince(ctx, gen.RevisionListHashesSinceParams{QuoteID: r.ID, Since: first, Judged: r.Revision})
	if err != nil {
		return nil, fmt.Errorf("read the revisions since the rise: %w", err)
	}
	changed := map[string]bool{}
	for i, revision := range revisions {
		if revision.TermsHash == r.TermsHash || len(changed) == len(risenAt) {
			continue
		}
		older, err := Terms(ctx, q, revision.TermsHash)
		if err != nil {
			return nil, err
		}
		stood := dealOf(older)
		for key, at := range risenAt {
			replacedEarlier := i+1 < len(revisions) && !revisions[i+1].CreatedAt.After(at)
			if !replacedEarlier && (stood.term != latest.term || !slices.Equal(stood.quantities[key], latest.quantities[key])) {
				changed[key] = true
			}
		}
	}
	return changed, nil
}
