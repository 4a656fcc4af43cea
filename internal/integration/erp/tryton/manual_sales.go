package tryton

import (
	"context"
	"encoding/json"
	"maps"
	"math/big"
	"slices"

	"firmquote/internal/core/money"
	"firmquote/internal/sales/offer"
)

// leftOut is needed since Tryton calls a sale done, and no longer owed, as soon as none of its invoices is open.
// One that is invoiced by hand is done from the start. And an invoice by hand lessens no sale there.
func (t *Client) leftOut(
	ctx context.Context, in rpcContext, partyID int, sales []*dealSale, question offer.CreditQuestion,
) (map[money.Currency]money.Decimal, error) {
	if err := t.readCounted(ctx, in, sales); err != nil {
		return nil, err
	}
	sales = withMissingOrders(sales, question)
	var open []*dealSale
	for _, sale := range sales {
		if sale.order.Settled {
			sale.billed = sale.Net.Decimal
		} else {
			open = append(open, sale)
		}
	}
	if slices.ContainsFunc(open, func(sale *dealSale) bool { return sale.InvoiceMethod == manual || sale.isCounted() }) {
		bills, err := t.bills(ctx, in, partyID, open)
		if err != nil {
			return nil, err
		}
		spread(bills, sales)
	}
	leftOut := map[money.Currency]money.Decimal{}
	for _, sale := range sales {
		if missed := sale.missed(); missed.Cmp(money.Zero) != 0 {
			leftOut[sale.Currency.Code] = missed.Add(leftOut[sale.Currency.Code])
		}
	}
	return leftOut, nil
}

func (s *dealSale) isCounted() bool { return s.counted.Cmp(money.Zero) > 0 }

// missed is what to add to the debt. Of a sale that Tryton invoices itself, it only takes off what would count twice.
func (s *dealSale) missed() money.Decimal {
	missed := s.toInvoice().Sub(s.counted)
	countsTwice := s.isCounted() && s.billed.Cmp(money.Zero) > 0 && missed.Cmp(money.Zero) < 0
	if s.InvoiceMethod == manual || countsTwice {
		return missed
	}
	return money.Zero
}

// toInvoice is zero once all of a sale, or more, has been invoiced.
func (s *dealSale) toInvoice() money.Decimal {
	left := s.Net.Sub(s.billed)
	if left.Cmp(money.Zero) != s.Net.Cmp(money.Zero) {
		return money.Zero
	}
	return left
}

type saleLines struct {
	ID    int `json:"id"`
	Lines []struct {
		Quantity  json.Number  `json:"quantity"`
		UnitPrice amount       `json:"unit_price"`
		Invoiced  []billedLine `json:"invoice_lines."`
	} `json:"lines."`
}

type billedLine struct {
	Quantity json.Number `json:"quantity"`
	Invoice  struct {
		Move int `json:"move"`
	} `json:"invoice."`
}

// readCounted works out what Tryton counts of each sale that is not done.
func (t *Client) readCounted(ctx context.Context, in rpcContext, sales []*dealSale) error {
	going := map[int]*dealSale{}
	for _, sale := range sales {
		if sale.State != done {
			going[sale.ID] = sale
		}
	}
	if len(going) == 0 {
		return nil
	}
	records, err := findAll[saleLines](ctx, t, in, "sale.sale", []where{{"id", "in", slices.Sorted(maps.Keys(going))}},
		"lines.quantity", "lines.unit_price", "lines.invoice_lines.quantity", "lines.invoice_lines.invoice.move")
	for _, record := range records {
		if sale, asked := going[record.ID]; asked {
			sale.counted = sale.Currency.Code.Round(record.counted())
		}
	}
	return err
}

// counted follows sale_credit_limit, which goes by quantities: a year's invoice for all the seats leaves nothing of three years.
func (s saleLines) counted() *big.Rat {
	sum := new(big.Rat)
	for _, line := range s.Lines {
		left := quantityOf(line.Quantity)
		for _, billed := range line.Invoiced {
			if billed.Invoice.Move != 0 {
				left.Sub(left, quantityOf(billed.Quantity))
			}
		}
		sum.Add(sum, left.Mul(left, line.UnitPrice.Rat()))
	}
	return sum
}

// quantityOf is zero for a line that has none, such as a comment.
func quantityOf(number json.Number) *big.Rat {
	if quantity, ok := new(big.Rat).SetString(string(number)); ok {
		return quantity
	}
	return new(big.Rat)
}
