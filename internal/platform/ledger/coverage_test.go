package ledger_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"firmquote/internal/platform/db"
	"firmquote/internal/platform/ledger/records"
	"firmquote/test/testkit/dbtest"
)

// otherTables refuse some change and have no leaves, for these reasons.
var otherTables = map[string]string{
	"named by its hash in a record":        "terms files",
	"in the leaf of what uses it":          "uploaded_files",
	"in its revision's leaf":               "price_versions",
	"a state that verify holds to records": "quotes deliveries",
	"a setting, whose changes are events":  "price_lists sellers",
	"the ledger itself":                    "ledger_leaves ledger_checkpoints",
}

// otherColumns are in a covered table and in no leaf, for these reasons.
var otherColumns = map[string]string{
	"held against its offer's record in offer_endings": "offers.state offers.may_have_arrived offers.link_opened_at offers.ended_at",
	"a state, whose changes are records": `grants.uses grants.state contracts.version contracts.renewable contracts.renewed_by_id
		offers.note offers.booking offers.turn offers.mailed_at
		offers.question_count offers.paper_count offers.countersigning delegations.cancelled_at library_versions.retired`,
	"made from other columns, or only for a cache": "events.search_text policy_revisions.digest price_list_revisions.stamp",
}

func listed(byReason map[string]string) (names []string) {
	for _, some := range byReason {
		names = append(names, strings.Fields(some)...)
	}
	return names
}

func column(t *testing.T, store *db.Store, query string, args ...any) []string {
	t.Helper()
	rows, err := store.Pool.Query(t.Context(), query, args...)
	require.NoError(t, err)
	values, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(t, err)
	return values
}

func TestEveryRecordTableIsCovered(t *testing.T) {
	t.Parallel()
	guarded := column(t, dbtest.Store(t), `SELECT DISTINCT tgrelid::regclass::text FROM pg_trigger WHERE tgfoid = 'refuse_change'::regproc`)
	require.NotEmpty(t, guarded)
	for _, table := range guarded {
		_, covered := records.OfTable(table)
		assert.NotEqual(t, covered, slices.Contains(listed(otherTables), table),
			"add %s to records.Kinds, or say why it needs no leaves", table)
	}
}

func TestEveryColumnOfARecordIsCovered(t *testing.T) {
	t.Parallel()
	store := dbtest.Store(t)
	var uncovered []string
	for _, kind := range records.Kinds {
		for _, name := range column(t, store, `SELECT column_name FROM information_schema.columns WHERE table_name = $1`, kind.Table) {
			inPart := func(part records.Part) bool {
				return slices.ContainsFunc(part.Fields, func(field records.Field) bool { return field.Name == name })
			}
			if !slices.ContainsFunc(kind.Parts(), inPart) {
				uncovered = append(uncovered, kind.Table+"."+name)
			}
		}
	}
	assert.ElementsMatch(t, listed(otherColumns), uncovered, "a new column takes a new version of its kind, or a reason")
}

func TestEveryKindsKeyIsUnique(t *testing.T) {
	t.Parallel()
	store := dbtest.Store(t)
	for _, kind := range records.Kinds {
		unique := column(t, store, `SELECT (SELECT string_agg(attname, ' ' ORDER BY array_position(conkey, attnum)) FROM pg_attribute
			WHERE attrelid = conrelid AND attnum = ANY(conkey)) FROM pg_constraint WHERE conrelid = $1::regclass AND contype IN ('p', 'u')`,
			kind.Table)
		assert.Contains(t, unique, strings.Join(kind.Key, " "), kind.Table)
	}
}
