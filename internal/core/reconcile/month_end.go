package reconcile

// monthEndDays is how many of a month's last days count as its end, since the very last may be a Saturday or a Sunday.
const monthEndDays = 3

func (d day) isMonthEnd() bool { return d.endOfMonth()-d < monthEndDays }

// billsAtMonthEnd is true if the first invoice and most others are dated at a month's end, and none is ahead of the schedule.
func (m *matcher) billsAtMonthEnd() bool {
	if len(m.invoices) == 0 || m.invoices[0].day < m.rows[0].day || !m.invoices[0].day.isMonthEnd() {
		return false
	}
	atEnd := 0
	for _, invoice := range m.invoices {
		if invoice.day.isMonthEnd() {
			atEnd++
		}
	}
	return 2*atEnd > len(m.invoices)
}

// lastDayOfGrace is the last day on which a row may go without an invoice.
func (m *matcher) lastDayOfGrace(r *row) day {
	if m.waitsForMonthEnd {
		return r.day.endOfMonth() + GraceDays
	}
	return r.day + GraceDays
}
