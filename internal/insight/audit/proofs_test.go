package audit_test

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"firmquote/internal/org/installation"
	"firmquote/internal/platform/ledger"
	. "firmquote/test/testkit/apptest"
	"firmquote/test/testkit/stranger"
)

// resigned lists and signs doctored files with a secret key, so that only the proofs can give them away.
func resigned(w *World, secret string, files map[string]string) []byte {
	subject := strings.Split(files["SHA256SUMS.sig"], "\n")[1]
	files, sums := maps.Clone(files), ""
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if !strings.HasPrefix(name, "SHA256SUMS") {
			sums += fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(files[name])), name)
		}
	}
	notes, err := ledger.ReadNotes(w.T.Context(), w.Store.Queries)
	require.NoError(w.T, err)
	statement := ledger.ArchiveStatement{Subject: subject, MadeAt: time.Now(), Sums: fmt.Sprintf("%x", sha256.Sum256([]byte(sums)))}
	signature, err := (&ledger.Service{SecretKey: secret}).SignArchive(notes, statement)
	require.NoError(w.T, err)
	files["SHA256SUMS"], files["SHA256SUMS.sig"] = sums, string(signature)
	return rezip(w.T.(*testing.T), files)
}

// wantCaught requires that both the product and the independent checker refuse an archive.
func wantCaught(t *testing.T, archive []byte, key, fault string) {
	t.Helper()
	assert.Regexp(t, fault, faultsWithKey(t, archive, key))
	assert.Error(t, stranger.Check(archive, key), fault)
}

func editList[Item any](t *testing.T, encoded string, edit func([]Item) []Item) string {
	t.Helper()
	var items []Item
	require.NoError(t, json.Unmarshal([]byte(encoded), &items))
	edited, err := json.Marshal(edit(items))
	require.NoError(t, err)
	return string(edited)
}

func TestADoctoredArchiveFailsItsProofs(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q, _ := longStory(w)
	honest, key, secret := unzip(t, download(w, q)), w.VerifierKey(), w.Settings.SecretKey
	require.Empty(t, faultsWithKey(t, resigned(w, secret, honest), key))
	const proofs = "proofs/records.json"

	for _, c := range []struct{ files, from, to, fault string }{
		{"records.json timeline.json", "Too deep", "Fine", "in rejections is shown otherwise than it is proved, in its comment"},
		{"records.json timeline.json " + proofs, "Too deep", "Fine", "in rejections was changed after it was written, in its words"},
		{"records.json", `"title": "`, `"title": "Chief `, "in signatures is shown otherwise than it is proved, in its title"},
		{"records.json", `"title": `, `"Title": "Chief", "title": `, "in its Title"},
		{"records.json", `"rejected_at": "2`, `"rejected_at": "1`, "in its rejected_at"},
		{"records.json", `"withdrawals": `, `"hidden": `, "in withdrawals is proved, and is not shown"},
		{"timeline.json", w.VP.Email, "other@example.com", "gives another name or address"},
		{"policy.json", `"note": "`, `"note": "Agreed. `, "in policy_revisions is shown otherwise"},
		{proofs, `"takenOver": false`, `"takenOver": true`, "its proof does not lead to the checkpoint"},
		{proofs, `"position": `, `"position": 1`, "its proof does not lead to the checkpoint"},
		{proofs, `"checkpoint": "`, `"checkpoint": "9`, "is under no signed checkpoint"},
		{proofs, `"salt": `, `"lost": `, "no erasure accounts for that"},
		{"keys.json", "before none", "before one", "not brought in by a statement of its own"},
		{"terms/" + q.TermsHash + ".json", `"120"`, `"12"`, "do not match their hash"},
	} {
		files := maps.Clone(honest)
		for name := range strings.FieldsSeq(c.files) {
			require.Contains(t, files[name], c.from)
			files[name] = strings.ReplaceAll(files[name], c.from, c.to)
		}
		wantCaught(t, resigned(w, secret, files), key, c.fault)
	}

	files := maps.Clone(honest)
	files[proofs] = editList(t, files[proofs], func(entries []ledger.Entry) []ledger.Entry { return entries[1:] })
	wantCaught(t, resigned(w, secret, files), key, "is shown, and has no proof")

	for name := range honest {
		if strings.HasPrefix(name, "checkpoints/") {
			files = maps.Clone(honest)
			files[name] = strings.Replace(files[name], "\n", "\n1", 1)
			wantCaught(t, resigned(w, secret, files), key, "changed after it was signed")
		}
	}
	wantCaught(t, resigned(w, "a forger's key", honest), key, "signed by another key")
	wantCaught(t, rezip(t, honest), Start(t).VerifierKey(), "not among the archive's")

	files = maps.Clone(honest)
	delete(files, "SHA256SUMS.sig")
	wantCaught(t, rezip(t, files), key, "signature is missing")
	maps.DeleteFunc(files, func(name, _ string) bool {
		return name == "keys.json" || name == proofs || strings.HasPrefix(name, "checkpoints/")
	})
	wantCaught(t, rezip(t, files), key, "the archive is not signed")
	wantCaught(t, withSecondCopy(t, rezip(t, honest), "timeline.json"), key, "two files called timeline.json")
}

func withSecondCopy(t *testing.T, archive []byte, name string) []byte {
	t.Helper()
	reader, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	require.NoError(t, err)
	var doubled bytes.Buffer
	writer := zip.NewWriter(&doubled)
	for _, file := range reader.File {
		require.NoError(t, writer.Copy(file))
	}
	_, err = writer.Create(name)
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return doubled.Bytes()
}

func TestATamperedDatabaseGivesAnArchiveThatFails(t *testing.T) {
	t.Parallel()
	for fault, statement := range map[string]string{
		"in approvals was changed after it was written, in its words": `UPDATE approvals SET comment = 'Go on';
			UPDATE events SET detail = detail || '{"comment": "Go on"}' WHERE type = 'approval'`,
		"in events is under no signed checkpoint": `INSERT INTO events (quote_id, subject, type, detail)
			SELECT id, '', 'comment', '{"comment": "Agreed"}' FROM quotes`,
		"gives another name or address": `UPDATE users SET name = 'Someone else'`,
		"no erasure accounts for that":  `UPDATE ledger_leaves SET salts[2] = NULL WHERE kind = 'approvals/1'`,
		"does not lead to the checkpoint": `DELETE FROM ledger_leaves WHERE position < (SELECT min(position) FROM ledger_leaves
			WHERE kind = 'approvals/1')`,
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			w := Start(t)
			q, _ := w.Approved()
			w.Checkpoint()
			w.Tamper(statement)
			wantCaught(t, download(w, q), w.VerifierKey(), fault)
		})
	}
}

func TestAnArchiveFollowsErasuresRestoresAndChangesOfKey(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q, first := w.Rep.Write(), w.VerifierKey()
	w.Manager.Approve(q, JSON{"comment": "Ann asked for it"}).Want(201)
	w.Checkpoint()
	w.EraseWords(q, "approvals", "events")
	archive := download(w, q)
	require.Empty(t, faultsWithKey(t, archive, first))
	require.NotContains(t, fmt.Sprint(unzip(t, archive)), "Ann asked")

	w.SQL(`UPDATE installation SET place = 'elsewhere'`)
	_, err := installation.Recover(t.Context(), w.Store, "The disk failed")
	require.NoError(t, err)
	w.Rep.Edit(q, Seats(10, "5"))
	w.Checkpoint()
	// Only the archive's own service takes the new key, so the server's jobs never see theirs change.
	service := *w.Services.Audit
	changeKey := func(secret, old string) []byte {
		service.Prover = &ledger.Service{Store: w.Store, SecretKey: secret}
		require.NoError(t, service.Prover.Register(t.Context(), old))
		archive, err := service.Evidence(t.Context(), w.Auditor.User(), q.ID)
		require.NoError(t, err)
		return archive.Zip
	}
	archive = changeKey("the second key", w.Settings.SecretKey)
	second := w.VerifierKey()
	require.Equal(t, 2, strings.Count(unzip(t, archive)["SHA256SUMS"], "checkpoints/"), "one for each tree")
	require.Empty(t, faultsWithKey(t, archive, first))
	require.Empty(t, faultsWithKey(t, archive, second))
	wantCaught(t, resigned(w, w.Settings.SecretKey, unzip(t, archive)), second, "signed by another key")

	archive = changeKey("the third key", "")
	wantCaught(t, archive, second, "does not vouch for the later key")
	require.Empty(t, faultsWithKey(t, archive, w.VerifierKey()))
}
