//go:build tryton

package tryton_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"firmquote/internal/api"
	"firmquote/internal/core/money"
	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	"firmquote/internal/integration/erp/tryton"
	"firmquote/internal/sales/invoice"
	"firmquote/internal/sales/order"
	"firmquote/test/testkit/apptest"
	"firmquote/test/testkit/remotetest"
)

// cutAfter is a proxy to Tryton. It passes each call of a method on, and then cuts the connection instead of answering.
func cutAfter(t *testing.T, method string) (address string, cuts *atomic.Int32) {
	target, err := url.Parse(trytonURL(t))
	require.NoError(t, err)
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: target.Scheme, Host: target.Host})
	cuts = new(atomic.Int32)
	return remotetest.Serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		if !bytes.Contains(body, []byte(method)) {
			proxy.ServeHTTP(w, r)
			return
		}
		proxy.ServeHTTP(httptest.NewRecorder(), r)
		cuts.Add(1)
		panic(http.ErrAbortHandler)
	}) + target.Path, cuts
}

func TestRealTrytonHasOneConfirmedSaleAfterAConnectionCutAtTheCreate(t *testing.T) {
	address, creates := cutAfter(t, "model.sale.sale.create")
	s := startStory(t, address)
	q := s.draft(apptest.Seats(100, "10"))
	form := apptest.SigningForm(q)
	form.Set("purchaseOrder", "PO-4711")
	s.Sign(s.Rep.Deliver(s.Cleared(q)), form).Want(http.StatusSeeOther)

	written := s.AwaitWrite(q, system, order.Done)
	require.EqualValues(t, 1, creates.Load())
	require.Equal(t, "108000.00", written.Total.Theirs)
	require.False(t, written.Differs())
	require.Empty(t, written.Note)
	s.Finance.RetryWrite(q, system).Want(http.StatusAccepted)
	s.AwaitWrite(q, system, order.Done)

	sales, key := s.sales(), orderOf(s.World, q).Key
	require.Len(t, sales, 1)
	require.Equal(t, []string{key, "processing"}, []string{sales[0].Reference, sales[0].State})
	require.Equal(t, []string{"100 × 1080"}, sales[0].priced())
	require.Contains(t, sales[0].Description, "purchase order PO-4711")
	resource := fmt.Sprint("sale.sale,", sales[0].ID)
	files := read[struct{ Data struct{ Base64 []byte } }](s.accountant, "ir.attachment", "resource", resource, "data")
	require.Len(t, files, 1)
	signed, err := s.Services.Offers.SignedCopy(t.Context(), q.ID)
	require.NoError(t, err)
	require.True(t, bytes.Equal(signed.PDF, files[0].Data.Base64))

	found, err := s.erp.OrdersSince(t.Context(), time.Now().Add(-time.Hour))
	require.NoError(t, err)
	require.Contains(t, found, order.Found{Key: key, Reference: written.Reference})
}

func TestRealTrytonTakesARampAndACreditToTheCent(t *testing.T) {
	s := startStory(t, trytonURL(t))
	start := time.Date(time.Now().Year()+1, 2, 1, 0, 0, 0, 0, time.UTC)
	q := s.BookDeal(s.draft(apptest.JSON{
		"startDate": start.Format(time.DateOnly), "termMonths": 36, "discountAmount": "1000.01",
		"lines": []apptest.JSON{{
			"sku": "SEAT", "quantity": "10",
			"steps": []apptest.JSON{{"fromMonth": 13, "quantity": "70"}, {"fromMonth": 25, "quantity": "700"}},
		}},
	}))
	written := s.AwaitWrite(q, system, order.Done)
	require.Equal(t, "934999.99", written.Net.Theirs)
	require.False(t, written.Differs())
	require.Contains(t, written.Note, "Invoice it by hand")
	ramp := s.sales()[0]
	// No price of 4 decimals gives the net of the 700 seats.
	require.Equal(t, []string{"10 × 1198.718", "70 × 1198.7179", "1 × 839102.56"}, ramp.priced())
	require.Empty(t, ramp.Invoices, "three years are not invoiced at once")
	require.Contains(t, ramp.Comment, "Invoice on "+start.AddDate(2, 0, 0).Format(time.DateOnly)+": 839,102.56 USD")
	require.EqualValues(t, "934999.99", s.used())

	// 7 seats at 1,198.7179, for 6 + 17/31 months.
	fromJuly := apptest.JSON{"startDate": start.AddDate(2, 5, 14).Format(time.DateOnly)}
	credit := s.BookDeal(s.Rep.Amend(q.ContractID, apptest.Seats(-7, ""), fromJuly))
	written = s.AwaitWrite(credit, system, order.Done)
	require.Equal(t, "-4578.97", written.Net.Theirs)
	require.False(t, written.Differs())
	require.Equal(t, []string{"-7 × 654.1386"}, s.sales()[1].priced())
	require.EqualValues(t, "930421.02", s.used())
}

func TestRealTrytonsLimitCountsADealOnceBeforeAndAfterItIsWritten(t *testing.T) {
	for name, months := range map[string]int{"one invoice": 12, "invoiced by hand": 24} {
		t.Run(name, func(t *testing.T) {
			s := startStory(t, trytonURL(t))
			roomForOneMore := func() {
				t.Helper()
				probe, total := s.draft(apptest.Seats(1, "0")), 1000*months+1200
				s.limitTo(fmt.Sprint(total-1, ".99"))
				s.Rep.Send(probe).WantReason(reason.CreditHold)
				s.limitTo(fmt.Sprint(total))
				s.Rep.Deliver(probe)
				s.Rep.Stop(probe).Want(http.StatusOK)
			}
			s.Admin.TurnWriting(system, false).Want(http.StatusOK)
			q := s.BookDeal(s.draft(apptest.JSON{"lines": apptest.Seats(10, "0")["lines"], "termMonths": months}))
			roomForOneMore()

			s.limitTo("1")
			s.Admin.TurnWriting(system, true).Want(http.StatusOK)
			s.Finance.RetryWrite(q, system).Want(http.StatusAccepted)
			require.Contains(t, s.AwaitWrite(q, system, order.Failed).Reason, "credit limit")
			require.Equal(t, "quotation", s.sales()[0].State)
			roomForOneMore()

			s.Finance.RetryWrite(q, system).Want(http.StatusAccepted)
			s.AwaitWrite(q, system, order.Done)
			require.Len(t, s.sales(), 1)
			roomForOneMore()
		})
	}
}

// billed is what the invoices that count bill of an order.
func (s story) billed(key string) (nets []money.Decimal) {
	first, err := s.erp.Invoices(s.T.Context(), "")
	require.NoError(s.T, err)
	again, err := s.erp.Invoices(s.T.Context(), first.Cursor)
	require.NoError(s.T, err)
	require.Equal(s.T, first, again, "what changed in the last minutes is read again")
	for _, fetched := range first.Invoices {
		for _, share := range fetched.Shares {
			if strings.Contains(share.Reference, key) && !fetched.Cancelled {
				nets = append(nets, share.Net)
			}
		}
	}
	return nets
}

// awaitInvoiced has finance fetch until the contract's reconciliation shows a sum.
func (s story) awaitInvoiced(q apptest.Quote, sum string) {
	s.T.Helper()
	apptest.Until(s.T, sum, func() string {
		s.Finance.Call("POST", "/invoices/fetch", nil).Want(http.StatusAccepted)
		return apptest.As[api.Reconciliation](s.Finance.Call("GET", apptest.ContractPath(q.ContractID)+"/reconciliation", nil)).Invoiced
	})
}

func TestRealTrytonsInvoicesComeBack(t *testing.T) {
	s := startStory(t, trytonURL(t))
	q := s.BookDeal(s.draft(apptest.Seats(10, "0")))
	s.AwaitWrite(q, system, order.Done)
	key, id := orderOf(s.World, q).Key, s.sales()[0].Invoices[0]
	require.Empty(t, s.billed(key), "a draft is not an invoice yet")

	s.press("account.invoice", "post", id)
	batch, err := s.erp.Invoices(t.Context(), "")
	require.NoError(t, err)
	require.Contains(t, batch.Invoices, invoice.Fetched{
		Number: read[struct{ Number string }](s.accountant, "account.invoice", "id", id, "number")[0].Number,
		Date:   time.Now().Format(time.DateOnly), Currency: "USD", Shares: []invoice.Share{{Reference: key, Net: "12000"}},
		CustomerID: s.customer,
	})
	s.awaitInvoiced(q, "12000.00")

	// A full batch ends at an invoice's exact time and id, and the next begins after it.
	at := read[struct {
		Changed struct{ Year, Month, Day, Hour, Minute, Second, Microsecond int } `json:"write_date"`
	}](s.accountant, "account.invoice", "id", id, "write_date")[0].Changed
	changed := time.Date(at.Year, time.Month(at.Month), at.Day, at.Hour, at.Minute, at.Second, at.Microsecond*1000, time.UTC)
	for after, count := range map[int]int{id - 1: 1, id: 0} {
		const place = `{"changed": %q, "id": %d, "sales": {"changed": "2999-01-01T00:00:00Z"}}`
		batch, err := s.erp.Invoices(t.Context(), fmt.Sprintf(place, changed.Format(time.RFC3339Nano), after))
		require.NoError(t, err)
		require.Len(t, batch.Invoices, count)
	}

	s.credit(id, true)
	require.ElementsMatch(t, []money.Decimal{"12000", "-12000"}, s.billed(key))
	s.awaitInvoiced(q, "0.00")
}

func TestRealTrytonsInvoicesByHandComeBackAndLeaveTheDebtAsItWas(t *testing.T) {
	s := startStory(t, trytonURL(t))
	q := s.BookDeal(s.draft(apptest.JSON{"lines": apptest.Seats(10, "0")["lines"], "termMonths": 36}))
	s.AwaitWrite(q, system, order.Done)
	key := orderOf(s.World, q).Key

	first := s.invoiceByHand("Year 1 of "+key, nil, 10, "1200")
	require.EqualValues(t, "36000", s.used())
	second := s.invoiceByHand("", fmt.Sprint("sale.line,", s.sales()[0].Lines[0].ID), 10, "1100")
	require.EqualValues(t, "36000", s.used())
	require.ElementsMatch(t, []money.Decimal{"12000", "11000"}, s.billed(key))

	s.press("account.invoice", "cancel", second)
	require.EqualValues(t, "36000", s.used())
	require.Equal(t, []money.Decimal{"12000"}, s.billed(key))

	s.credit(first, false)
	invoices := read[struct{ ID int }](s.accountant, "account.invoice", "party", s.party, "id")
	s.press("account.invoice", "post", invoices[len(invoices)-1].ID)
	require.EqualValues(t, "36000", s.used(), "what was credited is still to be invoiced")
	s.credit(s.invoiceByHand("Year 1 of "+key, nil, 10, "1200"), true)
	require.EqualValues(t, "36000", s.used())
	s.invoiceByHand(s.Finance.ReadContract(q.ContractID).Number, nil, 10, "1200")
	require.EqualValues(t, "36000", s.used())
}

func TestRealTrytonsSaleAndInvoicesWithANumberAloneCount(t *testing.T) {
	s := startStory(t, trytonURL(t))
	s.Admin.TurnWriting(system, false).Want(http.StatusOK)
	q := s.BookDeal(s.draft(apptest.JSON{"lines": apptest.Seats(10, "0")["lines"], "termMonths": 36}))
	address := s.id("party.address", "party", s.party)
	line := apptest.JSON{"description": "Seats", "quantity": 1, "unit_price": json.RawMessage(decimal("36000"))}
	id := s.create("sale.sale", apptest.JSON{
		"party": s.party, "reference": q.Number, "invoice_method": "manual", "invoice_address": address, "shipment_address": address,
		"lines": []any{[]any{"create", []apptest.JSON{line}}},
	})
	// Every story has a quote of this number.
	defer s.call("model.sale.sale.write", []int{id}, apptest.JSON{"reference": ""}, inCompany)
	s.press("sale.sale", "quote", id)
	s.press("sale.sale", "confirm", id)
	require.EqualValues(t, "36000", s.used())

	s.invoiceByHand(q.Number, nil, 10, "1200")
	require.EqualValues(t, "36000", s.used())
	s.invoiceByHand(s.Finance.ReadContract(q.ContractID).Number, nil, 10, "1200")
	require.EqualValues(t, "36000", s.used())
	s.awaitInvoiced(q, "24000.00")
}

func TestRealTrytonsTaxesGoodsCustomLinesAndUsage(t *testing.T) {
	s := startStory(t, "")
	s.Finance.PublishPolicy(func(d *policy.Document) { d.Rates = map[money.Currency]money.Decimal{"EUR": "1.25"} })
	s.Finance.PublishPrices("EUR",
		apptest.JSON{"sku": "BOX", "name": "Box", "unitPrice": "1.43"},
		apptest.JSON{"sku": "CALLS", "name": "Calls", "unitPrice": "0.002", "billing": "usage", "unit": "call"})
	book := func() order.Order {
		q := s.draft(apptest.JSON{"currency": "EUR", "discountAmount": "1.01", "lines": []apptest.JSON{
			{"sku": "BOX", "quantity": "700", "taxPercent": "20"},
			{"description": "Fitting", "quantity": "1.5", "unitPrice": "100", "taxPercent": "20"},
			{"sku": "CALLS", "quantity": "1"},
		}})
		s.VP.Approve(q) // these terms need one approval more than BookDeal gives
		return orderOf(s.World, s.BookDeal(q))
	}
	o := book()
	written, err := writeOnce(t, s.erp, o)
	require.NoError(t, err)
	require.Equal(t, []money.Decimal{"1149.99", o.Terms.Totals.Total}, []money.Decimal{written.Net, written.Total})
	sale := s.sales()[0]
	require.Equal(t, []string{"EUR", "processing"}, []string{sale.Currency.Code, sale.State})
	require.Equal(t, []string{"699 × 1.4287", "1 × 1.46", "1.5 × 99.9133"}, sale.priced())
	require.Contains(t, sale.Lines[3].Description, "0.002 EUR per call")
	require.Len(t, sale.Invoices, 1)

	s.write("party.party", "code", s.customer, apptest.JSON{"customer_tax_rule": s.id("account.tax.rule", "name", "Export")})
	written, err = writeOnce(t, s.erp, book())
	require.NoError(t, err)
	require.EqualValues(t, "1179.96", written.Total, "the party's rule frees the goods of tax, and the total shows it")
}

func TestRealTrytonsRefusals(t *testing.T) {
	s := startStory(t, "")
	o := orderOf(s.World, s.BookDeal(s.draft(apptest.Seats(1, "0"))))
	wantRefusal(t, tryton.New(trytonURL(t), "reader", trytonPassword).Ready(t.Context()), "the group Sales")
	for says, change := range map[string]func(*order.Order){
		"no active party":     func(o *order.Order) { o.Terms.Customer.ID = "ARCHIVED" },
		"no rate between CHF": func(o *order.Order) { o.Terms.Currency = "CHF" },
		"no active currency":  func(o *order.Order) { o.Terms.Currency = "GBP" },
		"company is Seller":   func(o *order.Order) { o.Terms.Seller.ID, o.Terms.Seller.Name = "gmbh", "Seller GmbH" },
	} {
		changed := o
		change(&changed)
		_, err := writeOnce(t, s.erp, changed)
		wantRefusal(t, err, says)
	}

	id := s.create("sale.sale", apptest.JSON{"party": s.party, "reference": "for " + o.QuoteNumber})
	_, err := writeOnce(t, s.erp, o)
	wantRefusal(t, err, "Confirm or delete it")
	s.press("sale.sale", "cancel", id)
	_, err = writeOnce(t, s.erp, o)
	wantRefusal(t, err, "was cancelled")
	require.Len(t, s.sales(), 1)
	s.press("sale.sale", "delete", id)
}
