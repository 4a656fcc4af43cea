package policy

import (
	"cmp"
	"slices"
	"time"

	"github.com/google/uuid"

	"firmquote/internal/core/money"
	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
)

// Origin is the decision that gave a room. Every approval made from the room rests on it.
type Origin struct {
	RoomID     uuid.UUID `json:"roomId"`
	DecisionID uuid.UUID `json:"decisionId" doc:"The approval or the rejection that gave the room"`
	Counter    bool      `json:"counter,omitempty" doc:"The decision was a rejection"`
	Revision   int       `json:"revision" doc:"The revision that the approver reviewed"`
	TermsHash  string    `json:"termsHash"`
	GivenAt    time.Time `json:"givenAt"`
}

// Noun is what people call the room.
func (o Origin) Noun() string {
	if o.Counter {
		return "counter-offer"
	}
	return "room"
}

// Room lets later revisions of one quote pass one rule without a further decision.
type Room struct {
	Origin     Origin         `json:"origin"`
	Rule       string         `json:"rule"`
	Measure    Measure        `json:"measure"`
	Family     string         `json:"family"`
	Bounds     RoomBounds     `json:"bounds"`
	Currency   money.Currency `json:"currency"`
	Giver      Person         `json:"giver"`
	OnBehalfOf *Person        `json:"onBehalfOf"`
	ExpiresAt  time.Time      `json:"expiresAt"`
	Fit        Fit            `json:"-"`
}

// Fit is how some terms stand to a room, apart from the rule's measure. The zero value fits no terms.
type Fit struct {
	TermsHash string
	Gauges    []terms.Gauge
	// Changes words the differences that no room allows.
	Changes []string
}

// Rooms are those of a quote that nobody has ended, newest first, with everyone who may decide under the policy now.
type Rooms struct {
	Open     []Room
	Deciders []Decider
}

// Involves reports whether a user gave the room, or had it given on their behalf.
func (r Room) Involves(id uuid.UUID) bool {
	return Authority{Approver: r.Giver, OnBehalfOf: r.OnBehalfOf}.Involves(id)
}

// TakesCounter is false for a count, such as of special terms. Room keeps what is counted just as it was reviewed,
// so a counter-offer could only approve the very thing that it rejects.
func (m Measure) TakesCounter() bool { return m.Definition().Unit != Count }

// IsFor reports whether the room was given under a rule as it now measures.
func (r Room) IsFor(rule Rule) bool {
	return Approval{Rule: r.Rule, Measure: r.Measure, Family: r.Family}.isFor(rule)
}

// Until is when the room ends by the clock. A shorter lifetime shortens it, as it does an approval.
func (r Room) Until(current Document) time.Time {
	return earlier(r.ExpiresAt, r.Origin.GivenAt.Add(current.Lifetime()))
}

// allApprovals puts the foreseen ones first, since each stands in place of any other for its rule.
func (d QuoteFacts) allApprovals() []Approval {
	if len(d.Foreseen) == 0 {
		return d.Approvals
	}
	return slices.Concat(d.Foreseen, d.Approvals)
}

// decidedAt is when a person decided, from which the approval's lifetime counts.
func (a Approval) decidedAt() time.Time {
	if a.RestsOn != nil {
		return a.RestsOn.GivenAt
	}
	return cmp.Or(a.PreApprovedAt, a.ApprovedAt)
}

// Giver is how a badge names whose approval it is: "Marcus Webb", "Marcus Webb's room".
func (a Approval) Giver() string {
	switch {
	case a.RestsOn != nil:
		return a.Approver.Name + "'s " + a.RestsOn.Noun()
	case a.IsPreApproved():
		return a.Approver.Name + "'s pre-approval"
	}
	return a.Approver.Name
}

// Foreseen reports whether the requirement is met by an approval that Send will make from a room, and that is not yet on record.
func (n Requirement) Foreseen() bool { return n.Met() && n.Approval != nil && n.Approval.Foreseen }

// Foreseen lists the requirements that Send will meet from a room, in order of stage.
func (a Assessment) Foreseen() []Requirement {
	return slices.DeleteFunc(slices.Clone(a.Requirements), func(requirement Requirement) bool { return !requirement.Foreseen() })
}

// MayGiveRoom finds the authority under which the decider's limit reaches a value of the rule's measure.
func (a Assessment) MayGiveRoom(decider Decider, rule string, upTo money.Decimal) (Verdict, error) {
	return a.find(decider, rule, func(requirement Requirement, authority Authority) reason.Code {
		if !requirement.Rule.Allows(authority.Entry, upTo.Rat()) {
			return reason.LimitExceeded
		}
		return ""
	})
}

// MayUse is the approval that a room would give these terms now, or why it would give none.
// The terms are tested first, and then the giver, who must pass every test of an approval of their own.
func (a Assessment) MayUse(room Room) (Verdict, error) {
	requirement, applies := a.Requirement(room.Rule)
	switch {
	case !applies:
		return Verdict{}, reason.NotRequired.Err()
	case !room.IsFor(requirement.Rule):
		return Verdict{}, reason.GrantOutOfScope.Errf("The rule now measures something other than what the room was given for.")
	case !a.Now.Before(room.Until(a.Policy.Document)):
		return Verdict{}, reason.GrantExpired.Errf("The room has expired.")
	case a.Quote.WasRejected(room.Rule):
		return Verdict{}, reason.ApprovalRejected.Errf("These very terms were rejected, so they must change.")
	case a.Quote.WasWithdrawn(room.Rule):
		return Verdict{}, reason.ApprovalWithdrawn.Errf("An approval of these very terms was withdrawn, so a person must decide them.")
	case requirement.Value == nil:
		return Verdict{}, reason.NoRate.Err()
	case !room.holds(a.Quote.TermsHash) || !room.Bounds.Reaches(room.Measure, requirement.Value):
		return Verdict{}, reason.ApprovalMissing.Err()
	}
	deciders := a.Quote.Rooms.Deciders
	at := slices.IndexFunc(deciders, func(decider Decider) bool { return decider.ID == room.Giver.ID })
	if at < 0 {
		return Verdict{}, reason.WrongRole.Err()
	}
	return a.MayApprove(deciders[at], room.Rule, deciders)
}

func (r Room) holds(termsHash string) bool {
	isOutside := func(gauge terms.Gauge) bool { return gauge.Outside }
	return r.Fit.TermsHash == termsHash && len(r.Fit.Changes) == 0 && !slices.ContainsFunc(r.Fit.Gauges, isOutside)
}

// withRooms meets each requirement that a room covers, in order of stage, since one stage's approval opens the next.
func (a Assessment) withRooms() Assessment {
	for i := range a.Requirements {
		if a.Requirements[i].Met() {
			continue
		}
		if foreseen, found := a.foresee(a.Requirements[i]); found {
			facts := a.Quote
			facts.Foreseen = append(slices.Clip(facts.Foreseen), foreseen)
			a = assess(facts, a.Policy, a.Now)
		}
	}
	return a
}

func (a Assessment) foresee(requirement Requirement) (Approval, bool) {
	for _, room := range a.Quote.Rooms.Open {
		if room.Rule != requirement.Rule.ID {
			continue
		}
		verdict, refusal := a.MayUse(room)
		if refusal != nil {
			continue
		}
		// It stands under the room's id, which is on no quote's active list, so no claim can rest on it.
		return Approval{
			ID: room.Origin.RoomID, Foreseen: true, RestsOn: &room.Origin, UpTo: room.Bounds.UpTo,
			Rule: room.Rule, Measure: room.Measure, Family: requirement.Rule.Family, Value: requirement.Value,
			TermsHash: a.Quote.TermsHash, Authority: verdict.Authority,
			PolicyRevision: a.Policy.Number, ApprovedAt: a.Now, ExpiresAt: room.Until(a.Policy.Document),
		}, true
	}
	return Approval{}, false
}
