-- name: ContactList :many
SELECT name, email FROM contacts WHERE customer_id = $1 ORDER BY lower(name), email;

-- MATERIALIZED makes PostgreSQL use the index, where it would otherwise scan in the hope of an early match.
-- name: ContactSearch :many
WITH matching AS MATERIALIZED (SELECT k.customer_id FROM contacts k WHERE k.search_text LIKE @pattern::text)
SELECT customer_id FROM matching LIMIT @row_limit::integer;
