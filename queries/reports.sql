-- rep_id narrows a report to one rep's work, and in_scope to the quotes that the reader may see.
-- What only the scope needs is read in a subquery, which is never run for a reader who sees everything.

-- A batch is chosen from offers alone. Joined to the rest, each batch was planned as a scan of every offer.
-- name: ReportOfferBatch :many
SELECT o.id FROM offers o
WHERE o.id > @after_id AND o.claimed_at >= @since AND o.claimed_at < @until ORDER BY o.id LIMIT @row_limit::integer;

-- Each LIMIT keeps its join a lookup by key. Only the figures by line need the terms, so they are read only for those.
-- name: ReportOffers :many
SELECT o.id, o.claimed_at, u.email AS rep_email, u.name AS rep_name, r.currency, r.figures, r.price_list_ids, outcome.won,
    (o.state IN ('declined', 'expired') OR o.booking = 'refused')::boolean AS lost,
    (a.terms_hash IS NOT NULL)::boolean AS chosen,
    (SELECT t.canonical FROM terms t
        WHERE t.hash = coalesce(a.terms_hash, o.terms_hash) AND (outcome.won OR a.terms_hash IS NOT NULL OR @all_lines::boolean)
    )::bytea AS canonical
FROM offers o
LEFT JOIN LATERAL (SELECT x.terms_hash FROM acceptances x WHERE x.offer_id = o.id LIMIT 1) a ON true
JOIN users u ON u.id = o.sender_id
CROSS JOIN LATERAL (SELECT (o.state = 'signed' AND o.booking <> 'refused')::boolean AS won) outcome
CROSS JOIN LATERAL (SELECT x.id, x.customer_id, x.author_ids, x.collaborator_ids FROM quotes x
    WHERE x.id = o.quote_id AND x.send_attempt_id = o.id LIMIT 1) q
JOIN revisions r ON r.quote_id = o.quote_id AND r.revision = o.revision
WHERE o.id = ANY(@ids::uuid[]) AND o.state NOT IN ('failed', 'stopped')
  AND (sqlc.narg(rep_id)::uuid IS NULL OR o.sender_id = sqlc.narg(rep_id))
  AND (@everything::boolean OR in_scope(false, @owners::uuid[], @authors::uuid[], @quotes::uuid[],
    (SELECT c.owner_id FROM customers c WHERE c.id = q.customer_id), q.author_ids, q.collaborator_ids, q.id))
  AND (@currency_code::text = '' OR r.currency = @currency_code)
ORDER BY o.id;

-- The row with no approver is everyone together. One click that covers several rules is one decision.
-- name: ReportApprovalTimes :many
WITH decisions AS (
    SELECT a.quote_id, a.revision, a.approver_id AS user_id, a.approved_at AS at, true AS approved,
        floor(extract(epoch FROM a.approved_at - min(a.waiting_since)))::bigint AS waited
    FROM approvals a WHERE a.pre_approval_id IS NULL AND a.room_id IS NULL AND a.approved_at >= @since AND a.approved_at < @until
    GROUP BY a.quote_id, a.revision, a.approver_id, a.approved_at
    UNION ALL
    SELECT DISTINCT j.quote_id, j.revision, j.rejected_by, j.rejected_at, false, NULL::bigint
    FROM rejections j WHERE j.rejected_at >= @since AND j.rejected_at < @until
)
SELECT coalesce(u.email, '')::text AS email, coalesce(u.name, '')::text AS name,
    (count(*) FILTER (WHERE d.approved))::integer AS approvals, (count(*) FILTER (WHERE NOT d.approved))::integer AS rejections,
    count(d.waited)::integer AS timed,
    coalesce(percentile_disc(0.5) WITHIN GROUP (ORDER BY d.waited), 0)::bigint AS median,
    coalesce(percentile_disc(0.9) WITHIN GROUP (ORDER BY d.waited), 0)::bigint AS ninetieth,
    coalesce(max(d.waited), 0)::bigint AS longest
FROM decisions d
JOIN revisions r ON r.quote_id = d.quote_id AND r.revision = d.revision
JOIN users u ON u.id = d.user_id
JOIN quotes q ON q.id = d.quote_id
JOIN customers c ON c.id = q.customer_id
WHERE (sqlc.narg(rep_id)::uuid IS NULL OR r.author_id = sqlc.narg(rep_id))
  AND in_scope(@everything::boolean, @owners::uuid[], @authors::uuid[], @quotes::uuid[],
    c.owner_id, q.author_ids, q.collaborator_ids, q.id)
  AND (@currency_code::text = '' OR r.currency = @currency_code)
GROUP BY GROUPING SETS ((u.email, u.name), ())
ORDER BY median DESC, u.name;

-- Each check counts once under each of its reasons, and once under 'refused' or 'allowed'.
-- The worker repeats a check before it mails, and such a repeat counts only if it stopped the mail.
-- A resend's repeats have the occasion 'resend' too. They are the checks made while an allowed resend was still unsent.
-- name: ReportSendChecks :many
SELECT counted.key::text AS key, count(*)::integer AS checks, count(DISTINCT s.quote_id)::integer AS quotes
FROM send_checks s
CROSS JOIN unnest(s.reasons || CASE WHEN s.outcome = 'allowed' THEN 'allowed' ELSE 'refused' END) AS counted (key)
WHERE s.checked_at >= @since AND s.checked_at < @until
  AND CASE
    WHEN s.outcome IN ('denied', 'needs-approval') THEN true
    -- An allowed send may still lose its claim, to an edit or to a second click.
    WHEN s.occasion = 'send' THEN s.outcome <> 'allowed' OR EXISTS (SELECT FROM offers o WHERE o.check_id = s.id)
    WHEN s.occasion = 'resend' THEN (
        SELECT e.detail @> '{"occasion": "resend", "outcome": "allowed"}' FROM events e
        WHERE e.quote_id = s.quote_id AND e.at < s.checked_at AND e.detail ->> 'id' IS DISTINCT FROM s.id::text
          AND (e.type = 'confirmation'
            OR e.type = 'send-check' AND e.detail ->> 'outcome' <> 'cannot-determine'
            OR e.type = 'delivery' AND e.detail ->> 'result' <> 'not-sent-for-now')
        ORDER BY e.id DESC LIMIT 1
    ) IS NOT TRUE
  END
  AND (sqlc.narg(rep_id)::uuid IS NULL OR s.sender_id = sqlc.narg(rep_id))
  AND (@everything::boolean OR (
    SELECT in_scope(false, @owners::uuid[], @authors::uuid[], @quotes::uuid[], c.owner_id, q.author_ids, q.collaborator_ids, q.id)
    FROM quotes q JOIN customers c ON c.id = q.customer_id WHERE q.id = s.quote_id))
  AND (@currency_code::text = ''
    OR (SELECT r.currency FROM revisions r WHERE r.quote_id = s.quote_id AND r.revision = s.revision) = @currency_code)
GROUP BY counted.key ORDER BY checks DESC, counted.key;

-- ReportCountBookings stops at a limit, and reads one index.
-- name: ReportCountBookings :one
SELECT count(*)::integer FROM (
    SELECT FROM contract_versions v WHERE v.signed_at >= @since::timestamptz ORDER BY v.signed_at LIMIT @row_limit::integer
) counted;

-- ReportBookings reads the next versions of contracts, in the order of their signatures. Each LIMIT keeps its join a lookup by key.
-- name: ReportBookings :many
SELECT v.quote_id, v.signed_at, v.kind, v.net, v.annual_before, v.annual_after, v.rate, k.currency,
    u.email AS rep_email, u.name AS rep_name
FROM contract_versions v
CROSS JOIN LATERAL (SELECT x.currency FROM contracts x WHERE x.id = v.contract_id LIMIT 1) k
CROSS JOIN LATERAL (SELECT x.sender_id FROM offers x WHERE x.id = v.offer_id LIMIT 1) o
JOIN users u ON u.id = o.sender_id
WHERE v.signed_at >= @since AND v.signed_at < @until AND (v.signed_at > @since OR v.quote_id > @after_id)
  AND (sqlc.narg(rep_id)::uuid IS NULL OR o.sender_id = sqlc.narg(rep_id))
  AND (@everything::boolean OR (
    SELECT in_scope(false, @owners::uuid[], @authors::uuid[], @quotes::uuid[], c.owner_id, q.author_ids, q.collaborator_ids, q.id)
    FROM quotes q JOIN customers c ON c.id = q.customer_id WHERE q.id = v.quote_id))
  AND (@currency_code::text = '' OR k.currency = @currency_code)
ORDER BY v.signed_at, v.quote_id LIMIT @row_limit::integer;
