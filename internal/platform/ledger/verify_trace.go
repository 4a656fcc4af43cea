package ledger

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"firmquote/internal/platform/ledger/records"
)

// maxTraced bounds the faults of one kind that wait for their quotes' numbers. Further ones are told without.
const maxTraced = 1000

// recordFault waits until its kind has been read, since the connection is busy until then.
type recordFault struct {
	problem string
	// lead is the id of the record's quote, or of something of that quote's.
	lead uuid.UUID
}

func (v *verification) faultRecord(kind records.Kind, p pair, problem string) {
	if kind.Table == erasuresTable {
		v.unsoundErasures = append(v.unsoundErasures, p.key)
	}
	lead, err := uuid.Parse(p.lead())
	if err != nil || v.watcher.QuoteFault == nil || len(v.untraced) == maxTraced {
		v.fault("%s", problem)
		return
	}
	v.untraced = append(v.untraced, recordFault{problem, lead})
}

// lead falls back on the key, which is all that is left of a record that is gone.
func (p pair) lead() string {
	var facts struct {
		QuoteID string `json:"quote_id"`
		OfferID string `json:"offer_id"`
	}
	if len(p.texts) > 0 {
		_ = json.Unmarshal([]byte(p.texts[0]), &facts) // facts that cannot be read lead nowhere
	}
	first, _, _ := strings.Cut(p.key, "/")
	return cmp.Or(facts.QuoteID, facts.OfferID, first)
}

// traceFaults tells the faults that wait, each with its quote's number if it has one.
func (v *verification) traceFaults(ctx context.Context) error {
	for _, fault := range v.untraced {
		rows, err := v.tx.Query(ctx, `
			SELECT coalesce(min(number), 0) FROM quotes WHERE id = coalesce(
				(SELECT quote_id FROM approvals WHERE id = $1 LIMIT 1),
				(SELECT quote_id FROM offers WHERE id = coalesce(
					(SELECT offer_id FROM papers WHERE id = $1 LIMIT 1),
					(SELECT offer_id FROM customer_questions WHERE id = $1 LIMIT 1), $1) LIMIT 1),
				$1)`, fault.lead)
		if err != nil {
			return fmt.Errorf("find the quote of a record: %w", err)
		}
		number, err := pgx.CollectOneRow(rows, pgx.RowTo[int64])
		if err != nil {
			return fmt.Errorf("find the quote of a record: %w", err)
		}
		if number == 0 {
			v.fault("%s", fault.problem)
		} else {
			v.watcher.QuoteFault(number, fault.problem)
		}
	}
	v.untraced = nil
	return nil
}
