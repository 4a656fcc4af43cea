package audit

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"firmquote/internal/core/terms"
	"firmquote/internal/sales/offer"
	"firmquote/internal/sales/quote"
)

// statusesBeside lists what a quote may be, given the state of its latest offer.
var statusesBeside = map[offer.State][]quote.Status{
	"":              {quote.Draft, quote.Cancelled},
	offer.Queued:    {quote.Sending},
	offer.Started:   {quote.Sending},
	offer.Unknown:   {quote.Sending},
	offer.Delivered: {quote.Sent},
	offer.Bounced:   {quote.Sent},
	offer.Signed:    {quote.Signed},
	offer.Failed:    {quote.Draft, quote.Cancelled},
	offer.Stopped:   {quote.Draft, quote.Cancelled},
	offer.Declined:  {quote.Declined, quote.Draft, quote.Cancelled},
	offer.Expired:   {quote.Expired, quote.Draft, quote.Cancelled},
}

func (x *examination) checkQuote() {
	q := x.Quote
	x.require(q.Revision == len(x.Revisions) && x.isRevision(about{q.Revision, q.TermsHash}),
		"its terms are not those of its latest revision")
	x.require(len(x.Revisions) == 0 || q.CreatedBy == x.Revisions[0].AuthorID, "its creator is not the author of its first revision")
	if s, sound := x.summaries[q.TermsHash]; sound {
		column := func(name string, agrees bool) { x.require(agrees, "its column %s disagrees with its terms", name) }
		column("customer_id", q.CustomerID == s.customerID)
		column("currency", q.Currency == s.figures.Currency)
		column("net", decimal(q.Net) == s.totals.Net)
		column("total", decimal(q.Total) == s.totals.Total)
		column("expires_at", q.ExpiresAt.Equal(s.figures.ExpiresAt()))
		column("product_keys", slices.Equal(q.ProductKeys, s.productKeys))
		column("kind", cmp.Or(q.Kind, terms.New) == cmp.Or(s.contract.Kind, terms.New))
		column("figures", s.agreesWith(q.Figures))
	}
	for _, id := range q.ActiveApprovalIDs {
		x.checkActive(id)
	}
	var latest offerRow
	if len(x.Offers) > 0 {
		latest = x.Offers[len(x.Offers)-1]
	}
	status := quote.Status(q.Status)
	x.require(q.SendAttemptID == latest.ID && q.SendCheckID == latest.CheckID, "it does not name its latest offer and that offer's check")
	fits := slices.Contains(statusesBeside[offer.State(latest.State)], status)
	if x.require(fits, "its status is %s, which its offers do not bear out", status) &&
		status != quote.Draft && status != quote.Cancelled {
		x.require(q.TermsHash == latest.TermsHash, "it is %s, and its terms are not those that were offered", status)
	}
}

func (x *examination) checkActive(id uuid.UUID) {
	if a, recorded := x.approval(id); x.require(recorded, "its active approval %s is not on record", id) {
		// After a restore, room also ends on quotes that are past their draft. The approval then stays listed, and no longer counts.
		x.require(x.takenBack(a).IsZero() || x.endedByOperator(a.RoomID), "approval %s is active, though it was withdrawn or rejected", id)
	}
}
