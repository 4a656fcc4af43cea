package tryton

import (
	"context"
	"slices"
	"time"
)

// overlap allows for a transaction that commits well after the time that it wrote.
const overlap = 15 * time.Minute

// place is how far a fetch has come among the invoices, and among the sales.
type place struct {
	cursor
	Sales cursor `json:"sales"`
}

// cursor is a place among records, in the order in which they last changed. ID is 0 unless a round of batches is under way.
type cursor struct {
	Changed time.Time `json:"changed"`
	ID      int       `json:"id"`
}

func (c cursor) isUnderWay() bool { return c.ID != 0 }

type changedRecord struct {
	ID      int    `json:"id"`
	Changed moment `json:"write_date"`
}

func (r changedRecord) position() cursor { return cursor{r.Changed.time(), r.ID} }

// changedAfter reads a batch of the company's records.
func changedAfter[T any](
	ctx context.Context, t *Client, in rpcContext, model string, from cursor, limit int, clauses []where, fields ...string,
) ([]T, error) {
	changed := momentOf(from.Changed)
	after := anyOf(where{"write_date", ">", changed}, where{where{"write_date", "=", changed}, where{"id", ">", from.ID}})
	clauses = slices.Concat([]where{{"company", "=", in.Company}, after}, clauses)
	return call[[]T](ctx, t, model+".search_read", clauses, 0, limit, [][]string{{"write_date", "ASC"}, {"id", "ASC"}}, fields, in)
}

// past is the cursor after a batch. The end of a round steps back once.
func past[T interface{ position() cursor }](c cursor, records []T, limit int) cursor {
	if len(records) > 0 {
		c = records[len(records)-1].position()
	}
	if len(records) == limit || !c.isUnderWay() {
		return c
	}
	return cursor{Changed: c.Changed.Add(-overlap)}
}
