-- name: InvoiceLock :exec
SELECT pg_advisory_xact_lock(1, hashtext('invoices'));

-- name: InvoiceTryLock :one
SELECT pg_try_advisory_xact_lock(1, hashtext('invoices'))::boolean;

-- name: InvoiceGetEarliestDate :one
SELECT coalesce(to_char(min(issued_on), 'YYYY-MM-DD'), '')::text FROM invoices;

-- name: InvoiceListOfContracts :many
SELECT * FROM invoices WHERE contract_id = ANY(@ids::uuid[]) ORDER BY issued_on, folded_number;

-- name: InvoiceListByNumber :many
SELECT sqlc.embed(i), k.number AS contract_number, k.currency
FROM invoices i JOIN contracts k ON k.id = i.contract_id WHERE i.folded_number = ANY(@folded_numbers::text[]) ORDER BY k.number;

-- name: InvoicePutMany :exec
INSERT INTO invoices AS i (contract_id, folded_number, number, issued_on, net, fetched_from)
SELECT unnest(@contracts::uuid[]), unnest(@folded_numbers::text[]), unnest(@numbers::text[]), unnest(@dates::text[])::date,
    unnest(@nets::text[])::numeric, @fetched_from::text
ON CONFLICT (contract_id, folded_number) DO UPDATE SET issued_on = excluded.issued_on, net = excluded.net,
    fetched_from = coalesce(nullif(excluded.fetched_from, ''), i.fetched_from);

-- name: InvoiceDeleteMany :exec
DELETE FROM invoices WHERE (contract_id, folded_number) IN (SELECT unnest(@contracts::uuid[]), unnest(@folded_numbers::text[]));

-- name: InvoiceCountOfContracts :many
SELECT contract_id, count(*)::integer AS invoices FROM invoices WHERE contract_id = ANY(@ids::uuid[]) GROUP BY contract_id;

-- name: InvoiceGetContract :one
SELECT number, currency FROM contracts WHERE id = $1;

-- The versions of contracts that are named by their own number or by a quote's.
-- name: InvoiceListNamedContracts :many
SELECT k.id, k.number, k.currency, q.number AS quote_number, v.terms_hash
FROM contract_versions v JOIN contracts k ON k.id = v.contract_id JOIN quotes q ON q.id = v.quote_id
WHERE v.contract_id IN (
    SELECT named.id FROM contracts named WHERE named.number = ANY(@contract_numbers::bigint[])
    UNION SELECT booked.contract_id FROM quotes booked WHERE booked.number = ANY(@quote_numbers::bigint[]));

-- The last word on each difference of some contracts.
-- name: InvoiceListExplanations :many
SELECT DISTINCT ON (e.subject, e.detail ->> 'difference') sqlc.embed(e), u.name AS actor_name
FROM events e JOIN users u ON u.id = e.actor_id
WHERE e.subject = ANY(@subjects::text[]) AND e.subject <> '' AND e.type = 'difference-explanation'
ORDER BY e.subject, e.detail ->> 'difference', e.id DESC;

-- name: InvoiceFetchGet :one
SELECT * FROM invoice_fetches WHERE source = $1;

-- name: InvoiceFetchIsWanted :one
SELECT (EXISTS (SELECT FROM invoice_fetches WHERE source = @system::text)
    OR EXISTS (SELECT FROM write_targets WHERE system = @system::text))::boolean;

-- A fetch that has shown no life for two minutes has lost its job.
-- name: InvoiceFetchStartIfRested :one
INSERT INTO invoice_fetches AS f (source) VALUES (@source)
ON CONFLICT (source) DO UPDATE
SET run = f.run + 1, running = true, active_at = clock_timestamp(), added = 0, changed = 0, removed = 0, error = ''
WHERE f.active_at <= clock_timestamp() - make_interval(secs => CASE WHEN f.running THEN 120 ELSE @rest_seconds::float8 END)
RETURNING run;

-- name: InvoiceFetchSaveIfUnchanged :execrows
UPDATE invoice_fetches SET after = @after, running = @running, active_at = clock_timestamp(), error = @error, notes = @notes,
    added = added + @added, changed = changed + @changed, removed = removed + @removed,
    succeeded_at = CASE WHEN @running::boolean OR @error::text <> '' THEN succeeded_at ELSE clock_timestamp() END
WHERE source = @source AND run = @run AND active_at = @active_at;

-- name: EarlyInvoiceInsert :exec
INSERT INTO early_invoices (source, folded_number, invoice, quote_numbers, contract_numbers) VALUES ($1, $2, $3, $4, $5);

-- name: EarlyInvoiceDeleteMany :exec
DELETE FROM early_invoices WHERE source = @source AND folded_number = ANY(@folded_numbers::text[]);

-- name: EarlyInvoiceListBooked :many
SELECT e.invoice FROM early_invoices e
WHERE e.source = @source AND (
    EXISTS (SELECT FROM quotes q JOIN contract_versions v ON v.quote_id = q.id WHERE q.number = ANY(e.quote_numbers))
    OR EXISTS (SELECT FROM contracts k WHERE k.number = ANY(e.contract_numbers)))
ORDER BY e.folded_number LIMIT @row_limit::integer;
