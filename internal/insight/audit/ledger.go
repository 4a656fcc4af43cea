package audit

import (
	"context"

	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/platform/ledger"
	"firmquote/internal/sales/quote"
)

// LedgerReaders may see the ledger's keys and checkpoints, which give no record away.
var LedgerReaders = []policy.Role{policy.Auditor, policy.Finance, policy.Admin}

// Ledger says how far the ledger has come, and how much of it is protected.
func (s *Service) Ledger(ctx context.Context, actor user.User) (protection ledger.Protection, err error) {
	if err := actor.Require(LedgerReaders...); err != nil {
		return ledger.Protection{}, err
	}
	err = s.Store.Snapshot(ctx, func(q *gen.Queries) error {
		protection, err = ledger.ReadProtection(ctx, q)
		return err
	})
	if err != nil {
		return ledger.Protection{}, err
	}
	if !protection.Begun() {
		return ledger.Protection{}, reason.NotFound.Errf("The ledger's name or key is gone from the database. Run firmquote verify.")
	}
	return protection, nil
}

// Checkpoint returns the latest.
func (s *Service) Checkpoint(ctx context.Context, actor user.User) (string, error) {
	protection, err := s.Ledger(ctx, actor)
	if err != nil {
		return "", err
	}
	if protection.Checkpoint == "" {
		return "", reason.NotFound.Errf("The ledger has no checkpoint yet.")
	}
	return protection.Checkpoint, nil
}

// VerifyLedger is the operator's. It holds every record against the ledger, and the ledger against what was kept outside.
func (s *Service) VerifyLedger(ctx context.Context, held ledger.Held, watcher Watcher) (report ledger.Report, err error) {
	err = s.Store.LongSnapshotTx(ctx, func(tx *db.Tx) error {
		report, err = ledger.Verify(ctx, tx, held, ledger.Watcher{
			Progress:   watcher.Progress,
			Fault:      func(problem string) { watcher.Fault(newFault("", "%s", problem)) },
			QuoteFault: func(number int64, problem string) { watcher.Fault(newFault(quote.Number(number), "%s", problem)) },
		})
		return err
	})
	return report, err
}
