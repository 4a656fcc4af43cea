-- name: ErasureInsert :one
INSERT INTO erasures (id, requested_by, follows_id, erased, retained, removed, listed)
VALUES ($1, $2, $3, $4, $5, $6, ARRAY(
    SELECT concat_ws('/', p.kind, p.key, p.part) FROM erased_parts p WHERE p.erasure_id = $1
    UNION ALL SELECT concat_ws('/', c.quote_id, c.kind, c.sha256) FROM erased_contents c WHERE c.erasure_id = $1
    ORDER BY 1
)) RETURNING at;

-- name: ErasureHasEmptiedRecords :one
SELECT (EXISTS (SELECT FROM erased_parts p WHERE p.erasure_id = $1)
    OR EXISTS (SELECT FROM erased_contents c WHERE c.erasure_id = $1))::boolean;

-- name: ErasureGetRequester :one
SELECT requested_by FROM erasures WHERE id = $1;

-- name: ErasureList :many
SELECT e.id, e.at, e.follows_id, e.erased, e.retained, e.removed, u.name AS requester_name,
    ARRAY(SELECT q.number FROM erased_contents c JOIN quotes q ON q.id = c.quote_id
        WHERE c.erasure_id = e.id AND c.kind = 'quote' ORDER BY q.number)::bigint[] AS erased_numbers,
    ARRAY(SELECT w.quote_id FROM retained_quotes w WHERE w.erasure_id = e.id)::uuid[] AS waiting_ids
FROM erasures e JOIN users u ON u.id = e.requested_by
WHERE e.id < @before_id ORDER BY e.id DESC LIMIT @row_limit::integer;

-- name: ErasureListQuotes :many
SELECT q.id, q.number, q.status, q.revision, q.customer_id, c.name AS customer_name, coalesce(u.name, '')::text AS owner_name,
    EXISTS (SELECT FROM offers o WHERE o.quote_id = q.id AND o.ended_at IS NULL) AS live, is_retained(q.id)::boolean AS retained,
    coalesce((SELECT to_char(r.last_day, 'YYYY-MM-DD') FROM retention r WHERE r.quote_id = q.id), '')::text AS last_day
FROM quotes q JOIN customers c ON c.id = q.customer_id LEFT JOIN users u ON u.id = c.owner_id
WHERE q.id = ANY(@ids::uuid[]) ORDER BY q.number;

-- name: ErasureListQuoteIDs :many
SELECT quote_id FROM erased_contents WHERE erasure_id = $1 AND kind = 'quote';

-- name: ErasureLockCustomers :exec
SELECT FROM customers c
WHERE c.id = ANY(@ids::text[] || ARRAY(SELECT q.customer_id FROM quotes q WHERE q.id = ANY(@quote_ids::uuid[])))
ORDER BY c.id FOR NO KEY UPDATE;

-- name: ErasureLockQuotes :exec
SELECT FROM quotes WHERE id = ANY(@ids::uuid[]) ORDER BY id FOR NO KEY UPDATE;

-- It waits for each quote that is being started from a template.
-- name: ErasureLockTemplates :exec
LOCK TABLE quote_templates IN EXCLUSIVE MODE;

-- It waits for each draft that has copied these customers' details and is being saved. No weaker lock would.
-- name: ErasureLockDetails :exec
SELECT FROM customers WHERE id = ANY(@ids::text[]) ORDER BY id FOR UPDATE;

-- name: ErasureLockDeliveries :many
SELECT state FROM deliveries WHERE id = ANY(@ids::uuid[]) ORDER BY id FOR NO KEY UPDATE;

-- name: ErasureListTerms :many
SELECT DISTINCT t.hash FROM terms_uses u JOIN terms t ON t.hash = u.terms_hash WHERE u.quote_id = ANY(@ids::uuid[]) AND NOT t.erased
ORDER BY t.hash;

-- name: EraseQuotes :exec
SELECT erase_quotes(@erasure_id::uuid, @ids::uuid[]);

-- name: EraseTerms :exec
SELECT erase_terms(@erasure_id::uuid, @hashes::text[], @remainders::bytea[]);

-- name: EraseFiles :exec
SELECT erase_files(@erasure_id::uuid, @ids::uuid[]);

-- name: RetainedQuoteInsert :exec
INSERT INTO retained_quotes (quote_id, erasure_id) SELECT unnest(@ids::uuid[]), @erasure_id ON CONFLICT DO NOTHING;

-- name: RetainedQuoteListDue :many
SELECT e.id, e.requested_by, array_agg(w.quote_id)::uuid[] AS quote_ids
FROM retained_quotes w JOIN erasures e ON e.id = w.erasure_id WHERE NOT is_retained(w.quote_id) GROUP BY e.id;

-- name: RetainedQuoteFilterDue :many
SELECT w.quote_id FROM retained_quotes w WHERE w.quote_id = ANY(@ids::uuid[]) AND NOT is_retained(w.quote_id);

-- name: RetentionGet :one
SELECT retention_years FROM company;

-- name: RetentionSet :execrows
UPDATE company SET retention_years = $1 WHERE retention_years <> $1;

-- name: ErasureIsOfEmployee :one
SELECT EXISTS (SELECT FROM users WHERE email = lower(@address::text));

-- The terms that hold an address, with the quotes that use them. No index helps, since it may stand in any of their texts.
-- name: PersonListTerms :many
SELECT u.quote_id, (d.terms #>> '{customer,id}')::text AS customer_id,
    (coalesce(d.terms -> 'signers', '[]') || jsonb_build_array(d.terms -> 'recipient'))::jsonb AS people
FROM terms t JOIN terms_uses u ON u.terms_hash = t.hash JOIN quotes q ON q.id = u.quote_id
CROSS JOIN LATERAL (SELECT convert_from(t.canonical, 'UTF8')::jsonb AS terms) d
WHERE NOT t.erased AND NOT q.erased AND convert_from(t.canonical, 'UTF8') ~* @pattern::text;

-- Where an address is filed beside a name. Customers' history has both in one text, which may list other people too.
-- name: PersonListFilings :many
SELECT k.customer_id, k.name FROM contacts k WHERE k.email ~* @pattern::text
UNION SELECT k.customer_id, k.name FROM crm_contacts k WHERE k.email ~* @pattern::text
UNION SELECT o.customer_id, d.recipient_name FROM deliveries d JOIN offers o ON o.id = d.subject_id WHERE d.recipient ~* @pattern::text
UNION SELECT o.customer_id, s.name FROM signatures s JOIN offers o ON o.id = s.offer_id
    WHERE s.email ~* @pattern::text AND s.proof <> 'paper'
UNION SELECT q.customer_id, '' FROM signer_texts s JOIN offers o ON o.id = s.offer_id JOIN quotes q ON q.id = o.quote_id
    WHERE s.words ~* @pattern::text
UNION SELECT substr(e.subject, length('customer:') + 1), coalesce(listed.parts[1], '') FROM events e
    LEFT JOIN LATERAL regexp_matches(e.detail ->> 'note', '(?<=: |→ |> |@\S+ )([^<>→@:\n]+) <([^<>]+)>', 'g') listed (parts)
        ON listed.parts[2] ~* @pattern::text
    WHERE e.subject <> '' AND e.type = 'customer-change' AND e.detail::text ~* @pattern::text;

-- Whether someone else at these customers goes by a name, or an employee or one of the customers does.
-- name: PersonHasNamesake :one
SELECT EXISTS (
    SELECT FROM (
        SELECT k.name, k.email FROM contacts k WHERE k.customer_id = ANY(@customer_ids::text[])
        UNION ALL SELECT u.name, u.email FROM users u
        UNION ALL SELECT c.name, 'a customer' FROM customers c WHERE c.id = ANY(@customer_ids::text[])
        UNION ALL SELECT d.recipient_name, d.recipient FROM offers o JOIN deliveries d ON d.subject_id = o.id
            WHERE o.customer_id = ANY(@customer_ids::text[])
        UNION ALL SELECT s.name, s.email FROM offers o JOIN signatures s ON s.offer_id = o.id
            WHERE o.customer_id = ANY(@customer_ids::text[])
        UNION ALL SELECT p.person ->> 'name', p.person ->> 'email' FROM quotes q JOIN drafts d ON d.quote_id = q.id,
            jsonb_array_elements(coalesce(d.typed::jsonb -> 'signers', '[]') || jsonb_build_array(d.typed -> 'recipient')) p (person)
            WHERE q.customer_id = ANY(@customer_ids::text[])
    ) known (name, email) WHERE known.name ~* @name::text AND known.email <> '' AND known.email !~* @address::text
);

-- The quotes of some customers that name a person in what a rep wrote, or among those who had the link or signed.
-- The legal text is left out: words that happen to be someone's name would take every quote.
-- name: PersonListQuotesNaming :many
SELECT q.id FROM quotes q WHERE q.customer_id = ANY(@customer_ids::text[]) AND NOT q.erased AND (
    EXISTS (
        SELECT FROM revisions r JOIN terms t ON t.hash = r.terms_hash
        WHERE r.quote_id = q.id AND (convert_from(t.canonical, 'UTF8')::jsonb - '{legalText,seller}'::text[])::text ~* @pattern::text
    ) OR EXISTS (
        SELECT FROM offers o JOIN signer_texts s ON s.offer_id = o.id WHERE o.quote_id = q.id AND s.words ~* @pattern::text
    ));

-- What a person wrote while they held a link.
-- name: PersonListQuestions :many
SELECT o.quote_id, k.message FROM customer_questions k JOIN offers o ON o.id = k.offer_id
LEFT JOIN offer_turns t ON t.offer_id = o.id AND t.number = k.turn JOIN deliveries d ON d.id = coalesce(t.id, o.id)
WHERE o.quote_id = ANY(@ids::uuid[]) AND d.recipient ~* @pattern::text ORDER BY k.asked_at;

-- name: UploadListWithFile :many
SELECT upload_id FROM upload_files ORDER BY upload_id;
