package check

import (
	"strings"
)

// checkWrites holds the timeline against what the clients were told.
func (q *quote) checkWrites() {
	marks, ids, digests := map[string]int{}, map[string]bool{"": true}, []uint64{}
	for _, e := range q.record.Timeline {
		ids[e.ID], digests = true, append(digests, e.Digest)
		mark := e.Comment + e.Signer
		if !strings.HasPrefix(mark, MarkPrefix) {
			continue
		}
		marks[mark]++
		q.checkMark(e, q.marked[mark], marks[mark])
	}
	ops, overwritten := q.opsOf[q.record.ID], map[string]*Op{}
	for i, op := range ops {
		q.want(ids[op.Answer.ID], LostWrite, "record %s is gone, and was the answer to %s", op.Answer.ID, op)
		q.want(ids[op.Answer.CheckID], LostWrite, "check %s is gone, and was the answer to %s", op.Answer.CheckID, op)
		if op.Outcome != Done {
			continue
		}
		q.want(!op.Marks || marks[op.Mark] > 0, LostWrite, "the timeline has no entry of %s", op)
		q.want(isSubsequence(op.Events, digests), RecordsKept,
			"some of %d entries have changed or gone, and %d are left, since %s", len(op.Events), len(digests), op)
		if op.IfMatch != "" {
			other := overwritten[op.IfMatch]
			q.want(other == nil, LostWrite, "version %s was edited by both %s and %s", op.IfMatch, other, op)
			overwritten[op.IfMatch] = op
		}
		if op.Saw != nil {
			q.checkSight(op, ops[:i])
		}
	}
}

// checkMark holds the nth entry that bears a mark against the operation that sent it.
func (q *quote) checkMark(e Event, op *Op, nth int) {
	want := func(holds bool, fault string) bool {
		return q.want(holds, PhantomWrite, "%s\n  entry: %s\n  operation: %s", fault, e, op)
	}
	if !want(op != nil, "no client sent the entry's mark") {
		return
	}
	want(op.QuoteID == q.record.ID, "the operation was on quote "+op.QuoteID)
	want(op.Outcome != Refused, "the operation was refused, and is on record")
	want(nth == 1, "the operation is on record more than once")
	want(e.At.After(op.Start), "the entry is dated before the operation began")
	want(op.Outcome == Unknown || e.At.Before(op.End), "the entry is dated after the operation was answered")
}

func (q *quote) checkSight(op *Op, earlier []*Op) {
	revision := op.Saw.Revision
	q.want(revision <= len(q.hashes) && q.hashes[revision-1] == op.Saw.TermsHash,
		LostWrite, "revision %d with the terms %s is not among %q, and was seen by %s", revision, op.Saw.TermsHash, q.hashes, op)
	for _, other := range earlier {
		if other.Saw != nil && other.Saw.Revision > revision && other.End.Before(op.Start) {
			q.want(false, LostWrite, "revision %d was seen by %s, and then revision %d by %s", other.Saw.Revision, other, revision, op)
			return
		}
	}
}

// isSubsequence allows gaps, since entries do not commit in the order of their numbers.
func isSubsequence(part, whole []uint64) bool {
	for _, digest := range whole {
		if len(part) > 0 && part[0] == digest {
			part = part[1:]
		}
	}
	return len(part) == 0
}
