package reconcile_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/core/money"
)

func TestALaterDoubleDoesNotHideAMissedMonth(t *testing.T) {
	const missed = "Month 2 was not invoiced: 1,000 was due on 1 March 2031."
	const doubt = " If one was meant for Month 2, mark both differences as explained."
	both := []string{missed, "Month 4 was invoiced twice, as C and D: 1,000 too much." + doubt}
	sameDay := story{schedule: monthly, invoices: "02-01 1000, 04-01 1000, 05-01 1000, 05-01 1000", today: "05-20", want: both}
	tell(t, map[string]story{
		"on one day":   sameDay,
		"days apart":   {schedule: monthly, invoices: "02-01 1000, 04-01 1000, 05-01 1000, 05-04 1000", today: "05-20", want: both},
		"billed ahead": {schedule: monthly, invoices: "01-25 1000, 03-25 1000, 04-24 1000, 04-25 1000", today: "05-05", want: both},
		"beside usage": {schedule: monthly, invoices: sameDay.invoices + ", 05-09 12", today: "05-20", usedAt: "02-01", want: both},
		"the month after": {schedule: monthly, invoices: "02-01 1000, 04-01 1000, 04-03 1000", today: "04-20",
			want: []string{missed, "Month 3 was invoiced twice, as B and C: 1,000 too much." + doubt}},
		"the double credited": {schedule: monthly, invoices: sameDay.invoices + ", 05-15 -1000", today: "05-20", want: []string{missed}},
		"made up, the double left": {schedule: monthly, invoices: sameDay.invoices + ", 05-12 1000", today: "05-20",
			want: []string{"Month 4 was invoiced twice, as C and D: 1,000 too much."}},
	})
	atStake := money.Zero
	for _, d := range sameDay.result().Differences {
		atStake = atStake.Add(d.AtStake())
	}
	require.EqualValues(t, "2000", atStake)
}

func TestACatchUpIsNoDouble(t *testing.T) {
	tell(t, map[string]story{
		"in the next run":           {schedule: monthly, invoices: "02-01 1000, 04-01 1000, 04-01 1000", today: "04-20"},
		"just ahead of the next":    {schedule: monthly, invoices: "02-01 1000, 03-30 1000, 04-01 1000", today: "04-20"},
		"two months, in a batch":    {schedule: monthly, invoices: "02-01 1000, 05-01 1000, 05-02 1000, 05-03 1000", today: "05-20"},
		"on a day of its own":       {schedule: monthly, invoices: "02-01 1000, 04-01 1000, 05-01 1000, 05-12 1000", today: "05-20"},
		"on a later month's":        {schedule: monthly, invoices: "02-01 1000, 04-01 1000, 05-01 2000", today: "05-20"},
		"at the amount that it had": {schedule: raised, invoices: "03-01 1050, 04-01 1050, 04-01 1000", today: "04-20"},
		"issued again after a credit": {
			schedule: monthly, invoices: "02-01 1000, 02-10 -1000, 03-01 1000, 04-01 1000, 04-02 1000", today: "04-20"},
	})
}
