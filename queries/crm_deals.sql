-- name: CRMMappingGet :one
SELECT mapping FROM crm_mappings WHERE system = $1;

-- name: CRMMappingPut :exec
INSERT INTO crm_mappings (system, mapping) VALUES ($1, $2) ON CONFLICT (system) DO UPDATE SET mapping = excluded.mapping;

-- name: CRMDealTakeTurnIfFree :one
INSERT INTO crm_deals AS d (system, deal_id, turn_of, turn_ends_at)
VALUES (@system, @deal_id, @quote_id, clock_timestamp() + make_interval(secs => @seconds::float8))
ON CONFLICT (system, deal_id) DO UPDATE SET turn_of = excluded.turn_of, turn_ends_at = excluded.turn_ends_at
WHERE d.turn_of = excluded.turn_of OR d.turn_ends_at <= clock_timestamp()
RETURNING shows;

-- name: CRMDealEndTurn :exec
UPDATE crm_deals SET turn_ends_at = clock_timestamp() WHERE system = @system AND deal_id = @deal_id AND turn_of = @quote_id;

-- name: CRMDealSetShown :exec
UPDATE crm_deals SET shows = turn_of, shows_signed = @signed,
    stage_before = CASE WHEN shows IS NULL THEN @stage::text ELSE stage_before END,
    amount_before = CASE WHEN shows IS NULL THEN @amount::numeric ELSE amount_before END
WHERE system = @system AND deal_id = @deal_id;

-- name: CRMDealGetShowingQuote :one
SELECT d.* FROM crm_deal_quotes l JOIN crm_deals d ON d.system = l.system AND d.deal_id = l.deal_id AND d.shows = l.quote_id
WHERE l.system = $1 AND l.quote_id = $2;

-- name: CRMDealRelease :exec
WITH unnamed AS (DELETE FROM crm_deal_quotes l WHERE l.system = @system AND l.deal_id = @deal_id AND l.quote_id = @quote_id)
UPDATE crm_deals d SET shows = NULL, shows_signed = false WHERE d.system = @system AND d.deal_id = @deal_id AND d.shows = @quote_id;

-- name: CRMDealQuotePut :exec
INSERT INTO crm_deal_quotes (system, quote_id, deal_id, named_as) VALUES ($1, $2, $3, $4)
ON CONFLICT (system, quote_id) DO UPDATE SET deal_id = excluded.deal_id, named_as = excluded.named_as;

-- The first quote to be booked leads for good. Until then a signed offer comes before a live one, that before one
-- that has ended, and a newer before an older. A quote that no longer names the deal has a claim only if its booking was written there.
-- name: CRMDealGetLeadingQuote :one
SELECT q.id, q.number, o.id AS offer_id, o.booking
FROM crm_deal_quotes l JOIN quotes q ON q.id = l.quote_id
JOIN offers o ON o.id = (SELECT id FROM offers WHERE quote_id = l.quote_id ORDER BY claimed_at DESC LIMIT 1)
LEFT JOIN contract_versions v ON v.quote_id = q.id
WHERE l.system = $1 AND l.deal_id = $2 AND (q.deal = l.named_as OR EXISTS (
    SELECT FROM writes w WHERE w.quote_id = q.id AND w.system = l.system AND w.stage = 'booked' AND w.reference = l.deal_id
))
ORDER BY v.booked_at NULLS LAST, o.booking IN ('pending', 'held') DESC, o.ended_at IS NULL DESC, o.claimed_at DESC, o.id
LIMIT 1;

-- name: CRMLookupCountMiss :one
INSERT INTO crm_lookups AS l (user_id, minute_began_at, misses) VALUES ($1, now(), 1)
ON CONFLICT (user_id) DO UPDATE SET
    misses = CASE WHEN l.minute_began_at > now() - interval '1 minute' THEN l.misses + 1 ELSE 1 END,
    minute_began_at = CASE WHEN l.minute_began_at > now() - interval '1 minute' THEN l.minute_began_at ELSE now() END
RETURNING misses;

-- name: CRMLookupTakeBackMiss :exec
UPDATE crm_lookups SET misses = misses - 1 WHERE user_id = $1 AND misses > 0;
