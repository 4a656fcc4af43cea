-- name: OfferInsert :exec
INSERT INTO offers (id, quote_id, revision, terms_hash, check_id, grant_id, sender_id, sender_name, cover_message, copy_to, expires_at, job_id,
    color, next_try_at, owed_since)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, (SELECT color FROM company), clock_timestamp(), clock_timestamp());

-- name: OfferGet :one
SELECT sqlc.embed(o), q.number, u.email AS sender_email, clock_timestamp()::timestamptz AS now
FROM offers o JOIN quotes q ON q.id = o.quote_id JOIN users u ON u.id = o.sender_id WHERE o.id = $1;

-- Every writer of an offer holds its quote's lock, so this never waits and the clock is read after the locks.
-- name: OfferLock :one
SELECT sqlc.embed(o), clock_timestamp()::timestamptz AS now FROM offers o WHERE o.id = $1 FOR NO KEY UPDATE;

-- may_have_arrived is settled when an offer ends, so every try of a newer one gets the same answer.
-- name: OfferGetLastMailedBefore :one
SELECT revision, terms_hash FROM offers WHERE quote_id = $1 AND revision < $2 AND may_have_arrived ORDER BY claimed_at DESC LIMIT 1;

-- name: OfferFindByToken :one
SELECT offer_id FROM tries WHERE token_sha256 = $1 LIMIT 1;

-- name: OfferUpdateIfSameTry :execrows
UPDATE offers SET state = @state, may_have_arrived = @may_have_arrived, note = @note, try = @try, try_started_at = @try_started_at,
    next_try_at = @next_try_at, owed_since = @owed_since, job_id = @job_id, resend_by = @resend_by, mailing = @mailing,
    deduplicated_until = @deduplicated_until, link_opened_at = @link_opened_at, ended_at = @ended_at, booking = @booking
WHERE id = @id AND try = @seen_try;

-- name: OfferListLiveQuotes :many
SELECT o.quote_id FROM offers o JOIN quotes q ON q.id = o.quote_id
WHERE o.ended_at IS NULL AND (@customer_id::text = '' OR q.customer_id = @customer_id) ORDER BY o.quote_id;

-- name: OfferListExpired :many
SELECT id, quote_id FROM offers WHERE ended_at IS NULL AND expires_at <= now() ORDER BY expires_at LIMIT 500;

-- name: OfferListOverdue :many
SELECT id, quote_id, try, try_started_at, job_id FROM offers
WHERE (next_try_at IS NOT NULL OR try_started_at IS NOT NULL)
  AND coalesce(try_started_at, next_try_at) < now() - make_interval(secs => @seconds::integer)
ORDER BY try_started_at NULLS LAST, next_try_at LIMIT 500;

-- name: TryInsert :exec
INSERT INTO tries (offer_id, number, token_sha256) VALUES ($1, $2, $3);
