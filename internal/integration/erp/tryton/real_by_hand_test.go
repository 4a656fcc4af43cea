//go:build tryton

package tryton_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/core/money"
	"firmquote/internal/sales/order"
	"firmquote/test/testkit/apptest"
)

func TestRealTrytonCountsAnInvoiceForAManualSaleAndAnotherOnce(t *testing.T) {
	s := startStory(t, trytonURL(t))
	long := s.BookDeal(s.draft(apptest.JSON{"lines": apptest.Seats(10, "0")["lines"], "termMonths": 36}))
	s.AwaitWrite(long, system, order.Done)
	short := s.BookDeal(s.draft(apptest.Seats(5, "0")))
	s.AwaitWrite(short, system, order.Done)
	require.EqualValues(t, "42000", s.used())
	s.invoiceByHand(short.Number+", "+long.Number, nil, 15, "1200")
	require.EqualValues(t, "42000", s.used())
}

func TestRealTrytonsSaleCountsOnceWithoutItsNumberAndItsInvoicesComeOnceItHasIt(t *testing.T) {
	s := startStory(t, trytonURL(t))
	s.Admin.TurnWriting(system, false).Want(http.StatusOK)
	q := s.BookDeal(s.draft(apptest.JSON{"lines": apptest.Seats(10, "0")["lines"], "termMonths": 36}))
	address := s.id("party.address", "party", s.party)
	line := apptest.JSON{"description": "Seats", "quantity": 3, "unit_price": json.RawMessage(decimal("12000"))}
	line["unit"] = s.id("product.uom", "name", "Unit")
	id := s.create("sale.sale", apptest.JSON{
		"party": s.party, "invoice_method": "manual", "invoice_address": address, "shipment_address": address,
		"lines": []any{[]any{"create", []apptest.JSON{line}}},
	})
	s.press("sale.sale", "quote", id)
	s.press("sale.sale", "confirm", id)
	origin := fmt.Sprint("sale.line,", s.sales()[0].Lines[0].ID)
	s.credit(s.invoiceByHand("", origin, 1, "11000"), true)
	s.invoiceByHand("", origin, 1, "12000")
	require.EqualValues(t, "36000", s.used(q.Number))

	key := orderOf(s.World, q).Key
	s.call("model.sale.sale.write", []int{id}, apptest.JSON{"reference": key}, inCompany)
	defer s.call("model.sale.sale.write", []int{id}, apptest.JSON{"reference": ""}, inCompany) // every story has this number
	batch, err := s.erp.Invoices(t.Context(), `{"changed": "2999-01-01T00:00:00Z"}`)
	require.NoError(t, err)
	var nets []money.Decimal
	for _, fetched := range batch.Invoices {
		if fetched.CustomerID == s.customer {
			nets = append(nets, fetched.Shares[0].Net)
		}
	}
	require.ElementsMatch(t, []money.Decimal{"11000", "-11000", "12000"}, nets, "though none of them has changed")
}
