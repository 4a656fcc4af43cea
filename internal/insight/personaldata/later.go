package personaldata

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"firmquote/internal/core/english"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/platform/event"
)

// Sweep finishes the erasures that waited for a retention period. It is safe to run at any time.
func (s *Service) Sweep(ctx context.Context) error {
	due, err := s.Store.RetainedQuoteListDue(ctx)
	if err != nil {
		return fmt.Errorf("list the deals whose retention has ended: %w", err)
	}
	var failures []error
	for _, waiting := range due {
		failures = append(failures, db.Do(ctx, s.Store, func(tx *db.Tx) error { return finish(ctx, tx, waiting) }))
	}
	return errors.Join(failures...)
}

// finish erases only the deals that the request named. Whatever was entered about the person since then was not asked for.
func finish(ctx context.Context, tx *db.Tx, waiting gen.RetainedQuoteListDueRow) error {
	if err := lock(ctx, tx, nil, waiting.QuoteIDs); err != nil {
		return err
	}
	ids, err := tx.RetainedQuoteFilterDue(ctx, waiting.QuoteIDs)
	if err != nil {
		return fmt.Errorf("check that the deals still wait: %w", err)
	}
	if len(ids) == 0 {
		return nil
	}
	planned, err := planForQuotes(ctx, tx, ids)
	if err != nil {
		return err
	}
	done, err := planned.carryOut(ctx, tx, waiting.RequestedBy, &waiting.ID)
	if err != nil {
		return err
	}
	deals := english.Count(done.Erased, "signed deal")
	return note(ctx, tx, user.User{}, "A retention period ended, and an earlier request erased "+deals+".")
}

// secondPassJob removes what work that was under way during an erasure has since stored of its quotes, such as a notice or a PDF.
type secondPassJob struct {
	ErasureID uuid.UUID `json:"erasureId"`
}

// secondPassAfter outlasts any job or request that had already read the quote.
const secondPassAfter = 3 * time.Minute

func (secondPassJob) Kind() string { return "erasure-second-pass" }

func (secondPassJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: event.Queue, ScheduledAt: time.Now().Add(secondPassAfter)}
}

// AddWorkers registers the worker of the second pass.
func (s *Service) AddWorkers(workers *river.Workers) {
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[secondPassJob]) error {
		return s.PassAgain(ctx, job.Args.ErasureID)
	}))
}

// PassAgain goes over an erasure's quotes once more. It is safe to run at any time.
func (s *Service) PassAgain(ctx context.Context, erasureID uuid.UUID) error {
	return db.Do(ctx, s.Store, func(tx *db.Tx) error {
		ids, err := tx.ErasureListQuoteIDs(ctx, erasureID)
		if err != nil {
			return fmt.Errorf("list the erasure's quotes: %w", err)
		}
		if err := lock(ctx, tx, nil, ids); err != nil {
			return err
		}
		planned, err := planForQuotes(ctx, tx, ids)
		if err != nil {
			return err
		}
		return planned.removeLate(ctx, tx, erasureID)
	})
}

// removeLate writes an erasure of its own if it empties any record, since the first one's list is closed.
func (p plan) removeLate(ctx context.Context, tx *db.Tx, firstID uuid.UUID) error {
	late := Erasure{ID: db.NewID(), FollowsID: &firstID, Removed: p.rowsOfPlaces.removals()}
	if err := p.remove(ctx, tx, late.ID); err != nil {
		return err
	}
	emptied, err := tx.ErasureHasEmptiedRecords(ctx, late.ID)
	if err != nil {
		return fmt.Errorf("look at what the second pass removed: %w", err)
	}
	if !emptied {
		return nil
	}
	requestedBy, err := tx.ErasureGetRequester(ctx, firstID)
	if err != nil {
		return fmt.Errorf("read who asked for the erasure: %w", err)
	}
	return late.record(ctx, tx, requestedBy)
}
