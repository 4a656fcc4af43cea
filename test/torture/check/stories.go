package check

import (
	"slices"
	"strings"
	"time"
)

// The settings that say whether a prospect was confirmed, and whether the Collaborator is one of a quote's.
const (
	IsCustomer   = "confirmed "
	Collaborates = "collaborator "
)

const (
	// Collaborator has no other way to edit a quote.
	Collaborator = "legal@example.com"
	// BriefSeller makes the offers that expire during a run. It has no countersigner.
	BriefSeller = "brief"
	// Erase is the kind of operation that erases a quote's recipient.
	Erase = "erase"
)

// expiry is zero for a quote that outlasts the run.
func (q *quote) expiry() time.Time {
	for _, op := range q.opsOf[q.record.ID] {
		if !op.Expires.IsZero() {
			return op.Expires
		}
	}
	return time.Time{}
}

// checkExpiry goes by when a call began, since an entry's time is read after its decision.
func (q *quote) checkExpiry() {
	expiry := q.expiry()
	for _, e := range q.record.Timeline {
		if e.Type == "offer-end" && e.State == "expired" {
			q.want(!expiry.IsZero() && !e.At.Before(expiry), Expiry, "it expired before %s: %s", expiry, e)
		}
		if op := q.marked[e.Comment+e.Signer]; op != nil && (e.Type == "signature" || e.Type == "claim" && e.Result == "claimed") {
			q.want(expiry.IsZero() || op.Start.Before(expiry), Expiry, "its last valid day ended at %s, before %s", clock(expiry), op)
		}
	}
	q.want(expiry.IsZero() || q.live == nil, Expiry, "its offer is still live")
}

func (q *quote) checkAuthor(e Event) {
	q.want(e.By != Collaborator || q.may(Collaborates+q.record.ID, "true", e.At), Teamwork, "%s edited it, and was no collaborator", e.By)
}

func (q *quote) checkConfirmed(check Event) {
	customer := q.record.CustomerID
	isProspect := strings.HasPrefix(customer, "P-") && !q.may(IsCustomer+customer, "true", check.At)
	q.want(!isProspect, Teamwork, "check %s allowed an offer to a prospect", check.ID)
}

// checkErasure is all that is asked of an erased quote, since its marks are gone.
func (c *checker) checkErasure(record Record) {
	asked := slices.ContainsFunc(c.opsOf[record.ID], func(op *Op) bool { return op.Kind == Erase && op.Outcome != Refused })
	done := slices.ContainsFunc(c.opsOf[record.ID], func(op *Op) bool { return op.Kind == Erase && op.Outcome == Done })
	if !record.Erased {
		c.require(!done, Erasure, record.ID, "its erasure was acknowledged, and it is whole")
		return
	}
	c.require(asked, Erasure, record.ID, "it was erased unasked")
	c.require(record.Recipient.Email == "", Erasure, record.ID, "it was erased, and kept its recipient %s", record.Recipient.Email)
	live := 0
	for _, e := range record.Timeline {
		switch {
		case e.Type == "claim" && e.Result == "claimed":
			live++
		case e.Type == "offer-end":
			live--
		}
	}
	c.require(live == 0 && record.Status == "cancelled", Erasure, record.ID, "it is erased, and %s with %d offers out", record.Status, live)
	for _, op := range c.opsOf[record.ID] {
		if op.Wrote != nil {
			delete(c.mailTo, op.Wrote.Recipient) // an offer may have come and ended before
		}
	}
}
