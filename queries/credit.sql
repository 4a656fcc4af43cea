-- The customer's other offers that may become orders, or have, unless the ERP had confirmed them before it was asked.
-- An order that is being written there, or could not be, stays however old. One that is entered by hand stays for 30 days.
-- name: OfferListUsingCredit :many
SELECT sqlc.embed(q), coalesce((SELECT a.terms_hash FROM accepted_offers a WHERE a.offer_id = o.id), '')::text AS accepted_hash
FROM quotes q JOIN offers o ON o.id = q.send_attempt_id
LEFT JOIN writes w ON w.quote_id = q.id AND w.system = @system
LEFT JOIN deliveries d ON d.id = w.delivery_id
WHERE q.customer_id = @customer_id AND q.id <> @except_id AND q.status IN ('sending', 'sent', 'signed')
  AND (o.ended_at IS NULL AND o.expires_at > now()
    OR o.booking IN ('pending', 'held')
    OR o.booking = 'booked' AND CASE
        WHEN w.delivery_id IS NULL OR w.dismissed AND w.stage <> 'booked' THEN o.ended_at > now() - interval '30 days'
        ELSE w.stage <> 'booked' OR d.state IN ('queued', 'started') OR d.changed_at >= @asked_at::timestamptz
    END)
ORDER BY q.number;

-- A contract is settled once it has ended and the ERP's invoices have reached all that was signed.
-- name: OrderListForCredit :many
WITH owned AS MATERIALIZED (
    SELECT k.id, k.number, k.currency, (k.end_date < current_date
        AND (SELECT coalesce(sum(i.net), 0) FROM invoices i WHERE i.contract_id = k.id AND i.fetched_from = @system::text)
            >= (SELECT sum(a.net) FROM contract_versions a WHERE a.contract_id = k.id))::boolean AS settled
    FROM contracts k WHERE k.customer_id = @customer_id::text
)
SELECT k.number AS contract_number, k.currency, k.settled, q.number AS quote_number, v.terms_hash, v.net, v.signed_at
FROM owned k JOIN contract_versions v ON v.contract_id = k.id JOIN quotes q ON q.id = v.quote_id
ORDER BY k.number, v.version;
