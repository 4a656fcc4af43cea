// Package listpage draws the list of quotes.
package listpage

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"firmquote/internal/core/language"
	"firmquote/internal/core/money"
	"firmquote/internal/core/paging"
	"firmquote/internal/core/policy"
	"firmquote/internal/insight/dashboard"
	"firmquote/internal/sales/approval"
	"firmquote/internal/sales/quote"
	"firmquote/web/kit"
	"firmquote/web/quotepage"
)

// List is one page of quotes.
type List struct {
	Rows    []dashboard.ListRow
	Filters kit.Fields
	Pager   templ.Component
	// Owners are offered to someone who sees other people's quotes.
	Owners                          Reps
	MayWrite, SeesAll, HasTemplates bool
	// Unsorted says why the list is newest first, though another order was asked for.
	Unsorted string
}

var filterNames = []string{"q", "status", "owner", "tag", "customerId", "from", "to", "helping"}

// href is a path with the list's filters and one change to them.
func (l List) href(path, name, value string) string {
	query := url.Values{}
	for _, filter := range append(slices.Clone(filterNames), "sort") {
		if kept := l.Filters.Get(filter); kept != "" && filter != name {
			query.Set(filter, kept)
		}
	}
	if value != "" {
		query.Set(name, value)
	}
	return strings.TrimSuffix(path+"?"+query.Encode(), "?")
}

// filtered reports whether any filter is set, but for those named.
func (l List) filtered(but ...string) bool {
	return slices.ContainsFunc(filterNames, func(name string) bool { return l.Filters.Get(name) != "" && !slices.Contains(but, name) })
}

// shown has the order in which the rows really are.
func (l List) shown() List {
	if l.Unsorted != "" {
		l.Filters.Values = maps.Clone(l.Filters.Values)
		l.Filters.Values.Del("sort")
	}
	return l
}

// advice is for a list that its filters have emptied.
func (l List) advice() string {
	switch {
	case l.Filters.Get("q") != "":
		return "Search finds a quote's number, its customer's name or id, and the name or SKU of a product on it."
	case l.filtered("status"):
		return "Try another status, or clear a filter."
	}
	return "None has this status now."
}

func (l List) newQuote() string {
	if id := l.Filters.Get("customerId"); id != "" {
		return "/quotes/new?customer=" + url.QueryEscape(id)
	}
	return "/quotes/new"
}

func (l List) customer() string {
	if len(l.Rows) > 0 {
		return l.Rows[0].CustomerName
	}
	return l.Filters.Get("customerId")
}

func (l List) tabs() []kit.Tab {
	current := l.Filters.Get("status")
	tabs := []kit.Tab{{Label: "All", Href: l.href("/quotes", "status", ""), Current: current == ""}}
	for _, status := range quote.Statuses {
		tabs = append(tabs, kit.Tab{
			Label: StatusLabel(status), Href: l.href("/quotes", "status", string(status)), Current: current == string(status),
		})
	}
	return tabs
}

// StatusLabel is a status as a tab or a badge says it.
func StatusLabel(status quote.Status) string {
	return strings.ToUpper(string(status[:1])) + string(status[1:])
}

func (l List) columns(sorting kit.Sorting) []kit.Column {
	columns := []kit.Column{
		sorting.Up(kit.Col("Customer"), "customer"), sorting.Down(kit.Col("Quote"), "number"),
		sorting.Down(kit.NumCol("Total"), "total"), kit.Col("Status"),
	}
	if l.SeesAll {
		columns = append(columns, sorting.Up(kit.Col("Owner"), "owner"))
	}
	if len(l.Rows) > 0 && l.Rows[0].Signature != nil {
		return append(columns, kit.Col("Signed on"))
	}
	return append(columns, sorting.Up(kit.Col("Valid until"), "validUntil"), sorting.Down(kit.Col("Edited"), "editedAt"))
}

func (l List) sortKey() string { return paging.Sort(l.Filters.Get("sort")).Key() }

// wideUnlessSortedBy leaves a cell out on a phone, unless the list's order needs it.
func (l List) wideUnlessSortedBy(key string) templ.KeyValue[string, bool] {
	return templ.KV("wide-only", l.sortKey() != key)
}

// total needs no parsing: a padded decimal prints as it is.
func total(row dashboard.ListRow) money.Decimal { return money.Decimal(row.Total) }

// signingDay is in the reader's zone, but for the date on a paper, which is the same for everyone.
func signingDay(ctx context.Context, row dashboard.ListRow) string {
	return cmp.Or(row.Signature.PaperDay(language.English, row.TimeZone), kit.DateText(ctx, row.Signature.SignedAt))
}

// badge is a status in a few words, and a line that bears it out.
type badge struct {
	tone          kit.Tone
	words, detail string
}

func badgeOf(ctx context.Context, row dashboard.ListRow) badge {
	switch {
	case row.Draft != nil:
		draft := draftBadge(ctx, row.Draft)
		if block := customerBlock(row.Draft.Record); block != "" {
			return badge{kit.Danger, block, draft.words}
		}
		return draft
	case row.Offer != nil:
		tone, words := quotepage.OfferBadge(*row.Offer)
		return badge{tone: tone, words: words}
	}
	return badge{tone: kit.Neutral, words: StatusLabel(row.Status)}
}

// customerBlock is what Firmquote's own records hold against sending anything to a customer.
func customerBlock(draft quote.Record) string {
	switch customer := draft.Customer; {
	case customer.FraudFlagged:
		return "Customer flagged for fraud"
	case customer.Closed:
		return "Customer's account is closed"
	case customer.OnHold:
		return "Customer on credit hold"
	}
	return ""
}

// draftBadge says where approval stands. It never says that the quote may be sent, which only a send check knows.
func draftBadge(ctx context.Context, draft *approval.Status) badge {
	holders, unmet := draft.Holders(), draft.Unmet()
	lapsed := slices.IndexFunc(unmet, func(need policy.Requirement) bool { return quotepage.Lapse(need.Blocker, need.Approval) != "" })
	switch {
	case !draft.Now.Before(draft.Record.ExpiresAt):
		return badge{kit.Warning, "Draft, validity passed", ""}
	case len(holders) > 0:
		return badge{kit.Pending, "Waiting for approval", "With " + approval.AnyOf(holders)}
	case lapsed >= 0:
		return badge{kit.Danger, quotepage.Lapse(unmet[lapsed].Blocker, unmet[lapsed].Approval), ""}
	case len(unmet) > 0:
		return badge{kit.Warning, "Draft, needs approval", ""}
	case len(draft.Requirements) == 0:
		return badge{kit.Neutral, "Draft, needs no approval", ""}
	}
	var names []string
	for _, need := range draft.Requirements {
		names = append(names, need.Approval.Giver())
	}
	slices.Sort(names)
	first := slices.MinFunc(draft.Requirements, func(a, b policy.Requirement) int { return a.Until.Compare(b.Until) })
	detail := "By " + strings.Join(slices.Compact(names), " and ") + ", until " + kit.DateText(ctx, first.Until)
	return badge{kit.Success, "This revision is approved", detail}
}
