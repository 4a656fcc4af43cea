package ledger_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/mod/sumdb/tlog"

	"firmquote/internal/api"
	"firmquote/internal/org/installation"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/ledger"
	. "firmquote/test/testkit/apptest"
)

func holding(checkpoints ...ledger.Checkpoint) (held ledger.Held) {
	for _, checkpoint := range checkpoints {
		held.Checkpoints = append(held.Checkpoints, ledger.HeldCheckpoint{Name: "the kept checkpoint", Signed: checkpoint.Signed})
	}
	return held
}

func sound(w *World, held ledger.Held) ledger.Report {
	w.T.Helper()
	report, faults := w.CheckLedger(held)
	require.Empty(w.T, faults)
	return report
}

func faultsOf(w *World, held ledger.Held) string {
	w.T.Helper()
	_, faults := w.CheckLedger(held)
	return strings.Join(faults, "\n")
}

func verifierKey(w *World) string {
	return As[api.Ledger](w.Auditor.Call("GET", "/ledger", nil).Want(200)).VerifierKey
}

// windBack drops the ledger's leaves and checkpoints past one, and the comments that they were of.
func windBack(w *World, to ledger.Checkpoint) {
	w.Tamper(`WITH leaves AS (DELETE FROM ledger_leaves WHERE position >= $1),
		checkpoints AS (DELETE FROM ledger_checkpoints WHERE size > $1)
		DELETE FROM events WHERE type = 'comment'`, to.Size)
}

func comment(w *World, q Quote, words string) {
	w.Rep.Call("POST", q.Path()+"/comments", JSON{"comment": words}).Want(201)
}

func TestTheLedgerNeedsNoSetUp(t *testing.T) {
	t.Parallel()
	w := Start(t)
	w.Approved()
	checkpoint := w.Checkpoint()

	state := As[api.Ledger](w.Auditor.Call("GET", "/ledger", nil).Want(200))
	assert.Equal(t, [2]int64{checkpoint.Size, 0}, [2]int64{state.Size, state.Pending})
	served, err := ledger.OpenCheckpoint(string(w.Auditor.Call("GET", "/ledger/checkpoint", nil).Want(200).Body), state.VerifierKey)
	require.NoError(t, err)
	assert.Equal(t, checkpoint, served)
	assert.EqualValues(t, checkpoint.Size, sound(w, holding(checkpoint)).Leaves)
	w.Rep.Call("GET", "/ledger", nil).Want(403)
}

func TestManyWritersAndDrainersLoseNoRecord(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q, first := w.Rep.Write(), w.Checkpoint()
	var running sync.WaitGroup
	for writer := range 4 {
		running.Go(func() {
			for i := range 15 {
				comment(w, q, fmt.Sprint(writer, i))
				_, err := w.Ledger.Drain(t.Context())
				assert.NoError(t, err)
			}
		})
	}
	running.Wait()
	last := w.Checkpoint()
	assert.Equal(t, first.Size+60, last.Size)

	stored := ledger.Hashes(t.Context(), w.Store.Queries, sound(w, holding(first, last)).Tree().ID)
	proof, err := tlog.ProveTree(last.Size, first.Size, stored)
	require.NoError(t, err)
	require.NoError(t, tlog.CheckTree(proof, last.Size, last.Root, first.Size, first.Root))
}

func TestARecordIsCommittedToBeforeItHasItsPlace(t *testing.T) {
	t.Parallel()
	w := Start(t)
	w.Manager.Approve(w.Rep.Write(), JSON{"comment": "Fine, this once"}).Want(201)
	w.Tamper(`UPDATE approvals SET comment = 'Fine, always'`)
	w.Checkpoint()
	assert.Regexp(t, `^Q-\d+: the record \S+ in approvals was changed after it was written, in its words$`, faultsOf(w, ledger.Held{}))
}

func TestALedgerThatWasWoundBackFailsOnlyAgainstAKeptCheckpoint(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q, early := w.Rep.Write(), w.Checkpoint()
	comment(w, q, "The customer wants a side letter")
	kept := w.Checkpoint()

	windBack(w, early)
	sound(w, holding(early))
	assert.Contains(t, faultsOf(w, holding(kept)), "does not extend the kept checkpoint, which covers")
	comment(w, q, "Nothing to see")
	comment(w, q, "Still nothing")
	w.Checkpoint()
	assert.Contains(t, faultsOf(w, holding(kept)), "are not those that were signed for")
}

func TestAServerSignsNothingOverARewrittenTree(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q := w.Rep.Write()
	w.Checkpoint()
	w.Tamper(`UPDATE ledger_leaves SET hashes = overlay(hashes PLACING sha256('') FROM length(hashes) - 31)`)
	comment(w, q, "One more")
	_, err := w.Ledger.Drain(t.Context())
	require.ErrorIs(t, err, ledger.ErrTampered)
	assert.Contains(t, faultsOf(w, ledger.Held{}), "was changed at or before leaf 0")
}

func TestAChangedRecordCannotBeFiledAgain(t *testing.T) {
	t.Parallel()
	w := Start(t)
	comment(w, w.Rep.Write(), "As it was said")
	w.Checkpoint()
	w.Tamper(`CREATE TABLE kept AS SELECT * FROM events WHERE type = 'comment'; DELETE FROM events WHERE type = 'comment'`)
	w.Tamper(`ALTER TABLE kept OWNER TO ` + w.Store.Pool.Config().ConnConfig.User)
	w.SQL(`INSERT INTO events OVERRIDING SYSTEM VALUE SELECT id, quote_id, subject, type, actor_id, '{"comment": "Other"}', at FROM kept`)
	w.Checkpoint()
	assert.Contains(t, faultsOf(w, ledger.Held{}), "in events was changed after it was written")
}

func TestAnotherLedgersKeyAndCheckpointAreRefused(t *testing.T) {
	t.Parallel()
	w, other := Start(t), Start(t)
	w.Checkpoint()
	sound(w, ledger.Held{Key: verifierKey(w)})
	assert.Contains(t, faultsOf(w, ledger.Held{Key: verifierKey(other)}), "has never had the key")
	assert.Contains(t, faultsOf(w, holding(other.Checkpoint())), "signed by another key")
}

func TestAChangeOfSecretKeyIsSignedByBothKeys(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q, before := w.Rep.Write(), w.Checkpoint()
	held := holding(before)
	held.Key = verifierKey(w)

	second := &ledger.Service{Store: w.Store, SecretKey: "the second key"}
	require.NoError(t, second.Register(t.Context(), w.Settings.SecretKey))
	comment(w, q, "Under the second key")
	_, err := w.Ledger.Drain(t.Context())
	require.ErrorIs(t, err, ledger.ErrKeyReplaced, "a server that still has the old key")
	require.NoError(t, second.Work(t.Context()))
	report := sound(w, held)
	assert.Len(t, report.Keys, 2)
	assert.Empty(t, report.LostKeys)

	third := &ledger.Service{Store: w.Store, SecretKey: "the third key"}
	require.NoError(t, third.Register(t.Context(), ""))
	require.NoError(t, third.Work(t.Context()))
	assert.Contains(t, faultsOf(w, held), "does not vouch for the later key")
	held.Key = verifierKey(w)
	assert.Len(t, sound(w, held).LostKeys, 1)
}

func TestARestoreThatLostRecordsBeginsANewTree(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q, backedUp := w.Rep.Write(), w.Checkpoint()
	comment(w, q, "Lost with the disk")
	lost := w.Checkpoint()
	windBack(w, backedUp)
	w.SQL(`UPDATE installation SET place = 'elsewhere'`)
	_, err := w.Ledger.Drain(t.Context())
	require.ErrorContains(t, err, "restored", "a held copy signs nothing")

	_, err = installation.Recover(t.Context(), w.Store, "The disk failed")
	require.NoError(t, err)
	after := w.Checkpoint()
	assert.NotEqual(t, lost.Origin, after.Origin)
	report := sound(w, holding(backedUp, after))
	assert.Equal(t, backedUp.Signed, report.Tree().Follows)
	assert.Equal(t, []string{"ledger_notes/1"}, column(t, w.Store, `SELECT DISTINCT kind FROM ledger_leaves WHERE position = 0`))
	assert.Contains(t, faultsOf(w, holding(lost)), "that a restore had lost records")
}

func TestATakeoverResumesAndHappensOnce(t *testing.T) {
	t.Parallel()
	w := Start(t)
	w.Checkpoint()
	const older = `INSERT INTO events (subject, type, detail) SELECT 'company', 'company-change', '{}' FROM generate_series(1, $1)`
	w.Tamper(older, 3)
	assert.Contains(t, faultsOf(w, ledger.Held{}), "in events is not in the ledger")

	// The owner opens the takeover again, part of the way through, to have the three entered.
	w.SQL(`INSERT INTO ledger_takeovers SELECT 'events/1', jsonb_build_object('id', max(id) - 2) FROM events`)
	w.Checkpoint()
	faults := faultsOf(w, ledger.Held{})
	assert.Equal(t, 1, strings.Count(faults, "is not in the ledger"), "it went on from its place")
	assert.Equal(t, 2, strings.Count(faults, "was entered as older than the ledger"))
}

func TestAnErasedPartLeavesTheRestChecked(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q := w.Rep.Write()
	w.Manager.Approve(q, JSON{"comment": "Ann asked nicely"}).Want(201)
	kept := w.Checkpoint()
	comment(w, q, "Ann again, still in the queue")
	w.EraseWords(q, "approvals", "events")
	w.Checkpoint()
	assert.Empty(t, column(t, w.Store, `SELECT comment FROM approvals WHERE comment <> '' UNION SELECT type FROM events
		WHERE detail::text LIKE '%Ann %'`))
	assert.Equal(t, 4, sound(w, holding(kept)).ErasedParts)

	_, err := w.Store.Pool.Exec(t.Context(), `UPDATE approvals SET comment = 'Other words'`)
	require.ErrorContains(t, err, "records are kept as they were written")
	w.Tamper(`UPDATE approvals SET comment = 'Other words'`)
	assert.Contains(t, faultsOf(w, ledger.Held{}), "no erasure accounts for that")
	w.Tamper(`UPDATE approvals SET comment = '', entry_limit = 99`)
	assert.Contains(t, faultsOf(w, ledger.Held{}), "was changed after it was written, in its facts")
}

func TestAnEncodingIsTheSameInEverySession(t *testing.T) {
	t.Parallel()
	w := Start(t)
	w.SellYearly()
	w.NewContract()
	require.NoError(t, db.Do(t.Context(), w.Store, func(tx *db.Tx) error {
		rows, err := tx.Query(t.Context(), `SELECT set_config('TimeZone', 'Asia/Kathmandu', true),
			set_config('DateStyle', 'SQL, DMY', true),
			set_config('bytea_output', 'escape', true), set_config('extra_float_digits', '-5', true)`)
		require.NoError(t, err)
		rows.Close()
		_, err = ledger.Verify(t.Context(), tx, ledger.Held{}, ledger.Watcher{Fault: func(problem string) { t.Error(problem) }})
		return err
	}))
}

func TestARoleOrAHoldThatIsChangedUnseenIsFound(t *testing.T) {
	t.Parallel()
	w := Start(t)
	w.Finance.Hold(true)
	w.WantSound()
	w.Tamper(`UPDATE customers SET on_hold = false; UPDATE users SET roles = '{rep,vp}' WHERE email = 'rep@example.com'`)
	assert.ElementsMatch(t, []string{
		"the holds on the customer C-88 are not those last recorded",
		"the address, name, roles or manager of rep@example.com are not those last recorded",
	}, w.Faults())
}

func TestAuthorityThatWasEndedAndIsBroughtBackUnseenIsFound(t *testing.T) {
	t.Parallel()
	w := Start(t)
	cover, given := w.Rep2.GoAway(w.Rep), w.PreApproval()
	w.Rep2.CancelDelegation(cover).Want(200)
	w.Finance.StopPreApproval(given).Want(200)
	w.WantSound()
	w.Tamper(`UPDATE delegations SET cancelled_at = NULL; UPDATE grants SET state = 'open'`)
	assert.ElementsMatch(t, []string{
		fmt.Sprintf("the delegation %s was cancelled, and stands again", cover.ID),
		fmt.Sprintf("the pre-approval %s was stopped, and is open again", given.ID),
	}, w.Faults())
}

func TestASentQuoteCannotBeRenumberedUnseen(t *testing.T) {
	t.Parallel()
	w := Start(t)
	w.Rep.Deliver(w.Rep.Write(Seats(1, "0")))
	w.Tamper(`UPDATE quotes SET number = DEFAULT`)
	assert.Contains(t, faultsOf(w, ledger.Held{}), "in offers was changed after it was written")
}

func TestASchemaThatCouldMisleadVerifyIsAFault(t *testing.T) {
	t.Parallel()
	w := Start(t)
	w.SQL(`CREATE FUNCTION to_json(text) RETURNS json LANGUAGE sql RETURN pg_catalog.to_json($1);
		ALTER TABLE rejections RENAME TO kept; CREATE VIEW rejections AS SELECT * FROM kept`)
	faults := faultsOf(w, ledger.Held{})
	assert.Contains(t, faults, "a function to_json shadows")
	assert.Contains(t, faults, "rejections is no longer a plain table")
}

func TestADelegationThatNobodyCancelledIsFound(t *testing.T) {
	t.Parallel()
	w := Start(t)
	cover := w.Rep2.GoAway(w.Rep)
	w.Tamper(`UPDATE delegations SET cancelled_at = now()`)
	assert.Equal(t, []string{fmt.Sprintf("the delegation %s is marked as cancelled, and nobody cancelled it", cover.ID)}, w.Faults())
}

func TestAFaultBeginsWithItsQuotesNumber(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q := w.BookDeal(w.Rep.Write())
	w.Tamper(`UPDATE signatures SET title = 'Chair'; UPDATE events SET actor_id = NULL WHERE type = 'revision'; DELETE FROM offer_endings`)
	_, faults := w.CheckLedger(ledger.Held{})
	require.Len(t, faults, 3)
	for _, fault := range faults {
		assert.Regexp(t, "^"+q.Number+": the record ", fault)
	}
}
