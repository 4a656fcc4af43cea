package reconcile

import (
	"slices"
	"strings"

	"firmquote/internal/core/money"
)

// share is an invoice, or the part of one that bills a row.
type share struct {
	number string
	day    day
	net    money.Decimal
}

// row is a Row while the matching is under way.
type row struct {
	label  string
	day    day
	signed money.Decimal
	// parts are what each version adds to signed.
	parts         []money.Decimal
	shares, usage []share
	// excess is the sum of the shares, less signed.
	excess money.Decimal
	// missedBefore is the label of an earlier row that a double in this one may have been meant for.
	missedBefore string
}

func (r *row) invoiced() money.Decimal { return r.signed.Add(r.excess) }

func (r *row) isUnbilled() bool { return len(r.shares) == 0 }

func (r *row) add(s share) { r.shares, r.excess = append(r.shares, s), r.excess.Add(s.net) }

// take removes an amount from one share, and the share itself if that is all of it.
func (r *row) take(s share, amount money.Decimal) {
	at := slices.Index(r.shares, s)
	r.shares[at].net, r.excess = s.net.Sub(amount), r.excess.Sub(amount)
	if r.shares[at].net.IsZero() {
		r.shares = slices.Delete(r.shares, at, at+1)
	}
}

func (r *row) largest() share {
	return slices.MaxFunc(r.shares, func(a, b share) int { return a.net.Cmp(b.net) })
}

func sum(shares []share) money.Decimal {
	total := money.Zero
	for _, s := range shares {
		total = total.Add(s.net)
	}
	return total
}

func numbers(shares []share) (all []string) {
	for _, s := range shares {
		if !slices.Contains(all, s.number) {
			all = append(all, s.number)
		}
	}
	return all
}

func isNegative(amount money.Decimal) bool { return strings.HasPrefix(string(amount), "-") }

func negated(amount money.Decimal) money.Decimal { return money.Zero.Sub(amount) }

func abs(amount money.Decimal) money.Decimal {
	return money.Decimal(strings.TrimPrefix(string(amount), "-"))
}

func doubled(amount money.Decimal) money.Decimal { return amount.Add(amount) }

// resembles is true of positive amounts of which neither is more than twice the other.
func resembles(a, b money.Decimal) bool { return a.Cmp(doubled(b)) <= 0 && b.Cmp(doubled(a)) <= 0 }
