-- +goose Up

-- == Signers ==

ALTER TABLE offers
    ADD COLUMN signer_count integer NOT NULL DEFAULT 1 CHECK (signer_count BETWEEN 1 AND 5),
    -- The number of the latest turn. The first is the offer's own grant and delivery.
    ADD COLUMN turn integer NOT NULL DEFAULT 1,
    -- When the holder of that turn was last written to, and the seller at whose interval they are reminded.
    ADD COLUMN mailed_at timestamptz NOT NULL DEFAULT now(),
    ADD COLUMN seller_id text NOT NULL DEFAULT 'main';
CREATE INDEX offers_waiting ON offers (seller_id, mailed_at) WHERE state = 'delivered';
CREATE TRIGGER keep_turns BEFORE UPDATE OF turn, signer_count ON offers FOR EACH ROW
    WHEN (NEW.signer_count <> OLD.signer_count OR NEW.turn NOT IN (OLD.turn, OLD.turn + 1)
        OR NEW.turn <> OLD.turn AND NEW.state <> 'delivered')
    EXECUTE FUNCTION refuse_change();

-- Each link after an offer's first: for the next signer, or for a colleague whom a signer named in their place.
CREATE TABLE offer_turns (
    -- The delivery that mails the link has the same id.
    id uuid PRIMARY KEY,
    offer_id uuid NOT NULL REFERENCES offers,
    number integer NOT NULL CHECK (number > 1),
    -- The place in the terms' list of signers, from 1.
    position integer NOT NULL CHECK (position BETWEEN 1 AND 5),
    grant_id uuid NOT NULL UNIQUE REFERENCES grants,
    name text NOT NULL,
    email text NOT NULL,
    -- The holder of the turn before named this person.
    forwarded boolean NOT NULL,
    -- The address was outside the domains of the approved signer and of the customer's contacts.
    outside boolean NOT NULL CHECK (forwarded OR NOT outside),
    began_at timestamptz NOT NULL,
    UNIQUE (offer_id, number),
    CONSTRAINT forwarded_three_times_at_most CHECK (number - position BETWEEN 0 AND 3)
);
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON offer_turns EXECUTE FUNCTION refuse_change();
CREATE TRIGGER hold BEFORE INSERT ON offer_turns EXECUTE FUNCTION refuse_if_restored();

-- A code that was mailed to the holder of a link. The delivery that mails it has the same id.
CREATE TABLE signing_codes (
    id uuid PRIMARY KEY,
    grant_id uuid NOT NULL REFERENCES grants,
    -- Keyed by the secret key, since six digits are soon found from a plain hash.
    hmac bytea NOT NULL,
    wrong_tries integer NOT NULL DEFAULT 0 CHECK (wrong_tries BETWEEN 0 AND 5),
    -- A resend takes a link's earlier codes out of its total.
    counted boolean NOT NULL DEFAULT true,
    issued_at timestamptz NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON signing_codes (grant_id, issued_at);
-- A restored copy may have forgotten wrong tries.
CREATE TRIGGER hold BEFORE INSERT OR UPDATE ON signing_codes EXECUTE FUNCTION refuse_if_restored();

ALTER TABLE signatures
    ADD COLUMN position integer NOT NULL DEFAULT 1,
    ADD COLUMN turn integer NOT NULL DEFAULT 1,
    -- What stands behind the name. Before there were codes, it was only the link.
    ADD COLUMN proof text NOT NULL DEFAULT 'link' CHECK (proof IN ('link', 'code', 'paper')),
    -- Empty unless the offer had options.
    ADD COLUMN accepted_terms_hash text COLLATE "C" NOT NULL DEFAULT '',
    ADD COLUMN options text[] NOT NULL DEFAULT '{}',
    DROP CONSTRAINT signatures_pkey,
    ADD PRIMARY KEY (offer_id, position);

-- An offer is accepted by its last signature.
CREATE OR REPLACE VIEW accepted_offers AS
SELECT s.offer_id, o.quote_id, s.signed_at, q.currency,
    coalesce(a.terms_hash, s.terms_hash)::text AS terms_hash, coalesce(a.options, '{}')::text[] AS options,
    coalesce(a.net, q.net)::numeric AS net, coalesce(a.total, q.total)::numeric AS total
FROM signatures s JOIN offers o ON o.id = s.offer_id AND o.turn = s.turn JOIN quotes q ON q.id = o.quote_id
LEFT JOIN acceptances a ON a.offer_id = s.offer_id
WHERE o.state = 'signed';

-- == Attachments and paper ==

-- A PDF that someone uploaded. Its bytes wait here, and move to files once something uses it. From then on the row is a record.
CREATE TABLE uploaded_files (
    id uuid PRIMARY KEY,
    name text NOT NULL,
    size integer NOT NULL,
    sha256 text COLLATE "C" NOT NULL,
    uploaded_by uuid NOT NULL REFERENCES users,
    uploaded_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    unused_content bytea
);
ALTER TABLE uploaded_files ALTER COLUMN unused_content SET STORAGE EXTERNAL;
CREATE INDEX ON uploaded_files (sha256);
CREATE INDEX uploaded_files_unused ON uploaded_files (uploaded_by) WHERE unused_content IS NOT NULL;
CREATE TRIGGER keep BEFORE UPDATE OR DELETE ON uploaded_files FOR EACH ROW
    WHEN (OLD.unused_content IS NULL) EXECUTE FUNCTION refuse_change();
CREATE TRIGGER keep_all BEFORE TRUNCATE ON uploaded_files EXECUTE FUNCTION refuse_change();

-- Every file that a quote has had. Whoever sees the quote may read them.
CREATE TABLE quote_files (
    quote_id uuid NOT NULL REFERENCES quotes,
    file_id uuid NOT NULL REFERENCES uploaded_files,
    PRIMARY KEY (quote_id, file_id)
);
CREATE INDEX ON quote_files (file_id);
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON quote_files EXECUTE FUNCTION refuse_change();

-- Legal's library. A document is the versions that share a name, and the only change to one is to retire it.
CREATE TABLE library_versions (
    name text NOT NULL,
    version integer NOT NULL,
    file_id uuid NOT NULL UNIQUE REFERENCES uploaded_files,
    published_by uuid NOT NULL REFERENCES users,
    published_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    retired boolean NOT NULL DEFAULT false,
    PRIMARY KEY (name, version)
);
CREATE TRIGGER keep BEFORE DELETE OR TRUNCATE ON library_versions EXECUTE FUNCTION refuse_change();
CREATE TRIGGER guard BEFORE UPDATE ON library_versions FOR EACH ROW
    WHEN (OLD.retired OR (NEW.name, NEW.version, NEW.file_id, NEW.published_by, NEW.published_at) <>
                         (OLD.name, OLD.version, OLD.file_id, OLD.published_by, OLD.published_at))
    EXECUTE FUNCTION refuse_change();

CREATE VIEW library_documents AS
SELECT DISTINCT ON (v.name) v.name, v.version, v.file_id, v.retired FROM library_versions v ORDER BY v.name, v.version DESC;

-- The counts bound what an offer collects, and spare an offer that has none the reads.
ALTER TABLE offers
    ADD COLUMN question_count integer NOT NULL DEFAULT 0,
    ADD COLUMN paper_count integer NOT NULL DEFAULT 0,
    -- Settled at Send: whether the seller named countersigners then.
    ADD COLUMN countersigning text NOT NULL DEFAULT '' CHECK (countersigning IN ('', 'needed', 'done')),
    ADD CONSTRAINT never_booked_without_its_countersignature CHECK (NOT (booking = 'booked' AND countersigning = 'needed'));
CREATE TRIGGER keep_countersigning BEFORE UPDATE OF countersigning ON offers FOR EACH ROW
    WHEN ((OLD.countersigning, NEW.countersigning, OLD.booking)
        NOT IN (('', 'needed', ''), ('needed', 'done', 'pending'), ('needed', 'done', 'held')))
    EXECUTE FUNCTION refuse_change();
CREATE INDEX offers_to_countersign ON offers (id) WHERE countersigning = 'needed' AND booking <> '';
CREATE INDEX offers_live_with_questions_or_paper ON offers (id) WHERE ended_at IS NULL AND question_count + paper_count > 0;

CREATE TABLE countersignatures (
    offer_id uuid PRIMARY KEY REFERENCES offers,
    -- The accepted terms.
    terms_hash text COLLATE "C" NOT NULL REFERENCES terms,
    signer_id uuid NOT NULL REFERENCES users,
    signed_at timestamptz NOT NULL
);
CREATE INDEX ON countersignatures (signer_id);
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON countersignatures EXECUTE FUNCTION refuse_change();
CREATE TRIGGER hold BEFORE INSERT ON countersignatures EXECUTE FUNCTION refuse_if_restored();

ALTER TABLE offer_files DROP CONSTRAINT offer_files_kind_check, ADD CHECK (kind IN ('offer', 'signed', 'countersigned'));

-- A paper signature or a purchase order, as the account's owner recorded it. It accepts nothing until it is confirmed.
CREATE TABLE papers (
    id uuid PRIMARY KEY,
    offer_id uuid NOT NULL REFERENCES offers,
    number integer NOT NULL,
    file_id uuid NOT NULL REFERENCES uploaded_files,
    signer text NOT NULL CHECK (signer <> ''),
    purchase_order text NOT NULL,
    signed_on date NOT NULL,
    options text[] NOT NULL,
    recorded_by uuid NOT NULL REFERENCES users,
    recorded_at timestamptz NOT NULL,
    UNIQUE (offer_id, number),
    UNIQUE (id, recorded_by)
);
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON papers EXECUTE FUNCTION refuse_change();

CREATE TABLE paper_decisions (
    paper_id uuid PRIMARY KEY,
    confirmed boolean NOT NULL,
    recorded_by uuid NOT NULL,
    decided_by uuid NOT NULL REFERENCES users,
    reason text NOT NULL,
    decided_at timestamptz NOT NULL,
    FOREIGN KEY (paper_id, recorded_by) REFERENCES papers (id, recorded_by),
    CONSTRAINT confirmed_by_someone_else CHECK (NOT confirmed OR decided_by <> recorded_by)
);
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON paper_decisions EXECUTE FUNCTION refuse_change();

-- What the holder of a link asked, or asked to have changed.
CREATE TABLE customer_questions (
    id uuid PRIMARY KEY,
    offer_id uuid NOT NULL REFERENCES offers,
    number integer NOT NULL,
    turn integer NOT NULL,
    -- Names the form that was posted, so that posting it twice asks once.
    operation text NOT NULL,
    message text NOT NULL CHECK (message <> ''),
    asked_at timestamptz NOT NULL,
    UNIQUE (offer_id, number)
);
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON customer_questions EXECUTE FUNCTION refuse_change();

-- The delivery that mails a reply has its question's id.
CREATE TABLE question_replies (
    question_id uuid PRIMARY KEY REFERENCES customer_questions,
    message text NOT NULL CHECK (message <> ''),
    replied_by uuid NOT NULL REFERENCES users,
    replied_at timestamptz NOT NULL
);
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON question_replies EXECUTE FUNCTION refuse_change();

-- == Consent wordings ==

-- Legal's own consent wording for a language. An empty body stands for the built-in one.
-- Only the present wording is here: the company's history has each change, and a signature has the words that its signer saw.
CREATE TABLE consent_wordings (
    language text PRIMARY KEY,
    revision integer NOT NULL,
    body text NOT NULL
);

-- == Sellers ==

-- The company's legal entities. None is ever removed, since terms name them. 'main' is the first, whose zone is the company's.
CREATE TABLE sellers (
    id text PRIMARY KEY,
    name text NOT NULL DEFAULT '',
    address text NOT NULL DEFAULT '',
    tax_id text NOT NULL DEFAULT '',
    time_zone text NOT NULL DEFAULT 'UTC',
    color text NOT NULL DEFAULT '#1f4fd8' CHECK (color ~ '^#[0-9a-f]{6}$'),
    paper text NOT NULL DEFAULT 'A4' CHECK (paper IN ('A4', 'Letter')),
    logo bytea,
    -- The address that its offers come from. Empty means the server's own.
    sender text NOT NULL DEFAULT '',
    -- The legal template that a new quote starts with, by name. Empty means the first seller's.
    legal_template text NOT NULL DEFAULT '',
    -- The days between reminders to a signer. Zero means none.
    reminder_days integer NOT NULL CHECK (reminder_days >= 0)
);
CREATE TRIGGER keep BEFORE DELETE OR TRUNCATE OR UPDATE OF id ON sellers EXECUTE FUNCTION refuse_change();

-- An upgrade must not start mailing customers unasked, so a company that is already set up has no reminders.
INSERT INTO sellers (id, name, address, tax_id, time_zone, color, paper, logo, legal_template, reminder_days)
SELECT 'main', name, address, tax_id, time_zone, color, paper, logo, legal_template, CASE name WHEN '' THEN 3 ELSE 0 END FROM company;

ALTER TABLE company DROP COLUMN name, DROP COLUMN address, DROP COLUMN tax_id, DROP COLUMN time_zone,
    DROP COLUMN color, DROP COLUMN paper, DROP COLUMN logo, DROP COLUMN legal_template;

-- These change only under the authority lock.
CREATE TABLE seller_countersigners (
    seller_id text NOT NULL REFERENCES sellers,
    user_id uuid NOT NULL REFERENCES users,
    PRIMARY KEY (seller_id, user_id)
);
CREATE INDEX ON seller_countersigners (user_id);

ALTER TABLE customers ADD COLUMN seller_id text NOT NULL DEFAULT 'main' REFERENCES sellers,
    ADD COLUMN language text NOT NULL DEFAULT 'en';

-- As the terms have them. A foreign key would have every new quote lock the one row of its seller.
ALTER TABLE quotes ADD COLUMN seller_id text NOT NULL DEFAULT 'main', ADD COLUMN language text NOT NULL DEFAULT 'en';

-- The seller's sender when the offer was made, so that a repeated mail is the same mail.
ALTER TABLE offers ADD COLUMN from_address text NOT NULL DEFAULT '';

-- Every certificate that has been the seal's.
CREATE TABLE seal_certificates (
    sha256 text COLLATE "C" PRIMARY KEY,
    certificate bytea NOT NULL,
    added_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    CONSTRAINT hash_matches_bytes CHECK (sha256 = encode(sha256(certificate), 'hex'))
);
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON seal_certificates EXECUTE FUNCTION refuse_change();

-- The key that the installation made for itself, encrypted under the server's secret key. An operator's own is never stored.
CREATE TABLE seal_key (
    single boolean PRIMARY KEY DEFAULT true CHECK (single),
    certificate_sha256 text COLLATE "C" NOT NULL REFERENCES seal_certificates,
    encrypted_key bytea NOT NULL
);

-- The signed copies that are stored already have no seal, and stay as they are.
ALTER TABLE offer_files ADD COLUMN seal_sha256 text COLLATE "C" REFERENCES seal_certificates,
    ADD CONSTRAINT signed_copy_is_sealed CHECK ((kind = 'offer') = (seal_sha256 IS NULL)) NOT VALID;

-- receipt is the provider's id for what it last accepted. bounced stays set until a later attempt is accepted.
ALTER TABLE deliveries ADD COLUMN receipt text COLLATE "C" NOT NULL DEFAULT '', ADD COLUMN bounced boolean NOT NULL DEFAULT false;
CREATE INDEX deliveries_by_receipt ON deliveries (receipt) WHERE receipt <> '';

-- A bounce waits here until its delivery has been told, since it can arrive before we have recorded the receipt.
CREATE TABLE waiting_bounces (
    receipt text COLLATE "C" PRIMARY KEY,
    report text NOT NULL,
    received_at timestamptz NOT NULL DEFAULT clock_timestamp()
);

-- An offer has bounced if the mail of its latest turn has.
CREATE OR REPLACE VIEW offer_states AS
SELECT o.id, o.quote_id, o.note, o.link_opened_at, o.booking,
    (CASE WHEN o.state IN ('queued', 'unknown') AND EXISTS (SELECT FROM deliveries d WHERE d.id = o.id AND d.state = 'started')
        THEN 'started'
    WHEN o.state = 'delivered' AND (
        SELECT d.bounced FROM deliveries d
        WHERE d.id = CASE o.turn WHEN 1 THEN o.id ELSE (SELECT t.id FROM offer_turns t WHERE t.offer_id = o.id AND t.number = o.turn) END
    ) THEN 'bounced' ELSE o.state END)::text AS state
FROM offers o;
