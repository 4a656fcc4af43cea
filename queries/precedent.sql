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
-- with the same main product and currency. OFFSET 0 keeps the lookups by key, so that they stop at the 200th.
-- name: QuoteListLikeDeals :many
WITH recent AS (
    SELECT d.quote_id, d.closed_at,
        (d.net >= sqlc.arg(net)::numeric / 2 AND d.net <= sqlc.arg(net)::numeric * 2 AND d.quote_id <> @except_id::uuid) AS is_like
    FROM closed_deals d
    WHERE d.product_key = @product_key::text AND d.currency = @currency::text AND d.closed_at > now() - interval '2 years'
    ORDER BY d.closed_at DESC LIMIT 2000
), alike AS (
    SELECT recent.quote_id FROM recent
    WHERE recent.is_like AND EXISTS (
        SELECT FROM quotes k JOIN customers c ON c.id = k.customer_id
        WHERE k.id = recent.quote_id AND k.kind = @kind::text
          AND in_scope(@everything::boolean, @owners::uuid[], @authors::uuid[], @quotes::uuid[],
            c.owner_id, k.author_ids, k.collaborator_ids, k.id)
        OFFSET 0)
    ORDER BY recent.closed_at DESC LIMIT 200
)
SELECT q.figures, (q.status = 'signed' AND (SELECT o.booking <> 'refused' FROM offers o WHERE o.id = q.send_attempt_id))::boolean AS won
FROM alike JOIN quotes q ON q.id = alike.quote_id;
