package reconcile

import (
	"slices"

	"firmquote/internal/core/money"
)

const (
	// earlyDays is how far ahead of a monthly instalment its invoice may be dated. A rarer one allows up to longestLead.
	earlyDays   day = 45
	longestLead day = 92
	usualLead   day = 14
	noLead      day = 0
	// monthAhead is the least lead under which an invoice that is on time would be read as the next month's.
	monthAhead day = 28
)

// otherLeads are the habits of billing that are tried after the usual one. Under each, an instalment takes the invoices from that
// many days before it. So 0 suits a company that bills at the month's end, and 35 one that bills a month ahead.
var otherLeads = []day{noLead, 24, 35, earlyDays}

// isPlausible is false of a habit that the first invoice belies. A double would otherwise pass for billing a month ahead.
func (m *matcher) isPlausible(lead day) bool {
	if len(m.invoices) == 0 {
		return false
	}
	first := m.invoices[0].day
	own, usual := m.rows[m.slot(first, lead)], m.rows[m.slot(first, usualLead)]
	if own.day > usual.day && !m.isBeforeRecords(usual) {
		return false
	}
	return lead < monthAhead || m.beginsAhead(lead)
}

// beginsAhead is true if the first invoice was about as early as a habit has it.
func (m *matcher) beginsAhead(lead day) bool {
	first := m.invoices[0].day
	return m.rows[m.slot(first, lead)].day-first >= lead-usualLead
}

func (m *matcher) placeInvoices(lead day) {
	for _, r := range m.rows {
		r.shares, r.usage, r.excess, r.missedBefore = nil, nil, negated(r.signed), ""
	}
	for _, invoice := range m.invoices {
		at := m.slot(invoice.day, lead)
		if before := m.chargeBefore(at); before >= 0 && m.isLateFor(invoice, m.rows[before], m.rows[at]) {
			at = before
		}
		if at > 0 && lead > usualLead && hasTwin(m.rows[at-1], invoice) { // a long lead must not part a double
			at--
		}
		m.rows[at].add(invoice)
	}
}

// slot is the place of the last row whose invoices may have begun by a day. A row that is owed to the customer takes none.
func (m *matcher) slot(issued, lead day) (at int) {
	for i := 1; i < len(m.rows); i++ {
		own := lead
		if gap := m.rows[i].day - m.rows[i-1].day; gap > earlyDays {
			own = max(lead, min(gap/3, longestLead))
		}
		if m.rows[i].day-own <= issued && !isNegative(m.rows[i].signed) {
			at = i
		}
	}
	return at
}

// chargeBefore is the place of the last earlier row that is not owed to the customer, or -1.
func (m *matcher) chargeBefore(at int) int {
	at--
	for at >= 0 && isNegative(m.rows[at].signed) {
		at--
	}
	return at
}

// isLateFor is true of an invoice whose date suggests one row, and whose amount the unbilled row before it.
func (m *matcher) isLateFor(invoice share, previous, own *row) bool {
	if !previous.isUnbilled() || !resembles(invoice.net, previous.signed) {
		return false
	}
	isEarly := own.day-invoice.day > usualLead
	isCloser := abs(invoice.net.Sub(previous.signed)).Cmp(abs(invoice.net.Sub(own.signed))) < 0
	if resembles(invoice.net, own.signed) && (!isEarly || !isCloser) {
		return false
	}
	return !m.isBeforeRecords(previous) || invoice.day-previous.day <= earlyDays
}

func (m *matcher) countOdd() (count int) {
	for _, r := range m.rows {
		empty := m.isLate(r) && doubled(r.invoiced()).Cmp(r.signed) < 0
		crowded := len(r.shares) > 1 && doubled(r.excess).Cmp(r.signed) > 0
		if empty || crowded {
			count++
		}
	}
	return count
}

// placeCreditNotes gives each to the row that it most likely corrects, which may be long before it.
func (m *matcher) placeCreditNotes() {
	for _, note := range m.creditNotes {
		m.credited(note).add(note)
	}
}

func (m *matcher) credited(note share) *row {
	amount := negated(note.net)
	billedBefore := func(r *row) bool {
		return slices.ContainsFunc(r.shares, func(s share) bool { return s.day <= note.day })
	}
	reverses := func(r *row) bool {
		return slices.ContainsFunc(r.shares, func(s share) bool { return s.day <= note.day && s.net == amount })
	}
	inReach := func(r *row) bool { return r.day-note.day <= usualLead || billedBefore(r) }
	for _, fits := range []func(*row) bool{
		func(r *row) bool { return inReach(r) && m.near(r.excess, amount) },
		func(r *row) bool {
			return r.day-note.day <= earlyDays && isNegative(r.signed) && m.near(r.excess, amount)
		},
		func(r *row) bool { return reverses(r) && !m.isSettled(r) },
		func(r *row) bool {
			awaitsCredit := isNegative(r.signed) && r.isUnbilled() && inReach(r) && note.day-r.day <= earlyDays
			return awaitsCredit && resembles(amount, r.excess)
		},
		func(r *row) bool { return inReach(r) && r.excess.Cmp(amount) > 0 },
		reverses,
		func(r *row) bool { return inReach(r) && isNegative(r.signed) && r.excess.Cmp(money.Zero) > 0 },
		billedBefore,
	} {
		for _, r := range slices.Backward(m.rows) {
			if fits(r) {
				return r
			}
		}
	}
	return m.rows[m.slot(note.day, noLead)]
}
