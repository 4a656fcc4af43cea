package tryton

import (
	"cmp"
	"context"
	"slices"

	"firmquote/internal/core/money"
	"firmquote/internal/sales/invoice"
)

// bill is all that a party was invoiced and credited under one Reference, in one currency.
type bill struct {
	reference string
	currency  money.Currency
	net       money.Decimal
}

// mostInASearch keeps a search's alternatives within what a database will parse.
const mostInASearch = 100

// mayBeFor narrows a search to the invoices of some sales, and the credit notes.
func mayBeFor(sales []*dealSale) where {
	var numbers []string
	ids := []int{}
	for _, sale := range sales {
		ids = append(ids, sale.ID)
		for _, reference := range slices.Concat(quotesIn(sale.Reference), sale.contracts()) {
			numbers = append(numbers, cmp.Or(reference.Quote(), string(reference)))
		}
	}
	slices.Sort(numbers)
	if numbers = slices.Compact(numbers); len(numbers) > mostInASearch {
		numbers = []string{quotePrefix, contractPrefix}
	}
	clauses := []where{{"lines.origin.sale", "in", ids, saleLineModel}, {"lines.origin", "like", invoiceLineModel + ",%"}}
	for _, number := range numbers {
		clauses = append(clauses, referenceHas(number))
	}
	return anyOf(clauses...)
}

// bills adds up a party's invoices and credit notes for some sales, as a fetch would find them.
func (t *Client) bills(ctx context.Context, in rpcContext, partyID int, sales []*dealSale) (bills []bill, err error) {
	clauses := []where{{"party", "=", partyID}, {"type", "=", "out"}, {"number", "!=", nil}, mayBeFor(sales)}
	records, err := findAll[invoiceRecord](ctx, t, in, "account.invoice", clauses, invoiceFields...)
	if err != nil {
		return nil, err
	}
	origins, err := t.traceOrigins(ctx, in, records)
	if err != nil {
		return nil, err
	}
	origins.nameAfter(sales)
	for _, r := range records {
		if !r.counts(records) {
			continue
		}
		for _, share := range r.shares(origins) {
			at := slices.IndexFunc(bills, func(b bill) bool { return b.reference == share.Reference && b.currency == r.Currency.Code })
			if at < 0 {
				bills = append(bills, bill{share.Reference, r.Currency.Code, share.Net})
			} else {
				bills[at].net = bills[at].net.Add(share.Net)
			}
		}
	}
	return bills, nil
}

// spread takes first the bills that can only be for one sale, and last what a sale was billed too much.
func spread(bills []bill, sales []*dealSale) {
	var shared []bill
	for _, b := range bills {
		if named := b.salesAmong(sales); len(named) == 1 {
			b.spreadOver(named)
		} else {
			shared = append(shared, b)
		}
	}
	for _, b := range shared {
		b.spreadOver(b.salesAmong(sales))
	}
	for _, sale := range sales {
		sale.passOnSurplus(sales)
	}
}

// salesAmong goes by the quotes that a bill names, or else by its contracts.
// A number that is none of the customer's deals is somebody else's, such as their own for the purchase.
// A key is a deal all the same, from before a restore, and nobody can tell how much of the bill is for that.
func (b bill) salesAmong(sales []*dealSale) (found []*dealSale) {
	var ofContracts []*dealSale
	for _, reference := range invoice.ReferencesIn(b.reference) {
		named := slices.DeleteFunc(slices.Clone(sales), func(sale *dealSale) bool {
			return sale.Currency.Code != b.currency || !sale.isNamedBy(reference)
		})
		switch {
		case len(named) == 0 && reference.IsKey():
			return nil
		case reference.Quote() == "":
			ofContracts = append(ofContracts, named...)
		default:
			found = append(found, named...)
		}
	}
	if len(found) == 0 {
		return ofContracts
	}
	return found
}

// spreadOver fills up one sale after another. The last takes what is left, unless it is settled.
func (b bill) spreadOver(sales []*dealSale) {
	left := b.net
	sales = slices.DeleteFunc(sales, func(sale *dealSale) bool { return sale.order.Settled })
	for i, sale := range sales {
		part := left
		if open := sale.toInvoice(); i < len(sales)-1 && open.Cmp(left) < 0 {
			part = open
		}
		sale.billed, left = sale.billed.Add(part), left.Sub(part)
	}
}

// passOnSurplus allows for an invoice that names one order and bills its contract's amendments too.
func (s *dealSale) passOnSurplus(sales []*dealSale) {
	if s.order.ContractNumber == "" || s.Net.Cmp(money.Zero) < 0 {
		return
	}
	for _, other := range sales {
		surplus, part := s.billed.Sub(s.Net.Decimal), other.toInvoice()
		if surplus.Cmp(part) < 0 {
			part = surplus
		}
		if other.order.ContractNumber == s.order.ContractNumber && part.Cmp(money.Zero) > 0 {
			s.billed, other.billed = s.billed.Sub(part), other.billed.Add(part)
		}
	}
}
