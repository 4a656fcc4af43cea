package bench

import (
	"bytes"
	"encoding/json"
	"flag"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"firmquote/test/testkit/apptest"
	"firmquote/test/testkit/proctest"
)

var (
	clients  = flag.Int("clients", 64, "how many clients work at once")
	loadTime = flag.Duration("load", 30*time.Second, "how long they work")
)

// BenchmarkLoad has many clients take quotes from draft to mailed offer, with no pause, and then verifies what they made.
func BenchmarkLoad(b *testing.B) {
	s := start(b)
	b.Run("idle", func(b *testing.B) {
		b.ReportMetric(0, "ns/op")
		require.NoError(b, s.rep.open("/").err)
		atMost(b, s.peakMiB(), 50, "MiB")
		own, err := memoryMiB(s.PID(), ownResident)
		require.NoError(b, err)
		b.ReportMetric(own, "own-MiB")
	})
	b.Run("clients", func(b *testing.B) {
		began, workers := time.Now(), make([]worker, *clients)
		var working sync.WaitGroup
		for i := range workers {
			working.Go(func() {
				for time.Since(began) < *loadTime {
					workers[i].cycle(s)
				}
			})
		}
		working.Wait()
		answered := time.Since(began)
		s.settle()
		mailed := time.Since(began)

		var all worker
		for _, w := range workers {
			all = worker{append(all.taken, w.taken...), append(all.failures, w.failures...), all.sent + w.sent}
		}
		require.Empty(b, all.failures[:min(len(all.failures), 5)], "%d requests failed", len(all.failures))
		require.Equal(b, all.sent, s.count(`SELECT count(*) FROM offers WHERE state = 'delivered'`))
		all.taken.report(b)
		b.ReportMetric(float64(len(all.taken))/answered.Seconds(), "requests/s")
		b.ReportMetric(float64(all.sent)/mailed.Seconds(), "offers/s")
		atMost(b, s.peakMiB(), 200, "peak-MiB")
	})
	b.Run("verify", func(b *testing.B) {
		_, peak := verify(b, s)
		b.ReportMetric(peak, "peak-MiB")
	})
}

type worker struct {
	taken    times
	failures []error
	sent     int
}

func (w *worker) ok(r result) bool {
	if w.taken = append(w.taken, r.took); r.err != nil {
		w.failures = append(w.failures, r.err)
	}
	return r.err == nil
}

// save keeps what the next step needs of the quote that a request answered with.
func (w *worker) save(q *apptest.Quote, r result) bool {
	if r.err == nil {
		q.ETag, r.err = r.header.Get("ETag"), json.Unmarshal(r.body, &q.Quote)
	}
	return w.ok(r)
}

func (w *worker) cycle(s server) {
	var q apptest.Quote
	edit := lines(5)
	slices.Reverse(edit["lines"].([]apptest.JSON))
	if w.ok(s.rep.open("/quotes")) &&
		w.save(&q, s.rep.call("POST", "/quotes", apptest.Draft(lines(5)))) &&
		w.save(&q, s.rep.call("PATCH", q.Path(), edit, "If-Match", q.ETag)) &&
		w.ok(s.rep.call("POST", q.Path()+"/approval-requests", apptest.JSON{"termsHash": q.TermsHash})) &&
		w.ok(s.manager.open("/approvals")) &&
		w.ok(s.manager.open(q.Path()+"/review")) &&
		w.ok(s.manager.call("POST", q.Path()+"/approvals", apptest.JSON{"reviewedTermsHash": q.TermsHash})) &&
		w.ok(s.rep.open(q.Path())) &&
		w.ok(s.rep.send(q)) {
		w.sent++
	}
}

func verify(b *testing.B, s server) (took time.Duration, peak float64) {
	var output bytes.Buffer
	command := proctest.Command(b, "verify", "--database-url", s.Settings.DatabaseURL)
	command.Stdout, command.Stderr = &output, &output
	began := time.Now()
	require.NoError(b, command.Start())
	// Polled, because the figure that comes with a child's exit includes its parent's memory.
	for seen, err := 0.0, error(nil); err == nil; seen, err = memoryMiB(command.Process.Pid, peakResident) {
		peak = seen
		time.Sleep(5 * time.Millisecond)
	}
	require.NoError(b, command.Wait(), &output)
	took, quotes := time.Since(began), float64(s.count(`SELECT count(*) FROM quotes`))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(quotes, "quotes")
	b.ReportMetric(quotes/took.Seconds(), "quotes/s")
	return took, peak
}
