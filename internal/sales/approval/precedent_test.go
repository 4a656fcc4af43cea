package approval_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"firmquote/internal/api"
	"firmquote/internal/core/terms"
	"firmquote/internal/sales/approval"
	. "firmquote/test/testkit/apptest"
)

func precedentFor(reader *Actor, q Quote) approval.Precedent {
	return As[api.Review](reader.Call("GET", q.Path()+"/review", nil).Want(200)).Precedent
}

func declined(w *World, fields JSON) Quote {
	q := w.Cleared(w.Rep.Write(fields))
	form := SigningForm(q)
	form.Set("reason", "Too dear")
	w.Fetch("POST", w.Rep.Deliver(q)+"/decline", form).Want(303)
	return q
}

func TestTheReviewShowsWhatWasPaidAndHowLikeDealsWent(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q := w.Rep.Write(Seats(120, "28"))
	assert.Equal(t, approval.Precedent{Paid: []approval.Paid{}}, precedentFor(w.Manager, q))

	w.BookDeal(w.Rep.Write(Seats(1, "0"))) // too small to be like it
	w.BookDeal(w.Rep.Write(Seats(150, "30")))
	last := w.BookDeal(w.Rep.Write(Seats(100, "10")))
	lost := declined(w, Seats(110, "12"))
	w.Rep.Deliver(w.Rep.Write(Seats(100, "0"))) // still out

	seen := precedentFor(w.Manager, q)
	require.Len(t, seen.Paid, 1)
	assert.Equal(t, last.Number, seen.Paid[0].Number)
	assert.Equal(t, approval.UnitTerms{Quantity: "100", Currency: "USD", Price: "2655.00", Billing: terms.Once, Discount: "10"},
		seen.Paid[0].Then)
	assert.EqualValues(t, "2124.00", seen.Paid[0].Now.Price)
	assert.Equal(t, &approval.LikeDeals{
		Product: "Seat", Outcomes: approval.Outcomes{Count: 3, Won: 2, WinPercent: "67"},
		Lowest: "10", Median: "12", Highest: "30", Discount: "28",
		WithLess: approval.Outcomes{Count: 2, Won: 1, WinPercent: "50"}, WithAsMuch: approval.Outcomes{Count: 1, Won: 1, WinPercent: "100"},
	}, seen.LikeDeals)
	w.Manager.Open(q.Path()+"/review").WantText("What they paid before", "2,655.00 USD", "2 of 3 (67%)", "3 closed deals")

	w.Rep.Call("POST", lost.Path()+"/reopening", JSON{}).Want(200)
	assert.Equal(t, 2, precedentFor(w.Manager, q).LikeDeals.Count, "a draft is not closed")
}

func TestPrecedentStaysWithinWhatTheReviewerMaySee(t *testing.T) {
	t.Parallel()
	w := Start(t)
	w.BookDeal(w.Rep.Write(Seats(100, "10")))
	q := w.Rep.Write()
	w.Rep.Ask(q).Want(201)
	w.Admin.Call("PUT", "/company/visibility", JSON{"managersSee": "their-people"}).Want(200)

	assert.Equal(t, approval.Precedent{Paid: []approval.Paid{}}, precedentFor(w.Manager2, q), "they see only the request")
	seen := precedentFor(w.Finance, q)
	assert.Len(t, seen.Paid, 1)
	assert.Equal(t, 1, seen.LikeDeals.Count)
}

func TestOtherTeamsDealsDoNotCrowdOutAManagersOwn(t *testing.T) {
	w := begin(t)
	w.Organise()
	w.ManagersSee("their-people")
	w.BookDeal(w.Rep.Write(Seats(100, "10")))
	w.Finance.Assign("C-2", w.Rep2)
	for range 200 {
		w.Rep2.Write(Seats(100, "10"), JSON{"customerId": "C-2"})
	}
	w.SQL(`INSERT INTO closed_deals SELECT id, product_keys[1], currency, net, now() FROM quotes WHERE customer_id = 'C-2'`)

	q := w.Rep.Write()
	like := precedentFor(w.Manager, q).LikeDeals
	require.NotNil(t, like)
	assert.Equal(t, approval.Outcomes{Count: 1, Won: 1, WinPercent: "100"}, like.Outcomes)
	assert.Equal(t, 200, precedentFor(w.Finance, q).LikeDeals.Count)
}

func TestAManagersOwnDealsAreFoundBehindTheCompanysLatest(t *testing.T) {
	w := begin(t)
	w.Organise()
	w.ManagersSee("their-people")
	w.BookDeal(w.Rep.Write(Seats(100, "10")))
	w.BookDeal(w.Rep.Write(Seats(1, "0"))) // too small to be like it
	w.Finance.Assign("C-2", w.Rep2)
	other := w.Rep2.Write(Seats(100, "10"), JSON{"customerId": "C-2"})
	w.SQL(`WITH copies AS (
			INSERT INTO quotes OVERRIDING SYSTEM VALUE SELECT copy.* FROM quotes q, generate_series(1, 2000) i,
				jsonb_populate_record(q, jsonb_build_object('id', gen_random_uuid(), 'number', 100000 + i)) AS copy
			WHERE q.id = $1 RETURNING *
		), revised AS (
			INSERT INTO revisions SELECT copy.* FROM revisions r, copies,
				jsonb_populate_record(r, jsonb_build_object('quote_id', copies.id)) AS copy
			WHERE r.quote_id = $1
		)
		INSERT INTO closed_deals SELECT id, product_keys[1], currency, net, now() FROM copies`, other.ID)
	declined(w, Seats(110, "12")) // among the latest too, and counted once

	q := w.Rep.Write()
	like := precedentFor(w.Manager, q).LikeDeals
	require.NotNil(t, like)
	assert.Equal(t, approval.Outcomes{Count: 2, Won: 1, WinPercent: "50"}, like.Outcomes)
	assert.Equal(t, 200, precedentFor(w.Finance, q).LikeDeals.Count)
}
