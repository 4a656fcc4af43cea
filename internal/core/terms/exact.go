package terms

import (
	"encoding/binary"
	"math/big"
	"math/bits"

	"firmquote/internal/core/money"
)

// netPricePlaces holds a price less a discount exactly, as a credit needs it.
const netPricePlaces = 12

// Unrounded amounts are integers over one denominator, so that pricing a line never reduces a fraction.
// It is the product of the scales of a quantity, a price and a percentage, and of the year that every billing period divides.
var (
	hundredPercent = money.Decimal("100").Scaled(money.Percent.Places)
	denominator    = times(money.Decimal("1").Scaled(money.Quantity.Places+netPricePlaces),
		times(hundredPercent, big.NewInt(int64(oneYear))))
)

// period is how long one charge of a recurring price lasts. A usage rate is measured as if a unit were used each month.
func (b Billing) period() ticks {
	switch b {
	case Quarterly:
		return 3 * oneMonth
	case Yearly:
		return oneYear
	}
	return oneMonth
}

// charged is the unrounded amount of some units at their prices for a length of time, less a discount.
func charged(length ticks, billing Billing, discountPercent money.Decimal, bands ...Band) *big.Int {
	charges := oneYear // one charge, over the denominator's year
	if billing != Once {
		charges = length * (oneYear / billing.period())
	}
	discount, _ := discountPercent.ScaledInt64(money.Percent.Places) // a percentage is short
	factor := (hundredPercent.Int64() - discount) * int64(charges)
	if len(bands) == 0 {
		return new(big.Int)
	}
	sum := bands[0].times(factor)
	for _, band := range bands[1:] {
		sum.Add(sum, band.times(factor))
	}
	return sum
}

// times is the band's scaled quantity × its scaled price × a factor.
// A ramp asks this a dozen times a line, so usual sizes are multiplied in machine words, which allocates only the result.
func (b Band) times(factor int64) *big.Int {
	quantity, quantityFits := b.Quantity.ScaledInt64(money.Quantity.Places)
	price, priceFits := b.UnitPrice.ScaledInt64(netPricePlaces)
	if !quantityFits || !priceFits || min(quantity, price, factor) < 0 {
		return times(times(b.Quantity.Scaled(money.Quantity.Places), b.UnitPrice.Scaled(netPricePlaces)), big.NewInt(factor))
	}
	return productOfWords(uint64(quantity), uint64(price), uint64(factor)) //nolint:gosec // none is negative
}

func productOfWords(a, b, c uint64) *big.Int {
	upper, lower := bits.Mul64(a, b)
	carried, low := bits.Mul64(lower, c)
	high, middle := bits.Mul64(upper, c)
	middle, carry := bits.Add64(middle, carried, 0)
	var product [24]byte
	binary.BigEndian.PutUint64(product[0:], high+carry)
	binary.BigEndian.PutUint64(product[8:], middle)
	binary.BigEndian.PutUint64(product[16:], low)
	return newInt().SetBytes(product[:])
}

// keptAfter is what a discount leaves of hundredPercent.
func keptAfter(discountPercent money.Decimal) *big.Int {
	kept := discountPercent.Scaled(money.Percent.Places)
	return kept.Sub(hundredPercent, kept)
}

// sum adds up a line's segments within a part of the term. A usage line comes to nothing.
func (c calendar) sum(line Line, part span, amount func(Segment, ticks) *big.Int) *big.Int {
	sum := newInt()
	if line.Billing == Usage {
		return sum
	}
	for during, segment := range c.segments(line) {
		if length := during.within(part).length(); length > 0 {
			sum.Add(sum, amount(segment, length))
		}
	}
	return sum
}

// soldDuring is a line's unrounded amount for a part of the term, before the overall discount.
func (c calendar) soldDuring(line Line, part span) *big.Int {
	return c.sum(line, part, func(s Segment, length ticks) *big.Int {
		return charged(length, line.Billing, s.DiscountPercent, s.sold()...)
	})
}

// ListAmount is what the line would cost over the term at the catalogue's prices. It is 0 for a custom line and for a credit.
func (t Terms) ListAmount(line Line) *big.Rat {
	term := t.calendar()
	listed := term.sum(line, term.span, func(s Segment, length ticks) *big.Int { return charged(length, line.Billing, "", s.listed()...) })
	return new(big.Rat).SetFrac(listed, denominator)
}

func (t Terms) rounded(unrounded *big.Int) money.Decimal {
	return money.Unscaled(roundedQuotient(unrounded, t.minorUnit()), t.Currency.Places())
}

// minorUnit is the currency's smallest amount, over the denominator.
func (t Terms) minorUnit() *big.Int {
	return new(big.Int).Quo(denominator, money.Decimal("1").Scaled(t.Currency.Places()))
}

// newInt is zero, with room for an unrounded amount. One allocation holds the number and its digits, where big.Int would make two.
func newInt() *big.Int {
	roomy := new(struct {
		big.Int
		digits [6]big.Word
	})
	return roomy.SetBits(roomy.digits[:0])
}

func times(a, b *big.Int) *big.Int { return newInt().Mul(a, b) }

// roundedQuotient divides by a positive number, and rounds half away from zero.
func roundedQuotient(dividend, divisor *big.Int) *big.Int {
	quotient, remainder := newInt().QuoRem(dividend, divisor, newInt())
	if remainder.Lsh(remainder, 1).CmpAbs(divisor) >= 0 {
		quotient.Add(quotient, big.NewInt(int64(dividend.Sign())))
	}
	return quotient
}

func percentOf(amount *big.Int, percent money.Decimal) *big.Int {
	return roundedQuotient(times(amount, percent.Scaled(money.Percent.Places)), hundredPercent)
}
