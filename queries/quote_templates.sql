-- name: QuoteTemplateLock :exec
-- Whoever checks a name or the number of templates holds this until they commit.
LOCK TABLE quote_templates IN SHARE ROW EXCLUSIVE MODE;

-- name: QuoteTemplateLockForUse :exec
SELECT FROM quote_templates WHERE id = $1 FOR SHARE;

-- name: QuoteTemplateInsert :exec
INSERT INTO quote_templates (id, name, saved_by, shared, currency, draft, product_names, line_count)
VALUES (@id, @name, @saved_by, @shared, @currency, @draft, @product_names, @line_count);

-- name: QuoteTemplateListVisible :many
SELECT t.id, t.name, t.shared, t.currency, t.line_count, t.created_at, u.name AS saved_by_name
FROM quote_templates t JOIN users u ON u.id = t.saved_by
WHERE t.shared OR (NOT t.shared AND t.saved_by = @reader_id)
ORDER BY t.shared, lower(t.name);

-- name: QuoteTemplateGetVisible :one
SELECT sqlc.embed(t), u.name AS saved_by_name
FROM quote_templates t JOIN users u ON u.id = t.saved_by
WHERE t.id = @id AND (t.shared OR t.saved_by = @reader_id);

-- name: QuoteTemplateCountBeside :one
-- The other templates among which one must have a name of its own: the shared ones, or one user's.
SELECT count(*)::int AS others, coalesce(bool_or(lower(name) = lower(@name)), false)::boolean AS name_taken
FROM quote_templates
WHERE id <> @id AND shared = @shared AND (shared OR saved_by = @saved_by);

-- name: QuoteTemplateRename :exec
UPDATE quote_templates SET name = @name WHERE id = @id;

-- name: QuoteTemplateDelete :exec
DELETE FROM quote_templates WHERE id = @id;
