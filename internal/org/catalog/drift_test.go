package catalog_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/core/money"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/catalog"
	"firmquote/internal/platform/db/gen"
)

func TestARiseIsDatedWithoutThePricesFromLongBeforeTheQuote(t *testing.T) {
	k := newKeeper(t)
	priceAt := func(price money.Decimal) catalog.List {
		product := part(1)
		product.UnitPrice = price
		return k.publish("", product)
	}
	for old := range 20 {
		priceAt(money.Decimal(fmt.Sprint(200 + old)))
	}
	own := priceAt("100")
	priceAt("120")
	priceAt("90")
	risen := priceAt("110")
	today := priceAt("130")
	keys := []string{"p-000001"}

	drift, err := catalog.ReadDrift(t.Context(), k.Store.Queries, []int64{own.ID}, []int64{today.ID}, keys, nil)
	require.NoError(t, err)
	dearer := func(product terms.Product) bool { return product.UnitPrice.Cmp("100") > 0 }
	require.WithinDuration(t, risen.PublishedAt, drift.Since(keys[0], gen.Customer{}, dearer), 0)

	history, err := k.Store.PriceHistoryList(t.Context(),
		gen.PriceHistoryListParams{Keys: keys, ListIDs: []int64{today.ID}, OwnLists: []int64{own.ID}})
	require.NoError(t, err)
	var prices []money.Decimal
	for _, row := range history {
		prices = append(prices, row.PriceVersion.UnitPrice)
	}
	require.Equal(t, []money.Decimal{"219", "100", "120", "90", "110", "130"}, prices)
}
