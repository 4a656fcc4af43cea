-- +goose Up

-- == Revisions and drafts ==

-- Templates that a rep may choose in place of the default without an approval.
CREATE TABLE free_legal_templates (name text PRIMARY KEY);

-- A revision keeps what priced it when it was saved. Taking newer data that leaves the terms alone makes no revision,
-- so the quote's own columns may be newer than its latest revision's.
ALTER TABLE revisions
    ADD COLUMN currency text,
    ADD COLUMN totals jsonb,
    -- These three are null where they were never recorded: see below.
    ADD COLUMN figures jsonb,
    ADD COLUMN price_list_ids bigint[],
    ADD COLUMN legal_template_id bigint REFERENCES legal_templates;

-- What the rep typed. A line's empty price, description or tax rate follows the catalogue and the customer.
CREATE TABLE drafts (
    quote_id uuid PRIMARY KEY REFERENCES quotes,
    typed json NOT NULL
);

-- The default compression takes longer than the rest of saving a long quote. A server built without lz4 keeps it.
-- +goose StatementBegin
DO $$ BEGIN
    ALTER TABLE terms ALTER canonical SET COMPRESSION lz4;
    ALTER TABLE drafts ALTER typed SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN NULL;
END $$;
-- +goose StatementEnd

-- Earlier revisions get only what is on record. Totals are in their terms. The lists and the template are known for a
-- quote's latest revision, and the figures also for any that had a send check, so for every one that was offered.
ALTER TABLE revisions DISABLE TRIGGER keep;
UPDATE revisions r SET (currency, totals, figures, price_list_ids, legal_template_id) = (
    SELECT stored.currency, stored.totals,
        coalesce(q.figures, (
            SELECT c.facts #> '{deal,figures}' FROM send_checks c
            WHERE c.quote_id = r.quote_id AND c.revision = r.revision ORDER BY c.checked_at DESC LIMIT 1)),
        q.price_list_ids, q.legal_template_id
    FROM terms t
    CROSS JOIN jsonb_to_record(convert_from(t.canonical, 'UTF8')::jsonb) AS stored (currency text, totals jsonb)
    LEFT JOIN quotes q ON q.id = r.quote_id AND q.revision = r.revision
    WHERE t.hash = r.terms_hash);
ALTER TABLE revisions ENABLE TRIGGER keep;
SET CONSTRAINTS ALL IMMEDIATE;
ALTER TABLE revisions ALTER currency SET NOT NULL, ALTER totals SET NOT NULL;

-- What was typed in an earlier quote is worked out here, once: a value that equals the one it would inherit counts as not typed.
INSERT INTO drafts (quote_id, typed)
SELECT q.id, json_strip_nulls(json_build_object(
    'recipient', stored.recipient,
    'lines', (
        SELECT json_agg(json_build_object(
            'section', line ->> 'section',
            'sku', line ->> 'sku',
            'description', nullif(line ->> 'description', listed.descriptions ->> (line ->> 'sku')),
            'quantity', line ->> 'quantity',
            'unitPrice', CASE WHEN line ? 'bands' THEN line ->> 'unitPrice' ELSE nullif(line ->> 'unitPrice', line ->> 'listPrice') END,
            'discountPercent', nullif(line ->> 'discountPercent', '0'),
            'taxPercent', CASE WHEN (line ->> 'taxPercent')::numeric <> q.default_tax_percent THEN line ->> 'taxPercent' END,
            'unit', CASE WHEN NOT line ? 'sku' THEN line ->> 'unit' END,
            'billing', CASE WHEN NOT line ? 'sku' THEN line ->> 'billing' END
        ) ORDER BY place)
        FROM jsonb_array_elements(stored.lines) WITH ORDINALITY AS lines (line, place)),
    'discountPercent', nullif(stored."discountPercent", '0'),
    'discountAmount', stored."discountAmount",
    'termMonths', stored."termMonths"::integer,
    'paymentTermsDays', stored."paymentTermsDays"::integer,
    'validUntil', stored."validUntil",
    'customerNote', stored."customerNote",
    'legalText', nullif(stored."legalText", template.body),
    'followsTemplate', coalesce(stored."legalText", '') = coalesce(template.body, '')))
FROM quotes q
JOIN terms t ON t.hash = q.terms_hash
CROSS JOIN jsonb_to_record(convert_from(t.canonical, 'UTF8')::jsonb) AS stored (
    recipient jsonb, lines jsonb, "discountPercent" text, "discountAmount" text, "termMonths" text, "paymentTermsDays" text,
    "validUntil" text, "customerNote" text, "legalText" text)
LEFT JOIN legal_templates template ON template.id = q.legal_template_id
-- Of two entries for one SKU the later stands, so the quote's first list comes last.
CROSS JOIN LATERAL (
    SELECT jsonb_object_agg(p.sku, p.description ORDER BY array_position(q.price_list_ids, p.list_id) DESC) AS descriptions
    FROM prices p WHERE p.list_id = ANY(q.price_list_ids) AND p.key = ANY(q.product_keys)
) AS listed;

-- Three more things are special terms, so every quote that may still be sent is measured for them, as terms.SpecialKinds does.
-- An offer that is out stays as it was judged.
ALTER TABLE quotes DISABLE TRIGGER guard;
WITH measured AS (
    SELECT q.id, array_remove(ARRAY[
        CASE WHEN template.name <> company.legal_template THEN 'another legal template' END,
        CASE WHEN (recipient.name ~ '\d' OR cardinality(string_to_array(recipient.name, ' ')) > 5 OR length(recipient.name) > 50)
            AND NOT EXISTS (SELECT FROM contacts k WHERE k.customer_id = q.customer_id AND lower(k.name) = lower(recipient.name))
            THEN 'a recipient''s name that may hold a promise' END,
        CASE WHEN (
            SELECT NOT bool_or(lower(k.email) = lower(recipient.email) OR
                lower(split_part(k.email, '@', -1)) = split_part(recipient.email, '@', -1) AND recipient.email !~
                '@(gmail|googlemail|outlook|hotmail|live|yahoo|icloud|aol|gmx|proton|protonmail)(\.[a-z]{2,3}){1,2}$')
            FROM contacts k WHERE k.customer_id = q.customer_id)
            THEN 'an address outside the customer''s domains' END
    ], NULL) AS kinds
    FROM quotes q
    JOIN drafts d ON d.quote_id = q.id
    CROSS JOIN json_to_record(d.typed -> 'recipient') AS recipient (name text, email text)
    CROSS JOIN company
    LEFT JOIN legal_templates template ON template.id = q.legal_template_id
    WHERE q.status IN ('draft', 'declined', 'expired')
)
UPDATE quotes q
SET figures = jsonb_set(q.figures, '{specialTerms}', coalesce(q.figures -> 'specialTerms', '[]') || to_jsonb(measured.kinds))
FROM measured WHERE measured.id = q.id AND measured.kinds <> '{}';
ALTER TABLE quotes ENABLE TRIGGER guard;

-- == Policy digests ==

-- A process decodes each document once, and finds it again by this digest.
ALTER TABLE policy_revisions ADD COLUMN digest bytea NOT NULL GENERATED ALWAYS AS (sha256(jsonb_send(document))) STORED;

-- == The routes of requests ==

-- An index of who has each open request, so that a queue can be read a page at a time. Nothing is decided from it.
-- A row that is outdated is not trusted: readers assess its request themselves until a job has routed it again.
CREATE TABLE request_routes (
    quote_id uuid PRIMARY KEY REFERENCES quotes,
    -- Changes whenever the row is outdated, so that a route worked out before that is not saved.
    version uuid NOT NULL DEFAULT gen_random_uuid(),
    -- The row is up to date while routing_basis has this value, and until the clock alone may move the request.
    basis bigint NOT NULL DEFAULT 0,
    valid_until timestamptz NOT NULL DEFAULT '-infinity',
    -- When to look again although the row is up to date, such as for a reminder.
    check_at timestamptz NOT NULL DEFAULT '-infinity',
    since timestamptz NOT NULL DEFAULT now(),
    holder_ids uuid[] NOT NULL DEFAULT '{}',
    -- Those who may approve without holding it.
    other_ids uuid[] NOT NULL DEFAULT '{}',
    -- It has a rule that nobody may approve.
    unheld boolean NOT NULL DEFAULT false,
    -- Copies from the quote, always current, so that a queue is filtered, sorted and summed without reading its quotes.
    number bigint NOT NULL,
    customer_id text NOT NULL,
    currency text NOT NULL,
    total numeric NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON request_routes (since, quote_id);
CREATE INDEX ON request_routes (since, quote_id) WHERE unheld;
CREATE INDEX ON request_routes USING gin (holder_ids) WITH (fastupdate = off);
CREATE INDEX ON request_routes USING gin (other_ids) WITH (fastupdate = off);
CREATE INDEX ON request_routes (basis);
CREATE INDEX ON request_routes (valid_until);
CREATE INDEX ON request_routes (check_at);
INSERT INTO request_routes (quote_id, number, customer_id, currency, total, expires_at)
SELECT id, number, customer_id, currency, total, expires_at FROM quotes WHERE request_id IS NOT NULL AND status = 'draft';

-- +goose StatementBegin
CREATE FUNCTION outdate_quote_route() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.request_id IS NULL OR NEW.status <> 'draft' THEN
        DELETE FROM request_routes WHERE quote_id = NEW.id;
    ELSE
        INSERT INTO request_routes (quote_id, number, customer_id, currency, total, expires_at)
        VALUES (NEW.id, NEW.number, NEW.customer_id, NEW.currency, NEW.total, NEW.expires_at)
        ON CONFLICT (quote_id) DO UPDATE SET version = DEFAULT, valid_until = DEFAULT,
            customer_id = NEW.customer_id, currency = NEW.currency, total = NEW.total, expires_at = NEW.expires_at;
    END IF;
    RETURN NULL;
END $$;

CREATE FUNCTION outdate_customer_routes() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    -- It waits for no row. A row that it skips is being changed, and is checked again within the hour.
    UPDATE request_routes SET version = DEFAULT, valid_until = DEFAULT WHERE quote_id IN (
        SELECT r.quote_id FROM quotes q JOIN request_routes r ON r.quote_id = q.id WHERE q.customer_id = NEW.id
        FOR NO KEY UPDATE OF r SKIP LOCKED);
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER outdate_route AFTER UPDATE ON quotes FOR EACH ROW
    WHEN (OLD.request_id IS NOT NULL OR NEW.request_id IS NOT NULL) EXECUTE FUNCTION outdate_quote_route();
-- It runs at the commit. Any sooner, it would hold a route while its transaction waits for a quote whose writer needs that route.
CREATE CONSTRAINT TRIGGER outdate_routes AFTER UPDATE ON customers INITIALLY DEFERRED FOR EACH ROW
    WHEN ((OLD.owner_id, OLD.currency, OLD.tax_percent, OLD.price_list) IS DISTINCT FROM
          (NEW.owner_id, NEW.currency, NEW.tax_percent, NEW.price_list))
    EXECUTE FUNCTION outdate_customer_routes();

-- == Quote templates ==

-- What a new quote can start from. It names no quote and no customer, so it tells its readers of neither.
CREATE TABLE quote_templates (
    id uuid PRIMARY KEY,
    name text NOT NULL,
    saved_by uuid NOT NULL REFERENCES users,
    shared boolean NOT NULL,
    -- That of the amounts typed in the draft.
    currency text NOT NULL,
    draft jsonb NOT NULL,
    -- The products' names by SKU, to say which one has gone from the price list.
    product_names jsonb NOT NULL,
    line_count integer NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX quote_templates_shared_name ON quote_templates (lower(name)) WHERE shared;
CREATE UNIQUE INDEX quote_templates_own_name ON quote_templates (saved_by, lower(name)) WHERE NOT shared;
