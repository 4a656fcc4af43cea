package migrations

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"firmquote/internal/core/search"
)

// searchColumn says how to fill one column that a search reads.
type searchColumn struct {
	name string
	// source selects a key and the text for each row.
	source string
	fold   func(text string) string
	// update reads the table "folded", whose columns are key and text.
	update string
}

var searchColumns = []searchColumn{
	{
		name: "customers.search_text",
		// A customer's former names are in its timeline, as lines like "Name: Old → New".
		source: `SELECT c.id, concat_ws(' ', c.id, c.name, (
			SELECT string_agg(DISTINCT former[1], ' ')
			FROM events e, regexp_match(e.detail ->> 'note', '^Name: (.*) → ', 'n') AS former
			WHERE e.subject = 'customer:' || c.id AND e.subject <> ''
		)) FROM customers c`,
		fold:   search.Fold,
		update: `UPDATE customers SET search_text = folded.text FROM folded WHERE id = folded.key`,
	},
	{
		name:   "contacts.search_text",
		source: `SELECT jsonb_build_array(customer_id, email)::text, name || ' ' || email FROM contacts`,
		fold:   search.Fold,
		update: `UPDATE contacts SET search_text = folded.text FROM folded
			WHERE customer_id = folded.key::jsonb ->> 0 AND email = folded.key::jsonb ->> 1`,
	},
	{
		name:   "quotes.deal_tokens",
		source: `SELECT id::text, deal FROM quotes WHERE deal <> ''`,
		fold:   joinedTokens,
		update: `UPDATE quotes SET deal_tokens = string_to_array(folded.text, ' ') FROM folded WHERE id = folded.key::uuid`,
	},
	{
		name: "quotes.purchase_order_tokens",
		source: `SELECT o.quote_id::text, s.purchase_order FROM signatures s JOIN offers o ON o.id = s.offer_id
			WHERE s.purchase_order <> ''`,
		fold:   joinedTokens,
		update: `UPDATE quotes SET purchase_order_tokens = string_to_array(folded.text, ' ') FROM folded WHERE id = folded.key::uuid`,
	},
}

func joinedTokens(text string) string { return strings.Join(search.Tokens(text), " ") }

func fillSearchColumns(ctx context.Context, tx *sql.Tx) error {
	for _, column := range searchColumns {
		if err := column.fill(ctx, tx); err != nil {
			return fmt.Errorf("fill %s: %w", column.name, err)
		}
	}
	if err := changeEvents(ctx, tx, fillEventText); err != nil {
		return fmt.Errorf("fill %s: %w", eventText.name, err)
	}
	return nil
}

func (c searchColumn) fill(ctx context.Context, tx *sql.Tx) error {
	if _, err := tx.ExecContext(ctx, "DECLARE source CURSOR FOR "+c.source); err != nil {
		return err
	}
	update := "WITH folded AS (SELECT * FROM unnest($1::text[], $2::text[]) AS batch (key, text)) " + c.update
	for {
		keys, texts, err := c.nextBatch(ctx, tx)
		if err != nil {
			return err
		}
		if len(keys) == 0 {
			break
		}
		if _, err := tx.ExecContext(ctx, update, keys, texts); err != nil {
			return err
		}
	}
	_, err := tx.ExecContext(ctx, "CLOSE source")
	return err
}

func (c searchColumn) nextBatch(ctx context.Context, tx *sql.Tx) (keys, texts []string, err error) {
	rows, err := tx.QueryContext(ctx, "FETCH 1000 FROM source")
	if err != nil {
		return nil, nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var key, text string
		if err := rows.Scan(&key, &text); err != nil {
			return nil, nil, err
		}
		keys, texts = append(keys, key), append(texts, c.fold(text))
	}
	return keys, texts, rows.Err()
}
