-- The list's own statement depends on its filters, so internal/sales/quote/list_query.go writes it.

-- QuoteGetCreatedBefore gives the time of the quote that came some number of quotes before a moment.
-- name: QuoteGetCreatedBefore :one
SELECT older.created_at FROM quotes older
WHERE older.number <= (
    SELECT q.number FROM quotes q WHERE q.created_at <= @moment::timestamptz ORDER BY q.created_at DESC, q.number DESC LIMIT 1
) - @distance::bigint
ORDER BY older.number DESC LIMIT 1;

-- QuoteGetCreatedAfter is the same in the other direction.
-- name: QuoteGetCreatedAfter :one
SELECT newer.created_at FROM quotes newer
WHERE newer.number >= (
    SELECT q.number FROM quotes q WHERE q.created_at >= @moment::timestamptz ORDER BY q.created_at, q.number LIMIT 1
) + @distance::bigint
ORDER BY newer.number LIMIT 1;

-- QuoteSearchWord finds what one word of a search could mean.
-- MATERIALIZED makes PostgreSQL use the index, where it would otherwise scan in the hope of an early match.
-- name: QuoteSearchWord :one
WITH matching_customers AS MATERIALIZED (
    SELECT c.id FROM customers c WHERE c.search_text LIKE @pattern::text
), matching_products AS MATERIALIZED (
    SELECT p.key FROM price_versions p WHERE p.search_text LIKE @pattern::text
), matching_references AS MATERIALIZED (
    SELECT FROM quotes q WHERE cardinality(@tokens::text[]) > 0 AND (q.deal_tokens || q.purchase_order_tokens) @> @tokens::text[]
)
SELECT ARRAY(SELECT id FROM matching_customers LIMIT @row_limit::integer)::text[] AS customer_ids,
    ARRAY(SELECT DISTINCT key FROM matching_products LIMIT @row_limit::integer)::text[] AS product_keys,
    EXISTS (SELECT FROM matching_references) AS is_reference;

-- name: OfferListStandings :many
SELECT quote_id, state, note, link_opened_at, booking FROM offer_states WHERE id = ANY(@ids::uuid[]);

-- The signature that completed each offer.
-- name: SignatureListLast :many
SELECT DISTINCT ON (offer_id) offer_id, proof, signed_at FROM signatures WHERE offer_id = ANY(@offer_ids::uuid[])
ORDER BY offer_id, position DESC;
