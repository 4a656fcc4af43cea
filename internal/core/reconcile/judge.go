package reconcile

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"firmquote/internal/core/english"
	"firmquote/internal/core/money"
	"firmquote/internal/core/terms"
)

// Kind is what went wrong.
type Kind string

// The kinds of difference.
const (
	Missed      Kind = "missed"
	BilledTwice Kind = "billed-twice"
	OtherAmount Kind = "other-amount"
	Unscheduled Kind = "unscheduled"
)

// Label is the kind in words.
func (k Kind) Label() string {
	return map[Kind]string{Missed: "Missed", BilledTwice: "Billed twice", OtherAmount: "Other amount", Unscheduled: "Extra invoice"}[k]
}

// Difference is a row that was not invoiced as it was signed.
type Difference struct {
	// Key names the row's day with its figures, so it changes when they do.
	Key              string
	Kind             Kind
	Date             string
	Signed, Invoiced money.Decimal
	Numbers          []string
	Sentence         string
}

// IsOver is true if the customer was billed too much.
func (d Difference) IsOver() bool { return d.Invoiced.Cmp(d.Signed) > 0 }

// AtStake is the size of the difference, whichever way it goes.
func (d Difference) AtStake() money.Decimal { return abs(d.Invoiced.Sub(d.Signed)) }

func (m *matcher) judge(r *row) (Row, Difference) {
	judged := Row{
		Label: r.label, Date: r.day.String(), State: m.stateOf(r), Signed: r.signed, Invoiced: r.invoiced(), Usage: sum(r.usage),
		Numbers: numbers(slices.Concat(r.shares, r.usage)),
	}
	if judged.State != Differs {
		return judged, Difference{}
	}
	key := sha256.Sum256(fmt.Appendln(nil, judged.Date, judged.Signed, judged.Invoiced))
	d := Difference{
		Key: hex.EncodeToString(key[:8]), Date: judged.Date, Signed: judged.Signed, Invoiced: judged.Invoiced, Numbers: numbers(r.shares),
	}
	d.Kind, d.Sentence = m.describe(r)
	return judged, d
}

func (m *matcher) stateOf(r *row) State {
	switch {
	case m.isSettled(r) && (!r.isUnbilled() || r.day <= m.today):
		return Matched
	case !m.isIncomplete(r):
		return Differs
	case r.day > m.today:
		return Upcoming
	case m.isBeforeRecords(r):
		return BeforeRecords
	case !m.isLate(r):
		return Due
	}
	return Differs
}

// isIncomplete is true of a row whose other invoices may be still to come. One that is only a little short has the wrong amount.
func (m *matcher) isIncomplete(r *row) bool {
	aQuarterShort := isNegative(r.excess) && doubled(doubled(negated(r.excess))).Cmp(r.signed) >= 0
	return r.isUnbilled() || m.lacksPart(r) || aQuarterShort && !isNegative(r.invoiced())
}

func (m *matcher) describe(r *row) (Kind, string) {
	amount, due := m.Currency.Format, terms.DayWords(r.day.String())
	if r.isUnbilled() && isNegative(r.signed) {
		return Missed, fmt.Sprintf("%s was not credited: %s was due back on %s.", r.label, amount(r.excess), due)
	}
	if r.isUnbilled() {
		return Missed, fmt.Sprintf("%s was not invoiced: %s was due on %s.", r.label, amount(r.signed), due)
	}
	if copies := m.copies(r); len(copies) > 1 {
		times := "twice"
		if len(copies) > 2 {
			times = english.Count(len(copies), "time")
		}
		sentence := fmt.Sprintf("%s was invoiced %s, as %s: %s too much.", r.label, times, listed(copies), amount(r.excess))
		if r.missedBefore != "" {
			sentence += fmt.Sprintf(" If one was meant for %s, mark both differences as explained.", r.missedBefore)
		}
		return BilledTwice, sentence
	}
	if exact := m.sharesOf(r, r.signed); len(exact) == 1 && !isNegative(r.excess) {
		others := slices.DeleteFunc(slices.Clone(r.shares), func(s share) bool { return s == exact[0] })
		return Unscheduled, fmt.Sprintf("%s was invoiced on top of the schedule, as %s.", amount(r.excess), listed(others))
	}
	if isNegative(r.signed) && isNegative(r.invoiced()) {
		credited, owed := amount(abs(r.invoiced())), amount(abs(r.signed))
		return OtherAmount, fmt.Sprintf("%s was credited at %s and signed as a credit of %s.", r.label, credited, owed)
	}
	return OtherAmount, fmt.Sprintf("%s was invoiced at %s and signed at %s.", r.label, amount(r.invoiced()), amount(r.signed))
}

// copies are the invoices of one amount whose repeats are all that a row has too much.
func (m *matcher) copies(r *row) []share {
	if isNegative(r.excess) {
		return nil
	}
	for _, amount := range slices.Concat([]money.Decimal{r.signed, r.excess}, r.parts) {
		if same := m.sharesOf(r, amount); len(same) > 1 && m.near(sum(same[1:]), r.excess) {
			return same
		}
	}
	return nil
}

func listed(shares []share) string {
	const named = 4
	all := numbers(shares)
	if len(all) > named+1 {
		all = append(all[:named], english.Count(len(all)-named, "other"))
	}
	return english.AllOf(all)
}
