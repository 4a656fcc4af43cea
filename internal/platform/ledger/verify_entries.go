package ledger

import (
	"encoding/hex"
	"fmt"
	"slices"

	"golang.org/x/mod/sumdb/tlog"

	"firmquote/internal/platform/ledger/records"
)

// EntryTally counts entries that were checked.
type EntryTally struct{ Records, TakenOver, ErasedParts int }

// CheckEntries holds entries against their checkpoints, with no database. The caller has checked who signed those.
func CheckEntries(entries []Entry, checkpoints map[string]Checkpoint, tally *EntryTally) (problems []string) {
	erased := map[string]bool{}
	for _, e := range entries {
		if e.table() == erasedPartsTable {
			erased[e.Key] = true
		}
	}
	for _, e := range entries {
		tally.Records++
		if e.TakenOver {
			tally.TakenOver++
		}
		if problem := e.check(checkpoints, erased, tally); problem != "" {
			problems = append(problems, e.Name()+" "+problem)
		}
	}
	return append(problems, checkListed(entries)...)
}

// Name is what a fault calls the record.
func (e Entry) Name() string { return describe(e.Kind, e.Key) }

func (e Entry) check(checkpoints map[string]Checkpoint, erased map[string]bool, tally *EntryTally) (problem string) {
	kind, known := records.Named(e.Kind)
	if !known {
		return fmt.Sprintf("is of the kind %q, which this release cannot read", e.Kind)
	}
	if !slices.EqualFunc(kind.Parts(), e.Parts, func(p records.Part, given EntryPart) bool { return p.Name == given.Name }) {
		return "does not have the parts of its kind"
	}
	checkpoint, signed := checkpoints[e.Checkpoint]
	if !signed {
		return "is under no signed checkpoint of the ledger"
	}
	if checkpoint.Size > maxProvedSize || tlog.CheckRecord(e.Path, checkpoint.Size, checkpoint.Root, e.Position, e.leaf().Hash()) != nil {
		return "is not in the ledger: its proof does not lead to the checkpoint"
	}
	for i, part := range e.Parts {
		switch {
		case part.Salt.Valid:
			if hex.EncodeToString(Digest(part.Salt.UUID, []byte(part.Text))) != part.Digest {
				return "was changed after it was written, in its " + part.Name
			}
		case i > 0 && erased[e.Kind+"/"+e.Key+"/"+part.Name] && IsEmpty([]byte(part.Text)):
			tally.ErasedParts++
		default:
			return "can no longer be checked in its " + part.Name + ", and no erasure accounts for that"
		}
	}
	return ""
}

// maxProvedSize is past any real tree. Package tlog never ends on a size near the largest int64.
const maxProvedSize = 1 << 60
