// Package reconcile holds a contract's invoices against its schedule.
//
// An invoice rarely says which instalment it bills. So each is first placed by its date (place.go), then moved or shared out
// where that settles other instalments exactly (mend.go) and it is no double (double.go). What is still off is a difference (judge.go).
package reconcile

import (
	"cmp"
	"slices"

	"firmquote/internal/core/money"
)

// GraceDays is how long an instalment may go uninvoiced before it is missed.
const GraceDays = 10

// Instalment is what one version of a contract has falling due on one day. Every date here is written as 2006-01-02.
type Instalment struct {
	// Label begins a sentence: Year 2.
	Label, Date string
	// Net is negative where an amendment takes something away.
	Net money.Decimal
}

// Invoice is one that was issued. A credit note's net is negative.
type Invoice struct {
	Number, Date string
	Net          money.Decimal
}

// Facts are all that a result depends on.
type Facts struct {
	Currency money.Currency
	// Instalments of one day are taken together, under the label of the first.
	Instalments []Instalment
	Invoices    []Invoice
	Today       string
	// RecordsFrom is the date of the company's earliest invoice, or "" if it has none. Nothing due before it can be missed.
	RecordsFrom string
	// UsageFrom is the first day on which the contract has a usage rate, or "".
	UsageFrom string
	// Tolerance is the largest difference that is only rounding.
	Tolerance money.Decimal
}

// Result is how the invoices compare with the schedule.
type Result struct {
	// Scheduled and Invoiced are the plain sums of what is dated up to today.
	Scheduled, Invoiced money.Decimal
	// Rows has one for each day on which something falls due, the earliest first.
	Rows        []Row
	Differences []Difference
	// ChangesOn is the next day on which the same facts could give another result, or "".
	ChangesOn string
}

// Row is one day of the schedule, with what bills it.
type Row struct {
	Label, Date string
	State       State
	// Invoiced leaves out Usage, which is what was billed on top at a usage rate.
	Signed, Invoiced, Usage money.Decimal
	// Numbers are those of its invoices and credit notes. One invoice may bill several rows.
	Numbers []string
}

// State is how a row stands.
type State string

// The states.
const (
	Matched  State = "matched"
	Differs  State = "differs"
	Upcoming State = "upcoming"
	// Due is not invoiced in full, and not yet late.
	Due State = "due"
	// BeforeRecords fell due before the company's earliest invoice.
	BeforeRecords State = "before-records"
)

// Match accounts for every invoice: the rows' Invoiced and Usage add up to them exactly. Their order does not matter.
func Match(facts Facts) Result {
	m := newMatcher(facts)
	result, fewest := m.matchUnder(usualLead)
	for _, lead := range otherLeads {
		if fewest == 0 || !m.isPlausible(lead) {
			continue
		}
		// One late invoice must not pass for a habit of billing ahead, which would leave its own month missed.
		if len(result.Differences) == 0 && lead > usualLead && !m.beginsAhead(lead) {
			continue
		}
		other, odd := m.matchUnder(lead)
		// A contract that began early is read as billed late only if that explains everything, since it can hide a missed month.
		if lead < usualLead && odd > 0 && m.invoices[0].day < m.rows[0].day {
			continue
		}
		amountsFit := other.wrongAmounts() <= result.wrongAmounts()
		fits := odd < fewest && amountsFit
		if m.waitsForMonthEnd { // the dates are a sign of this habit, so it need only explain as much
			fits = odd <= fewest && (amountsFit || len(other.Differences) <= len(result.Differences))
		}
		if fits {
			result, fewest = other, odd
		}
	}
	result.Scheduled, result.Invoiced, result.ChangesOn = money.Zero, money.Zero, m.nextChange()
	for _, r := range m.rows {
		if r.day <= m.today {
			result.Scheduled = result.Scheduled.Add(r.signed)
		}
	}
	for _, invoice := range facts.Invoices {
		if invoice.Date <= facts.Today {
			result.Invoiced = result.Invoiced.Add(invoice.Net)
		}
	}
	return result
}

// wrongAmounts grows when a habit shifts invoices to instalments that are not theirs.
func (r Result) wrongAmounts() (count int) {
	for _, d := range r.Differences {
		if d.Kind == OtherAmount {
			count++
		}
	}
	return count
}

// matchUnder tries one habit of billing. odd counts the rows that the dates alone leave empty or crowded.
func (m *matcher) matchUnder(lead day) (result Result, odd int) {
	m.waitsForMonthEnd = lead == noLead && m.billsAtMonthEnd()
	m.placeInvoices(lead)
	odd = m.countOdd()
	m.placeCreditNotes()
	m.mend()
	for _, r := range m.rows {
		m.setUsageAside(r)
		judged, difference := m.judge(r)
		result.Rows = append(result.Rows, judged)
		if judged.State == Differs {
			result.Differences = append(result.Differences, difference)
		}
	}
	return result, odd
}

type matcher struct {
	Facts
	today day
	rows  []*row
	// invoices and creditNotes have the earliest first.
	invoices, creditNotes []share
	// waitsForMonthEnd is true while the habit being tried is to bill each instalment at the end of its month.
	waitsForMonthEnd bool
}

func newMatcher(facts Facts) *matcher {
	m := &matcher{Facts: facts, today: dayOf(facts.Today)}
	byDate := func(a, b Instalment) int { return cmp.Compare(a.Date, b.Date) }
	for _, due := range slices.SortedStableFunc(slices.Values(facts.Instalments), byDate) {
		if len(m.rows) == 0 || m.rows[len(m.rows)-1].day != dayOf(due.Date) {
			m.rows = append(m.rows, &row{label: due.Label, day: dayOf(due.Date)})
		}
		last := m.rows[len(m.rows)-1]
		last.signed, last.parts = last.signed.Add(due.Net), append(last.parts, due.Net)
	}
	inOrder := func(a, b Invoice) int { return cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(a.Number, b.Number)) }
	for _, invoice := range slices.SortedFunc(slices.Values(facts.Invoices), inOrder) {
		whole := share{invoice.Number, dayOf(invoice.Date), invoice.Net}
		if isNegative(invoice.Net) {
			m.creditNotes = append(m.creditNotes, whole)
		} else if !invoice.Net.IsZero() {
			m.invoices = append(m.invoices, whole)
		}
	}
	if billed := slices.Concat(m.invoices, m.creditNotes); len(m.rows) == 0 && len(billed) > 0 {
		m.rows = []*row{{label: "The contract", day: billed[0].day, signed: money.Zero}}
	}
	return m
}

func (m *matcher) isLate(r *row) bool { return m.today > m.lastDayOfGrace(r) }

func (m *matcher) isBeforeRecords(r *row) bool {
	return m.RecordsFrom == "" || r.day < dayOf(m.RecordsFrom)
}

// near is true of amounts that differ only by rounding.
func (m *matcher) near(a, b money.Decimal) bool { return abs(a.Sub(b)).Cmp(m.Tolerance) <= 0 }

func (m *matcher) isSettled(r *row) bool { return abs(r.excess).Cmp(m.Tolerance) <= 0 }

// lacksPart is true of a row that is off by exactly what one of its versions has in it.
func (m *matcher) lacksPart(r *row) bool {
	return slices.ContainsFunc(r.parts, func(part money.Decimal) bool { return m.near(negated(r.excess), part) })
}

func (m *matcher) nextChange() string {
	var days []day
	atMonthEnd := m.billsAtMonthEnd()
	for _, r := range m.rows {
		days = append(days, r.day, r.day+GraceDays+1)
		if atMonthEnd {
			days = append(days, r.day.endOfMonth()+GraceDays+1)
		}
	}
	if days = slices.DeleteFunc(days, func(d day) bool { return d <= m.today }); len(days) == 0 {
		return ""
	}
	return slices.Min(days).String()
}
