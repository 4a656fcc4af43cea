-- name: PaperInsert :exec
WITH counted AS (
    UPDATE offers SET paper_count = @number WHERE offers.id = @offer_id
), searchable AS (
    UPDATE quotes SET purchase_order_tokens = purchase_order_tokens || @purchase_order_tokens::text[]
    WHERE quotes.id = (SELECT o.quote_id FROM offers o WHERE o.id = @offer_id) AND cardinality(@purchase_order_tokens::text[]) > 0
)
INSERT INTO papers (id, offer_id, number, file_id, signer, purchase_order, signed_on, options, recorded_by, recorded_at)
VALUES (@id, @offer_id, @number, @file_id, @signer, @purchase_order, @signed_on, @options, @recorded_by, @recorded_at);

-- name: PaperGetLatest :one
SELECT sqlc.embed(p), f.name AS file_name, f.size AS file_size, f.sha256 AS file_sha256, recorder.name AS recorder_name,
    d.confirmed, d.reason, d.decided_at, decider.name AS decider_name, decider.email AS decider_email
FROM papers p JOIN uploaded_files f ON f.id = p.file_id JOIN users recorder ON recorder.id = p.recorded_by
LEFT JOIN paper_decisions d ON d.paper_id = p.id LEFT JOIN users decider ON decider.id = d.decided_by
WHERE p.offer_id = $1 ORDER BY p.number DESC LIMIT 1;

-- name: PaperDecisionInsert :exec
INSERT INTO paper_decisions (paper_id, confirmed, recorded_by, decided_by, reason, decided_at) VALUES ($1, $2, $3, $4, $5, $6);
