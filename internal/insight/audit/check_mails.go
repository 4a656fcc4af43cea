package audit

import (
	"slices"

	"github.com/google/uuid"

	"firmquote/internal/core/terms"
	"firmquote/internal/platform/event"
)

// mailRow is one mail about an offer. It is in no leaf, so its recipient is held against the terms, the turns and the timeline.
type mailRow struct {
	ID    uuid.UUID `json:"id"`
	Kind  string    `json:"kind"`
	Label string    `json:"label"`
	Name  string    `json:"name"`
	Email string    `json:"email"`
}

func (m mailRow) isTo(person terms.Recipient) bool {
	return m.Name == person.Name && sameAddress(m.Email, person.Email)
}

func (x *examination) checkMails(name string, o offerRow) {
	if o.isFromFirstArchives() {
		return
	}
	if x.Quote.Erased {
		for _, m := range o.Mails {
			x.require(m.Name == "" && m.Email == "", "the mail %s of %s has a recipient, though the quote was erased", m.ID, name)
		}
		return
	}
	x.checkCopies(name, o)
	s, sound := x.summaries[o.TermsHash]
	if !sound {
		return
	}
	var holders []terms.Recipient
	for i, t := range o.turns() {
		id, holder := t.ID, terms.Recipient{Name: t.Name, Email: t.Email}
		if i == 0 {
			id, holder = o.ID, s.signers[0]
		}
		holders = append(holders, holder)
		mailed := slices.ContainsFunc(o.Mails, func(m mailRow) bool { return m.ID == id && m.Kind == "offer" && m.isTo(holder) })
		x.require(mailed, "the mail with link %d of %s is not to the person whose turn it was", i+1, name)
	}
	for _, m := range o.Mails {
		x.require(m.Kind == "copy" || slices.ContainsFunc(holders, m.isTo), "the mail %s of %s is to nobody who held its link", m.ID, name)
	}
}

// checkCopies finds each mail that the timeline tells of. A copy may have lost its recipient to an erasure that left the quote.
func (x *examination) checkCopies(name string, o offerRow) {
	lacking := inTimeline(x, func(p event.CopyAttempted) bool {
		return p.OfferID == o.ID && p.To != "" && !slices.ContainsFunc(o.Mails, func(m mailRow) bool {
			return m.Label == p.Document && (m.Email == "" || sameAddress(m.Email, p.To))
		})
	})
	x.require(!lacking, "the timeline shows a copy of %s to someone whom none of its mails is to", name)
}
