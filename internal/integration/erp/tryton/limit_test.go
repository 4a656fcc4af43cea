package tryton_test

import (
	"net/http"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/core/money"
	"firmquote/internal/core/reason"
	"firmquote/internal/integration/erp/tryton"
	"firmquote/internal/sales/offer"
	"firmquote/internal/sales/order"
	"firmquote/test/testkit/apptest"
	"firmquote/test/testkit/remotetest"
)

// startWithRoomForOne returns drafts of one total, to a customer whose limit is that total.
func startWithRoomForOne(t *testing.T, count int) (*apptest.World, *standIn, []apptest.Quote) {
	erp := startStandIn(t)
	w := erp.connect(t)
	drafts := make([]apptest.Quote, count)
	for i := range drafts {
		drafts[i] = w.Rep.Write(apptest.Seats(1, "0"))
	}
	erp.answers.Store(parties, party("0", decimal(drafts[0].Totals.Total)))
	return w, erp, drafts
}

func TestALiveOfferUsesTheLimitUntilItEnds(t *testing.T) {
	t.Parallel()
	w, _, drafts := startWithRoomForOne(t, 2)
	w.Rep.Deliver(drafts[0])
	w.Rep.Send(drafts[1]).WantReason(reason.CreditHold)
	w.Rep.Stop(drafts[0]).Want(http.StatusOK)
	w.Rep.Deliver(drafts[1])
	w.WantSound()
}

func TestOfSendsAtOnceOnlyOneGetsTheLimit(t *testing.T) {
	t.Parallel()
	w, _, drafts := startWithRoomForOne(t, 4)
	statuses := make([]int, len(drafts))
	var sending sync.WaitGroup
	for i, q := range drafts {
		sending.Go(func() { statuses[i] = w.Rep.Send(q).Status })
	}
	sending.Wait()
	require.ElementsMatch(t, []int{202, 403, 403, 403}, statuses)
}

func TestABookedDealUsesTheLimitUntilTrytonHasItsOrder(t *testing.T) {
	t.Parallel()
	w, erp, drafts := startWithRoomForOne(t, 2)
	w.Sign(w.Rep.Deliver(drafts[0]), apptest.SigningForm(drafts[0])).Want(http.StatusSeeOther)
	apptest.Until(t, offer.Booked, func() offer.Booking { return w.LatestOffer(drafts[0]).Booking })
	erp.enter(drafts[0].Number+"0", "processing")
	erp.enter(drafts[0].Number+"-0123456789AB", "processing") // another deal had the number before a restore
	erp.enter(drafts[0].Number, "quotation")
	w.Rep.Send(drafts[1]).WantReason(reason.CreditHold)
	erp.enter("PO 17, "+drafts[0].Number, "processing")
	w.Rep.Send(drafts[1]).Want(http.StatusAccepted)
}

func TestADunningThatBlocksCreditBlocksSend(t *testing.T) {
	t.Parallel()
	w, erp, drafts := startWithRoomForOne(t, 1)
	erp.answers.Store("model.account.dunning.search_read", `{"result": [{"id": 3}]}`)
	w.Rep.Send(drafts[0]).WantReason(reason.CreditHold)
}

func TestADealWhoseWriteFailedUsesTheLimitHoweverOld(t *testing.T) {
	t.Parallel()
	w, erp, drafts := startWithRoomForOne(t, 2)
	w.Admin.TurnWriting(system, true).Want(http.StatusOK)
	erp.answers.Store("model.sale.sale.confirm", `{"error": ["UserError", ["Over the limit.", "", null]]}`)
	w.BookDeal(drafts[0])
	w.AwaitWrite(drafts[0], system, order.Failed)
	w.Tamper(`UPDATE offers SET ended_at = ended_at - interval '90 days' WHERE quote_id = $1`, drafts[0].ID)
	w.Rep.Send(drafts[1]).WantReason(reason.CreditHold)

	w.Finance.Call("POST", drafts[0].Path()+"/writes/Tryton/dismissal", apptest.JSON{"reason": "Billed elsewhere"}).Want(http.StatusOK)
	w.Rep.Send(drafts[1]).Want(http.StatusAccepted)
}

func TestOnceADealIsWrittenOnlyTrytonsFigureCounts(t *testing.T) {
	t.Parallel()
	w, erp, drafts := startWithRoomForOne(t, 2)
	w.Admin.TurnWriting(system, true).Want(http.StatusOK)
	w.BookDeal(drafts[0])
	w.AwaitWrite(drafts[0], system, order.Done)
	total := decimal(drafts[0].Totals.Total)
	erp.answers.Store(parties, party(total, total))
	w.Rep.Send(drafts[1]).WantReason(reason.CreditHold)

	erp.answers.Store(parties, party("0", total)) // it is paid
	erp.change(func() { erp.sales[0].Reference = "" })
	w.Rep.Send(drafts[1]).Want(http.StatusAccepted)
}

func TestASaleThatIsConfirmedBetweenTheReadsCountsOnce(t *testing.T) {
	t.Parallel()
	for call := 1; ; call++ {
		erp := startStandIn(t)
		erp.enter("Q-9", "quotation")
		erp.before = func(n int) {
			if n == call {
				erp.sales[0].State = "confirmed"
				erp.answers.Store(parties, party(decimal("60"), decimal("100")))
			}
		}
		question := offer.CreditQuestion{CustomerID: apptest.Customer, Currency: "USD", Others: []string{"Q-9"}}
		credit, err := tryton.New(erp.url, "firmquote", remotetest.Secret).Credit(t.Context(), question)
		require.NoError(t, err)
		var confirmed bool
		erp.change(func() { confirmed = erp.calls >= call })
		require.Equal(t, credit.Limit.Left == "40", credit.Limit.HasOrder("Q-9", ""), "confirmed before call %d", call)
		if !confirmed {
			return
		}
	}
}

func TestASignedDealThatTrytonAlreadyHasIsNotAddedAgain(t *testing.T) {
	t.Parallel()
	w, erp, drafts := startWithRoomForOne(t, 1)
	link, total := w.Rep.Deliver(drafts[0]), decimal(drafts[0].Totals.Total)
	erp.enter(drafts[0].Number, "processing")
	erp.answers.Store(parties, party(total, total))
	w.Sign(link, apptest.SigningForm(drafts[0])).Want(http.StatusSeeOther)
	w.AwaitBooking(drafts[0], "booked")
}

// A restore can bring back a signed deal whose booking, and so whose sale, came after the backup.
func TestASignedDealThatTrytonHasUnderItsKeyCountsOnce(t *testing.T) {
	t.Parallel()
	w, erp, drafts := startWithRoomForOne(t, 2)
	w.NameCountersigners(w.VP)
	signed, total := drafts[0], money.Decimal(drafts[0].Totals.Total)
	w.Sign(w.Rep.Deliver(signed), apptest.SigningForm(signed)).Want(http.StatusSeeOther)
	erp.enter(order.Key(signed.Number, signed.TermsHash), "processing")
	erp.answers.Store(parties, party(decimal(string(total)), decimal(string(total.Add(total)))))
	w.Rep.Send(drafts[1]).Want(http.StatusAccepted)

	erp.answers.Store(parties, party(decimal(string(total)), decimal(string(total))))
	w.VP.Countersign(signed)
	w.AwaitBooking(signed, "booked")
}

func TestACreditedInvoiceIsStillToBeInvoiced(t *testing.T) {
	t.Parallel()
	const key = "Q-9-0123456789AB"
	erp := startStandIn(t)
	erp.answers.Store("model.sale.sale.search_read", `{"result": [{"id": 1, "reference": "`+key+`", "state": "done",
		"invoice_method": "manual",
		"currency.": {"code": "USD"}, "untaxed_amount": `+decimal("90")+`}]}`)
	erp.answers.Store("model.account.invoice.search_read", `{"result": [
		{"id": 1, "state": "posted", "reference": "`+key+`", "currency.": {"code": "USD"},
			"lines.": [{"type": "line", "amount": `+decimal("30")+`}]},
		{"id": 2, "state": "posted", "currency.": {"code": "USD"},
			"lines.": [{"type": "line", "amount": `+decimal("-30")+`, "origin": "account.invoice.line,1"}]}]}`)
	erp.answers.Store("model.account.invoice.line.search_read", `{"result": [{"id": 1, "invoice.": {"reference": "`+key+`"}}]}`)
	credit, err := erp.client().Credit(t.Context(), offer.CreditQuestion{CustomerID: apptest.Customer, Currency: "USD"})
	require.NoError(t, err)
	require.EqualValues(t, "10", credit.Limit.Left)
}

func TestAManualSaleWithTheQuotesNumberAloneCountsUntilItIsInvoiced(t *testing.T) {
	t.Parallel()
	erp := startStandIn(t)
	const doneInDollars = `"state": "done", "invoice_method": "manual", "currency.": {"code": "USD"}, "untaxed_amount": `
	erp.answers.Store("model.sale.sale.search_read", `{"result": [
		{"reference": "PO 4, q-9", "description": "CT-3", `+doneInDollars+decimal("20")+`},
		{"reference": "Q-10-0123456789AB", "description": "CT-3", `+doneInDollars+decimal("70")+`},
		{"reference": "FAQ-9", `+doneInDollars+decimal("5")+`}]}`)
	for reference, left := range map[string]money.Decimal{
		"Q-90": "10", "Q-9": "30", "Q-9-0123456789AB": "30", "Q-10": "40", "Q-10-BA9876543210": "10",
		"CT-3": "40", "CT-4": "10", "Q-9, Q-10": "40", "Q-9, your Q-11": "30",
		"Q-9, Q-11-0123456789AB": "10",
	} {
		erp.hasInvoices(posted("F-1", apptest.Customer, reference, "30"))
		credit, err := erp.client().Credit(t.Context(), offer.CreditQuestion{CustomerID: apptest.Customer, Currency: "USD"})
		require.NoError(t, err)
		require.Equal(t, left, credit.Limit.Left, "after an invoice for %s is paid", reference)
	}
}

func TestARepSeesThatTrytonLacksTheCustomer(t *testing.T) {
	t.Parallel()
	w, erp, drafts := startWithRoomForOne(t, 1)
	erp.answers.Store(parties, `{"result": []}`)
	w.Rep.Send(drafts[0]).WantReason(reason.CreditUnavailable)
	checklist := w.Rep.Open(drafts[0].Path() + "/readiness").Want(http.StatusOK)
	require.Contains(t, string(checklist.Body), "there is no active party with the code "+apptest.Customer)
}
