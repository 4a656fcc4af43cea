package policy

import (
	"math/big"

	"firmquote/internal/core/money"
	"firmquote/internal/core/terms"
)

// SuggestUpTo is where a form for room starts: at the value that was reviewed, or for a counter-offer
// half-way back to the rule's threshold. It is never past the approver's limit.
func (v Verdict) SuggestUpTo(counter bool) money.Decimal {
	rule, value := v.Requirement.Rule, v.Requirement.Value
	upTo := rule.Threshold()
	switch {
	case value == nil:
	case counter:
		halfWay := new(big.Rat).Add(value, upTo.Rat())
		upTo = money.Round(halfWay.Quo(halfWay, big.NewRat(2, 1)), 0)
	default:
		// Whole, and on the worse side, so that the reviewed terms are inside.
		upTo = money.Round(value, 0)
		if rule.past(value, upTo) && rule.Measure.IsFloor() {
			upTo = upTo.Sub("1")
		} else if rule.past(value, upTo) {
			upTo = upTo.Add("1")
		}
	}
	if upTo.Cmp(money.Zero) < 0 {
		upTo = money.Zero
	}
	if !rule.Allows(v.Authority.Entry, upTo.Rat()) {
		return v.Authority.Entry.Limit
	}
	return upTo
}

// SuggestLeeway puts round amounts a fifth below and above the reviewed totals.
// It leaves space above for the price that a smaller discount than the reviewed one brings.
func SuggestLeeway(reviewed terms.Terms, verdicts []Verdict, counter bool) terms.Leeway {
	lowest, highest := reviewed.NetRange()
	top := highest.Rat()
	for _, verdict := range verdicts {
		requirement, hundred := verdict.Requirement, big.NewRat(100, 1)
		if !requirement.Rule.Measure.IsDiscount() || requirement.Value.Cmp(hundred) >= 0 {
			continue
		}
		dearer := new(big.Rat).Sub(hundred, verdict.SuggestUpTo(counter).Rat())
		dearer.Quo(dearer, new(big.Rat).Sub(hundred, requirement.Value)).Mul(dearer, highest.Rat())
		if dearer.Cmp(top) > 0 {
			top = dearer
		}
	}
	return terms.Leeway{MinNet: widened(lowest.Rat(), -1), MaxNet: widened(top, 1)}
}

// widened moves an amount by a fifth in a direction, and on to a whole number of two significant digits.
func widened(amount *big.Rat, direction int64) money.Decimal {
	moved := new(big.Rat).Abs(amount)
	moved.Mul(moved, big.NewRat(direction, 5)).Add(moved, amount)
	digits := len(new(big.Int).Abs(new(big.Int).Quo(moved.Num(), moved.Denom())).String())
	step := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(digits-2, 0))), nil)
	steps, rest := new(big.Int).DivMod(moved.Num(), new(big.Int).Mul(moved.Denom(), step), new(big.Int))
	if direction > 0 && rest.Sign() != 0 {
		steps.Add(steps, big.NewInt(1))
	}
	return money.Unscaled(steps.Mul(steps, step), 0)
}
