package delivery

import (
	"context"
	"errors"
	"fmt"

	"firmquote/internal/core/reason"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/platform/mail"
)

const bouncedNote = "The mail bounced, so it did not arrive. Most often the address is wrong."

// Bounce takes a provider's word that a mail which it accepted did not arrive. The delivery's kind records it like any result.
// A repeat changes nothing. A bounce whose receipt is not on record yet waits for the sweep.
func (s *Service) Bounce(ctx context.Context, bounce mail.Bounce) error {
	if err := s.store.BounceInsertIfNew(ctx, bounce.Receipt, reason.Foreign(bounce.Detail)); err != nil {
		return fmt.Errorf("keep the bounce: %w", err)
	}
	return s.recordBounces(ctx)
}

func (s *Service) recordBounces(ctx context.Context) error {
	matched, err := s.store.BounceListMatched(ctx)
	if err != nil {
		return fmt.Errorf("list the waiting bounces: %w", err)
	}
	var failures []error
	for _, row := range matched {
		failures = append(failures, s.recordBounce(ctx, row))
	}
	return errors.Join(failures...)
}

func (s *Service) recordBounce(ctx context.Context, row gen.BounceListMatchedRow) error {
	d := Delivery(row.Delivery)
	if p, known := s.pools[d.Kind]; known && d.State == Accepted {
		// If the delivery has changed meanwhile, a person has sent it again, and this is ignored.
		report := Report{Result: Result{Outcome: Bounced, Note: bouncedNote, Report: row.BounceReport}, Delivery: d}
		if err := p.Record(ctx, report); err != nil {
			return fmt.Errorf("record a bounce: %w", err)
		}
	}
	if err := s.store.BounceDelete(ctx, d.Receipt); err != nil {
		return fmt.Errorf("drop a recorded bounce: %w", err)
	}
	return nil
}

// MarkBounced notes that a later mail to the same address did not arrive. The delivery keeps its own state,
// and counts as bounced until it is sent again and accepted.
func (d Delivery) MarkBounced(ctx context.Context, q *gen.Queries, later Delivery) (Delivery, error) {
	d.Bounced, d.Note, d.Report = true, later.Note, later.Report
	return save(ctx, q, d.change())
}
