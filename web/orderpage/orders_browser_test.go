package orderpage_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/sales/order"
	. "firmquote/test/testkit/apptest"
	"firmquote/test/testkit/browsertest"
	"firmquote/test/testkit/writetest"
)

func TestFinanceMendsAFailedWriteAndSeesItsDifference(t *testing.T) {
	t.Parallel()
	w, erp := Start(t), writetest.ERP(t)
	w.SellYearly()
	w.Connect(erp)
	earlier := w.BookDeal(w.Rep.Write(Seats(2, "0")))
	b := browsertest.New(t)
	wantSound := func() {
		t.Helper()
		b.WantAccessible()
		b.WantFits(browsertest.Phone)
	}

	b.Open(w.Admin.SignInURL("/connections"))
	b.Click("Start writing to Books")
	b.WantText("Writing is on")
	wantSound()

	erp.Set(writetest.Refuse)
	q := w.BookDeal(w.Rep.Write(JSON{"startDate": "2031-02-01", "termMonths": 24, "discountAmount": "100", "lines": []JSON{
		{"sku": "SEAT", "quantity": "100", "taxPercent": "20", "steps": []JSON{{"fromMonth": 13, "quantity": "150"}}},
		{"sku": "SETUP", "quantity": "1"},
	}}))
	w.AwaitWrite(q, "Books", order.Failed)
	b.Open(w.Finance.SignInURL("/orders"))
	b.Click("Export invoice schedule")
	wantSound()
	b.Open(w.URL + "/writes")
	wantSound()
	b.Click("Northwind Ltd")
	b.WantText(writetest.RefusalWords)
	wantSound()
	b.Resize(browsertest.Phone)
	require.Equal(t, "Books", browsertest.Eval[string](b, `[...document.querySelectorAll(".columns .card h2")]
		.sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)[0].textContent.trim()`), "the first card")
	b.Resize(browsertest.Desktop)

	erp.Set(writetest.Hang)
	erp.RoundBy("0.01")
	b.Click("Try again")
	b.WantText("It is being written now.")
	erp.Release()
	b.WantText("The total in Books is 0.01 USD more than ours.", "They agree before tax", "Check again")
	b.Open(w.URL + ContractPath(q.ContractID))
	wantSound()
	b.Click("New deal " + q.Number)
	b.WantText("Invoice schedule", "SO-1", "1,200.00", "per year", "overall discount of 100.00 USD")
	wantSound()

	b.Open(w.URL + earlier.Path())
	b.Click("Write it now")
	b.WantText("Was it entered by hand?")
	wantSound()
	b.Click("Write it to Books")
	b.WantText("SO-2")
}
