-- name: CustomerGet :one
SELECT * FROM customers WHERE id = $1;

-- name: CustomerLock :one
SELECT * FROM customers WHERE id = $1 FOR NO KEY UPDATE;

-- name: CustomerLockOfQuote :one
SELECT * FROM customers c WHERE c.id = (SELECT q.customer_id FROM quotes q WHERE q.id = @quote_id) FOR NO KEY UPDATE;

-- name: CustomerLockOfContract :exec
SELECT FROM customers c WHERE c.id = (SELECT k.customer_id FROM contracts k WHERE k.id = @contract_id) FOR NO KEY UPDATE;

-- name: CustomerSetOwner :exec
UPDATE customers SET owner_id = $2 WHERE id = $1;

-- Planned for its values, this keeps one arm of each CASE, and reads an index in order.
-- name: CustomerListIDs :many
SELECT c.id FROM customers c LEFT JOIN users u ON u.id = c.owner_id
WHERE (@owner_ids::uuid[] IS NULL OR c.owner_id = ANY(@owner_ids::uuid[]) AND c.merged_into IS NULL)
  AND (@owner_email::text = '' OR u.email = @owner_email)
  AND CASE @standing::text
    WHEN 'on-hold' THEN c.on_hold
    WHEN 'fraud-flagged' THEN c.fraud_flagged
    WHEN 'closed' THEN c.closed
    WHEN 'unconfirmed' THEN c.unconfirmed AND c.merged_into IS NULL AND NOT c.closed
    WHEN 'no-rep' THEN NOT c.closed AND (c.owner_id IS NULL OR c.owner_id = ANY(@former_reps::uuid[]))
    ELSE true END
  -- The trigram index cannot serve ALL, so the longest word also stands alone.
  AND (c.search_text LIKE @longest::text OR c.id = ANY(@with_contact::text[]) OR @many_contacts::boolean)
  AND (c.search_text LIKE ALL(@patterns::text[]) OR @by_contact::boolean AND EXISTS (
    SELECT FROM contacts k WHERE k.customer_id = c.id AND c.search_text || ' ' || k.search_text LIKE ALL(@patterns::text[]) OFFSET 0))
  AND (@after_id::text = '' OR CASE @sort::text
    WHEN 'id' THEN c.id > @after_id::text
    WHEN '-id' THEN c.id < @after_id::text
    WHEN '-name' THEN (lower(c.name), c.id) < ((SELECT lower(last.name) FROM customers last WHERE last.id = @after_id), @after_id::text)
    ELSE (lower(c.name), c.id) > (coalesce((SELECT lower(last.name) FROM customers last WHERE last.id = @after_id), ''), @after_id::text)
    END)
ORDER BY CASE WHEN @sort::text IN ('', 'name') THEN lower(c.name) END, CASE WHEN @sort::text = '-name' THEN lower(c.name) END DESC,
    CASE WHEN @sort::text IN ('-name', '-id') THEN c.id END DESC, c.id
LIMIT @row_limit::integer;

-- Those who own an open account, and are not active reps. Asked for the next owner in order, PostgreSQL always reads the index.
-- name: CustomerListFormerReps :many
SELECT u.id FROM users u
WHERE NOT (u.active AND 'rep' = ANY (u.roles))
  AND u.id = (SELECT c.owner_id FROM customers c WHERE NOT c.closed AND c.owner_id >= u.id ORDER BY c.owner_id LIMIT 1);

-- name: CustomerHandOver :many
WITH owned AS (SELECT o.id FROM customers o WHERE o.owner_id = @from_id::uuid ORDER BY o.id FOR NO KEY UPDATE)
UPDATE customers c SET owner_id = @to_id::uuid FROM owned WHERE c.id = owned.id RETURNING c.id;
