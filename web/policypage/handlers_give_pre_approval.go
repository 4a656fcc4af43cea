package policypage

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"firmquote/internal/core/money"
	"firmquote/internal/core/paging"
	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/customer"
	"firmquote/internal/org/user"
	"firmquote/internal/sales/approval"
	"firmquote/web/kit"
	"firmquote/web/site"
)

// preApprovalRules lists the discount rules that name a user.
func preApprovalRules(document policy.Document, user user.User) (options []kit.Option) {
	for _, rule := range document.Rules {
		if entry, named := rule.BestEntryFor(user.Person); named && rule.Measure.IsDiscount() {
			hint := fmt.Sprintf("Applies above %s%%. You may approve %s.", rule.Above, cmp.Or(rule.Reach(entry, ""), "any discount"))
			options = append(options, kit.Option{Value: rule.ID, Label: rule.Title(), Hint: hint})
		}
	}
	return options
}

func (h *Handlers) preApprovalGiving(c *site.Context) (g Giving, err error) {
	current, err := h.Policies.Get(c.Ctx, c.User, 0)
	if err != nil {
		return g, err
	}
	if g.Rules = preApprovalRules(current.Document, c.User); len(g.Rules) == 0 {
		return g, reason.NotApprover.Errf("Only someone whom a discount rule names may give a pre-approval.")
	}
	seller, err := h.Company.Get(c.Ctx)
	g.Latest = seller.Now.Add(current.Document.Lifetime())
	return g, err
}

func (h *Handlers) newPreApproval(c *site.Context) error {
	g, err := h.preApprovalGiving(c)
	if err != nil {
		return err
	}
	users, err := h.People.List(c.Ctx, c.User)
	if err != nil {
		return err
	}
	for _, user := range users {
		if user.Has(policy.Rep) && user.ID != c.User.ID {
			g.Reps = append(g.Reps, kit.Option{Value: user.Email, Label: user.Name})
		}
	}
	accounts, err := h.Customers.List(c.Ctx, c.User, customer.Filter{}, paging.Request{Limit: paging.MaxLimit})
	if err != nil {
		return err
	}
	for _, account := range accounts.Items {
		g.Customers = append(g.Customers, kit.Option{Value: account.ID, Label: account.Name})
	}
	return c.Page(Give(g, c.Fields(c.Request.URL.Query())))
}

func (h *Handlers) givePreApproval(c *site.Context) error {
	g, err := h.preApprovalGiving(c)
	if err != nil {
		return err
	}
	var f reason.Faults
	account, err := h.preApprovalCustomer(c, &f)
	if err != nil {
		return err
	}
	bounds := approval.Bounds{
		Rule: c.Form.Get("rule"), CustomerID: account.ID, Holder: cmp.Or(c.Form.Get("holder"), account.Owner),
		Comment: c.Form.Get("comment"),
		UpTo:    f.Require("upTo", money.TypedPercent(&f, "upTo", c.Form.Get("upTo")), "Enter the largest discount."),
	}
	if account.ID != "" {
		f.Require("holder", bounds.Holder, "The account has no owner. Choose a rep.")
	}
	// What is no count becomes zero, which is refused as out of range.
	bounds.MaxUses, _ = strconv.Atoi(money.TypedWhole(&f, "maxUses", c.Form.Get("maxUses")))
	bounds.ExpiresAt = readLastDay(&f, c.Form.Get("expiresAt"), g.Latest)
	if len(f) > 0 {
		return h.refuseBounds(c, bounds, f)
	}
	given, err := h.Approvals.PreApprove(c.Ctx, c.User, bounds)
	confirmation := "The pre-approval is given. " + cmp.Or(given.Curtailed, "The rep can use it from the quote's page.")
	return c.Finish(err, h.newPreApproval, "/pre-approvals", confirmation)
}

// refuseBounds shows the form's own faults together with those that giving it would find.
func (h *Handlers) refuseBounds(c *site.Context, bounds approval.Bounds, f reason.Faults) error {
	others, err := h.Approvals.BoundsFaults(c.Ctx, c.User, bounds)
	if err != nil {
		return err
	}
	for _, fault := range others {
		ownerUnknown := fault.Field == "holder" && bounds.Holder == ""
		if f.At(fault.Field) == "" && !ownerUnknown {
			f = append(f, fault)
		}
	}
	return c.Redraw(f.Err(), h.newPreApproval)
}

// readLastDay is the end of a typed day. On the latest day it is when an approval would end, which is before midnight.
func readLastDay(f *reason.Faults, typed string, latest time.Time) time.Time {
	lastDay, err := time.Parse(time.DateOnly, typed)
	if err != nil {
		f.Add("expiresAt", "Enter the last day, like %s.", latest.Format(time.DateOnly))
		return time.Time{}
	}
	if typed == latest.Format(time.DateOnly) {
		return latest
	}
	return terms.EndOfDay(lastDay, latest.Location().String())
}

// preApprovalCustomer finds the customer by its id or its whole name.
func (h *Handlers) preApprovalCustomer(c *site.Context, f *reason.Faults) (customer.Customer, error) {
	typed := f.Require("customerId", f.Line("customerId", c.Form.Get("customerId"), reason.MaxName), "Enter the customer.")
	if typed == "" {
		return customer.Customer{}, nil
	}
	if account, err := h.Customers.Get(c.Ctx, c.User, typed); !reason.Is(err, reason.NotFound) {
		return account, err
	}
	similar, err := h.Customers.List(c.Ctx, c.User, customer.Filter{Search: typed, NamesOnly: true}, paging.Request{Limit: paging.MaxLimit})
	named := slices.DeleteFunc(slices.Clone(similar.Items), func(account customer.Customer) bool {
		return !strings.EqualFold(account.Name, typed)
	})
	if len(named) == 1 {
		return named[0], err
	}
	var guesses []string
	for _, account := range similar.Items[:min(5, len(similar.Items))] {
		guesses = append(guesses, account.Name+" ("+account.ID+")")
	}
	if len(guesses) == 0 {
		f.Add("customerId", "No customer has that name or id.")
	} else {
		f.Add("customerId", "Enter the whole name, or the id. Did you mean %s?", strings.Join(guesses, " or "))
	}
	return customer.Customer{}, err
}
