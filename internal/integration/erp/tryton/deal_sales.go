package tryton

import (
	"context"
	"slices"
	"time"

	"firmquote/internal/core/money"
	"firmquote/internal/sales/invoice"
	"firmquote/internal/sales/offer"
)

// entryTime is how long after the signature a sale that names no deal may still be the deal's.
const entryTime = 30 * 24 * time.Hour

// dealSale is a confirmed sale for a deal of ours. One with no state stands for an order that Tryton has no sale for.
type dealSale struct {
	saleRecord
	Description string `json:"description"`

	// order is zero unless the deal is among the customer's orders.
	order offer.BookedOrder
	// counted is how much of it is already held against the limit.
	counted, billed money.Decimal
}

var dealSaleFields = []string{"reference", "description", "state", "invoice_method", "currency.code", "untaxed_amount", "create_date"}

// dealSales reads no lines, so that a long history costs little.
func (t *Client) dealSales(ctx context.Context, in rpcContext, partyID int, question offer.CreditQuestion) ([]*dealSale, error) {
	confirmed := []where{{"party", "=", partyID}, {"state", "in", confirmedStates}}
	isOffer := func(o offer.BookedOrder) bool { return slices.Contains(question.Others, o.QuoteNumber) }
	sought := []where{referenceHas(quotePrefix)}
	for _, o := range question.Booked {
		if isOffer(o) && len(sought) < mostInASearch {
			from, until := momentOf(o.SignedAt.Truncate(time.Second)), momentOf(o.SignedAt.Add(entryTime))
			sought = append(sought, where{where{"create_date", ">=", from}, where{"create_date", "<=", until}})
		}
	}
	sales, err := findAll[*dealSale](ctx, t, in, "sale.sale", append(confirmed, anyOf(sought...)), dealSaleFields...)
	if err != nil {
		return nil, err
	}
	for _, o := range question.Booked {
		findSaleOf(o, sales, isOffer(o))
	}
	return slices.DeleteFunc(sales, func(sale *dealSale) bool { return len(quotesIn(sale.Reference)) == 0 }), nil
}

// findSaleOf marks the sales that name an order. While the order would otherwise count as an offer,
// a sale that was entered by hand without the number will do.
func findSaleOf(o offer.BookedOrder, sales []*dealSale, countsAsOffer bool) {
	named := false
	for _, sale := range sales {
		if sale.isNamedBy(invoice.Reference(o.Key)) {
			sale.order, named = o, true
		}
	}
	if named || !countsAsOffer {
		return
	}
	if at := slices.IndexFunc(sales, func(sale *dealSale) bool { return sale.looksLike(o) }); at >= 0 {
		sales[at].order, sales[at].Reference = o, o.Key
	}
}

// looksLike is true of a sale that names no quote, has the order's exact net and was made soon after the signature.
func (s *dealSale) looksLike(o offer.BookedOrder) bool {
	after := s.Created.time().Sub(o.SignedAt.Truncate(time.Second))
	sameAmount := s.Currency.Code == o.Currency && s.Net.Cmp(o.Net) == 0
	return sameAmount && after >= 0 && after <= entryTime && len(quotesIn(s.Reference)) == 0
}

// withMissingOrders adds the orders that have no sale, since an invoice may be for them.
// Those that no longer count as offers are older than any sale, and the others newer.
func withMissingOrders(sales []*dealSale, question offer.CreditQuestion) []*dealSale {
	var older, newer []*dealSale
	for _, o := range question.Booked {
		if slices.ContainsFunc(sales, func(sale *dealSale) bool { return sale.isNamedBy(invoice.Reference(o.Key)) }) {
			continue
		}
		missing := &dealSale{order: o}
		missing.Reference, missing.Net.Decimal, missing.Currency.Code = o.Key, o.Net, o.Currency
		if slices.Contains(question.Others, o.QuoteNumber) {
			missing.counted, newer = o.Net, append(newer, missing)
		} else {
			older = append(older, missing)
		}
	}
	return slices.Concat(older, sales, newer)
}

// isNamedBy tells two keys of one number apart: one of them is a deal from before a restore.
func (s *dealSale) isNamedBy(reference invoice.Reference) bool {
	if reference.Quote() == "" {
		return slices.Contains(s.contracts(), reference)
	}
	return slices.ContainsFunc(quotesIn(s.Reference), func(own invoice.Reference) bool {
		if own.IsKey() && reference.IsKey() {
			return own == reference
		}
		return own.Quote() == reference.Quote()
	})
}

// contracts goes by the sale's own words only for a deal that is not among the orders.
func (s *dealSale) contracts() []invoice.Reference {
	if s.order.ContractNumber != "" {
		return []invoice.Reference{invoice.Reference(s.order.ContractNumber)}
	}
	return slices.DeleteFunc(invoice.ReferencesIn(s.Reference+" "+s.Description), func(r invoice.Reference) bool { return r.Quote() != "" })
}

// quotesIn finds the keys and the quotes' numbers in a text.
func quotesIn(text string) []invoice.Reference {
	return slices.DeleteFunc(invoice.ReferencesIn(text), func(r invoice.Reference) bool { return r.Quote() == "" })
}
