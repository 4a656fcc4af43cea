package contractpage_test

import (
	"net/url"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"firmquote/internal/api"
	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	. "firmquote/test/testkit/apptest"
)

const customerPage = "/customers/" + Customer

func sellingYearly(t *testing.T) *World {
	t.Helper()
	w := Start(t)
	w.SellYearly()
	w.SQL(`UPDATE sellers SET time_zone = 'UTC'`)
	return w
}

func inDays(days int) string { return time.Now().UTC().AddDate(0, 0, days).Format(time.DateOnly) }

func endingIn(w *World, days int, fields ...JSON) uuid.UUID {
	w.T.Helper()
	return w.NewContract(append([]JSON{{"startDate": inDays(days - 364), "endDate": inDays(days)}}, fields...)...)
}

func TestAContractShowsItsRampAmendmentsAndInvoices(t *testing.T) {
	t.Parallel()
	w := sellingYearly(t)
	id := w.NewContract(JSON{"startDate": "2061-02-01", "termMonths": 24, "lines": []JSON{
		{"sku": "SEAT", "quantity": "100", "discountPercent": "10", "steps": []JSON{{"fromMonth": 13, "quantity": "150"}}},
		{"sku": "SETUP", "quantity": "1"},
	}})
	more := w.BookDeal(w.Rep.Amend(id, JSON{"startDate": "2061-08-01", "lines": []JSON{{"sku": "SEAT", "quantity": "25"}}}))

	page := w.Rep.Open(ContractPath(id)).Want(200)
	page.WantText(
		"Not started yet", "108,000.00 USD", "189,000.00 USD on its last day", "311,000.00 USD",
		"1 February 2061 to 31 July 2061 Seat SEAT 100 1,080.00", "1 August 2061 to 31 January 2062 Seat SEAT 125",
		"1 February 2062 to 31 January 2063 Seat SEAT 175", "1 × Setup 500.00",
		"100 +25 125", "150 +25 175", "108,000.00 +27,000.00 135,000.00", "1 August 2061 Amendment "+more.Number+" 13,500.00",
	)
	require.Contains(t, string(page.Body), more.Path())
	w.Rep.Open(customerPage).WantText("Contract CT-1001", "Seat SEAT 100 1,080.00", "Changed by 1 amendment", "100 +25 125")
	require.Contains(t, string(w.Rep.Open(more.Path()).Body), ContractPath(id)+"/amendments")
	require.NotContains(t, string(w.Manager.Open(ContractPath(id)).Want(200).Body), ContractPath(id)+"/amendments")
	require.NotContains(t, w.Admin.Open(customerPage).Want(200).Text(), "CT-1001")
	w.Rep2.Open(ContractPath(id)).Want(404)
}

func TestAFormerOwnerSeesNothingOfLaterAmendments(t *testing.T) {
	t.Parallel()
	w := sellingYearly(t)
	id := endingIn(w, 100)
	w.Finance.Assign(Customer, w.Rep2)
	later := w.Cleared(w.Rep2.Amend(id, Seats(77, "0")))
	w.Sign(w.Rep2.Deliver(later), SigningForm(later)).Want(303)
	w.AwaitBooking(later, "booked")

	w.Rep2.Open(ContractPath(id)).WantText("100 +77 177")
	page := w.Rep.Open(ContractPath(id)).Want(200).WantText("This account is not yours now")
	require.NotContains(t, page.Text(), later.Number)
	require.NotContains(t, page.Text(), "177")
	require.Equal(t, 1, w.Rep.ReadContract(id).Version)
	require.Empty(t, Items[api.RenewalDue](w.Rep.Call("GET", "/renewals", nil)))
	w.Rep2.Renew(id)
	w.Rep.Submit(ContractPath(id)+"/renewals", url.Values{}).Want(403)
}

func TestADoubleClickOrASecondTabMakesOneDraft(t *testing.T) {
	t.Parallel()
	w := sellingYearly(t)
	path := ContractPath(endingIn(w, 100))
	editorsOf := func(action string, keys ...string) map[string]bool {
		answers := make([]Answer, len(keys))
		var clicks sync.WaitGroup
		for i, key := range keys {
			clicks.Go(func() { answers[i] = w.Rep.Submit(path+action, url.Values{"idempotencyKey": {key}}) })
		}
		clicks.Wait()
		editors := map[string]bool{}
		for _, answer := range answers {
			editors[answer.Want(303).Header.Get("Location")] = true
		}
		return editors
	}
	require.Len(t, editorsOf("/amendments", "a", "a"), 1)
	require.Len(t, editorsOf("/renewals", "b", "b", "c", "d"), 1)
	require.Len(t, Items[JSON](w.Rep.Call("GET", "/quotes?status=draft", nil)), 2)
	w.Rep.Open(path).WantText("Open the renewal", "Under way")
}

func TestRenewalsDueAreListedEarliestFirstUntilTheyAreRenewed(t *testing.T) {
	t.Parallel()
	w := sellingYearly(t)
	late, far, soon, overdue := endingIn(w, 120), endingIn(w, 121), endingIn(w, 10, Seats(5, "0")), endingIn(w, -30)
	endingIn(w, -31)
	endingIn(w, 20, JSON{"lines": []JSON{{"sku": "SETUP", "quantity": "1"}}})
	listed := func(reader *Actor, query string) (ids []uuid.UUID) {
		for _, due := range Items[api.RenewalDue](reader.Call("GET", "/renewals"+query, nil).Want(200)) {
			ids = append(ids, due.ContractID)
		}
		return ids
	}
	require.Equal(t, []uuid.UUID{overdue, soon, late}, listed(w.Rep, ""))
	require.Equal(t, []uuid.UUID{overdue, soon, late, far}, listed(w.Manager, "?withinDays=365"))
	require.Empty(t, listed(w.Rep2, ""))
	require.Empty(t, listed(w.Manager, "?mine=true"))
	next := As[struct{ Next string }](w.Rep.Call("GET", "/renewals?limit=2", nil)).Next
	require.Equal(t, []uuid.UUID{late}, listed(w.Rep, "?limit=2&cursor="+next))
	require.Equal(t, []uuid.UUID{late, soon, overdue}, listed(w.Rep, "?sort=-endDate"))
	next = As[struct{ Next string }](w.Rep.Call("GET", "/renewals?sort=-endDate&limit=1", nil)).Next
	require.Equal(t, []uuid.UUID{soon, overdue}, listed(w.Rep, "?sort=-endDate&cursor="+next))
	w.Rep.Call("GET", "/renewals?sort=annual", nil).Want(422)
	w.Rep.Call("GET", "/renewals?cursor=soon", nil).Want(422)
	w.Rep.Call("GET", "/renewals?withinDays=99999", nil).Want(422)

	renewal := w.Rep.Renew(soon)
	due := Items[api.RenewalDue](w.Rep.Call("GET", "/renewals", nil))[1]
	require.Equal(t, 10, due.DaysLeft)
	require.Equal(t, "6000.00", due.Annual)
	require.Equal(t, renewal.ID, due.Renewal.QuoteID)
	w.Rep.Open("/").WantText("Renewals due", "Ends in 10 days", "Ended 30 days ago")
	w.Manager.Open("/renewals").WantText(renewal.Number+" Draft", "Not started")

	w.BookDeal(renewal)
	require.Equal(t, []uuid.UUID{overdue, late}, listed(w.Rep, ""))
	w.Rep.Submit(ContractPath(soon)+"/renewals", url.Values{}).WantReason(reason.ContractRenewed)
}

func TestASaleOfOneOffLinesHasNoTermUntilSomethingRecurs(t *testing.T) {
	t.Parallel()
	w := sellingYearly(t)
	sale := w.BookDeal(w.Rep.Write(JSON{"lines": []JSON{{"sku": "SETUP", "quantity": "2"}}}))
	sold := w.Rep.ReadContract(sale.ContractID)
	require.True(t, sold.OneOff)
	require.Equal(t, "0.00", sold.Versions[0].AnnualAfter)
	require.Empty(t, Items[api.RenewalDue](w.Rep.Call("GET", "/renewals?withinDays=3660", nil).Want(200)))
	pages := []string{ContractPath(sold.ID), customerPage, sale.Path(), "/search?q=" + sold.Number}
	for _, path := range pages {
		page := w.Rep.Open(path).Want(200).WantText("One-off sale")
		require.NotContains(t, page.Text(), "Active", path)
		require.NotContains(t, page.Text(), terms.DayWords(sold.EndDate), path)
		require.NotContains(t, string(page.Body), ContractPath(sold.ID)+"/renewals", path)
	}

	w.BookDeal(w.Rep.Amend(sold.ID, Seats(5, "0")))
	require.False(t, w.Rep.ReadContract(sold.ID).OneOff)
	for _, path := range pages {
		require.NotContains(t, w.Rep.Open(path).WantText(terms.DayWords(sold.EndDate)).Text(), "One-off sale", path)
	}
}
