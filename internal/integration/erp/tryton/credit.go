package tryton

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"

	"firmquote/internal/core/money"
	"firmquote/internal/sales/offer"
)

type partyRecord struct {
	ID    int             `json:"id"`
	Owed  json.RawMessage `json:"credit_amount"`
	Limit json.RawMessage `json:"credit_limit_amount"`
}

// Credit follows Tryton's own check: a party with a limit is refused when it would pass it, or is being dunned at a level
// that blocks credit. Amounts are in the currency of Tryton's company, at Tryton's rate of the day.
func (t *Client) Credit(ctx context.Context, question offer.CreditQuestion) (offer.Credit, error) {
	in, books, err := t.company(ctx)
	if err != nil {
		return offer.Credit{}, err
	}
	party, err := findOne[partyRecord](ctx, t, in, "party.party", where{"code", "=", question.CustomerID}, "credit_limit_amount")
	if errors.Is(err, errNoSingle) {
		return offer.Credit{}, fmt.Errorf("there is no active party with the code %s; add or restore it in Tryton", question.CustomerID)
	}
	if err != nil {
		return offer.Credit{}, err
	}
	if string(party.Limit) == "null" {
		return offer.Credit{Detail: "no credit limit is set"}, nil
	}
	dunned, err := t.dunned(ctx, in, party.ID)
	if err != nil {
		return offer.Credit{}, err
	}
	if dunned {
		return offer.Credit{OnHold: true, Detail: "a dunning is at a level that blocks credit"}, nil
	}
	return t.againstLimit(ctx, in, books, party, question)
}

func (t *Client) againstLimit(
	ctx context.Context, in rpcContext, books currencyRecord, party partyRecord, question offer.CreditQuestion,
) (offer.Credit, error) {
	ceiling, err := readNumber("credit_limit_amount", party.Limit)
	if err != nil {
		return offer.Credit{}, err
	}
	limit := offer.CreditLimit{Currency: books.Code}
	if limit.Rates, err = t.rates(ctx, in, books); err != nil {
		return offer.Credit{}, err
	}
	debt, err := t.debt(ctx, in, party.ID, question)
	if err != nil {
		return offer.Credit{}, err
	}
	limit.Orders = debt.references
	toInvoice, err := debt.leftOutIn(limit)
	if err != nil {
		return offer.Credit{}, err
	}
	if limit.HasOrder(question.Signed, question.AcceptedHash) {
		question.Total = money.Zero // it was entered ahead of its booking, or booked before a restore
	}
	total, err := limit.Convert(question.Total, question.Currency)
	if err != nil {
		return offer.Credit{}, err
	}
	owes, mayOwe := books.Code.Round(debt.owed).Add(toInvoice), books.Code.Round(ceiling)
	limit.Left = mayOwe.Sub(owes).Sub(total)
	detail := fmt.Sprintf("the limit is %s and %s is owed", books.Code.Format(mayOwe), books.Code.Format(owes))
	switch toInvoice.Cmp(money.Zero) {
	case 1:
		detail += ", counting " + books.Code.Format(toInvoice) + " on orders that are invoiced by hand"
	case -1:
		detail += ", leaving out " + books.Code.Format(money.Zero.Sub(toInvoice)) + " that would count as both an order and an invoice"
	}
	if !total.IsZero() {
		detail += "; this offer adds " + books.Code.Format(total)
	}
	return offer.Credit{OnHold: limit.Left.Cmp(money.Zero) < 0, Detail: detail, Limit: &limit}, nil
}

// dunned is false where the dunning module is not activated.
func (t *Client) dunned(ctx context.Context, in rpcContext, partyID int) (bool, error) {
	activated, err := t.hasModel(ctx, in, "account.dunning")
	if err != nil {
		return false, err
	}
	if !activated {
		return false, nil
	}
	blocking := []where{{"party", "=", partyID}, {"level.credit_limit", "=", true}, {"blocked", "!=", true}}
	dunnings, err := find[struct{}](ctx, t, in, "account.dunning", blocking, 1, "id")
	if errors.Is(err, errRefused) {
		return false, errors.New("the Tryton user may not read dunnings; add it to the group Dunning")
	}
	return len(dunnings) > 0, err
}

// rates leaves out a currency that has no rate today.
func (t *Client) rates(ctx context.Context, in rpcContext, books currencyRecord) (map[money.Currency]*big.Rat, error) {
	const allCurrencies = 1000
	currencies, err := find[currencyRecord](ctx, t, in, "currency.currency", []where{{"rates", "!=", nil}}, allCurrencies, "code", "rate")
	if err != nil {
		return nil, err
	}
	rates := map[money.Currency]*big.Rat{}
	for _, currency := range currencies {
		if from, to := currency.rate(), books.rate(); from.Sign() > 0 && to.Sign() > 0 {
			rates[currency.Code] = to.Quo(to, from)
		}
	}
	return rates, nil
}
