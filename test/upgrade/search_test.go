package upgrade

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/insight/audit"
	"firmquote/internal/insight/report"
	"firmquote/internal/sales/quote"
	. "firmquote/test/testkit/apptest"
)

func search[T any](r *release, path, words string) []T {
	return Items[T](r.Auditor.Call("GET", path+"?"+url.Values{"q": {words}}.Encode(), nil))
}

func TestWhatTheReleaseStoredIsFound(t *testing.T) {
	t.Parallel()
	r := upgraded(t)
	require.Len(t, search[JSON](r, "/customers", "outdoor redfern"), 1, "by its former name")
	var address string
	require.NoError(t, r.Store.Pool.QueryRow(t.Context(), "SELECT min(email) FROM contacts").Scan(&address))
	require.NotEmpty(t, search[JSON](r, "/customers", address), "by a contact")
	require.NotEmpty(t, search[quote.Listed](r, "/quotes", "outdoor redfern"))
	require.Len(t, search[quote.Listed](r, "/quotes", "po-4711"), 5)
	deals := search[quote.Listed](r, "/quotes", "d-77")
	require.Len(t, deals, 1)
	require.Equal(t, "D-77", deals[0].CRMDealID)

	var lists []int64
	for _, entry := range search[audit.LogEntry](r, "/audit", "gateway gw-200") {
		lists = append(lists, entry.PriceList)
	}
	require.Subset(t, lists, []int64{2, 10}, "the revisions that added and removed it")
	require.NotContains(t, lists, int64(9))
	require.Len(t, search[audit.LogEntry](r, "/audit", "chargebacks"), 1)
	rules := search[audit.LogEntry](r, "/audit", "big-deal")
	require.Len(t, rules, 1)
	require.Equal(t, 3, rules[0].PolicyRevision)
}

func TestTheReleasesResendsCountOnce(t *testing.T) {
	t.Parallel()
	r := upgraded(t)
	sends := As[report.BlockedSends](r.Auditor.Call("GET", "/reports/blocked-sends?from=2020-01-01", nil).Want(200))
	require.Equal(t, 21+2, sends.Allowed, "the offers, and two resends")
}
