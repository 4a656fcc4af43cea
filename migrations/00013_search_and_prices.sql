-- +goose Up

-- == Search ==

DROP TRIGGER file ON quotes;
DROP TRIGGER refile ON quotes;
DROP TRIGGER share ON customers;
DROP FUNCTION file_quote, share_account, note_for_search, keys_of;
DROP TABLE quote_keys, quoted_products, shared_accounts;

-- The application writes these with package search. The next migration, in Go, fills them for the rows that exist.
-- A customer's text is its id and every name that it has had.
ALTER TABLE customers ADD COLUMN search_text text NOT NULL DEFAULT '';
-- A contact's text is its name and address. It is not in the customer's, so that it goes when the contact does.
ALTER TABLE contacts ADD COLUMN search_text text NOT NULL DEFAULT '';
ALTER TABLE quotes
    ADD COLUMN deal_tokens text[] NOT NULL DEFAULT '{}',
    ADD COLUMN purchase_order_tokens text[] NOT NULL DEFAULT '{}';
-- It is empty for a quote's events, which the audit log leaves out.
ALTER TABLE events ADD COLUMN search_text text NOT NULL DEFAULT '';

-- Adds to a row's search text, so that a renamed row is still found by its old name.
CREATE FUNCTION with_search_text(stored text, added text) RETURNS text LANGUAGE sql IMMUTABLE
    RETURN CASE WHEN strpos(stored, added) > 0 THEN stored ELSE ltrim(stored || ' ' || added) END;

-- Every search reads a GIN index's whole pending list, so the lists are kept short.
DROP INDEX customers_words;
CREATE INDEX customers_search ON customers USING gin (search_text gin_trgm_ops) WITH (gin_pending_list_limit = 256);
CREATE INDEX contacts_search ON contacts USING gin (search_text gin_trgm_ops) WITH (gin_pending_list_limit = 256);
CREATE INDEX events_search ON events USING gin (search_text gin_trgm_ops) WITH (gin_pending_list_limit = 256) WHERE subject <> '';
CREATE INDEX events_of_actor ON events (actor_id) WHERE subject <> '';
CREATE INDEX events_of_type ON events (type, id) WHERE subject <> '';

-- +goose StatementBegin
CREATE FUNCTION lower_each(words text[]) RETURNS text[] LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
BEGIN
    RETURN lower(words::text)::text[];
END $$;
-- +goose StatementEnd

CREATE INDEX quotes_newest ON quotes (created_at, number);
CREATE INDEX quotes_newest_of_status ON quotes (status, created_at, number);
CREATE INDEX quotes_newest_of_customer ON quotes (customer_id, created_at, number) INCLUDE (status, author_ids);
CREATE INDEX quotes_filters ON quotes USING gin (author_ids, product_keys, lower_each(tags), (deal_tokens || purchase_order_tokens))
    WITH (gin_pending_list_limit = 128);

-- Finds the open accounts that have no owner, or one who is no longer a rep.
CREATE INDEX customers_open_by_owner ON customers (owner_id, lower(name), id) WHERE NOT closed;
CREATE INDEX customers_blocked ON customers (lower(name), id) WHERE on_hold OR fraud_flagged OR closed;

-- == Linked customers ==

ALTER TABLE customers
    -- The id as clean.Fold gives it. Of the ids that differed only in case before this column, the oldest holds it.
    ADD COLUMN folded_id text UNIQUE,
    -- Shared by the records of one company: ids that differ only in case, and accounts that the CRM merged.
    -- They have the same hold and the same fraud flag.
    ADD COLUMN link_id uuid;
CREATE INDEX customers_linked ON customers (link_id) WHERE link_id IS NOT NULL;

-- The merges that a sync has acted on. The CRM reports them again at every sync.
CREATE TABLE crm_merges (
    into_id text NOT NULL REFERENCES customers,
    customer_id text NOT NULL REFERENCES customers,
    PRIMARY KEY (into_id, customer_id)
);

-- == Price lists, stored by their changes ==

-- Revisions keep their ids, which quotes name.
ALTER TABLE price_lists RENAME TO price_list_revisions;
ALTER TABLE price_list_revisions RENAME CONSTRAINT price_lists_pkey TO price_list_revisions_pkey;
ALTER SEQUENCE price_lists_id_seq RENAME TO price_list_revisions_id_seq;

CREATE TABLE price_lists (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    currency text NOT NULL,
    -- Empty for a currency's standard list. Customers choose a name, which stands for its list in each currency.
    name text NOT NULL,
    -- The id of the latest revision. It is 0 only inside the transaction that publishes the first.
    current_id bigint NOT NULL DEFAULT 0,
    retired_at timestamptz,
    UNIQUE (currency, name)
);
CREATE TRIGGER keep BEFORE UPDATE OF currency OR DELETE OR TRUNCATE ON price_lists EXECUTE FUNCTION refuse_change();
INSERT INTO price_lists (currency, name, current_id)
SELECT currency, name, max(id) FROM price_list_revisions GROUP BY currency, name ORDER BY min(id);

ALTER TABLE price_list_revisions ADD COLUMN list_id bigint, DISABLE TRIGGER keep;
UPDATE price_list_revisions r SET list_id = l.id FROM price_lists l WHERE l.currency = r.currency AND l.name = r.name;
ALTER TABLE price_list_revisions DROP COLUMN currency;
ALTER TABLE price_list_revisions DROP COLUMN name;
ALTER TABLE price_list_revisions ALTER list_id SET NOT NULL, ENABLE TRIGGER keep;
ALTER TABLE price_list_revisions ADD FOREIGN KEY (list_id) REFERENCES price_lists, ADD UNIQUE (list_id, revision);
CREATE INDEX ON price_list_revisions (published_at);
-- Names a revision in a server's cache. A restored database may give out an id a second time, but never a stamp.
ALTER TABLE price_list_revisions ADD COLUMN stamp uuid NOT NULL DEFAULT gen_random_uuid();

-- A product as a list had it from one revision until, but not in, another.
CREATE TABLE price_versions (
    list_id bigint NOT NULL REFERENCES price_lists,
    from_revision integer NOT NULL,
    -- The largest integer while the version is current.
    until_revision integer NOT NULL DEFAULT 2147483647 CHECK (until_revision > from_revision),
    -- Orders the list. A fraction lets a product go between two others without moving them.
    position double precision NOT NULL,
    -- The SKU in lower case, as the application folds it.
    key text COLLATE "C" NOT NULL,
    sku text NOT NULL,
    name text NOT NULL,
    description text NOT NULL,
    family text NOT NULL,
    unit text NOT NULL,
    unit_price numeric NOT NULL CHECK (unit_price >= 0),
    cost numeric CHECK (cost >= 0),
    -- Empty where a named list leaves it to the standard one.
    billing text NOT NULL CHECK (billing IN ('', 'once', 'month', 'quarter', 'year', 'usage')),
    fractional boolean NOT NULL,
    tiers jsonb,
    tier_mode text NOT NULL CHECK (tier_mode IN ('', 'volume', 'graduated')),
    -- The latest few, newest first.
    former_names text[] NOT NULL DEFAULT '{}',
    search_text text NOT NULL DEFAULT '',
    -- SKUs as they were typed. Each is null where the product states no such rule.
    requires text[],
    excludes text[]
);

-- A run of consecutive revisions in which a product stayed the same becomes one version.
INSERT INTO price_versions (list_id, from_revision, until_revision,
    position, key, sku, name, description, family, unit, unit_price, cost, billing, fractional, tiers, tier_mode)
SELECT own_id, min(revision), CASE WHEN bool_or(is_current) THEN 2147483647 ELSE max(revision) + 1 END,
    position, key, sku, name, description, family, unit, unit_price, cost, billing, fractional, tiers, tier_mode
FROM (
    SELECT p.*, r.list_id AS own_id, r.revision, r.id = l.current_id AS is_current, r.revision - row_number() OVER (
        PARTITION BY r.list_id, p.key, p.position, p.sku, p.name, p.description, p.family, p.unit,
            p.unit_price, p.cost, p.billing, p.fractional, p.tiers, p.tier_mode
        ORDER BY r.revision) AS run
    FROM prices p JOIN price_list_revisions r ON r.id = p.list_id JOIN price_lists l ON l.id = r.list_id
) AS copies
GROUP BY own_id, key, position, sku, name, description, family, unit, unit_price, cost, billing, fractional, tiers, tier_mode, run;
DROP TABLE prices;

-- A list that was just published is not in the statistics, and looks tiny. So that PostgreSQL cannot then read all of it
-- to find one product, each index serves only the queries that are meant for it: they repeat its condition.
ALTER TABLE price_versions ADD PRIMARY KEY (key, list_id, until_revision);
CREATE INDEX price_versions_in_order ON price_versions (list_id, position, until_revision, from_revision) WHERE position > 0;
CREATE INDEX price_versions_begun ON price_versions (list_id, from_revision, key) WHERE from_revision > 0;
CREATE INDEX price_versions_ended ON price_versions (list_id, until_revision, key) WHERE until_revision < 2147483647;
CREATE INDEX price_versions_families ON price_versions (family) WHERE until_revision = 2147483647 AND family <> '';
CREATE INDEX price_versions_recurring ON price_versions (list_id) WHERE until_revision = 2147483647 AND billing NOT IN ('', 'once');

-- The only change to a version is that it ends, once.
CREATE TRIGGER keep BEFORE DELETE OR TRUNCATE OR UPDATE OF
    list_id, from_revision, position, key, sku, name, description, family, unit, unit_price, cost, billing, fractional, tiers, tier_mode,
    requires, excludes
    ON price_versions EXECUTE FUNCTION refuse_change();
CREATE TRIGGER keep_ended BEFORE UPDATE OF until_revision ON price_versions
    FOR EACH ROW WHEN (OLD.until_revision < 2147483647) EXECUTE FUNCTION refuse_change();

-- Every revision, whole. list_id is the revision's id, as in quotes.price_list_ids.
CREATE VIEW prices AS
SELECT r.id AS list_id, v.key, v.position, v.sku, v.name, v.description, v.family, v.unit,
    v.unit_price, v.cost, v.billing, v.fractional, v.tiers, v.tier_mode, v.requires, v.excludes
FROM price_list_revisions r
JOIN price_versions v ON v.list_id = r.list_id AND v.from_revision <= r.revision AND v.until_revision > r.revision;

-- When each customer last came onto another list. A draft's grace runs from then.
CREATE TABLE price_list_moves (
    customer_id text PRIMARY KEY REFERENCES customers,
    moved_at timestamptz NOT NULL
);
CREATE INDEX ON price_list_moves (moved_at);
INSERT INTO price_list_moves (customer_id, moved_at)
SELECT c.id, max(e.at) FROM customers c JOIN events e ON e.subject = 'customer:' || c.id
WHERE e.detail ->> 'note' ~ '(?n)^Price list: ' GROUP BY c.id;

-- +goose StatementBegin
CREATE FUNCTION record_price_list_move() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    -- The lock keeps a customer from joining a list while it is renamed or retired.
    IF NEW.price_list <> '' THEN
        PERFORM FROM price_lists WHERE name = NEW.price_list AND retired_at IS NULL FOR KEY SHARE;
        IF NOT FOUND THEN
            RAISE EXCEPTION 'the price list was renamed or retired meanwhile' USING ERRCODE = 'lock_not_available';
        END IF;
    END IF;
    -- A customer who follows a list to its new name has not moved.
    IF OLD.price_list = '' OR EXISTS (SELECT FROM price_lists WHERE name = OLD.price_list) THEN
        INSERT INTO price_list_moves (customer_id, moved_at) VALUES (NEW.id, clock_timestamp())
        ON CONFLICT (customer_id) DO UPDATE SET moved_at = excluded.moved_at;
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER moved AFTER UPDATE OF price_list ON customers
    FOR EACH ROW WHEN (NEW.price_list <> OLD.price_list) EXECUTE FUNCTION record_price_list_move();
CREATE INDEX ON customers (price_list) WHERE price_list <> '';

-- Today's prices, by product key, where an approval's value was measured against them and not against its terms' own.
ALTER TABLE approvals ADD COLUMN repriced jsonb;
