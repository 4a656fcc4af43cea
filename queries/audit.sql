-- name: AuditCountQuotes :one
SELECT count(*) FROM quotes;

-- name: AuditListQuotes :many
SELECT id, number FROM quotes WHERE number > @after ORDER BY number LIMIT 200;

-- The rows come as JSON, so that one which was tampered with is a fault of its quote and does not end the run,
-- and so that an archive holds exactly what a check of the database reads.
-- name: AuditGetRecords :one
SELECT jsonb_build_object(
    'quote', to_jsonb(q),
    'revisions', ARRAY(SELECT to_jsonb(r) FROM revisions r WHERE r.quote_id = q.id ORDER BY r.revision),
    'approvals', ARRAY(SELECT to_jsonb(a) FROM approvals a WHERE a.quote_id = q.id ORDER BY a.approved_at),
    'rejections', ARRAY(SELECT to_jsonb(r) FROM rejections r WHERE r.quote_id = q.id ORDER BY r.rejected_at),
    'withdrawals', ARRAY(SELECT to_jsonb(w) FROM approvals a JOIN withdrawals w ON w.approval_id = a.id WHERE a.quote_id = q.id
        ORDER BY w.withdrawn_at),
    'rooms', ARRAY(SELECT to_jsonb(r) FROM rooms r WHERE r.quote_id = q.id ORDER BY r.grant_id),
    'send_checks', ARRAY(SELECT to_jsonb(c) FROM send_checks c WHERE c.quote_id = q.id ORDER BY c.checked_at),
    'offers', ARRAY(SELECT to_jsonb(o) || jsonb_build_object(
        'state', (SELECT s.state FROM offer_states s WHERE s.id = o.id),
        'try', (SELECT d.attempts FROM deliveries d WHERE d.id = o.id),
        'tries', ARRAY(SELECT jsonb_build_object('offer_id', o.id, 'delivery_id', t.delivery_id, 'number', t.number,
                'secret_sha256', encode(t.secret_sha256, 'hex'), 'started_at', t.started_at)
            FROM delivery_attempts t WHERE t.delivery_id = o.id ORDER BY t.number),
        'documents', ARRAY(SELECT jsonb_strip_nulls(to_jsonb(f) || jsonb_build_object(
                'seal_certificate', translate(encode(seal.certificate, 'base64'), E'\n', '')))
            FROM offer_files f LEFT JOIN seal_certificates seal ON seal.sha256 = f.seal_sha256 WHERE f.offer_id = o.id ORDER BY f.kind),
        'mails', ARRAY(SELECT jsonb_build_object(
                'id', d.id, 'kind', d.kind, 'label', d.label, 'email', d.recipient, 'name', d.recipient_name)
            FROM deliveries d WHERE d.subject_id = o.id ORDER BY d.id),
        'ending', (SELECT to_jsonb(e) FROM offer_endings e WHERE e.offer_id = o.id),
        'acceptance', (SELECT to_jsonb(a) FROM acceptances a WHERE a.offer_id = o.id),
        'later_turns', ARRAY(SELECT to_jsonb(t) FROM offer_turns t WHERE t.offer_id = o.id ORDER BY t.number),
        'earlier_signatures', ARRAY(SELECT to_jsonb(s) FROM signatures s WHERE s.offer_id = o.id
            AND (s.turn <> o.turn OR EXISTS (SELECT FROM signatures later WHERE later.offer_id = o.id AND later.position > s.position))
            ORDER BY s.position),
        'signature', (SELECT to_jsonb(s) FROM signatures s WHERE s.offer_id = o.id AND s.turn = o.turn ORDER BY s.position DESC LIMIT 1)
    ) FROM offers o WHERE o.quote_id = q.id ORDER BY o.claimed_at),
    'contract_versions', ARRAY(SELECT to_jsonb(v) || jsonb_build_object(
        'contract', (SELECT to_jsonb(k) FROM contracts k WHERE k.id = v.contract_id)
    ) FROM contract_versions v WHERE v.quote_id = q.id),
    'changed_contract', (SELECT to_jsonb(k) || jsonb_build_object(
        'versions', ARRAY(SELECT to_jsonb(v) FROM contract_versions v WHERE v.contract_id = k.id ORDER BY v.version)
    ) FROM contracts k WHERE k.id = (SELECT o.contract_id FROM offers o WHERE o.id = q.send_attempt_id)),
    'grants', ARRAY(SELECT to_jsonb(g) || jsonb_build_object(
        'pre_approval', (SELECT to_jsonb(p) FROM pre_approvals p WHERE p.grant_id = g.id),
        'recorded_uses', (SELECT count(*) FROM grant_uses u WHERE u.grant_id = g.id),
        'approvals_given', (SELECT count(*) FROM approvals a WHERE a.pre_approval_id = g.id OR a.room_id = g.id),
        'own_uses', ARRAY(SELECT to_jsonb(u) FROM grant_uses u WHERE u.grant_id = g.id AND u.result_id = ANY(own.results)
            ORDER BY u.used_at)
    ) FROM grants g WHERE g.id = ANY(own.grants) ORDER BY g.id),
    'files', ARRAY(SELECT to_jsonb(u) - 'unused_content' || jsonb_build_object(
        'library_version', (SELECT to_jsonb(v) FROM library_versions v WHERE v.file_id = u.id)
    ) FROM quote_files f JOIN uploaded_files u ON u.id = f.file_id WHERE f.quote_id = q.id ORDER BY u.id),
    'erased_contents', ARRAY(SELECT to_jsonb(c) FROM erased_contents c WHERE c.quote_id = q.id OR c.kind = 'terms' AND c.quote_id IN (
        SELECT v.quote_id FROM offers o JOIN contract_versions v ON v.contract_id = o.contract_id WHERE o.quote_id = q.id
    ) ORDER BY c.quote_id, c.kind, c.sha256),
    'papers', ARRAY(SELECT to_jsonb(p) || jsonb_build_object(
        'decision', (SELECT to_jsonb(d) FROM paper_decisions d WHERE d.paper_id = p.id)
    ) FROM offers o JOIN papers p ON p.offer_id = o.id WHERE o.quote_id = q.id ORDER BY o.id, p.number),
    'questions', ARRAY(SELECT to_jsonb(k) || jsonb_build_object(
        'reply', (SELECT to_jsonb(r) FROM question_replies r WHERE r.question_id = k.id)
    ) FROM offers o JOIN customer_questions k ON k.offer_id = o.id WHERE o.quote_id = q.id ORDER BY o.id, k.number),
    'countersignatures', ARRAY(
        SELECT to_jsonb(k) FROM offers o JOIN countersignatures k ON k.offer_id = o.id WHERE o.quote_id = q.id ORDER BY o.id
    )
)::jsonb AS records,
to_jsonb(ARRAY(
    SELECT jsonb_strip_nulls(jsonb_build_object('type', e.type, 'at', e.at, 'actor_id', e.actor_id, 'actor_name', u.name,
        'actor_email', u.email)) ||
        jsonb_build_object('sequence', e.id, 'detail', e.detail)
    FROM events e LEFT JOIN users u ON u.id = e.actor_id WHERE e.quote_id = q.id ORDER BY e.id
))::jsonb AS timeline
FROM quotes q, LATERAL (SELECT
    ARRAY(SELECT t.grant_id FROM offers o JOIN offer_turns t ON t.offer_id = o.id WHERE o.quote_id = q.id
        UNION ALL SELECT o.grant_id FROM offers o WHERE o.quote_id = q.id UNION ALL SELECT a.pre_approval_id FROM approvals a
        WHERE a.quote_id = q.id UNION ALL SELECT r.grant_id FROM rooms r WHERE r.quote_id = q.id) AS grants,
    ARRAY(SELECT o.id FROM offers o WHERE o.quote_id = q.id UNION ALL SELECT a.id FROM approvals a WHERE a.quote_id = q.id) AS results
) own
WHERE q.id = $1;

-- name: AuditGetPolicy :one
SELECT to_jsonb(ARRAY(
    SELECT to_jsonb(p) - 'digest' || jsonb_build_object('sequence', published.id)
    FROM policy_revisions p LEFT JOIN (
        SELECT e.detail ->> 'policyRevision' AS revision, min(e.id) AS id FROM events e WHERE e.subject = 'policy' GROUP BY 1
    ) published ON published.revision = p.revision::text
    ORDER BY p.revision
))::jsonb;

-- What no quote leads to.
-- name: AuditListStrays :many
SELECT stray::text FROM (
    SELECT format('records name the quote %s, which is gone', named.quote_id) AS stray FROM (
        SELECT r.quote_id FROM revisions r UNION SELECT a.quote_id FROM approvals a UNION SELECT c.quote_id FROM send_checks c
        UNION SELECT v.quote_id FROM contract_versions v
        UNION SELECT o.quote_id FROM offers o UNION SELECT e.quote_id FROM events e WHERE e.quote_id IS NOT NULL
    ) named WHERE NOT EXISTS (SELECT FROM quotes q WHERE q.id = named.quote_id)
    UNION ALL
    SELECT format('records name the offer %s, which is gone', named.offer_id) FROM (
        SELECT f.offer_id FROM offer_files f UNION SELECT s.offer_id FROM signatures s UNION SELECT a.offer_id FROM acceptances a
        UNION SELECT t.offer_id FROM offer_turns t
        UNION SELECT d.subject_id FROM deliveries d WHERE d.kind IN ('offer', 'copy', 'code', 'reminder')
    ) named WHERE NOT EXISTS (SELECT FROM offers o WHERE o.id = named.offer_id)
    UNION ALL
    SELECT format('the terms %s belong to no revision', t.hash) FROM terms t WHERE NOT EXISTS (SELECT FROM revisions r
        WHERE r.terms_hash = t.hash)
      AND NOT EXISTS (SELECT FROM acceptances a WHERE a.terms_hash = t.hash)
    UNION ALL
    SELECT format('the grant %s was used, and nothing shows for it', g.id) FROM grants g
    WHERE (g.uses <> 0 OR EXISTS (SELECT FROM grant_uses u WHERE u.grant_id = g.id))
      AND NOT EXISTS (SELECT FROM offer_turns t WHERE t.grant_id = g.id)
      AND NOT EXISTS (SELECT FROM offers o WHERE o.grant_id = g.id) AND NOT EXISTS (SELECT FROM approvals a WHERE a.pre_approval_id = g.id)
      AND NOT EXISTS (SELECT FROM approvals a WHERE a.room_id = g.id)
      AND g.id::text NOT IN (SELECT e.detail ->> 'invitationId' FROM events e
          WHERE e.type = 'user-change' AND e.detail ->> 'result' = 'enrolled' AND e.detail ->> 'invitationId' IS NOT NULL)
    UNION ALL
    SELECT format('the contract CT-%s is at version %s, which its versions do not bear out', k.number, k.version) FROM contracts k
    WHERE k.version <> (SELECT count(*) FROM contract_versions v WHERE v.contract_id = k.id)
    UNION ALL
    SELECT format('the contract CT-%s is marked as renewed, and no contract renews it', k.number) FROM contracts k
    WHERE k.renewed_by_id IS NOT NULL AND NOT EXISTS (SELECT FROM contracts n WHERE n.id = k.renewed_by_id AND n.renews_id = k.id)
    UNION ALL
    SELECT format('the price of %s in list %s belongs to no revision of it', v.sku, v.list_id) FROM price_versions v
    WHERE NOT EXISTS (SELECT FROM price_list_revisions r WHERE r.list_id = v.list_id AND r.revision = v.from_revision)
       OR v.until_revision < 2147483647
      AND NOT EXISTS (SELECT FROM price_list_revisions r WHERE r.list_id = v.list_id AND r.revision = v.until_revision)
    UNION ALL
    SELECT format('the address, name, roles or manager of %s are not those last recorded', u.email) FROM users u
    LEFT JOIN LATERAL (SELECT * FROM user_states s WHERE s.user_id = u.id ORDER BY s.id DESC LIMIT 1) s ON true
    WHERE (u.email, u.name, u.roles, u.active, u.manager_id, u.team) IS DISTINCT FROM
          (s.email, s.name, s.roles, s.active, s.manager_id, s.team)
    UNION ALL
    SELECT format('the holds on the customer %s are not those last recorded', c.id) FROM customers c
    LEFT JOIN (SELECT DISTINCT ON (customer_id) * FROM hold_states ORDER BY customer_id, id DESC) s ON s.customer_id = c.id
    WHERE (c.on_hold, c.fraud_flagged, c.closed, c.unconfirmed) <>
          (coalesce(s.on_hold, false), coalesce(s.fraud_flagged, false), coalesce(s.closed, false), coalesce(s.unconfirmed, false))
    UNION ALL
    SELECT format('the delegation %s was cancelled, and stands again', d.id)
    FROM events e JOIN delegations d ON d.id::text = e.detail ->> 'id'
    WHERE e.type = 'delegation' AND e.detail ->> 'result' = 'cancelled' AND d.cancelled_at IS NULL
    UNION ALL
    SELECT format('the delegation %s is marked as cancelled, and nobody cancelled it', unexplained.id) FROM (
        SELECT d.id::text FROM delegations d WHERE d.cancelled_at IS NOT NULL
        EXCEPT SELECT e.detail ->> 'id' FROM events e WHERE e.type = 'delegation' AND e.detail ->> 'result' = 'cancelled'
    ) unexplained
    UNION ALL
    SELECT format('the pre-approval %s was stopped, and is open again', g.id)
    FROM events e JOIN grants g ON g.id::text = e.detail ->> 'grantId' WHERE e.type = 'pre-approval-stop' AND g.state = 'open'
) strays LIMIT 1000;

-- What only an archive needs, since a check of the database finds these rows through the ledger.
-- name: AuditGetFurtherRecords :one
SELECT jsonb_build_object(
    'approval_requests', ARRAY(SELECT to_jsonb(r) FROM approval_requests r WHERE r.quote_id = @quote_id ORDER BY r.requested_at),
    'people', ARRAY(SELECT to_jsonb(s) FROM user_states s WHERE s.id = ANY(ARRAY(
        SELECT (SELECT max(l.id) FROM user_states l WHERE l.user_id = e.actor_id) FROM events e WHERE e.quote_id = @quote_id
    )) ORDER BY s.id)
)::jsonb;

-- name: AuditListLibraryFaults :many
SELECT format('version %s of the library''s %s has no file that matches its hash', v.version, v.name)::text FROM library_versions v
WHERE NOT EXISTS (
    SELECT FROM uploaded_files u JOIN files f ON f.sha256 = u.sha256 WHERE u.id = v.file_id AND u.sha256 = encode(sha256(f.content), 'hex')
)
UNION ALL
SELECT format('the file %s belongs to no record', f.sha256) FROM files f
WHERE NOT EXISTS (SELECT FROM offer_files o WHERE o.sha256 = f.sha256)
  AND NOT EXISTS (SELECT FROM uploaded_files u WHERE u.sha256 = f.sha256 AND u.unused_content IS NULL)
UNION ALL
SELECT format('the upload %s is marked as used, and belongs to no record', u.id) FROM uploaded_files u
WHERE u.unused_content IS NULL AND NOT EXISTS (SELECT FROM quote_files f WHERE f.file_id = u.id)
  AND NOT EXISTS (SELECT FROM library_versions v WHERE v.file_id = u.id)
LIMIT 1000;
