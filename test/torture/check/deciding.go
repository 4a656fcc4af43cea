package check

import (
	"slices"
	"sort"
	"strconv"
	"time"
)

// workersPatience is the 10 s that an answer of the ERP may be relied on, and as much again to record the check.
const workersPatience = 20 * time.Second

// An event's time is read while its transaction holds the authority lock and its row locks. So a change
// of a setting that was acknowledged before that moment is one that the decision had to see.

func (q *quote) approve(e Event) {
	q.wantStatus(e, ExactTerms, "draft")
	p, terms := q.policies[e.PolicyRevision], q.terms[e.TermsHash].Draft()
	mayHold, _ := q.holds(principal(e), roleOf(e), e.At)
	q.want(e.TermsHash == q.hash(), ExactTerms, "approval %s is not of the terms of its moment", e.ID)
	q.wantCurrentPolicy(e, ExactTerms)
	q.want(mayHold, ExactTerms, "%s approved as %s, with the roles %q", principal(e), roleOf(e), q.values(Roles+principal(e), e.At))
	q.want(p.reaches(e, terms), ExactTerms, "a discount of %d is past the limit of a %s in %+v", terms.Discount, roleOf(e), p)
	q.want(!slices.Contains(q.authors, e.By) && !slices.Contains(q.authors, principal(e)),
		ExactTerms, "approval %s is by or for one of the authors %q", e.ID, q.authors)
	q.checkPlace(e)
	q.want(!e.ExpiresAt.After(e.At.Add(p.Lifetime)), ExactTerms, "it lasts until %s, which is over %s", clock(e.ExpiresAt), p.Lifetime)
	switch {
	case e.GrantID != "":
		q.useGrant(e, terms)
	case e.RestsOn.RoomID != "":
		q.useRoom(e)
	default:
		q.giveRoom(e)
		op := q.marked[e.Comment]
		q.want(op != nil && op.Hash == e.TermsHash && op.Actor == e.By, ExactTerms, "%s never saw the terms of approval %s", e.By, e.ID)
	}
	q.active[e.Rule] = e
}

func (q *quote) wantCurrentPolicy(e Event, of string) {
	q.want(q.may(Published, strconv.Itoa(e.PolicyRevision), e.At),
		of, "the %s is under policy %d, while %q was in force", e.Type, e.PolicyRevision, q.values(Published, e.At))
}

func (q *quote) useGrant(e Event, terms Draft) {
	given := q.answered[e.GrantID]
	if !q.want(given != nil && given.Actor == e.By, ExactTerms, "%s never gave pre-approval %s", e.By, e.GrantID) {
		return
	}
	bounds := given.Grant
	asked := slices.ContainsFunc(q.opsOf[q.record.ID], func(op *Op) bool {
		return op.Kind == Use && op.Outcome != Refused && op.GrantID == e.GrantID && op.Hash == e.TermsHash &&
			op.Actor == bounds.Holder && op.Start.Before(bounds.ExpiresAt)
	})
	q.want(asked, ExactTerms, "%s did not ask in time to use pre-approval %s on these terms", bounds.Holder, e.GrantID)
	q.want(terms.Discount <= bounds.UpTo, ExactTerms, "a discount of %d is past the pre-approval's %d", terms.Discount, bounds.UpTo)
	q.want(q.record.CustomerID == bounds.Customer, ExactTerms, "a pre-approval for %s served %s", bounds.Customer, q.record.CustomerID)
	q.want(!e.ExpiresAt.After(bounds.ExpiresAt),
		ExactTerms, "the approval lasts until %s, and its pre-approval until %s", clock(e.ExpiresAt), clock(bounds.ExpiresAt))
	q.want(q.may(Stopped+e.GrantID, "false", e.At), ExactTerms, "pre-approval %s had been stopped", e.GrantID)
	q.uses[e.GrantID]++
	q.want(q.uses[e.GrantID] <= bounds.MaxUses, OneLiveOffer, "pre-approval %s was used more than %d times", e.GrantID, bounds.MaxUses)
}

func (q *quote) check(e Event) {
	q.checks[e.ID] = e
	q.wantCurrentPolicy(e, FreshCheck)
	op := q.answered[e.ID]
	switch e.Outcome {
	case "allowed":
		mayRep, _ := q.holds(e.By, "rep", e.At)
		q.want(mayRep, FreshCheck, "check %s allowed %s, who had the roles %q", e.ID, e.By, q.values(Roles+e.By, e.At))
		q.want(q.mayWorkAccount(e), FreshCheck,
			"check %s allowed %s, who was neither the owner %q nor their cover", e.ID, e.By, q.values(Owner+q.record.CustomerID, e.At))
		q.checkConfirmed(e)
		since := e.At.Add(-workersPatience)
		if op != nil {
			since = op.Start
		}
		q.wantGoodStanding(e, FreshCheck, since)
		if q.live != nil {
			q.live.rechecks++
		}
	case "needs-approval":
		needs := q.policies[e.PolicyRevision].Needs(q.terms[e.TermsHash].Draft())
		if op != nil && q.mayBeRepriced(e, op) {
			return
		}
		q.want(op == nil || slices.ContainsFunc(needs, func(rule string) bool { return !q.stands(q.active[rule], e, op) }),
			ApprovalKept, "check %s asked for an approval, though those for %q stood: %v", e.ID, needs, q.active)
	}
}

// mayBeRepriced reports whether a check may have measured the discount against a higher price than the terms' own.
// That takes a rise, and a revision that changed the quantity. The discount is then deeper than the terms say.
func (q *quote) mayBeRepriced(check Event, send *Op) bool {
	listed := q.terms[check.TermsHash].Lines[0].ListPrice
	return check.Revision > 1 && slices.ContainsFunc(q.settings[Price].between(send.Start, check.At), func(value string) bool {
		price, _ := strconv.ParseFloat(value, 64) // the clients publish only numbers
		return price > listed
	})
}

func (q *quote) wantGoodStanding(e Event, of string, askedSince time.Time) {
	customer := q.record.CustomerID
	q.want(q.may(Hold+customer, "false", e.At), of, "the %s passed %s, who was on hold", e.Type, customer)
	q.want(q.may(Fraud+customer, "false", e.At), of, "the %s passed %s, who was flagged for fraud", e.Type, customer)
	cleared := q.Cleared[customer]
	next := sort.Search(len(cleared), func(i int) bool { return !cleared[i].Before(askedSince) })
	q.want(next < len(cleared) && !cleared[next].After(e.At),
		SilenceIsNo, "the %s passed %s with no yes from the ERP since %s", e.Type, customer, clock(askedSince))
}

func (q *quote) claim(e Event) {
	if e.Result != "claimed" {
		return
	}
	q.wantStatus(e, OneLiveOffer, "draft")
	check, op := q.checks[e.CheckID], q.marked[e.Comment]
	q.want(check.Outcome == "allowed", FreshCheck, "the offer rests on check %q, whose outcome was %q", e.CheckID, check.Outcome)
	if q.want(op != nil, FreshCheck, "no client sent the offer") {
		q.want(!check.At.Before(op.Start), FreshCheck, "the offer's check at %s is older than its send", clock(check.At))
		q.want(op.Hash == e.TermsHash, FreshCheck, "the offer is not of the terms that its sender saw")
	}
	q.want(check.TermsHash == e.TermsHash, FreshCheck, "the offer is not of the terms %s that were checked", check.TermsHash)
	q.want(q.hash() == e.TermsHash, FreshCheck, "the offer is not of the terms of its moment")
	for _, rule := range q.policies[check.PolicyRevision].Needs(q.terms[e.TermsHash].Draft()) {
		why := q.lapsed(q.active[rule], check)
		q.want(why == "", FreshCheck, "the offer needs an approval for %s, which %s: %s", rule, why, q.active[rule])
	}
	q.latest = &offer{claim: e, state: "queued"}
	q.status, q.live, q.offers[e.AttemptID] = "sending", q.latest, q.latest
}
