package audit

import (
	"slices"

	"firmquote/internal/core/policy"
)

// replay holds a send check's facts against the records, and decides it again.
func (x *examination) replay(_ int, c checkRow) {
	name, facts := "send check "+c.ID.String(), c.Facts.Quote
	x.require(x.isRevision(c.about) && facts.TermsHash == c.TermsHash, "%s is of terms that are not revision %d", name, c.Revision)
	x.require(c.Facts.Sender.ID == c.SenderID, "%s holds the facts of another sender", name)
	if s, sound := x.summaries[c.TermsHash]; sound {
		x.require(s.agreesWith(facts.Figures), "the figures in %s disagree with its terms", name)
		x.require(c.Facts.Contract.Number == s.contract.Number && c.Facts.Contract.Quoted == s.contract.Version,
			"%s read another contract than its terms name", name)
		x.checkRepriced(name, c.TermsHash, facts.Repriced)
	}
	for _, copied := range facts.Approvals {
		if a, recorded := x.approval(copied.ID); x.require(recorded, "%s read approval %s, which is not on record", name, copied.ID) {
			asRecorded := a.isCopy(copied) && copied.PreApprovedAt.Equal(x.preApprovedAt(a)) && x.isOriginOf(a, copied.RestsOn) &&
				x.isBoundOf(a, copied.UpTo)
			x.require(asRecorded && !x.certainlyAfter(a.ApprovedAt, c.CheckedAt), "%s read approval %s otherwise than it is recorded",
				name, a.ID)
		}
	}
	x.require(len(facts.Foreseen) == 0 || c.Outcome != policy.Allowed, "%s relies on an approval that was only foreseen", name)
	inForce, known := x.policyFor(name, c.PolicyRevision, c.CheckedAt)
	decide, replayable := evaluators[c.Evaluator]
	if !known || !x.require(replayable, "%s was made by evaluator %d, which this release cannot replay", name, c.Evaluator) {
		return
	}
	c.Facts.Policy = inForce
	again := decide(c.Facts, c.CheckedAt)
	if x.require(again.Outcome == c.Outcome && slices.Equal(again.Reasons, c.Reasons),
		"%s is recorded as %s %v, but replays as %s %v", name, c.Outcome, c.Reasons, again.Outcome, again.Reasons) {
		x.require(slices.Equal(again.ApprovalIDs, c.ApprovalIDs), "%s relies on other approvals when it is replayed", name)
	}
}
