package approval

import (
	"slices"
	"time"

	"firmquote/internal/core/money"
	"firmquote/internal/core/policy"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/user"
)

// RoomChoice is what a reviewer may give room on, and where the form starts. It has no rules if they may give none.
type RoomChoice struct {
	Rules           []RoomRule
	Suggested       terms.Leeway
	CompanyCurrency money.Currency
	now             time.Time
}

// RoomRule is one rule of a RoomChoice. Limit is the reviewer's own, or "" for none.
type RoomRule struct {
	policy.Rule
	Suggested, Limit money.Decimal
}

// roomChoices are for an approval, on all that the reader may approve, and for a counter-offer.
func (s Status) roomChoices(reader user.User, reviewed terms.Terms) (withApproval, counter RoomChoice) {
	approvable := s.ApprovableBy(reader)
	return s.roomChoice(reviewed, approvable, false), s.roomChoice(reviewed, s.counterable(reader, approvable), true)
}

// counterable lists the open rules of one stage on which the reader may counter.
// That includes rules past their limit, since a counter-offer is how such a deal comes within it.
func (s Status) counterable(reader user.User, approvable []policy.Verdict) (verdicts []policy.Verdict) {
	decider := s.Deciders.Of(reader)
	first, refusal := s.MayReject(decider, "")
	if refusal != nil {
		return nil
	}
	if len(approvable) > 0 {
		first = approvable[0]
	}
	for _, requirement := range s.Unmet() {
		rule := requirement.Rule
		if rule.Stage != first.Requirement.Rule.Stage || !rule.Measure.TakesCounter() {
			continue
		}
		isOfRule := func(verdict policy.Verdict) bool { return verdict.Requirement.Rule.ID == rule.ID }
		if at := slices.IndexFunc(approvable, isOfRule); at >= 0 {
			verdicts = append(verdicts, approvable[at]) // its authority is the one whose limit reaches these terms
		} else if verdict, refusal := s.MayReject(decider, rule.ID); refusal == nil {
			verdicts = append(verdicts, verdict)
		}
	}
	return verdicts
}

func (s Status) roomChoice(reviewed terms.Terms, verdicts []policy.Verdict, counter bool) RoomChoice {
	choice := RoomChoice{CompanyCurrency: s.Quote.CompanyCurrency, now: s.Now}
	for _, verdict := range verdicts {
		choice.Rules = append(choice.Rules, RoomRule{verdict.Requirement.Rule, verdict.SuggestUpTo(counter), verdict.Authority.Entry.Limit})
	}
	if len(verdicts) > 0 {
		choice.Suggested = policy.SuggestLeeway(reviewed, verdicts, counter)
	}
	return choice
}

// ReadBack words an offer of room as one sentence, or refuses it as the decision would for what was typed.
func (c RoomChoice) ReadBack(offer RoomOffer, reviewed terms.Terms) (string, error) {
	var phrases []string
	var leeway terms.Leeway
	for _, rule := range c.Rules {
		bounds, err := offer.Bounds(rule.ID, rule.Measure, reviewed, c.CompanyCurrency, c.now)
		if err != nil {
			return "", err
		}
		if !rule.Allows(policy.Entry{Limit: rule.Limit}, bounds.UpTo.Rat()) {
			return "", pastLimit(rule.Rule, bounds.UpTo, c.CompanyCurrency)
		}
		phrases, leeway = append(phrases, rule.RoomPhrase(bounds.UpTo, c.CompanyCurrency)), bounds.Leeway
	}
	return policy.RoomSentence(phrases, leeway, reviewed.Currency), nil
}
