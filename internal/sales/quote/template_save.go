package quote

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/attachment"
	"firmquote/internal/org/seller"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/platform/event"
)

const (
	// maxTemplates bounds the shared templates, and each user's own.
	maxTemplates    = 100
	maxTemplateName = 80
)

// NewTemplate says how a quote is saved as a template.
type NewTemplate struct {
	Name   string `json:"name"`
	Shared bool   `json:"shared,omitempty" doc:"Show it to every rep. Only a manager, a VP or finance may"`
}

// SaveTemplate keeps what was typed into a quote that the actor sees, without its customer, recipient, signers, dates and legal text.
// Of its attachments it keeps the library's, since any other was written for that one deal.
func (s *Service) SaveTemplate(ctx context.Context, actor user.User, quoteID uuid.UUID, typed NewTemplate) (Template, error) {
	return db.Write(ctx, s.Store, func(tx *db.Tx) (Template, error) {
		from, err := lockSource(ctx, tx, actor, quoteID)
		if err != nil {
			return Template{}, err
		}
		if err := from.checkForTemplate(actor, typed.Shared); err != nil {
			return Template{}, err
		}
		id := db.NewID()
		name, err := claimTemplateName(ctx, tx, actor, Template{ID: id, Name: typed.Name, Shared: typed.Shared})
		if err != nil {
			return Template{}, err
		}
		draft := reusable(from.Draft)
		if draft.Attachments, err = attachment.Successors(ctx, tx.Queries, from.Terms.Attachments); err != nil {
			return Template{}, err
		}
		err = tx.QuoteTemplateInsert(ctx, gen.QuoteTemplateInsertParams{
			ID: id, Name: name, SavedBy: actor.ID, Shared: typed.Shared, Currency: from.Terms.Currency,
			Draft: draft, ProductNames: productNames(from.Terms), LineCount: len(from.Draft.Lines),
		})
		if err != nil {
			return Template{}, fmt.Errorf("save the quote template: %w", err)
		}
		saved, err := readTemplate(ctx, tx.Queries, actor, id)
		if err != nil {
			return Template{}, err
		}
		return saved.Template, saved.record(ctx, tx, actor, "was shared")
	})
}

func (w Written) checkForTemplate(actor user.User, shared bool) error {
	if err := actor.Require(TemplateUsers...); err != nil {
		return err
	}
	switch {
	case shared && !actor.Has(TemplateSharers...):
		return reason.Forbidden.Errf("Only a manager, a VP or finance can share a template. Save it for yourself, or ask one of them.")
	case w.Terms.Kind() == terms.Amendment:
		return reason.Invalid.Errf("An amendment's lines follow its contract, so it cannot be a template.")
	case len(w.Draft.Lines) == 0:
		return reason.Invalid.Errf("This quote has no lines to make a template of.")
	}
	return nil
}

func reusable(draft terms.Draft) terms.Draft {
	return terms.Draft{
		Lines: draft.Lines, DiscountPercent: draft.DiscountPercent, DiscountAmount: draft.DiscountAmount,
		TermMonths: draft.TermMonths, InvoiceEvery: draft.InvoiceEvery, PaymentTermsDays: draft.PaymentTermsDays,
		Texts: terms.Texts{CustomerNote: draft.CustomerNote}, FollowsTemplate: true,
	}
}

func productNames(t terms.Terms) map[string]string {
	names := map[string]string{}
	for _, line := range t.Lines {
		names[line.SKU] = line.Name
	}
	return names
}

// RenameTemplate renames one of the actor's own templates or, for one of the TemplateSharers, a shared one.
func (s *Service) RenameTemplate(ctx context.Context, actor user.User, id uuid.UUID, typedName string) (Template, error) {
	return db.Write(ctx, s.Store, func(tx *db.Tx) (Template, error) {
		old, err := readTemplateToChange(ctx, tx, actor, id)
		if err != nil {
			return Template{}, err
		}
		renamed := old
		if renamed.Name, err = claimTemplateName(ctx, tx, actor, Template{ID: id, Name: typedName, Shared: old.Shared}); err != nil {
			return Template{}, err
		}
		if err := tx.QuoteTemplateRename(ctx, renamed.Name, id); err != nil {
			return Template{}, fmt.Errorf("rename the quote template: %w", err)
		}
		return renamed, old.record(ctx, tx, actor, "is now called “"+renamed.Name+"”")
	})
}

// DeleteTemplate is allowed to the same people as RenameTemplate. Quotes that started from the template do not change.
func (s *Service) DeleteTemplate(ctx context.Context, actor user.User, id uuid.UUID) error {
	return db.Do(ctx, s.Store, func(tx *db.Tx) error {
		template, err := readTemplateToChange(ctx, tx, actor, id)
		if err != nil {
			return err
		}
		if err := tx.QuoteTemplateDelete(ctx, id); err != nil {
			return fmt.Errorf("delete the quote template: %w", err)
		}
		return template.record(ctx, tx, actor, "was deleted")
	})
}

func readTemplateToChange(ctx context.Context, tx *db.Tx, actor user.User, id uuid.UUID) (Template, error) {
	template, err := readTemplate(ctx, tx.Queries, actor, id)
	if err != nil {
		return Template{}, err
	}
	if !template.MayChange(actor) {
		return Template{}, reason.Forbidden.Errf("Only a manager, a VP or finance can change a shared template.")
	}
	return template.Template, nil
}

// claimTemplateName returns the template's name cleaned, once it is sure to be free until the commit.
func claimTemplateName(ctx context.Context, tx *db.Tx, actor user.User, t Template) (string, error) {
	var f reason.Faults
	name := f.Require("name", f.Line("name", t.Name, maxTemplateName), "Name the template.")
	if len(f) > 0 {
		return "", f.Err()
	}
	if err := tx.QuoteTemplateLock(ctx); err != nil {
		return "", fmt.Errorf("lock the quote templates: %w", err)
	}
	beside, err := tx.QuoteTemplateCountBeside(ctx, gen.QuoteTemplateCountBesideParams{
		ID: t.ID, Name: name, Shared: t.Shared, SavedBy: actor.ID,
	})
	if err != nil {
		return "", fmt.Errorf("count the quote templates: %w", err)
	}
	switch {
	case beside.NameTaken:
		return "", reason.Field("name", "Another template has this name. Choose another name, or delete that one first.")
	case beside.Others >= maxTemplates:
		return "", reason.Invalid.Errf("There are %d such templates already, which is the limit. Delete one first.", maxTemplates)
	}
	return name, nil
}

// record logs a change to a shared template. A user's own templates bear on nobody else.
func (t Template) record(ctx context.Context, tx *db.Tx, actor user.User, what string) error {
	if !t.Shared {
		return nil
	}
	note := fmt.Sprintf("The quote template “%s” %s.", t.Name, what)
	return event.Append(ctx, tx, event.Event{Subject: seller.Subject, ActorID: actor.ID, Payload: event.CompanyChanged{Note: note}})
}
