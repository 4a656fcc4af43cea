package ledger

import (
	"context"
	"fmt"
	"slices"

	"firmquote/internal/platform/db"
	"firmquote/internal/platform/ledger/records"
)

// Held is what someone has kept outside the database. Without it, a ledger that was replaced whole would pass.
type Held struct {
	// Key is a verifier key that the ledger has had. It may be empty.
	Key         string
	Checkpoints []HeldCheckpoint
	// WitnessKeys are of witnesses that must have cosigned a checkpoint which the ledger extends.
	WitnessKeys []string
}

// HeldCheckpoint is a signed checkpoint, and what to call it in a fault.
type HeldCheckpoint struct{ Name, Signed string }

// Watcher follows a run as it goes. Progress counts each leaf twice: in the tree, and against its record.
type Watcher struct {
	Fault    func(problem string)
	Progress func(done, total int)
	// QuoteFault, if set, takes the faults of records that still lead to a quote.
	QuoteFault func(number int64, problem string)
}

// Report is what Verify found, apart from faults.
type Report struct {
	Notes
	// Leaves counts the records in a tree, and Queued those that are filed for one.
	Leaves, Queued int
	// TakenOver counts the leaves of records that are older than the ledger, and Waiting such records that have none yet.
	TakenOver, Waiting int
	ErasedParts        int
	// LostKeys are the keys whose forerunner did not sign them in.
	LostKeys []Key
	// Cosignatures are the latest by the witnesses whose keys were given.
	Cosignatures []Cosignature
}

type verification struct {
	Report
	tx      *db.Tx
	watcher Watcher
	// takeoverEnds has the kinds whose takeover has ended, by the key of the note that says so.
	takeoverEnds map[string]string
	// takingOver has the kinds whose takeover is under way.
	takingOver []string
	// unsoundErasures has the ids of those whose own records are not as they were committed.
	unsoundErasures []string
	// untraced are the faults of the kind that is being read.
	untraced    []recordFault
	done, total int
}

// Verify recomputes every leaf and every tree, finds the records that are in neither a tree nor the queue,
// and holds the ledger against what was kept outside. It needs one snapshot, and holds one batch at a time.
func Verify(ctx context.Context, tx *db.Tx, held Held, watcher Watcher) (Report, error) {
	notes, err := ReadNotes(ctx, tx.Queries)
	if err != nil {
		return Report{}, err
	}
	v := verification{Report: Report{Notes: notes}, tx: tx, watcher: watcher, takeoverEnds: map[string]string{}}
	ended, err := tx.LedgerTakeoverListEnded(ctx)
	if err != nil {
		return Report{}, fmt.Errorf("read which takeovers have ended: %w", err)
	}
	for _, takeover := range ended {
		v.takeoverEnds[fmt.Sprint(takeover.ID)] = takeover.Kind
	}
	if v.takingOver, err = tx.LedgerTakeoverListOpen(ctx); err != nil {
		return Report{}, fmt.Errorf("read which takeovers are under way: %w", err)
	}
	if err := v.checkSchema(ctx); err != nil {
		return Report{}, err
	}
	v.checkKeys(held.Key)
	cosigned, err := v.cosignedCheckpoints(ctx, held.WitnessKeys)
	if err != nil {
		return Report{}, err
	}
	if err := v.checkTrees(ctx, slices.Concat(held.Checkpoints, cosigned)); err != nil {
		return Report{}, err
	}
	for _, kind := range records.Kinds {
		if err := v.checkRecords(ctx, kind); err != nil {
			return Report{}, fmt.Errorf("check %s against the ledger: %w", kind.Table, err)
		}
	}
	if err := v.checkErasures(ctx); err != nil {
		return Report{}, fmt.Errorf("hold what was erased against the erasures: %w", err)
	}
	return v.Report, nil
}

func (v *verification) fault(format string, args ...any) {
	v.watcher.Fault(fmt.Sprintf(format, args...))
}

func (v *verification) advance() {
	if v.done++; v.watcher.Progress != nil {
		v.watcher.Progress(v.done, max(v.done, v.total))
	}
}

// checkKeys faults a break in the chain after the held key, since nothing tells a key that was lost from one that was pushed aside.
func (v *verification) checkKeys(held string) {
	if held != "" && !slices.Contains(v.Verifiers(), held) {
		v.fault("the ledger has never had the key that was given, so it is another ledger or was replaced")
	}
	before, afterHeld := "", false
	for _, key := range v.Keys {
		switch {
		case !key.IsSignedBy(key.Verifier, before):
			v.fault("the ledger's key %s is not brought in by a statement of its own", key.Verifier)
		case before != "" && !key.IsSignedBy(before, before):
			v.LostKeys = append(v.LostKeys, key)
			if afterHeld {
				v.fault("the key that was given does not vouch for the later key %s. If it was lost, confirm the new one with the operator",
					key.Verifier)
			}
		}
		before, afterHeld = key.Verifier, afterHeld || key.Verifier == held
	}
}
