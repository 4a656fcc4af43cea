package dashboard

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"firmquote/internal/core/clean"
	"firmquote/internal/core/search"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/sales/invoice"
	"firmquote/internal/sales/quote"
)

var contractNumber = regexp.MustCompile(`^(?:ct[- ]?|#)?(\d{1,18})$`)

// FoundContract names a contract.
type FoundContract struct {
	ID           uuid.UUID `json:"id"`
	Number       string    `json:"number"`
	CustomerName string    `json:"customerName"`
	StartDate    string    `json:"startDate"`
	EndDate      string    `json:"endDate"`
	OneOff       bool      `json:"oneOff" doc:"Nothing in it has ever recurred"`
	Invoice      string    `json:"invoice,omitempty" doc:"The number of the invoice by which it was found"`
}

func (s *Service) findContracts(ctx context.Context, actor user.User, typed string, customerIDs []string, found *Found) error {
	var number int64
	if digits := contractNumber.FindStringSubmatch(search.Fold(typed)); digits != nil {
		number, _ = strconv.ParseInt(digits[1], 10, 64) // 18 digits fit
	}
	invoices, err := s.findInvoices(ctx, actor, typed)
	if err != nil {
		return err
	}
	if number == 0 && len(customerIDs)+len(invoices) == 0 {
		return nil
	}
	scope, err := quote.ScopeOf(ctx, s.Store.Queries, actor)
	if err != nil {
		return err
	}
	invoiced := make([]uuid.UUID, len(invoices))
	for i, row := range invoices {
		invoiced[i] = row.ContractID
	}
	rows, err := s.Store.Replanned().ContractSearch(ctx, gen.ContractSearchParams{
		Number: number, Invoiced: invoiced, CustomerIds: customerIDs, RowLimit: foundOfEach,
		Everything: scope.All, Owners: scope.Owners, Authors: scope.Authors, Quotes: scope.Quotes,
	})
	if err != nil {
		return fmt.Errorf("search the contracts: %w", err)
	}
	oneOff, err := s.oneOffSales(ctx, scope, rows)
	if err != nil {
		return err
	}
	for _, row := range rows {
		contract := FoundContract{
			ID: row.ID, Number: quote.ContractNumber(row.Number), CustomerName: row.CustomerName,
			StartDate: row.StartDate.Format(time.DateOnly), EndDate: row.EndDate.Format(time.DateOnly), OneOff: oneOff[row.ID],
		}
		if at := slices.Index(invoiced, row.ID); at >= 0 {
			contract.Invoice = invoices[at].Number
		}
		found.Contracts = append(found.Contracts, contract)
	}
	return nil
}

// findInvoices finds none for someone who may not read invoices.
func (s *Service) findInvoices(ctx context.Context, actor user.User, typed string) ([]gen.InvoiceSearchRow, error) {
	ending := strings.TrimPrefix(clean.Fold(strings.TrimSpace(typed)), "#")
	if ending == "" || !actor.Has(invoice.Readers...) {
		return nil, nil
	}
	invoices, err := s.Store.InvoiceSearch(ctx, ending, foundOfEach)
	if err != nil {
		return nil, fmt.Errorf("search the invoices: %w", err)
	}
	return invoices, nil
}

// oneOffSales reads the terms only of those contracts that have nothing to renew.
func (s *Service) oneOffSales(ctx context.Context, scope quote.Scope, rows []gen.ContractSearchRow) (map[uuid.UUID]bool, error) {
	var ids []uuid.UUID
	for _, row := range rows {
		if !row.Renewable {
			ids = append(ids, row.ID)
		}
	}
	oneOff := map[uuid.UUID]bool{}
	if len(ids) == 0 {
		return oneOff, nil
	}
	records, err := quote.FindContracts(ctx, s.Store.Queries, ids...)
	if err != nil {
		return nil, err
	}
	for _, record := range records {
		oneOff[record.Contract.ID] = record.SeenBy(scope).IsOneOff()
	}
	return oneOff, nil
}
