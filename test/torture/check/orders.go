package check

import (
	"cmp"
	"strconv"
	"strings"
	"time"
)

// Confirmed is the state of a sale that the ERP will fulfil.
const Confirmed = "confirmed"

// Sale is what the ERP has in its books.
type Sale struct {
	Number, Reference, CustomerID, State, Net string
	Attachments                               int
	At                                        time.Time
}

// QuoteNumber is a reference without its part of the hash.
func (s Sale) QuoteNumber() string { return s.Reference[:max(0, strings.LastIndex(s.Reference, "-"))] }

// Order is one as the API lists it.
type Order struct{ QuoteID, Key, Net string }

// Write is what the product says of a quote's order in the ERP.
type Write struct{ State, Reference string }

// net is of the terms without their add-on. Prices are whole hundreds.
func (q Quote) net() int {
	line := q.Lines[0]
	meanQuantity := (line.Quantity + q.Draft().lastQuantity()) / 2
	return meanQuantity * int(line.ListPrice) * (100 - line.DiscountPercent) / 100
}

// signedFor is the order that a booked quote's timeline comes to.
func (q *quote) signedFor() Order {
	o := q.latest
	terms, hash := q.terms[o.claim.TermsHash], cmp.Or(o.signature.AcceptedTermsHash, o.claim.TermsHash)
	net := terms.net()
	if len(o.signatures) > 0 && q.tookAddOn(o.signatures[0]) {
		net += int(terms.Lines[1].ListPrice)
	}
	key := q.record.Number + "-" + strings.ToUpper(hash[:min(len(hash), 12)])
	return Order{QuoteID: q.record.ID, Key: key, Net: strconv.Itoa(net) + ".00"}
}

// checkOrders requires one order and one sale for each booking, and no other.
func (c *checker) checkOrders(quotes []*quote) {
	orders, sales := map[string][]Order{}, map[string][]Sale{}
	for _, order := range c.Orders {
		orders[order.QuoteID] = append(orders[order.QuoteID], order)
	}
	for _, sale := range c.Sales {
		sales[sale.QuoteNumber()] = append(sales[sale.QuoteNumber()], sale)
	}
	for _, q := range quotes {
		if q.booking != "booked" {
			continue
		}
		signed, listed := q.signedFor(), orders[q.record.ID]
		q.want(len(listed) == 1 && listed[0] == signed, OneOrder, "%v was signed, and its orders are %v", signed, listed)
		q.checkSales(signed, sales[q.record.Number])
		delete(orders, q.record.ID)
		delete(sales, q.record.Number)
	}
	for id := range orders {
		c.require(false, OneOrder, id, "it is an order, and was not booked")
	}
	for number := range sales {
		c.require(false, OneOrder, number, "the ERP has a sale for it, and it was not booked")
	}
}

func (q *quote) checkSales(signed Order, sales []Sale) {
	if !q.want(len(sales) == 1, OneOrder, "the ERP has %d sales for it: %v", len(sales), sales) {
		return
	}
	sale := sales[0]
	q.want(sale.Reference == signed.Key && sale.Net == signed.Net && sale.CustomerID == q.record.CustomerID,
		OneOrder, "%v was signed, and the ERP has %v", signed, sale)
	q.want(sale.At.After(q.latest.settledAt),
		OneOrder, "its sale at %s was made before its booking at %s", clock(sale.At), clock(q.latest.settledAt))
	q.want(sale.State == Confirmed && sale.Attachments == 1, OneOrder, "its sale is %s, with %d PDFs", sale.State, sale.Attachments)
	writes := q.record.Writes
	q.want(len(writes) == 1 && writes[0] == Write{"written", sale.Number},
		KnownFacts, "it is the sale %s, and shows %v", sale.Number, writes)
}
