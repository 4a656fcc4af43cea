-- PriceHistoryList reads the versions of some products, oldest first, in the lists that some revisions belong to.
-- Of those that had ended by one of the own revisions, only the last can matter, so older history is not read.
-- name: PriceHistoryList :many
WITH wanted AS MATERIALIZED (
    SELECT r.id, r.list_id, r.published_at, product.key, (
        SELECT coalesce(max(past.until_revision), 0) FROM price_versions past
        WHERE past.key = product.key AND past.list_id = r.list_id AND past.until_revision <= own.revision) AS since
    FROM price_list_revisions r
    LEFT JOIN price_list_revisions own ON own.list_id = r.list_id AND own.id = ANY(@own_lists::bigint[])
    CROSS JOIN unnest(@keys::text[]) AS product (key)
    WHERE r.id = ANY(@list_ids::bigint[])
)
SELECT wanted.id AS revision_id, wanted.published_at, l.name AS list_name, l.retired_at,
    began.published_at AS began_at, ended.published_at AS ended_at, sqlc.embed(v)
FROM wanted
JOIN price_lists l ON l.id = wanted.list_id
JOIN price_versions v ON v.key = wanted.key AND v.list_id = wanted.list_id AND v.until_revision >= wanted.since
JOIN price_list_revisions began ON began.list_id = v.list_id AND began.revision = v.from_revision
LEFT JOIN price_list_revisions ended ON ended.list_id = v.list_id AND ended.revision = v.until_revision
ORDER BY v.from_revision;

-- name: PriceListMoveList :many
SELECT * FROM price_list_moves WHERE customer_id = ANY(@customer_ids::text[]);

-- RevisionListHashesSince has the revisions after a moment, and the one that stood then, oldest first.
-- It ends at the revision being judged, since an edit may have been committed after that was read.
-- name: RevisionListHashesSince :many
SELECT r.terms_hash, r.created_at FROM revisions r
WHERE r.quote_id = @quote_id AND r.revision <= @judged AND r.revision >= (
    SELECT coalesce(max(stood.revision), 1) FROM revisions stood WHERE stood.quote_id = @quote_id AND stood.created_at <= @since)
ORDER BY r.revision;

-- QuoteListDraftsRepricedBetween finds the drafts whose products or customer had a change of price between two moments.
-- name: QuoteListDraftsRepricedBetween :many
WITH changed AS MATERIALIZED (
    SELECT r.id, r.list_id, r.revision, l.currency FROM price_list_revisions r JOIN price_lists l ON l.id = r.list_id
    WHERE r.published_at > @since AND r.published_at <= @until
)
SELECT q.id FROM changed
JOIN quotes q ON q.status = 'draft' AND q.currency = changed.currency AND changed.id <> ALL(q.price_list_ids)
WHERE EXISTS (
    SELECT FROM price_versions v
    WHERE v.list_id = changed.list_id AND v.key = ANY(q.product_keys) AND changed.revision IN (v.from_revision, v.until_revision))
UNION
SELECT q.id FROM price_list_moves m JOIN quotes q ON q.customer_id = m.customer_id AND q.status = 'draft'
WHERE m.moved_at > @since AND m.moved_at <= @until
UNION
SELECT q.id FROM price_lists l JOIN quotes q ON q.currency = l.currency AND q.status = 'draft'
WHERE l.retired_at > @since AND l.retired_at <= @until;
