package quote

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"firmquote/internal/core/money"
	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
)

// Copy starts a new draft from any quote that the actor may see, with input's changes.
// It takes today's data, a fresh validity and no approvals. What can no longer be sold is left out, and named in LeftOut.
func (s *Service) Copy(ctx context.Context, actor user.User, id uuid.UUID, input Input) (Quote, error) {
	return Write(ctx, s.Store, func(tx *db.Tx) (Quote, error) {
		from, err := lockSource(ctx, tx, actor, id)
		if err != nil {
			return Quote{}, err
		}
		if from, err = from.forCopy(ctx, tx, input); err != nil {
			return Quote{}, err
		}
		from.purpose, from.Draft.ValidUntil = toCopy, ""
		if input.CustomerID != nil && !strings.EqualFold(strings.TrimSpace(*input.CustomerID), from.Terms.Customer.ID) {
			from.Draft.Signers = nil // they sign for the other customer
		}
		p, err := newPricer(ctx, tx.Queries, actor, from, input, currentData)
		if err != nil {
			return Quote{}, err
		}
		next, leftOut, err := p.priceCopy(input)
		if err != nil {
			return Quote{}, err
		}
		copied, err := next.insert(ctx, tx, actor, strings.TrimSpace("Copied from "+from.Number+". "+LeftOutInBrief(leftOut)))
		copied.LeftOut = leftOut
		return copied, err
	})
}

func (p Pricer) priceCopy(input Input) (next Unsaved, leftOut []string, err error) {
	if input.Lines == nil {
		p.from.Draft.Lines, leftOut = p.linesStillSold()
	}
	leftOut = append(leftOut, p.unattached...)
	next, err = p.Price(input)
	if err == nil {
		return next, leftOut, nil
	}
	// Fewer or cheaper lines may come to less than a fixed discount.
	sameCurrency := p.basis.Currency == p.from.own.Currency
	if reason.Of(err).Faults.At("discountAmount") == "" || input.setsDiscount() || !sameCurrency {
		return Unsaved{}, nil, err
	}
	discount := p.basis.Currency.Format(p.from.Terms.DiscountAmount)
	p.from.Draft.DiscountAmount = ""
	next, err = p.Price(input)
	return next, append(leftOut, "The discount of "+discount+" was left out: it is more than the lines now come to."), err
}

// linesStillSold hands the heading of a line that goes to the next one, unless that starts a section of its own.
func (p Pricer) linesStillSold() (kept []terms.DraftLine, leftOut []string) {
	var heading string
	for _, line := range p.from.Draft.Lines {
		heading = cmp.Or(line.Section, heading)
		if why := p.whyUnsold(line); why != "" {
			leftOut = append(leftOut, p.from.nameOf(line)+" was left out: "+why+".")
			continue
		}
		line.Section, heading = heading, ""
		kept = append(kept, line)
	}
	return kept, leftOut
}

// nameOf names a typed line as the saved terms have it.
func (w Written) nameOf(typed terms.DraftLine) string {
	for _, line := range w.Terms.Lines {
		if typed.SKU != "" && line.SKU == typed.SKU {
			return fmt.Sprintf("%s (%s)", line.Name, line.SKU)
		}
	}
	return cmp.Or(typed.SKU, typed.Description)
}

func (p Pricer) whyUnsold(line terms.DraftLine) string {
	switch {
	case !line.GivesBack():
		return whyUnlisted(line, p.basis.Products, p.basis.Currency)
	case p.basis.Amends == nil:
		return "only an amendment gives units back"
	case !p.canGiveBack(line):
		return "the contract no longer holds that many"
	}
	return ""
}

func whyUnlisted(line terms.DraftLine, today terms.Products, currency money.Currency) string {
	product, listed := today.Find(line.SKU)
	switch {
	case line.SKU == "":
		return ""
	case !listed:
		return "it is not in today's " + string(currency) + " price list"
	case hasFraction(line) && !product.Fractional:
		return "it is now sold in whole units"
	case !fitsBilling(line, cmp.Or(product.Billing, terms.Once)):
		return "it is now billed " + cmp.Or(product.Billing, terms.Once).Label()
	}
	return ""
}

func hasFraction(line terms.DraftLine) bool {
	isFraction := func(step terms.DraftStep) bool { return money.Decimal(step.Quantity).Places() > 0 }
	return money.Decimal(line.Quantity).Places() > 0 || slices.ContainsFunc(line.Steps, isFraction)
}

// fitsBilling is false for a ramp of a one-off, and for a quantity of a usage rate.
func fitsBilling(line terms.DraftLine, billing terms.Billing) bool {
	switch billing {
	case terms.Once:
		return len(line.Steps) == 0 && line.UpliftPercent == ""
	case terms.Usage:
		return line.Quantity == "1" && !slices.ContainsFunc(line.Steps, func(step terms.DraftStep) bool { return step.Quantity != "" })
	}
	return true
}

func (p Pricer) canGiveBack(line terms.DraftLine) bool {
	_, err := terms.Price(p.draft(Input{Lines: &[]terms.DraftLine{line}}), p.basis.Basis)
	return err == nil || reason.Of(err).Faults.At("lines[0].quantity") == ""
}

// LeftOutInBrief words a copy's LeftOut for a notice or the timeline.
func LeftOutInBrief(leftOut []string) string {
	const named = 3
	if len(leftOut) <= named {
		return strings.Join(leftOut, " ")
	}
	return fmt.Sprintf("%s So were %d more.", strings.Join(leftOut[:named-1], " "), len(leftOut)-named+1)
}
