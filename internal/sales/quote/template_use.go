package quote

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"firmquote/internal/core/money"
	"firmquote/internal/core/policy"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
)

// CreateFromTemplate is Create, with a template for all that the input leaves out. What can no longer be sold is named in LeftOut.
// In another currency than the template's, its typed amounts are refused unless the input replaces them.
func (s *Service) CreateFromTemplate(ctx context.Context, actor user.User, id uuid.UUID, input Input) (Quote, error) {
	return Write(ctx, s.Store, func(tx *db.Tx) (Quote, error) {
		// An erasure that cleans the template then either comes first, or waits and finds this quote.
		if err := tx.QuoteTemplateLockForUse(ctx, id); err != nil {
			return Quote{}, fmt.Errorf("lock the quote template: %w", err)
		}
		p, template, err := templatePricer(ctx, tx.Queries, actor, id, input)
		if err != nil {
			return Quote{}, err
		}
		next, leftOut, err := p.priceCopy(input)
		if err != nil {
			return Quote{}, err
		}
		note := "Started from the template “" + template.Name + "”. " + LeftOutInBrief(leftOut)
		created, err := next.insert(ctx, tx, actor, strings.TrimSpace(note))
		created.LeftOut = leftOut
		return created, err
	})
}

// TemplateFor returns a template without the lines that cannot be sold to the input's customer, and a sentence for each of those.
func (s *Service) TemplateFor(
	ctx context.Context, actor user.User, id uuid.UUID, input Input,
) (template WholeTemplate, leftOut []string, err error) {
	input.Lines, input.Attachments = nil, nil
	p, template, err := templatePricer(ctx, s.Store.Queries, actor, id, input)
	if err != nil {
		return WholeTemplate{}, nil, err
	}
	template.Draft.Lines, leftOut = p.linesStillSold()
	template.Draft.Attachments = p.from.Draft.Attachments
	return template, append(leftOut, p.unattached...), nil
}

// templatePricer takes its data, the currency included, as a blank quote does. The template is then what the rep has typed so far.
func templatePricer(ctx context.Context, q *gen.Queries, actor user.User, id uuid.UUID, input Input) (Pricer, WholeTemplate, error) {
	if err := actor.Require(policy.Rep); err != nil {
		return Pricer{}, WholeTemplate{}, err
	}
	template, err := readTemplate(ctx, q, actor, id)
	if err != nil {
		return Pricer{}, WholeTemplate{}, err
	}
	input.Lines = cmp.Or(input.Lines, &template.Draft.Lines)
	p, err := newPricer(ctx, q, actor, Written{}, input, currentData)
	if err != nil {
		return Pricer{}, WholeTemplate{}, err
	}
	p.from.Draft, p.from.own.Currency, p.from.fromTemplate = template.Draft, template.Currency, true
	p.from.Terms.DiscountAmount = money.Decimal(template.Draft.DiscountAmount)
	for sku, name := range template.productNames {
		p.from.Terms.Lines = append(p.from.Terms.Lines, terms.Line{SKU: sku, Name: name})
	}
	err = p.readFiles(ctx, q, actor, input, currentData)
	return p, template, err
}
