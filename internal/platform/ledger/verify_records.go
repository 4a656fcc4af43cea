package ledger

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"firmquote/internal/platform/ledger/records"
)

// pair is a record beside what was filed of it. Either side may be missing.
type pair struct {
	key     string
	texts   []string
	salts   []uuid.NullUUID
	digests []byte
	filed   bool
	queued  bool
	// erased names the parts that erased_parts has. checkErasures holds those against the erasures.
	erased []string
}

func (v *verification) checkRecords(ctx context.Context, kind records.Kind) error {
	rows, err := v.tx.Query(ctx, fmt.Sprintf(`
		SELECT coalesce(r.key, f.key), r.texts, f.salts, f.digests, f.key IS NOT NULL, coalesce(f.queued, false),
			CASE WHEN array_position(f.salts, NULL) IS NOT NULL
				THEN ARRAY(SELECT e.part FROM erased_parts e WHERE e.kind = $1 AND e.key = f.key) END
		FROM (SELECT %s COLLATE "C" AS key, %s AS texts FROM %s new WHERE %s) r
		FULL JOIN (
			SELECT key, salts, digests, false AS queued FROM ledger_leaves WHERE kind = $1
			UNION ALL SELECT key, salts, digests, true FROM ledger_queue WHERE kind = $1
		) f ON f.key = r.key`, kind.KeySQL(), kind.TextsSQL(), kind.Table, kind.WhereSQL()), kind.Name())
	if err != nil {
		return err
	}
	takingOver := slices.Contains(v.takingOver, kind.Name()) && !slices.Contains(slices.Collect(maps.Values(v.takeoverEnds)), kind.Name())
	var p pair
	_, err = pgx.ForEachRow(rows, []any{&p.key, &p.texts, &p.salts, &p.digests, &p.filed, &p.queued, &p.erased}, func() error {
		for _, problem := range v.checkPair(kind, p, takingOver) {
			v.faultRecord(kind, p, problem)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return v.traceFaults(ctx)
}

func (v *verification) checkPair(kind records.Kind, p pair, takingOver bool) (problems []string) {
	if p.queued {
		v.Queued++
	} else if p.filed {
		v.advance()
	}
	switch {
	case !p.filed && takingOver:
		v.Waiting++
		return nil
	case !p.filed:
		return []string{describe(kind.Name(), p.key) + " is not in the ledger: it was added behind its back"}
	case p.texts == nil:
		return []string{describe(kind.Name(), p.key) + " is in the ledger, and is gone"}
	case len(p.salts) != len(p.texts) || len(p.digests) != len(p.texts)*sha256.Size:
		return []string{"the ledger's entry for " + describe(kind.Name(), p.key) + " was changed"}
	}
	return v.checkParts(kind, p)
}

func (v *verification) checkParts(kind records.Kind, p pair) (problems []string) {
	fault := func(format, part string) {
		problems = append(problems, fmt.Sprintf(format, describe(kind.Name(), p.key), part))
	}
	for i, part := range kind.Parts() {
		text, salt := []byte(p.texts[i]), p.salts[i]
		switch {
		case salt.Valid:
			if !bytes.Equal(Digest(salt.UUID, text), p.digests[i*sha256.Size:][:sha256.Size]) {
				fault("%s was changed after it was written, in its %s", part.Name)
			}
		case i > 0 && slices.Contains(p.erased, part.Name) && IsEmpty(text):
			v.ErasedParts++
		default:
			fault("%s can no longer be checked in its %s, and no erasure accounts for that", part.Name)
		}
	}
	return problems
}

// IsEmpty reports whether a part's text is as an erasure leaves it.
func IsEmpty(text []byte) bool {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(text, &fields); err != nil {
		return false
	}
	for _, value := range fields {
		if !slices.Contains([]string{`null`, `""`, `[]`}, string(value)) {
			return false
		}
	}
	return true
}

func describe(kind, key string) string {
	table, _, _ := strings.Cut(kind, "/")
	return fmt.Sprintf("the record %s in %s", key, table)
}
