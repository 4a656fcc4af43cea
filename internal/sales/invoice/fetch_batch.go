package invoice

import (
	"context"
	"errors"
	"fmt"
	"time"

	"firmquote/internal/core/reason"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
)

const (
	// callTimeout leaves time to record a failure before the job itself times out.
	callTimeout = 40 * time.Second
	maxNotes    = 20
)

var errOvertaken = errors.New("another job has taken the fetch further")

// fetchBatch stores one batch together with the cursor after it. One that is cut short is read again, which changes nothing twice.
func (s *Service) fetchBatch(ctx context.Context, run int) (more bool, err error) {
	if s.Source == nil {
		return false, nil // a process that has the ERP starts the fetch again
	}
	row, err := s.Store.InvoiceFetchGet(ctx, s.Source.Name())
	if err != nil {
		return false, fmt.Errorf("read the fetch: %w", err)
	}
	if row.Run != run || !row.Running {
		return false, nil
	}
	state := gen.InvoiceFetchSaveIfUnchangedParams{Source: row.Source, Run: run, ActiveAt: row.ActiveAt, After: row.After, Notes: row.Notes}
	calling, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	batch, err := s.Source.Invoices(calling, row.After)
	if err != nil {
		return false, s.failFetch(ctx, state, err)
	}
	// If another job stores a newer state of one of these meanwhile, this job is overtaken and stores nothing.
	if batch, err = withEarly(ctx, s.Store.Queries, row.Source, batch); err != nil {
		return false, err
	}
	err = db.Do(ctx, s.Store, func(tx *db.Tx) error { return storeBatch(ctx, tx, state, batch) })
	if errors.Is(err, errOvertaken) {
		return false, nil
	}
	return batch.More, err
}

// failFetch keeps the cursor, so the next fetch goes on where this one stopped.
func (s *Service) failFetch(ctx context.Context, state gen.InvoiceFetchSaveIfUnchangedParams, cause error) error {
	if state.Error = reason.Foreign(cause.Error()); errors.Is(cause, context.DeadlineExceeded) {
		state.Error = "no answer in time"
	}
	if _, err := s.Store.InvoiceFetchSaveIfUnchanged(ctx, state); err != nil {
		return fmt.Errorf("record the failed fetch: %w", err)
	}
	return nil
}

func storeBatch(ctx context.Context, tx *db.Tx, state gen.InvoiceFetchSaveIfUnchangedParams, batch Batch) error {
	if err := Lock(ctx, tx); err != nil {
		return err
	}
	contracts, err := readNamedContracts(ctx, tx.Queries, batch.Invoices)
	if err != nil {
		return err
	}
	if err := keepEarly(ctx, tx.Queries, state.Source, batch.Invoices, contracts); err != nil {
		return err
	}
	changes, notes, err := planBatch(ctx, tx.Queries, state.Source, batch.Invoices, contracts, state.Notes)
	if err != nil {
		return err
	}
	counts := map[Outcome]int{}
	for _, change := range changes {
		counts[change.Outcome()]++
	}
	state.Added, state.Changed, state.Removed = counts[Recorded], counts[Corrected], counts[Removed]
	state.After, state.Running, state.Notes = batch.Cursor, batch.More, db.NotNull(notes[max(0, len(notes)-maxNotes):])
	saved, err := tx.InvoiceFetchSaveIfUnchanged(ctx, state)
	if err != nil {
		return fmt.Errorf("store the cursor: %w", err)
	}
	if saved == 0 {
		return errOvertaken
	}
	return Apply(ctx, tx, Origin{System: state.Source}, changes)
}
