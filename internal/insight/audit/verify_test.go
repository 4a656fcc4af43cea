package audit_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/core/policy"
	"firmquote/internal/insight/audit"
	. "firmquote/test/testkit/apptest"
	"firmquote/test/testkit/proctest"
)

func TestCommandExitsByWhatItFinds(t *testing.T) {
	t.Parallel()
	w := Start(t)
	other, _ := w.Approved()
	q, _ := longStory(w)
	verify := func(exitCode int, args ...string) string {
		t.Helper()
		command := proctest.Command(t, append([]string{"verify"}, args...)...)
		output, _ := command.CombinedOutput()
		require.Equal(t, exitCode, command.ProcessState.ExitCode(), "%s", output)
		require.NotContains(t, string(output), "\r", "no progress bar off a terminal")
		return string(output)
	}
	saved := func(content []byte) string {
		file := filepath.Join(t.TempDir(), "evidence.zip")
		require.NoError(t, os.WriteFile(file, content, 0o600))
		return file
	}
	url := "--database-url=" + w.Settings.DatabaseURL
	kept := "--checkpoint=" + saved([]byte(w.Checkpoint().Signed))
	require.Regexp(t, `^Checked the database. Quotes: 2, revisions: 3, approvals: 3, send checks: 5, offers: 2, signatures: 1.\n`+
		`Checked the ledger. Records: \d+, and \d+ on their way in. Its key is firmquote/\S+\n`+
		`Held the first \d+ records of \S+ against the checkpoint in \S+\nThe records are sound.\n$`, verify(0, url, kept))
	require.Contains(t, verify(0, url), "No checkpoint was given")
	require.Contains(t, verify(1, url, "--checkpoint="+saved([]byte("a letter"))), "holds no whole checkpoint")
	evidence, key := saved(download(w, q)), "--key="+w.VerifierKey()
	require.Regexp(t, "(?s)Checked the evidence for "+q.Number+".*No key was given", verify(0, evidence))
	require.NotContains(t, verify(0, evidence, key), "No key was given")
	require.Contains(t, verify(1, evidence, "--key=firmquote/half"), "--key")
	require.Contains(t, verify(1, evidence, kept), "for a check of the database")
	require.Contains(t, verify(0, saved(downloadPack(w, always)), key), "Checked the audit pack")

	w.Tamper("UPDATE signatures SET pdf_sha256 = 'other'")
	for _, output := range []string{verify(1, url), verify(1, saved(download(w, q)))} {
		require.Regexp(t, q.Number+": the signature on offer \\S+ does not match its stored PDF", output)
		require.NotContains(t, output, other.Number)
	}
	require.Contains(t, verify(1, saved([]byte("a letter"))), "not an evidence archive")
	require.Contains(t, verify(1), "give --database-url")
}

func TestVerifyReadsOneSnapshot(t *testing.T) {
	t.Parallel()
	w := Start(t)
	w.Rep.Write()
	later, _ := w.Approved()
	var progress [][2]int
	tally, err := w.Services.Audit.Verify(t.Context(), audit.Watcher{
		Fault: func(f audit.Fault) { t.Error(f) },
		Progress: func(done, total int) {
			if progress = append(progress, [2]int{done, total}); done == 1 {
				w.Finance.PublishPolicy(ManagerLimit("29"))
				w.Rep.Deliver(later)
				w.Rep.Write()
			}
		},
	})
	require.NoError(t, err)
	require.Equal(t, audit.Tally{Quotes: 2, Revisions: 2, Approvals: 1}, tally)
	require.Equal(t, [][2]int{{1, 2}, {2, 2}}, progress)
}

func TestHonestVarietyIsSound(t *testing.T) {
	t.Parallel()
	w := Start(t)
	w.Finance.PublishPrices("USD",
		JSON{"sku": "SEAT", "name": "Seat", "unitPrice": "2950.00", "cost": "900", "family": "Licences"},
		JSON{
			"sku": "größe-ß", "name": "Storage <β>", "unitPrice": "0.333333", "billing": "quarter", "tierMode": "graduated",
			"tiers": []JSON{{"from": "10", "unitPrice": "0.25"}},
		})
	w.Rep.Call("POST", w.Rep.Write(JSON{"lines": []JSON{}}).Path()+"/cancellation", JSON{}).Want(200)
	q := w.Rep.Write(JSON{"termMonths": 7, "discountAmount": "100.01", "paymentTermsDays": 75,
		"customerNote": "Line one\r\n\u2028«two» 😀", "lines": []JSON{
			{"sku": "seat", "quantity": "3", "unitPrice": "2200", "taxPercent": "8.875"},
			{"sku": "größe-ß", "quantity": "1000"},
			{"description": "Training", "quantity": "1.5", "unitPrice": "800"},
		}})
	for given := 1; w.VP.Approve(q).Status == 201; given++ { // each rule in turn
		require.LessOrEqual(t, given, len(policy.Default().Rules), "an approval did not count")
	}
	w.Finance.PublishPolicy(func(d *policy.Document) {
		d.OnRulesChange, d.HonorWindowSeconds = policy.HonorWithin, 3600
		d.Rules[0].Approvers[1].Limit, d.Rules[0].Approvers[0].Limit = "22", "21"
	})
	w.Finance.PublishPolicy(func(*policy.Document) {})
	w.Rep.Edit(q, JSON{"termMonths": 8})
	w.Rep.Deliver(w.Rep.Edit(q, JSON{"termMonths": 7}))
	w.Rep.Stop(q).Want(200)
	w.Finance.Assign(Customer, w.Rep2)
	w.Rep.Send(q).Want(403)
	w.Rep2.Edit(q, Seats(1, "0"))
	w.WantSound()
	require.Empty(t, faultsOf(t, download(w, q)))
}
