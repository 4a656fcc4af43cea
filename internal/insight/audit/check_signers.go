package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"firmquote/internal/core/clean"
	"firmquote/internal/core/terms"
	"firmquote/internal/platform/event"
	"firmquote/internal/platform/grant"
	"firmquote/internal/sales/offer"
)

// turnRow is one person's chance to sign, with the grant of their link.
type turnRow struct {
	ID        uuid.UUID `json:"id"`
	Number    int       `json:"number"`
	Position  int       `json:"position"`
	GrantID   uuid.UUID `json:"grant_id"`
	Name      string    `json:"name"`
	Email     string    `json:"email"`
	Forwarded bool      `json:"forwarded"`
	Outside   bool      `json:"outside"`
}

// turns puts the offer's own link before the later ones.
func (o offerRow) turns() []turnRow {
	return append([]turnRow{{Number: 1, Position: 1, GrantID: o.GrantID}}, o.LaterTurns...)
}

// signatures has them all, in order.
func (o offerRow) signatures() []signatureRow {
	if o.Signature == nil {
		return o.EarlierSignatures
	}
	return append(slices.Clone(o.EarlierSignatures), *o.Signature)
}

// checkTurns follows an offer from link to link. Each but the last ended in a signature or in the naming of a colleague.
func (x *examination) checkTurns(name string, o offerRow) {
	turns := o.turns()
	x.require(len(turns) == cmp.Or(o.Turn, 1), "%s counts %d turns, and %d are on record", name, o.Turn, len(turns))
	for i, t := range turns {
		g, _ := x.grant(t.GrantID)
		ownLink := g.Purpose == string(grant.Signing) && g.Resource == o.ID.String() && g.MaxUses == 1
		if !x.require(ownLink, "%s has no single-use link of its own", name) {
			return
		}
		if s, sound := x.summaries[o.TermsHash]; sound {
			onTime := o.ExpiresAt.Equal(s.figures.ExpiresAt()) && g.ExpiresAt.Equal(o.ExpiresAt)
			x.require(onTime, "%s or its link does not end when its terms say", name)
		}
		if i+1 < len(turns) {
			x.checkHandover(name, o, t, turns[i+1])
			continue
		}
		state := offer.State(o.State)
		answered := state == offer.Signed || state == offer.Declined
		x.require(g.wasUsedFor(o.ID) == answered, "%s is %s, which the use of its link does not bear out", name, state)
		x.require(g.State != "open" || state != offer.Stopped && state != offer.Failed, "%s is %s, and its link is still open", name, state)
	}
	x.checkSignatures(name, o)
}

func (x *examination) checkHandover(name string, o offerRow, t, next turnRow) {
	g, _ := x.grant(t.GrantID)
	x.require(g.State != "open", "turn %d of %s is over, and its link is still open", t.Number, name)
	signed := slices.ContainsFunc(o.EarlierSignatures, func(s signatureRow) bool { return s.Turn == t.Number })
	follows := next.Position == t.Position+1 && signed && g.wasUsedFor(o.ID)
	if next.Forwarded {
		follows = next.Position == t.Position && !signed && !g.wasUsedFor(o.ID)
	}
	x.require(follows && next.Number == t.Number+1, "turn %d of %s does not follow from the one before it", next.Number, name)
	s, sound := x.summaries[o.TermsHash]
	if !sound || !x.require(next.Position <= len(s.signers), "turn %d of %s is for no signer of its terms", next.Number, name) {
		return
	}
	if !next.Forwarded {
		x.require(sameAddress(next.Email, s.signers[next.Position-1].Email), "turn %d of %s went to another address than its signer's",
			next.Number, name)
		return
	}
	isSigner := slices.ContainsFunc(s.signers, func(signer terms.Recipient) bool { return sameAddress(signer.Email, next.Email) })
	x.require(!isSigner, "turn %d of %s was passed to one of its signers", next.Number, name)
	x.require(x.codeWasMailed(o, t.address(s)), "turn %d of %s was passed on by someone who had no code", t.Number, name)
	x.require(!next.Outside || o.Booking != string(offer.Booked) || x.wasHeld(o),
		"%s was passed to an outside address, and booked without a hold", name)
}

func (t turnRow) address(s summary) string {
	if t.Forwarded {
		return t.Email
	}
	return s.signers[t.Position-1].Email
}

func (x *examination) checkSignatures(name string, o offerRow) {
	s, sound := x.summaries[o.TermsHash]
	signatures := o.signatures()
	for i, signature := range signatures {
		// The first release's archives have one signature, with neither number.
		t, found := find(o.turns(), func(t turnRow) bool { return t.Number == cmp.Or(signature.Turn, 1) })
		if !x.require(found && t.Position == i+1 && cmp.Or(signature.Position, 1) == i+1, "signature %d on %s is out of turn", i+1, name) {
			continue
		}
		x.require(signature.TermsHash == o.TermsHash, "the signature on %s is of other terms", name)
		x.require(signature.choice() == signatures[0].choice(), "the signers of %s signed different choices", name)
		if signature.proof() == offer.ByPaper {
			continue // it has a day of its own, and no mailbox
		}
		g, _ := x.grant(t.GrantID)
		x.require(slices.ContainsFunc(g.OwnUses, func(use useRow) bool { return use.UsedAt.Equal(signature.SignedAt) }),
			"the signature on %s is not dated when its link was used", name)
		x.require(signature.proof() == offer.ByLink && cmp.Or(o.SignerCount, 1) == 1 || x.codeWasMailed(o, signature.Email),
			"the signature on %s rests on a code that was never mailed", name)
		if sound && t.Position <= len(s.signers) {
			x.require(signature.Email == t.address(s), "the signature on %s names another address than the signer's", name)
		}
	}
	if !sound {
		return
	}
	x.require(cmp.Or(o.SignerCount, 1) == len(s.signers), "%s counts other signers than its terms name", name)
	if last := o.Signature; last != nil {
		x.require(len(signatures) == len(s.signers) || last.proof() == offer.ByPaper, "%s is signed, and not all of its signers have", name)
		x.require(last.AcceptedTermsHash == "" || o.Acceptance != nil && last.AcceptedTermsHash == o.Acceptance.TermsHash,
			"the signature on %s is of another choice than was accepted", name)
	}
}

func (s signatureRow) proof() offer.Proof { return cmp.Or(s.Proof, offer.ByLink) }

func (s signatureRow) choice() string { return fmt.Sprintf("%s %q", s.AcceptedTermsHash, s.Options) }

// sameAddress cleans both, as an address from terms is cleaned before it is mailed to.
func sameAddress(a, b string) bool {
	cleanA, _ := clean.Email(a)
	cleanB, _ := clean.Email(b)
	return strings.EqualFold(cmp.Or(cleanA, a), cmp.Or(cleanB, b))
}

func (x *examination) codeWasMailed(o offerRow, address string) bool {
	return inTimeline(x, func(p event.CodeRequested) bool { return p.OfferID == o.ID && sameAddress(p.To, address) })
}

func (x *examination) wasHeld(o offerRow) bool {
	return inTimeline(x, func(p event.BookingChecked) bool { return p.OfferID == o.ID && p.State == string(offer.Held) })
}

func inTimeline[P event.Payload](x *examination, matches func(P) bool) bool {
	var wanted P
	return slices.ContainsFunc(x.timeline, func(e eventRow) bool {
		if e.Type != wanted.Type() {
			return false
		}
		payload, _ := event.Decode(e.Type, e.Detail) // checkTimeline reports one that cannot be read
		p, readable := payload.(P)
		return readable && matches(p)
	})
}

// addToldByTurns adds what an offer's earlier signatures and forwardings say, under the names that toldByEvents gives them.
func (o offerRow) addToldByTurns(all map[string]told) {
	for _, s := range o.EarlierSignatures {
		all[partialSignatureName(o.ID, s.Position)] = told{about: o.about, words: signedWords(s.Name, s.PDFSHA256, s.Proof)}
	}
	forwardings := 0
	for _, t := range o.LaterTurns {
		if t.Forwarded {
			forwardings++
			all[forwardingName(o.ID, forwardings)] = told{words: fmt.Sprint(t.Position, t.Name, t.Email, t.Outside)}
		}
	}
}

func partialSignatureName(offerID uuid.UUID, position int) string {
	return fmt.Sprintf("signature %d on offer %s", position, offerID)
}

func forwardingName(offerID uuid.UUID, number int) string {
	return fmt.Sprintf("forwarding %d of offer %s", number, offerID)
}

func signedWords(name, pdfSHA256 string, proof offer.Proof) string {
	return fmt.Sprintf("%s %s %s", name, pdfSHA256, cmp.Or(proof, offer.ByLink))
}
