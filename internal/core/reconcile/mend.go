package reconcile

import (
	"slices"

	"firmquote/internal/core/money"
)

// twinDays is how close together two invoices of one amount are a double, rather than the second being early.
const twinDays = 7

// mend moves an invoice, or what it has too much, to other rows. It does so only where that settles them exactly.
func (m *matcher) mend() {
	for at, r := range m.rows {
		for _, s := range slices.Backward(slices.Clone(r.shares)) {
			if !m.moveWhole(at, s) && !m.isSettled(r) {
				m.moveExcess(at, s)
			}
		}
	}
}

// moveWhole finds an invoice that was late or early, a top-up, or the second half of a split.
func (m *matcher) moveWhole(at int, s share) bool {
	r := m.rows[at]
	helps := !m.isSettled(r) && abs(r.excess.Sub(s.net)).Cmp(abs(r.excess)) < 0
	if !helps && !m.isStray(r, s) {
		return false
	}
	settled := m.settledBy(s.net, m.openBefore(at))
	if m.isDouble(at, s, settled) {
		r.missedBefore = settled[0].label
		return false
	}
	if next := m.openAfter(at); settled == nil && len(next) > 0 && next[0].day-s.day <= earlyDays && !hasTwin(r, s) {
		settled = m.runSettledBy(s.net, next[:1])
	}
	if settled == nil && helps {
		settled = m.reductionSettledBy(s, at)
	}
	shareOut(r, s, s.net, settled)
	return settled != nil
}

// reductionSettledBy finds an amendment that was billed as a credit note for what it takes away and an invoice for what it adds.
func (m *matcher) reductionSettledBy(s share, after int) []*row {
	for _, r := range m.rows[after+1:] {
		if isNegative(r.signed) && !m.isSettled(r) && r.day-s.day <= earlyDays && m.near(r.excess.Add(s.net), money.Zero) {
			return []*row{r}
		}
	}
	return nil
}

// moveExcess finds an invoice that bills several instalments together.
func (m *matcher) moveExcess(at int, s share) {
	r := m.rows[at]
	if isNegative(s.net) || r.excess.Cmp(s.net) >= 0 {
		return
	}
	// One row that is short and one that is over by as much are two mistakes, unless an invoice of its own makes up for it.
	earlier := m.settledBy(r.excess, m.openBefore(at))
	if len(earlier) > 1 || len(earlier) == 1 && (m.lacksPart(earlier[0]) || earlier[0].isUnbilled() || s != r.largest()) {
		shareOut(r, s, r.excess, earlier)
		return
	}
	// Twice the amount is more likely a mistake than the next instalment, until that has fallen due.
	later := m.runSettledBy(r.excess, m.openAfter(at))
	if len(later) > 1 || len(later) == 1 && (later[0].day <= m.today || later[0].signed != r.signed && later[0].day-s.day <= earlyDays) {
		shareOut(r, s, r.excess, later)
		return
	}
	for _, covered := range m.billedAhead(at) {
		r.take(s, covered.signed)
		s.net = s.net.Sub(covered.signed)
		covered.add(share{s.number, s.day, covered.signed})
	}
}

// billedAhead is the run of rows that a row's excess pays for, though some of them were then invoiced again.
// Most must have gone without an invoice, or the excess is more likely a mistake.
func (m *matcher) billedAhead(at int) []*row {
	left, without, again := m.rows[at].excess, 0, 0
	for i, r := range m.rows[at+1:] {
		switch {
		case r.signed.Cmp(money.Zero) <= 0:
			return nil
		case !r.isUnbilled():
			again++
		case m.isLate(r):
			without++
		}
		if left = left.Sub(r.signed); m.near(left, money.Zero) && again > 0 && without > again {
			return m.rows[at+1 : at+2+i]
		}
	}
	return nil
}

// isStray is true of a row's only invoice if its amount or its date makes it doubtful there. So are several that are far too little.
func (m *matcher) isStray(r *row, s share) bool {
	if early := r.day - s.day; len(r.shares) == 1 {
		return early > earlyDays || !m.isSettled(r) && (early > usualLead || !resembles(s.net, r.signed))
	}
	return !isNegative(s.net) && doubled(r.invoiced()).Cmp(r.signed) < 0
}

func hasTwin(r *row, s share) bool {
	return slices.ContainsFunc(r.shares, func(other share) bool {
		return other.number != s.number && other.net == s.net && max(other.day-s.day, s.day-other.day) <= twinDays
	})
}

// openBefore lists the earlier rows that are off, the nearest first.
// What fell due before the records was probably billed then, and must not absorb a double.
func (m *matcher) openBefore(at int) (open []*row) {
	own := m.rows[at]
	for _, r := range slices.Backward(m.rows[:at]) {
		billedThen := r.isUnbilled() && m.isBeforeRecords(r) && (resembles(r.signed, own.signed) || own.day-r.day > earlyDays)
		if !m.isSettled(r) && !billedThen {
			open = append(open, r)
		}
	}
	return open
}

// openAfter lists the rows that follow and wait for an invoice, up to the first that has its own.
func (m *matcher) openAfter(at int) (open []*row) {
	for _, r := range m.rows[at+1:] {
		if !r.isUnbilled() && (m.isSettled(r) || !m.lacksPart(r)) {
			break
		}
		if !m.isSettled(r) {
			open = append(open, r)
		}
	}
	return open
}

// settledBy returns the one row, or else the run of rows from either end, that lacks exactly an amount.
func (m *matcher) settledBy(amount money.Decimal, open []*row) []*row {
	for i := range open {
		if one := m.runSettledBy(amount, open[i:i+1]); one != nil {
			return one
		}
	}
	if run := m.runSettledBy(amount, open); run != nil {
		return run
	}
	slices.Reverse(open)
	return m.runSettledBy(amount, open)
}

func (m *matcher) runSettledBy(amount money.Decimal, open []*row) []*row {
	for i, r := range open {
		if amount = amount.Add(r.excess); m.near(amount, money.Zero) {
			return open[:i+1]
		}
	}
	return nil
}

// shareOut moves an amount of one share to the rows that it settles. The last of them takes the rounding.
func shareOut(from *row, s share, amount money.Decimal, to []*row) {
	if len(to) == 0 {
		return
	}
	from.take(s, amount)
	for i, r := range to {
		part := negated(r.excess)
		if i == len(to)-1 {
			part = amount
		}
		r.add(share{s.number, s.day, part})
		amount = amount.Sub(part)
	}
}
