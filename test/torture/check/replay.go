package check

import (
	"fmt"
	"slices"
	"time"
)

// quote is the model of one quote, moved along by its timeline.
type quote struct {
	*checker
	record          Record
	status, booking string
	// hashes has each revision's.
	hashes  []string
	authors []string
	active  map[string]Event
	checks  map[string]Event
	offers  map[string]*offer
	// rooms has the decision behind each open room, and roomOf the room behind each approval that was made from one.
	rooms  map[string]Event
	roomOf map[string]string
	// rejected has a rule and a hash for each rejection.
	rejected []string
	// live is nil unless latest can be signed.
	latest, live *offer
	// entry is nil once the replay is over.
	entry *Event
}

type offer struct {
	turns
	sellersSide
	claim, signature  Event
	state             string
	rechecks, accepts int
	// arrived and unsent are what the product said of it at some time.
	arrived, unsent, confirmed bool
	// settledAt is when it ended or, if it was signed, when its booking was settled.
	settledAt time.Time
	booked    bool
}

var statusAfter = map[string]string{"failed": "draft", "stopped": "draft", "signed": "signed", "declined": "declined", "expired": "expired"}

func (c *checker) replay(record Record) *quote {
	q := &quote{
		checker: c, record: record, status: "draft", active: map[string]Event{}, checks: map[string]Event{}, offers: map[string]*offer{},
		rooms: map[string]Event{}, roomOf: map[string]string{},
	}
	for _, e := range record.Timeline {
		q.entry = &e
		q.step(e)
	}
	q.entry = nil
	var latest offer
	if q.latest != nil {
		latest = *q.latest
	}
	shown := [...]string{record.Status, record.TermsHash, record.Offer.AttemptID, record.Offer.State, record.Booking}
	replayed := [...]string{q.status, q.hash(), latest.claim.AttemptID, latest.state, q.booking}
	if q.want(record.Status != "sending" && record.Booking != "pending" && record.Booking != "held", Stuck, "it was left as %q", shown) {
		q.want(shown == replayed, KnownFacts, "it shows %q, and its timeline comes to %q", shown, replayed)
	}
	return q
}

func (q *quote) want(holds bool, of, format string, args ...any) bool {
	if !holds {
		q.require(false, of, q.record.ID, "%s%s", fmt.Sprintf(format, args...), q.circumstances())
	}
	return holds
}

func (q *quote) hash() string {
	if len(q.hashes) == 0 {
		return ""
	}
	return q.hashes[len(q.hashes)-1]
}

func (q *quote) wantStatus(e Event, of string, statuses ...string) {
	q.want(slices.Contains(statuses, q.status), of, "a %s needs it to be one of %q, and it was %s", e.Type, statuses, q.status)
}

func (q *quote) step(e Event) {
	switch e.Type {
	case "revision":
		q.wantStatus(e, FreshCheck, "draft")
		q.checkAuthor(e)
		q.hashes, q.authors = append(q.hashes, e.TermsHash), append(q.authors, e.By)
		q.want(e.Revision == len(q.hashes), RecordsKept, "revision %d stands in place %d", e.Revision, len(q.hashes))
	case "approval":
		q.approve(e)
	case "rejection", "withdrawal":
		q.wantStatus(e, FreshCheck, "draft")
		if held := q.active[e.Rule]; held.ID == e.ID || e.Type == "rejection" && held.TermsHash == e.TermsHash {
			delete(q.active, e.Rule)
		}
		q.endRooms(e)
		q.giveRoom(e)
	case "room-end":
		q.endRooms(e)
	case "send-check":
		q.check(e)
	case "claim":
		q.claim(e)
	case "delivery", "link-opened", "confirmation":
		q.deliver(e)
	case "offer-end":
		q.end(e, e.State)
	case "code-request":
		q.requestCode(e)
	case "forwarding":
		q.forward(e)
	case "partial-signature":
		q.signInTurn(e)
	case "signature":
		q.sign(e)
	case "booking-check":
		q.book(e)
	case "reopening":
		q.wantStatus(e, KnownFacts, "declined", "expired")
		q.status = "draft"
	case "cancellation":
		q.wantStatus(e, OneLiveOffer, "draft")
		q.status = "cancelled"
	default:
		q.stepOnSellersSide(e)
	}
}
