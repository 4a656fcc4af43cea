package check

import "slices"

// The kinds of operation that leave no mark, and are counted instead.
const (
	ConfirmPaper = "confirm a paper"
	Countersign  = "countersign"
)

// Countersigning is the setting that says whether the seller names its one countersigner.
const Countersigning = "countersigning"

const countersigner = "vp@example.com"

// sellersSide is what employees did to an offer after it went out.
type sellersSide struct {
	// waitingPaper has no id unless one waits.
	waitingPaper                         Event
	paperConfirmed                       bool
	needsCountersignature, countersigned bool
	// replied has a key for each question.
	replied map[string]bool
}

// stepOnSellersSide passes over an entry that is about something else.
func (q *quote) stepOnSellersSide(e Event) {
	o := q.offers[e.AttemptID]
	if o == nil {
		return
	}
	switch e.Type {
	case "customer-question":
		q.want(o == q.live, OneLiveOffer, "offer %s took a question after its end", e.AttemptID)
		if o.replied == nil {
			o.replied = map[string]bool{}
		}
		o.replied[e.ID] = false
	case "question-reply":
		replied, asked := o.replied[e.ID]
		q.want(!replied, PhantomWrite, "question %s has two replies", e.ID)
		if q.want(asked, PhantomWrite, "question %s was never asked", e.ID) {
			o.replied[e.ID] = true
		}
	case "outside-acceptance":
		q.want(o == q.live, OneLiveOffer, "paper %s came after the offer was %s", e.ID, o.state)
		q.want(o.waitingPaper.ID == "", OneLiveOffer, "paper %s came while paper %s waited", e.ID, o.waitingPaper.ID)
		o.waitingPaper = e
	case "outside-acceptance-decision":
		q.want(o == q.live, OneLiveOffer, "paper %s was decided after the offer was %s", e.ID, o.state)
		q.want(o.waitingPaper.ID == e.ID, OneLiveOffer, "paper %s was decided, and the one that waited was %q", e.ID, o.waitingPaper.ID)
		q.want(!e.Confirmed || e.By != o.waitingPaper.By, ProvedMailbox, "paper %s was confirmed by whoever recorded it", e.ID)
		o.waitingPaper, o.paperConfirmed = Event{}, e.Confirmed
	case "countersignature-request":
		o.needsCountersignature = true
	case "countersignature":
		q.countersign(o, e)
	}
}

func (q *quote) countersign(o *offer, e Event) {
	open := q.booking == "pending" || q.booking == "held"
	q.want(open, KnownFacts, "it was countersigned while its booking was %q", q.booking)
	q.want(o.needsCountersignature, KnownFacts, "it was countersigned unasked")
	q.want(!o.countersigned, KnownFacts, "it was countersigned twice")
	named := e.By == countersigner && q.may(Countersigning, "true", e.At)
	q.want(named, FreshCheck, "%s countersigned, and was not named; countersigning was %q", e.By, q.values(Countersigning, e.At))
	q.want(!slices.Contains(q.authors, e.By), FreshCheck, "%s countersigned, and is an author", e.By)
	o.countersigned = true
}

// signOnPaper stands in place of addSignature, since a paper proves no mailbox.
func (q *quote) signOnPaper(e Event) bool {
	o := q.offers[e.AttemptID]
	if !q.want(o != nil && o.paperConfirmed, ProvedMailbox, "it was signed on a paper that nobody confirmed") {
		return false
	}
	q.want(e.TermsHash == o.claim.TermsHash, FreshCheck, "the paper is of other terms than the offer's %s", o.claim.TermsHash)
	q.want(q.may(Fraud+q.record.CustomerID, "false", e.At), FreshCheck, "a flagged customer's paper was confirmed")
	o.signatures = append(o.signatures, e)
	return true
}

// wantCountersigned is for a booking. Only a seller that named nobody at the claim may do without.
func (q *quote) wantCountersigned() {
	o := q.latest
	surelyNamed := slices.Equal(slices.Compact(q.settings[Countersigning].between(o.claim.At, o.claim.At)), []string{"true"})
	surelyNamed = surelyNamed && q.record.Seller.ID != BriefSeller
	q.want(o.countersigned || !o.needsCountersignature && !surelyNamed, KnownFacts, "it was booked without its countersignature")
}

// checkUnmarkedWrites holds confirmations and countersignatures against what the clients were told.
func (q *quote) checkUnmarkedWrites() {
	o := q.latest
	for kind, happened := range map[string]bool{ConfirmPaper: o != nil && o.paperConfirmed, Countersign: o != nil && o.countersigned} {
		done, possible, tried := 0, false, []*Op{}
		for _, op := range q.opsOf[q.record.ID] {
			if op.Kind != kind {
				continue
			}
			if op.Outcome == Done {
				done++
			}
			possible, tried = possible || op.Outcome != Refused, append(tried, op)
		}
		q.want(done <= 1, LostWrite, "%s was acknowledged %d times: %q", kind, done, tried)
		q.want(done == 0 || happened, LostWrite, "%s was acknowledged, and is not in the timeline: %q", kind, tried)
		q.want(possible || !happened, PhantomWrite, "every try to %s was refused, and one is in the timeline: %q", kind, tried)
	}
}
