package check

import (
	"slices"
	"strings"
	"time"
)

// The two rules, and the limits that never change.
const (
	DiscountRule   = "discount"
	PaymentRule    = "payment"
	VPLimit        = 50
	PaymentAbove   = 60
	ConditionAbove = 10
)

// Policy is what varies between the revisions that the clients publish.
type Policy struct {
	DiscountAbove, ManagerLimit    int
	Lifetime                       time.Duration
	OnRulesChange, OnDeciderChange string
	// OwnLine keeps the discount rule to those above the account's owner.
	OwnLine bool
	// Conditional keeps the payment rule to discounts above ConditionAbove.
	Conditional bool
}

// Needs is the rules that apply, in order of stage.
func (p Policy) Needs(d Draft) (rules []string) {
	if d.Discount > p.DiscountAbove {
		rules = append(rules, DiscountRule)
	}
	if d.PaymentDays > PaymentAbove && (!p.Conditional || d.Discount > ConditionAbove) {
		rules = append(rules, PaymentRule)
	}
	return rules
}

// roleOf is the role under which someone approves. Only the VP is ever a vp.
func roleOf(approval Event) string {
	switch {
	case approval.Rule == PaymentRule:
		return "legal"
	case strings.HasPrefix(principal(approval), "vp@"):
		return "vp"
	}
	return "manager"
}

func (p Policy) reaches(approval Event, d Draft) bool {
	role := roleOf(approval)
	return role == "legal" || role == "vp" && d.Discount <= VPLimit || d.Discount <= p.ManagerLimit
}

// holds says whether a user may have had a role at a moment, and whether they must have.
func (c *checker) holds(user, role string, at time.Time) (may, must bool) {
	must = true
	for _, roles := range c.settings[Roles+user].between(at, at) {
		has := slices.Contains(strings.Fields(roles), role)
		may, must = may || has, must && has
	}
	return may, may && must
}

// lapsed is why an approval cannot have counted at a check, or "" if it may have.
func (q *quote) lapsed(approval, check Event) string {
	p, terms := q.policies[check.PolicyRevision], q.terms[check.TermsHash].Draft()
	mayHold, _ := q.holds(principal(approval), roleOf(approval), check.At)
	mayKeepPlace, _ := q.keepsPlace(approval, check)
	switch {
	case approval.TermsHash != check.TermsHash:
		return "is of other terms, or was taken back"
	case !check.At.Before(approval.ExpiresAt):
		return "had expired"
	case approval.GrantID != "" && !q.may(Stopped+approval.GrantID, "false", check.At):
		return "came from a pre-approval that was stopped"
	case p.OnRulesChange == "apply-current" && (!p.reaches(approval, terms) || !check.At.Before(approval.At.Add(p.Lifetime))):
		return "fails the current policy"
	case p.OnDeciderChange == "must-still-hold" && !mayHold:
		return "is by someone who had lost the role"
	case q.mustWorkAccount(principal(approval), check):
		return "is by the account's owner or their cover"
	case !mayKeepPlace:
		return "is by someone who was not above the owner"
	}
	return ""
}

// stands reports whether an approval was acknowledged before a send began, and must have counted at its check.
func (q *quote) stands(approval, check Event, send *Op) bool {
	p, given := q.policies[check.PolicyRevision], q.answered[approval.ID]
	if given == nil || !given.End.Before(send.Start) || q.lapsed(approval, check) != "" ||
		q.may(Stopped+approval.GrantID, "true", check.At) || q.giverMaySend(approval, check) {
		return false
	}
	_, mustHold := q.holds(principal(approval), roleOf(approval), check.At)
	decidedAt := given.Answer.ApprovedAt
	if preApproval := q.answered[approval.GrantID]; approval.GrantID != "" && preApproval != nil {
		decidedAt = preApproval.Start
	}
	passes := p.reaches(approval, q.terms[check.TermsHash].Draft()) && check.At.Before(decidedAt.Add(p.Lifetime))
	_, mustKeepPlace := q.keepsPlace(approval, check)
	return mustKeepPlace && (passes || p.OnRulesChange == "honor") && (mustHold || p.OnDeciderChange == "as-of-decision")
}
