-- +goose Up

-- == Renewal notices ==

-- The renewal notices that are no longer owed. A row in notices is deleted after a month, so it cannot say that.
CREATE TABLE renewal_notices (
    contract_id uuid NOT NULL REFERENCES contracts,
    days_ahead integer NOT NULL,
    PRIMARY KEY (contract_id, days_ahead)
);

-- Those that fell due before the upgrade would otherwise all go out at once.
INSERT INTO renewal_notices (contract_id, days_ahead)
SELECT k.id, days_ahead FROM contracts k CROSS JOIN unnest(ARRAY[120, 60, 30]) AS days_ahead
WHERE k.end_date - current_date BETWEEN -1 AND days_ahead;

-- == Reporting lines ==

ALTER TABLE users ADD COLUMN manager_id uuid REFERENCES users, ADD COLUMN team text NOT NULL DEFAULT '';
CREATE INDEX users_by_role ON users USING gin (roles) WITH (fastupdate = off);
CREATE INDEX users_by_manager ON users (manager_id, lower(name), email);

ALTER TABLE company ADD COLUMN managers_see text NOT NULL DEFAULT 'all' CHECK (managers_see IN ('all', 'their-people'));

-- Counts the changes of anyone's manager or team. Its one row also puts those changes in one order.
CREATE TABLE reporting_version (
    single boolean PRIMARY KEY DEFAULT true CHECK (single),
    version bigint NOT NULL DEFAULT 0
);
INSERT INTO reporting_version DEFAULT VALUES;

-- Everyone who stands above each user, kept from users.manager_id by the trigger below. A user's manager is at distance 1.
CREATE TABLE reporting_lines (
    user_id uuid NOT NULL REFERENCES users,
    distance integer NOT NULL,
    above_id uuid NOT NULL REFERENCES users,
    PRIMARY KEY (user_id, distance),
    CONSTRAINT no_circles CHECK (user_id <> above_id)
);
CREATE INDEX ON reporting_lines (above_id) INCLUDE (user_id, distance);

-- +goose StatementBegin
CREATE FUNCTION follow_reporting() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE reporting_version SET version = version + 1;
    IF NEW.manager_id IS NOT DISTINCT FROM OLD.manager_id THEN
        RETURN NULL;
    END IF;
    -- The user moves together with everyone below them.
    DELETE FROM reporting_lines l USING reporting_lines below
    WHERE below.above_id = NEW.id AND l.user_id = below.user_id AND l.distance > below.distance;
    DELETE FROM reporting_lines WHERE user_id = NEW.id;
    INSERT INTO reporting_lines (user_id, distance, above_id)
    SELECT moved.id, moved.distance + 1 + above.distance, above.id
    FROM (SELECT NEW.id, 0 UNION ALL SELECT user_id, distance FROM reporting_lines WHERE above_id = NEW.id) moved (id, distance),
        (SELECT NEW.manager_id, 0 UNION ALL SELECT above_id, distance FROM reporting_lines WHERE user_id = NEW.manager_id)
        above (id, distance)
    WHERE above.id IS NOT NULL;
    RETURN NULL;
END $$;

-- The user and everyone below them, if the company keeps that user to those people's quotes. Otherwise null.
CREATE FUNCTION kept_to(reader_id uuid, roles text[]) RETURNS uuid[] LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF NOT roles && '{manager,vp}' OR roles && '{legal,finance,auditor}' THEN
        RETURN NULL;
    END IF;
    RETURN (SELECT reader_id || ARRAY(SELECT user_id FROM reporting_lines WHERE above_id = reader_id)
        FROM company WHERE managers_see = 'their-people');
END $$;
-- +goose StatementEnd
CREATE FUNCTION active_below(person_id uuid) RETURNS bigint LANGUAGE sql STABLE
    RETURN (SELECT count(*) FROM reporting_lines l JOIN users u ON u.id = l.user_id WHERE l.above_id = person_id AND u.active);
CREATE TRIGGER follow_new AFTER INSERT ON users FOR EACH ROW WHEN (NEW.manager_id IS NOT NULL) EXECUTE FUNCTION follow_reporting();
CREATE TRIGGER follow_changed AFTER UPDATE OF manager_id, team ON users FOR EACH ROW
    WHEN ((OLD.manager_id, OLD.team) IS DISTINCT FROM (NEW.manager_id, NEW.team)) EXECUTE FUNCTION follow_reporting();

-- A hash of all that routing reads besides a quote and its customer.
CREATE VIEW routing_basis AS
SELECT hashtextextended(concat_ws(';',
    (SELECT digest FROM policy_revisions ORDER BY revision DESC LIMIT 1),
    (SELECT currency FROM company),
    (SELECT version FROM reporting_version),
    (SELECT max(id) FROM price_list_revisions),
    (SELECT sum(hashtextextended(email, uuid_hash_extended(id, hash_array(roles)))) FROM users
        WHERE active AND roles && '{manager,vp,legal,finance}'),
    (SELECT string_agg(id::text, ',' ORDER BY id) FROM delegations WHERE cancelled_at IS NULL AND starts_at <= now() AND ends_at > now())
), 0)::bigint AS basis;

ALTER TABLE approvals ADD COLUMN entry_above_owner boolean NOT NULL DEFAULT false;

-- A manager who is kept to their people still sees what they have decided.
CREATE INDEX ON approvals (approver_id, quote_id);
CREATE INDEX ON approvals (on_behalf_of_id, quote_id) WHERE on_behalf_of_id IS NOT NULL;
CREATE INDEX ON rejections (rejected_by, quote_id);
CREATE INDEX ON rejections (on_behalf_of_id, quote_id) WHERE on_behalf_of_id IS NOT NULL;

-- quote.Scope's Includes, less its Drafts, for the queries that sqlc writes. The first four arguments are the scope's fields.
CREATE FUNCTION in_scope(
    everything boolean, owners uuid[], authors uuid[], quotes uuid[],
    owner_id uuid, author_ids uuid[], collaborator_ids uuid[], quote_id uuid
) RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN everything OR owner_id = ANY(owners) OR quote_id = ANY(quotes) OR author_ids && authors OR collaborator_ids && authors;

-- == Customer totals and precedent ==

-- A customer's live offers, then its ended ones from the latest back.
CREATE INDEX offers_of_customer ON offers (customer_id, (coalesce(ended_at, 'infinity')));

CREATE INDEX quotes_requested_of_customer ON quotes (customer_id) WHERE request_id IS NOT NULL;

-- A rule on the customer's total can move a request when another offer goes out or ends, and when records are linked or unlinked.
-- Its plans are kept, and one that was made while there were few quotes would read them all at every send.
-- +goose StatementBegin
CREATE FUNCTION outdate_routes_by_total() RETURNS trigger LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off AS $$
DECLARE
    sharing text[];
    requested uuid[];
BEGIN
    IF TG_TABLE_NAME = 'offers' THEN
        sharing := NEW.customer_id || ARRAY(
            SELECT linked.id FROM customers own JOIN customers linked ON linked.link_id = own.link_id WHERE own.id = NEW.customer_id);
    ELSE
        sharing := NEW.id || ARRAY(SELECT linked.id FROM customers linked WHERE linked.link_id IN (OLD.link_id, NEW.link_id));
    END IF;
    requested := ARRAY(SELECT q.id FROM quotes q WHERE q.request_id IS NOT NULL AND q.customer_id = ANY(sharing));
    IF requested = '{}' THEN
        RETURN NULL;
    END IF;
    IF (SELECT strpos(document::text, '"customer-total"') > 0 FROM policy_revisions ORDER BY revision DESC LIMIT 1) THEN
        -- It waits for no row. A row that it skips is being changed, and is checked again within the hour.
        UPDATE request_routes SET version = DEFAULT, valid_until = DEFAULT WHERE quote_id IN (
            SELECT r.quote_id FROM request_routes r WHERE r.quote_id = ANY(requested) FOR NO KEY UPDATE SKIP LOCKED);
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd
-- Like every trigger that locks the routes of other quotes, these run at the commit, when their transaction waits for nothing more.
CREATE CONSTRAINT TRIGGER outdate_routes_by_new_offer AFTER INSERT ON offers INITIALLY DEFERRED FOR EACH ROW
    EXECUTE FUNCTION outdate_routes_by_total();
CREATE CONSTRAINT TRIGGER outdate_routes AFTER UPDATE OF ended_at, booking ON offers INITIALLY DEFERRED FOR EACH ROW
    WHEN ((OLD.ended_at, OLD.booking) IS DISTINCT FROM (NEW.ended_at, NEW.booking)) EXECUTE FUNCTION outdate_routes_by_total();
CREATE CONSTRAINT TRIGGER outdate_linked_routes AFTER UPDATE OF link_id ON customers INITIALLY DEFERRED FOR EACH ROW
    WHEN (OLD.link_id IS DISTINCT FROM NEW.link_id) EXECUTE FUNCTION outdate_routes_by_total();

-- An index of the quotes that a customer has answered or let lapse, by their main product, for a review's like deals.
-- An index on quotes could not do this without reading figures, which would make every edit write all of its indexes.
CREATE TABLE closed_deals (
    quote_id uuid PRIMARY KEY REFERENCES quotes,
    product_key text NOT NULL,
    currency text NOT NULL,
    net numeric NOT NULL,
    closed_at timestamptz NOT NULL
);
CREATE INDEX ON closed_deals (product_key, currency, closed_at);

-- Earlier figures name no main product, so the first stands in.
-- +goose StatementBegin
CREATE FUNCTION file_closed_deal() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.status = 'draft' THEN
        DELETE FROM closed_deals WHERE quote_id = NEW.id;
    ELSIF NEW.product_keys <> '{}' THEN
        INSERT INTO closed_deals
        VALUES (NEW.id, coalesce(NEW.figures ->> 'mainProduct', NEW.product_keys[1]), NEW.currency, NEW.net, clock_timestamp())
        ON CONFLICT DO NOTHING;
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER file_closed_deal AFTER UPDATE OF status ON quotes FOR EACH ROW
    WHEN ((OLD.status IN ('signed', 'declined', 'expired')) <> (NEW.status IN ('signed', 'declined', 'expired')))
    EXECUTE FUNCTION file_closed_deal();

INSERT INTO closed_deals
SELECT q.id, q.product_keys[1], q.currency, q.net, coalesce(o.ended_at, o.expires_at)
FROM quotes q JOIN offers o ON o.id = q.send_attempt_id
WHERE q.status IN ('signed', 'declined', 'expired') AND q.product_keys <> '{}';

-- == Room to negotiate ==

ALTER TABLE grants DROP CONSTRAINT grants_purpose_check,
    ADD CONSTRAINT grants_purpose_check CHECK (purpose IN ('signing', 'pre-approval', 'room'));

-- Room to negotiate. Its grant says whether it is still open, and until when.
CREATE TABLE rooms (
    grant_id uuid PRIMARY KEY REFERENCES grants,
    -- The terms that the giver reviewed, and their decision on them.
    quote_id uuid NOT NULL,
    revision integer NOT NULL,
    terms_hash text COLLATE "C" NOT NULL,
    approval_id uuid UNIQUE REFERENCES approvals DEFERRABLE INITIALLY DEFERRED,
    rejection_id uuid UNIQUE REFERENCES rejections DEFERRABLE INITIALLY DEFERRED,
    rule text NOT NULL,
    measure text NOT NULL,
    family text NOT NULL,
    bounds jsonb NOT NULL,
    currency text NOT NULL,
    giver_id uuid NOT NULL REFERENCES users,
    on_behalf_of_id uuid REFERENCES users,
    -- The limit that the giver had then; null for none.
    giver_limit numeric,
    policy_revision integer NOT NULL REFERENCES policy_revisions,
    given_at timestamptz NOT NULL,
    CONSTRAINT one_decision CHECK (num_nonnulls(approval_id, rejection_id) = 1),
    UNIQUE (quote_id, grant_id),
    FOREIGN KEY (quote_id, terms_hash, revision) REFERENCES revisions (quote_id, terms_hash, revision)
);
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON rooms EXECUTE FUNCTION refuse_change();

ALTER TABLE approvals ADD COLUMN room_id uuid,
    ADD FOREIGN KEY (quote_id, room_id) REFERENCES rooms (quote_id, grant_id),
    ADD CONSTRAINT one_grant CHECK (room_id IS NULL OR pre_approval_id IS NULL);
CREATE INDEX ON approvals (room_id) WHERE room_id IS NOT NULL;

-- The decision that gave each room, in the form that an approval points to it.
CREATE VIEW room_origins AS
SELECT r.grant_id, json_build_object(
    'roomId', r.grant_id, 'decisionId', coalesce(r.approval_id, r.rejection_id), 'counter', r.rejection_id IS NOT NULL,
    'revision', r.revision, 'termsHash', r.terms_hash, 'givenAt', r.given_at
) AS origin
FROM rooms r;

-- Each approval in the form that a decision reads, with its people as they are now.
CREATE VIEW approval_facts AS
SELECT a.id, a.approved_at, json_build_object(
    'id', a.id, 'quoteId', a.quote_id, 'revision', a.revision, 'termsHash', a.terms_hash, 'policyRevision', a.policy_revision,
    'rule', a.rule, 'measure', a.measure, 'family', a.family, 'value', a.value, 'comment', a.comment, 'repriced', a.repriced,
    'entry', json_build_object('role', a.entry_role, 'user', a.entry_user, 'limit', coalesce(a.entry_limit::text, ''),
        'aboveOwner', a.entry_above_owner),
    'approver', (SELECT to_json(u) FROM users u WHERE u.id = a.approver_id),
    'onBehalfOf', (SELECT to_json(u) FROM users u WHERE u.id = a.on_behalf_of_id),
    'approvedAt', a.approved_at, 'expiresAt', a.expires_at, 'preApprovalId', a.pre_approval_id,
    'preApprovedAt', (SELECT p.given_at FROM pre_approvals p WHERE p.grant_id = a.pre_approval_id),
    'restsOn', (SELECT o.origin FROM room_origins o WHERE o.grant_id = a.room_id),
    'upTo', coalesce(
        (SELECT r.bounds ->> 'upTo' FROM rooms r WHERE r.grant_id = a.room_id),
        (SELECT p.up_to::text FROM pre_approvals p WHERE p.grant_id = a.pre_approval_id), ''),
    'stopped', (SELECT g.state <> 'open' FROM grants g WHERE g.id = coalesce(a.pre_approval_id, a.room_id))
) AS facts
FROM approvals a;

-- == Teamwork ==

ALTER TABLE users DROP CONSTRAINT users_roles_check,
    ADD CONSTRAINT users_roles_check CHECK (roles <@ '{rep,deal-desk,manager,vp,legal,finance,admin,auditor}');

ALTER TABLE quotes ADD COLUMN collaborator_ids uuid[] NOT NULL DEFAULT '{}';
-- Partial, so that a quote with no collaborator costs no entry.
CREATE INDEX quotes_of_collaborator ON quotes USING gin (collaborator_ids) WITH (fastupdate = off) WHERE collaborator_ids <> '{}';

-- A delegation passes on either an approver's authority or a rep's accounts, never both.
ALTER TABLE delegations ADD COLUMN covers_accounts boolean NOT NULL DEFAULT false;
CREATE INDEX covers_by_delegate ON delegations (delegate_id, ends_at) WHERE covers_accounts AND cancelled_at IS NULL;
CREATE INDEX covers_by_absent ON delegations (absent_id, ends_at) WHERE covers_accounts AND cancelled_at IS NULL;

-- Who works whose accounts now. Someone who could not send has nothing to pass on, and nothing to take over.
CREATE VIEW covers AS
SELECT d.absent_id, d.delegate_id, d.ends_at FROM delegations d
WHERE d.covers_accounts AND d.cancelled_at IS NULL AND d.starts_at <= statement_timestamp() AND d.ends_at > statement_timestamp()
  AND 2 = (SELECT count(*) FROM users u WHERE u.id IN (d.absent_id, d.delegate_id) AND u.active AND 'rep' = ANY (u.roles));

-- A prospect that was merged stays unconfirmed for good, so nothing is ever sent to it.
ALTER TABLE customers
    ADD COLUMN unconfirmed boolean NOT NULL DEFAULT false,
    ADD COLUMN merged_into text REFERENCES customers,
    ADD CONSTRAINT only_prospects_merge CHECK (merged_into IS NULL OR unconfirmed);
CREATE INDEX customers_waiting ON customers (lower(name), id) WHERE unconfirmed AND merged_into IS NULL;

-- These find a prospect's likely duplicates.
CREATE FUNCTION plain_tax_id(tax_id text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN regexp_replace(regexp_replace(upper(tax_id), '[^A-Z0-9]', '', 'g'), '^[A-Z]{2}(?=[A-Z]?[0-9])', '');
CREATE INDEX customers_by_tax_id ON customers (plain_tax_id(tax_id)) WHERE tax_id <> '';
CREATE INDEX contacts_by_domain ON contacts (lower(split_part(email, '@', 2)));
