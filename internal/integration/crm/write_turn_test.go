package crm_test

import (
	"net/http"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/sales/order"
	"firmquote/test/testkit/apptest"
)

func TestADealFollowsItsLeadingQuote(t *testing.T) {
	t.Parallel()
	eachVendor(t, func(t *testing.T, v vendor) {
		w := startWriting(t, v)
		oldest, older, newest := w.draft(1, 1), w.draft(1, 2), w.draft(1, 3)
		for _, q := range []apptest.Quote{oldest, older, newest} {
			w.send(q)
		}
		w.expire(oldest)
		require.Contains(t, w.written(oldest, order.Expired).Note, "follows "+newest.Number)
		w.wantDeal(1, "offered", "3600", 0, 0)

		w.Rep.Stop(newest)
		w.written(newest, order.Withdrawn)
		w.written(older, order.Sent)
		w.wantDeal(1, "offered", "2400", 0, 0)

		w.expire(older)
		w.written(older, order.Expired)
		w.written(newest, order.Withdrawn)
		w.wantDeal(1, "new", "3600", 0, 0)

		again := w.draft(1, 4)
		w.send(again)
		w.expire(again)
		w.written(again, order.Expired)
		w.wantDeal(1, "lost", "4800", 0, 0)
		w.send(w.draft(1, 5))
		w.wantDeal(1, "offered", "6000", 0, 0)
	})
}

func TestABookedDealIsNeverOverwritten(t *testing.T) {
	t.Parallel()
	eachVendor(t, func(t *testing.T, v vendor) {
		w := startWriting(t, v)
		rival, q := w.draft(1, 1), w.draft(1, 10)
		link := w.send(q)
		w.send(rival)
		w.sign(q, link)
		w.written(q, order.Booked)
		won, contract := w.deal(1), w.Rep.Read(q).ContractID

		w.expire(rival)
		w.written(rival, order.Expired)
		onTheDeal := JSON{"deal": v.dealID(1)}
		for _, later := range []func() apptest.Quote{
			func() apptest.Quote {
				return apptest.QuoteOf(w.Rep.Call("POST", q.Path()+"/copies", onTheDeal).Want(http.StatusCreated))
			},
			func() apptest.Quote { return w.Rep.Amend(contract, onTheDeal, apptest.Seats(5, "0")) },
			func() apptest.Quote { return w.Rep.Renew(contract, onTheDeal) },
		} {
			require.Contains(t, w.book(later()).Note, "was booked with "+q.Number)
		}
		after := w.deal(1)
		require.Len(t, after.attached, 4, "each signed copy is on the deal")
		after.attached = won.attached
		require.Equal(t, won, after)
	})
}

func TestADealThatWasWonByHandIsWrittenOnlyByAQuoteThatCameBefore(t *testing.T) {
	t.Parallel()
	eachVendor(t, func(t *testing.T, v vendor) {
		w := startWriting(t, v)
		w.addRepsLine(1)
		w.changeDeal(1, func(d *deal) { d.stage = "won" })
		require.Contains(t, w.book(w.draft(1, 10)).Note, "already won")
		w.wantDeal(1, "won", "999", 1, 1)

		lapsing := w.draft(2, 1)
		w.send(lapsing)
		w.changeDeal(2, func(d *deal) { d.stage = "won" })
		w.expire(lapsing)
		w.written(lapsing, order.Expired)
		w.wantDeal(2, "won", "1200", 0, 0)

		w.changeDeal(2, func(d *deal) { d.stage = "new" })
		w.NameCountersigners(w.VP)
		q := w.draft(2, 2)
		link := w.send(q)
		w.changeDeal(2, func(d *deal) { d.stage = "won" })
		w.sign(q, link)
		w.written(q, order.Signed)
		w.wantDeal(2, "won", "2400", 0, 0)
		w.VP.Countersign(q)
		w.written(q, order.Booked)
		w.wantDeal(2, "won", "2400", 1, 1)
	})
}

func TestARefusedBookingTakesBackTheWinOfItsSignature(t *testing.T) {
	t.Parallel()
	w := startWriting(t, salesforceVendor, JSON{"stages": JSON{"default": JSON{"signed": "won", "refused": "lost"}}})
	w.NameCountersigners(w.VP)
	q := w.draft(1, 1)
	w.sign(q, w.send(q))
	w.written(q, order.Signed)
	w.wantDeal(1, "won", "1200", 0, 0)
	w.Finance.RefuseBooking(q)
	w.written(q, order.Refused)
	w.wantDeal(1, "lost", "1200", 0, 0)
}

func TestAnOldQuotesSlowCallCannotLandAfterANewerOffer(t *testing.T) {
	t.Parallel()
	w := startWriting(t, hubSpotVendor)
	old, newer := w.draft(1, 1), w.draft(1, 2)
	w.send(old)
	arrived, gate := make(chan struct{}), make(chan struct{})
	arrive, release := sync.OnceFunc(func() { close(arrived) }), sync.OnceFunc(func() { close(gate) })
	defer release()
	w.held.change(func() {
		w.held.before = func(_ http.ResponseWriter, request *http.Request) bool {
			if request.Method == http.MethodPatch {
				arrive()
				<-gate
			}
			return false
		}
	})
	w.expire(old)
	<-arrived
	w.Rep.Deliver(newer)
	w.stuck(newer, order.Waiting, "another quote is being written")
	release()
	w.written(newer, order.Sent)
	w.wantDeal(1, "offered", "2400", 0, 0)
}

func TestAQuoteThatLeftADealBeforeItsBookingHasNoClaimOnIt(t *testing.T) {
	t.Parallel()
	w := startWriting(t, salesforceVendor)
	mistaken := w.draft(1, 1)
	link := w.send(mistaken)
	w.Rep.Edit(mistaken, JSON{"deal": ""})
	w.sign(mistaken, link)
	w.AwaitBooking(mistaken, "booked")

	right := w.draft(1, 10)
	require.Empty(t, w.book(right).Note)
	w.wantDeal(1, "won", "12000", 1, 1)

	w.Rep.Edit(right, JSON{"deal": ""})
	require.Contains(t, w.book(w.draft(1, 2)).Note, "was booked with "+right.Number)
}

func TestARefusedBookingTakesBackItsWinThoughAnotherOfferLeads(t *testing.T) {
	t.Parallel()
	w := startWriting(t, salesforceVendor, JSON{"stages": JSON{"default": JSON{"sent": "offered", "signed": "won", "refused": "lost"}}})
	w.NameCountersigners(w.VP)
	live, q := w.draft(1, 2), w.draft(1, 1)
	w.send(live)
	w.sign(q, w.send(q))
	w.written(q, order.Signed)
	w.wantDeal(1, "won", "1200", 0, 0)
	w.Finance.RefuseBooking(q)
	w.written(q, order.Refused)
	w.written(live, order.Sent)
	w.wantDeal(1, "offered", "2400", 0, 0)
}
