package invoice

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"firmquote/internal/core/clean"
	"firmquote/internal/core/reason"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
)

const earlyInABatch = 100

// withEarly puts the invoices whose deals have since been booked ahead of a batch, whose own word on one of them is newer.
func withEarly(ctx context.Context, q *gen.Queries, system string, batch Batch) (Batch, error) {
	stored, err := q.EarlyInvoiceListBooked(ctx, system, earlyInABatch)
	if err != nil {
		return Batch{}, fmt.Errorf("list the invoices that came before their orders: %w", err)
	}
	early := make([]Fetched, len(stored))
	for i, encoded := range stored {
		if err := json.Unmarshal(encoded, &early[i]); err != nil {
			return Batch{}, fmt.Errorf("read an invoice that came before its order: %w", err)
		}
	}
	batch.Invoices = slices.Concat(early, batch.Invoices)
	batch.More = batch.More || len(stored) == earlyInABatch
	return batch, nil
}

// keepEarly stores those of the invoices that name a deal which is not booked, and forgets what was stored of the others.
func keepEarly(ctx context.Context, q *gen.Queries, system string, invoices []Fetched, contracts namedContracts) error {
	latest := map[string]Fetched{}
	for _, fetched := range invoices {
		latest[clean.Fold(reason.Foreign(fetched.Number))] = fetched
	}
	if err := q.EarlyInvoiceDeleteMany(ctx, system, slices.Collect(maps.Keys(latest))); err != nil {
		return fmt.Errorf("forget the earlier state of the invoices: %w", err)
	}
	for number, fetched := range latest {
		contractNumbers, quoteNumbers := numbersIn(contracts.awaitedBy(fetched))
		if len(contractNumbers)+len(quoteNumbers) == 0 {
			continue
		}
		encoded, err := json.Marshal(fetched.withoutFreeText())
		if err != nil {
			return fmt.Errorf("encode an invoice that came before its order: %w", err)
		}
		err = q.EarlyInvoiceInsert(ctx, gen.EarlyInvoiceInsertParams{
			Source: system, FoldedNumber: number, Invoice: encoded,
			QuoteNumbers: db.NotNull(quoteNumbers), ContractNumbers: db.NotNull(contractNumbers),
		})
		if err != nil {
			return fmt.Errorf("keep an invoice that came before its order: %w", err)
		}
	}
	return nil
}

// awaitedBy lists the references of the shares that name no contract yet.
func (n namedContracts) awaitedBy(fetched Fetched) (awaited []Reference) {
	if fetched.Cancelled {
		return nil
	}
	for _, share := range fetched.Shares {
		// A key whose quote was booked with other terms will never be known.
		references := ReferencesIn(share.Reference)
		if !slices.ContainsFunc(references, func(r Reference) bool { return n.has(r) || n.has(Reference(r.Quote())) }) {
			awaited = append(awaited, references...)
		}
	}
	return awaited
}

func (n namedContracts) has(reference Reference) bool {
	_, known := n.byReference[reference]
	return known
}

// withoutFreeText keeps only the numbers of each reference, since the words around them may name a person.
func (f Fetched) withoutFreeText() Fetched {
	f.Number, f.CustomerID, f.Shares = reason.Foreign(f.Number), reason.Foreign(f.CustomerID), slices.Clone(f.Shares)
	for i, share := range f.Shares {
		f.Shares[i].Reference = fmt.Sprint(ReferencesIn(share.Reference))
	}
	return f
}
