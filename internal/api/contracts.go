package api

import (
	"context"
	"time"

	"github.com/google/uuid"

	"firmquote/internal/core/money"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/user"
	"firmquote/internal/sales/contract"
	"firmquote/internal/sales/quote"
)

// Contract is what a customer has signed, with amounts in the currency's decimals.
type Contract struct {
	ID          uuid.UUID         `json:"id"`
	Number      string            `json:"number"`
	CustomerID  string            `json:"customerId"`
	Currency    money.Currency    `json:"currency"`
	Version     int               `json:"version"`
	StartDate   string            `json:"startDate"`
	EndDate     string            `json:"endDate" doc:"Its last day"`
	OneOff      bool              `json:"oneOff" doc:"Nothing in it has ever recurred. Its last day only ends the time for amendments"`
	Lines       []ContractLine    `json:"lines" doc:"What recurs on its last day"`
	Versions    []ContractVersion `json:"versions" doc:"Oldest first"`
	RenewsID    uuid.UUID         `json:"renewsId,omitzero" doc:"The contract that it carries on from"`
	RenewedByID uuid.UUID         `json:"renewedById,omitzero"`
}

// ContractReference names a version of a contract.
type ContractReference struct {
	ID      string `json:"id"`
	Number  string `json:"number"`
	Version int    `json:"version"`
}

// ContractLine is what a contract holds of one product.
type ContractLine struct {
	SKU      string        `json:"sku,omitempty"`
	Name     string        `json:"name" doc:"The product's name, or a custom line's description"`
	Unit     string        `json:"unit,omitempty"`
	Billing  terms.Billing `json:"billing"`
	Quantity money.Decimal `json:"quantity"`
	NetPrice string        `json:"netPrice" doc:"The mean price of a unit for one billing period, after every discount"`
	Annual   string        `json:"annual"`
}

// ContractVersion is one booking.
type ContractVersion struct {
	Version      int        `json:"version"`
	Kind         terms.Kind `json:"kind" enum:"new,amendment,renewal"`
	QuoteID      uuid.UUID  `json:"quoteId"`
	QuoteNumber  string     `json:"quoteNumber"`
	TermsHash    string     `json:"termsHash" doc:"Of the accepted terms"`
	StartDate    string     `json:"startDate"`
	Net          string     `json:"net"`
	AnnualBefore string     `json:"annualBefore" doc:"The annual recurring value on the day that it starts, without it"`
	AnnualAfter  string     `json:"annualAfter"`
	SignedAt     time.Time  `json:"signedAt"`
	BookedAt     time.Time  `json:"bookedAt"`
}

func (s *server) contractRoutes() {
	a := s.area("Contracts")
	handle(a.op("GET /contracts", 200, "List a customer's contracts"), s.listContracts)
	handle(a.op("GET /contracts/{id}", 200, "Read a contract"), s.readContract)
	handleFull(a.op("POST /contracts/{id}/amendments", 201, "Write an amendment"), s.amendContract)
	handleFull(a.op("POST /contracts/{id}/renewals", 201, "Write a renewal"), s.renewContract)
}

func (s *server) listContracts(ctx context.Context, actor user.User, in *struct {
	CustomerID string `query:"customerId" required:"true"`
	Paged
}) (list[Contract], error) {
	page, err := s.Contracts.List(ctx, actor, in.CustomerID, in.request())
	return listAs(page, contractBody), err
}

func (s *server) readContract(ctx context.Context, actor user.User, in *ByID) (Contract, error) {
	found, err := s.Contracts.Get(ctx, actor, in.ID)
	if err != nil {
		return Contract{}, err
	}
	return contractBody(found), nil
}

func (s *server) amendContract(ctx context.Context, actor user.User, in *about[quote.Input]) (*quoteAnswer, error) {
	return answerQuote(s.Contracts.Amend(ctx, actor, in.ID, in.Body))
}

func (s *server) renewContract(ctx context.Context, actor user.User, in *about[quote.Input]) (*quoteAnswer, error) {
	return answerQuote(s.Contracts.Renew(ctx, actor, in.ID, in.Body))
}

func contractBody(c contract.Contract) Contract {
	plain := func(amount money.Decimal) string { return amount.Padded(c.Currency.Places()) }
	body := Contract{
		ID: c.ID, Number: c.Number, CustomerID: c.CustomerID, Currency: c.Currency, Version: len(c.Versions),
		StartDate: c.StartDate, EndDate: c.EndDate, Lines: []ContractLine{}, RenewsID: c.Renews.ID, RenewedByID: c.RenewedBy.ID,
		OneOff: c.OneOff,
	}
	for _, held := range c.Terms.HoldingsOn(c.EndDate) {
		body.Lines = append(body.Lines, ContractLine{
			SKU: held.Line.SKU, Name: held.Line.Title(), Unit: held.Line.Unit, Billing: held.Line.Billing,
			Quantity: held.Quantity, NetPrice: plain(held.NetPrice), Annual: plain(held.Annual),
		})
	}
	for _, v := range c.Versions {
		body.Versions = append(body.Versions, ContractVersion{
			Version: v.Version, Kind: v.Kind, QuoteID: v.QuoteID, QuoteNumber: v.QuoteNumber, TermsHash: v.TermsHash,
			StartDate: v.Terms.StartDate, Net: plain(v.Terms.Totals.Net),
			AnnualBefore: plain(v.AnnualBefore), AnnualAfter: plain(v.AnnualAfter),
			SignedAt: v.SignedAt.UTC(), BookedAt: v.BookedAt.UTC(),
		})
	}
	return body
}
