package terms

import (
	"maps"
	"math/big"
	"slices"

	"firmquote/internal/core/money"
	"firmquote/internal/core/reason"
)

// Price checks a draft and works out its terms. It rounds at three points only:
// each line's amount, the quote's discount, and the tax for each rate.
func Price(draft Draft, basis Basis) (Terms, error) {
	t, err := read(draft, basis)
	if err != nil {
		return Terms{}, err
	}
	if t.periodRows() > maxPeriodRows {
		return Terms{}, reason.Field("lines", "The ramps have more than 50,000 periods and prices to print. Use fewer lines or steps.")
	}
	return t.totalled()
}

// Retotalled works out every amount and total afresh from the lines' quantities, prices and rates.
func (t Terms) Retotalled() (Terms, error) {
	t.Lines = slices.Clone(t.Lines)
	return t.totalled()
}

// totalled is Retotalled for lines that nothing else holds, which it overwrites.
func (t Terms) totalled() (Terms, error) {
	t.Totals = Totals{}
	places, minorUnit := t.Currency.Places(), t.minorUnit()
	term, choice := t.calendar(), t.DefaultChoice()
	// From here on, amounts are counts of the minor unit.
	counted, amounts, subtotal := make([]*Line, 0, len(t.Lines)), make([]*big.Int, 0, len(t.Lines)), new(big.Int)
	for i := range t.Lines {
		line := &t.Lines[i]
		amount := roundedQuotient(term.soldDuring(*line, term.span), minorUnit)
		line.Amount = money.Unscaled(amount, places)
		if choice.Takes(*line) {
			counted, amounts = append(counted, line), append(amounts, amount)
			subtotal.Add(subtotal, amount)
		} else {
			line.Net = money.Unscaled(amount.Sub(amount, percentOf(amount, t.DiscountPercent)), places)
		}
	}
	discount := t.discountOn(subtotal)
	t.Totals.Subtotal, t.Totals.Discount = money.Unscaled(subtotal, places), money.Unscaled(discount, places)
	if discount.Sign() > 0 && discount.Cmp(subtotal) > 0 {
		limit := t.Currency.Format(t.Totals.Subtotal)
		return Terms{}, reason.Field("discountAmount", "The discount may not exceed the lines' total of %s.", limit)
	}
	nets := shareOut(discount, amounts, subtotal)
	for i, line := range counted {
		line.Net = line.Amount
		if discount.Sign() != 0 {
			line.Net = money.Unscaled(nets[i], places)
		}
	}
	t.sumNets(counted, nets)
	return t, nil
}

// discountOn is the overall discount, in the currency's minor unit.
func (t Terms) discountOn(subtotal *big.Int) *big.Int {
	if t.DiscountAmount != "" {
		return t.DiscountAmount.Scaled(t.Currency.Places())
	}
	return percentOf(subtotal, t.DiscountPercent)
}

// shareOut takes a discount off the amounts by largest remainder, ties to the earlier one, and returns what is left of each.
func shareOut(discount *big.Int, amounts []*big.Int, sum *big.Int) []*big.Int {
	if discount.Sign() == 0 {
		return amounts
	}
	nets, remainders, order := make([]*big.Int, len(amounts)), make([]big.Int, len(amounts)), make([]int, len(amounts))
	unshared := new(big.Int).Set(discount)
	for i, amount := range amounts {
		share, _ := new(big.Int).QuoRem(times(discount, amount), sum, &remainders[i])
		unshared.Sub(unshared, share)
		nets[i], order[i] = new(big.Int).Sub(amount, share), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return remainders[b].Cmp(&remainders[a]) })
	for _, i := range order[:unshared.Int64()] {
		nets[i].Sub(nets[i], big.NewInt(1))
	}
	return nets
}

func (t *Terms) sumNets(lines []*Line, nets []*big.Int) {
	recurring, byRate := new(big.Int), map[money.Decimal]*big.Int{}
	for i, line := range lines {
		if line.Billing != Once {
			recurring.Add(recurring, nets[i])
		}
		if !line.TaxPercent.IsZero() && line.Billing != Usage {
			if byRate[line.TaxPercent] == nil {
				byRate[line.TaxPercent] = new(big.Int)
			}
			byRate[line.TaxPercent].Add(byRate[line.TaxPercent], nets[i])
		}
	}
	totals, places := &t.Totals, t.Currency.Places()
	totals.Tax = money.Zero
	for _, rate := range slices.SortedFunc(maps.Keys(byRate), money.Decimal.Cmp) {
		base := byRate[rate]
		tax := Tax{Percent: rate, Base: money.Unscaled(base, places), Amount: money.Unscaled(percentOf(base, rate), places)}
		totals.Taxes = append(totals.Taxes, tax)
		totals.Tax = totals.Tax.Add(tax.Amount)
	}
	totals.Net = totals.Subtotal.Sub(totals.Discount)
	totals.Total = totals.Net.Add(totals.Tax)
	totals.Recurring = money.Unscaled(recurring, places)
	totals.OneOff = totals.Net.Sub(totals.Recurring)
	length := big.NewInt(int64(t.calendar().length()))
	totals.Annual = money.Unscaled(roundedQuotient(times(recurring, big.NewInt(int64(oneYear))), length), places)
}
