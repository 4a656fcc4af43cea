package ledger

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
)

// A row of erased_parts or erased_contents accounts for a gap only if the record of the erasure that it names lists its key.
const (
	erasuresTable       = "erasures"
	erasedPartsTable    = "erased_parts"
	erasedContentsTable = "erased_contents"
)

// checkErasures names what was removed in an erasure's name, and is not in the list that the erasure committed to.
func (v *verification) checkErasures(ctx context.Context) error {
	rows, err := v.tx.Query(ctx, `
		WITH listed AS (SELECT id, unnest(listed) AS key FROM erasures WHERE id::text <> ALL(coalesce($1::text[], '{}')))
		SELECT gone.source, gone.key, gone.erasure_id::text FROM (
			SELECT 'erased_parts' AS source, concat_ws('/', kind, key, part) AS key, erasure_id FROM erased_parts
			UNION ALL SELECT 'erased_contents', concat_ws('/', quote_id, kind, sha256), erasure_id FROM erased_contents
		) gone WHERE NOT EXISTS (SELECT FROM listed WHERE listed.id = gone.erasure_id AND listed.key = gone.key COLLATE "C")`,
		v.unsoundErasures)
	if err != nil {
		return err
	}
	var table, key, erasureID string
	_, err = pgx.ForEachRow(rows, []any{&table, &key, &erasureID}, func() error {
		v.fault("%s", unlisted(table, key, erasureID))
		return nil
	})
	return err
}

// unlisted words the fault of a row in erased_parts or erased_contents.
func unlisted(table, key, erasureID string) string {
	gone := "what " + describe(table, key) + " names"
	switch pieces := strings.Split(key, "/"); {
	case table == erasedPartsTable && len(pieces) > 3: // table, version, the record's key, part
		last := len(pieces) - 1
		gone = fmt.Sprintf("the part %s of %s", pieces[last], describe(pieces[0], strings.Join(pieces[2:last], "/")))
	case table == erasedContentsTable && len(pieces) == 3:
		gone = fmt.Sprintf("the content (%s %s) of the quote %s", pieces[1], pieces[2], pieces[0])
	}
	return fmt.Sprintf("%s was removed under the erasure %s, and no sound record of that erasure lists it", gone, erasureID)
}

// erasureFacts are those of an erasure's own record, or of a row that names one.
type erasureFacts struct {
	ErasureID string   `json:"erasure_id"`
	Listed    []string `json:"listed"`
}

// erasureFacts are empty if they cannot be read, and then account for nothing.
func (e Entry) erasureFacts() (facts erasureFacts) {
	if len(e.Parts) == 0 || json.Unmarshal([]byte(e.Parts[0].Text), &facts) != nil {
		return erasureFacts{}
	}
	return facts
}

func (e Entry) table() string {
	table, _, _ := strings.Cut(e.Kind, "/")
	return table
}

func (e Entry) namesAnErasure() bool {
	return e.table() == erasedPartsTable || e.table() == erasedContentsTable
}

// OnlyExplainsAGap is true of the records that an archive proves without showing them.
func (e Entry) OnlyExplainsAGap() bool {
	return e.table() == erasedPartsTable || e.table() == erasuresTable
}

// checkListed is checkErasures for an archive's entries.
func checkListed(entries []Entry) (problems []string) {
	type listing struct{ erasureID, key string }
	listed := map[listing]bool{}
	for _, e := range entries {
		if e.table() != erasuresTable {
			continue
		}
		for _, key := range e.erasureFacts().Listed {
			listed[listing{e.Key, key}] = true
		}
	}
	for _, e := range entries {
		if !e.namesAnErasure() {
			continue
		}
		if id := e.erasureFacts().ErasureID; !listed[listing{id, e.Key}] {
			problems = append(problems, unlisted(e.table(), e.Key, id))
		}
	}
	return problems
}
