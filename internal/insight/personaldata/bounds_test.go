package personaldata_test

import (
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "firmquote/test/testkit/apptest"
	"firmquote/test/testkit/dbtest"
)

func TestARoleThatMayOnlyReadCannotErase(t *testing.T) {
	t.Parallel()
	reader := dbtest.Unguarded(t, Start(t).Settings.DatabaseURL)
	_, err := reader.Exec(t.Context(), "SET ROLE pg_read_all_data")
	require.NoError(t, err)
	rows, err := reader.Query(t.Context(), `SELECT format('SELECT %s(NULL%s)', proname, repeat(', NULL', pronargs - 1))
		FROM pg_proc WHERE prosecdef AND pronamespace = 'public'::regnamespace`)
	require.NoError(t, err)
	calls, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(t, err)
	require.NotEmpty(t, calls)
	for _, call := range calls {
		_, err := reader.Exec(t.Context(), call)
		assert.ErrorContains(t, err, "may not erase", call)
	}
}

func TestASignerWhoIsEmptiedBehindFirmquotesBackIsFound(t *testing.T) {
	t.Parallel()
	w := Start(t)
	w.BookDeal(w.Rep.Write())
	settle(w)
	w.SQL(`SELECT ledger_erase(gen_random_uuid(), 'signatures/1', 'person', jsonb_agg(s)) FROM signatures s`)
	assert.Contains(t, strings.Join(w.Faults(), "\n"), "has lost its signer, though the quote was not erased")
	assert.Regexp(t, `the part person of the record \S+ in signatures was removed`, ledgerFaults(w))
}

func TestASignatureThatMentionsAnAddressWaitsForItsRetention(t *testing.T) {
	t.Parallel()
	w, person := Start(t), ann()
	deal := w.Cleared(w.Rep.Write())
	form := SigningForm(deal)
	form.Set("title", "Deputy of "+person.Email)
	w.Sign(w.Rep.Deliver(deal), form).Want(303)
	w.AwaitBooking(deal, "booked")

	done := erase(w, person)
	assert.Equal(t, [2]int{0, 1}, [2]int{done.Erased, done.Retained})
	assert.Equal(t, 1, count(w, `SELECT count(*) FROM signatures WHERE name = $1`, form.Get("name")))
	w.WantSound()
}
