package records

import (
	"fmt"
	"strings"
)

// InstallSQL sets up what follows from Kinds: a trigger on each table, and the one function that can erase a part.
// It runs after the migrations, in one transaction, and may run again.
func InstallSQL() string {
	var script strings.Builder
	for _, kind := range Kinds {
		script.WriteString(kind.triggerSQL())
	}
	for _, kind := range Kinds {
		script.WriteString(kind.takeoverSQL())
	}
	return script.String() + eraseSQL()
}

func (k Kind) triggerSQL() string {
	trigger := "TRIGGER ledger AFTER INSERT ON " + k.Table
	if k.AtCommit {
		trigger = "CONSTRAINT " + trigger + " INITIALLY DEFERRED"
	}
	return fmt.Sprintf(`
CREATE OR REPLACE FUNCTION ledger_file_%[1]s() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE fresh uuid[] := %[2]s;
BEGIN
    IF %[3]s THEN
        INSERT INTO ledger_queue (%[4]s) VALUES (%[5]s);
    END IF;
    RETURN NULL;
END $$;
DROP TRIGGER IF EXISTS ledger ON %[1]s;
CREATE %[6]s FOR EACH ROW EXECUTE FUNCTION ledger_file_%[1]s();
`, k.Table, k.SaltsSQL(), k.WhereSQL(), QueueColumns, k.QueueSQL(), trigger)
}

// takeoverSQL opens a kind's one takeover, and ends it at once if the table has nothing to take over.
func (k Kind) takeoverSQL() string {
	if k.Table == Notes.Table {
		return "" // the ledger's own table is never older than its trigger
	}
	return fmt.Sprintf(`
WITH unknown AS (
    SELECT EXISTS (SELECT FROM %[2]s) AS has_rows
    WHERE NOT EXISTS (SELECT FROM ledger_notes WHERE type = 'takeover' AND subject = '%[1]s')
        AND NOT EXISTS (SELECT FROM ledger_takeovers WHERE kind = '%[1]s')
), opened AS (INSERT INTO ledger_takeovers (kind) SELECT '%[1]s' FROM unknown WHERE has_rows)
INSERT INTO ledger_notes (type, subject, body) SELECT 'takeover', '%[1]s', '' FROM unknown WHERE NOT has_rows;
`, k.Name(), k.Table)
}

// eraseSQL runs as the tables' owner, so a role that cannot change a record can still empty an erasable part, on record.
func eraseSQL() string {
	var cases strings.Builder
	for _, kind := range Kinds {
		for i, part := range kind.Erasable {
			fmt.Fprintf(&cases, `
    WHEN '%[1]s %[2]s' THEN
        salt := %[3]d;
        WITH emptied AS (
            UPDATE %[4]s AS new SET %[5]s
            WHERE (%[6]s) IN (SELECT %[7]s FROM jsonb_populate_recordset(NULL::%[4]s, chosen) c) RETURNING %[8]s AS key
        ) SELECT array_agg(key) INTO keys FROM emptied;`,
				kind.Name(), part.Name, i+2, kind.Table, part.Erase, kind.KeyColumns("new."), kind.KeyColumns("c."), kind.KeySQL())
		}
	}
	return `
CREATE OR REPLACE FUNCTION ledger_erase(erasure uuid, of_kind text, of_part text, chosen jsonb) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    salt integer;
    keys text[];
BEGIN
    PERFORM begin_erasing(erasure);
    PERFORM pg_advisory_xact_lock(hashtext('firmquote.ledger'));
    CASE of_kind || ' ' || of_part` + cases.String() + `
    END CASE;
    UPDATE ledger_queue SET salts[salt] = NULL WHERE kind = of_kind AND key = ANY(keys);
    UPDATE ledger_leaves SET salts[salt] = NULL WHERE kind = of_kind AND key = ANY(keys);
    PERFORM set_config('firmquote.erasing', '', true);
    INSERT INTO erased_parts (kind, key, part, erasure_id) SELECT of_kind, unnest(keys), of_part, erasure ON CONFLICT DO NOTHING;
    RETURN coalesce(cardinality(keys), 0);
END $$;
DO $$ BEGIN
    EXECUTE format('ALTER FUNCTION ledger_erase SET search_path = %I, pg_temp', current_schema());
END $$;
`
}
