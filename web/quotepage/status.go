// Package quotepage draws a quote: where it stands, its terms and its timeline.
package quotepage

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"firmquote/internal/core/document"
	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/sales/approval"
	"firmquote/internal/sales/offer"
	"firmquote/internal/sales/quote"
	"firmquote/web/kit"
)

// Title is a quote's number, which never stands without its revision.
func Title(number string, revision int) string {
	return fmt.Sprintf("%s · revision %d", number, revision)
}

// Heading titles a page by the quote's customer, with the number and revision beside it and the total below.
func Heading(number string, revision int, t terms.Terms) kit.Heading {
	return kit.Heading{
		Back:  kit.Link{Label: "Quotes", Href: "/quotes"},
		Title: t.Customer.Name, Reference: Title(number, revision), Figure: document.English(t).Headline(),
	}
}

func (p Page) heading(ctx context.Context) kit.Heading {
	heading := Heading(p.Number, p.Revision, p.FinalTerms())
	heading.Badge = kit.Badge(quoteBadge(ctx, p.QuotePage))
	if choice := document.English(p.FinalTerms()).DefaultChoice(); choice != "" {
		heading.Subtitle = "For " + choice
	}
	return heading
}

// Path is a quote's address.
func Path(id fmt.Stringer) string { return "/quotes/" + id.String() }

// Badge is the quote's badge for another page. It is worded as it is drawn, which is when the reader's zone is known.
func Badge(q offer.QuotePage) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error { return kit.Badge(quoteBadge(ctx, q)).Render(ctx, w) })
}

// quoteBadge words a quote's badge. It never says a bare "Approved".
func quoteBadge(ctx context.Context, q offer.QuotePage) (kit.Tone, string) {
	switch {
	case q.Status == quote.Cancelled:
		return kit.Neutral, "Cancelled"
	case q.Status != quote.Draft:
		return OfferBadge(*q.Latest)
	}
	var approvers []string
	var first approval.Condition
	var unmet []approval.Condition
	for _, c := range q.Readiness.Conditions {
		switch {
		case c.Rule == "":
		case c.State != approval.Passed:
			unmet = append(unmet, c)
		default:
			approvers = append(approvers, c.Approval.Giver())
			if first.Until.IsZero() || c.Until.Before(first.Until) {
				first = c
			}
		}
	}
	if counter, found := counterOn(q, unmet); found {
		return kit.Warning, "Countered by " + counter.By
	}
	if len(unmet) > 0 {
		return unapproved(unmet)
	}
	tone, words := kit.Neutral, "Draft, needs no approval"
	if len(approvers) > 0 {
		slices.Sort(approvers)
		names := strings.Join(slices.Compact(approvers), " and ")
		tone, words = kit.Success, fmt.Sprintf("Revision %d approved by %s until %s", q.Revision, names, kit.DateText(ctx, first.Until))
	}
	if !q.Readiness.Ready {
		return kit.Warning, words + "; Send is blocked"
	}
	return tone, words
}

// counterOn finds a counter-offer that stands in place of a rejection of these terms.
func counterOn(q offer.QuotePage, unmet []approval.Condition) (approval.RoomStatus, bool) {
	for _, room := range q.Readiness.Rooms {
		isRejected := func(c approval.Condition) bool { return c.Rule == room.Rule && c.State == approval.Blocked }
		if room.Counter && room.TermsHash == q.TermsHash && room.State == approval.Outside && slices.ContainsFunc(unmet, isRejected) {
			return room, true
		}
	}
	return approval.RoomStatus{}, false
}

var lapses = map[reason.Code]string{
	reason.ApprovalRejected:   "Rejected",
	reason.ApprovalWithdrawn:  "Approval withdrawn",
	reason.ApprovalExpired:    "Approval expired",
	reason.AboveCurrentLimit:  "Approval no longer counts: the policy changed",
	reason.ApproverLostRole:   "Approval no longer counts: the approver lost the role",
	reason.NoEligibleApprover: "Nobody may approve this",
	reason.NoRate:             "Draft, needs an exchange rate",
}

// unapproved tells the worst news among the rules, or else names everyone who is waited for.
func unapproved(unmet []approval.Condition) (kit.Tone, string) {
	var holders []string
	for _, c := range unmet {
		if words := Lapse(c.Code, c.Approval); words != "" && c.State != approval.Waiting && c.State != approval.ToDo {
			return kit.Danger, words
		} else if c.State == approval.Waiting && !slices.Contains(holders, c.Who) {
			holders = append(holders, c.Who)
		}
	}
	if len(holders) > 0 {
		return kit.Pending, "Waiting for " + strings.Join(holders, ", and for ")
	}
	for _, c := range unmet {
		if words := Lapse(c.Code, c.Approval); words != "" { // at a stage that is not open yet
			return kit.Danger, words
		}
	}
	return kit.Warning, "Draft, needs approval"
}

// OfferBadge words what is known of an offer, and no more.
func OfferBadge(o offer.Offer) (kit.Tone, string) {
	switch o.State {
	case offer.Queued, offer.Started:
		if o.Note != "" && o.State == offer.Queued {
			return kit.Warning, "Not sent yet, will try again"
		}
		return kit.Pending, "Sending"
	case offer.Delivered:
		if o.ResendIsTroubled() && o.Delivery.ID != o.ID {
			return kit.Warning, "Sent, but not to the next signer"
		}
		if o.ResendIsTroubled() {
			return kit.Warning, "Sent, but the resend has not gone through"
		}
		if o.LinkOpenedAt != nil {
			return kit.Info, "Sent, link opened"
		}
		return kit.Info, "Sent"
	case offer.Bounced:
		return kit.Danger, "Bounced"
	case offer.Unknown:
		return kit.Warning, "Delivery unknown"
	case offer.Failed:
		return kit.Danger, "Not sent"
	case offer.Declined:
		return kit.Danger, "Declined"
	case offer.Expired:
		return kit.Neutral, "Expired"
	case offer.Signed:
		if o.Booking == offer.Pending && o.AwaitsCountersignature() {
			return kit.Pending, "Signed, not yet countersigned"
		}
		return bookingTones[o.Booking], "Signed, " + bookingWords[o.Booking]
	}
	return kit.Neutral, "Stopped"
}

var (
	bookingTones = map[offer.Booking]kit.Tone{
		offer.Pending: kit.Pending, offer.Booked: kit.Success, offer.Held: kit.Warning, offer.Refused: kit.Danger,
	}
	bookingWords = map[offer.Booking]string{
		offer.Pending: "booking pending", offer.Booked: "booked", offer.Held: "booking held", offer.Refused: "booking refused",
	}
)
