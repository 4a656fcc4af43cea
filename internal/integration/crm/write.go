package crm

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"

	"github.com/google/uuid"

	"firmquote/internal/core/reason"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/sales/offer"
	"firmquote/internal/sales/order"
)

// Writer keeps a CRM's deals in step with their quotes. It is an order.Target.
type Writer struct {
	Store      *db.Store
	Deals      Deals
	SignedCopy func(ctx context.Context, quoteID uuid.UUID) (offer.Document, error)
}

// Name is the vendor's.
func (w *Writer) Name() string { return w.Deals.Name() }

// IsCRM is true.
func (*Writer) IsCRM() bool { return true }

// Ready keeps writing off until a saved mapping passes its test.
func (w *Writer) Ready(ctx context.Context) error {
	mapping, saved, err := readMapping(ctx, w.Store.Queries, w.Name())
	if err != nil {
		return err
	}
	if !saved {
		return order.Refuse("Save a mapping of stages and fields for %s first.", w.Name())
	}
	return mappingRefusal(mapping.test(ctx, w.Deals))
}

func mappingRefusal(faults reason.Faults) error {
	if len(faults) == 0 {
		return nil
	}
	var messages []string
	for _, fault := range faults {
		messages = append(messages, fault.Message)
	}
	return order.Refuse("The mapping of stages and fields does not pass its test. %s", strings.Join(messages, " "))
}

// dealWrite is one attempt to bring a deal in step with a quote.
type dealWrite struct {
	*Writer
	quote   order.Deal
	create  order.Create
	mapping DealMapping
	schema  DealSchema
	deal    Deal
	notes   []string
}

// Write changes nothing until it knows that the deal is the customer's, and that no other quote has a better claim to it.
func (w *Writer) Write(ctx context.Context, quote order.Deal, create order.Create) (order.Written, error) {
	attempt := &dealWrite{Writer: w, quote: quote}
	// A quote's deal can be corrected, and what may have been made on the wrong one must not hold up the right one.
	attempt.create = func(ctx context.Context, step string, call func() error) error {
		return create(ctx, attempt.deal.ID+" "+step, call)
	}
	written, err := attempt.run(ctx)
	if failure, ok := errors.AsType[storeFailure](err); ok {
		slog.WarnContext(ctx, "a write to the CRM failed in the database", "error", failure.error)
		return order.Written{}, fmt.Errorf("Firmquote's own records could not be used (%s)", reason.Of(failure.error).Code)
	}
	written.Reference, written.Note = attempt.deal.ID, reason.Foreign(strings.Join(attempt.notes, " "))
	return written, err
}

func (w *dealWrite) run(ctx context.Context) (order.Written, error) {
	if !w.Deals.IsDealID(w.quote.CRMDealID) {
		return order.Written{}, order.Refuse("%.60q is not the id of a deal in %s. %s", w.quote.CRMDealID, w.Name(), correctTheID)
	}
	if err := w.readMapping(ctx); err != nil {
		return order.Written{}, err
	}
	if err := w.readDeal(ctx); err != nil {
		return order.Written{}, err
	}
	if former := w.quote.WrittenAs; former != "" && former != w.deal.ID {
		w.note("It was written to deal %s before.", former)
	}
	if err := w.leaveFormerDeal(ctx); err != nil {
		return order.Written{}, err
	}
	return w.inTurn(ctx, w.bringInStep)
}

func (w *dealWrite) readMapping(ctx context.Context) (err error) {
	var saved bool
	if w.mapping, saved, err = readMapping(ctx, w.Store.Queries, w.Name()); err != nil {
		return storeFailure{err}
	}
	if !saved {
		return order.Refuse("No admin has mapped stages and fields for %s.", w.Name())
	}
	if w.schema, err = w.Deals.Schema(ctx); err != nil {
		return err
	}
	return mappingRefusal(w.mapping.check(w.Name(), w.schema))
}

func (w *dealWrite) bringInStep(ctx context.Context, leads bool) (order.Written, error) {
	if !leads || !w.mayChange() {
		return order.Written{}, w.attach(ctx)
	}
	if err := w.checkCurrency(); err != nil {
		return order.Written{}, err
	}
	err := w.Store.CRMDealSetShown(ctx, gen.CRMDealSetShownParams{
		System: w.Name(), DealID: w.deal.ID, Stage: w.deal.Stage.ID, Amount: w.deal.Amount,
		Signed: w.quote.Stage == order.Signed || w.quote.Stage == order.Booked,
	})
	if err != nil {
		return order.Written{}, storeFailure{err}
	}
	// The lines come before the stage, since a company's rules often lock a deal once it is won.
	if w.quote.Order != nil && w.mapping.Lines != LeaveLines {
		if err := w.writeLines(ctx); err != nil {
			return order.Written{}, err
		}
	}
	change := w.change()
	if err := w.Deals.Update(ctx, w.deal.ID, change); err != nil {
		return order.Written{}, err
	}
	if err := w.attach(ctx); err != nil {
		return order.Written{}, err
	}
	return w.readBack(ctx, change)
}

// mayChange leaves a closed deal closed, but for a new offer on a lost one and a refusal of the signature that won it.
func (w *dealWrite) mayChange() bool {
	now, stage := w.deal.Stage, w.quote.Stage
	switch {
	case !now.Closed, stage == order.Signed, stage == order.Booked:
		return true
	case stage == order.Sent && !now.Won:
		return true
	case stage == order.Refused && now.ID == w.mapping.Stages[w.deal.Pipeline][order.Signed]:
		return true
	}
	w.note("The deal is already closed, as %s, so it was left as it is.", now.Label)
	return false
}

func (w *dealWrite) change() Change {
	change := Change{Stage: w.nextStage(), Amount: w.mapping.amountOf(w.quote.Terms)}
	if w.quote.Order != nil {
		change.CloseDate = w.quote.Order.SignedOn()
	}
	for _, value := range Values {
		if name, text := w.mapping.Fields[value.Key], value.of(w.quote); name != "" && text != "" {
			change.Fields = append(change.Fields, FieldValue{Name: name, Value: text, Kind: value.Kind})
		}
	}
	return change
}

// nextStage is "" to leave the stage as it is.
func (w *dealWrite) nextStage() string {
	pipeline, _ := w.schema.Pipeline(w.deal.Pipeline)
	stages, mapped := w.mapping.Stages[w.deal.Pipeline]
	if !mapped && len(w.mapping.Stages) > 0 {
		w.note("No stages are mapped for the pipeline %s, so the stage was left as it is.", pipeline.Label)
	}
	next, _ := pipeline.Stage(stages[w.quote.Stage])
	if w.deal.Stage.Won && !next.Won && w.quote.Stage != order.Refused {
		return ""
	}
	return next.ID
}

func (w *dealWrite) attach(ctx context.Context) error {
	if w.quote.Order == nil {
		return nil
	}
	read := func(ctx context.Context) ([]byte, error) {
		signed, err := w.SignedCopy(ctx, w.quote.QuoteID)
		if err != nil {
			return nil, storeFailure{err}
		}
		return signed.PDF, nil
	}
	return w.Deals.Attach(ctx, w.deal.ID, File{Name: w.quote.Order.Key + "-signed.pdf", Read: read}, w.create)
}

// readBack reports what the CRM made of the change: its own rules may have had the last word.
func (w *dealWrite) readBack(ctx context.Context, sent Change) (order.Written, error) {
	deal, err := w.Deals.Deal(ctx, w.schema, w.deal.ID)
	if err != nil {
		return order.Written{}, err
	}
	if sent.Stage != "" && deal.Stage.ID != sent.Stage {
		w.note("%s has since moved the deal to %s.", w.Name(), deal.Stage.Label)
	}
	if format := w.quote.Terms.Currency.Format; deal.Amount.Cmp(sent.Amount) != 0 {
		w.note("The deal's amount is %s, not %s.", format(deal.Amount), format(sent.Amount))
		if deal.AmountIsOfLines {
			w.note("%s adds it up from the lines on the deal.", w.Name())
		}
	}
	// Finance is told when Net is not the quote's. Neither ARR nor the sum of a rep's own lines is meant to be.
	if w.mapping.Amount == ARRAmount || deal.AmountIsOfLines && w.quote.Order == nil {
		return order.Written{}, nil
	}
	return order.Written{Net: deal.Amount}, nil
}

func (w *dealWrite) note(format string, values ...any) {
	w.notes = append(w.notes, fmt.Sprintf(format, values...))
}
