package tryton

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"firmquote/internal/sales/invoice"
)

const (
	invoicesInABatch = 100
	salesInABatch    = 20
)

// How the numbers of quotes and contracts begin. They narrow a search, and invoice.ReferencesIn has the last word.
const (
	quotePrefix    = "Q-"
	contractPrefix = "CT-"
)

var issuedStates = []string{"posted", "paid"}

type invoiceRecord struct {
	ID         int                   `json:"id"`
	Number     string                `json:"number"`
	Reference  string                `json:"reference"`
	State      string                `json:"state"`
	Date       moment                `json:"invoice_date"`
	Changed    moment                `json:"write_date"`
	Move       int                   `json:"move"`
	CancelMove int                   `json:"cancel_move"`
	Currency   currencyRecord        `json:"currency."`
	Party      struct{ Code string } `json:"party."`
	Lines      []struct {
		Type   string `json:"type"`
		Amount amount `json:"amount"`
		Origin string `json:"origin"`
	} `json:"lines."`
}

var invoiceFields = []string{
	"number", "reference", "state", "invoice_date", "write_date", "move", "cancel_move", "currency.code", "party.code",
	"lines.type", "lines.amount", "lines.origin",
}

// Invoices returns the customer invoices and credit notes for our orders that have changed since a cursor.
func (t *Client) Invoices(ctx context.Context, stored string) (invoice.Batch, error) {
	batch, err := t.invoices(ctx, stored)
	return batch, refusalOf(err)
}

func (t *Client) invoices(ctx context.Context, stored string) (invoice.Batch, error) {
	in, _, err := t.company(ctx)
	if err != nil {
		return invoice.Batch{}, err
	}
	at := place{Sales: cursor{Changed: time.Now().Add(-overlap)}} // the first round reads every invoice anyway
	if stored != "" && json.Unmarshal([]byte(stored), &at) != nil {
		return invoice.Batch{}, errors.New("the stored place among Tryton's invoices cannot be read")
	}
	var records []invoiceRecord
	if !at.Sales.isUnderWay() {
		records, err = changedAfter[invoiceRecord](ctx, t, in, "account.invoice", at.cursor, invoicesInABatch,
			[]where{{"type", "=", "out"}, {"number", "!=", nil}, mayBeOurs}, invoiceFields...)
		if err != nil {
			return invoice.Batch{}, err
		}
		at.cursor = past(at.cursor, records, invoicesInABatch)
	}
	if len(records) < invoicesInABatch {
		ofSales, next, err := t.invoicesOfChangedSales(ctx, in, at.Sales)
		if err != nil {
			return invoice.Batch{}, err
		}
		ofSales = slices.DeleteFunc(ofSales, func(r invoiceRecord) bool {
			return slices.ContainsFunc(records, func(read invoiceRecord) bool { return read.ID == r.ID })
		})
		records, at.Sales = append(records, ofSales...), next
	}
	batch := invoice.Batch{More: at.isUnderWay() || at.Sales.isUnderWay()}
	if batch.Invoices, err = t.ourInvoices(ctx, in, records); err != nil {
		return invoice.Batch{}, err
	}
	next, err := json.Marshal(at)
	batch.Cursor = string(next)
	return batch, err
}

// invoicesOfChangedSales finds those of a sale that came to name its deal after they were posted, which does not change them.
func (t *Client) invoicesOfChangedSales(ctx context.Context, in rpcContext, from cursor) ([]invoiceRecord, cursor, error) {
	named := []where{{"state", "in", confirmedStates}, anyOf(referenceHas(quotePrefix), referenceHas(contractPrefix))}
	sales, err := changedAfter[changedRecord](ctx, t, in, "sale.sale", from, salesInABatch, named, "write_date")
	if err != nil {
		return nil, from, err
	}
	next := past(from, sales, salesInABatch)
	if len(sales) == 0 {
		return nil, next, nil
	}
	var ids []int
	for _, sale := range sales {
		ids = append(ids, sale.ID)
	}
	ofSales := anyOf(
		where{"lines.origin.sale", "in", ids, saleLineModel},
		where{"lines.origin.origin.sale", "in", ids, invoiceLineModel, saleLineModel},
	)
	clauses := []where{{"company", "=", in.Company}, {"type", "=", "out"}, {"number", "!=", nil}, ofSales}
	records, err := findAll[invoiceRecord](ctx, t, in, "account.invoice", clauses, invoiceFields...)
	return records, next, err
}

// mayBeOurs spares reading the invoices of sales that name no deal. A credit note's lines stem from those of an invoice.
var mayBeOurs = anyOf(
	referenceHas(quotePrefix),
	referenceHas(contractPrefix),
	where{"lines.origin.sale.reference", "ilike", "%" + quotePrefix + "%", "sale.line"},
	where{"lines.origin.sale.reference", "ilike", "%" + contractPrefix + "%", "sale.line"},
	where{"lines.origin", "like", invoiceLineModel + ",%"},
)

func (r invoiceRecord) position() cursor { return cursor{r.Changed.time(), r.ID} }

func (t *Client) ourInvoices(ctx context.Context, in rpcContext, records []invoiceRecord) (ours []invoice.Fetched, err error) {
	if len(records) == 0 {
		return nil, nil
	}
	origins, err := t.traceOrigins(ctx, in, records)
	if err != nil {
		return nil, err
	}
	related, err := t.relatedInvoices(ctx, in, records)
	if err != nil {
		return nil, err
	}
	for _, r := range records {
		if shares := r.shares(origins); len(shares) > 0 {
			ours = append(ours, invoice.Fetched{
				Number: r.uniqueNumber(related), Date: r.Date.time().Format(time.DateOnly), Currency: r.Currency.Code,
				CustomerID: r.Party.Code, Shares: shares, Cancelled: !r.counts(related),
			})
		}
	}
	return ours, nil
}

// shares has one for each line that may bill a deal of ours.
func (r invoiceRecord) shares(traced origins) (shares []invoice.Share) {
	for _, line := range r.Lines {
		if reference := traced.reference(line.Origin, r.Reference); namesADeal(reference) && line.Type == pricedLine {
			shares = append(shares, invoice.Share{Reference: reference, Net: line.Amount.Decimal})
		}
	}
	return shares
}

// relatedInvoices are those that share a number with one of the records, and the credit notes that refunded one.
func (t *Client) relatedInvoices(ctx context.Context, in rpcContext, records []invoiceRecord) ([]invoiceRecord, error) {
	numbers, moves := []string{}, []int{}
	for _, r := range records {
		numbers = append(numbers, r.Number)
		if r.CancelMove != 0 {
			moves = append(moves, r.CancelMove)
		}
	}
	related := anyOf(where{"number", "in", numbers}, where{"move", "in", moves})
	clauses := []where{{"company", "=", in.Company}, {"type", "=", "out"}, related}
	return findAll[invoiceRecord](ctx, t, in, "account.invoice", clauses, "number", "move")
}

// counts is true too of an invoice that a refund has cancelled. Its credit note takes it back, and that must not happen twice.
func (r invoiceRecord) counts(related []invoiceRecord) bool {
	refunded := r.CancelMove != 0 && slices.ContainsFunc(related, func(other invoiceRecord) bool { return other.Move == r.CancelMove })
	return refunded || slices.Contains(issuedStates, r.State)
}

// uniqueNumber adds Tryton's id to a number that was posted before, as when numbering starts again with each fiscal year.
func (r invoiceRecord) uniqueNumber(related []invoiceRecord) string {
	for _, other := range related {
		if other.Number == r.Number && other.ID != r.ID && other.Move != 0 && (other.Move < r.Move || r.Move == 0) {
			return fmt.Sprintf("%s (%d)", r.Number, r.ID)
		}
	}
	return r.Number
}
