package contract_test

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/sales/quote"
	. "firmquote/test/testkit/apptest"
)

func TestARenewalCarriesOnFromTheLastYearAndClosesTheContract(t *testing.T) {
	w := begin(t)
	id := w.NewContract(starting("2031-02-01"), JSON{"termMonths": 24, "invoiceEvery": "quarter", "paymentTermsDays": 45, "lines": []JSON{
		{"sku": "SEAT", "quantity": "100", "upliftPercent": "5", "steps": []JSON{{"fromMonth": 13, "quantity": "200"}}},
		{"sku": "SETUP", "quantity": "1"},
	}})
	left := w.Rep.Amend(id, Seats(1, ""))
	q := w.Rep.Renew(id)
	require.Equal(t, []any{terms.Renewal, id, "2033-02-01", "264600.00", terms.Frequency("quarter"), 45},
		[]any{q.Kind, q.ContractID, q.StartDate, q.Totals.Net, q.InvoiceEvery, q.PaymentTermsDays})

	renewed := w.Rep.ReadContract(w.BookDeal(w.Rep.Edit(q, JSON{"termMonths": 36})).ContractID)
	require.Equal(t, []any{id, "2036-01-31", "252000.00", "264600.00"},
		[]any{renewed.RenewsID, renewed.EndDate, renewed.Versions[0].AnnualBefore, renewed.Versions[0].AnnualAfter})
	require.Equal(t, renewed.ID, w.Rep.ReadContract(id).RenewedByID)
	for _, change := range []string{"/renewals", "/amendments"} {
		w.Rep.Call("POST", ContractPath(id)+change, JSON{}).WantReason(reason.ContractRenewed).WantText(renewed.Number)
	}
	w.Rep.Call("GET", left.Path()+"/readiness", nil).WantText("has been renewed")
	w.Rep.Open(left.Path()).Want(200)
	w.WantSound()
}

func TestARenewalSurvivesChangesToTheCatalogue(t *testing.T) {
	w := begin(t)
	w.Finance.PublishPrices("USD", JSON{"sku": "SEAT", "name": "Seat", "unitPrice": "1200", "billing": "year"},
		JSON{"sku": "FAX", "name": "Fax line", "unitPrice": "10", "billing": "month"})
	id := w.NewContract(JSON{"lines": []JSON{{"sku": "FAX", "quantity": "1"}, {"sku": "SEAT", "quantity": "10"}}})
	w.Finance.PublishPrices("USD", JSON{"sku": "SEAT", "name": "Seat", "unitPrice": "110", "billing": "month"})
	q := w.Rep.Renew(id)
	require.Equal(t, "13200.00", q.Totals.Net)
	require.Equal(t, []string{
		"Fax line (FAX) was left out: it is not in today's USD price list.",
		"The last price of Seat (SEAT) was left out: it is now billed per month.",
	}, q.LeftOut)
}

func TestARebasedRenewalFollowsTheAmendmentAndKeepsWhatWasTyped(t *testing.T) {
	w := begin(t)
	id := w.NewContract(Seats(100, "10"))
	untouched, edited := w.Rep.Renew(id), w.Rep.Edit(w.Rep.Renew(id), Seats(300, "0"))
	w.BookDeal(w.Rep.Amend(id, JSON{"lines": []JSON{
		{"sku": "SEAT", "quantity": "25"}, {"description": "Care", "quantity": "1", "unitPrice": "50", "billing": "year"},
	}}))
	for want, stale := range map[string]Quote{"135050.00": untouched, "360050.00": edited} {
		w.Rep.Send(stale).WantReason(reason.ContractChanged)
		shown := As[quote.Newer](w.Rep.Call("GET", stale.Path()+"/newer", nil).Want(200))
		taken := w.Rep.Call("POST", stale.Path()+"/newer", JSON{"termsHash": shown.TermsHash}, "If-Match", w.Rep.Read(stale).ETag)
		require.Equal(t, want, QuoteOf(taken.Want(200)).Totals.Net)
	}
}

func TestAOneOffSaleIsNotRenewedUntilSomethingRecurs(t *testing.T) {
	w := begin(t)
	id := w.NewContract(JSON{"lines": []JSON{{"sku": "SETUP", "quantity": "1"}}})
	for _, fields := range []JSON{{}, Seats(5, "")} {
		w.Rep.Call("POST", ContractPath(id)+"/renewals", fields).Want(409).WantText("contract.not-renewable", "is a one-off sale")
	}
	w.Rep.Submit(ContractPath(id)+"/renewals", url.Values{}).Want(409).WantText("is a one-off sale")

	w.BookDeal(w.Rep.Amend(id, Seats(5, "")))
	require.Equal(t, "6000.00", w.Rep.Renew(id).Totals.Net)
}

func TestAContractThatGaveEverythingBackIsNotRenewedByAnyWay(t *testing.T) {
	w := begin(t)
	id := w.NewContract(Seats(100, ""))
	earlier := w.Rep.Renew(id)
	w.BookDeal(w.Rep.Amend(id, Seats(-100, "")))

	const why = "recurs on its last day"
	w.Rep.Call("POST", ContractPath(id)+"/renewals", JSON{}).Want(409).WantText("contract.not-renewable", why)
	w.Rep.Send(earlier).WantReason(reason.ContractChanged)
	w.Rep.Open(earlier.Path() + "/newer").Want(200).WantText(why)
	w.Rep.Call("POST", earlier.Path()+"/newer", JSON{"termsHash": earlier.TermsHash}, "If-Match", w.Rep.Read(earlier).ETag).
		Want(409).WantText(why)
	copied := QuoteOf(w.Rep.Call("POST", earlier.Path()+"/copies", JSON{}).Want(201))
	require.Equal(t, []any{terms.New, "120000.00"}, []any{copied.Kind, copied.Totals.Net})
}
