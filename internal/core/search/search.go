// Package search makes typed words match stored text, whatever the case, accents, apostrophes and order.
//
// A searchable row stores Text of its fields in a column with a trigram index, and a query keeps the rows
// that are LIKE each of Query.Patterns.
package search

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"firmquote/internal/core/reason"
)

// The limits of one search.
const (
	MaxLength = 200
	MaxWords  = 10
)

// These letters carry their mark inside, so Unicode does not decompose them.
var plainLetters = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ð", "d", "ħ", "h", "ı", "i", "æ", "ae", "œ", "oe", "þ", "th")

// accents are the marks of Latin, Greek and Cyrillic. In other scripts a mark is often a vowel, and stays.
var accents = &unicode.RangeTable{R16: []unicode.Range16{{Lo: 0x300, Hi: 0x36f, Stride: 1}}}

const apostrophes = "'‘’‛ʼʻ`´′＇"

// Fold is text as a search compares it. Stored columns hold its result, so a change here needs a migration.
func Fold(text string) string {
	text = strings.Map(func(r rune) rune {
		if strings.ContainsRune(apostrophes, r) || unicode.Is(unicode.Cf, r) || r == 0 {
			return -1
		}
		return r
	}, text)
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(accents, r):
			return -1
		case unicode.Is(unicode.Pd, r):
			return '-'
		}
		return r
	}, cases.Fold().String(norm.NFKD.String(text)))
	return strings.Join(strings.Fields(plainLetters.Replace(norm.NFC.String(text))), " ")
}

// Text is what a row stores so that any of these fields finds it.
func Text(fields ...string) string { return Fold(strings.Join(fields, " ")) }

// Query is the folded words of a search, longest first. A row matches if it holds them all. No words match every row.
type Query []string

// Parse reads what was typed in a field. It refuses a search past the limits.
func Parse(field, typed string) (Query, error) {
	if utf8.RuneCountInString(typed) > MaxLength {
		return nil, reason.Field(field, "Search for at most %d characters.", MaxLength)
	}
	if !utf8.ValidString(typed) || strings.ContainsRune(typed, 0) {
		return nil, reason.Field(field, "The search holds a NUL character, or is not valid UTF-8.")
	}
	query := strings.Fields(Fold(typed))
	if len(query) > MaxWords {
		return nil, reason.Field(field, "Search for at most %d words.", MaxWords)
	}
	if others := slices.DeleteFunc(slices.Clone(query), isAnd); len(others) > 0 {
		query = others
	}
	slices.SortStableFunc(query, func(a, b string) int { return len(b) - len(a) })
	return query, nil
}

// isAnd is true of the word that names spell in several ways. A search leaves it out, so that each spelling finds the others.
func isAnd(word string) bool { return word == "and" || word == "&" || word == "+" }

var likeEscapes = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// Patterns has a LIKE pattern for each word, which takes the word literally. It is never nil.
func (q Query) Patterns() []string {
	patterns := make([]string, len(q))
	for i, word := range q {
		patterns[i] = "%" + likeEscapes.Replace(word) + "%"
	}
	return patterns
}

// Matches is the same test for fields that are already in memory.
func (q Query) Matches(fields ...string) bool {
	text := Text(fields...)
	return !slices.ContainsFunc(q, func(word string) bool { return !strings.Contains(text, word) })
}

// BeginWordsOf is stricter than Matches: each word must begin a word of the fields.
func (q Query) BeginWordsOf(fields ...string) bool {
	text := " " + Text(fields...)
	text += strings.ReplaceAll(text, "-", " ")
	return !slices.ContainsFunc(q, func(word string) bool { return !strings.Contains(text, " "+word) })
}

var token = regexp.MustCompile(`[\pL\pM]+|\pN+`)

// Tokens splits a reference, such as a deal's id, into its folded runs of letters and of digits. It is never nil.
// A word finds the reference if each of the word's tokens is among them, so "4711" and "po4711" both find "PO-4711".
func Tokens(reference string) []string {
	return append([]string{}, token.FindAllString(Fold(reference), -1)...)
}
