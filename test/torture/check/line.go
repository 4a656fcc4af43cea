package check

import (
	"cmp"
	"slices"
	"time"
)

// deepestLine is more than the clients' users could make, and ends a walk through values that were never held together.
const deepestLine = 5

// principal is the person whose authority an approval or a send uses.
func principal(e Event) string { return cmp.Or(e.OnBehalfOf, e.By) }

// isAbove says whether a person may have stood above any of some users at a moment, and whether they must have above all.
func (c *checker) isAbove(person string, users []string, at time.Time, levels int) (may, must bool) {
	must = len(users) > 0
	for _, user := range users {
		managers := c.settings[Manager+user].between(at, at)
		must = must && len(managers) > 0
		for _, manager := range managers {
			mayBe, mustBe := manager == person, manager == person
			if !mayBe && levels > 0 {
				mayBe, mustBe = c.isAbove(person, []string{manager}, at, levels-1)
			}
			may, must = may || mayBe, must && mustBe
		}
	}
	return may, must
}

// inLine is isAbove for an approval's principal and the account's owner, who may have been read at any time from since on.
func (q *quote) inLine(approval Event, since, at time.Time) (may, must bool) {
	return q.isAbove(principal(approval), q.settings[Owner+q.record.CustomerID].between(since, at), at, deepestLine)
}

// followsLine reports whether a revision of the policy keeps an approval's rule to the owner's line.
func (c *checker) followsLine(revision int, approval Event) bool {
	return c.policies[revision].OwnLine && approval.Rule == DiscountRule
}

// checkPlace holds an approval against the reporting lines and the delegations of its moment.
func (q *quote) checkPlace(e Event) {
	// An owner changes under no lock that an approval takes, so it may be the one of a moment before.
	since := e.At.Add(-workersPatience)
	if op := q.answered[e.ID]; op != nil && op.Start.Before(e.At) {
		since = op.Start
	}
	mayBeAbove, _ := q.inLine(e, since, e.At)
	q.want(mayBeAbove || !q.followsLine(e.PolicyRevision, e),
		ExactTerms, "%s was not above the owner %q", principal(e), q.settings[Owner+q.record.CustomerID].between(since, e.At))
	q.want(e.OnBehalfOf == "" || q.mayStandIn(e, false), ExactTerms, "%s did not stand in for %s at approval %s", e.By, e.OnBehalfOf, e.ID)
}

// mayStandIn reports whether a delegation, or with cover a cover, may have joined an event's two people at its moment.
func (c *checker) mayStandIn(e Event, cover bool) bool {
	return slices.ContainsFunc(c.delegations[e.By], func(op *Op) bool {
		return op.Cover == cover && op.Actor == e.OnBehalfOf && c.may(op.Sets, "false", e.At)
	})
}

// mayWorkAccount reports whether a check's sender may have been the account's owner, or the owner's cover.
func (q *quote) mayWorkAccount(check Event) bool {
	return q.may(Owner+q.record.CustomerID, principal(check), check.At) && (check.OnBehalfOf == "" || q.mayStandIn(check, true))
}

// giverMaySend reports whether an approval's giver may have owned or covered the account at a check, which makes it void.
func (q *quote) giverMaySend(approval, check Event) bool {
	for _, owner := range q.values(Owner+q.record.CustomerID, check.At) {
		for _, giver := range []string{approval.By, principal(approval)} {
			if giver == owner || q.mayStandIn(Event{By: giver, OnBehalfOf: owner, At: check.At}, true) {
				return true
			}
		}
	}
	return false
}

// mustWorkAccount reports whether a user owned or covered the account at a check, whatever the order of overlapping changes.
func (q *quote) mustWorkAccount(user string, check Event) bool {
	owners := q.values(Owner+q.record.CustomerID, check.At)
	if len(owners) != 1 {
		return false
	}
	_, ownerIsRep := q.holds(owners[0], "rep", check.At)
	_, userIsRep := q.holds(user, "rep", check.At)
	covers := slices.ContainsFunc(q.delegations[user], func(op *Op) bool {
		return op.Cover && op.Actor == owners[0] && op.End.Before(check.At) && !q.may(op.Sets, "true", check.At)
	})
	return user == owners[0] || covers && ownerIsRep && userIsRep
}

// keepsPlace says whether, at a check, an approval may have passed what the policy asks of its giver's place, and whether it must have.
func (q *quote) keepsPlace(approval, check Event) (may, must bool) {
	p := q.policies[check.PolicyRevision]
	mayBeAbove, mustBeAbove := q.inLine(approval, check.At, check.At)
	if q.followsLine(approval.PolicyRevision, approval) {
		return mayBeAbove || p.OnDeciderChange == "as-of-decision", mustBeAbove || p.OnDeciderChange == "as-of-decision"
	}
	if q.followsLine(check.PolicyRevision, approval) {
		return mayBeAbove || p.OnRulesChange != "apply-current", mustBeAbove || p.OnRulesChange == "honor"
	}
	return true, true
}
