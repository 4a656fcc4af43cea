package personaldata_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"firmquote/internal/insight/audit"
	"firmquote/internal/platform/ledger"
	. "firmquote/test/testkit/apptest"
	"firmquote/test/testkit/stranger"
)

func ledgerFaults(w *World) string {
	w.T.Helper()
	_, faults := w.CheckLedger(ledger.Held{})
	return strings.Join(faults, "\n")
}

// besideAnErasure leaves one erasure on record, and an approved quote that it did not touch.
func besideAnErasure(t *testing.T) (*World, Quote) {
	w, person := Start(t), ann()
	w.Rep.Write(to(person))
	erase(w, person)
	kept := w.Rep.Write()
	w.Manager.Approve(kept, JSON{"comment": "Only this once"}).Want(201)
	settle(w)
	w.Checkpoint()
	return w, kept
}

const (
	eraseApproval = `SELECT ledger_erase((SELECT id FROM erasures), 'approvals/1', 'words', jsonb_agg(a)) FROM approvals a`
	eraseQuote    = `SELECT erase_quotes((SELECT id FROM erasures), ARRAY(SELECT id FROM quotes))`
	// The owner can take the bounds out of the functions that erase.
	liftBounds = `CREATE OR REPLACE FUNCTION begin_erasing(erasure uuid) RETURNS void LANGUAGE sql
		AS $$ SELECT set_config('firmquote.erasing', 'on', true) $$`
)

func TestAnErasureOnRecordCanRemoveNoMore(t *testing.T) {
	t.Parallel()
	w, _ := besideAnErasure(t)
	for _, statement := range []string{
		eraseApproval, eraseQuote, `SELECT erase_terms(id, '{}', '{}') FROM erasures`, `SELECT erase_files(id, '{}') FROM erasures`,
	} {
		_, err := w.Store.Pool.Exec(t.Context(), statement)
		assert.ErrorContains(t, err, "can remove no more", statement)
	}
	w.WantSound()
}

func TestWhatTheOwnerAddsToAnErasureIsNamed(t *testing.T) {
	t.Parallel()
	for name, statement := range map[string]string{"a part": eraseApproval, "a quote": eraseQuote} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, kept := besideAnErasure(t)
			named := `the part words of the record \S+ in approvals was removed`
			if statement == eraseQuote {
				named = fmt.Sprintf(`the content \(quote %s\) of the quote %s was removed`, kept.TermsHash, kept.ID)
			}
			w.SQL(liftBounds)
			w.SQL(statement)
			assert.Regexp(t, named, ledgerFaults(w))

			zipped := w.Auditor.Call("GET", kept.Path()+"/evidence.zip", nil).Want(200).Body
			var faults string
			_, err := audit.VerifyArchive(bytes.NewReader(zipped), int64(len(zipped)), w.VerifierKey(), audit.Watcher{
				Fault: func(fault audit.Fault) { faults += fault.String() + "\n" },
			})
			require.NoError(t, err)
			assert.Regexp(t, named, faults)
			require.ErrorContains(t, stranger.Check(zipped, w.VerifierKey()), "its erasure does not list")

			w.Tamper(`UPDATE erasures SET listed = ARRAY(SELECT concat_ws('/', kind, key, part) FROM erased_parts
				UNION ALL SELECT concat_ws('/', quote_id, kind, sha256) FROM erased_contents)`)
			assert.Regexp(t, named, ledgerFaults(w), "a list that was rewritten accounts for nothing")
		})
	}
}
