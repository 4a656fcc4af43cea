-- +goose Up

-- == Files and deliveries ==

-- Files, stored once by their hash.
CREATE TABLE files (
    sha256 text COLLATE "C" PRIMARY KEY,
    content bytea NOT NULL,
    CONSTRAINT hash_matches_bytes CHECK (sha256 = encode(sha256(content), 'hex'))
);
-- A PDF is compressed already.
ALTER TABLE files ALTER COLUMN content SET STORAGE EXTERNAL;
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON files EXECUTE FUNCTION refuse_change();

CREATE TABLE offer_files (
    offer_id uuid NOT NULL REFERENCES offers,
    kind text NOT NULL CHECK (kind IN ('offer', 'signed')),
    sha256 text COLLATE "C" NOT NULL REFERENCES files,
    PRIMARY KEY (offer_id, kind)
);
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON offer_files EXECUTE FUNCTION refuse_change();

INSERT INTO files SELECT sha256, pdf FROM documents ON CONFLICT DO NOTHING;
INSERT INTO offer_files SELECT offer_id, kind, sha256 FROM documents;
DROP TABLE documents;

-- One thing that must leave the process, for one recipient. The row is the work: no job goes with it.
CREATE TABLE deliveries (
    id uuid PRIMARY KEY,
    -- The kind supplies the check and the payload. subject_id and label mean what it says they mean.
    kind text COLLATE "C" NOT NULL,
    subject_id uuid NOT NULL,
    label text NOT NULL DEFAULT '',
    recipient text NOT NULL,
    recipient_name text NOT NULL DEFAULT '',
    -- What the kind needs to build the same payload again. Erased once it can no longer be wanted.
    payload bytea,

    state text NOT NULL DEFAULT 'queued' CHECK (state IN ('queued', 'started', 'accepted', 'unknown', 'failed', 'cancelled')),
    -- Counts changes, so that a slow worker never overwrites a newer fact.
    version integer NOT NULL DEFAULT 1,
    attempts integer NOT NULL DEFAULT 0,
    -- While queued, when the next attempt is due. While started, when the attempt counts as lost.
    -- The default gives the process that queued it a head start.
    due_at timestamptz DEFAULT clock_timestamp() + interval '2 seconds',
    owed_since timestamptz NOT NULL DEFAULT clock_timestamp(),
    -- Set while what is owed is a person's retry.
    requested_by uuid REFERENCES users,
    -- A receiver that deduplicates drops a repeat of the same key, for a while. An empty key stands for the id.
    key text NOT NULL DEFAULT '',
    deduplicated_until timestamptz,
    -- An attempt under this key had no clear answer.
    may_have_arrived boolean NOT NULL DEFAULT false,
    -- The latest result: in our words, and in the receiver's.
    outcome text NOT NULL DEFAULT '',
    note text NOT NULL DEFAULT '',
    report text NOT NULL DEFAULT '',
    changed_at timestamptz NOT NULL DEFAULT clock_timestamp(),

    CHECK ((due_at IS NOT NULL) = (state IN ('queued', 'started'))),
    CONSTRAINT never_unsent_once_it_may_have_arrived CHECK (NOT (may_have_arrived AND state IN ('failed', 'cancelled')))
);
CREATE INDEX deliveries_owed ON deliveries (kind, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX deliveries_lost ON deliveries (kind, changed_at) WHERE state IN ('unknown', 'failed');
CREATE INDEX ON deliveries (subject_id, id);
-- Only notices are ever forgotten.
CREATE TRIGGER keep BEFORE DELETE ON deliveries FOR EACH ROW WHEN (OLD.kind <> 'notice') EXECUTE FUNCTION refuse_change();
CREATE TRIGGER keep_all BEFORE TRUNCATE ON deliveries EXECUTE FUNCTION refuse_change();
CREATE TRIGGER guard BEFORE UPDATE ON deliveries FOR EACH ROW
    WHEN (NEW.attempts < OLD.attempts OR
          (NEW.id, NEW.kind, NEW.subject_id, NEW.recipient) <> (OLD.id, OLD.kind, OLD.subject_id, OLD.recipient))
    EXECUTE FUNCTION refuse_change();

CREATE TABLE delivery_attempts (
    delivery_id uuid NOT NULL REFERENCES deliveries ON DELETE CASCADE,
    number integer NOT NULL,
    -- The hash of a secret that the attempt carried.
    -- A link is found by it, so a dump does not reveal the link and it outlives a change of key.
    secret_sha256 bytea,
    started_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (delivery_id, number)
);
CREATE INDEX ON delivery_attempts (secret_sha256) WHERE secret_sha256 IS NOT NULL;
CREATE TRIGGER keep BEFORE UPDATE OR TRUNCATE ON delivery_attempts EXECUTE FUNCTION refuse_change();
-- An attempt goes only with its delivery, whose foreign key deletes it from inside a trigger.
CREATE TRIGGER keep_with_delivery BEFORE DELETE ON delivery_attempts FOR EACH ROW
    WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_change();

-- Offers. Each has one delivery to its recipient, with the offer's own id.
-- The work table is an ordinary one, since the migrating role may be denied temporary tables.
CREATE UNLOGGED TABLE offered AS
SELECT o.id, t.parsed #>> '{customer,id}' AS customer_id,
    coalesce(t.parsed #>> '{recipient,email}', '') AS email, coalesce(t.parsed #>> '{recipient,name}', '') AS name,
    coalesce(last.detail ->> 'result', '') AS outcome, coalesce(last.detail ->> 'note', '') AS report, last.at
FROM offers o
JOIN LATERAL (SELECT convert_from(canonical, 'UTF8')::jsonb AS parsed FROM terms WHERE hash = o.terms_hash OFFSET 0) t ON true
LEFT JOIN LATERAL (
    SELECT detail, at FROM events WHERE quote_id = o.quote_id AND type = 'delivery' AND detail ->> 'attemptId' = o.id::text
    ORDER BY id DESC LIMIT 1
) last ON true;

INSERT INTO deliveries (id, kind, subject_id, recipient, recipient_name, state, attempts, due_at, owed_since, requested_by,
    key, deduplicated_until, may_have_arrived, outcome, report, changed_at)
SELECT o.id, 'offer', o.id, x.email, x.name, s.state, o.try,
    coalesce(o.try_started_at + interval '45 seconds', o.next_try_at), o.owed_since, o.resend_by,
    o.id || '/' || o.mailing, o.deduplicated_until,
    s.state = 'unknown' OR s.state IN ('queued', 'started') AND o.may_have_arrived AND o.state <> 'delivered',
    x.outcome, x.report, coalesce(o.try_started_at, x.at, o.claimed_at)
FROM offers o JOIN offered x USING (id), LATERAL (SELECT CASE
    WHEN o.try_started_at IS NOT NULL THEN 'started'
    WHEN o.next_try_at IS NOT NULL THEN 'queued'
    WHEN o.state = 'unknown' THEN 'unknown'
    WHEN o.state = 'failed' THEN 'failed'
    WHEN NOT o.may_have_arrived THEN 'cancelled'
    WHEN o.mailing > 1 AND x.outcome IN ('not-sent-for-now', 'not-sent-for-good') THEN 'failed'
    WHEN x.outcome = 'accepted' OR o.state IN ('signed', 'declined') OR o.state = 'delivered' AND o.mailing = 1 THEN 'accepted'
    ELSE 'unknown'
END AS state) s;

INSERT INTO delivery_attempts SELECT offer_id, number, token_sha256, started_at FROM tries;
DROP TABLE tries;

DROP INDEX offers_unsettled;
ALTER TABLE offers DISABLE TRIGGER guard;
ALTER TABLE offers
    -- The customer that the terms name. The quote may move to another later.
    ADD COLUMN customer_id text,
    DROP COLUMN try, DROP COLUMN try_started_at, DROP COLUMN next_try_at, DROP COLUMN owed_since, DROP COLUMN job_id,
    DROP COLUMN resend_by, DROP COLUMN mailing, DROP COLUMN deduplicated_until;
UPDATE offers o SET customer_id = x.customer_id,
    state = CASE WHEN o.state <> 'started' THEN o.state WHEN o.may_have_arrived THEN 'unknown' ELSE 'queued' END
FROM offered x WHERE x.id = o.id;
DROP TABLE offered;
ALTER TABLE offers ALTER COLUMN customer_id SET NOT NULL, DROP CONSTRAINT offers_state_check,
    ADD CHECK (state IN ('queued', 'delivered', 'unknown', 'failed', 'stopped', 'signed', 'declined', 'expired'));
ALTER TABLE offers ENABLE TRIGGER guard;
CREATE INDEX offers_unsettled ON offers (claimed_at) WHERE state IN ('queued', 'unknown') OR booking IN ('pending', 'held');

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION guard_offer() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF (NEW.id, NEW.quote_id, NEW.revision, NEW.terms_hash, NEW.check_id, NEW.grant_id, NEW.sender_id, NEW.claimed_at, NEW.expires_at) <>
       (OLD.id, OLD.quote_id, OLD.revision, OLD.terms_hash, OLD.check_id, OLD.grant_id, OLD.sender_id, OLD.claimed_at, OLD.expires_at)
       OR NEW.customer_id <> OLD.customer_id OR NEW.may_have_arrived < OLD.may_have_arrived THEN
        RAISE EXCEPTION 'an offer keeps what it was claimed with' USING ERRCODE = 'check_violation';
    END IF;
    IF NEW.state <> OLD.state AND NOT (OLD.ended_at IS NULL AND NEW.ended_at IS NOT NULL) AND (OLD.state, NEW.state) NOT IN (
        ('queued', 'delivered'), ('queued', 'unknown'), ('unknown', 'delivered')
    ) THEN
        RAISE EXCEPTION 'an offer cannot go from % to %', OLD.state, NEW.state USING ERRCODE = 'check_violation';
    END IF;
    IF OLD.ended_at IS NOT NULL AND NEW.ended_at <> OLD.ended_at THEN
        RAISE EXCEPTION 'an offer ends once' USING ERRCODE = 'check_violation';
    END IF;
    IF NEW.booking <> OLD.booking AND (OLD.booking, NEW.booking) NOT IN (
        ('', 'pending'), ('pending', 'booked'), ('pending', 'held'), ('pending', 'refused'), ('held', 'booked'), ('held', 'refused')
    ) THEN
        RAISE EXCEPTION 'a booking cannot go from % to %', OLD.booking, NEW.booking USING ERRCODE = 'check_violation';
    END IF;
    RETURN NEW;
END $$;
-- +goose StatementEnd

-- An offer's state as people and programs read it: 'started' while an attempt to mail it is under way.
CREATE VIEW offer_states AS
SELECT o.id, o.quote_id, o.note, o.link_opened_at, o.booking,
    (CASE WHEN o.state IN ('queued', 'unknown') AND EXISTS (SELECT FROM deliveries d WHERE d.id = o.id AND d.state = 'started')
        THEN 'started' ELSE o.state END)::text AS state
FROM offers o;

-- Copies. Those that were settled are in the history, and the others were jobs.
INSERT INTO deliveries (id, kind, subject_id, label, recipient, state, attempts, due_at, owed_since,
    may_have_arrived, outcome, report, changed_at)
SELECT DISTINCT ON (offer_id, label, recipient) gen_random_uuid(), 'copy', offer_id, label, recipient,
    CASE outcome WHEN 'accepted' THEN 'accepted' WHEN 'unknown' THEN 'unknown' ELSE 'failed' END,
    1, NULL, at, outcome = 'unknown', outcome, report, at
FROM (
    SELECT id, at, (detail ->> 'attemptId')::uuid AS offer_id, detail ->> 'occasion' AS label, detail ->> 'to' AS recipient,
        detail ->> 'result' AS outcome, coalesce(detail ->> 'note', '') AS report
    FROM events WHERE type = 'copy'
) results
ORDER BY offer_id, label, recipient, id DESC;

INSERT INTO deliveries (id, kind, subject_id, label, recipient, recipient_name, state, attempts, due_at, owed_since, key)
SELECT gen_random_uuid(), 'copy', offer_id, label, recipient, name,
    CASE state WHEN 'running' THEN 'started' WHEN 'discarded' THEN 'failed' ELSE 'queued' END, (state = 'running')::integer,
    CASE WHEN state <> 'discarded' THEN now() END, created_at, offer_id || '.' || id
FROM (
    SELECT id, state::text, created_at, (args ->> 'offerId')::uuid AS offer_id, args ->> 'document' AS label,
        args #>> '{to,Email}' AS recipient, coalesce(args #>> '{to,Name}', '') AS name
    FROM river_job WHERE kind = 'copy' AND state NOT IN ('completed', 'cancelled')
) job
WHERE NOT EXISTS (
    SELECT FROM deliveries d WHERE (d.subject_id, d.kind, d.label, d.recipient) = (job.offer_id, 'copy', job.label, job.recipient)
);

-- Notices. A notice's row now only makes it go once; its delivery has the same id.
INSERT INTO deliveries (id, kind, subject_id, label, recipient, recipient_name, payload, state, attempts, due_at, owed_since,
    deduplicated_until, may_have_arrived, changed_at)
SELECT n.id, 'notice', n.user_id, CASE WHEN e.id IS NULL THEN '' ELSE 'invitation' END, u.email, u.name, n.content,
    CASE n.state WHEN 'sent' THEN 'accepted' WHEN 'dropped' THEN 'cancelled' ELSE n.state END,
    (n.state NOT IN ('queued', 'dropped'))::integer, CASE WHEN n.state IN ('queued', 'started') THEN now() END, n.created_at,
    CASE WHEN n.state = 'started' THEN n.created_at + interval '23 hours' END, n.state = 'unknown', n.created_at
FROM notices n JOIN users u ON u.id = n.user_id
LEFT JOIN events e ON e.id = substring(n.topic FROM '^event/(\d+)$')::bigint
    AND e.type = 'user-change' AND e.detail ->> 'result' = 'invited';

ALTER TABLE notices DROP COLUMN state, DROP COLUMN content, ADD FOREIGN KEY (id) REFERENCES deliveries ON DELETE CASCADE;

DELETE FROM river_job WHERE kind IN ('delivery', 'copy', 'notice');

-- How often the use of a link was refused. Only the first refusals are also in the history.
CREATE TABLE grant_refusals (
    grant_id uuid PRIMARY KEY REFERENCES grants,
    refusals bigint NOT NULL
);
INSERT INTO grant_refusals
SELECT g.id, count(*) FROM events e JOIN grants g ON g.id = (e.detail ->> 'grantId')::uuid
WHERE e.type = 'refused-use' AND g.purpose = 'signing' GROUP BY g.id;

-- Finds an employee by their mailbox, whatever +tag either address has.
CREATE INDEX users_by_mailbox ON users (regexp_replace(email, '\+[^@]*@', '@'));

-- == The hold after a restore ==

-- Where this database lives, and under which secret key. The first server that starts adds the row.
CREATE TABLE installation (
    single boolean PRIMARY KEY DEFAULT true CHECK (single),
    -- A dump carries this value along, and where it is restored it no longer fits.
    place text NOT NULL,
    timeline text NOT NULL,
    -- Each commit on that timeline waited for a standby.
    synchronous boolean NOT NULL,
    -- An HMAC under the secret key. Null lets the next server that starts choose the key.
    key_check bytea
);

CREATE VIEW this_server AS
SELECT format('%s/%s/%s', c.system_identifier, d.oid, 'installation'::regclass::oid)::text AS place,
    (CASE WHEN pg_is_in_recovery() THEN '' ELSE left(pg_walfile_name(pg_current_wal_lsn()), 8) END)::text AS timeline,
    (current_setting('synchronous_standby_names') <> '' AND current_setting('synchronous_commit') NOT IN ('off', 'local'))::boolean
        AS synchronous,
    -- A standby runs while the commits that it replays are made. A server that recovers from an archive starts after them.
    coalesce(pg_postmaster_start_time() < pg_last_xact_replay_timestamp(), false)::boolean AS was_standby
FROM pg_control_system() c, pg_catalog.pg_database d WHERE d.datname = current_database();

CREATE VIEW installation_state AS
SELECT (i.place <> s.place OR s.timeline NOT IN ('', i.timeline) AND NOT (i.synchronous AND s.was_standby))::boolean AS restored,
    (s.timeline <> '' AND (i.timeline, i.synchronous) <> (s.timeline, s.synchronous))::boolean AS outdated
FROM installation i, this_server s;

-- +goose StatementBegin
CREATE FUNCTION refuse_if_restored() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM installation_state WHERE restored) THEN
        RAISE EXCEPTION 'this database may have lost commits: run firmquote stop-offers or confirm-move' USING ERRCODE = 'FQ001';
    END IF;
    RETURN NEW;
END $$;
-- +goose StatementEnd

-- The hold. A send writes its check first, and a signature, a decline or a use of a pre-approval spends a grant.
-- Servers pause their workers within a second; until then, no mail can record the attempt that must come before it.
CREATE TRIGGER hold BEFORE INSERT ON quotes EXECUTE FUNCTION refuse_if_restored();
CREATE TRIGGER hold BEFORE INSERT ON send_checks EXECUTE FUNCTION refuse_if_restored();
CREATE TRIGGER hold BEFORE INSERT ON grant_uses EXECUTE FUNCTION refuse_if_restored();
CREATE TRIGGER hold BEFORE INSERT ON pre_approvals EXECUTE FUNCTION refuse_if_restored();
CREATE TRIGGER hold BEFORE INSERT ON delivery_attempts EXECUTE FUNCTION refuse_if_restored();
CREATE TRIGGER hold BEFORE UPDATE ON offers FOR EACH ROW WHEN (NEW.booking = 'booked' AND OLD.booking <> 'booked')
    EXECUTE FUNCTION refuse_if_restored();

-- == Sessions and webhooks ==

ALTER TABLE sign_ins RENAME TO sessions;
ALTER TABLE webhook_tries RENAME TO webhook_attempts;

-- Set by an attempt that fails, and cleared by the next that succeeds.
ALTER TABLE webhook_endpoints ADD COLUMN retrying_since timestamptz;
UPDATE webhook_endpoints e SET retrying_since = latest.at
FROM (
    SELECT DISTINCT ON (d.endpoint_id) d.endpoint_id, a.at, a.status
    FROM webhook_attempts a JOIN webhook_deliveries d ON d.id = a.delivery_id
    ORDER BY d.endpoint_id, a.id DESC
) AS latest
WHERE latest.endpoint_id = e.id AND e.enabled AND latest.status NOT BETWEEN 200 AND 299;
