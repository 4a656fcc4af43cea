package audit

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"firmquote/internal/core/policy"
	"firmquote/internal/platform/event"
	"firmquote/internal/sales/offer"
)

func (x *examination) checkOffer(i int, o offerRow) {
	name := "offer " + o.ID.String()
	x.require(x.isRevision(o.about), "%s is of terms that are not revision %d", name, o.Revision)
	if i > 0 {
		before := x.Offers[i-1]
		ended := !before.EndedAt.IsZero() && !x.certainlyAfter(before.EndedAt, o.ClaimedAt)
		x.require(ended, "%s was claimed while another offer was live", name)
	}
	x.checkClaim(name, o)
	x.checkEnding(name, o)
	x.checkMails(name, o)
	x.checkTries(name, o)
	x.checkTurns(name, o)
	x.checkDocuments(name, o)
	x.checkAcceptance(name, o)
	x.checkPapers(name, o)
	x.checkCountersignature(name, o)
	x.checkQuestions(name, o)
	x.checkOfferedContract(name, o)
}

func (x *examination) checkClaim(name string, o offerRow) {
	c, recorded := find(x.Checks, func(c checkRow) bool { return c.ID == o.CheckID })
	if !x.require(recorded, "%s rests on no recorded send check", name) ||
		!x.require(c.Outcome == policy.Allowed, "%s rests on a send check whose outcome is %s", name, c.Outcome) {
		return
	}
	x.require(c.TermsHash == o.TermsHash, "%s carries other terms than were checked", name)
	bySender := c.Occasion == string(offer.OnSend) && !c.Facts.Delivered && c.SenderID == o.SenderID
	x.require(bySender && !x.certainlyAfter(c.CheckedAt, o.ClaimedAt),
		"%s rests on a send check that was not made for it", name)
	for _, id := range c.ApprovalIDs {
		if a, recorded := x.approval(id); x.require(recorded, "%s rests on approval %s, which is not on record", name, id) {
			x.require(a.TermsHash == o.TermsHash, "%s rests on approval %s, which is of other terms", name, id)
			back := x.takenBack(a)
			stood := back.IsZero() || x.possiblyAfter(back, o.ClaimedAt)
			x.require(stood, "%s rests on approval %s, which was withdrawn or rejected before it", name, id)
		}
	}
}

func (x *examination) checkTries(name string, o offerRow) {
	x.require(len(o.Tries) == o.Try, "%s counts %d tries, and %d are on record", name, o.Try, len(o.Tries))
	for i := 1; i < len(o.Tries); i++ {
		x.require(slices.ContainsFunc(x.Checks, func(c checkRow) bool {
			return c.Outcome == policy.Allowed && c.TermsHash == o.TermsHash &&
				x.possiblyAfter(c.CheckedAt, o.Tries[i-1].StartedAt) && !x.certainlyAfter(c.CheckedAt, o.Tries[i].StartedAt)
		}), "try %d of %s had no allowed check of its own", i+1, name)
	}
}

func (x *examination) checkDocuments(name string, o offerRow) {
	var sent string
	for _, d := range o.Documents {
		pdf, err := x.source.pdf(o.ID, d.Kind)
		if x.isErasedFile(d.SHA256, err) {
			if d.Kind == "offer" {
				sent = d.SHA256
			}
			continue
		}
		if !x.found(err, "the %s PDF of %s is missing", d.Kind, name) {
			continue
		}
		actual := checksum(pdf)
		x.require(actual == d.SHA256, "the %s PDF of %s does not match its hash", d.Kind, name)
		x.checkSeal(name, d, pdf)
		if d.Kind == "offer" {
			sent = actual
		}
	}
	x.require(o.Try == 0 || sent != "", "%s was mailed, and its PDF is not on record", name)
	for _, signature := range o.signatures() {
		x.require(signature.PDFSHA256 == sent, "the signature on %s does not match its stored PDF", name)
	}
	if o.Signature == nil {
		x.require(o.State != string(offer.Signed), "%s is signed, and has no signature", name)
	} else {
		x.require(o.State == string(offer.Signed), "%s has a signature, and is %s", name, o.State)
	}
}

// orderOffers puts the offers in the order of their claims in the timeline, which a clock that was set back cannot change.
func (x *examination) orderOffers() {
	place := map[uuid.UUID]int{}
	for i, e := range x.timeline {
		if e.Type != event.Claim {
			continue
		}
		payload, _ := event.Decode(e.Type, e.Detail) // checkTimeline reports one that cannot be read
		if claim, ok := payload.(event.Claimed); ok {
			place[claim.OfferID] = i
		}
	}
	slices.SortStableFunc(x.Offers, func(a, b offerRow) int { return cmp.Compare(place[a.ID], place[b.ID]) })
}
