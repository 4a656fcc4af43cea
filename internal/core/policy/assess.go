package policy

import (
	"cmp"
	"math/big"
	"slices"
	"time"

	"firmquote/internal/core/reason"
)

// Requirement is a rule that applies to a quote, and where it stands.
type Requirement struct {
	Rule Rule
	// Value is nil when it cannot be determined.
	Value *big.Rat
	// Approval is the active approval for the rule, even one of other terms or one that no longer counts.
	Approval *Approval
	// Blocker says why the requirement is not met. It is empty when the approval counts, which it does until Until.
	Blocker reason.Code
	Until   time.Time
	// StageOpen is true once every earlier stage is approved.
	StageOpen bool

	ending ending
}

// EndsWithWindow reports whether the approval counts only until an honor window closes.
func (n Requirement) EndsWithWindow() bool { return n.ending.byWindow }

// Met reports whether an approval counts for the requirement.
func (n Requirement) Met() bool { return n.Blocker == "" }

// Assessment is a quote held against the policy at one moment.
type Assessment struct {
	Quote  QuoteFacts
	Policy Policy
	Now    time.Time
	// Requirements is in order of stage.
	Requirements []Requirement
}

// Assess works out which rules apply to a quote and whether each has an approval that counts, or a room that will give one.
func Assess(facts QuoteFacts, inForce Policy, now time.Time) Assessment {
	if len(facts.Rooms.Open) == 0 {
		return assess(facts, inForce, now)
	}
	facts.Foreseen = nil
	return assess(facts, inForce, now).withRooms()
}

func assess(facts QuoteFacts, inForce Policy, now time.Time) Assessment {
	a := Assessment{Quote: facts, Policy: inForce, Now: now}
	for _, rule := range inForce.Document.Rules {
		if !inForce.Document.conditionsHold(rule, facts, now) {
			continue
		}
		value, known := inForce.Document.measure(rule, facts, now)
		switch {
		case !known:
			a.Requirements = append(a.Requirements, Requirement{Rule: rule, Blocker: reason.NoRate})
		case rule.isPassedBy(value, facts):
			a.Requirements = append(a.Requirements, a.judge(Requirement{Rule: rule, Value: value}))
		}
	}
	slices.SortStableFunc(a.Requirements, func(x, y Requirement) int { return cmp.Compare(x.Rule.Stage, y.Rule.Stage) })
	unmet := a.Unmet()
	for i := range a.Requirements {
		a.Requirements[i].StageOpen = len(unmet) == 0 || a.Requirements[i].Rule.Stage <= unmet[0].Rule.Stage
	}
	return a
}

// FactsOf lists the quotes of some assessments, to hold them against another revision.
func FactsOf(assessments []Assessment) []QuoteFacts {
	quotes := make([]QuoteFacts, len(assessments))
	for i, a := range assessments {
		quotes[i] = a.Quote
	}
	return quotes
}

// Requirement finds a rule's requirement, if the rule applies.
func (a Assessment) Requirement(rule string) (Requirement, bool) {
	at := slices.IndexFunc(a.Requirements, func(requirement Requirement) bool { return requirement.Rule.ID == rule })
	if at < 0 {
		return Requirement{}, false
	}
	return a.Requirements[at], true
}

// Unmet lists the requirements that block a send.
func (a Assessment) Unmet() []Requirement {
	return slices.DeleteFunc(slices.Clone(a.Requirements), Requirement.Met)
}

// Blockers lists the distinct reasons of the unmet requirements.
func (a Assessment) Blockers() []reason.Code {
	var codes []reason.Code
	for _, requirement := range a.Unmet() {
		if !slices.Contains(codes, requirement.Blocker) {
			codes = append(codes, requirement.Blocker)
		}
	}
	return codes
}

func (a Assessment) judge(requirement Requirement) Requirement {
	approvals := a.Quote.allApprovals()
	if at := slices.IndexFunc(approvals, func(given Approval) bool { return given.isFor(requirement.Rule) }); at >= 0 {
		requirement.Approval = &approvals[at]
	}
	if requirement.Approval == nil || requirement.Approval.TermsHash != a.Quote.TermsHash {
		requirement.Blocker = reason.ApprovalMissing
		for _, refusal := range a.Quote.PriorRefusals {
			if refusal.Rule == requirement.Rule.ID {
				requirement.Blocker = refusal.Reason
			}
		}
		return requirement
	}
	approval := *requirement.Approval
	end := a.end(requirement)
	requirement.ending = end
	switch {
	case approval.Stopped:
		requirement.Blocker = reason.ApprovalWithdrawn
	case !a.Now.Before(approval.ExpiresAt):
		requirement.Blocker = reason.ApprovalExpired
	case a.OutgrewGrant(requirement):
		requirement.Blocker = reason.ApprovalMissing
	case !a.Now.Before(end.at):
		requirement.Blocker = end.reason
	case approval.GiverMaySend, a.Policy.Document.OnDeciderChange == MustStillHold && !approval.stillHeld(a.Quote.AboveOwner):
		requirement.Blocker = reason.ApproverLostRole
	default:
		requirement.Until = end.at
	}
	return requirement
}

// OutgrewGrant reports whether the measure has moved past the room or the pre-approval that gave these terms their approval.
// It can with no edit: through other offers, the date, an exchange rate or a newer price.
func (a Assessment) OutgrewGrant(requirement Requirement) bool {
	given, value := requirement.Approval, requirement.Value
	if given == nil || given.UpTo == "" || given.TermsHash != a.Quote.TermsHash {
		return false
	}
	if given.IsPreApproved() {
		value = a.Quote.valueFor(*given, value)
	}
	return requirement.Rule.past(value, given.UpTo)
}

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
