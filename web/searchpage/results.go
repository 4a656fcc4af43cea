package searchpage

import (
	"context"
	"net/url"
	"regexp"
	"slices"

	"github.com/a-h/templ"

	"firmquote/internal/core/money"
	"firmquote/internal/core/policy"
	"firmquote/internal/core/search"
	"firmquote/internal/insight/dashboard"
	"firmquote/internal/org/user"
	"firmquote/internal/sales/quote"
	"firmquote/web/contractpage"
	"firmquote/web/customerpage"
	"firmquote/web/kit"
	"firmquote/web/listpage"
	"firmquote/web/quotepage"
	"firmquote/web/reportpage"
)

// results is one search. Its form holds what was typed, and the refusal if that was past the limits.
type results struct {
	dashboard.Found
	form   kit.Fields
	reader user.User
}

// group is the hits of one kind.
type group struct {
	name string
	hits []hit
}

type hit struct {
	icon                kit.IconName
	href, title, detail string
	// amount may be nil.
	amount templ.Component
}

var looksLikeNumber = regexp.MustCompile(`^(?:q[- ]?|ct[- ]?|#)?\d+$`)

// groups has the likeliest kind first, since Enter takes the first hit.
func (r results) groups(ctx context.Context) []group {
	groups := []group{r.pages(ctx), r.customers(), r.quotes(), r.contracts()}
	if looksLikeNumber.MatchString(search.Fold(r.form.Get("q"))) {
		groups = []group{r.quotes(), r.contracts(), r.customers()}
	}
	return slices.DeleteFunc(groups, func(g group) bool { return len(g.hits) == 0 })
}

// pages are those of the reader's navigation, and a few that have no place in it.
func (r results) pages(ctx context.Context) group {
	pages := group{name: "Pages"}
	words, err := search.Parse("q", r.form.Get("q"))
	if err != nil {
		return pages // the form has the refusal
	}
	others := kit.NavGroup{Items: []kit.NavItem{{Label: "Your account", Href: "/account", Icon: kit.IconUsers}}}
	if r.reader.Has(policy.Rep) {
		others.Items = append(others.Items, kit.NavItem{Label: "New quote", Href: "/quotes/new", Icon: kit.IconEdit})
	}
	if r.reader.Has(quote.TemplateUsers...) {
		others.Items = append(others.Items, kit.NavItem{Label: "Quote templates", Href: "/quote-templates", Icon: kit.IconCopy})
	}
	sections := append(slices.Clone(kit.FrameOf(ctx).Nav), others)
	if len(words) > 0 {
		sections = append(sections, r.reports())
	}
	var underHeading []hit
	for _, section := range sections {
		for _, item := range section.Items {
			switch page := (hit{icon: item.Icon, href: item.Href, title: item.Label}); {
			case words.BeginWordsOf(item.Label):
				pages.hits = append(pages.hits, page)
			case words.BeginWordsOf(section.Label, item.Label, otherNames[item.Href]):
				underHeading = append(underHeading, page)
			}
		}
	}
	pages.hits = append(pages.hits, underHeading...)
	return pages
}

// otherNames is what else people call a page.
var otherNames = map[string]string{
	"/price-lists": "price lists products catalogue catalog", "/renewals": "contracts subscriptions", "/customers": "accounts prospects",
	"/delegations": "away holiday vacation cover", "/users": "people roles invite", "/account": "settings profile API tokens sessions",
	"/organisation": "organization teams managers", "/company": "logo brand sellers",
}

// reports lie a click beyond the navigation, so they show only when asked for.
func (r results) reports() kit.NavGroup {
	reports := kit.NavGroup{Label: "Reports"}
	if r.reader.Has(user.QuoteReaders...) {
		for _, report := range reportpage.Reports {
			reports.Items = append(reports.Items, kit.NavItem{Label: report.Label, Href: report.Href, Icon: kit.IconChart})
		}
	}
	return reports
}

func (r results) customers() group {
	customers := group{name: "Customers"}
	for _, c := range r.Customers {
		detail := c.ID
		if c.OwnerName != "" {
			detail += " · " + c.OwnerName
		}
		customers.hits = append(customers.hits, hit{icon: kit.IconBuilding, href: customerpage.Path(c.ID), title: c.Name, detail: detail})
	}
	if r.MoreCustomers {
		customers.hits = append(customers.hits, r.all("All matching customers", "/customers"))
	}
	return customers
}

func (r results) quotes() group {
	quotes := group{name: "Quotes"}
	for _, q := range r.Quotes {
		quotes.hits = append(quotes.hits, hit{
			icon: kit.IconDocument, href: quotepage.Path(q.ID), title: q.CustomerName,
			detail: q.Number + " · " + listpage.StatusLabel(q.Status), amount: kit.Amount(q.Currency, money.Decimal(q.Total)),
		})
	}
	if r.MoreQuotes {
		quotes.hits = append(quotes.hits, r.all("All matching quotes", "/quotes"))
	}
	return quotes
}

func (r results) contracts() group {
	contracts := group{name: "Contracts"}
	for _, c := range r.Contracts {
		detail := c.Number
		if c.Invoice != "" {
			detail += " · Invoice " + c.Invoice
		}
		if c.OneOff {
			detail += " · One-off sale"
		}
		detail += " · " + contractpage.Dates(c.StartDate, c.EndDate, c.OneOff)
		contracts.hits = append(contracts.hits, hit{
			icon: kit.IconSign, href: contractpage.Path(c.ID), title: c.CustomerName, detail: detail,
		})
	}
	return contracts
}

// all leads to a list with the same search.
func (r results) all(title, path string) hit {
	return hit{icon: kit.IconNext, title: title, href: path + "?" + url.Values{"q": {r.form.Get("q")}}.Encode()}
}
