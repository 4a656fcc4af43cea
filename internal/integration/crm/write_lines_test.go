package crm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/core/money"
	"firmquote/internal/sales/order"
)

func (w writing) addRepsLine(n int) {
	w.changeDeal(n, func(d *deal) { d.lines, d.amount = []dealLine{{w.held.nextID(), "OTHER", "", "1", "999"}}, "999" })
}

func TestARepsOwnLinesAreKeptByDefault(t *testing.T) {
	t.Parallel()
	eachVendor(t, func(t *testing.T, v vendor) {
		w := startWriting(t, v)
		w.addRepsLine(1)
		own, q := w.deal(1).lines, w.draft(1, 10)
		write := w.book(q)
		require.Contains(t, write.Note, `The deal keeps 1 line of its own: "OTHER"`)
		require.Equal(t, own, w.deal(1).lines)
		require.Equal(t, v.name == "Salesforce", write.Differs(), "finance hears of an amount that is not the signed one")

		w.changeDeal(1, func(d *deal) { d.lines = nil })
		w.retry(q)
		require.False(t, w.written(q, order.Booked).Differs())
		w.wantDeal(1, "won", "12000", 1, 1)

		w.changeDeal(1, func(d *deal) { d.lines = append(d.lines, own...) })
		w.retry(q)
		w.written(q, order.Booked)
		require.Equal(t, own, w.deal(1).lines[1:], "one that is added after the booking stays too")
	})
}

func TestTheSignedLinesReplaceTheRepsOwnIfAnAdminSaysSo(t *testing.T) {
	t.Parallel()
	eachVendor(t, func(t *testing.T, v vendor) {
		w := startWriting(t, v, JSON{"lines": "replace"})
		w.addRepsLine(1)
		q := w.draft(1, 10)
		link := w.send(q)
		if write := w.written(q, order.Sent); v.name == "Salesforce" {
			require.Contains(t, write.Note, "The deal's amount is 999.00 USD, not 12,000.00 USD. Salesforce adds it up from the lines")
			require.False(t, write.Differs(), "finance is not alarmed by what booking will mend")
		} else {
			w.wantDeal(1, "offered", "12000", 1, 0)
		}

		w.held.change(func() { w.held.refuseLines = true })
		w.sign(q, link)
		w.stuck(q, order.Failed, map[string]string{"Salesforce": "Lines need a cost centre", "HubSpot": "VALIDATION_ERROR"}[v.name])
		require.Equal(t, money.Decimal("999"), w.deal(1).lines[0].total, "a refusal loses nothing")
		require.NotEqual(t, "won", w.deal(1).stage)

		w.held.change(func() { w.held.refuseLines = false })
		w.retry(q)
		require.Contains(t, w.written(q, order.Booked).Note, `replaced 1 other line: "OTHER"`)
		w.wantDeal(1, "won", "12000", 1, 1)

		w.changeDeal(1, func(d *deal) {
			double := d.lines[0]
			double.id = w.held.nextID()
			d.lines = append(d.lines, double)
		})
		w.retry(q)
		w.written(q, order.Booked)
		w.wantDeal(1, "won", "12000", 1, 1)
	})
}

func TestLinesThatAreLeftShowAsADifferenceInSalesforce(t *testing.T) {
	t.Parallel()
	w := startWriting(t, salesforceVendor, JSON{"lines": "leave"})
	w.addRepsLine(1)
	require.Equal(t, "-11001.00", w.book(w.draft(1, 10)).Net.Difference)
	w.wantDeal(1, "won", "999", 1, 1)
}

func TestCustomUnlistedAndUnevenLinesAddUp(t *testing.T) {
	t.Parallel()
	eachVendor(t, func(t *testing.T, v vendor) {
		w := startWriting(t, v)
		write := w.book(w.draft(1, 1, JSON{"discountAmount": "100", "lines": []JSON{
			{"sku": "SEAT", "quantity": "7"}, {"sku": "SETUP", "quantity": "1"},
			{"description": `O'Neil's "advice" ` + strings.Repeat("😀", 200), "quantity": "1.125", "unitPrice": "800"},
		}}))
		w.wantDeal(1, "won", "9700", 3, 1)
		d := w.deal(1)
		require.Equal(t, money.Decimal("9700"), d.sumOfLines())
		require.Contains(t, d.lines[2].description, `quantity 1.125, net 890.82 USD: O'Neil's "advice"`)
		if v.name == "Salesforce" {
			require.Equal(t, []string{"SEAT", "OTHER", "OTHER"}, []string{d.lines[0].sku, d.lines[1].sku, d.lines[2].sku})
			require.Contains(t, write.Note, `took the place of "SETUP"`)
		}
	})
}

func TestAnAmendmentsCreditIsCounted(t *testing.T) {
	t.Parallel()
	eachVendor(t, func(t *testing.T, v vendor) {
		w := startWriting(t, v)
		contract := w.NewContract(JSON{"startDate": "2040-01-01"})
		write := w.book(w.Rep.Amend(contract, JSON{
			"deal": v.dealID(2), "startDate": "2040-07-01",
			"lines": []JSON{{"sku": "SEAT", "quantity": "-10"}, {"sku": "SETUP", "quantity": "1"}},
		}))
		w.wantDeal(2, "won", "-5500", 2, 1)
		require.False(t, write.Differs())
		require.Equal(t, "-12000", w.deal(2).fields["arr"])
		if v.name == "HubSpot" {
			require.Contains(t, write.Note, "credits of -6,000.00 USD are lines at 0")
		}
	})
}

func TestManyLinesGoInBatchesThroughACut(t *testing.T) {
	t.Parallel()
	eachVendor(t, func(t *testing.T, v vendor) {
		w := startWriting(t, v, JSON{"lines": "replace"})
		w.addRepsLine(1)
		var lines []JSON
		for n := range 230 {
			lines = append(lines, JSON{"description": fmt.Sprint("Part ", n), "quantity": "1", "unitPrice": "10"})
		}
		w.held.change(func() { w.held.cutAfter = "lines" })
		w.book(w.draft(1, 1, JSON{"lines": lines}))
		w.wantDeal(1, "won", "2300", 230, 1)
	})
}
