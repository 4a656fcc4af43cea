package reconcile_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"firmquote/internal/core/money"
	. "firmquote/internal/core/reconcile"
)

func TestBillingAtTheMonthsEndNamesTheRightMonth(t *testing.T) {
	const toMay = "02-28 1000, 03-31 1000, 04-30 1000, 05-30 1000"
	const noApril = "02-28 1000, 03-31 1000, 05-30 1000, 06-30 1000"
	const missed = "Month 3 was not invoiced: 1,000 was due on 1 April 2031."
	tell(t, map[string]story{
		"before this month's run":  {schedule: monthly, invoices: toMay, today: "06-20"},
		"on the last day of grace": {schedule: monthly, invoices: toMay, today: "07-10"},
		"the day after the grace": {schedule: monthly, invoices: toMay, today: "07-11",
			want: []string{"Month 5 was not invoiced: 1,000 was due on 1 June 2031."}},
		"a gap": {schedule: monthly, invoices: noApril, today: "07-20", want: []string{missed}},
		"a gap and a later double": {schedule: monthly, invoices: noApril + ", 06-30 1000", today: "07-20", want: []string{missed,
			"Month 5 was invoiced twice, as D and E: 1,000 too much. If one was meant for Month 3, mark both differences as explained."}},
		"caught up, and then ahead": {schedule: monthly, invoices: "02-28 2000, 03-31 1000, 04-30 1000", today: "05-20"},
		"for the month ahead": {schedule: monthly, invoices: "01-31 1000", today: "03-20",
			want: []string{"Month 2 was not invoiced: 1,000 was due on 1 March 2031."}},
		"a week ahead, without the first": {schedule: monthly, invoices: "02-22 1000, 03-25 1000", today: "04-20",
			want: []string{"Month 1 was not invoiced: 1,000 was due on 1 February 2031."}},
	})
}

// With level amounts, billing ahead without the first month and billing behind without the last give the very same invoices.
func TestOnlyAmountsTellAMissedFirstMonthFromAMissedLast(t *testing.T) {
	const first = "Month 1 was not invoiced: 1,000 was due on 1 February 2031."
	stepped, twice := every(1, "Month", "1000", "1000", "1500", "1500"), every(1, "Month", "1000", "1000", "1050", "1100", "1100", "1100")
	const ahead = "02-28 1000, 03-31 1500, 04-30 1500"
	tell(t, map[string]story{
		"level": {schedule: monthly[:4], invoices: "02-28 1000, 03-31 1000, 04-30 1000", today: "06-20",
			want: []string{"Month 4 was not invoiced: 1,000 was due on 1 May 2031."}},
		"a step, billed behind": {schedule: stepped, invoices: "02-28 1000, 03-31 1000, 04-30 1500", today: "06-20",
			want: []string{"Month 4 was not invoiced: 1,500 was due on 1 May 2031."}},
		"a step, billed ahead": {schedule: stepped, invoices: ahead, today: "06-20", want: []string{first}},
		"a step, while it could be one wrong amount": {schedule: stepped, invoices: ahead, today: "05-20",
			want: []string{"Month 2 was invoiced at 1,500 and signed at 1,000."}},
		"two steps, in mid-term": {schedule: twice, invoices: "02-28 1000, 03-31 1050, 04-30 1100", today: "05-20", want: []string{first}},
	})
}

// billedAtMonthEnd has each month invoiced on one of its last three days, whichever day it fell due on.
func billedAtMonthEnd(t *rapid.T) Facts {
	nets := rapid.SliceOfN(rapid.SampledFrom([]money.Decimal{"1000", "1000", "1050", "1500"}), 5, 24).Draw(t, "nets")
	facts := Facts{Currency: "USD", RecordsFrom: "2030-01-01", Tolerance: "0.01", Instalments: every(1, "Month", nets...)}
	dueOn, billed := rapid.IntRange(0, 24).Draw(t, "dueOn"), rapid.IntRange(3, len(nets)).Draw(t, "billed")
	for i := range facts.Instalments {
		facts.Instalments[i].Date = after(facts.Instalments[i].Date, dueOn)
	}
	for i, net := range nets[:billed] {
		date := start.AddDate(0, i+1, -rapid.IntRange(1, 3).Draw(t, "beforeNext")).Format(time.DateOnly)
		facts.Invoices = append(facts.Invoices, Invoice{fmt.Sprint("INV-", i), date, net})
	}
	facts.Today = after(facts.Invoices[billed-1].Date, rapid.IntRange(0, 35).Draw(t, "today"))
	return facts
}

func TestBillingAtTheMonthsEndRaisesNoAlarmOnAnyDay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { require.Empty(t, sentences(Match(billedAtMonthEnd(t)))) })
}

func TestOneMistakeAtAMonthsEndIsThatMonths(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		facts := billedAtMonthEnd(t)
		at := rapid.IntRange(0, len(facts.Invoices)-2).Draw(t, "which")
		wrong, kind := facts.Invoices[at], rapid.SampledFrom([]Kind{Missed, BilledTwice, OtherAmount}).Draw(t, "kind")
		switch kind {
		case Missed:
			facts.Invoices = slices.Delete(facts.Invoices, at, at+1)
		case BilledTwice: // of the first month, a double may be the start of billing ahead
			at = max(at, 1)
			wrong = facts.Invoices[at]
			facts.Invoices = append(facts.Invoices, Invoice{"AGAIN", wrong.Date, wrong.Net})
		default:
			facts.Invoices[at].Net = wrong.Net.Sub("30")
		}
		result := Match(facts)
		require.Len(t, result.Differences, 1, sentences(result))
		require.Equal(t, kind, result.Differences[0].Kind)
		require.Equal(t, facts.Instalments[at].Date, result.Differences[0].Date)
	})
}

func TestAResultAtTheMonthsEndHoldsUntilTheDayItNames(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		facts := billedAtMonthEnd(t)
		first := Match(facts)
		if facts.Today = "2040-01-01"; first.ChangesOn != "" {
			facts.Today = after(first.ChangesOn, -1)
		}
		require.Equal(t, first.Differences, Match(facts).Differences)
	})
}
