// Package db opens PostgreSQL and runs transactions on it.
//
// Every path takes its locks in one order, which docs/architecture.md gives under "Writes that race".
package db

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"firmquote/internal/platform/db/gen"
)

// Store is the database. Its own queries run outside any transaction, and are for reading.
// Each statement runs on the connections of its context's lane; see package load.
type Store struct {
	*gen.Queries
	// Pool serves ordinary requests, and Background the workers.
	Pool, Background *pgxpool.Pool
	Jobs             *river.Client[pgx.Tx]

	decisions, probe *pgxpool.Pool
	behindPooler     atomic.Bool
	longReads        turns
	decisionTurns    *callerTurns
}

// Open connects to a database. It does not migrate it.
func Open(ctx context.Context, url string) (*Store, error) {
	config, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	return OpenConfig(ctx, config)
}

// OpenConfig is Open for a URL that is parsed already.
func OpenConfig(ctx context.Context, config *pgxpool.Config) (*Store, error) {
	s := &Store{}
	if err := s.open(ctx, config); err != nil {
		s.Close()
		return nil, fmt.Errorf("open the database: %w", err)
	}
	return s, nil
}

func (s *Store) open(ctx context.Context, config *pgxpool.Config) (err error) {
	if err := s.openPools(ctx, config); err != nil {
		return err
	}
	s.Queries = gen.New(explaining{byLane{s}})
	s.longReads = make(turns, s.Pool.Config().MaxConns/2)
	s.decisionTurns = newCallerTurns(s.decisions.Config().MaxConns - 1)
	if s.Jobs, err = river.NewClient(riverpgxv5.New(s.Background), &river.Config{}); err != nil {
		return err
	}
	return s.Pool.Ping(ctx)
}

// Close waits for the connections in use, and closes them all.
func (s *Store) Close() {
	for _, pool := range s.pools() {
		if pool != nil {
			pool.Close()
		}
	}
}

// NewID returns an id that sorts by time, which keeps indexes compact.
func NewID() uuid.UUID { return uuid.Must(uuid.NewV7()) }

// OrZero is the value of a nullable column.
func OrZero[T any](nullable *T) (value T) {
	if nullable != nil {
		value = *nullable
	}
	return value
}

// Or is the value of an optional field, or the fallback if it was left out.
func Or[T any](optional *T, fallback T) T {
	if optional == nil {
		return fallback
	}
	return *optional
}

// OrNull stores a zero value as NULL.
func OrNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// NotNull is a slice for an array column: pgx sends a nil slice as NULL.
func NotNull[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
