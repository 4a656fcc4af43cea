package proctest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"firmquote/internal/platform/db"
	"firmquote/internal/platform/postgres"
)

// Postgres is a durable server of the test's own, which it may stop, crash and start again.
type Postgres struct {
	// URL is the same after a restart.
	URL string

	t        testing.TB
	dir      string
	settings map[string]string
	server   *postgres.Server
	oldLogs  string
}

// StartPostgres runs a new server, with Firmquote's schema, until the test ends.
func StartPostgres(t testing.TB) *Postgres {
	t.Helper()
	p := newPostgres(t)
	p.Start()
	require.NoError(t, db.Migrate(t.Context(), p.URL))
	return p
}

func newPostgres(t testing.TB) *Postgres {
	// Not t.TempDir, which under root is closed to the user that PostgreSQL runs as.
	dir, err := os.MkdirTemp("/tmp", "firmquote-test-")
	require.NoError(t, err)
	// With the usual minute, a server that is restarted more often than that would never vacuum or analyze.
	p := &Postgres{t: t, dir: dir, settings: map[string]string{"autovacuum_naptime": "5s"}}
	t.Cleanup(func() {
		if p.server != nil {
			p.Crash()
		}
		if t.Failed() {
			t.Logf("the stopped database is kept in %s", dir)
			return
		}
		require.NoError(t, os.RemoveAll(dir))
	})
	return p
}

// Start returns once the server has recovered and takes connections.
func (p *Postgres) Start() {
	p.t.Helper()
	server, err := postgres.Start(p.t.Context(), p.dir, postgres.Options{Settings: p.settings})
	require.NoError(p.t, err)
	p.server, p.URL = server, server.URL("postgres")
}

// Stop is a fast shutdown.
func (p *Postgres) Stop() {
	p.t.Helper()
	require.NoError(p.t, p.server.Stop())
	p.oldLogs = p.Log()
	p.server = nil
}

// Crash is an immediate shutdown: what the server had not yet written is lost.
func (p *Postgres) Crash() {
	p.t.Helper()
	content, err := os.ReadFile(p.server.PIDFile())
	require.NoError(p.t, err)
	first, _, _ := strings.Cut(string(content), "\n")
	pid, err := strconv.Atoi(first)
	require.NoError(p.t, err)
	require.NoError(p.t, syscall.Kill(pid, syscall.SIGQUIT))
	p.Stop()
}

// Log is all that the server has logged, across restarts.
func (p *Postgres) Log() string {
	p.t.Helper()
	if p.server == nil {
		return p.oldLogs
	}
	content, err := os.ReadFile(filepath.Join(p.dir, "postgres.log"))
	require.NoError(p.t, err)
	return p.oldLogs + string(content)
}

// AddStandby restarts the server with a synchronous standby, for which each commit then waits.
func (p *Postgres) AddStandby() *Postgres {
	p.t.Helper()
	p.Stop()
	standby := newPostgres(p.t)
	output, err := exec.Command("cp", "-Rp", filepath.Join(p.dir, "cluster"), standby.dir).CombinedOutput()
	require.NoError(p.t, err, string(output))
	require.NoError(p.t, os.WriteFile(filepath.Join(standby.dir, "cluster", "standby.signal"), nil, 0o644))
	require.NoError(p.t, os.Chmod(filepath.Join(standby.dir, "cluster", "standby.signal"), 0o666)) // for the server's user
	p.settings["synchronous_standby_names"], standby.settings["primary_conninfo"] = "*", p.URL
	p.Start()
	standby.Start()
	return standby
}

// Promote makes a standby the primary.
func (p *Postgres) Promote() {
	p.t.Helper()
	conn, err := pgx.Connect(p.t.Context(), p.URL)
	require.NoError(p.t, err)
	defer conn.Close(p.t.Context())
	var promoted bool
	require.NoError(p.t, conn.QueryRow(p.t.Context(), "SELECT pg_promote()").Scan(&promoted))
	require.True(p.t, promoted)
}
