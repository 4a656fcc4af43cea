-- ContractSearch finds the contract with a number, then those invoiced, then the newest of some customers.
-- One is in a scope if any of its quotes is.
-- name: ContractSearch :many
SELECT k.id, k.number, k.start_date, k.end_date, k.renewable, c.name AS customer_name
FROM contracts k JOIN customers c ON c.id = k.customer_id
WHERE (k.number = @number::bigint OR k.id = ANY(@invoiced::uuid[]) OR k.customer_id = ANY(@customer_ids::text[])) AND EXISTS (
    SELECT FROM contract_versions v JOIN quotes q ON q.id = v.quote_id
    WHERE v.contract_id = k.id AND in_scope(@everything::boolean, @owners::uuid[], @authors::uuid[], @quotes::uuid[],
        c.owner_id, q.author_ids, q.collaborator_ids, q.id))
ORDER BY k.number = @number::bigint DESC, array_position(@invoiced::uuid[], k.id), k.number DESC LIMIT @row_limit::integer;

-- InvoiceSearch finds the numbers that end in some text. The one that is just that text comes first.
-- name: InvoiceSearch :many
SELECT contract_id, number FROM invoices
WHERE reverse(folded_number) >= reverse(@ending::text) AND reverse(folded_number) < reverse(@ending::text) || chr(1114111)
ORDER BY reverse(folded_number) LIMIT @row_limit::integer;
