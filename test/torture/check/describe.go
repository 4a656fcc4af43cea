package check

import (
	"fmt"
	"strings"
	"time"
)

// clock shows a moment as finely as PostgreSQL keeps it.
func clock(at time.Time) string { return at.UTC().Format("15:04:05.000000") }

// filled lists the names that have a value, with it.
func filled(namesAndValues ...string) string {
	var text strings.Builder
	for i := 0; i < len(namesAndValues); i += 2 {
		if value := namesAndValues[i+1]; value != "" {
			fmt.Fprintf(&text, ", %s %s", namesAndValues[i], value)
		}
	}
	return text.String()
}

// String is what a client sent and was told.
func (op *Op) String() string {
	if op == nil {
		return "no operation"
	}
	return fmt.Sprintf("%s (%s) from %s to %s, %s, retried: %t", op.Mark, op.Kind, clock(op.Start), clock(op.End), op.Outcome, op.Retried) +
		filled("tries answered", strings.Join(op.Tries, " then "), "reason", op.Answer.Code, "by", op.Actor+op.Holder, "on terms", op.Hash)
}

func (e Event) String() string {
	return e.Type + " at " + clock(e.At) + filled(
		"id", e.ID, "by", e.By, "for", e.OnBehalfOf, "rule", e.Rule, "offer", e.AttemptID, "terms", e.TermsHash,
		"outcome", e.Outcome+e.Result, "state", e.State, "to", e.To, "mark", e.Comment+e.Signer,
	)
}

// values is what a setting may have been at a moment.
func (c *checker) values(name string, at time.Time) []string { return c.settings[name].between(at, at) }

// circumstances are the entry that is being replayed, the model as it stands, and the operation behind the entry.
func (q *quote) circumstances() string {
	e := q.entry
	if e == nil {
		return ""
	}
	text := fmt.Sprintf("\n  entry: %s\n  model: %s", e, q.status) + filled("terms", q.hash(), "booking", q.booking)
	if q.live != nil {
		text += filled("live offer", q.live.claim.AttemptID, "in state", q.live.state)
	}
	for _, op := range []*Op{q.marked[e.Comment+e.Signer], q.answered[e.ID]} {
		if op != nil {
			return text + "\n  operation: " + op.String()
		}
	}
	return text
}
