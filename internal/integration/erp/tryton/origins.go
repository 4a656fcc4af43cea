package tryton

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"firmquote/internal/sales/invoice"
)

const (
	saleLineModel    = "sale.line"
	invoiceLineModel = "account.invoice.line"
	// maxOriginDepth allows for the credit of a credit, and a few more.
	maxOriginDepth = 6
)

// originLine is a line of a sale or of an invoice, from which a line of an invoice stems.
type originLine struct {
	ID      int                        `json:"id"`
	Origin  string                     `json:"origin"`
	Sale    originSale                 `json:"sale."`
	Invoice struct{ Reference string } `json:"invoice."`
}

type originSale struct {
	ID        int
	Reference string
}

// origins has lines under the names by which Tryton refers to them, like sale.line,7.
type origins map[string]originLine

// reference is the text that says what a line bills: its origin's Reference if it has one, or else its own invoice's.
func (o origins) reference(origin, reference string) string {
	for range maxOriginDepth {
		line, known := o[origin]
		if !known {
			break
		}
		if strings.HasPrefix(origin, saleLineModel+",") {
			return line.Sale.Reference
		}
		if namesADeal(line.Invoice.Reference) {
			reference = line.Invoice.Reference
		}
		origin = line.Origin
	}
	return reference
}

// nameAfter gives the lines of a sale that was found without its number the Reference that it stands under.
func (o origins) nameAfter(sales []*dealSale) {
	for name, line := range o {
		if at := slices.IndexFunc(sales, func(sale *dealSale) bool { return sale.ID == line.Sale.ID }); at >= 0 && line.Sale.ID != 0 {
			line.Sale.Reference = sales[at].Reference
			o[name] = line
		}
	}
}

func namesADeal(reference string) bool { return len(invoice.ReferencesIn(reference)) > 0 }

func (t *Client) traceOrigins(ctx context.Context, in rpcContext, invoices []invoiceRecord) (origins, error) {
	traced := origins{}
	var names []string
	for _, record := range invoices {
		for _, line := range record.Lines {
			names = append(names, line.Origin)
		}
	}
	next := names
	for range maxOriginDepth {
		credited, err := t.readOrigins(ctx, in, traced, next, invoiceLineModel, "origin", "invoice.reference")
		if err != nil {
			return nil, err
		}
		next = nil
		for _, line := range credited {
			next = append(next, line.Origin)
		}
		names = append(names, next...)
	}
	_, err := t.readOrigins(ctx, in, traced, names, saleLineModel, "sale.reference")
	return traced, err
}

// readOrigins adds those of the names that are of one model.
func (t *Client) readOrigins(
	ctx context.Context, in rpcContext, traced origins, names []string, model string, fields ...string,
) ([]originLine, error) {
	var ids []int
	for _, name := range names {
		if id, err := strconv.Atoi(strings.TrimPrefix(name, model+",")); err == nil {
			ids = append(ids, id)
		}
	}
	if len(ids) == 0 {
		return nil, nil
	}
	lines, err := findAll[originLine](ctx, t, in, model, []where{{"id", "in", ids}}, fields...)
	for _, line := range lines {
		traced[fmt.Sprint(model, ",", line.ID)] = line
	}
	return lines, err
}
