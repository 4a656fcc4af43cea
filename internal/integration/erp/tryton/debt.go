package tryton

import (
	"context"
	"errors"
	"maps"
	"math/big"
	"slices"

	"firmquote/internal/core/money"
	"firmquote/internal/sales/invoice"
	"firmquote/internal/sales/offer"
)

// debt is what a party owes, and what was true of its sales at that moment.
type debt struct {
	owed *big.Rat
	salesReading
}

type salesReading struct {
	// references are those of the confirmed sales that name a quote in the question.
	references []string
	// leftOut is what Tryton's figure misses of the sales that are invoiced by hand, less what it counts twice.
	leftOut map[money.Currency]money.Decimal
}

func (r salesReading) leftOutIn(limit offer.CreditLimit) (money.Decimal, error) {
	sum := money.Zero
	for currency, part := range r.leftOut {
		converted, err := limit.Convert(part, currency)
		if err != nil {
			return "", err
		}
		sum = sum.Add(converted)
	}
	return sum, nil
}

// debt reads the sales before and after Tryton's figure. A sale that was confirmed or invoiced in between would count twice or not at all.
func (t *Client) debt(ctx context.Context, in rpcContext, partyID int, question offer.CreditQuestion) (debt, error) {
	const tries = 3
	before, err := t.readSales(ctx, in, partyID, question)
	if err != nil {
		return debt{}, err
	}
	for range tries {
		party, err := findOne[partyRecord](ctx, t, in, "party.party", where{"id", "=", partyID}, "credit_amount")
		if err != nil {
			return debt{}, err
		}
		after, err := t.readSales(ctx, in, partyID, question)
		if err != nil {
			return debt{}, err
		}
		if slices.Equal(before.references, after.references) && maps.Equal(before.leftOut, after.leftOut) {
			owed, err := readNumber("credit_amount", party.Owed)
			return debt{owed, after}, err
		}
		before = after
	}
	return debt{}, errors.New("the customer's sales in Tryton kept changing while they were read")
}

// readSales finds none if Tryton has no sales, or the user may not read them. A booked deal then counts as one that Tryton lacks.
func (t *Client) readSales(ctx context.Context, in rpcContext, partyID int, question offer.CreditQuestion) (salesReading, error) {
	sales, err := t.dealSales(ctx, in, partyID, question)
	if _, forbidden := errors.AsType[userError](err); forbidden {
		return salesReading{}, nil
	}
	if errors.Is(err, errRefused) {
		if activated, modelErr := t.hasModel(ctx, in, "sale.sale"); modelErr == nil && !activated {
			return salesReading{}, nil
		}
	}
	if err != nil {
		return salesReading{}, err
	}
	leftOut, err := t.leftOut(ctx, in, partyID, sales, question)
	if _, forbidden := errors.AsType[userError](err); forbidden {
		return salesReading{}, nil
	}
	if err != nil {
		return salesReading{}, err
	}
	var references []string
	numbers := question.Others
	if question.Signed != "" {
		numbers = append(slices.Clip(numbers), question.Signed)
	}
	for _, sale := range sales {
		if slices.ContainsFunc(quotesIn(sale.Reference), func(r invoice.Reference) bool { return slices.Contains(numbers, r.Quote()) }) {
			references = append(references, sale.Reference)
		}
	}
	return salesReading{references, leftOut}, nil
}
