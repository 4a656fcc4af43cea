package api

import (
	"context"

	"github.com/google/uuid"

	"firmquote/internal/insight/dashboard"
	"firmquote/internal/org/user"
	"firmquote/internal/sales/approval"
	"firmquote/internal/sales/offer"
)

// Review is what an approver needs to decide the terms with this hash.
type Review struct {
	TermsHash string `json:"termsHash"`
	Terms     Terms  `json:"terms"`
	approval.Review
}

func (s *server) overviewRoutes() {
	approvals, offers := s.area("Approvals"), s.area("Offers")
	handle(approvals.op("GET /quotes/{id}/review", 200, "Read a quote for review"), s.review)
	handle(offers.op("GET /quotes/{id}/readiness", 200, "See what would block a send"),
		func(ctx context.Context, actor user.User, in *ByID) (offer.Readiness, error) {
			return s.Offers.Readiness(ctx, actor, in.ID)
		})
	handle(offers.op("GET /quotes/{id}/checks/{checkId}", 200, "Explain a send check"),
		func(ctx context.Context, actor user.User, in *struct {
			ByID
			CheckID uuid.UUID `path:"checkId"`
		}) (offer.Why, error) {
			return s.Offers.Why(ctx, actor, in.ID, in.CheckID)
		})
	handle(offers.op("GET /attention", 200, "List what needs a person"), s.attention)
	overview := s.area("Overview")
	handle(overview.op("GET /figures", 200, "Read the figures of your home page"), s.figures)
	handle(overview.op("GET /search", 200, "Find quotes, customers and contracts"),
		func(ctx context.Context, actor user.User, in *struct {
			Words string `query:"q" doc:"A quote's, contract's or invoice's number, or words as in the lists of quotes and customers"`
		}) (dashboard.Found, error) {
			return s.Dashboard.Search(ctx, actor, in.Words)
		})
}

func padRequests(requests []approval.Requested) {
	for i, r := range requests {
		pad(r.Currency, &requests[i].Total)
	}
}

func (s *server) review(ctx context.Context, actor user.User, in *ByID) (Review, error) {
	review, err := s.Approvals.Review(ctx, actor, in.ID, "")
	for i, other := range review.Others {
		pad(other.Currency, &review.Others[i].Total)
	}
	for i, paid := range review.Precedent.Paid {
		pad(paid.Then.Currency, &review.Precedent.Paid[i].Then.Price)
		pad(paid.Now.Currency, &review.Precedent.Paid[i].Now.Price)
	}
	return Review{review.Quote.TermsHash, termsBody(review.Quote.Terms), review}, err
}

func (s *server) attention(ctx context.Context, actor user.User, in *Paged) (dashboard.Attention, error) {
	attention, err := s.Dashboard.Attention(ctx, actor, in.request())
	padRequests(attention.Requests)
	for _, offers := range [][]dashboard.Troubled{attention.Bookings, attention.Deliveries} {
		for i, troubled := range offers {
			pad(troubled.Currency, &offers[i].Total)
		}
	}
	return attention, err
}

func (s *server) figures(ctx context.Context, actor user.User, _ *struct{}) (list[dashboard.Figure], error) {
	home, err := s.Dashboard.Home(ctx, actor)
	for _, figure := range home.Figures {
		for i, sum := range figure.Totals {
			pad(sum.Currency, &figure.Totals[i].Total)
		}
	}
	return wholeList(home.Figures, err)
}
