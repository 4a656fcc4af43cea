package ledger

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"firmquote/internal/platform/db"
	"firmquote/internal/platform/ledger/records"
)

// Erasure names one erasable part of a table's records, and the rows to empty it in.
type Erasure struct {
	ID          uuid.UUID
	Table, Part string
	// Where is a constant condition on the row, which is called new. $1 stands for Values, as text[].
	Where  string
	Values []string
}

// Erase empties the part, forgets its salt, and lists it under the erasure. It returns the number of records.
// The erasure's own record is written afterwards, in the same transaction.
// It takes the ledger's lock, so take any row locks first.
func Erase(ctx context.Context, tx *db.Tx, e Erasure) (int, error) {
	kind, covered := records.OfTable(e.Table)
	if !covered {
		return 0, fmt.Errorf("erase in %s: the ledger does not cover it", e.Table)
	}
	rows, err := tx.Query(ctx, fmt.Sprintf(
		"SELECT ledger_erase($2, $3, $4, coalesce(jsonb_agg(chosen), '[]')) FROM (SELECT %s FROM %s new WHERE %s) chosen",
		kind.KeyColumns("new."), kind.Table, e.Where), e.Values, e.ID, kind.Name(), e.Part)
	if err != nil {
		return 0, fmt.Errorf("erase in %s: %w", e.Table, err)
	}
	return pgx.CollectOneRow(rows, pgx.RowTo[int])
}
