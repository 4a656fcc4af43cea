-- +goose Up

-- == Accepted terms ==

-- What a customer took of an offer that had options. An offer without any is accepted as it stands, and has no row here.
CREATE TABLE acceptances (
    offer_id uuid PRIMARY KEY REFERENCES offers,
    terms_hash text COLLATE "C" NOT NULL REFERENCES terms,
    options text[] NOT NULL,
    -- Worked out from the accepted terms, for lists and reports.
    currency text NOT NULL,
    net numeric NOT NULL,
    total numeric NOT NULL
);
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON acceptances EXECUTE FUNCTION refuse_change();

-- What each signature accepted, whether or not its offer had options. A signed quote never changes, so it still has the offer's terms.
CREATE VIEW accepted_offers AS
SELECT s.offer_id, o.quote_id, s.signed_at, q.currency,
    coalesce(a.terms_hash, s.terms_hash)::text AS terms_hash, coalesce(a.options, '{}')::text[] AS options,
    coalesce(a.net, q.net)::numeric AS net, coalesce(a.total, q.total)::numeric AS total
FROM signatures s JOIN offers o ON o.id = s.offer_id JOIN quotes q ON q.id = o.quote_id
LEFT JOIN acceptances a ON a.offer_id = s.offer_id;

-- == Contracts ==

-- What a customer has signed. It changes only under the customer's lock.
CREATE TABLE contracts (
    id uuid PRIMARY KEY,
    number bigint NOT NULL GENERATED ALWAYS AS IDENTITY (START WITH 1001) UNIQUE,
    customer_id text NOT NULL REFERENCES customers,
    currency text NOT NULL,
    -- Its first and last days.
    start_date date NOT NULL,
    end_date date NOT NULL CHECK (end_date >= start_date),
    version integer NOT NULL DEFAULT 1,
    -- Whether anything recurs on its last day, so that there is something to renew.
    renewable boolean NOT NULL,
    renews_id uuid UNIQUE REFERENCES contracts,
    renewed_by_id uuid REFERENCES contracts
);
CREATE INDEX ON contracts (customer_id, number);
CREATE INDEX contracts_to_renew ON contracts (end_date, number) WHERE renewable AND renewed_by_id IS NULL;
CREATE TRIGGER keep BEFORE DELETE OR TRUNCATE OR UPDATE OF id, customer_id, currency, start_date, end_date, renews_id ON contracts
    EXECUTE FUNCTION refuse_change();
-- A contract moves one version at a time, and not at all once it is renewed.
CREATE TRIGGER guard BEFORE UPDATE ON contracts FOR EACH ROW
    WHEN (OLD.renewed_by_id IS NOT NULL OR NEW.version - OLD.version NOT IN (0, 1)) EXECUTE FUNCTION refuse_change();

-- One booking. The first version is a new deal or a renewal, and each later one an amendment.
CREATE TABLE contract_versions (
    contract_id uuid NOT NULL REFERENCES contracts,
    version integer NOT NULL,
    kind text NOT NULL CHECK (kind IN ('new', 'amendment', 'renewal')),
    -- The quote's price lists are those that priced it.
    quote_id uuid NOT NULL UNIQUE REFERENCES quotes,
    offer_id uuid NOT NULL REFERENCES offers,
    -- The accepted terms, and their net in the contract's currency.
    terms_hash text COLLATE "C" NOT NULL REFERENCES terms,
    net numeric NOT NULL,
    signed_at timestamptz NOT NULL,
    booked_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    -- The annual recurring value on the day that the version starts. Before a renewal, it is that of the old contract's last day.
    annual_before numeric NOT NULL,
    annual_after numeric NOT NULL,
    -- The worth of one unit of the contract's currency in the company's, at booking. Null if the policy had no rate.
    company_currency text NOT NULL,
    rate numeric,
    PRIMARY KEY (contract_id, version),
    CHECK (version >= 1 AND (version > 1) = (kind = 'amendment'))
);
CREATE INDEX ON contract_versions (signed_at);
CREATE TRIGGER keep BEFORE UPDATE OR DELETE OR TRUNCATE ON contract_versions EXECUTE FUNCTION refuse_change();
ALTER TABLE contracts ADD CONSTRAINT version_is_on_record FOREIGN KEY (id, version)
    REFERENCES contract_versions DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE quotes
    ADD COLUMN kind text NOT NULL DEFAULT 'new' CHECK (kind IN ('new', 'amendment', 'renewal')),
    -- The contract that the quote amends or renews. Once it is booked, the one that it is a version of.
    ADD COLUMN contract_id uuid REFERENCES contracts,
    ADD CHECK (kind = 'new' OR contract_id IS NOT NULL);
CREATE INDEX ON quotes (contract_id, number) WHERE kind <> 'new';
CREATE TRIGGER keep_contract BEFORE UPDATE OF kind, contract_id ON quotes FOR EACH ROW
    WHEN (NEW.kind <> OLD.kind OR OLD.status <> 'signed' AND NEW.contract_id IS DISTINCT FROM OLD.contract_id)
    EXECUTE FUNCTION refuse_change();

-- The contract that the offer amends or renews.
ALTER TABLE offers ADD COLUMN contract_id uuid REFERENCES contracts;
CREATE UNIQUE INDEX one_offer_out_for_each_contract ON offers (contract_id)
    WHERE contract_id IS NOT NULL AND (ended_at IS NULL OR booking IN ('pending', 'held'));
CREATE TRIGGER keep_contract BEFORE UPDATE OF contract_id ON offers EXECUTE FUNCTION refuse_change();
