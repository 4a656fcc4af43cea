package apptest

import (
	"github.com/stretchr/testify/require"

	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/platform/ledger"
)

// EraseWords empties the free text of a quote's records in some tables, under an erasure of its own, and leaves the quote.
func (w *World) EraseWords(q Quote, tables ...string) {
	w.T.Helper()
	ctx := w.T.Context()
	erasure := gen.ErasureInsertParams{ID: db.NewID(), RequestedBy: w.Admin.User().ID, Removed: []byte("[]")}
	require.NoError(w.T, db.Do(ctx, w.Store, func(tx *db.Tx) error {
		for _, table := range tables {
			_, err := ledger.Erase(ctx, tx, ledger.Erasure{
				ID: erasure.ID, Table: table, Part: "words", Where: "new.quote_id::text = ANY($1)", Values: []string{q.ID.String()},
			})
			if err != nil {
				return err
			}
		}
		_, err := tx.ErasureInsert(ctx, erasure)
		return err
	}))
}
