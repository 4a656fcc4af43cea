-- The latest signed deals of a customer and its linked records that have any of some products.
-- It looks at each record's last 200 offers and no further back.
-- name: QuoteListSignedWithProducts :many
SELECT q.id, q.number, q.product_keys, o.id AS offer_id, o.ended_at
FROM customers c
CROSS JOIN LATERAL (
    SELECT recent.id, recent.quote_id, recent.state, recent.booking, recent.ended_at FROM offers recent
    WHERE recent.customer_id = c.id ORDER BY coalesce(recent.ended_at, 'infinity') DESC LIMIT 200
) o
JOIN quotes q ON q.id = o.quote_id
WHERE c.id = ANY(sqlc.arg(customer_id)::text || ARRAY(
    SELECT linked.id FROM customers linked WHERE linked.link_id = sqlc.narg(link_id)::uuid))
  AND o.state = 'signed' AND o.booking <> 'refused' AND q.id <> @except_id AND q.product_keys && @product_keys::text[]
  AND in_scope(@everything::boolean, @owners::uuid[], @authors::uuid[], @quotes::uuid[],
    c.owner_id, q.author_ids, q.collaborator_ids, q.id)
ORDER BY o.ended_at DESC LIMIT 50;

-- The latest 200 deals in a scope that are of the same kind and about the same size, among the last 2,000 that closed
-- with the same main product and currency. If those have too few, older ones are sought on the scope's own accounts:
-- in at most 5,000 offers, of at most 5,000 accounts. OFFSET 0 keeps the lookups by key, so that they stop at their limits.
-- name: QuoteListLikeDeals :many
WITH of_product AS NOT MATERIALIZED (
    SELECT d.quote_id, d.closed_at,
        (d.net >= sqlc.arg(net)::numeric / 2 AND d.net <= sqlc.arg(net)::numeric * 2 AND d.quote_id <> @except_id::uuid) AS is_like
    FROM closed_deals d
    WHERE d.product_key = @product_key::text AND d.currency = @currency::text AND d.closed_at > now() - interval '2 years'
), recent AS (
    SELECT p.quote_id, p.closed_at, p.is_like FROM of_product p ORDER BY p.closed_at DESC LIMIT 2000
), alike AS (
    SELECT recent.quote_id FROM recent
    WHERE recent.is_like AND EXISTS (
        SELECT FROM quotes k JOIN customers c ON c.id = k.customer_id
        WHERE k.id = recent.quote_id AND k.kind = @kind::text
          AND in_scope(@everything::boolean, @owners::uuid[], @authors::uuid[], @quotes::uuid[],
            c.owner_id, k.author_ids, k.collaborator_ids, k.id)
        OFFSET 0)
    ORDER BY recent.closed_at DESC LIMIT 200
), own_accounts AS (
    SELECT owned.id FROM (SELECT DISTINCT unnest(@owners::uuid[]) AS id) owner
    CROSS JOIN LATERAL (SELECT c.id FROM customers c WHERE c.owner_id = owner.id OFFSET 0) owned
    WHERE (SELECT count(*) FROM recent) = 2000 AND (SELECT count(*) FROM alike) < 200
    LIMIT 5000
), own_offers AS (
    SELECT ended.id, ended.quote_id FROM own_accounts
    CROSS JOIN LATERAL (
        SELECT o.id, o.quote_id FROM offers o
        WHERE o.customer_id = own_accounts.id
          AND coalesce(o.ended_at, 'infinity') BETWEEN now() - interval '2 years' AND (SELECT min(recent.closed_at) FROM recent)
        ORDER BY coalesce(o.ended_at, 'infinity') DESC OFFSET 0
    ) ended
    LIMIT 5000
), older AS (
    SELECT own_offers.quote_id FROM own_offers
    CROSS JOIN LATERAL (SELECT p.closed_at FROM of_product p WHERE p.quote_id = own_offers.quote_id AND p.is_like OFFSET 0) deal
    WHERE own_offers.quote_id NOT IN (SELECT alike.quote_id FROM alike)
      -- A quote that was sent again counts by its last offer, which is of the customer that it has now.
      AND EXISTS (SELECT FROM quotes k WHERE k.id = own_offers.quote_id AND k.send_attempt_id = own_offers.id AND k.kind = @kind::text OFFSET 0)
    ORDER BY deal.closed_at DESC LIMIT 200 - (SELECT count(*) FROM alike)
)
SELECT q.figures, (q.status = 'signed' AND (SELECT o.booking <> 'refused' FROM offers o WHERE o.id = q.send_attempt_id))::boolean AS won
FROM quotes q WHERE q.id = ANY(ARRAY(SELECT alike.quote_id FROM alike UNION ALL SELECT older.quote_id FROM older));
