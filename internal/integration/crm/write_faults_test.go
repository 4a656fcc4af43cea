package crm_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/sales/order"
)

// addsLines knows the call in either API.
func addsLines(request *http.Request) bool {
	return strings.HasSuffix(request.URL.Path, "/composite") || strings.HasSuffix(request.URL.Path, "/batch/create")
}

func (w writing) answerLinesWith(answer func(http.ResponseWriter)) {
	w.held.change(func() {
		w.held.before = func(response http.ResponseWriter, request *http.Request) bool {
			if answer == nil || !addsLines(request) {
				return false
			}
			answer(response)
			return true
		}
	})
}

func TestALostAnswerMakesNothingTwice(t *testing.T) {
	t.Parallel()
	eachVendor(t, func(t *testing.T, v vendor) {
		for _, step := range map[string][]string{
			"Salesforce": {"lines", "deal", "file"}, "HubSpot": {"lines", "removal", "deal", "file", "note"},
		}[v.name] {
			t.Run(step, func(t *testing.T) {
				w := startWriting(t, v, JSON{"lines": "replace"})
				w.addRepsLine(1)
				q := w.draft(1, 10)
				link := w.send(q)
				w.held.change(func() { w.held.cutAfter = step })
				w.sign(q, link)
				w.written(q, order.Booked)
				w.wantDeal(1, "won", "12000", 1, 1)
				var cut bool
				var files, made int
				w.held.change(func() { cut, files, made = w.held.cutAfter == "", len(w.held.files), w.held.serial })
				require.True(t, cut)
				require.Equal(t, []int{1, 3}, []int{files, made}, "the rep's line, ours and the file are all that was ever made")
			})
		}
	})
}

func TestACallThatMayStillLandIsWaitedOut(t *testing.T) {
	t.Parallel()
	eachVendor(t, func(t *testing.T, v vendor) {
		w := startWriting(t, v)
		q := w.draft(1, 10)
		link := w.send(q)
		w.answerLinesWith(func(response http.ResponseWriter) { response.WriteHeader(http.StatusGatewayTimeout) })
		w.sign(q, link)
		w.stuck(q, order.Waiting, "may still be under way")
		w.answerLinesWith(nil)
		require.Empty(t, w.deal(1).lines)

		w.SQL(`UPDATE write_creations SET started_at = started_at - interval '1 hour'`)
		w.written(q, order.Booked)
		w.wantDeal(1, "won", "12000", 1, 1)
	})
}

func TestARateLimitAndAnExpiredTokenOnlyDelayAWrite(t *testing.T) {
	t.Parallel()
	eachVendor(t, func(t *testing.T, v vendor) {
		w := startWriting(t, v)
		q := w.draft(1, 10)
		link := w.send(q)
		w.answerLinesWith(v.spend)
		w.sign(q, link)
		w.stuck(q, order.Waiting, "allowance of API calls")
		w.answerLinesWith(func(response http.ResponseWriter) { response.WriteHeader(http.StatusUnauthorized) })
		w.stuck(q, order.Waiting, map[string]string{"Salesforce": "401", "HubSpot": "refused the Service Key"}[v.name])

		w.held.change(func() { w.held.token = "expired" })
		w.answerLinesWith(nil)
		w.written(q, order.Booked)
		w.wantDeal(1, "won", "12000", 1, 1)
	})
}

func TestAFieldThatWasDeletedFailsTheWrite(t *testing.T) {
	t.Parallel()
	eachVendor(t, func(t *testing.T, v vendor) {
		w := startWriting(t, v)
		w.held.change(func() { w.held.deletedField = "quote_number" })
		q := w.draft(1, 10)
		w.Rep.Deliver(q)
		w.stuck(q, order.Failed, "has no field quote_number")
		require.Zero(t, w.writes())
	})
}
