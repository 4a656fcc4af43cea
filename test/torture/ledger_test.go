package torture

import (
	"net/http"
	"os"
	"path/filepath"

	"github.com/stretchr/testify/require"

	"firmquote/internal/api"
	"firmquote/test/testkit/apptest"
)

func (c *client) readLedger() (state api.Ledger) {
	op := c.begin("read", auditor, "")
	decode(op, c.perform(op, get("/ledger")), &state)
	return state
}

// keepCheckpoint is an auditor noting the key and the latest checkpoint. It returns them as flags for verify.
func (r *rig) keepCheckpoint() []string {
	c := r.newClient()
	apptest.Until(r.t, true, func() bool { return c.readLedger().Size > 0 })
	got := c.perform(c.begin("read", auditor, ""), get("/ledger/checkpoint"))
	require.Equal(r.t, http.StatusOK, got.status)
	path := filepath.Join(r.t.TempDir(), "checkpoint.txt")
	require.NoError(r.t, os.WriteFile(path, got.body, 0o600))
	return []string{"--checkpoint", path, "--key", c.readLedger().VerifierKey}
}

// awaitLedger waits until every record is in the tree, which shows that no fault has left the ledger refusing to sign.
func (r *rig) awaitLedger() {
	c := r.newClient()
	// A long run may leave more than one wait's worth, so the tree need only keep growing.
	for state := c.readLedger(); state.Size == 0 || state.Pending > 0; {
		before := state.Size
		apptest.Until(r.t, true, func() bool {
			state = c.readLedger()
			return state.Size > before || state.Size > 0 && state.Pending == 0
		})
	}
}
