package editorpage

import (
	"cmp"
	"net/url"

	"firmquote/internal/core/money"
	"firmquote/internal/core/paging"
	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/customer"
	"firmquote/web/site"
)

const resultsShown = 10

func (h *Handlers) findProducts(c *site.Context, e *Editor, typed string) (*Found[terms.Product], error) {
	products, _, err := h.Quotes.SearchProducts(c.Ctx, c.User, e.ID, e.PricedFor(), typed, resultsShown+1)
	return &Found[terms.Product]{Items: products[:min(len(products), resultsShown)], More: len(products) > resultsShown}, err
}

func (h *Handlers) findCustomers(c *site.Context, typed string) (*Found[customer.Customer], error) {
	if err := c.User.Require(policy.Rep); err != nil {
		return nil, err
	}
	filter := customer.Filter{Search: typed, NamesOnly: true, Mine: true}
	page, err := h.Customers.List(c.Ctx, c.User, filter, paging.Request{Limit: resultsShown})
	return &Found[customer.Customer]{Items: page.Items, More: page.Next != ""}, err
}

func (h *Handlers) productOptions(c *site.Context) error {
	e := &Editor{Form: Form{Values: url.Values{"customerId": {c.Query("customerId")}, "currency": {c.Query("currency")}}}}
	if c.Query("quoteId") != "" {
		e.ID = site.ParseID(c.Query("quoteId"))
	}
	found, err := h.findProducts(c, e, c.Query("q"))
	if err != nil {
		return err
	}
	return c.Fragment(Products(*found, money.Currency(c.Query("currency"))))
}

func (h *Handlers) customerOptions(c *site.Context) error {
	found, err := h.findCustomers(c, c.Query("q"))
	if err != nil {
		return err
	}
	return c.Fragment(Customers(*found))
}

// searchProducts adds the product at once when it alone matches, and its whole SKU was typed.
func (h *Handlers) searchProducts(c *site.Context, e *Editor) error {
	typed := c.Form.Get("productSearch")
	found, err := h.findProducts(c, e, typed)
	if err != nil {
		return err
	}
	if len(found.Items) == 1 && terms.Key(found.Items[0].SKU) == terms.Key(typed) {
		addProduct(e, found.Items[0].SKU)
	} else {
		e.Products, e.Focus = found, "productSearch"
	}
	return nil
}

func addProduct(e *Editor, sku string) {
	e.Values.Del("productSearch")
	e.Focus = e.Add(Row{DraftLine: terms.DraftLine{SKU: sku, Quantity: "1"}}).Name("quantity")
}

// setCustomer also takes the customer's currency and first contact.
func (h *Handlers) setCustomer(c *site.Context, e *Editor, id string) error {
	account, err := h.Customers.Get(c.Ctx, c.User, id)
	if reason.Is(err, reason.NotFound) {
		return notYourAccount(id)
	}
	if err != nil {
		return err
	}
	if !account.WorkedBy(c.User) && account.ID != e.Values.Get("customerId") {
		return notYourAccount(id)
	}
	e.Values.Del("customerSearch")
	if account.ID == e.Values.Get("customerId") {
		return nil
	}
	seller, err := h.Company.Get(c.Ctx)
	if err != nil {
		return err
	}
	e.Values.Set("customerId", account.ID)
	e.setCurrency(string(cmp.Or(account.Currency, seller.Currency)))
	e.setSigners(nil)
	e.SetRecipient(append(account.Contacts, terms.Recipient{})[0])
	return nil
}

func notYourAccount(id string) error {
	return reason.Invalid.Errf("None of your accounts has the id %.100q. "+
		"Choose one of yours, or ask finance or an admin to add it or make you its owner.", id)
}

func (h *Handlers) setContact(c *site.Context, e *Editor, email string) error {
	account, err := h.Customers.Get(c.Ctx, c.User, e.Values.Get("customerId"))
	for _, contact := range account.Contacts {
		if contact.Email == email {
			e.SetRecipient(contact)
		}
	}
	return err
}
