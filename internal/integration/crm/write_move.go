package crm

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"

	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/sales/order"
)

// leaveFormerDeal takes the quote off another deal that shows it. That comes first, so that the two are never both won.
func (w *dealWrite) leaveFormerDeal(ctx context.Context) error {
	former, err := w.Store.CRMDealGetShowingQuote(ctx, w.Name(), w.quote.QuoteID)
	if db.Missing(err) {
		return nil
	}
	if err != nil {
		return storeFailure{err}
	}
	if former.DealID == w.deal.ID {
		return nil
	}
	// A deal that cannot take the quote must not cost it the one that it has.
	if err := w.checkCurrency(); err != nil {
		return err
	}
	shown, err := w.takeTurn(ctx, former.DealID)
	if err != nil {
		return err
	}
	if shown == w.quote.QuoteID {
		err = w.putBack(ctx, former)
	}
	if refusal, refused := errors.AsType[order.Refusal](err); refused {
		return order.Refuse("The quote could not be taken off deal %s, so it was not written to %s. %s", former.DealID, w.deal.ID, refusal)
	}
	if err != nil {
		return err
	}
	if err := w.release(ctx, former.DealID); err != nil {
		return storeFailure{err}
	}
	return nil
}

// putBack gives a deal the stage and the amount that it had before, and takes the order's lines off it.
func (w *dealWrite) putBack(ctx context.Context, former gen.CRMDeal) error {
	deal, err := w.Deals.Deal(ctx, w.schema, former.DealID)
	if errors.Is(err, ErrNoRecord) {
		return nil
	}
	if err != nil {
		return err
	}
	if deal.ID != former.DealID { // it has been merged into another
		return nil
	}
	wonByThisQuote := deal.Stage.Won && former.ShowsSigned
	if deal.Stage.Closed && !wonByThisQuote {
		w.note("Deal %s is closed, as %s, and was left as it is.", deal.ID, deal.Stage.Label)
		return nil
	}
	change := Change{Stage: w.stageBefore(deal, former), Amount: former.AmountBefore}
	// The stage comes before the lines, since a company's rules often lock a deal while it is won.
	if err := w.Deals.Update(ctx, deal.ID, change); err != nil {
		return err
	}
	if err := w.takeLinesOff(ctx, deal, change); err != nil {
		return err
	}
	if deal, err = w.Deals.Deal(ctx, w.schema, deal.ID); err != nil {
		return err
	}
	if deal.Stage.Won {
		return order.Refuse("%s keeps it at %s. Reopen it there, and try again.", w.Name(), deal.Stage.Label)
	}
	w.note("Deal %s is back at %s, with an amount of %s.", deal.ID, deal.Stage.Label, w.quote.Terms.Currency.Format(deal.Amount))
	return nil
}

// stageBefore is "" for an open deal whose stage no quote can have set. One that cannot go back goes to the first open stage.
func (w *dealWrite) stageBefore(deal Deal, former gen.CRMDeal) string {
	isMapped := slices.Contains(slices.Collect(maps.Values(w.mapping.Stages[deal.Pipeline])), deal.Stage.ID)
	if !isMapped && !deal.Stage.Won {
		return ""
	}
	pipeline, _ := w.schema.Pipeline(deal.Pipeline)
	if before, listed := pipeline.Stage(former.StageBefore); listed && !before.Won {
		return before.ID
	}
	first, _ := find(pipeline.Stages, func(s DealStage) bool { return !s.Closed })
	return first.ID
}

func (w *dealWrite) takeLinesOff(ctx context.Context, deal Deal, change Change) error {
	if w.quote.Order == nil || w.mapping.Lines == LeaveLines {
		return nil
	}
	lines, err := w.Deals.Lines(ctx, deal.ID)
	if err != nil {
		return err
	}
	if err := w.removeLines(ctx, slices.DeleteFunc(lines, func(line HeldLine) bool { return !w.isOurs(line) })); err != nil {
		return err
	}
	if !deal.AmountIsOfLines {
		return nil
	}
	return w.Deals.Update(ctx, deal.ID, change) // the amount was ignored while there were lines
}

// release ends the quote's claim to a deal, which goes to any other quote that names it.
func (w *dealWrite) release(ctx context.Context, dealID string) error {
	err := w.Store.CRMDealRelease(ctx, gen.CRMDealReleaseParams{System: w.Name(), DealID: dealID, QuoteID: &w.quote.QuoteID})
	if err != nil {
		return fmt.Errorf("release the former deal: %w", err)
	}
	leader, err := w.Store.CRMDealGetLeadingQuote(ctx, w.Name(), dealID)
	if err != nil && !db.Missing(err) {
		return fmt.Errorf("find the quote that the former deal follows: %w", err)
	}
	return w.endTurn(ctx, dealID, leader, uuid.Nil)
}
