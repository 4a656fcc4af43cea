package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

var (
	// peakResident is the most that a process has had resident, with the pages of its binary.
	peakResident = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)
	// ownResident is what it has now without those pages, which the kernel shares and can drop.
	ownResident = regexp.MustCompile(`RssAnon:\s*(\d+) kB`)
)

// memoryMiB reads one of Linux's figures for a running process.
func memoryMiB(pid int, figure *regexp.Regexp) (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	found := figure.FindSubmatch(status)
	if found == nil {
		return 0, fmt.Errorf("process %d has no memory figure: %w", pid, err)
	}
	kiB, err := strconv.ParseFloat(string(found[1]), 64)
	return kiB / 1024, err
}

func (s server) peakMiB() float64 {
	peak, err := memoryMiB(s.PID(), peakResident)
	require.NoError(s.T, err)
	return peak
}

// watchCPU returns a reading of the CPU time that the server and its database's connections have used since.
// Unlike a request's duration, it leaves out the wait for a core.
func (s server) watchCPU() (used func() time.Duration) {
	before := s.threadTimes()
	return func() (sum time.Duration) {
		for thread, now := range s.threadTimes() {
			sum += now - before[thread]
		}
		return sum
	}
}

func (s server) threadTimes() map[string]time.Duration {
	rows, _ := s.Store.Pool.Query(s.T.Context(), `SELECT pid FROM pg_stat_activity
		WHERE datname = current_database() AND usename = current_user`)
	pids, err := pgx.CollectRows(rows, pgx.RowTo[int])
	require.NoError(s.T, err)
	spent := map[string]time.Duration{}
	for _, pid := range append(pids, s.PID()) {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
		for _, thread := range threads {
			stat, _ := os.ReadFile(thread) // it may have ended just now
			var running time.Duration
			if _, err := fmt.Sscan(string(stat), &running); err == nil {
				spent[thread] = running
			}
		}
	}
	return spent
}
