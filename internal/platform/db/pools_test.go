package db_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/test/testkit/dbtest"
)

func TestAConnectionHasItsLimitsAndCompilesNothing(t *testing.T) {
	store := dbtest.Store(t)
	for setting, want := range map[string]string{"lock_timeout": "5s", "statement_timeout": "1min", "jit": "off"} {
		var got string
		require.NoError(t, store.Pool.QueryRow(t.Context(), "SELECT current_setting($1)", setting).Scan(&got))
		require.Equal(t, want, got, setting)
	}
}
