package catalog

import (
	"context"
	"fmt"
	"slices"
	"sort"
	"time"

	"firmquote/internal/core/money"
	"firmquote/internal/core/terms"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
)

// InUse holds the current revisions of some lists, so that many quotes can be held against them without another read.
type InUse []struct {
	Currency money.Currency `json:"currency"`
	Name     string         `json:"name"`
	ID       int64          `json:"id"`
}

// For returns the lists that a new quote would be priced from: the customer's named one, then the standard one.
func (u InUse) For(currency money.Currency, named string) (ids []int64) {
	for _, name := range slices.Compact([]string{named, ""}) {
		for _, list := range u {
			if list.Currency == currency && list.Name == name {
				ids = append(ids, list.ID)
			}
		}
	}
	return ids
}

// Drift sets some products, as the lists that priced a quote have them, against the lists that would price it today.
type Drift struct {
	// Today has a product that has left the lists as it last was, so that dropping it does not undo a rise.
	Own, Today           terms.Products
	ownLists, todayLists []int64
	// history has only the products whose price or cost differs.
	history map[versionKey][]gen.PriceHistoryListRow
	changed map[string]bool
	movedAt map[string]time.Time
}

// ReadDrift takes one statement while no price or cost differs. The customers are those that Since will be asked about.
func ReadDrift(ctx context.Context, q *gen.Queries, own, today []int64, keys, customerIDs []string) (Drift, error) {
	listIDs := slices.Concat(own, today)
	versions, err := readVersions(ctx, q, listIDs, keys)
	if err != nil {
		return Drift{}, err
	}
	d := Drift{
		Own: quotedFrom(versions, own, keys), Today: quotedFrom(versions, today, keys), ownLists: own, todayLists: today,
		history: map[versionKey][]gen.PriceHistoryListRow{}, changed: map[string]bool{}, movedAt: map[string]time.Time{},
	}
	var changed []string
	for key, product := range d.Own {
		if _, listed := d.Today[key]; !listed {
			d.Today[key] = d.lastListed(versions, key)
		}
		if !d.Today[key].PricedLike(product) {
			changed, d.changed[key] = append(changed, key), true
		}
	}
	if len(changed) == 0 {
		return d, nil
	}
	history, err := q.PriceHistoryList(ctx, gen.PriceHistoryListParams{Keys: changed, ListIDs: listIDs, OwnLists: own})
	if err != nil {
		return Drift{}, fmt.Errorf("read the history of the prices: %w", err)
	}
	for _, row := range history {
		at := versionKey{row.RevisionID, row.PriceVersion.Key}
		d.history[at] = append(d.history[at], row)
	}
	moves, err := q.PriceListMoveList(ctx, customerIDs)
	if err != nil {
		return Drift{}, fmt.Errorf("read when the customers changed lists: %w", err)
	}
	for _, move := range moves {
		d.movedAt[move.CustomerID] = move.MovedAt
	}
	return d, nil
}

// lastListed is a product that today's lists lack, as the list that priced the quote last had it, or else as the standard one did.
func (d Drift) lastListed(versions map[versionKey]version, key string) terms.Product {
	if len(d.todayLists) == 0 {
		return d.Own[key]
	}
	named, standard := versions[versionKey{d.todayLists[0], key}], versions[versionKey{d.todayLists[len(d.todayLists)-1], key}]
	named.listed = named.SKU != "" && versions[versionKey{d.ownLists[0], key}].listed && len(d.ownLists) > 1
	standard.listed = standard.SKU != ""
	if product, found := quoted(named, standard); found {
		return product
	}
	return d.Own[key]
}

// Changed reports whether a product has another price or cost today.
func (d Drift) Changed(key string) bool { return d.changed[key] }

// Since returns the moment from which, without a break, what a customer would get for a Changed product has been dearer.
func (d Drift) Since(key string, account gen.Customer, dearer func(terms.Product) bool) time.Time {
	movedAt := d.movedAt[account.ID]
	moments := []time.Time{movedAt}
	var earliest time.Time // nothing rose before the quote's own lists were published
	stayed := false
	for _, id := range slices.Concat(d.ownLists, d.todayLists) {
		for _, row := range d.history[versionKey{id, key}] {
			moments = append(moments, row.BeganAt, db.OrZero(row.EndedAt), db.OrZero(row.RetiredAt))
			if slices.Contains(d.ownLists, id) {
				earliest = slices.MaxFunc([]time.Time{earliest, row.PublishedAt}, time.Time.Compare)
				stayed = stayed || row.ListName != "" && row.ListName == account.PriceList
			}
		}
	}
	slices.SortFunc(moments, time.Time.Compare)
	for _, moment := range slices.Backward(slices.CompactFunc(moments, time.Time.Equal)) {
		if !moment.After(earliest) {
			break
		}
		lists := d.todayLists
		if stayed || !moment.After(movedAt) {
			lists = d.ownLists
		}
		if product, listed := d.justBefore(moment, lists, key); !listed || !dearer(product) {
			return moment
		}
	}
	return earliest
}

func (d Drift) justBefore(moment time.Time, listIDs []int64, key string) (product terms.Product, listed bool) {
	over := func(end *time.Time) bool { return end != nil && end.Before(moment) }
	versions := map[versionKey]version{}
	for _, id := range listIDs {
		history := d.history[versionKey{id, key}]
		begun := sort.Search(len(history), func(i int) bool { return !history[i].BeganAt.Before(moment) })
		if begun > 0 {
			row := history[begun-1]
			versions[versionKey{id, key}] = version{productOf(row.PriceVersion), !over(row.EndedAt) && !over(row.RetiredAt)}
		}
	}
	product, listed = quotedFrom(versions, listIDs, []string{key})[key]
	return product, listed
}
