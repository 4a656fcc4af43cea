package check

import (
	"slices"
	"strings"
)

func (q *quote) deliver(e Event) {
	o := q.offers[e.AttemptID]
	if !q.want(o != nil, FreshCheck, "offer %s has a %s and no claim", e.AttemptID, e.Type) {
		return
	}
	// The mail of a later turn has no check of its own, and checkLaterLinks counts it.
	if e.Result == "accepted" && e.To == "" {
		o.accepts++
	}
	q.want(e.Try <= 1+o.rechecks || e.To != "", FreshCheck, "try %d came after only %d further checks", e.Try, o.rechecks)
	// A late result has no state, since it changes nothing.
	if e.State == "" || !q.want(o == q.live, OneLiveOffer, "offer %s became %s after its end", e.AttemptID, e.State) {
		return
	}
	q.want(o.state != "delivered" && o.state != "unknown" || e.State != "queued" && e.State != "failed",
		KnownFacts, "offer %s went from %s to %s", e.AttemptID, o.state, e.State)
	o.state, o.confirmed = e.State, o.confirmed || e.Type == "confirmation"
	if e.State == "delivered" {
		q.status, o.arrived = "sent", true
	}
}

func (q *quote) end(e Event, state string) bool {
	o := q.live
	if !q.want(o != nil && o.claim.AttemptID == e.AttemptID, OneLiveOffer, "offer %s was %s while it was not live", e.AttemptID, state) {
		return false
	}
	o.state, o.unsent = state, state == "failed" || strings.HasPrefix(e.Note, "Not sent.")
	q.status, q.live = statusAfter[state], nil
	if state != "signed" {
		o.settledAt = e.At
	}
	return true
}

func (q *quote) sign(e Event) {
	add := q.addSignature
	if e.Proof == "paper" {
		add = q.signOnPaper
	}
	if add(e) && q.end(e, "signed") {
		q.latest.signature, q.booking = e, "pending"
	}
}

func (q *quote) book(e Event) {
	mayMove := q.booking == "held" || q.booking == "pending"
	if !q.want(mayMove, KnownFacts, "the booking went from %q to %s", q.booking, e.State) {
		return
	}
	q.latest.wasHeld = q.latest.wasHeld || e.State == "held"
	q.want(e.State != "booked" || !q.latest.outside || q.latest.wasHeld, ProvedMailbox, "it was passed outside, and booked with no hold")
	if e.State == "booked" || e.State == "refused" {
		q.latest.settledAt, q.latest.booked = e.At, e.State == "booked"
	}
	if q.booking = e.State; e.State == "booked" {
		q.wantCountersigned()
		q.wantGoodStanding(e, KnownFacts, q.latest.signature.At)
	}
}

func (q *quote) checkMail() {
	copies := map[string][]Mail{}
	for _, mail := range q.mailTo[q.record.Recipient.Email] {
		o := q.offers[mail.OfferID]
		if !q.want(o != nil, FreshCheck, "offer %s was mailed and never claimed", mail.OfferID) {
			continue
		}
		copies[mail.OfferID] = append(copies[mail.OfferID], mail)
		total, first := q.terms[o.claim.TermsHash].net(), copies[mail.OfferID][0]
		q.want(mail.Total == total, FreshCheck, "offer %s was mailed with the total %d, and is for %d", mail.OfferID, mail.Total, total)
		q.want(slices.Contains([]string{"", o.claim.TermsHash}, mail.PrintedHash),
			FreshCheck, "the PDF of offer %s has the terms %s, and its claim %s", mail.OfferID, mail.PrintedHash, o.claim.TermsHash)
		q.want(mail.PDFSHA256 == first.PDFSHA256,
			FreshCheck, "offer %s was mailed with the PDFs %s and %s", mail.OfferID, first.PDFSHA256, mail.PDFSHA256)
		q.want(mail.Link == first.Link, FreshCheck, "offer %s was mailed with the links %s and %s", mail.OfferID, first.Link, mail.Link)
		q.want(o.state != "signed" || o.signature.PDFSHA256 == mail.PDFSHA256,
			FreshCheck, "the signature names the PDF %s, and %s was mailed", o.signature.PDFSHA256, mail.PDFSHA256)
	}
	for id, o := range q.offers {
		mailed := len(copies[id])
		q.want(mailed <= 1+q.resends(id), MailedTwice, "offer %s arrived %d times, with %d resends", id, mailed, q.resends(id))
		q.want(mailed >= o.accepts, KnownFacts, "offer %s is called accepted %d times, and arrived %d times", id, o.accepts, mailed)
		q.want(mailed > 0 || !o.arrived || o.confirmed, KnownFacts, "offer %s is called delivered, with no mail and no confirmation", id)
		q.want(mailed == 0 || !o.unsent, KnownFacts, "offer %s arrived, and is called unsent", id)
	}
}

// resends counts those that were acknowledged for the offer, and those that may have been for it.
func (q *quote) resends(offerID string) (count int) {
	for _, op := range q.opsOf[q.record.ID] {
		done := op.Outcome == Done && op.Answer.AttemptID == offerID
		mayBeDone := op.Outcome == Unknown && op.End.After(q.offers[offerID].claim.At)
		if op.Kind == Resend && (done || mayBeDone) {
			count++
		}
	}
	return count
}
