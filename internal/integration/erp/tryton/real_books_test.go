//go:build tryton

package tryton_test

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"firmquote/internal/app"
	"firmquote/internal/core/money"
	"firmquote/internal/integration/erp/tryton"
	"firmquote/internal/sales/offer"
	"firmquote/test/testkit/apptest"
)

var inCompany = apptest.JSON{"company": 1}

// story is a customer of its own, in Firmquote and in the real Tryton.
type story struct {
	*apptest.World
	accountant
	erp      *tryton.Client
	customer string
	party    int
}

// startStory connects Firmquote to Tryton at an address, and turns writing on. With no address it does neither.
func startStory(t *testing.T, address string) story {
	s := story{accountant: newAccountant(t), erp: tryton.New(trytonURL(t), "firmquote", trytonPassword), customer: rand.Text()[:8]}
	s.party = s.create("party.party", apptest.JSON{
		"name": s.customer, "code": s.customer, "addresses": []any{[]any{"create", []apptest.JSON{{"city": "Leeds"}}}},
	})
	s.World = apptest.Start(t, func(settings *app.Settings) {
		if c := &settings.Connectors; address != "" {
			c.TrytonURL, c.TrytonUser, c.TrytonPassword = address, "firmquote", trytonPassword
		}
	})
	s.Finance.Assign(s.customer, s.Rep)
	s.SellYearly()
	if address != "" {
		s.Admin.TurnWriting(system, true).Want(http.StatusOK)
	}
	return s
}

func (s story) draft(fields apptest.JSON) apptest.Quote {
	return s.Rep.Write(apptest.JSON{"customerId": s.customer}, fields)
}

func (s story) limitTo(amount string) {
	s.write("party.party", "code", s.customer, apptest.JSON{"credit_limit_amount": json.RawMessage(decimal(amount))})
}

// used is how much of a limit of a million Firmquote takes to be gone, going by Tryton alone.
func (s story) used(others ...string) money.Decimal {
	s.limitTo("1000000")
	orders, err := offer.BookedOrders(s.T.Context(), s.Store.Queries, s.customer, system)
	require.NoError(s.T, err)
	question := offer.CreditQuestion{CustomerID: s.customer, Currency: "USD", Others: others, Booked: orders}
	credit, err := s.erp.Credit(s.T.Context(), question)
	require.NoError(s.T, err)
	return money.Decimal("1000000").Sub(credit.Limit.Left)
}

type realAmount struct{ Decimal string }

type realSale struct {
	ID                                     int
	Reference, Description, Comment, State string
	InvoiceMethod                          string `json:"invoice_method"`
	Invoices                               []int
	Currency                               struct{ Code string } `json:"currency."`
	Lines                                  []struct {
		ID                int
		Type, Description string
		Quantity          float64
		UnitPrice         realAmount `json:"unit_price"`
		Taxes             []int
	} `json:"lines."`
}

// priced words the lines that have a price, like "100 × 1200".
func (s realSale) priced() (lines []string) {
	for _, line := range s.Lines {
		if line.Type == "line" {
			lines = append(lines, fmt.Sprint(line.Quantity, " × ", line.UnitPrice.Decimal))
		}
	}
	return lines
}

func (s story) sales() []realSale {
	return read[realSale](s.accountant, "sale.sale", "party", s.party, "reference", "description", "comment", "state", "invoice_method",
		"invoices", "currency.code", "lines.type", "lines.description", "lines.quantity", "lines.unit_price", "lines.taxes")
}

func read[T any](a accountant, model, field string, value any, fields ...string) (records []T) {
	found := a.call("model."+model+".search_read", [][]any{{field, "=", value}}, 0, nil, [][]string{{"id", "ASC"}}, fields, inCompany)
	encoded, err := json.Marshal(found)
	require.NoError(a.t, err)
	require.NoError(a.t, json.Unmarshal(encoded, &records))
	return records
}

func (a accountant) id(model, field string, value any) int {
	return read[struct{ ID int }](a, model, field, value, "id")[0].ID
}

func (a accountant) create(model string, values apptest.JSON) int {
	return int(a.call("model."+model+".create", []apptest.JSON{values}, inCompany).([]any)[0].(float64))
}

func (a accountant) press(model, button string, id int) {
	a.call("model."+model+"."+button, []int{id}, inCompany)
}

// invoiceByHand posts an invoice of one line. origin may be nil.
func (s story) invoiceByHand(reference string, origin any, quantity int, price string) int {
	now := time.Now()
	line := apptest.JSON{
		"quantity": quantity, "unit_price": json.RawMessage(decimal(price)), "origin": origin, "unit": s.id("product.uom", "name", "Unit"),
		"account": s.id("account.account", "name", "Main Revenue"),
	}
	id := s.create("account.invoice", apptest.JSON{
		"type": "out", "party": s.party, "invoice_address": s.id("party.address", "party", s.party), "reference": reference,
		"account": s.id("account.account", "name", "Main Receivable"), "journal": s.id("account.journal", "code", "REV"),
		"invoice_date": apptest.JSON{"__class__": "date", "year": now.Year(), "month": now.Month(), "day": now.Day()},
		"lines":        []any{[]any{"create", []apptest.JSON{line}}},
	})
	s.press("account.invoice", "post", id)
	return id
}

// credit has Tryton's own wizard make a credit note for an invoice. A refund posts it and cancels the invoice; otherwise it is a draft.
func (a accountant) credit(invoiceID int, refund bool) {
	in := apptest.JSON{"company": 1, "active_model": "account.invoice", "active_id": invoiceID, "active_ids": []int{invoiceID}}
	session := a.call("wizard.account.invoice.credit.create", in).([]any)[0]
	start := apptest.JSON{"with_refund": refund, "with_refund_allowed": true, "invoice_date": nil}
	a.call("wizard.account.invoice.credit.execute", session, apptest.JSON{"start": start}, "credit", in)
}
