package reconcile_test

import (
	"fmt"
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"firmquote/internal/core/money"
	. "firmquote/internal/core/reconcile"
)

func whole(n int) money.Decimal { return money.Unscaled(big.NewInt(int64(n)), 0) }

func after(date string, days int) string {
	day, _ := time.Parse(time.DateOnly, date)
	return day.AddDate(0, 0, days).Format(time.DateOnly)
}

// anyFacts has few amounts, so that many invoices happen to fit.
func anyFacts(t *rapid.T) Facts {
	day := func() string { return after("2031-02-01", rapid.IntRange(-60, 400).Draw(t, "day")) }
	amount := func() money.Decimal {
		cent := rapid.SampledFrom([]money.Decimal{"0", "0", "0", "0.01"}).Draw(t, "cent")
		return whole(50 * rapid.IntRange(-3, 6).Draw(t, "amount")).Add(cent)
	}
	facts := Facts{Currency: "USD", Today: day(), RecordsFrom: day(), Tolerance: "0.01"}
	if rapid.Bool().Draw(t, "usage") {
		facts.UsageFrom = day()
	}
	facts.Instalments = every(1, "Month", slices.Repeat([]money.Decimal{"100"}, rapid.IntRange(0, 12).Draw(t, "months"))...)
	for range rapid.IntRange(0, 4).Draw(t, "amendments") {
		facts.Instalments = append(facts.Instalments, Instalment{"Amendment", day(), amount()})
	}
	for i := range rapid.IntRange(0, 16).Draw(t, "invoices") {
		facts.Invoices = append(facts.Invoices, Invoice{fmt.Sprint("INV-", i), day(), amount()})
	}
	return facts
}

// billedAsSigned has an invoice for each instalment that is due, all about as early or late as each other.
func billedAsSigned(t *rapid.T, earliest, latest int) Facts {
	nets := rapid.SliceOfN(rapid.SampledFrom([]money.Decimal{"1000", "1000", "1050", "1500"}), 3, 24).Draw(t, "nets")
	facts := Facts{Currency: "USD", RecordsFrom: "2030-01-01", Tolerance: "0.01"}
	facts.Instalments = every(rapid.SampledFrom([]int{1, 3, 12}).Draw(t, "months"), "Period", nets...)
	due, habit := rapid.IntRange(3, len(nets)).Draw(t, "due"), rapid.IntRange(earliest, latest).Draw(t, "habit")
	for i, instalment := range facts.Instalments[:due] {
		date := after(instalment.Date, habit+rapid.IntRange(-2, 2).Draw(t, "jitter"))
		facts.Invoices = append(facts.Invoices, Invoice{fmt.Sprint("INV-", i), date, instalment.Net})
	}
	facts.Today = after(facts.Instalments[due-1].Date, 27)
	return facts
}

func TestEveryInvoiceIsAccountedForExactlyOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		facts, left := anyFacts(t), money.Zero
		for _, invoice := range facts.Invoices {
			left = left.Add(invoice.Net)
		}
		for _, row := range Match(facts).Rows {
			left = left.Sub(row.Invoiced).Sub(row.Usage)
			if facts.UsageFrom == "" {
				require.Equal(t, money.Zero, row.Usage)
			}
			if row.State == Matched {
				require.Contains(t, []money.Decimal{"0", "0.01", "-0.01"}, row.Invoiced.Sub(row.Signed))
			}
		}
		require.Equal(t, money.Zero, left)
	})
}

func TestTheOrderOfInvoicesDoesNotMatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		facts := anyFacts(t)
		first := Match(facts)
		facts.Invoices = rapid.Permutation(facts.Invoices).Draw(t, "order")
		require.Equal(t, first, Match(facts))
	})
}

// The overview keeps a result until the day that it names.
func TestAResultHoldsUntilTheDayItNames(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		facts := anyFacts(t)
		first := Match(facts)
		if facts.Today = "2040-01-01"; first.ChangesOn != "" {
			facts.Today = after(first.ChangesOn, -1)
		}
		require.Equal(t, first.Differences, Match(facts).Differences)
	})
}

func TestBillingAsSignedHasNoDifferences(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { require.Empty(t, sentences(Match(billedAsSigned(t, -42, 25)))) })
}

func TestOneMistakeIsOneDifferenceOfItsSize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		facts := billedAsSigned(t, -10, 10)
		at := rapid.IntRange(1, len(facts.Invoices)-2).Draw(t, "which")
		wrong, kind := facts.Invoices[at], rapid.SampledFrom([]Kind{Missed, BilledTwice, OtherAmount}).Draw(t, "kind")
		size := wrong.Net
		switch kind {
		case Missed:
			facts.Invoices = slices.Delete(facts.Invoices, at, at+1)
		case BilledTwice:
			facts.Invoices = append(facts.Invoices, Invoice{"AGAIN", after(wrong.Date, rapid.IntRange(0, 1).Draw(t, "later")), wrong.Net})
		default:
			size = whole(rapid.IntRange(1, 200).Draw(t, "size"))
			facts.Invoices[at].Net = rapid.SampledFrom([]money.Decimal{wrong.Net.Add(size), wrong.Net.Sub(size)}).Draw(t, "net")
		}
		found := Match(facts).Differences
		require.Len(t, found, 1)
		require.Equal(t, []string{string(kind), facts.Instalments[at].Date, string(size)},
			[]string{string(found[0].Kind), found[0].Date, string(found[0].AtStake())})

		mending := Invoice{"MEND", after(wrong.Date, rapid.IntRange(2, 200).Draw(t, "mended")), found[0].Signed.Sub(found[0].Invoiced)}
		looksRepeated := kind == Missed && slices.ContainsFunc(facts.Invoices, func(other Invoice) bool {
			return other.Net == mending.Net && after(other.Date, -3) <= mending.Date && mending.Date <= after(other.Date, 3)
		})
		facts.Invoices = append(facts.Invoices, mending)
		if !looksRepeated && mending.Date <= facts.Invoices[len(facts.Invoices)-3].Date {
			require.Empty(t, sentences(Match(facts)), "a credit note or a late invoice mends it")
		}
	})
}
