package approval

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"firmquote/internal/core/english"
	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	"firmquote/internal/org/user"
)

// requirementTitle names a rule that applies, with the value that made it apply: "Largest line discount: 28%".
func requirementTitle(reader user.User, a policy.Assessment, requirement policy.Requirement) string {
	rule, facts := requirement.Rule, a.Quote
	switch {
	case rule.Measure == policy.SpecialTerms:
		return rule.Title() + ": " + strings.Join(facts.Figures.SpecialTermsAt(a.Now), ", ")
	case rule.Measure == policy.OtherCurrency:
		return rule.Title() + ": " + string(facts.Figures.Currency)
	case rule.Measure == policy.PriceAgeDays && facts.Steep:
		return rule.Title() + ": " + strings.Join(facts.RaisedSKUs, ", ") + " rose by more than a quarter"
	case requirement.Value == nil || rule.Measure == policy.OtherTaxRate || rule.Measure.IsConfidential() && !reader.SeesCosts():
		return rule.Title()
	}
	title := rule.Title() + ": " + requirement.ValueWords(facts.CompanyCurrency)
	if facts.IsRepriced(rule.Measure) {
		title += " at today's prices"
	}
	return title + policy.IfTaken(facts.WorstChoice(rule))
}

// approverName is an approver as people read them: "Mei Tanaka for Marcus Webb".
func approverName(authority policy.Authority) string {
	if authority.OnBehalfOf != nil {
		return authority.Approver.Name + " for " + authority.OnBehalfOf.Name
	}
	return authority.Approver.Name
}

// AnyOf names a few approvers.
func AnyOf(authorities []policy.Authority) string {
	const maxNamed = 4
	var names []string
	for _, authority := range authorities[:min(len(authorities), maxNamed)] {
		names = append(names, approverName(authority))
	}
	if len(authorities) > maxNamed {
		names = append(names, fmt.Sprintf("one of %d others", len(authorities)-maxNamed))
	}
	return english.AnyOf(names)
}

// RequirementConditions has one condition for each rule that applies, in the order of a.Requirements.
func RequirementConditions(reader user.User, a policy.Assessment) []Condition {
	if len(a.Requirements) == 0 {
		detail := fmt.Sprintf("No rule of policy revision %d applies.", a.Policy.Number)
		return []Condition{{State: Passed, Title: "No approval is needed", Detail: detail}}
	}
	conditions := make([]Condition, len(a.Requirements))
	for i, requirement := range a.Requirements {
		c := Condition{
			State: Blocked, Title: requirementTitle(reader, a, requirement), Detail: requirementDetail(a, requirement),
			Code: requirement.Blocker, Rule: requirement.Rule.ID, Until: requirement.Until,
		}
		switch {
		case requirement.Met():
			c.State = Passed
		case requirement.Blocker == reason.NoRate:
			c.State, c.Who = Unknown, "Finance"
		default:
			c.Detail += roomDetail(reader, a, requirement.Rule.ID)
		}
		if requirement.Approval != nil && requirement.Approval.TermsHash == a.Quote.TermsHash {
			c.Approval, c.RestsOn = requirement.Approval, requirement.Approval.RestsOn
		}
		conditions[i] = c
	}
	return conditions
}

func requirementDetail(a policy.Assessment, requirement policy.Requirement) string {
	currency := a.Quote.CompanyCurrency
	required := fmt.Sprintf("When %s, %s must approve.", requirement.Rule.Condition(currency), requirement.Rule.WhoMay(currency))
	required += riseWords(a.Quote, requirement.Rule.Measure) + factWords(a, requirement.Rule)
	switch requirement.Blocker {
	case reason.NoRate:
		return fmt.Sprintf("The policy has no rate from %s to %s, so it cannot tell whether this rule applies.",
			cmp.Or(a.MissingRate(requirement.Rule.Measure), a.Quote.Figures.Currency), currency)
	case reason.ApprovalRejected:
		return "These terms were rejected. " + required
	case reason.ApprovalWithdrawn:
		return "The approval of these terms was withdrawn. " + required
	}
	if requirement.Approval == nil {
		return required
	}
	given := fmt.Sprintf("%s approved revision %d", approverName(requirement.Approval.Authority), requirement.Approval.Revision)
	if requirement.Approval.IsPreApproved() {
		given = fmt.Sprintf("%s gave a pre-approval that was used on revision %d",
			approverName(requirement.Approval.Authority), requirement.Approval.Revision)
	}
	if origin := requirement.Approval.RestsOn; origin != nil {
		room := fmt.Sprintf("the %s that %s gave on revision %d",
			origin.Noun(), approverName(requirement.Approval.Authority), origin.Revision)
		if requirement.Foreseen() {
			return "These terms are inside " + room + ", so Send asks nobody."
		}
		given = fmt.Sprintf("By %s, an approval was made for revision %d", room, requirement.Approval.Revision)
	}
	switch requirement.Blocker {
	case "":
		return given + ", which has exactly these terms."
	case reason.ApprovalExpired:
		return given + ", but that approval has expired. " + required
	case reason.AboveCurrentLimit:
		if requirement.Rule.Measure == policy.CustomerTotal && !requirement.Rule.Allows(requirement.Approval.Entry, requirement.Value) {
			return given + ", but the total has since grown past their limit. " + required
		}
		if a.Quote.IsRepriced(requirement.Rule.Measure) && len(requirement.Approval.Repriced) == 0 {
			return given + ", but at today's prices it is past their limit. " + required
		}
		return fmt.Sprintf("%s, but the policy has changed since, and no longer lets them. %s", given, required)
	case reason.ApproverLostRole:
		if requirement.Approval.GiverMaySend {
			return given + ", but an approval does not count while its giver owns or covers the account. " + required
		}
		if a.LeftLine(requirement) {
			return given + ", but " + requirement.Approval.Principal().Name + " is no longer above the account's owner. " + required
		}
		return given + ", but no longer holds the role. " + required
	}
	if a.OutgrewGrant(requirement) {
		return given + ", but the figure has since moved past what they allowed. " + required
	}
	return given + ", but the terms have changed since. " + required
}

// conditions is RequirementConditions with who holds each unmet one, or who could.
func (s Status) conditions(reader user.User) []Condition {
	a, assignments, deciders := s.Assessment, s.Assignments, s.Deciders
	conditions := RequirementConditions(reader, a)
	for i, requirement := range a.Requirements {
		if requirement.Met() || requirement.Value == nil {
			continue
		}
		c, eligible := &conditions[i], a.Eligible(requirement, deciders)
		held := slices.IndexFunc(assignments, func(held policy.Assignment) bool { return held.Requirement.Rule.ID == requirement.Rule.ID })
		c.Who = AnyOf(eligible)
		switch {
		case len(eligible) == 0:
			c.Code, c.Detail = reason.NoEligibleApprover, requirement.WhyNobodyMay(a.Quote.CompanyCurrency)
			c.Title += ", which nobody may approve"
		case held >= 0:
			c.State, c.Who, c.Since = Waiting, AnyOf(assignments[held].Holders), assignments[held].Since
		case !requirement.StageOpen:
			c.State = ToDo
			c.Detail += fmt.Sprintf(" This is stage %d, which opens when the earlier ones are approved.", requirement.Rule.Stage)
		case requirement.Blocker == reason.ApprovalMissing:
			c.State = ToDo
		}
	}
	return conditions
}
