package offer

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"time"

	"firmquote/internal/core/money"
	"firmquote/internal/core/policy"
	"firmquote/internal/core/terms"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/sales/order"
	"firmquote/internal/sales/quote"
)

// CreditLimit is what an ERP knows of a customer's limit. Offers that it has not heard of use the limit up too.
type CreditLimit struct {
	// Left is the limit less what is owed and the offer in question, in Currency.
	Left     money.Decimal
	Currency money.Currency
	// Rates has the worth in Currency of one unit of each other currency.
	Rates map[money.Currency]*big.Rat
	// Orders are the references of the ERP's confirmed orders for the quotes in the question. Left has allowed for them.
	Orders []string
}

// BookedOrder is one version of one of a customer's contracts.
type BookedOrder struct {
	Key, QuoteNumber, ContractNumber string
	Net                              money.Decimal
	Currency                         money.Currency
	SignedAt                         time.Time
	// Settled is true if its contract has ended, and the ERP has invoiced all of it.
	Settled bool
}

// Convert gives an amount in the limit's currency, or an error if the ERP has no rate.
func (l CreditLimit) Convert(amount money.Decimal, from money.Currency) (money.Decimal, error) {
	if from == l.Currency || amount.IsZero() {
		return amount, nil
	}
	rate, known := l.Rates[from]
	if !known {
		return "", fmt.Errorf("the ERP has no rate between %s and %s", from, l.Currency)
	}
	return l.Currency.Round(new(big.Rat).Mul(amount.Rat(), rate)), nil
}

// HasOrder reports whether the ERP has confirmed a deal. acceptedHash is empty until the deal is signed.
func (l CreditLimit) HasOrder(quoteNumber, acceptedHash string) bool {
	return slices.ContainsFunc(l.Orders, func(reference string) bool { return order.IsNamedIn(reference, quoteNumber, acceptedHash) })
}

func (s *Service) creditQuestion(ctx context.Context, record quote.Record, askedAt time.Time) (CreditQuestion, error) {
	total, err := exposure(ctx, s.Store.Queries, record.Quote)
	if err != nil {
		return CreditQuestion{}, err
	}
	others, err := otherOffers(ctx, s.Store.Queries, record, s.Credit.Name(), askedAt)
	if err != nil {
		return CreditQuestion{}, err
	}
	question := CreditQuestion{CustomerID: record.CustomerID, Total: total, Currency: record.Currency}
	if record.Is(quote.Signed) {
		accepted, err := s.Store.AcceptanceGet(ctx, *record.SendAttemptID)
		if err != nil {
			return CreditQuestion{}, fmt.Errorf("read what was accepted: %w", err)
		}
		question.Signed, question.AcceptedHash = quote.Number(record.Number), accepted.TermsHash
	}
	for _, other := range others {
		question.Others = append(question.Others, quote.Number(other.Quote.Number))
	}
	question.Booked, err = BookedOrders(ctx, s.Store.Queries, record.CustomerID, s.Credit.Name())
	return question, err
}

// BookedOrders lists a customer's, for a question to an ERP.
func BookedOrders(ctx context.Context, q *gen.Queries, customerID, system string) (orders []BookedOrder, err error) {
	rows, err := q.OrderListForCredit(ctx, system, customerID)
	if err != nil {
		return nil, fmt.Errorf("list the customer's orders: %w", err)
	}
	for _, row := range rows {
		number := quote.Number(row.QuoteNumber)
		orders = append(orders, BookedOrder{
			Key: order.Key(number, row.TermsHash), QuoteNumber: number, ContractNumber: quote.ContractNumber(row.ContractNumber),
			Net: row.Net, Currency: row.Currency, SignedAt: row.SignedAt, Settled: row.Settled,
		})
	}
	return orders, nil
}

func otherOffers(
	ctx context.Context, q *gen.Queries, record quote.Record, system string, askedAt time.Time,
) ([]gen.OfferListUsingCreditRow, error) {
	others, err := q.OfferListUsingCredit(ctx, gen.OfferListUsingCreditParams{
		CustomerID: record.CustomerID, ExceptID: record.ID, System: system, AskedAt: askedAt,
	})
	if err != nil {
		return nil, fmt.Errorf("list the customer's other offers: %w", err)
	}
	return others, nil
}

// creditReading is the ERP's reading with the customer's other offers counted against its limit.
// Under the customer's lock, two sends cannot both take the last of it. The verdict is stored with the check, and replays as it is.
func (known outside) creditReading(ctx context.Context, q *gen.Queries, record quote.Record) (*policy.Reading, error) {
	if known.limit == nil || known.erp.OnHold {
		return known.erp, nil
	}
	others, err := otherOffers(ctx, q, record, known.erp.Source, known.erp.At)
	if err != nil {
		return nil, err
	}
	reading, limit, sum := *known.erp, known.limit, money.Zero
	for _, row := range others {
		other := row.Quote
		if limit.HasOrder(quote.Number(other.Number), row.AcceptedHash) {
			continue
		}
		// A signed deal does not wait for an offer that may never be signed.
		if record.Is(quote.Signed) && quote.Status(other.Status) != quote.Signed {
			continue
		}
		atStake, err := exposure(ctx, q, other)
		if err != nil {
			return nil, err
		}
		total, err := limit.Convert(atStake, other.Currency)
		if err != nil {
			reading.Answered, reading.Detail = false, fmt.Sprintf("%s, which %s needs", err, quote.Number(other.Number))
			return &reading, nil
		}
		sum = sum.Add(total)
	}
	if !sum.IsZero() {
		reading.OnHold = sum.Cmp(limit.Left) > 0
		reading.Detail += "; other live or signed offers add " + limit.Currency.Format(sum)
	}
	return &reading, nil
}

// exposure is what a quote may add to its customer's debt: what was accepted once it is signed, and until then its dearest choice.
// A credit frees nothing until the ERP has it, so lines that give units back do not count.
func exposure(ctx context.Context, q *gen.Queries, row gen.Quote) (money.Decimal, error) {
	if !row.Figures.HasChoices() && terms.Kind(row.Kind) != terms.Amendment {
		return row.Total, nil
	}
	atStake, err := termsAtStake(ctx, q, row)
	if err != nil {
		return "", err
	}
	atStake.Lines = slices.DeleteFunc(atStake.Lines, terms.Line.GivesBack)
	atStake, err = atStake.Retotalled()
	return atStake.Totals.Total, err
}

func termsAtStake(ctx context.Context, q *gen.Queries, row gen.Quote) (terms.Terms, error) {
	if quote.Status(row.Status) == quote.Signed {
		accepted, err := quote.ReadAccepted(ctx, q, *row.SendAttemptID)
		return accepted.Terms, err
	}
	offered, err := quote.Terms(ctx, q, row.TermsHash)
	if err != nil {
		return terms.Terms{}, err
	}
	return offered.Choose(offered.DearestChoice())
}
