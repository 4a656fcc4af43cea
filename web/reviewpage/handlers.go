package reviewpage

import (
	"cmp"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"firmquote/internal/core/reason"
	"firmquote/internal/org/user"
	"firmquote/internal/sales/approval"
	"firmquote/web/kit"
	"firmquote/web/quotepage"
	"firmquote/web/site"
)

// Handlers serves these pages.
type Handlers struct {
	Approvals *approval.Service
	People    *user.Service
	QuotePage *quotepage.Handlers
}

// Routes adds the pages to a router.
func (h *Handlers) Routes(r site.Router) {
	r.Get("/approvals", h.showQueue)
	r.Get("/quotes/{id}/review", h.showReview)
	r.Get("/quotes/{id}/review/news", h.showReviewNews)
	r.Post("/quotes/{id}/approvals", h.orReadBack(h.approve))
	r.Post("/quotes/{id}/rejections", h.orReadBack(h.reject))
	r.Post("/quotes/{id}/approvals/{approvalId}/withdrawal", h.withdraw)
	r.Get("/quotes/{id}/review/room", h.showReadBack)
	r.Post("/quotes/{id}/rooms/{roomId}/withdrawal", h.withdrawRoom)
	r.Post("/quotes/{id}/approval-requests", h.requestApproval)
	r.Post("/quotes/{id}/request-recall", h.recallRequest)
	r.Post("/quotes/{id}/pre-approval-uses", h.usePreApproval)
	r.Post("/quotes/{id}/comments", h.comment)
}

// showReview opens on the difference from whatever terms the reader had before them.
func (h *Handlers) showReview(c *site.Context) error {
	review, err := h.Approvals.Review(c.Ctx, c.User, c.ID("id"), cmp.Or(c.Form.Get("reviewedTermsHash"), c.Query("shown")))
	if err != nil {
		return err
	}
	badge, err := h.badge(c, review)
	if err != nil {
		return err
	}
	if c.Form.Has("readBack") {
		return c.Page(Review(review, badge, c.User, c.Fields(c.Form)))
	}
	query := c.Request.URL.Query() // after a question, it holds the rules that were ticked
	return c.Page(Review(review, badge, c.User, c.Fields(ticks(query))))
}

// badge is the one on the quote's own page, unless the quote waits for the reader.
func (h *Handlers) badge(c *site.Context, review approval.Review) (templ.Component, error) {
	if len(review.Asks) > 0 && review.Request != nil {
		return kit.Badge(kit.Pending, "Waiting for your decision"), nil
	}
	page, err := h.QuotePage.Offers.QuotePage(c.Ctx, c.User, review.Quote.ID)
	if err != nil {
		return nil, err
	}
	return quotepage.Badge(page), nil
}

// ticks are the fields that say which rules a form offered, and which of them were ticked.
// The view of the queue that led here travels with them.
func ticks(form url.Values) url.Values {
	return url.Values{"choosing": form["choosing"], "offered": form["offered"], "rule": form["rule"], queueField: form[queueField]}
}

func (h *Handlers) showReviewNews(c *site.Context) error {
	since, _ := strconv.ParseInt(c.Query("since"), 10, 64) // with no number, everything is news
	news, err := h.Approvals.News(c.Ctx, c.User, c.ID("id"), since)
	if err != nil {
		return err
	}
	return c.Fragment(News(quotepage.Path(c.ID("id")), c.Query("shown"), news))
}

func postedDecision(c *site.Context) (approval.Decision, error) {
	decision := approval.Decision{
		ReviewedTermsHash: c.Form.Get("reviewedTermsHash"), Rules: c.Form["rule"], Comment: c.Form.Get("comment"),
		ReviewedApprovalIDs: []uuid.UUID{},
	}
	for _, id := range c.Form["reviewedApprovalId"] {
		decision.ReviewedApprovalIDs = append(decision.ReviewedApprovalIDs, site.ParseID(id))
	}
	if c.Form.Has("choosing") && len(decision.Rules) == 0 {
		return decision, reason.Field("rule", "Tick what your decision covers.")
	}
	room, err := typedRoom(c.Form)
	decision.Room = room
	return decision, err
}

func (h *Handlers) approve(c *site.Context) error {
	decision, err := postedDecision(c)
	if err != nil {
		return c.Redraw(err, h.showReview)
	}
	given, err := h.Approvals.Approve(c.Ctx, c.User, c.ID("id"), decision)
	if err != nil {
		return c.Redraw(err, h.showReview)
	}
	left := h.outstanding(c)
	words := fmt.Sprintf("You approved revision %d of %s. It counts for those exact terms only.", given[0].Revision, left.Number)
	if decision.Room != nil {
		words = fmt.Sprintf("You approved revision %d of %s, with room. You are told when it is used.", given[0].Revision, left.Number)
	}
	return c.Redirect(h.nextReview(c), words+stillNeeded(left))
}

// outstanding also names the quote, since the confirmation stands above other requests.
func (h *Handlers) outstanding(c *site.Context) approval.Outstanding {
	left, err := h.Approvals.Outstanding(c.Ctx, c.User, c.ID("id"))
	if err != nil {
		return approval.Outstanding{Number: "the quote"} // the decision stands, and must not look as if it failed
	}
	return left
}

func stillNeeded(left approval.Outstanding) string {
	if len(left.Rules) == 0 {
		return ""
	}
	const maxNamed = 3
	rules := strings.Join(left.Rules[:min(len(left.Rules), maxNamed)], ", ")
	if more := len(left.Rules) - maxNamed; more > 0 {
		rules += fmt.Sprintf(" and %d more", more)
	}
	if left.Holders == "" {
		return " Still not approved, and with nobody yet: " + rules + "."
	}
	return " Still not approved: " + rules + ". The request is with " + left.Holders + "."
}

func (h *Handlers) reject(c *site.Context) error {
	decision, err := postedDecision(c)
	if err == nil {
		_, err = h.Approvals.Reject(c.Ctx, c.User, c.ID("id"), decision)
	}
	words := "You rejected the terms of %s. The rep gets your comment."
	if decision.Room != nil {
		words = "You countered on %s. You are told if the rep takes it."
	}
	return c.Finish(err, h.showReview, h.nextReview(c), fmt.Sprintf(words, h.outstanding(c).Number))
}

func (h *Handlers) withdraw(c *site.Context) error {
	_, err := h.Approvals.Withdraw(c.Ctx, c.User, c.ID("id"), c.ID("approvalId"), c.Form.Get("reason"))
	return h.QuotePage.BackToQuote(c, err, "The approval is withdrawn.")
}

func (h *Handlers) requestApproval(c *site.Context) error {
	_, err := h.Approvals.Request(c.Ctx, c.User, c.ID("id"), c.Form.Get("termsHash"), c.Form.Get("comment"))
	return h.QuotePage.BackToQuote(c, err, "You asked for approval. You get an e-mail when it is decided.")
}

func (h *Handlers) recallRequest(c *site.Context) error {
	return h.QuotePage.BackToQuote(c, h.Approvals.Recall(c.Ctx, c.User, c.ID("id")), "The request is recalled.")
}

func (h *Handlers) usePreApproval(c *site.Context) error {
	_, err := h.Approvals.UsePreApproval(c.Ctx, c.User, c.ID("id"), site.ParseID(c.Form.Get("preApprovalId")), c.Form.Get("termsHash"))
	return h.QuotePage.BackToQuote(c, err, "The pre-approval now covers these terms.")
}

func (h *Handlers) comment(c *site.Context) error {
	err := h.Approvals.Comment(c.Ctx, c.User, c.ID("id"), c.Form.Get("comment"))
	if c.Form.Get("from") == "review" {
		back := quotepage.Path(c.ID("id")) + "/review"
		if shown := c.Form.Get("reviewedTermsHash"); shown != "" {
			query := ticks(c.Form)
			query.Set("shown", shown)
			back += "?" + query.Encode()
		}
		return c.Finish(err, h.showReview, back, "Your comment is added.")
	}
	return h.QuotePage.BackToQuote(c, err, "Your comment is added.")
}
