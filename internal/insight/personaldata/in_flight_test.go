package personaldata_test

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/sales/quote"
	. "firmquote/test/testkit/apptest"
)

// eraseDuring erases a person while a call has read what it copies, and waits to write to a table.
func eraseDuring(w *World, person terms.Recipient, table string, call func() Answer) {
	w.T.Helper()
	settle(w)
	holder, err := w.Store.Pool.Begin(w.T.Context())
	require.NoError(w.T, err)
	defer holder.Rollback(w.T.Context()) //nolint:errcheck // it only held a lock
	_, err = holder.Exec(w.T.Context(), "LOCK TABLE "+table+" IN SHARE MODE")
	require.NoError(w.T, err)

	var answers [2]Answer
	var answered atomic.Int32
	var running sync.WaitGroup
	for i, act := range []func() Answer{call, func() Answer { return w.Admin.Erase(person.Email) }} {
		running.Go(func() {
			answers[i] = act()
			answered.Add(1)
		})
		Until(w.T, true, func() bool {
			waiting := count(w, `SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`)
			return waiting+int(answered.Load()) > i
		})
	}
	require.NoError(w.T, holder.Commit(w.T.Context()))
	running.Wait()
	if answers[0].Status >= 300 {
		answers[0].WantReason(reason.StoreBusy) // on a slow machine it gives up waiting
	}
	if answers[1].Status != 201 {
		answers[1].WantReason(reason.StoreBusy)
		erase(w, person)
	}
}

func TestWorkInFlightDoesNotPutAnErasedPersonBack(t *testing.T) {
	t.Parallel()
	forPerson := func(person terms.Recipient) JSON {
		return JSON{"lines": []JSON{{"description": "A workshop for " + person.Email, "quantity": "1", "unitPrice": "100"}}}
	}
	for name, story := range map[string]func(*World, terms.Recipient){
		"a copy": func(w *World, person terms.Recipient) {
			q := w.Rep.Write(to(person))
			eraseDuring(w, person, "revisions", func() Answer { return w.Rep.Call("POST", q.Path()+"/copies", JSON{}) })
		},
		"a new template": func(w *World, person terms.Recipient) {
			q := w.Rep.Write(forPerson(person))
			eraseDuring(w, person, "quote_templates", func() Answer {
				return w.Rep.Call("POST", q.Path()+"/templates", JSON{"name": "Workshop"})
			})
		},
		"a quote from a template": func(w *World, person terms.Recipient) {
			q := w.Rep.Write(forPerson(person))
			template := As[quote.Template](w.Rep.Call("POST", q.Path()+"/templates", JSON{"name": "Workshop"}).Want(201))
			eraseDuring(w, person, "revisions", func() Answer {
				forOther := JSON{"customerId": Customer, "recipient": Person("Bob")}
				return w.Rep.Call("POST", "/quote-templates/"+template.ID.String()+"/quotes", forOther)
			})
		},
		"a renewal": func(w *World, person terms.Recipient) {
			w.SellYearly()
			w.KeepDealsFor(0)
			id := w.NewContract(to(person), endedLongAgo())
			eraseDuring(w, person, "revisions", func() Answer { return w.Rep.Call("POST", ContractPath(id)+"/renewals", JSON{}) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, person := Start(t), ann()
			story(w, person)
			assert.Empty(t, tablesHolding(w, person.Email))
			w.WantSound()
		})
	}
}

// writeAtCommit makes a table whose lock stops a new revision only once all its statements have run.
const writeAtCommit = `DO $do$ BEGIN
	CREATE TABLE commits ();
	CREATE FUNCTION note_commit() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN INSERT INTO commits DEFAULT VALUES; RETURN NULL; END $$;
	CREATE CONSTRAINT TRIGGER note_commit AFTER INSERT ON revisions INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note_commit();
END $do$`

func TestADraftInFlightDoesNotKeepAnErasedPersonFromItsCustomersDetails(t *testing.T) {
	t.Parallel()
	create := func(w *World, _ Quote) func() Answer {
		return func() Answer { return w.Rep.Call("POST", "/quotes", Draft()) }
	}
	refresh := func(w *World, q Quote) func() Answer {
		shown := JSON{"termsHash": As[quote.Newer](w.Rep.Call("GET", q.Path()+"/newer", nil).Want(200)).TermsHash}
		return func() Answer { return w.Rep.Call("POST", q.Path()+"/newer", shown, "If-Match", q.ETag) }
	}
	for name, story := range map[string]struct {
		field, waitsFor string
		call            func(*World, Quote) func() Answer
	}{
		"a new quote that is not yet written":   {"address", "revisions", create},
		"a new quote that is not yet committed": {"address", "commits", create},
		"a new quote with the tax note":         {"taxNote", "revisions", create},
		"newer data that is not yet written":    {"address", "revisions", refresh},
		"newer data that is not yet committed":  {"taxNote", "commits", refresh},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, person := Start(t), ann()
			earlier := w.Rep.Write()
			w.Finance.Call("PUT", "/customers/"+Customer, JSON{"name": "Northwind Ltd", story.field: "Care of " + person.Email}).Want(200)
			w.SQL(writeAtCommit)
			eraseDuring(w, person, story.waitsFor, story.call(w, earlier))
			assert.Empty(t, tablesHolding(w, person.Email))
			w.WantSound()
		})
	}
}
