-- +goose Up

-- == The ledger ==

-- A record's insert files it here, through a trigger that package records writes. The ledger's job moves it into the tree.
CREATE TABLE ledger_queue (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    kind text NOT NULL,
    key text COLLATE "C" NOT NULL,
    -- It was written before the ledger, and entered afterwards.
    taken_over boolean NOT NULL DEFAULT false,
    -- One salt and 32 bytes of digests for each part of the record. An erased part has no salt.
    salts uuid[] NOT NULL,
    digests bytea NOT NULL
);

-- What the ledger says of itself. These are records too.
CREATE TABLE ledger_notes (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    type text NOT NULL CHECK (type IN ('tree', 'key', 'takeover')),
    -- A new tree's origin, a new verifier key, or the kind of record whose takeover has ended.
    subject text NOT NULL,
    -- The last checkpoint before the tree, or the signed statement that brings in the key.
    body text NOT NULL,
    at timestamptz NOT NULL DEFAULT clock_timestamp(),
    -- A tree that begins after a restore says how far the one before is known to have come: the furthest checkpoint that
    -- the operator or a witness gave, and the most leaves that anyone has seen.
    last_known text NOT NULL DEFAULT '',
    known_size bigint NOT NULL DEFAULT 0
);
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_notes EXECUTE FUNCTION refuse_change();

CREATE TABLE ledger_leaves (
    -- The id of the note that began the tree.
    tree bigint NOT NULL,
    position bigint NOT NULL,
    kind text NOT NULL,
    key text COLLATE "C" NOT NULL,
    taken_over boolean NOT NULL,
    salts uuid[] NOT NULL,
    digests bytea NOT NULL,
    -- The leaf's hash, then that of each subtree that it completes.
    hashes bytea NOT NULL,
    PRIMARY KEY (tree, position)
);
CREATE INDEX ON ledger_leaves (key);
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_leaves EXECUTE FUNCTION refuse_change();

CREATE TABLE ledger_checkpoints (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    tree bigint NOT NULL,
    size bigint NOT NULL,
    signed text NOT NULL,
    signed_at timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX ON ledger_checkpoints (tree, size, id);
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_checkpoints EXECUTE FUNCTION refuse_change();

-- The kinds whose earlier records are still to be taken over, each with the primary key of the last one done.
CREATE TABLE ledger_takeovers (
    kind text PRIMARY KEY,
    after jsonb
);

-- Each part that was emptied, and by which erasure. It counts only if that erasure's own record lists it.
CREATE TABLE erased_parts (
    kind text NOT NULL,
    key text COLLATE "C" NOT NULL,
    part text NOT NULL,
    erasure_id uuid NOT NULL,
    PRIMARY KEY (kind, key, part)
);
CREATE INDEX ON erased_parts (erasure_id);
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON erased_parts EXECUTE FUNCTION refuse_change();

-- Roles and holds change in place, so each state is also kept as a record. verify holds the latest against the row.
CREATE TABLE user_states (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    user_id uuid NOT NULL REFERENCES users,
    email text NOT NULL,
    name text NOT NULL,
    roles text[] NOT NULL,
    active boolean NOT NULL,
    manager_id uuid,
    team text NOT NULL,
    at timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX ON user_states (user_id, id);
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON user_states EXECUTE FUNCTION refuse_change();
INSERT INTO user_states (user_id, email, name, roles, active, manager_id, team)
SELECT id, email, name, roles, active, manager_id, team FROM users ORDER BY id;

-- +goose StatementBegin
CREATE FUNCTION record_user_state() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO user_states (user_id, email, name, roles, active, manager_id, team)
    VALUES (NEW.id, NEW.email, NEW.name, NEW.roles, NEW.active, NEW.manager_id, NEW.team);
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER record_new AFTER INSERT ON users FOR EACH ROW EXECUTE FUNCTION record_user_state();
CREATE TRIGGER record_changed AFTER UPDATE ON users FOR EACH ROW
    WHEN ((OLD.email, OLD.name, OLD.roles, OLD.active, OLD.manager_id, OLD.team) IS DISTINCT FROM
          (NEW.email, NEW.name, NEW.roles, NEW.active, NEW.manager_id, NEW.team))
    EXECUTE FUNCTION record_user_state();

-- A customer who was never held has no row.
CREATE TABLE hold_states (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    customer_id text NOT NULL REFERENCES customers,
    on_hold boolean NOT NULL,
    fraud_flagged boolean NOT NULL,
    closed boolean NOT NULL,
    unconfirmed boolean NOT NULL,
    at timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX ON hold_states (customer_id, id);
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON hold_states EXECUTE FUNCTION refuse_change();
INSERT INTO hold_states (customer_id, on_hold, fraud_flagged, closed, unconfirmed)
SELECT id, on_hold, fraud_flagged, closed, unconfirmed FROM customers WHERE on_hold OR fraud_flagged OR closed OR unconfirmed ORDER BY id;

-- +goose StatementBegin
CREATE FUNCTION record_hold_state() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO hold_states (customer_id, on_hold, fraud_flagged, closed, unconfirmed)
    VALUES (NEW.id, NEW.on_hold, NEW.fraud_flagged, NEW.closed, NEW.unconfirmed);
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER record_new AFTER INSERT ON customers FOR EACH ROW
    WHEN (NEW.on_hold OR NEW.fraud_flagged OR NEW.closed OR NEW.unconfirmed) EXECUTE FUNCTION record_hold_state();
CREATE TRIGGER record_changed AFTER UPDATE OF on_hold, fraud_flagged, closed, unconfirmed ON customers FOR EACH ROW
    WHEN ((OLD.on_hold, OLD.fraud_flagged, OLD.closed, OLD.unconfirmed) <> (NEW.on_hold, NEW.fraud_flagged, NEW.closed, NEW.unconfirmed))
    EXECUTE FUNCTION record_hold_state();

-- An offer changes in place until it ends. How it stood then is a record, which verify holds against the row.
CREATE TABLE offer_endings (
    offer_id uuid PRIMARY KEY REFERENCES offers,
    state text NOT NULL,
    may_have_arrived boolean NOT NULL,
    link_opened_at timestamptz,
    ended_at timestamptz NOT NULL
);
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON offer_endings EXECUTE FUNCTION refuse_change();
INSERT INTO offer_endings SELECT id, state, may_have_arrived, link_opened_at, ended_at FROM offers WHERE ended_at IS NOT NULL;

-- +goose StatementBegin
CREATE FUNCTION record_offer_ending() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO offer_endings VALUES (NEW.id, NEW.state, NEW.may_have_arrived, NEW.link_opened_at, NEW.ended_at);
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER record_ending AFTER UPDATE OF ended_at ON offers FOR EACH ROW
    WHEN (OLD.ended_at IS NULL AND NEW.ended_at IS NOT NULL) EXECUTE FUNCTION record_offer_ending();

-- True inside a function that erases. Those run as the tables' owner, so no other role can claim it.
CREATE FUNCTION erasing() RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT coalesce(current_setting('firmquote.erasing', true), '') = 'on'
        AND current_user = (SELECT pg_get_userbyid(relowner) FROM pg_catalog.pg_class WHERE oid = 'erased_parts'::regclass)
$$;

-- Any role may call a function, so each one that erases asks here whether its caller may write.
-- REVOKE would not do: a dump that is restored without privileges opens every function again.
-- +goose StatementBegin
CREATE FUNCTION begin_erasing(erasure uuid) RETURNS void LANGUAGE plpgsql AS $$
DECLARE caller name := coalesce(nullif(current_setting('role'), 'none'), session_user);
BEGIN
    IF NOT has_table_privilege(caller, 'erased_parts', 'INSERT') THEN
        RAISE EXCEPTION 'the role % may not erase', caller USING ERRCODE = 'insufficient_privilege';
    END IF;
    IF EXISTS (SELECT FROM erasures WHERE id = erasure) THEN
        RAISE EXCEPTION 'the erasure % is on record, and can remove no more', erasure USING ERRCODE = 'restrict_violation';
    END IF;
    PERFORM set_config('firmquote.erasing', 'on', true);
END $$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP <> 'TRUNCATE' AND erasing() THEN
        RETURN coalesce(NEW, OLD);
    END IF;
    RAISE EXCEPTION '% on % is refused: records are kept as they were written', TG_OP, TG_TABLE_NAME
        USING ERRCODE = 'restrict_violation';
END $$;
-- +goose StatementEnd

-- == Witnesses ==

-- What each witness last said of each tree.
CREATE TABLE ledger_witnesses (
    origin text NOT NULL,
    -- Its verifier key.
    key text NOT NULL,
    -- The most leaves that it is known to have seen.
    size bigint NOT NULL DEFAULT 0,
    -- The latest checkpoint that it cosigned, with both signatures.
    cosigned text NOT NULL DEFAULT '',
    cosigned_size bigint NOT NULL DEFAULT 0,
    cosigned_at timestamptz,
    -- It stands until the witness cosigns again.
    refusal text NOT NULL DEFAULT '' CHECK (refusal IN ('', 'unknown', 'fork', 'ahead')),
    -- It has put the database on hold since it last cosigned, which it may do once.
    held boolean NOT NULL DEFAULT false,
    -- Why the last call got no usable answer.
    problem text NOT NULL DEFAULT '',
    asked_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (origin, key)
);

-- The checkpoints that were put in a mail or a signed copy.
CREATE TABLE ledger_departures (
    -- The topic of the mail's notices, or the offer and the kind of its document.
    reference text COLLATE "C" PRIMARY KEY,
    way text NOT NULL CHECK (way IN ('mail', 'signed-copy')),
    origin text NOT NULL,
    size bigint NOT NULL,
    made_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    -- When a mail server first accepted it.
    left_at timestamptz
);
CREATE INDEX ON ledger_departures (origin, way, size) WHERE left_at IS NOT NULL;
CREATE INDEX ON ledger_departures (made_at) WHERE way = 'mail';

-- == The audit pack ==

-- An audit pack finds a period's records by their times.
CREATE INDEX ON signatures (signed_at);
CREATE INDEX ON approvals (approved_at);
CREATE INDEX ON send_checks (checked_at);
CREATE INDEX ON rejections (rejected_at) WHERE on_behalf_of_id IS NOT NULL;
CREATE INDEX ON rooms (given_at);
CREATE INDEX ON papers (recorded_at);
CREATE INDEX ON paper_decisions (decided_at);

-- == Erasure ==

ALTER TABLE company ADD retention_years integer NOT NULL DEFAULT 10 CHECK (retention_years BETWEEN 0 AND 100);

ALTER TABLE quotes ADD erased boolean NOT NULL DEFAULT false;
CREATE TRIGGER keep_erased BEFORE UPDATE OF erased, status, terms_hash, internal_note, tags, deal ON quotes FOR EACH ROW
    WHEN (OLD.erased OR NEW.erased) EXECUTE FUNCTION refuse_change();

-- An erasure's own record, written when all else is done. It holds nothing from which the person could be told.
CREATE TABLE erasures (
    id uuid PRIMARY KEY,
    requested_by uuid NOT NULL REFERENCES users,
    -- The erasure that this one finishes: after a retention period, or in a second pass.
    follows_id uuid REFERENCES erasures,
    erased integer NOT NULL,
    retained integer NOT NULL,
    -- How many were removed of each kind of thing.
    removed jsonb NOT NULL,
    -- The ledger's keys of its rows in erased_parts and erased_contents, so that none can be added to it later.
    listed text[] NOT NULL,
    at timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON erasures EXECUTE FUNCTION refuse_change();

-- The ledger knows terms and files only by their hashes, so their removal is a record, for each quote that had them.
CREATE TABLE erased_contents (
    quote_id uuid NOT NULL REFERENCES quotes,
    kind text NOT NULL CHECK (kind IN ('quote', 'terms', 'file')),
    sha256 text NOT NULL,
    -- The hash of the amounts that stand in the place of erased terms.
    remainder_sha256 text NOT NULL DEFAULT '',
    erasure_id uuid NOT NULL REFERENCES erasures INITIALLY DEFERRED,
    PRIMARY KEY (quote_id, kind, sha256)
);
CREATE INDEX ON erased_contents (erasure_id);
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON erased_contents EXECUTE FUNCTION refuse_change();

-- The signed deals that an erasure waits for. It needs no address to finish.
CREATE TABLE retained_quotes (
    quote_id uuid PRIMARY KEY REFERENCES quotes,
    erasure_id uuid NOT NULL REFERENCES erasures
);
CREATE INDEX ON retained_quotes (erasure_id);

-- The last day on which a signed quote must be kept. It is null while its booking is open, since its contract may yet be made.
CREATE VIEW retention AS
SELECT o.quote_id, (CASE o.booking WHEN 'booked' THEN k.end_date WHEN 'refused' THEN (o.ended_at AT TIME ZONE 'UTC')::date END
    + make_interval(years => company.retention_years))::date AS last_day
FROM offers o
CROSS JOIN company
LEFT JOIN contract_versions v ON v.quote_id = o.quote_id
LEFT JOIN contracts k ON k.id = v.contract_id
WHERE o.state = 'signed';

-- A last day is over once it is over in every time zone.
CREATE FUNCTION is_retained(of_quote uuid) RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT EXISTS (SELECT FROM retention r JOIN quotes q ON q.id = r.quote_id WHERE r.quote_id = of_quote AND NOT q.erased
        AND (r.last_day IS NULL OR r.last_day >= (now() AT TIME ZONE 'UTC' - interval '12 hours')::date))
$$;

CREATE VIEW terms_uses AS
SELECT r.quote_id, r.terms_hash FROM revisions r
UNION ALL SELECT o.quote_id, a.terms_hash FROM acceptances a JOIN offers o ON o.id = a.offer_id;

CREATE VIEW file_uses AS
SELECT o.quote_id, f.sha256 FROM offer_files f JOIN offers o ON o.id = f.offer_id
UNION ALL SELECT f.quote_id, u.sha256 FROM quote_files f JOIN uploaded_files u ON u.id = f.file_id;

-- What is stored of those who held an offer's link or signed it. Whoever stands here is named by the quote.
CREATE VIEW signer_texts AS
SELECT t.offer_id, concat_ws(' ', t.name, t.email) AS words FROM offer_turns t
UNION ALL SELECT s.offer_id, concat_ws(' ', s.name, s.title, s.email, s.user_agent, s.purchase_order) FROM signatures s
UNION ALL SELECT p.offer_id,
    concat_ws(' ', p.signer, p.purchase_order, (SELECT replace(u.name, '.', ' ') FROM uploaded_files u WHERE u.id = p.file_id))
FROM papers p;

-- Erased terms and files keep their rows, for the records that name them. Whoever stores the same bytes again fills the row again.
ALTER TABLE terms ADD erased boolean NOT NULL DEFAULT false;
ALTER TABLE terms DROP CONSTRAINT hash_matches_bytes;
ALTER TABLE terms ADD CONSTRAINT hash_matches_bytes CHECK (erased OR hash = encode(sha256(canonical), 'hex')) NOT VALID;
DROP TRIGGER keep ON terms;
CREATE TRIGGER keep BEFORE UPDATE OF hash OR DELETE OR TRUNCATE ON terms EXECUTE FUNCTION refuse_change();
CREATE TRIGGER keep_bytes BEFORE UPDATE ON terms FOR EACH ROW WHEN (NEW.erased OR NOT OLD.erased) EXECUTE FUNCTION refuse_change();
CREATE TRIGGER begin_whole BEFORE INSERT ON terms FOR EACH ROW WHEN (NEW.erased) EXECUTE FUNCTION refuse_change();

ALTER TABLE files ADD erased boolean NOT NULL DEFAULT false;
ALTER TABLE files DROP CONSTRAINT hash_matches_bytes;
ALTER TABLE files ADD CONSTRAINT hash_matches_bytes CHECK (erased OR sha256 = encode(sha256(content), 'hex')) NOT VALID;
DROP TRIGGER keep ON files;
CREATE TRIGGER keep BEFORE UPDATE OF sha256 OR DELETE OR TRUNCATE ON files EXECUTE FUNCTION refuse_change();
CREATE TRIGGER keep_bytes BEFORE UPDATE ON files FOR EACH ROW WHEN (NEW.erased OR NOT OLD.erased) EXECUTE FUNCTION refuse_change();
CREATE TRIGGER begin_whole BEFORE INSERT ON files FOR EACH ROW WHEN (NEW.erased) EXECUTE FUNCTION refuse_change();

-- These must be given, and may be erased. A CHECK would refuse the erasure, and a dump's restore after it.
-- +goose StatementBegin
CREATE FUNCTION refuse_empty() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'a row of % needs its %', TG_TABLE_NAME, TG_ARGV[0] USING ERRCODE = 'check_violation';
END $$;
-- +goose StatementEnd
ALTER TABLE rejections DROP CONSTRAINT rejections_comment_check;
CREATE TRIGGER given BEFORE INSERT ON rejections FOR EACH ROW WHEN (NEW.comment = '') EXECUTE FUNCTION refuse_empty('comment');
ALTER TABLE signatures DROP CONSTRAINT signatures_name_check;
CREATE TRIGGER given BEFORE INSERT ON signatures FOR EACH ROW WHEN (NEW.name = '') EXECUTE FUNCTION refuse_empty('name');
ALTER TABLE papers DROP CONSTRAINT papers_signer_check;
CREATE TRIGGER given BEFORE INSERT ON papers FOR EACH ROW WHEN (NEW.signer = '') EXECUTE FUNCTION refuse_empty('signer');
ALTER TABLE customer_questions DROP CONSTRAINT customer_questions_message_check;
CREATE TRIGGER given BEFORE INSERT ON customer_questions FOR EACH ROW WHEN (NEW.message = '') EXECUTE FUNCTION refuse_empty('message');
ALTER TABLE question_replies DROP CONSTRAINT question_replies_message_check;
CREATE TRIGGER given BEFORE INSERT ON question_replies FOR EACH ROW WHEN (NEW.message = '') EXECUTE FUNCTION refuse_empty('message');

-- The functions below run as the tables' owner, so that a role which can change no record can still erase, within these bounds.

-- A draft is cancelled too, so that it leaves every list of work.
-- +goose StatementBegin
CREATE FUNCTION erase_quotes(erasure uuid, ids uuid[]) RETURNS void LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
    IF EXISTS (SELECT FROM offers o WHERE o.quote_id = ANY(ids) AND (o.ended_at IS NULL OR is_retained(o.quote_id))) THEN
        RAISE EXCEPTION 'a live offer or a retained deal cannot be erased' USING ERRCODE = 'restrict_violation';
    END IF;
    PERFORM begin_erasing(erasure);
    UPDATE quotes SET erased = true, status = CASE status WHEN 'draft' THEN 'cancelled' ELSE status END, request_id = NULL,
        version = version + 1, internal_note = '', tags = '{}', deal = '', deal_tokens = '{}', purchase_order_tokens = '{}'
    WHERE id = ANY(ids) AND NOT erased;
    PERFORM set_config('firmquote.erasing', '', true);
    UPDATE drafts SET typed = '{}' WHERE quote_id = ANY(ids);
    DELETE FROM retained_quotes WHERE quote_id = ANY(ids);
    INSERT INTO erased_contents (quote_id, kind, sha256, erasure_id)
    SELECT id, 'quote', terms_hash, erasure FROM quotes WHERE id = ANY(ids) ON CONFLICT DO NOTHING;
END $$;
-- +goose StatementEnd

-- Terms that a kept quote uses stay. Storing them locks their row, so a quote that is taking them up is seen after the lock.
-- +goose StatementBegin
CREATE FUNCTION erase_terms(erasure uuid, hashes text[], remainders bytea[]) RETURNS void LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
    PERFORM FROM terms WHERE hash = ANY(hashes) ORDER BY hash FOR NO KEY UPDATE;
    PERFORM begin_erasing(erasure);
    WITH uses AS MATERIALIZED (
        SELECT u.quote_id, u.terms_hash, q.erased FROM terms_uses u JOIN quotes q ON q.id = u.quote_id WHERE u.terms_hash = ANY(hashes)
    ), emptied AS (
        UPDATE terms t SET erased = true, canonical = given.remainder FROM unnest(hashes, remainders) given (hash, remainder)
        WHERE t.hash = given.hash AND NOT t.erased AND NOT EXISTS (SELECT FROM uses WHERE uses.terms_hash = t.hash AND NOT uses.erased)
        RETURNING t.hash, encode(sha256(t.canonical), 'hex') AS remainder_sha256
    )
    INSERT INTO erased_contents (quote_id, kind, sha256, remainder_sha256, erasure_id)
    SELECT uses.quote_id, 'terms', emptied.hash, emptied.remainder_sha256, erasure
    FROM emptied JOIN uses ON uses.terms_hash = emptied.hash ON CONFLICT DO NOTHING;
    PERFORM set_config('firmquote.erasing', '', true);
END $$;
-- +goose StatementEnd

-- Files that a kept quote or the library uses stay. An upload that has lost its name can no longer be attached.
-- +goose StatementBegin
CREATE FUNCTION erase_files(erasure uuid, ids uuid[]) RETURNS void LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    hashes text[] := ARRAY(SELECT sha256 FROM file_uses WHERE quote_id = ANY(ids));
    uploads uuid[] := ARRAY(SELECT file_id FROM quote_files WHERE quote_id = ANY(ids));
BEGIN
    PERFORM FROM uploaded_files WHERE id = ANY(uploads) ORDER BY id FOR UPDATE;
    PERFORM FROM files WHERE sha256 = ANY(hashes) ORDER BY sha256 FOR NO KEY UPDATE;
    PERFORM begin_erasing(erasure);
    UPDATE uploaded_files u SET name = '' WHERE u.id = ANY(uploads)
        AND NOT EXISTS (SELECT FROM quote_files f JOIN quotes q ON q.id = f.quote_id WHERE f.file_id = u.id AND NOT q.erased)
        AND NOT EXISTS (SELECT FROM library_versions v WHERE v.file_id = u.id);
    WITH uses AS MATERIALIZED (
        SELECT u.quote_id, u.sha256, q.erased FROM file_uses u JOIN quotes q ON q.id = u.quote_id WHERE u.sha256 = ANY(hashes)
    ), emptied AS (
        UPDATE files f SET erased = true, content = '' WHERE f.sha256 = ANY(hashes) AND NOT f.erased
            AND NOT EXISTS (SELECT FROM uses WHERE uses.sha256 = f.sha256 AND NOT uses.erased)
            AND NOT EXISTS (SELECT FROM library_versions v JOIN uploaded_files u ON u.id = v.file_id WHERE u.sha256 = f.sha256)
        RETURNING f.sha256
    )
    INSERT INTO erased_contents (quote_id, kind, sha256, erasure_id)
    SELECT uses.quote_id, 'file', uses.sha256, erasure FROM emptied JOIN uses ON uses.sha256 = emptied.sha256 ON CONFLICT DO NOTHING;
    PERFORM set_config('firmquote.erasing', '', true);
END $$;
-- +goose StatementEnd

-- Only a copy, or a mail of an erased quote, loses its recipient. If it was still owed it is given up.
-- +goose StatementBegin
CREATE FUNCTION erase_recipients(ids uuid[]) RETURNS void LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
    PERFORM begin_erasing(NULL); -- a mail is no record, so no erasure lists it
    UPDATE deliveries SET report = '', note = '' WHERE id = ANY(ids);
    UPDATE deliveries d SET recipient = '', recipient_name = '', version = d.version + 1, due_at = NULL,
        state = CASE WHEN d.due_at IS NULL THEN d.state WHEN d.may_have_arrived OR d.state = 'started' THEN 'unknown' ELSE 'cancelled' END
    WHERE d.id = ANY(ids) AND (d.kind = 'copy' OR EXISTS (
        SELECT FROM offers o JOIN quotes q ON q.id = o.quote_id WHERE o.id = d.subject_id AND q.erased));
    PERFORM set_config('firmquote.erasing', '', true);
END $$;
-- +goose StatementEnd

-- +goose StatementBegin
DO $$
DECLARE name text;
BEGIN
    FOREACH name IN ARRAY ARRAY['erase_quotes', 'erase_terms', 'erase_files', 'erase_recipients'] LOOP
        EXECUTE format('ALTER FUNCTION %I SET search_path = %I, pg_temp', name, current_schema());
    END LOOP;
END $$;
-- +goose StatementEnd
