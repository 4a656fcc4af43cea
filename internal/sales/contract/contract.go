// Package contract keeps what customers have signed. Booking makes a contract or its next version; nothing else changes one.
package contract

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"firmquote/internal/core/money"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/customer"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/sales/quote"
)

// Service holds the use cases for contracts.
type Service struct{ Store *db.Store }

// Number is how people name a contract: CT-1042.
func Number(serial int64) string { return quote.ContractNumber(serial) }

// Contract is a contract as anyone who may see one of its quotes reads it.
type Contract struct {
	ID                       uuid.UUID
	Number                   string
	CustomerID, CustomerName string
	Currency                 money.Currency
	// StartDate and EndDate are its first and last days, and Today is the company's, as 2006-01-02.
	StartDate, EndDate, Today string
	// Terms says what it holds on any day.
	Terms *terms.Contract
	// Versions has the oldest first.
	Versions []Version
	// Renewable is true when anything recurs on its last day.
	Renewable bool
	// OneOff is true when nothing in it has ever recurred. Its last day then only ends the time for amendments.
	OneOff bool
	// Renews and RenewedBy are zero when there is no such contract.
	Renews, RenewedBy Reference
	// MayChange is true when the reader could amend or renew it.
	MayChange bool
	// Limited is true for a reader who wrote or decided one of its quotes but does not see the account. Later versions are left out.
	Limited bool
	// Open lists the amendments and renewals under way that the reader may see. Only Get fills it in.
	Open []OpenQuote
}

// Reference names another contract.
type Reference struct {
	ID     uuid.UUID
	Number string
}

// Version is one booking.
type Version struct {
	Version     int
	Kind        terms.Kind
	QuoteID     uuid.UUID
	QuoteNumber string
	// Visible is true when the reader may open the quote.
	Visible bool
	// TermsHash is that of the accepted terms. Terms are those, with the contract's start if they name none.
	TermsHash          string
	Terms              terms.Terms
	SignedAt, BookedAt time.Time
	// AnnualBefore and AnnualAfter are the annual recurring value on the day that it starts.
	AnnualBefore, AnnualAfter money.Decimal
}

// OpenQuote is an amendment or a renewal that is a draft, is out, or waits for its booking.
type OpenQuote struct {
	ID     uuid.UUID
	Number string
	Kind   terms.Kind
	Status quote.Status
	Net    money.Decimal
}

// Get returns a contract that the actor may see. Any other is NotFound.
func (s *Service) Get(ctx context.Context, actor user.User, id uuid.UUID) (Contract, error) {
	record, err := quote.ReadContract(ctx, s.Store.Queries, actor, id)
	if err != nil {
		return Contract{}, err
	}
	open, err := s.Store.ContractListOpenQuotes(ctx, id)
	if err != nil {
		return Contract{}, fmt.Errorf("list the contract's open quotes: %w", err)
	}
	scope, err := quote.ScopeOf(ctx, s.Store.Queries, actor)
	if err != nil {
		return Contract{}, err
	}
	contract := fromRecord(actor, scope, record)
	for _, row := range open {
		q := row.Quote
		q.Net = row.Net // the accepted one, once the quote is signed
		if scope.Includes(quote.Record{Quote: q, Customer: record.Customer}) {
			contract.Open = append(contract.Open, OpenQuote{
				ID: q.ID, Number: quote.Number(q.Number), Kind: terms.Kind(q.Kind), Status: quote.Status(q.Status), Net: q.Net,
			})
		}
	}
	return contract, nil
}

func fromRecord(reader user.User, scope quote.Scope, record quote.ContractRecord) Contract {
	record = record.SeenBy(scope)
	row, signed := record.Contract, record.Terms()
	contract := Contract{
		ID: row.ID, Number: signed.Number, CustomerID: row.CustomerID, CustomerName: record.Customer.Name, Currency: row.Currency,
		StartDate: signed.StartDate, EndDate: signed.EndDate, Today: record.Today(), Terms: signed, Renewable: row.Renewable,
		OneOff: record.IsOneOff(),
		Renews: reference(row.RenewsID, record.RenewsNumber), RenewedBy: reference(row.RenewedByID, record.RenewedByNumber),
		MayChange: !record.IsRenewed() && customer.Owns(reader, record.Customer),
		Limited:   !scope.Includes(quote.Record{Customer: record.Customer}),
	}
	for _, v := range record.Versions {
		contract.Versions = append(contract.Versions, Version{
			Version: v.Version, Kind: terms.Kind(v.Kind), QuoteID: v.QuoteID, QuoteNumber: quote.Number(v.QuoteNumber),
			TermsHash: v.TermsHash, Terms: v.Terms, SignedAt: v.SignedAt, BookedAt: v.BookedAt,
			AnnualBefore: v.AnnualBefore, AnnualAfter: v.AnnualAfter, Visible: record.Shows(scope, v),
		})
	}
	return contract
}

func reference(id *uuid.UUID, serial int64) Reference {
	if id == nil {
		return Reference{}
	}
	return Reference{*id, Number(serial)}
}
