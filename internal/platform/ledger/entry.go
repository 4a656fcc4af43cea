package ledger

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"golang.org/x/mod/sumdb/tlog"

	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/platform/ledger/records"
)

// Entry is a record as it was committed, with the proof that a tree has it. Archives hold it in this form.
type Entry struct {
	Kind      string      `json:"kind"`
	Key       string      `json:"key"`
	TakenOver bool        `json:"takenOver"`
	Parts     []EntryPart `json:"parts"`
	// Checkpoint names the one that Path leads to. It is empty for a record that no tree has.
	Checkpoint string      `json:"checkpoint"`
	Position   int64       `json:"position"`
	Path       []tlog.Hash `json:"path"`
}

// EntryPart is one part's text as the database has it now, and the commitment that was made when it was written.
type EntryPart struct {
	Name string `json:"name"`
	Text string `json:"text"`
	// Salt is null once the part has been erased.
	Salt   uuid.NullUUID `json:"salt"`
	Digest string        `json:"digest"`
}

// Row is a record's columns as JSON, by name.
type Row map[string]json.RawMessage

// Wanted lists records by their tables. A row needs only the columns of its key.
type Wanted map[string][]Row

// ReadEntries reads records as they stand, faults and all, with the records of their erasures. Prove then finds their places.
// It needs one snapshot, since an erasure changes a record and its salt together.
func ReadEntries(ctx context.Context, tx *db.Tx, wanted Wanted) ([]Entry, error) {
	entries, err := readEntries(ctx, tx, wanted)
	if err != nil {
		return nil, err
	}
	parts, err := readEntries(ctx, tx, erasedPartsOf(entries))
	if err != nil {
		return nil, err
	}
	entries = append(entries, parts...)
	erasures, err := readEntries(ctx, tx, erasuresOf(entries))
	return append(entries, erasures...), err
}

func erasedPartsOf(entries []Entry) Wanted {
	wanted := Wanted{}
	for _, e := range entries {
		for _, part := range e.Parts {
			if !part.Salt.Valid {
				row := Row{"kind": jsonText(e.Kind), "key": jsonText(e.Key), "part": jsonText(part.Name)}
				wanted[erasedPartsTable] = append(wanted[erasedPartsTable], row)
			}
		}
	}
	return wanted
}

func erasuresOf(entries []Entry) Wanted {
	wanted := Wanted{}
	for _, e := range entries {
		if e.namesAnErasure() {
			wanted[erasuresTable] = append(wanted[erasuresTable], Row{"id": jsonText(e.erasureFacts().ErasureID)})
		}
	}
	return wanted
}

func jsonText(text string) json.RawMessage {
	encoded, _ := json.Marshal(text) // any string can be encoded
	return encoded
}

func readEntries(ctx context.Context, tx *db.Tx, wanted Wanted) ([]Entry, error) {
	if len(wanted) == 0 {
		return nil, nil
	}
	var unfiled []Entry
	for _, table := range slices.Sorted(maps.Keys(wanted)) {
		some, err := readTexts(ctx, tx, table, wanted[table])
		if err != nil {
			return nil, fmt.Errorf("read %s as committed: %w", table, err)
		}
		unfiled = append(unfiled, some...)
	}
	filed, err := readFiled(ctx, tx.Queries, unfiled)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for _, e := range unfiled {
		if len(filed[e.id()]) == 0 {
			entries = append(entries, e)
		}
		// A record that was filed again must match each of its leaves.
		for _, leaf := range filed[e.id()] {
			entries = append(entries, e.filedAs(leaf))
		}
	}
	return entries, nil
}

func readTexts(ctx context.Context, tx *db.Tx, table string, wanted []Row) ([]Entry, error) {
	kind, covered := records.OfTable(table)
	if !covered {
		return nil, fmt.Errorf("the ledger does not cover %s", table)
	}
	keys := make([]Row, len(wanted))
	for i, row := range wanted {
		keys[i] = Row{}
		for _, column := range kind.Key {
			keys[i][column] = row[column]
		}
	}
	encoded, err := json.Marshal(keys)
	if err != nil {
		return nil, err
	}
	// OFFSET 0 keeps this a lookup for each key, whatever the planner guesses of their number.
	rows, err := tx.Query(ctx, fmt.Sprintf(`
		SELECT found.key, found.texts FROM (SELECT DISTINCT %[1]s FROM jsonb_populate_recordset(NULL::%[2]s, $1) c) c,
		LATERAL (SELECT %[3]s AS key, %[4]s AS texts FROM %[2]s new WHERE (%[5]s) = (%[1]s) OFFSET 0) found ORDER BY %[1]s`,
		kind.KeyColumns("c."), kind.Table, kind.KeySQL(), kind.TextsSQL(), kind.KeyColumns("new.")), encoded)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (Entry, error) {
		e := Entry{Kind: kind.Name(), Path: []tlog.Hash{}}
		var texts []string
		if err := row.Scan(&e.Key, &texts); err != nil {
			return Entry{}, err
		}
		for i, part := range kind.Parts() {
			e.Parts = append(e.Parts, EntryPart{Name: part.Name, Text: texts[i]})
		}
		return e, nil
	})
}

type recordID struct{ kind, key string }

func (e Entry) id() recordID { return recordID{e.Kind, e.Key} }

func readFiled(ctx context.Context, q *gen.Queries, entries []Entry) (map[recordID][]gen.LedgerListFiledRow, error) {
	keys := make([]string, len(entries))
	for i, e := range entries {
		keys[i] = e.Key
	}
	rows, err := q.LedgerListFiled(ctx, keys)
	if err != nil {
		return nil, fmt.Errorf("look records up in the ledger: %w", err)
	}
	filed := map[recordID][]gen.LedgerListFiledRow{}
	for _, row := range rows {
		id := recordID{row.Kind, row.Key}
		filed[id] = append(filed[id], row)
	}
	return filed, nil
}

// filedAs leaves out a salt or a digest that the leaf has lost, which a check of the entry then reports.
func (e Entry) filedAs(leaf gen.LedgerListFiledRow) Entry {
	e.TakenOver, e.Parts = leaf.TakenOver, slices.Clone(e.Parts)
	digests := slices.Collect(slices.Chunk(leaf.Digests, sha256.Size))
	for i := range min(len(e.Parts), len(leaf.Salts), len(digests)) {
		e.Parts[i].Salt = uuid.NullUUID{UUID: leaf.Salts[i].Bytes, Valid: leaf.Salts[i].Valid}
		e.Parts[i].Digest = hex.EncodeToString(digests[i])
	}
	return e
}

// leaf is what the entry says that the tree holds.
func (e Entry) leaf() Leaf {
	leaf := Leaf{Kind: e.Kind, Key: e.Key, TakenOver: e.TakenOver}
	for _, part := range e.Parts {
		digest, err := hex.DecodeString(part.Digest)
		if err != nil || len(digest) != sha256.Size {
			digest = make([]byte, sha256.Size) // which no tree has
		}
		leaf.Digests = append(leaf.Digests, digest...)
	}
	return leaf
}

func (e Entry) isOf(leaf gen.LedgerListFiledRow) bool {
	return bytes.Equal(e.leaf().Digests, leaf.Digests)
}
