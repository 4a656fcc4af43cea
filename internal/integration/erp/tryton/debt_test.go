package tryton_test

import (
	"encoding/json"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"firmquote/internal/core/money"
	"firmquote/internal/sales/offer"
	"firmquote/test/testkit/apptest"
)

var signedAt = time.Date(2031, 2, 1, 9, 0, 0, 0, time.UTC)

func booked(quote, contract string, net money.Decimal) offer.BookedOrder {
	return offer.BookedOrder{
		Key: quote + "-0123456789AB", QuoteNumber: quote, ContractNumber: contract, Net: net, Currency: "USD", SignedAt: signedAt,
	}
}

// manualSale was entered by hand on a day of February 2031.
func manualSale(id int, reference, net string, day int) apptest.JSON {
	return apptest.JSON{
		"id": id, "reference": reference, "state": "done", "invoice_method": "manual", "currency.": apptest.JSON{"code": "USD"},
		"untaxed_amount": json.RawMessage(decimal(net)), "create_date": apptest.JSON{"year": 2031, "month": 2, "day": day},
	}
}

func (erp *standIn) hasSales(sales ...apptest.JSON) {
	encoded, _ := json.Marshal(apptest.JSON{"result": sales})
	erp.answers.Store("model.sale.sale.search_read", string(encoded))
}

// limit is what is left of 100, where Tryton says that nothing is owed.
func (erp *standIn) limit(t *testing.T, others []string, orders ...offer.BookedOrder) *offer.CreditLimit {
	question := offer.CreditQuestion{CustomerID: apptest.Customer, Currency: "USD", Others: others, Booked: orders}
	credit, err := erp.client().Credit(t.Context(), question)
	require.NoError(t, err)
	return credit.Limit
}

func TestAnInvoiceLessensTheSalesOfTheContractThatItNames(t *testing.T) {
	t.Parallel()
	erp := startStandIn(t)
	erp.hasSales(manualSale(1, "Q-9", "20", 2), manualSale(2, "Q-10", "70", 2))
	orders := []offer.BookedOrder{booked("Q-8", "CT-2", "25"), booked("Q-9", "CT-3", "20"), booked("Q-10", "CT-3", "70")}
	for reference, left := range map[string]money.Decimal{
		"CT-3": "40", "Q-9": "40", "CT-3, your Q-77": "40", "Q-10, Q-8": "40", "Q-8, Q-10": "15", "CT-2": "10",
	} {
		erp.hasInvoices(posted("F-1", apptest.Customer, reference, "30"))
		require.Equal(t, left, erp.limit(t, nil, orders...).Left, "after an invoice for %s is paid", reference)
	}
}

func TestAnOrderWithNoSaleDoesNotCountBesideItsInvoice(t *testing.T) {
	t.Parallel()
	erp := startStandIn(t)
	erp.answers.Store(parties, party(decimal("30"), decimal("100")))
	erp.hasInvoices(posted("F-1", apptest.Customer, "CT-3", "30"))
	require.EqualValues(t, "100", erp.limit(t, []string{"Q-9"}, booked("Q-9", "CT-3", "90")).Left, "all 90 count as another offer")
	require.EqualValues(t, "70", erp.limit(t, nil, booked("Q-9", "CT-3", "90")).Left)
}

func TestASaleWithoutTheNumberIsKnownByItsAmountAndDay(t *testing.T) {
	t.Parallel()
	erp := startStandIn(t)
	erp.hasSales(manualSale(1, "", "20", 1), manualSale(2, "", "21", 2), manualSale(3, "PO 4", "20", 2))
	limit := erp.limit(t, []string{"Q-9", "Q-10"}, booked("Q-9", "CT-3", "20"), booked("Q-10", "CT-4", "20"))
	require.EqualValues(t, "80", limit.Left)
	require.Equal(t, []string{"Q-9-0123456789AB"}, limit.Orders, "one sale stands for one order")
}

func TestTheInvoicesOfASettledContractAreNotRead(t *testing.T) {
	t.Parallel()
	erp := startStandIn(t)
	erp.answers.Store(parties, party("0", "null"))
	w := erp.connect(t)
	w.SellYearly()
	ended := apptest.JSON{"startDate": time.Now().AddDate(0, -3, 0).Format(time.DateOnly), "termMonths": 1}
	deal := w.BookDeal(w.Rep.Write(apptest.Seats(1, "0"), ended))
	isSettled := func() bool {
		orders, err := offer.BookedOrders(t.Context(), w.Store.Queries, apptest.Customer, system)
		require.NoError(t, err)
		return orders[0].Settled
	}
	require.False(t, isSettled())
	erp.hasInvoices(posted("F-1", apptest.Customer, deal.Number, deal.Totals.Net))
	require.Empty(t, fetchNotes(w))
	require.True(t, isSettled())

	net := decimal(deal.Totals.Net)
	erp.answers.Store(parties, party("0", net))
	erp.hasSales(manualSale(1, deal.Number, deal.Totals.Net, 2))
	erp.answers.Store("model.account.invoice.search_read", `{"error": ["Exception", "not to be read"]}`)
	w.Rep.Send(w.Rep.Write(apptest.Seats(1, "0"), apptest.JSON{"termMonths": 1})).Want(http.StatusAccepted)
}
