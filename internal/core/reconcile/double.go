package reconcile

import "slices"

// repeatDays is how close together two invoices of one amount are one that was issued twice, though an earlier row has none.
// It is shorter than twinDays, since a late invoice may fall on any day.
const repeatDays = 3

// isDouble is true of an invoice that would settle missed rows, but that more likely repeats its own row's.
func (m *matcher) isDouble(at int, s share, missed []*row) bool {
	own := m.rows[at]
	// A row that was billed short, or credited, is cause for another invoice. So is one that has only just fallen due.
	awaitsIt := func(r *row) bool { return !r.isUnbilled() || s.day <= m.lastDayOfGrace(r) }
	if len(missed) == 0 || slices.ContainsFunc(missed, awaitsIt) {
		return false
	}
	alike := slices.DeleteFunc(slices.Clone(m.invoices), func(other share) bool {
		return other.net != s.net || max(other.day-s.day, s.day-other.day) > repeatDays
	})
	repeats := slices.ContainsFunc(alike, func(other share) bool { return other != s && slices.Contains(own.shares, other) })
	if !repeats {
		return false
	}
	first, last := alike[0].day, alike[len(alike)-1].day
	if m.wasPassedBy(missed, at, first) {
		return true
	}
	// The first billing after a gap may catch up: on one day, in a batch, or just ahead of the row's own invoice.
	justAhead := first < own.day && own.day <= last
	return first != last && len(alike) == 2 && !justAhead
}

// wasPassedBy is true if billing went on before a day, after the missed rows and without them.
func (m *matcher) wasPassedBy(missed []*row, before int, by day) bool {
	for _, r := range slices.Backward(m.rows[:before]) {
		if slices.Contains(missed, r) {
			break
		}
		if slices.ContainsFunc(r.shares, func(s share) bool { return s.day < by }) {
			return true
		}
	}
	return false
}
