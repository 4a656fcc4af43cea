package homepage_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/core/policy"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/customer"
	. "firmquote/test/testkit/apptest"
)

func TestTheSignedTableSaysWhenEachWasSigned(t *testing.T) {
	t.Parallel()
	w := Start(t)
	first, second := w.Rep.Write(Seats(1, "0")), w.Rep.Write(Seats(2, "0"))
	w.BookDeal(second)
	w.Rep.Deliver(first)
	day := DayOf(first, 0)
	w.Rep.RecordPaper(first, JSON{"signedOn": day}).Want(201)
	w.Finance.ConfirmPaper(first).Want(200)
	w.AwaitBooking(first, "booked")

	text := w.Rep.Open("/").WantText("Status Signed on").Text()
	require.Regexp(t, first.Number+" .* "+terms.DayWords(day)+" .* "+second.Number+` .* \d+ \w+ \d{4}`, text)
	require.NotContains(t, text, "Valid until")
}

func TestCustomersWithNoActiveRepFollowTheirOwnersRoles(t *testing.T) {
	t.Parallel()
	w := Start(t)
	w.Finance.Call("PUT", "/customers/A", JSON{"name": "Alder", "owner": w.Rep2.Email}).Want(201)
	w.Finance.Call("PUT", "/customers/B", JSON{"name": "Birch"}).Want(201)
	w.Finance.Call("PUT", "/customers/C", JSON{"name": "Cedar", "owner": w.Rep2.Email, "closed": true}).Want(201)
	w.Finance.Call("PUT", "/customers/D", JSON{"name": "Damson", "closed": true}).Want(201)
	unowned := func() (ids string) {
		for _, c := range Items[customer.Customer](w.Admin.Call("GET", "/customers?standing=no-rep", nil).Want(200)) {
			ids += c.ID
		}
		return ids
	}
	require.Equal(t, "B", unowned())
	w.Admin.SetRoles(w.Rep2, policy.Auditor)
	require.Equal(t, "AB", unowned())
	w.Admin.Open("/").WantText("Alder", "who is not an active rep", "Birch Nobody")
	w.Admin.SetRoles(w.Rep2, policy.Rep)
	require.Equal(t, "B", unowned())
}
