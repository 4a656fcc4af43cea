package terms

import "firmquote/internal/core/reason"

// Stale refuses an edit of a record that someone else has changed. c is what they would lose by it.
// With nothing to lose, there is no refusal.
func (c Changes) Stale(record string) error {
	if len(c) == 0 {
		return nil
	}
	refusal := reason.RecordChanged.Errf("Someone changed %s while you were editing. Nothing was saved. "+
		"Saving again makes these changes to their version:", record)
	for _, change := range c {
		refusal.Faults.Add("", "%s", Changes{change})
	}
	return refusal
}
