-- DraftGet reads a quote with what was typed in it, and what it is priced from apart from its products.
-- name: DraftGet :one
SELECT sqlc.embed(q), sqlc.embed(c), t.canonical, d.typed,
    coalesce(o.state, '') AS offer_state, coalesce(o.booking, '') AS offer_booking,
    coalesce(l.name, '') AS template_name, coalesce(l.body, '') AS template_text,
    coalesce(nullif(s.legal_template, ''), main.legal_template)::text AS seller_template, (free.name IS NOT NULL)::boolean AS template_free,
    ARRAY(SELECT k.name FROM contacts k WHERE k.customer_id = c.id)::text[] AS contact_names,
    ARRAY(SELECT k.email FROM contacts k WHERE k.customer_id = c.id)::text[] AS contact_emails,
    ARRAY(
        SELECT (SELECT r.stamp FROM price_list_revisions r WHERE r.id = own.id) FROM unnest(q.price_list_ids) AS own (id)
    )::text AS price_list_stamp
FROM quotes q
JOIN customers c ON c.id = q.customer_id
JOIN terms t ON t.hash = q.terms_hash
JOIN drafts d ON d.quote_id = q.id
JOIN sellers s ON s.id = q.seller_id
JOIN sellers main ON main.id = 'main'
LEFT JOIN offer_states o ON o.id = q.send_attempt_id
LEFT JOIN legal_templates l ON l.id = q.legal_template_id
LEFT JOIN free_legal_templates free ON free.name = l.name
WHERE q.id = $1;

-- DraftGetCurrentBasis reads today's data for a customer. An empty seller, template name or currency takes the default.
-- name: DraftGetCurrentBasis :one
SELECT sqlc.embed(c), s.id AS seller_id, s.name AS seller_name, s.address AS seller_address, s.tax_id AS seller_tax_id,
    company.currency, s.time_zone, clock_timestamp()::timestamptz AS now,
    coalesce(l.id, 0)::bigint AS template_id, coalesce(l.name, '')::text AS template_name, coalesce(l.body, '')::text AS template_text,
    coalesce(nullif(s.legal_template, ''), main.legal_template)::text AS seller_template, (free.name IS NOT NULL)::boolean AS template_free,
    ARRAY(SELECT k.name FROM contacts k WHERE k.customer_id = c.id)::text[] AS contact_names,
    ARRAY(SELECT k.email FROM contacts k WHERE k.customer_id = c.id)::text[] AS contact_emails,
    coalesce(lists.ids, '{}')::bigint[] AS price_list_ids, coalesce(lists.stamps::text, '')::text AS price_list_stamp
FROM customers c
JOIN company ON company.single
-- An unknown seller reads as the customer's, so that the caller can tell it from an unknown customer.
JOIN sellers s ON s.id = coalesce((SELECT named.id FROM sellers named WHERE named.id = @seller_id::text), c.seller_id)
JOIN sellers main ON main.id = 'main'
CROSS JOIN LATERAL (
    SELECT array_agg(p.current_id ORDER BY p.name DESC) AS ids,
        array_agg((SELECT r.stamp FROM price_list_revisions r WHERE r.id = p.current_id) ORDER BY p.name DESC) AS stamps
    FROM price_lists p
    WHERE p.currency = coalesce(nullif(@currency::text, ''), nullif(c.currency, ''), company.currency)
        AND p.name IN (c.price_list, '') AND p.retired_at IS NULL
) lists
LEFT JOIN LATERAL (
    SELECT x.id, x.name, x.body FROM legal_templates x
    WHERE x.name = coalesce(nullif(@template_name::text, ''), nullif(s.legal_template, ''), main.legal_template)
    ORDER BY x.revision DESC LIMIT 1
) l ON true
LEFT JOIN free_legal_templates free ON free.name = l.name
WHERE c.id = @customer_id;

-- DraftInsert writes a new quote with its terms, its first revision, what was typed, and its event.
-- It also does what CustomerHoldDetails does, to save a statement.
-- name: DraftInsert :one
WITH saved AS (
    INSERT INTO quotes (id, revision, terms_hash, customer_id, price_list_ids, legal_template_id, default_tax_percent, figures,
        product_keys, currency, net, total, expires_at, internal_note, tags, deal, deal_tokens, author_ids, created_by,
        kind, contract_id, seller_id, language)
    VALUES (@id, 1, @terms_hash, @customer_id, @price_list_ids, @legal_template_id, @default_tax_percent, @figures,
        @product_keys, @currency, @net, @total, @expires_at, @internal_note, @tags, @deal, @deal_tokens, @author_ids, @actor_id,
        @kind, @contract_id, @seller_id, @language)
    RETURNING number, created_at, edited_at
), stored_terms AS (
    INSERT INTO terms (hash, canonical) VALUES (@terms_hash, @canonical) ON CONFLICT (hash)
    DO UPDATE SET canonical = excluded.canonical, erased = false WHERE terms.erased
), new_revision AS (
    INSERT INTO revisions (quote_id, revision, terms_hash, author_id, currency, totals, figures, price_list_ids, legal_template_id)
    VALUES (@id, 1, @terms_hash, @actor_id, @currency, @totals, @figures, @price_list_ids, @legal_template_id)
), draft AS (
    INSERT INTO drafts (quote_id, typed) VALUES (@id, @typed)
), new_event AS (
    INSERT INTO events (quote_id, subject, type, actor_id, detail) VALUES (@id, '', @event_type, @actor_id, @event_detail) RETURNING id
)
SELECT saved.number, saved.created_at, saved.edited_at, new_event.id AS event_id,
    EXISTS (SELECT FROM webhook_endpoints w WHERE w.enabled AND @topic::text = ANY(w.topics)) AS subscribed,
    held.address, held.tax_note
FROM saved, new_event, (SELECT c.address, c.tax_note FROM customers c WHERE c.id = @customer_id FOR KEY SHARE) held;

-- CustomerHoldDetails reads what an erasure may clean in a customer. Its lock is a foreign key's, and only ErasureLockDetails is in its way.
-- name: CustomerHoldDetails :one
SELECT address, tax_note FROM customers WHERE id = $1 FOR KEY SHARE;

-- DraftUpdate is DraftInsert for an edit of a locked draft. Terms that have not changed come as null, and get no revision.
-- name: DraftUpdate :one
WITH saved AS (
    UPDATE quotes q SET version = q.version + 1, edited_at = clock_timestamp(),
        revision = @revision, terms_hash = @terms_hash, customer_id = @customer_id, price_list_ids = @price_list_ids,
        legal_template_id = @legal_template_id, default_tax_percent = @default_tax_percent, figures = @figures,
        product_keys = @product_keys, currency = @currency, net = @net, total = @total, expires_at = @expires_at,
        internal_note = @internal_note, tags = @tags, deal = @deal, deal_tokens = @deal_tokens,
        author_ids = @author_ids, request_id = @request_id, seller_id = @seller_id, language = @language
    WHERE q.id = @id AND q.status = 'draft'
    RETURNING q.version, q.edited_at
), stored_terms AS (
    INSERT INTO terms (hash, canonical) SELECT @terms_hash, @canonical::bytea WHERE @canonical::bytea IS NOT NULL ON CONFLICT (hash)
    DO UPDATE SET canonical = excluded.canonical, erased = false WHERE terms.erased
), new_revision AS (
    INSERT INTO revisions (quote_id, revision, terms_hash, author_id, currency, totals, figures, price_list_ids, legal_template_id)
    SELECT @id, @revision, @terms_hash, @actor_id::uuid, @currency, @totals, @figures, @price_list_ids, @legal_template_id
    WHERE @canonical::bytea IS NOT NULL
), draft AS (
    UPDATE drafts d SET typed = @typed WHERE d.quote_id = @id
), new_event AS (
    INSERT INTO events (quote_id, subject, type, actor_id, detail)
    VALUES (@id, '', @event_type, @actor_id::uuid, @event_detail) RETURNING id
)
SELECT saved.version, saved.edited_at, new_event.id AS event_id,
    EXISTS (SELECT FROM webhook_endpoints w WHERE w.enabled AND @topic::text = ANY(w.topics)) AS subscribed
FROM saved, new_event;
