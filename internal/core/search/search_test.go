package search_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"firmquote/internal/core/reason"
	"firmquote/internal/core/search"
)

func TestWordsMatchAsPeopleTypeThem(t *testing.T) {
	for typed, stored := range map[string]string{
		"veronique societe": "Société Véronique", "O'Brien": "O’Brien & Sons", "obrien": "O´Brien", "STRASSE": "Straße 1",
		"lodz orsted": "Ørsted Łódź", "acme": "Ac\u200bme", "abc": "ＡＢＣ", "a-1": "A‑1", "οδος": "ΟΔΌΣ", "istanbul": "İstanbul", "": "Any",
		"Smith and Sons": "Smith & Sons", "smith & sons": "Smith and Sons", "black + white": "Black&White", "and": "Anders",
	} {
		query, err := search.Parse("q", typed)
		require.NoError(t, err)
		assert.True(t, query.Matches(stored), "%q in %q", typed, stored)
	}
	alone, err := search.Parse("q", "and")
	require.NoError(t, err)
	assert.False(t, alone.Matches("Smith"))
	assert.False(t, search.Query{"alder", "birch"}.Matches("Alder"))
	assert.False(t, search.Query{"か"}.Matches("が"), "a mark that makes another letter stays")
}

func TestPatternsTakeWordsLiterally(t *testing.T) {
	query, err := search.Parse("q", `a_ 100%\`)
	require.NoError(t, err)
	assert.Equal(t, []string{`%100\%\\%`, `%a\_%`}, query.Patterns())
}

func TestASearchPastItsLimitsIsRefused(t *testing.T) {
	for _, typed := range []string{strings.Repeat("a ", search.MaxWords+1), strings.Repeat("é", search.MaxLength+1)} {
		_, err := search.Parse("q", typed)
		assert.True(t, reason.Is(err, reason.Invalid))
	}
}
