package invoice

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"firmquote/internal/core/clean"
	"firmquote/internal/core/english"
	"firmquote/internal/core/money"
	"firmquote/internal/core/reason"
	"firmquote/internal/platform/db/gen"
)

// planBatch also returns the notes, in which an invoice that comes again replaces what was said of it.
func planBatch(
	ctx context.Context, q *gen.Queries, system string, batch []Fetched, contracts namedContracts, notes []string,
) ([]Change, []string, error) {
	var numbers []string
	last := map[string]int{}
	for i, fetched := range batch {
		numbers, last[clean.Fold(fetched.Number)] = append(numbers, reason.Foreign(fetched.Number)), i
	}
	known, err := Find(ctx, q, numbers...)
	if err != nil {
		return nil, nil, err
	}
	var changes []Change
	notes = slices.Clone(notes)
	for i, fetched := range batch {
		if last[clean.Fold(fetched.Number)] != i {
			continue
		}
		about := numbers[i] + ": "
		notes = slices.DeleteFunc(notes, func(note string) bool { return strings.HasPrefix(note, about) })
		own, faults := fetched.changes(system, contracts, known)
		changes = append(changes, contracts.admit(&faults, own)...)
		if len(faults) > 0 {
			notes = append(notes, about+reason.Foreign(faults[0].Message))
		}
	}
	return changes, notes, nil
}

// namedContracts are those that a batch names, with each one's customer and its number of invoices.
type namedContracts struct {
	byReference map[Reference]Contract
	customers   map[uuid.UUID]string
	invoices    map[uuid.UUID]int
}

func readNamedContracts(ctx context.Context, q *gen.Queries, batch []Fetched) (namedContracts, error) {
	var references []Reference
	for _, fetched := range batch {
		for _, share := range fetched.Shares {
			references = append(references, ReferencesIn(share.Reference)...)
		}
	}
	byReference, err := Resolve(ctx, q, references)
	if err != nil {
		return namedContracts{}, err
	}
	var ids []uuid.UUID
	for _, contract := range byReference {
		ids = append(ids, contract.ID)
	}
	rows, err := q.ContractListByID(ctx, ids)
	if err != nil {
		return namedContracts{}, fmt.Errorf("read the contracts' customers: %w", err)
	}
	counts, err := q.InvoiceCountOfContracts(ctx, ids)
	if err != nil {
		return namedContracts{}, fmt.Errorf("count the invoices: %w", err)
	}
	named := namedContracts{byReference, map[uuid.UUID]string{}, map[uuid.UUID]int{}}
	for _, row := range rows {
		named.customers[row.Contract.ID] = row.Contract.CustomerID
	}
	for _, count := range counts {
		named.invoices[count.ContractID] = count.Invoices
	}
	return named, nil
}

// billedBy finds the one contract that a share names. A number alone could be anybody's, so the customer must match too.
func (n namedContracts) billedBy(f *reason.Faults, share Share, customerID string) (contract Contract, ours bool) {
	// A key that is not known is still a deal, from before a restore.
	references := slices.DeleteFunc(ReferencesIn(share.Reference), func(r Reference) bool { return !n.has(r) && !r.IsKey() })
	if len(references) == 0 {
		return Contract{}, false
	}
	contract, ours = n.byReference[references[0]]
	for _, other := range references[1:] {
		if n.byReference[other] != contract {
			f.Add("", "It names both %s and %s. Record each contract's share by hand.", references[0], other)
			return Contract{}, false
		}
	}
	if ours && !slices.ContainsFunc(references, Reference.IsKey) && customerID != n.customers[contract.ID] {
		f.Add("", "It names %s, but is not made out to that contract's customer, %s.", references[0], n.customers[contract.ID])
		return Contract{}, false
	}
	return contract, ours
}

// admit counts changes in, and leaves out a new invoice of a contract that is full.
func (n namedContracts) admit(f *reason.Faults, changes []Change) (admitted []Change) {
	for _, change := range changes {
		id, outcome := change.Contract.ID, change.Outcome()
		if outcome == Recorded && n.invoices[id] >= MaxPerContract {
			f.Add("", "%s has reached the limit of %s.", change.Contract.Number, english.Count(MaxPerContract, "invoice"))
			continue
		}
		switch outcome {
		case Recorded:
			n.invoices[id]++
		case Removed:
			n.invoices[id]--
		}
		admitted = append(admitted, change)
	}
	return admitted
}

// changes bring what is stored in line with an invoice. A share that cannot be taken is a fault, and counts on no contract.
func (f Fetched) changes(system string, contracts namedContracts, known Known) (changes []Change, faults reason.Faults) {
	var billed []Contract
	nets := map[Contract]money.Decimal{}
	for _, share := range f.Shares {
		if f.Cancelled {
			break
		}
		contract, ours := contracts.billedBy(&faults, share, f.CustomerID)
		if !ours {
			continue
		}
		if !slices.Contains(billed, contract) {
			billed = append(billed, contract)
		}
		nets[contract] = nets[contract].Add(share.Net)
	}
	for _, contract := range billed {
		var own reason.Faults
		if f.Currency != contract.Currency {
			own.Add("currency", "It is in %s, and %s was signed in %s.", f.Currency, contract.Number, contract.Currency)
		}
		after := Read(&own, contract.Currency, f.Number, f.Date, string(nets[contract]))
		if faults = append(faults, own...); len(own) == 0 {
			changes = append(changes, Change{contract, known.On(contract, after.Number), after})
		}
	}
	for _, stored := range known.Under(f.Number) {
		stillBilled := slices.ContainsFunc(changes, func(c Change) bool { return c.Contract == stored.Contract })
		if stored.fetchedFrom == system && !stillBilled {
			changes = append(changes, Change{Contract: stored.Contract, Before: stored.Invoice})
		}
	}
	return changes, faults
}
