package personaldata_test

import (
	"crypto/rand"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"firmquote/internal/app"
	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/insight/personaldata"
	"firmquote/internal/platform/db"
	. "firmquote/test/testkit/apptest"
	"firmquote/test/testkit/dbtest"
)

func TestAnErasedQuoteKeepsItsNumberAmountsAndHash(t *testing.T) {
	t.Parallel()
	w, person := Start(t), ann()
	q, _ := w.Approved(to(person), JSON{"internalNote": "Prefers mornings"})
	link := w.Rep.Deliver(q)
	assert.True(t, preview(w, person).IsBlocked())
	w.Rep.Stop(q).Want(200)
	assert.Equal(t, []string{q.Number}, erase(w, person).Quotes)

	after := w.Rep.Read(q)
	assert.True(t, after.Erased)
	assert.Equal(t, []any{q.Number, q.TermsHash, q.Totals}, []any{after.Number, after.TermsHash, after.Totals})
	assert.Empty(t, after.Recipient.Email+after.InternalNote+after.LegalText)
	for _, path := range []string{"", "/offer.pdf", "/signed.pdf"} {
		w.Fetch("GET", link+path, nil).Want(410)
	}
	w.Fetch("POST", link+"/signature", SigningForm(q)).Want(410)
	w.Rep2.Call("GET", q.Path()+"/offer.pdf", nil).WantReason(reason.NotFound)
	_, err := w.Store.Pool.Exec(t.Context(), `UPDATE quotes SET erased = false`)
	require.ErrorContains(t, err, "is refused")

	// The same terms, written again, are whole again for their own quote alone.
	again := w.Rep.Write(to(person))
	require.Equal(t, q.TermsHash, again.TermsHash)
	assert.Equal(t, person, w.Rep.Read(again).Recipient)
	assert.Zero(t, w.Rep.Read(q).Recipient)
	w.WantSound()
	assert.Equal(t, []string{again.Number}, erase(w, person).Quotes)
	w.WantSound()
}

func TestNobodyElseIsErased(t *testing.T) {
	t.Parallel()
	w := Start(t)
	person := terms.Recipient{Name: "Ann Lee", Email: "ann@example.org"}
	namesake := terms.Recipient{Name: "Ann Lee", Email: "joann@example.org"}
	shared, library := w.Rep.Upload("Plan.pdf", SomePDF()), w.Legal.PublishDocument("DPA")
	w.Rep.Write(to(person), Attaching(shared, library))
	other := w.Rep.Write(to(namesake), Attaching(shared), JSON{"internalNote": "Ann Lee likes it"})
	assert.Equal(t, []string{"Ann Lee"}, preview(w, person).OtherNames)
	assert.Equal(t, 1, erase(w, person).Erased)

	assert.Equal(t, other, w.Rep.Read(other))
	w.Rep.Call("GET", other.Path()+"/files/"+shared.SHA256, nil).Want(200)
	w.Rep.Call("GET", "/files/"+library.ID.String(), nil).Want(200)
	w.WantSound()

	w.Admin.Erase(strings.ToUpper(w.Rep.Email)).WantReason(reason.ErasureOfEmployee)
	w.Admin.Erase("Ann Lee").WantReason(reason.Invalid)
	w.Admin.Erase("").WantReason(reason.Invalid)
	w.Finance.Erase(namesake.Email).WantReason(reason.Forbidden)
}

func TestANamesakeAtAnotherCustomerLosesNothing(t *testing.T) {
	t.Parallel()
	w, person := Start(t), ann()
	w.Admin.Assign("C-2", w.Rep)
	w.Rep.Write(to(person))
	theirs := Draft(to(Person(person.Name)), JSON{"customerId": "C-2", "internalNote": person.Name + " likes it"})
	other := QuoteOf(w.Rep.Call("POST", "/quotes", theirs, "Idempotency-Key", "theirs").Want(201))
	assert.Equal(t, 1, erase(w, person).Erased)
	assert.Equal(t, other.InternalNote, w.Rep.Read(other).InternalNote)
	w.Rep.Call("POST", "/quotes", theirs, "Idempotency-Key", "theirs").Want(201)
}

func TestAnErasedFileCanBeUploadedAgain(t *testing.T) {
	t.Parallel()
	w, person, content := Start(t), ann(), SomePDF()
	first := w.Rep.Upload("Plan.pdf", content)
	w.Rep.Write(to(person), Attaching(first))
	erase(w, person)
	w.Rep.Call("POST", "/quotes", Draft(Attaching(first))).WantReason(reason.Invalid)
	q := w.Rep.Write(Attaching(w.Rep.Upload("Plan.pdf", content)))
	assert.Equal(t, content, w.Rep.Call("GET", q.Path()+"/files/"+first.SHA256, nil).Want(200).Body)
	w.WantSound()
}

func TestASignedDealWaitsForItsRetentionAndThenGoesByItself(t *testing.T) {
	t.Parallel()
	w, person := Start(t), ann()
	w.SellYearly()
	fields := []JSON{Seats(100, "0"), to(person), endedLongAgo()}
	deal, twin := w.BookDeal(w.Rep.Write(fields...)), w.Rep.Write(fields...)
	require.Equal(t, deal.TermsHash, twin.TermsHash)
	renewal := w.BookDeal(w.Rep.Renew(deal.ContractID, JSON{"termMonths": 60}))
	ends := w.Finance.ReadContract(deal.ContractID).EndDate
	assert.Equal(t, ends[4:7], preview(w, person).Retain[0].KeptUntil[4:7])

	done := erase(w, person)
	assert.Equal(t, [2]int{1, 1}, [2]int{done.Erased, done.Retained})
	sweep(w)
	assert.Equal(t, person, w.Rep.Read(deal).Recipient)
	assert.Zero(t, w.Rep.Read(twin).Recipient)
	w.Rep.Call("GET", deal.Path()+"/signed.pdf", nil).Want(200)
	_, err := w.Store.Pool.Exec(t.Context(), `SELECT erase_quotes($1, ARRAY[$2::uuid])`, done.ID, deal.ID)
	require.ErrorContains(t, err, "cannot be erased")
	w.WantSound()

	w.KeepDealsFor(1)
	sweep(w)
	assert.True(t, w.Rep.Read(deal).Erased)
	assert.False(t, w.Rep.Read(renewal).Erased)
	erasures := Items[personaldata.Erasure](w.Auditor.Call("GET", "/erasures", nil).Want(200))
	require.Len(t, erasures, 2)
	assert.Equal(t, []any{&done.ID, []string{deal.Number}}, []any{erasures[0].FollowsID, erasures[0].Quotes})
	assert.Empty(t, erasures[1].Waiting)
	assert.Empty(t, tablesHolding(w, person.Name, person.Email))
	w.WantSound()
	wantSoundArchive(w, renewal)
	w.Rep.Open(ContractPath(renewal.ContractID)).Want(200)
}

func TestRetentionFollowsTheBooking(t *testing.T) {
	t.Parallel()
	w := Start(t)
	w.SellYearly()
	w.KeepDealsFor(0)
	contractID := w.NewContract()
	amendment := w.BookDeal(w.Rep.Amend(contractID, Seats(5, "0")))
	assert.Equal(t, w.Finance.ReadContract(contractID).EndDate, preview(w, amendment.Recipient).Retain[0].KeptUntil)

	held := w.Cleared(w.Rep.Write(endedLongAgo()))
	link := w.Rep.Deliver(held)
	w.Finance.Hold(true)
	w.Sign(link, SigningForm(held)).Want(303)
	w.AwaitBooking(held, "held")
	waiting := erase(w, held.Recipient).Waiting
	require.Len(t, waiting, 1)
	assert.Empty(t, waiting[0].KeptUntil, "its contract may yet be made")
	w.Finance.RefuseBooking(held).Want(200)
	assert.NotEmpty(t, preview(w, held.Recipient).Retain[0].KeptUntil, "a refused one counts from its signature")
	sweep(w)
	assert.False(t, w.Rep.Read(held).Erased)
	w.Admin.Call("PUT", "/company/retention", JSON{"years": -1}).WantReason(reason.Invalid)
}

func TestVerifyAcceptsOnlyTheGapsThatAnErasureLists(t *testing.T) {
	t.Parallel()
	const changed = "do not match their hash"
	for _, forged := range []struct{ statement, fault string }{
		{`UPDATE terms SET canonical = replace(convert_from(canonical, 'UTF8'), '"120"', '"12"')::bytea WHERE erased`, changed},
		{`UPDATE terms SET erased = true, canonical = (SELECT canonical FROM terms WHERE erased) WHERE NOT erased`, changed},
		{`UPDATE files SET erased = true, content = ''`, "is missing"},
		{`UPDATE deliveries SET recipient = 'other@example.org' WHERE recipient = ''`, "has a recipient, though the quote was erased"},
		{`UPDATE quotes SET erased = NOT erased`, "whether it was erased"},
		{`DELETE FROM erased_contents WHERE kind = 'file'`, "is missing"},
	} {
		t.Run(forged.fault, func(t *testing.T) {
			t.Parallel()
			w := Start(t)
			gone, kept := w.Cleared(w.Rep.Write()), w.Cleared(w.Rep.Write())
			w.Rep.Deliver(gone)
			w.Rep.Deliver(kept)
			w.Rep.Stop(gone).Want(200)
			erase(w, gone.Recipient)
			w.Tamper(forged.statement)
			assert.Contains(t, strings.Join(w.Faults(), "\n"), forged.fault)
		})
	}
}

func TestTheSecondPassTakesWhatWasStoredLate(t *testing.T) {
	t.Parallel()
	w, person := Start(t), ann()
	q := w.Rep.Write(to(person))
	done := erase(w, person)
	assert.Equal(t, 1, count(w, `SELECT count(*) FROM river_job WHERE kind = 'erasure-second-pass' AND scheduled_at > now()`))
	w.SQL(`INSERT INTO events (quote_id, subject, type, detail) VALUES ($1, '', 'copy', jsonb_build_object('to', $2::text))`,
		q.ID, person.Email)
	require.NoError(t, w.Services.PersonalData.PassAgain(t.Context(), done.ID))
	assert.Empty(t, tablesHolding(w, person.Email))
	w.WantSound()
	wantSoundArchive(w, q)

	require.NoError(t, w.Services.PersonalData.PassAgain(t.Context(), done.ID))
	erasures := Items[personaldata.Erasure](w.Auditor.Call("GET", "/erasures", nil).Want(200))
	require.Len(t, erasures, 2, "a pass that finds nothing is no erasure")
	assert.Equal(t, &done.ID, erasures[0].FollowsID)
}

func TestAnAdminFindsExportsAndErasesInTheBrowser(t *testing.T) {
	t.Parallel()
	w, person := Start(t), ann()
	form := url.Values{"email": {person.Email}}
	deal := w.Cleared(w.Rep.Write(to(person)))
	link := w.Rep.Deliver(deal)
	w.AskQuestion(link, deal, "Is tax included?").Want(303)
	w.Admin.Submit("/erasures", form).Want(409).WantText("A live offer must be stopped first", deal.Number)
	w.Sign(link, SigningForm(deal)).Want(303)
	w.AwaitBooking(deal, "booked")
	draft := w.Rep.Write(to(person))
	settle(w)

	w.Admin.Open("/personal-data").WantText("Nobody has been erased", "10 years")
	w.Admin.Submit("/personal-data/preview", url.Values{"email": {w.Rep.Email}}).Want(409).WantText("deactivate the user")
	w.Admin.Submit("/personal-data/preview", form).Want(200).WantText(person.Name, draft.Number, deal.Number, "Kept until")
	export := As[personaldata.Export](w.Admin.Submit("/personal-data/export", form).Want(200))
	assert.Len(t, export.Quotes, 2)
	assert.Contains(t, export.Entries, personaldata.Entry{What: "Questions and replies", Quote: deal.Number, Text: "Is tax included?"})
	w.Admin.Submit("/erasures", form).Want(303)
	assert.NotContains(t, w.Auditor.Open("/personal-data").WantText(draft.Number, deal.Number+" until").Text(), person.Email)
	w.Admin.Submit("/company/retention", url.Values{"years": {"seven"}}).Want(422).WantText("whole number")
	w.Admin.Submit("/company/retention", url.Values{"years": {"7"}}).Want(303)
	w.Auditor.Open("/audit").WantText("was exported", "was erased", "7 years")
}

func TestARoleThatOwnsNoTableCanErase(t *testing.T) {
	t.Parallel()
	role := "app_" + strings.ToLower(rand.Text())
	var ownersURL string
	w := Start(t, func(s *app.Settings) {
		ownersURL = s.DatabaseURL
		_, err := dbtest.Unguarded(t, s.DatabaseURL).Exec(t.Context(), "CREATE ROLE "+role+" LOGIN PASSWORD 'plain'")
		require.NoError(t, err)
		owner, err := db.Open(t.Context(), s.DatabaseURL)
		require.NoError(t, err)
		defer owner.Close()
		require.NoError(t, owner.GrantTo(t.Context(), role))
		address, err := url.Parse(s.DatabaseURL)
		require.NoError(t, err)
		address.User = url.UserPassword(role, "plain")
		s.DatabaseURL = address.String()
	})
	q, _ := w.Approved(to(ann()))
	w.Rep.Deliver(q)
	w.Rep.Stop(q).Want(200)
	_, err := w.Store.Pool.Exec(t.Context(), `SELECT set_config('firmquote.erasing', 'on', true); UPDATE terms SET erased = true`)
	require.ErrorContains(t, err, "is refused")
	erase(w, q.Recipient)
	w.Settings.DatabaseURL = ownersURL // for the dump
	assert.Empty(t, tablesHolding(w, q.Recipient.Name, q.Recipient.Email))
	w.WantSound()
}

func TestAFormerContactsNameIsErasedToo(t *testing.T) {
	t.Parallel()
	w, person := Start(t), ann()
	for _, contacts := range [][]terms.Recipient{{Person("Carl Stays"), {Email: "desk@example.org"}, person}, {}} {
		w.Admin.Call("PUT", "/customers/"+Customer, JSON{"name": "Acme", "owner": w.Rep.Email, "contacts": contacts}).Want(200)
	}
	w.Rep.Call("POST", w.Rep.Write().Path()+"/comments", JSON{"comment": "Call " + person.Name}).Want(201)
	assert.Equal(t, []string{person.Name}, preview(w, person).Names)
	erase(w, person)
	assert.Empty(t, tablesHolding(w, person.Name, person.Email))
}

func TestAnErasedQuoteWithSeveralSignersStillOpens(t *testing.T) {
	t.Parallel()
	w, first, second := Start(t), Person("Bob"), ann()
	q := w.Cleared(w.Rep.Write(SignedBy(first, second)))
	w.Sign(w.Rep.Deliver(q), SigningForm(q)).Want(303)
	link := w.LinkOf(second)
	w.Rep.Stop(q).Want(200)
	erase(w, second)
	w.Rep.Open(q.Path()).Want(200)
	w.Fetch("GET", link, nil).Want(410)
	tour(w, q)
}
