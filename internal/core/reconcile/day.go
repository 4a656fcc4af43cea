package reconcile

import "time"

// day counts from 1 January 1970.
type day int64

const secondsInDay = 24 * 60 * 60

func dayOf(date string) day {
	midnight, _ := time.Parse(time.DateOnly, date) // checked where it was entered
	return day(midnight.Unix() / secondsInDay)
}

func (d day) midnight() time.Time { return time.Unix(int64(d)*secondsInDay, 0).UTC() }

func (d day) String() string { return d.midnight().Format(time.DateOnly) }

func (d day) endOfMonth() day {
	year, month, _ := d.midnight().Date()
	firstOfNext := time.Date(year, month+1, 1, 0, 0, 0, 0, time.UTC)
	return day(firstOfNext.Unix()/secondsInDay) - 1
}
