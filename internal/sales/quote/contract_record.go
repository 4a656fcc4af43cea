package quote

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/google/uuid"

	"firmquote/internal/core/money"
	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db/gen"
)

// ContractNumber is how people name a contract: CT-1042.
func ContractNumber(serial int64) string { return "CT-" + strconv.FormatInt(serial, 10) }

// ContractRecord is a stored contract with its customer and its versions, oldest first.
type ContractRecord struct {
	gen.ContractListByIDRow
	Versions []ContractVersion
}

// ContractVersion is one booking.
type ContractVersion struct {
	gen.ContractVersion
	QuoteNumber int64
	// Terms are the accepted ones, and start on the day of signature unless they name another.
	Terms                      terms.Terms
	authorIDs, collaboratorIDs []uuid.UUID
	priceLists                 []int64
	defaultTax                 money.Decimal
}

// FindContracts reads contracts whoever is asking, newest first.
func FindContracts(ctx context.Context, q *gen.Queries, ids ...uuid.UUID) ([]ContractRecord, error) {
	rows, err := q.ContractListByID(ctx, ids)
	if err != nil {
		return nil, fmt.Errorf("read the contracts: %w", err)
	}
	versions, err := q.ContractVersionListWithTerms(ctx, ids)
	if err != nil {
		return nil, fmt.Errorf("read the contracts' versions: %w", err)
	}
	records := make([]ContractRecord, len(rows))
	for i, row := range rows {
		records[i].ContractListByIDRow = row
		for _, v := range versions {
			// A version that was booked between the two statements is left for the next read.
			if v.ContractVersion.ContractID != row.Contract.ID || v.ContractVersion.Version > row.Contract.Version {
				continue
			}
			accepted, err := BookedTerms(ctx, v.ContractVersion.TermsHash, v.Canonical, v.Erased, row.Contract.StartDate)
			if err != nil {
				return nil, err
			}
			records[i].Versions = append(records[i].Versions, ContractVersion{
				ContractVersion: v.ContractVersion, QuoteNumber: v.QuoteNumber, Terms: accepted,
				authorIDs: v.AuthorIDs, collaboratorIDs: v.CollaboratorIDs,
				priceLists: v.PriceListIDs, defaultTax: v.DefaultTaxPercent,
			})
		}
	}
	return records, nil
}

// BookedTerms decodes a version's accepted terms. They start with the contract unless they name another day.
func BookedTerms(ctx context.Context, hash string, canonical []byte, erased bool, contractStart time.Time) (terms.Terms, error) {
	accepted, err := decode(ctx, hash, canonical)
	if err != nil {
		return terms.Terms{}, err
	}
	if erased {
		accepted = accepted.Remainder()
	}
	return accepted.StartingOn(contractStart.Format(time.DateOnly)), nil
}

// FindContract reads one contract whoever is asking.
func FindContract(ctx context.Context, q *gen.Queries, id uuid.UUID) (ContractRecord, error) {
	found, err := FindContracts(ctx, q, id)
	if err != nil {
		return ContractRecord{}, err
	}
	if len(found) == 0 {
		return ContractRecord{}, reason.NotFound.Err()
	}
	return found[0], nil
}

// ReadContract reads a contract of which the actor may see some version's quote. Any other is NotFound.
func ReadContract(ctx context.Context, q *gen.Queries, actor user.User, id uuid.UUID) (ContractRecord, error) {
	record, err := FindContract(ctx, q, id)
	if err != nil {
		return ContractRecord{}, err
	}
	scope, err := ScopeOf(ctx, q, actor)
	if err != nil {
		return ContractRecord{}, err
	}
	visible := func(v ContractVersion) bool { return record.Shows(scope, v) }
	if !slices.ContainsFunc(record.Versions, visible) {
		return ContractRecord{}, reason.NotFound.Err()
	}
	return record, nil
}

// Shows reports whether a reader may see a version's quote.
func (c ContractRecord) Shows(reader Scope, version ContractVersion) bool {
	signed := gen.Quote{ID: version.QuoteID, AuthorIDs: version.authorIDs, CollaboratorIDs: version.collaboratorIDs}
	return reader.Includes(Record{Quote: signed, Customer: c.Customer})
}

// SeenBy is the contract up to the last version whose quote a reader may see, so that a former owner learns nothing of later ones.
func (c ContractRecord) SeenBy(reader Scope) ContractRecord {
	last := len(c.Versions)
	for last > 1 && !c.Shows(reader, c.Versions[last-1]) {
		last--
	}
	return c.At(last)
}

// At is the contract as it was at one of its versions.
func (c ContractRecord) At(version int) ContractRecord {
	c.Versions = c.Versions[:min(version, len(c.Versions))]
	return c
}

// Terms is the contract as the arithmetic takes it.
func (c ContractRecord) Terms() *terms.Contract {
	signed := &terms.Contract{
		ID: c.Contract.ID.String(), Number: ContractNumber(c.Contract.Number),
		StartDate: c.Contract.StartDate.Format(time.DateOnly), EndDate: c.Contract.EndDate.Format(time.DateOnly),
		DefaultTax: map[int]money.Decimal{},
	}
	for i, version := range c.Versions {
		signed.Versions = append(signed.Versions, version.Terms)
		signed.DefaultTax[i] = version.defaultTax
	}
	return signed
}

// Today is the day on which the record was read, in its seller's zone.
func (c ContractRecord) Today() string { return terms.In(c.Now, c.TimeZone).Format(time.DateOnly) }

// IsOneOff reports whether every line of every version is billed once.
func (c ContractRecord) IsOneOff() bool {
	return !slices.ContainsFunc(c.Versions, func(v ContractVersion) bool { return v.Terms.HasRecurring() })
}

// IsRenewed reports whether a renewal has been booked, after which the contract never changes.
func (c ContractRecord) IsRenewed() bool { return c.Contract.RenewedByID != nil }

// requireOpenTo refuses an amendment or a renewal that the latest version cannot take.
func (c ContractRecord) requireOpenTo(kind terms.Kind) error {
	number := ContractNumber(c.Contract.Number)
	switch {
	case c.IsRenewed():
		return reason.ContractRenewed.Errf("%s has been renewed as %s. Amend or renew that one.", number, ContractNumber(c.RenewedByNumber))
	case kind == terms.Amendment || c.Contract.Renewable:
		return nil
	case c.IsOneOff():
		return reason.NotRenewable.Errf("%s is a one-off sale, so there is nothing to renew. Write a new quote to sell again.", number)
	}
	return reason.NotRenewable.Errf("Nothing in %s recurs on its last day, so there is nothing to renew. Write a new quote to sell again.",
		number)
}
