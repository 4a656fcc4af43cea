-- +goose Up

-- == Orders and their writes ==

-- Orders in the order in which their bookings commit, so that whoever asks for those after a position misses none.
CREATE TABLE order_positions (
    position bigint PRIMARY KEY,
    quote_id uuid NOT NULL UNIQUE REFERENCES quotes,
    booked_at timestamptz NOT NULL
);
CREATE INDEX ON order_positions (booked_at);
INSERT INTO order_positions SELECT row_number() OVER (ORDER BY booked_at, version), quote_id, booked_at FROM contract_versions;

-- The latest position. A booking holds this row's lock until it commits.
CREATE TABLE order_counter (
    single boolean PRIMARY KEY DEFAULT true CHECK (single),
    position bigint NOT NULL
);
INSERT INTO order_counter (position) SELECT count(*) FROM order_positions;

-- A booking has two topics.
ALTER TABLE webhook_deliveries DROP CONSTRAINT webhook_deliveries_endpoint_id_sequence_key, ADD UNIQUE (endpoint_id, sequence, topic);

-- The systems that an admin has let Firmquote write to.
CREATE TABLE write_targets (
    system text PRIMARY KEY,
    -- A CRM follows a deal from Send on. An ERP hears only of its order.
    is_crm boolean NOT NULL,
    turned_on_at timestamptz NOT NULL DEFAULT clock_timestamp()
);

-- One quote in one other system. Its delivery is owed again whenever the deal changes.
CREATE TABLE writes (
    delivery_id uuid PRIMARY KEY REFERENCES deliveries,
    quote_id uuid NOT NULL REFERENCES quotes,
    system text NOT NULL,
    -- Counts the deal's changes. An attempt that began before the latest is followed by another.
    changes integer NOT NULL DEFAULT 1,
    -- What the system had when it was last read back. The amounts are null where it keeps none.
    stage text NOT NULL DEFAULT '',
    reference text NOT NULL DEFAULT '',
    net numeric,
    total numeric,
    -- What the deal came to then.
    currency text NOT NULL DEFAULT '',
    our_net numeric NOT NULL DEFAULT 0,
    our_total numeric NOT NULL DEFAULT 0,
    differs boolean NOT NULL GENERATED ALWAYS AS (coalesce(net <> our_net OR total <> our_total, false)) STORED,
    -- Finance has dealt with the failure in some other way.
    dismissed boolean NOT NULL DEFAULT false,
    -- Of the latest result in the quote's history, so that a repeat adds nothing to it.
    told_sha256 bytea,
    UNIQUE (quote_id, system)
);
CREATE INDEX ON writes (delivery_id) WHERE differs;

-- A call that makes a record in the other system, committed before it starts. While it may still land, no second one is made.
CREATE TABLE write_creations (
    delivery_id uuid NOT NULL REFERENCES writes,
    step text NOT NULL,
    started_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (delivery_id, step)
);

-- == CRM deals ==

-- How an admin has mapped stages and fields. Each change is an event.
CREATE TABLE crm_mappings (
    system text PRIMARY KEY,
    mapping jsonb NOT NULL
);

-- A deal in the CRM. Several quotes may name it, and their writes take turns.
CREATE TABLE crm_deals (
    system text NOT NULL,
    deal_id text NOT NULL,
    turn_of uuid NOT NULL REFERENCES quotes,
    turn_ends_at timestamptz NOT NULL,
    -- The quote whose amount and stage were last written.
    shows uuid REFERENCES quotes,
    -- It was signed by then, so the deal may have been won on its account.
    shows_signed boolean NOT NULL DEFAULT false,
    -- What the deal had before any quote was written to it, to go back to if the quote moves to another.
    stage_before text NOT NULL DEFAULT '',
    amount_before numeric NOT NULL DEFAULT 0,
    PRIMARY KEY (system, deal_id)
);

-- A quote that found its deal on the right account, and not yet won. Only such a quote may change the deal.
CREATE TABLE crm_deal_quotes (
    system text NOT NULL,
    quote_id uuid NOT NULL REFERENCES quotes,
    deal_id text NOT NULL,
    -- The id as the quote spelled it.
    named_as text NOT NULL,
    PRIMARY KEY (system, quote_id)
);
CREATE INDEX ON crm_deal_quotes (system, deal_id);

-- How often in a minute a rep has asked the CRM for an account without getting one.
CREATE TABLE crm_lookups (
    user_id uuid PRIMARY KEY REFERENCES users,
    minute_began_at timestamptz NOT NULL,
    misses integer NOT NULL
);

-- == Invoices ==

-- What billing has issued, as it stands now. Each change is an event. An invoice that covers two contracts has a row for each.
CREATE TABLE invoices (
    contract_id uuid NOT NULL REFERENCES contracts,
    folded_number text COLLATE "C" NOT NULL,
    number text NOT NULL,
    issued_on date NOT NULL,
    -- Before tax, in the contract's currency, and negative on a credit note.
    net numeric NOT NULL,
    -- The ERP that has supplied it, and so may cancel it.
    fetched_from text NOT NULL DEFAULT '',
    PRIMARY KEY (contract_id, folded_number)
);
CREATE INDEX ON invoices (folded_number);
CREATE INDEX ON invoices (issued_on);
-- A search finds a number by its end, since people leave out the prefix.
CREATE INDEX invoices_by_ending ON invoices (reverse(folded_number));

-- Each contract's last result, so that the overview reads no terms. It has no rows until an invoice is recorded.
CREATE TABLE reconciliations (
    contract_id uuid PRIMARY KEY REFERENCES contracts,
    contract_number bigint NOT NULL,
    currency text NOT NULL,
    stale boolean NOT NULL DEFAULT true,
    -- It goes stale with the contract's next version, and when an instalment falls due or becomes late.
    version integer NOT NULL DEFAULT 0,
    good_until timestamptz,
    differences jsonb NOT NULL DEFAULT '[]',
    open integer NOT NULL DEFAULT 0,
    explained integer NOT NULL DEFAULT 0,
    -- Of the open differences.
    billed_short numeric NOT NULL DEFAULT 0,
    billed_over numeric NOT NULL DEFAULT 0,
    -- Their sum in the company's currency where there is a rate. It only orders the overview.
    weight numeric NOT NULL DEFAULT 0,
    -- The policy revision whose rate that is.
    policy_revision integer NOT NULL DEFAULT 0
);
CREATE INDEX reconciliations_stale ON reconciliations (contract_number) WHERE stale;
CREATE INDEX reconciliations_open ON reconciliations (weight, contract_number) INCLUDE (currency, billed_short, billed_over) WHERE open > 0;
CREATE INDEX reconciliations_differing ON reconciliations (weight, contract_number) WHERE open + explained > 0;

-- How far an ERP's invoices have been fetched, and what the last fetch did.
CREATE TABLE invoice_fetches (
    source text PRIMARY KEY,
    after text NOT NULL DEFAULT '',
    -- Rises with each fetch, so that an older job cannot write over a newer one.
    run integer NOT NULL DEFAULT 1,
    running boolean NOT NULL DEFAULT true,
    -- When the fetch began, stored a batch or ended.
    active_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    succeeded_at timestamptz,
    added integer NOT NULL DEFAULT 0,
    changed integer NOT NULL DEFAULT 0,
    removed integer NOT NULL DEFAULT 0,
    error text NOT NULL DEFAULT '',
    -- The latest invoices that could not be taken, of any fetch.
    notes text[] NOT NULL DEFAULT '{}'
);

-- A fetched invoice that names a deal which is not booked. The ERP sends it again only if it changes, so it is kept until the booking.
CREATE TABLE early_invoices (
    source text NOT NULL,
    folded_number text COLLATE "C" NOT NULL,
    invoice jsonb NOT NULL,
    quote_numbers bigint[] NOT NULL,
    contract_numbers bigint[] NOT NULL,
    PRIMARY KEY (source, folded_number)
);

ALTER TABLE uploads DROP CONSTRAINT uploads_kind_check, ADD CHECK (kind IN ('prices', 'customers', 'users', 'invoices'));

-- Every order up to this position is in its contract's stored result, so a sweep looks only at later ones.
CREATE TABLE reconciled_orders (
    single boolean PRIMARY KEY DEFAULT true CHECK (single),
    position bigint NOT NULL
);
INSERT INTO reconciled_orders (position) VALUES (0);

CREATE INDEX ON reconciliations (good_until) WHERE NOT stale;
CREATE INDEX ON reconciliations (policy_revision) WHERE NOT stale AND open > 0;
