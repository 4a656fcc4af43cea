package crm_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/sales/order"
	"firmquote/test/testkit/apptest"
)

func (w writing) moveTo(q apptest.Quote, deal int) { w.Rep.Edit(q, JSON{"deal": w.v.dealID(deal)}) }

func TestABookingThatMovesLeavesOneDealWon(t *testing.T) {
	t.Parallel()
	eachVendor(t, func(t *testing.T, v vendor) {
		w := startWriting(t, v)
		w.changeDeal(1, func(d *deal) { d.amount = "500" })
		q := w.draft(1, 10)
		w.book(q)
		w.moveTo(q, 2)
		unmoved := w.WriteOf(q, v.name)
		require.Equal(t, []any{order.Done, v.dealID(1)}, []any{unmoved.State, unmoved.Reference}, "only finance moves a booking")
		w.retry(q)
		require.Contains(t, w.written(q, order.Booked).Note, "Deal "+v.dealID(1)+" is back at")
		w.wantDeal(1, "new", "500", 0, 1)
		w.wantDeal(2, "won", "12000", 1, 1)

		require.Empty(t, w.book(w.draft(1, 2)).Note, "the deal is free for its own quote")
		w.wantDeal(1, "won", "2400", 1, 2)
	})
}

func TestABookingMovesOnlyIfBothDealsAllowIt(t *testing.T) {
	t.Parallel()
	w := startWriting(t, hubSpotVendor)
	q := w.draft(1, 10)
	w.book(q)
	w.changeDeal(2, func(d *deal) { d.currency = "EUR" })
	w.moveTo(q, 2)
	w.retry(q)
	w.stuck(q, order.Failed, "The deal is in EUR")
	w.wantDeal(1, "won", "12000", 1, 1)

	w.changeDeal(2, func(d *deal) { d.currency = "USD" })
	w.held.change(func() {
		w.held.before = func(answer http.ResponseWriter, request *http.Request) bool {
			locked := request.Method == http.MethodPatch && strings.HasSuffix(request.URL.Path, "/"+w.v.dealID(1))
			if locked {
				answer.WriteHeader(http.StatusBadRequest)
			}
			return locked
		}
	})
	w.retry(q)
	w.stuck(q, order.Failed, "could not be taken off deal "+w.v.dealID(1))
	w.wantDeal(1, "won", "12000", 1, 1)
	require.Equal(t, "new", w.deal(2).stage)
}

func TestASignatureThatMovesTakesItsWinAlongAndHandsTheDealOn(t *testing.T) {
	t.Parallel()
	w := startWriting(t, salesforceVendor, JSON{"stages": JSON{"default": JSON{"sent": "offered", "signed": "won"}}})
	w.NameCountersigners(w.VP)
	live, q := w.draft(1, 2), w.draft(1, 1)
	w.send(live)
	w.sign(q, w.send(q))
	w.written(q, order.Signed)
	w.moveTo(q, 2)
	w.written(q, order.Signed)
	w.written(live, order.Sent)
	w.wantDeal(1, "offered", "2400", 0, 0)
	w.wantDeal(2, "won", "1200", 0, 0)
}

func TestAnOfferThatMovesLeavesADealThatAPersonWon(t *testing.T) {
	t.Parallel()
	w := startWriting(t, salesforceVendor)
	q := w.draft(1, 1)
	w.send(q)
	w.changeDeal(1, func(d *deal) { d.stage, d.amount = "won", "700" })
	w.moveTo(q, 2)
	require.Contains(t, w.written(q, order.Sent).Note, "was left as it is")
	w.wantDeal(1, "won", "700", 0, 0)
}
