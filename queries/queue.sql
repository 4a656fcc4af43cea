-- QueueCountHeld reads one index, since every page of an approver's asks. A request that is being routed again is left out until it is.
-- name: QueueCountHeld :one
SELECT count(*)::integer FROM request_routes WHERE holder_ids @> ARRAY[@user_id::uuid] AND valid_until > now();

-- QueueMatch goes once through the requests that a user may decide and a filter keeps. It has the next page of them in some order,
-- and their sums. One whose route is outdated may be anyone's, so it is only named.
-- rates is a JSON object. An amount in a currency that has none counts at its face value.
-- name: QueueMatch :one
WITH matching AS (
    SELECT r.quote_id, r.since, r.currency, r.total,
        r.basis = @basis AND r.valid_until > now() AS routed, NOT r.holder_ids @> ARRAY[@user_id::uuid] AS others,
        CASE @sort::text
            WHEN 'largest' THEN -r.total * coalesce((@rates::jsonb ->> r.currency)::numeric, 1)
            WHEN 'smallest' THEN r.total * coalesce((@rates::jsonb ->> r.currency)::numeric, 1)
            WHEN 'newest' THEN -extract(epoch FROM r.since) * 1000000
            WHEN 'expiring' THEN extract(epoch FROM r.expires_at)
            ELSE 0 END AS place
    FROM request_routes r
    -- OFFSET 0 keeps a lookup by key, which PostgreSQL can remember for each customer.
    LEFT JOIN LATERAL (
        SELECT c.search_text FROM customers c
        WHERE @by_account::boolean AND c.id = r.customer_id AND (@owner_email::text || @team::text = '' OR c.owner_id IN (
            SELECT u.id FROM users u WHERE @owner_email::text IN ('', u.email) AND lower(@team::text) IN ('', lower(u.team))))
        OFFSET 0
    ) account ON true
    WHERE (r.holder_ids @> ARRAY[@user_id::uuid] OR r.other_ids @> ARRAY[@user_id::uuid]
        OR r.basis < @basis OR r.basis > @basis OR r.valid_until <= now())
      AND (@min_total::numeric = 0 OR r.total * coalesce((@rates::jsonb ->> r.currency)::numeric, 1) >= @min_total::numeric)
      AND (NOT @by_account::boolean OR account.search_text IS NOT NULL
        AND (account.search_text LIKE ALL(@patterns::text[]) OR account.search_text || ' q-' || r.number LIKE ALL(@patterns::text[])))
), page AS (
    SELECT m.quote_id, m.place FROM matching m
    WHERE m.routed AND (@from_start::boolean OR (m.others, m.place, m.since, m.quote_id)
        > (@after_others::boolean, @after_rank::numeric, @after_since::timestamptz, @after_id::uuid))
    ORDER BY m.others, m.place, m.since, m.quote_id LIMIT @row_limit::integer
), sums AS (
    SELECT NOT m.others AS yours, m.currency, count(*) AS requests, trim_scale(sum(m.total))::text AS total
    FROM matching m WHERE m.routed GROUP BY m.others, m.currency
)
SELECT json_build_object(
    'page', (SELECT json_object_agg(page.quote_id, trim_scale(page.place)::text) FROM page),
    'outdated', (SELECT json_object_agg(m.quote_id, trim_scale(m.place)::text) FROM matching m WHERE NOT m.routed),
    'sums', (SELECT json_agg(sums) FROM sums)
)::json;
