package audit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/core/policy"
	. "firmquote/test/testkit/apptest"
)

// setClockBack leaves the records as a clock that ran an hour ahead until now would have.
func setClockBack(w *World) {
	for table, columns := range map[string][]string{
		"events": {"at"}, "policy_revisions": {"published_at"}, "approvals": {"approved_at", "expires_at"}, "rejections": {"rejected_at"},
		"send_checks": {"checked_at"}, "offers": {"claimed_at", "ended_at"}, "delivery_attempts": {"started_at"},
		"offer_endings": {"ended_at"},
	} {
		for _, column := range columns {
			w.Tamper(fmt.Sprintf("UPDATE %s SET %s = %[2]s + interval '1 hour'", table, column))
		}
	}
}

func TestAClockThatWasSetBackLeavesHistorySound(t *testing.T) {
	t.Parallel()
	w := Start(t)
	w.Finance.PublishPolicy(ManagerLimit("29"))
	approved, _ := w.Approved()
	rejected, offeredTwice, resent := w.Rep.Write(), w.Rep.Write(Seats(1, "0")), w.Rep.Write(Seats(1, "0"))
	w.Manager.Reject(rejected, "Too deep").Want(201)
	w.Rep.Deliver(offeredTwice)
	w.Rep.Stop(offeredTwice).Want(200)
	w.Rep.Deliver(resent)

	setClockBack(w)
	w.Rep.Deliver(approved)
	w.Manager.Approve(rejected, JSON{"comment": "On reflection"}).Want(201)
	w.Rep.Deliver(rejected)
	w.Rep.Deliver(offeredTwice)
	w.Rep.Resend(resent).Want(202)
	w.Mail.WaitNth(t, resent.Recipient.Email, 2)
	w.Approved()
	w.Finance.PublishPolicy(func(*policy.Document) {})

	w.WantSound()
	for _, q := range []Quote{approved, rejected, offeredTwice, resent} {
		// The test moved the clock by rewriting times, which the proofs show. Nothing else may be wrong.
		for fault := range strings.Lines(faultsOf(t, download(w, q))) {
			require.Contains(t, fault, "was changed after it was written, in its facts")
		}
	}
}
