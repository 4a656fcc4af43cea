package torture

import (
	"flag"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"firmquote/test/testkit/proctest"
)

var (
	opCount    = flag.Int("torture.ops", 2500, "how many operations the clients make, at least")
	faultCount = flag.Int("torture.faults", len(faults), "how many faults are spread among them")
	seed       = flag.Uint64("torture.seed", 1, "what the clients and the faults choose by")
	limit      = flag.Duration("torture.limit", 24*time.Hour, "end after this long, with the faults closer together")
	unhurried  = flag.Bool("torture.unhurried", false, "wait out the offers' real timeouts at the end")
)

const longestSpell = 250

func TestTorture(t *testing.T) {
	postgres := proctest.StartPostgres(t)
	first, second := proctest.NewProxy(t, postgres.URL), proctest.NewProxy(t, postgres.URL)
	r := newRig(t, *seed, postgres.URL, [3]string{first.URL, second.URL, postgres.URL})
	gap, interval := *opCount/(*faultCount+1), *limit/time.Duration(*faultCount+1)
	s := &saboteur{rig: r, Rand: rand.New(rand.NewPCG(*seed, ^uint64(0))), postgres: postgres, proxies: []*proctest.Proxy{first, second}}
	s.spell, s.spellLimit = min(gap/2, longestSpell), interval/2

	began, made := time.Now(), tally{}
	var kept []string
	r.load(func() {
		var order []int // each kind comes once before any comes again
		for i := 0; i < *faultCount && time.Since(began) < *limit; i++ {
			if i%len(faults) == 0 {
				order = s.Perm(len(faults))
				t.Logf("%d operations and %d faults after %s", r.done.Load(), i, time.Since(began).Round(time.Second))
			}
			r.awaitOpsOr((i+1)*gap, began.Add(time.Duration(i+1)*interval))
			if kept == nil && (i >= *faultCount/2 || time.Since(began) > *limit/2) {
				kept = r.keepCheckpoint()
			}
			next := faults[order[i%len(faults)]]
			next.make(s)
			made[next.name]++
		}
		if kept == nil { // a run with no faults
			r.awaitOpsOr(*opCount/2, began.Add(*limit/2))
			kept = r.keepCheckpoint()
		}
		r.awaitOpsOr(*opCount, began.Add(*limit))
	})
	outcomes, kinds, refusals := r.tallyOps()
	t.Logf("seed %d: %d operations in %s%s\nfaults:%s\ndone:%s\nrefused:%s", *seed,
		r.done.Load(), time.Since(began).Round(time.Second), outcomes, made, kinds, refusals)
	t.Logf("seconds that the clients waited:%s", r.tallyWaits())
	for i := range r.nodes {
		require.True(t, r.nodes[i].process.Running(), "a process ended by itself")
	}

	began = time.Now()
	if *unhurried {
		assert.True(t, r.awaitOffers(), "an offer or a booking did not settle by itself")
	}
	r.hurry()
	r.settle()
	t.Logf("settled in %s", time.Since(began).Round(time.Second))
	r.awaitLedger()
	began = time.Now()
	h := r.judge(postgres.URL, postgres.Log(), kept...)
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	t.Logf("judged in %s, by a test that took %d MiB\nrecords:%s\ncalls to the ERP that went wrong:%s\nin the timelines:%s",
		time.Since(began).Round(time.Second), memory.Sys>>20, tallyRecords(h), r.erp.spoiled, tallyRaces(h))
	for _, kind := range []string{"write", "edit", "approve", "send", "sign", "publish a policy"} {
		require.Positive(t, kinds[kind], "no client managed to %s, so the run shows little", kind)
	}
}
