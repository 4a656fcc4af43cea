package terms

import (
	"math/big"
	"strings"

	"firmquote/internal/core/money"
)

// Discounts are effective discounts off the list amounts, as exact percentages.
type Discounts struct {
	// Largest is that of the deepest contract year of any line.
	Largest *big.Rat `json:"largest"`
	Blended *big.Rat `json:"blended"`
	// Amount is the money given away. What is priced above list makes up for none of it.
	Amount money.Decimal `json:"amount,omitempty"`
	// With options, these name the choice that gives each.
	LargestWith string `json:"largestWith,omitempty"`
	BlendedWith string `json:"blendedWith,omitempty"`
	AmountWith  string `json:"amountWith,omitempty"`
}

// FamilyKey is how a rule's family is matched to a product's.
func FamilyKey(family string) string { return strings.ToLower(family) }

// sale is an unrounded net amount beside its list amount. Only their ratio has a meaning.
type sale struct{ list, net *big.Int }

func noSale() sale { return sale{new(big.Int), new(big.Int)} }

func (s sale) add(other sale) {
	s.list.Add(s.list, other.list)
	s.net.Add(s.net, other.net)
}

// isDeeperThan is false of a sale with no list amount.
func (s sale) isDeeperThan(other sale) bool {
	if s.list.Sign() == 0 || other.list.Sign() == 0 {
		return s.list.Sign() != 0
	}
	var own, others big.Int
	return own.Mul(s.net, other.list).Cmp(others.Mul(other.net, s.list)) < 0
}

// discount is how far the sale is below list, never below 0. A list amount of 0 has none.
func (s sale) discount() *big.Rat {
	if s.list.Sign() == 0 || s.net.Cmp(s.list) >= 0 {
		return new(big.Rat)
	}
	return percentBelow(s.list, s.net)
}

func (s sale) belowList() *big.Int {
	if s.net.Cmp(s.list) >= 0 {
		return new(big.Int)
	}
	return newInt().Sub(s.list, s.net)
}

func percentBelow(whole, part *big.Int) *big.Rat {
	return new(big.Rat).SetFrac(times(new(big.Int).Sub(whole, part), big.NewInt(100)), whole)
}

// sales sums some lines, and remembers the year of a line that is furthest below list.
type sales struct {
	sum, deepest sale
	// given is what is below list, on the scale of sum.
	given *big.Int
	// deepestYear is set for a line that changes during the term.
	deepestYear span
}

func newSales() *sales { return &sales{sum: noSale(), deepest: noSale(), given: new(big.Int)} }

func (s *sales) add(other sales) {
	s.sum.add(other.sum)
	s.given.Add(s.given, other.given)
	if other.deepest.isDeeperThan(s.deepest) {
		s.deepest, s.deepestYear = other.deepest, other.deepestYear
	}
}

// listPrices says what the units of a line's segment are measured against.
type listPrices func(Line, Segment) (Billing, []Band)

func ownListPrices(line Line, segment Segment) (Billing, []Band) {
	return line.Billing, segment.listed()
}

// salesOf measures one line. In a contract year, time that is priced above list counts as list, so it pays for no discount.
func (c calendar) salesOf(line Line, kept *big.Rat, prices listPrices) sales {
	keepsAll := kept.IsInt() && kept.Sign() > 0
	measure := func(segment Segment, length ticks) sale {
		billing, bands := prices(line, segment)
		list, sold := charged(length, billing, "", bands...), charged(length, line.Billing, segment.DiscountPercent, segment.sold()...)
		if keepsAll {
			return sale{list, sold}
		}
		return sale{list.Mul(list, kept.Denom()), sold.Mul(sold, kept.Num())}
	}
	var measured sales
	if len(line.Segments) <= 1 {
		for during, segment := range c.segments(line) {
			measured.sum = measure(segment, during.length())
		}
		measured.deepest, measured.given = measured.sum, measured.sum.belowList()
	} else {
		measured = c.salesByYear(line, measure)
	}
	if line.Billing == Usage || measured.sum.list.Sign() == 0 {
		measured.sum, measured.given = noSale(), new(big.Int) // it has no weight among the other lines
	}
	return measured
}

func (c calendar) salesByYear(line Line, measure func(Segment, ticks) sale) sales {
	measured := *newSales()
	var year sale
	for during, segment := range c.segments(line) {
		for _, part := range during.cut(oneYear) {
			sold := measure(segment, part.length())
			measured.sum.add(sold)
			measured.given.Add(measured.given, sold.belowList())
			if sold.net.Cmp(sold.list) > 0 {
				sold.net.Set(sold.list)
			}
			if year.list == nil {
				year = sold
			} else {
				year.add(sold)
			}
			if part.to%oneYear != 0 && part.to != c.to {
				continue
			}
			if year.isDeeperThan(measured.deepest) {
				yearStart := part.from - part.from%oneYear
				measured.deepest, measured.deepestYear = year, c.within(span{yearStart, part.to})
			}
			year = sale{}
		}
	}
	return measured
}

// kept is the part of each line's amount that the quote's discount leaves.
func (t Terms) kept() *big.Rat {
	switch {
	case t.DiscountAmount != "":
		return new(big.Rat).Quo(t.Totals.Net.Rat(), t.Totals.Subtotal.Rat())
	case t.DiscountPercent.IsZero():
		return big.NewRat(1, 1)
	}
	return new(big.Rat).SetFrac(keptAfter(t.DiscountPercent), hundredPercent)
}

// keptOf is kept for one line. The overall discount comes off the totals, and so lowers no usage rate.
func keptOf(line Line, kept *big.Rat) *big.Rat {
	if line.Billing == Usage {
		return big.NewRat(1, 1)
	}
	return kept
}

// EffectiveDiscount is a line's percentage off its list amount in its deepest contract year, however the price was lowered.
func (t Terms) EffectiveDiscount(line Line) *big.Rat {
	kept := keptOf(line, t.kept())
	switch {
	case line.GivesBack():
		return new(big.Rat)
	case line.UnitPrice == line.ListPrice && len(line.Bands)+len(line.Segments) == 0 && !line.ListPrice.IsZero():
		// The amounts cancel out, and reducing a fraction of them is slow.
		return sale{times(hundredPercent, kept.Denom()), times(keptAfter(line.DiscountPercent), kept.Num())}.discount()
	}
	return t.calendar().salesOf(line, kept, ownListPrices).deepest.discount()
}

// discounts finds the worst over all choices, in all and by family. A custom line has no list amount, and a credit is no sale.
func (t Terms) discounts(products Products, choices []Choice, prices listPrices) (Discounts, map[string]Discounts) {
	term, kept := t.calendar(), t.kept()
	all, families := byOption[sales]{}, map[string]byOption[sales]{}
	for _, line := range t.Lines {
		if line.SKU == "" || line.GivesBack() {
			continue
		}
		measured := term.salesOf(line, keptOf(line, kept), prices)
		if measured.deepest.list.Sign() == 0 {
			continue
		}
		all.of(line, newSales).add(measured)
		if family := FamilyKey(products[Key(line.SKU)].Family); family != "" {
			if families[family] == nil {
				families[family] = byOption[sales]{}
			}
			families[family].of(line, newSales).add(measured)
		}
	}
	byFamily := make(map[string]Discounts, len(families))
	for family, sums := range families {
		byFamily[family] = t.worstDiscounts(sums, choices, kept)
	}
	return t.worstDiscounts(all, choices, kept), byFamily
}

func (t Terms) worstDiscounts(options byOption[sales], choices []Choice, kept *big.Rat) Discounts {
	worst, deepestIn, sumIn, givenIn := *newSales(), choices[0], choices[0], choices[0]
	for _, choice := range choices {
		taken := newSales()
		for sums := range options.in(choice) {
			taken.add(*sums)
		}
		if taken.deepest.isDeeperThan(worst.deepest) {
			worst.deepest, deepestIn = taken.deepest, choice
		}
		if taken.sum.isDeeperThan(worst.sum) {
			worst.sum, sumIn = taken.sum, choice
		}
		if taken.given.Cmp(worst.given) > 0 {
			worst.given, givenIn = taken.given, choice
		}
	}
	given := roundedQuotient(worst.given, times(t.minorUnit(), kept.Denom()))
	return Discounts{
		Largest: worst.deepest.discount(), LargestWith: nameAmong(deepestIn, choices),
		Blended: worst.sum.discount(), BlendedWith: nameAmong(sumIn, choices),
		Amount: money.Unscaled(given, t.Currency.Places()), AmountWith: nameAmong(givenIn, choices),
	}
}
