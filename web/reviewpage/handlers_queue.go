package reviewpage

import (
	"net/url"

	"firmquote/internal/core/paging"
	"firmquote/internal/core/reason"
	"firmquote/internal/sales/approval"
	"firmquote/web/listpage"
	"firmquote/web/quotepage"
	"firmquote/web/site"
)

// queueField carries the queue's filters and order through a review, so that the next request is the next of that view.
const queueField = "queue"

// queueView is the filters that are set, as a query string.
func queueView(query url.Values) string {
	view := url.Values{}
	for _, name := range []string{"q", "owner", "team", "minTotal", "sort"} {
		if value := query.Get(name); value != "" {
			view.Set(name, value)
		}
	}
	return view.Encode()
}

func queueFilter(query url.Values) approval.QueueFilter {
	return approval.QueueFilter{
		Search: query.Get("q"), Owner: query.Get("owner"), Team: query.Get("team"),
		MinTotal: query.Get("minTotal"), Sort: approval.QueueOrder(query.Get("sort")),
	}
}

func reviewPath(r approval.Requested, view string) string {
	path := quotepage.Path(r.QuoteID) + "/review"
	if view == "" {
		return path
	}
	return path + "?" + url.Values{queueField: {view}}.Encode()
}

func (h *Handlers) showQueue(c *site.Context) error {
	query := c.Request.URL.Query()
	filter := queueFilter(query)
	page := QueuePage{Filters: c.Filters(), Narrowed: filter.IsNarrowed(), View: queueView(query), First: query.Get("cursor") == ""}
	queue, summary, err := h.Approvals.QueueWithSummary(c.Ctx, c.User, filter, c.Paging())
	if reason.Is(err, reason.Invalid) { // the form stays, to be corrected
		page.Filters.Refusal, c.Refused.Refusal = reason.Of(err), reason.Of(err)
	} else if err != nil {
		return err
	}
	if page.Owners, err = listpage.ReadReps(c.Ctx, h.People, c.User); err != nil {
		return err
	}
	if page.Teams, err = h.People.Teams(c.Ctx, c.User); err != nil {
		return err
	}
	page.Requests, page.Summary, page.Pager = queue.Items, summary, c.Pager(queue.Next)
	return c.Page(Queue(page))
}

// nextReview is where a decision leads: to the first request that still waits for its maker, or else to their queue.
func (h *Handlers) nextReview(c *site.Context) string {
	query, _ := url.ParseQuery(c.Form.Get(queueField)) // what cannot be read filters nothing
	view := queueView(query)
	// Two, since the quote that was just decided may still wait under another rule.
	queue, err := h.Approvals.FilteredQueue(c.Ctx, c.User, queueFilter(query), paging.Request{Limit: 2})
	if err != nil {
		return "/approvals" // the decision stands, and must not look as if it failed
	}
	for _, next := range queue.Items {
		if next.Yours && next.QuoteID != c.ID("id") {
			return reviewPath(next, view)
		}
	}
	if view == "" {
		return "/approvals"
	}
	return "/approvals?" + view
}
