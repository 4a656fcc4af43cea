package matrix_test

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	. "firmquote/test/testkit/apptest"
)

// garbage has the largest numbers that fit 32 bits unsigned and 64 signed, and ones that fit nothing.
var garbage = []string{
	"",
	"a\x00b",
	"\xff\xfe",
	"-1",
	"4294967295",
	"9223372036854775807",
	strings.Repeat("9", 40),
	"1e999999999",
	"0000-01-01",
}

func TestNoGarbageIsAServerError(t *testing.T) {
	t.Parallel()
	// Imports spend their time waiting, and quotes pile up drafts that each trial of a policy would read.
	groups := map[string][]route{}
	// A row's page and its API call go to different stages, so that no one stage outlasts the other packages.
	for _, r := range matrixRoutes() {
		group := cmp.Or(ownStage.FindString(r.pattern), "others")
		if r.api {
			group += " in the API"
		}
		groups[group] = append(groups[group], r)
	}
	for group, routes := range groups {
		t.Run(group, func(t *testing.T) {
			t.Parallel()
			setStage(t).wantNoServerError(routes)
		})
	}
}

func (s *stage) wantNoServerError(routes []route) {
	documented := s.documentedQueries()
	for _, r := range routes {
		c, q := s.first(r.may), s.prepare(r)
		for what, spoil := range spoilers(q, documented[r.method+" "+r.pattern]) {
			spoiled := q
			spoiled.segments, spoiled.query, spoiled.form = slices.Clone(q.segments), maps.Clone(q.query), maps.Clone(q.form)
			spoil(&spoiled)
			answer := s.call(c, spoiled)
			s.expect(answer.Status < 500, c, spoiled, answer, "no server error with "+what)
			if r.method == "GET" && !slices.Equal(q.segments, spoiled.segments) {
				s.expect(answer.Status >= 400, c, spoiled, answer, "a refusal")
			}
			// The next garbage must not be turned away only because this was taken.
			if answer.Status < 400 && r.method != "GET" && !savesNothing.MatchString(r.pattern) {
				q = s.prepare(r)
			}
		}
	}
}

var (
	ownStage     = regexp.MustCompile(`imports|quotes`)
	savesNothing = regexp.MustCompile(`/previews|/readings`)
	jsonValue    = regexp.MustCompile(`[:\[] ?("[^"]*"|\d+)`)
)

// spoilers each put garbage in one place of a request, or of any other for the same route.
func spoilers(q request, queries []string) iter.Seq2[string, func(*request)] {
	queries = slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Clone(queries), maps.Keys(q.query)))))
	return func(yield func(string, func(*request)) bool) {
		each := func(place string, values []string, put func(*request, string)) {
			for _, value := range values {
				yield(fmt.Sprintf("%q in %s", value, place), func(q *request) { put(q, value) })
			}
		}
		for i, segment := range strings.Split(q.pattern, "/") {
			if isParameter(segment) {
				each(
					segment,
					append(slices.Clone(garbage[1:]), uuid.Nil.String()),
					func(q *request, value string) { q.segments[i] = url.PathEscape(value) },
				)
			}
		}
		for _, name := range queries {
			each("?"+name, garbage, func(q *request, value string) { q.query.Set(name, value) })
		}
		for _, name := range slices.Sorted(maps.Keys(q.form)) {
			each(name, garbage, func(q *request, value string) { q.form.Set(name, value) })
		}
		for i := range jsonValue.FindAllString(q.body, -1) {
			if q.file == "" {
				each(fmt.Sprint("JSON value ", i), garbage, func(q *request, value string) { q.body = withJSONValue(q.body, i, value) })
			}
		}
		if q.method != "GET" {
			each("the whole body", []string{"", "null", "{}", "\xff\x00"}, func(q *request, value string) { q.form, q.body = nil, value })
		}
	}
}

// withJSONValue replaces the nth string or number, keeping it a string or leaving it bare.
func withJSONValue(body string, n int, value string) string {
	at := jsonValue.FindAllStringSubmatchIndex(body, -1)[n][2:]
	if body[at[0]] == '"' {
		value = `"` + strings.ReplaceAll(value, "\x00", `\u0000`) + `"`
	}
	return body[:at[0]] + value + body[at[1]:]
}

// documentedQueries names the query parameters of each API call, which its page takes too.
func (s *stage) documentedQueries() map[string][]string {
	type operation struct{ Parameters []struct{ Name, In string } }
	document := As[struct {
		Paths map[string]map[string]operation
	}](s.Fetch("GET", "/api/v1/openapi.json", nil))
	queries := map[string][]string{}
	for path, operations := range document.Paths {
		for method, described := range operations {
			name := strings.ToUpper(method) + " " + path
			for _, parameter := range described.Parameters {
				if parameter.In == "query" {
					queries[name] = append(queries[name], parameter.Name)
				}
			}
		}
	}
	return queries
}
