package check

import (
	"slices"
	"strings"
)

const (
	codesAnHour    = 5
	maxForwardings = 3
	outsideDomain  = "@example.net"
)

// SecondSignerOf is who signs after a recipient, where two do.
func SecondSignerOf(recipient string) string { return "second." + recipient }

// OthersOf lists everyone but the recipient who may come to hold a link: the second signer, two colleagues and an outsider.
func OthersOf(recipient string) []string {
	name, _, _ := strings.Cut(recipient, "@")
	return []string{SecondSignerOf(recipient), "colleague." + recipient, "deputy." + recipient, name + outsideDomain}
}

// turns is the model of an offer's way from link to link.
type turns struct {
	// passedTo is empty during the first turn. codes counts those of the present one.
	passedTo           string
	codes, forwardings int
	// signatures has them all, in order, and linksTo everyone whose turn has come since the first.
	signatures       []Event
	linksTo          []string
	outside, wasHeld bool
}

func (q *quote) signersOf(o *offer) []string {
	draft := q.terms[o.claim.TermsHash].Draft()
	if draft.TwoSigners {
		return []string{draft.Recipient, SecondSignerOf(draft.Recipient)}
	}
	return []string{draft.Recipient}
}

// byHolder requires that an event of the live offer is about the person whose turn it is.
func (q *quote) byHolder(e Event, address string) bool {
	o := q.live
	if !q.want(o != nil && o.claim.AttemptID == e.AttemptID, OneLiveOffer, "offer %s had a %s while it was not live", e.AttemptID, e.Type) {
		return false
	}
	holder := o.passedTo
	if holder == "" {
		holder = q.signersOf(o)[0]
	}
	return q.want(address == holder, ProvedMailbox, "the %s is by %s, and it was the turn of %s", e.Type, address, holder)
}

func (q *quote) requestCode(e Event) {
	if q.byHolder(e, e.To) {
		q.live.codes++
		q.want(q.live.codes <= codesAnHour, ProvedMailbox, "a link got %d codes", q.live.codes)
	}
}

// proved requires that the holder made the event with their own link and code.
func (q *quote) proved(e Event, address string) bool {
	if !q.byHolder(e, address) {
		return false
	}
	op := q.marked[e.Signer]
	q.want(op != nil && op.Holder == address, ProvedMailbox, "the %s was not made with the link of %s", e.Type, address)
	q.want(op == nil || !op.WrongCode, ProvedMailbox, "the %s was made with a wrong code", e.Type)
	q.want(q.live.codes > 0, ProvedMailbox, "the %s was made before its link had a code", e.Type)
	q.want(q.may(Fraud+q.record.CustomerID, "false", e.At), FreshCheck, "a flagged customer made a %s", e.Type)
	return true
}

// addSignature is for every signature, the last one included.
func (q *quote) addSignature(e Event) bool {
	if !q.proved(e, e.To) {
		return false
	}
	o, op := q.live, q.marked[e.Signer]
	q.want(op != nil && op.Hash == e.TermsHash, FreshCheck, "the signature is of other terms than its signer saw")
	q.want(e.TermsHash == o.claim.TermsHash, FreshCheck, "the signature is of other terms than the offer's %s", o.claim.TermsHash)
	for _, earlier := range o.signatures {
		q.want(earlier.To != e.To, ProvedMailbox, "%s signed twice", e.To)
		q.want(earlier.AcceptedTermsHash == e.AcceptedTermsHash,
			FreshCheck, "two signers signed the choices %q and %q", earlier.AcceptedTermsHash, e.AcceptedTermsHash)
	}
	o.signatures = append(o.signatures, e)
	isLast := len(o.signatures) == len(q.signersOf(o))
	return q.want(isLast == (e.Type == "signature"), ProvedMailbox, "signature %d is a %s", len(o.signatures), e.Type)
}

func (q *quote) signInTurn(e Event) {
	if q.addSignature(e) {
		q.passTurn(q.signersOf(q.live)[len(q.live.signatures)])
	}
}

func (q *quote) forward(e Event) {
	if !q.proved(e, e.From) {
		return
	}
	o := q.live
	o.forwardings++
	o.outside = o.outside || strings.HasSuffix(e.To, outsideDomain)
	q.want(o.forwardings <= maxForwardings, ProvedMailbox, "it was passed on %d times", o.forwardings)
	q.want(!slices.Contains(q.signersOf(o), e.To), ProvedMailbox, "it was passed to %s, who is a signer", e.To)
	q.passTurn(e.To)
}

func (q *quote) passTurn(to string) {
	o := q.live
	o.passedTo, o.codes, o.linksTo = to, 0, append(o.linksTo, to)
	o.state, o.arrived, q.status = "delivered", true, "sent"
}

// checkLaterLinks requires that nobody got a link before their turn, or more of them than turns and resends.
func (q *quote) checkLaterLinks() {
	for _, address := range OthersOf(q.record.Recipient.Email) {
		allowed := 0
		for id, o := range q.offers {
			for _, to := range o.linksTo {
				if to == address {
					allowed += 1 + q.resends(id)
				}
			}
		}
		q.want(q.LaterLinks[address] <= allowed, MailedTwice, "%s got %d links, and was owed %d", address, q.LaterLinks[address], allowed)
	}
}
