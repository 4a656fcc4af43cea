package db

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"

	"firmquote/internal/platform/load"
)

const (
	// Each connection plans every statement for itself, so more of them cost more than they gain.
	defaultConnections = 12
	connectTimeout     = 5 * time.Second

	// sessionLimits keep a stuck statement or process from holding its locks.
	sessionLimits = `SET lock_timeout = '5s'; SET statement_timeout = '60s'; SET idle_in_transaction_session_timeout = '30s'`
	// PostgreSQL compiles a statement that it guesses to be costly, anew at every run. That can add seconds to one of milliseconds.
	noCompiling = `SET jit = off`
)

// parseURL never repeats the URL in its error, since it may hold a password.
func parseURL(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, errors.New("the database URL cannot be read; it should look like postgres://user:password@host/name")
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = defaultConnections
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	return config, nil
}

// openPools gives decisions and background work a quarter of the connections each, and ordinary requests the rest.
// A pool connects only when it is used.
func (s *Store) openPools(ctx context.Context, config *pgxpool.Config) error {
	config.AfterConnect = s.prepareConnection
	quarter := max(2, config.MaxConns/4)
	for pool, size := range map[**pgxpool.Pool]int32{
		&s.Pool: max(2, config.MaxConns-2*quarter), &s.decisions: quarter, &s.Background: quarter, &s.probe: 1,
	} {
		share := config.Copy()
		share.MaxConns, share.MinConns = size, min(config.MinConns, size)
		var err error
		if *pool, err = pgxpool.NewWithConfig(ctx, share); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) prepareConnection(ctx context.Context, conn *pgx.Conn) error {
	inUTC := &pgtype.TimestamptzCodec{ScanLocation: time.UTC}
	conn.TypeMap().RegisterType(&pgtype.Type{Name: "timestamptz", OID: pgtype.TimestamptzOID, Codec: inUTC})
	registerUUID(conn.TypeMap())

	// A pooler such as PgBouncer makes up a process id, and would hand a session's settings to its other clients.
	var pid uint32
	if err := conn.QueryRow(ctx, "SELECT pg_backend_pid()", pgx.QueryExecModeSimpleProtocol).Scan(&pid); err != nil {
		return fmt.Errorf("read the server's process id: %w", err)
	}
	if pid != conn.PgConn().PID() {
		s.behindPooler.Store(true)
		return nil
	}
	if _, err := conn.Exec(ctx, sessionLimits+"; "+noCompiling); err != nil {
		return fmt.Errorf("set the session's limits: %w", err)
	}
	return nil
}

func (s *Store) pools() []*pgxpool.Pool {
	return []*pgxpool.Pool{s.Pool, s.decisions, s.Background, s.probe}
}

func (s *Store) poolFor(ctx context.Context) *pgxpool.Pool {
	switch load.LaneOf(ctx) {
	case load.Decision:
		return s.decisions
	case load.Background:
		return s.Background
	default:
		return s.Pool
	}
}

// ConnectionsInUse counts the busy connections of all lanes.
func (s *Store) ConnectionsInUse() (count int) {
	for _, pool := range s.pools() {
		count += int(pool.Stat().AcquiredConns())
	}
	return count
}

// byLane runs each statement on the pool of its context's lane.
type byLane struct{ store *Store }

func (l byLane) Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	return l.store.poolFor(ctx).Exec(ctx, sql, args...)
}

func (l byLane) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	return l.store.poolFor(ctx).Query(ctx, sql, args...) //nolint:sqlclosecheck // the caller closes them
}

func (l byLane) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	return l.store.poolFor(ctx).QueryRow(ctx, sql, args...)
}

func (l byLane) CopyFrom(ctx context.Context, table pgx.Identifier, columns []string, rows pgx.CopyFromSource) (int64, error) {
	return l.store.poolFor(ctx).CopyFrom(ctx, table, columns, rows)
}
