package check

import (
	"slices"
	"sort"
	"time"
)

// The settings are named by one of these, followed by a customer, a user, a pre-approval or a delegation where there are several.
const (
	Hold      = "hold "
	Fraud     = "fraud "
	Owner     = "owner "
	Roles     = "roles "
	Manager   = "manager "
	Stopped   = "stopped "
	Price     = "price"
	Published = "policy"
)

// setting is the writes to one value, in order of their start.
type setting []write

type write struct {
	value        string
	start, end   time.Time
	acknowledged bool
	// latestEnd is of this write and all before it.
	latestEnd time.Time
}

func (s setting) add(op *Op) setting {
	w := write{value: op.Value, start: op.Start, end: op.End, acknowledged: op.Outcome == Done}
	if op.Outcome == Unknown {
		w.end = op.End.Add(time.Minute) // a COMMIT may still have been on its way
	}
	if w.latestEnd = w.end; len(s) > 0 && s[len(s)-1].latestEnd.After(w.end) {
		w.latestEnd = s[len(s)-1].latestEnd
	}
	return append(s, w)
}

// between is every value that the setting may have had at some moment of the period.
// A write is ruled out only by another that began after it ended, and was acknowledged before the period.
func (s setting) between(from, to time.Time) (values []string) {
	var overwritten time.Time
	for i := sort.Search(len(s), func(i int) bool { return s[i].start.After(to) }) - 1; i >= 0 && !s[i].latestEnd.Before(overwritten); i-- {
		if !s[i].end.Before(overwritten) {
			values = append(values, s[i].value)
		}
		if overwritten.IsZero() && s[i].acknowledged && s[i].end.Before(from) {
			overwritten = s[i].start
		}
	}
	return values
}

// isSetBy reports whether any write was acknowledged before a moment.
func (s setting) isSetBy(moment time.Time) bool {
	return slices.ContainsFunc(s, func(w write) bool { return w.acknowledged && w.end.Before(moment) })
}

func (c *checker) may(name, value string, at time.Time) bool {
	return slices.Contains(c.values(name, at), value)
}
