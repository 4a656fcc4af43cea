package quote_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"firmquote/internal/core/language"
	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	. "firmquote/test/testkit/apptest"
)

func addGermanSeller(w *World, fields JSON) {
	fields["name"], fields["timeZone"] = "Larkspur GmbH", "Europe/Berlin"
	w.Admin.Call("PUT", "/sellers/de", fields).Want(201)
}

func setCustomers(w *World, fields JSON) {
	fields["name"] = "Northwind Ltd"
	w.Finance.Call("PUT", "/customers/"+Customer, fields).Want(200)
}

func specialTerms(w *World, q Quote) []string {
	return scalar[terms.Figures](w, "SELECT figures FROM quotes WHERE id = $1", q.ID).SpecialTerms
}

func TestAnOfferComesFromItsCustomersSeller(t *testing.T) {
	w := begin(t)
	publishTemplate(w, "Standard", "Usual terms.")
	publishTemplate(w, "AGB", "Deutsches Recht.")
	addGermanSeller(w, JSON{"legalTemplate": "AGB", "sender": "angebote@larkspur.example", "paper": "A4", "color": "#aa0011"})
	require.Empty(t, w.Rep.Write().Seller.ID, "the first seller's terms stay as they were")
	setCustomers(w, JSON{"seller": "DE", "language": "de"})
	setCustomers(w, JSON{"taxId": "left out, they stay"})

	q := w.Rep.Write(Seats(1, "0"))
	require.Equal(t, terms.Party{ID: "de", Name: "Larkspur GmbH"}, q.Seller)
	require.Equal(t, []string{"de", "Deutsches Recht."}, []string{string(q.Language), q.LegalText})
	w.Rep.Deliver(q)
	berlin, err := time.LoadLocation("Europe/Berlin")
	require.NoError(t, err)
	require.Equal(t, "00:00", w.LatestOffer(q).ExpiresAt.In(berlin).Format("15:04"))
	sent := w.Mail.Wait(t, q.Recipient.Email)
	require.Equal(t, []string{"Larkspur GmbH", "angebote@larkspur.example"}, []string{sent.From.Name, sent.From.Email})
	require.Contains(t, sent.HTML, "#aa0011")
	require.Contains(t, string(sent.Attachments[0].Data), "/MediaBox[0 0 595")

	needsApproval(w, w.Rep.Write(Seats(1, "0"), JSON{"legalTemplate": "Standard"}))
}

func TestAnotherSellerOrLanguageIsSpecial(t *testing.T) {
	w := begin(t)
	publishTemplate(w, "Standard", "Usual terms.")
	publishTemplate(w, "AGB", "Deutsches Recht.")
	addGermanSeller(w, JSON{"legalTemplate": "AGB"})
	plain := w.Rep.Write(Seats(1, "0"))
	seatsAt(w, "3100")

	patch(w, plain, JSON{"seller": "fr"}).WantReason(reason.Invalid).WantText("No seller has the id")
	q := w.Rep.Edit(plain, JSON{"seller": "de"})
	require.Equal(t, []string{"Europe/Berlin", "Deutsches Recht."}, []string{q.TimeZone, q.LegalText})
	require.Equal(t, plain.Lines, q.Lines, "a draft keeps its prices")
	require.Equal(t, []string{"another seller than the customer's"}, specialTerms(w, q))
	needsApproval(w, q)
	w.Manager.Open(q.Path() + "/review").WantText("The seller, which is not the customer's own Larkspur GmbH")
	copied := QuoteOf(w.Rep.Call("POST", q.Path()+"/copies", JSON{}).Want(201))
	require.Equal(t, q.Seller, copied.Seller)

	q = w.Rep.Edit(q, JSON{"seller": "", "language": "fr"})
	require.Equal(t, []string{"another language than the customer's"}, specialTerms(w, q))
	require.Equal(t, plain.TermsHash, w.Rep.Edit(q, JSON{"language": ""}).TermsHash)
}

func TestADraftIsHeldAgainstItsCustomerAsTheyAreNow(t *testing.T) {
	w := begin(t)
	addGermanSeller(w, JSON{})
	for _, change := range []JSON{{"seller": "de"}, {"language": "ja"}} {
		following, ahead := w.Rep.Write(Seats(1, "0")), w.Rep.Write(Seats(1, "0"), change)
		needsApproval(w, ahead)
		setCustomers(w, change)
		w.Rep.Send(ahead).Want(202)

		needsApproval(w, following)
		w.Manager.Open(following.Path() + "/review").WantText("which is not the customer's own")
		require.Equal(t, following.TermsHash, w.Rep.Edit(following, JSON{"termMonths": following.TermMonths}).TermsHash)
		following = w.Rep.Read(following)
		taken := QuoteOf(take(w, following, newer(w, following)).Want(200))
		require.Equal(t, ahead.Seller, taken.Seller)
		require.Equal(t, ahead.Language, taken.Language)
		require.False(t, newer(w, taken).Exists)
		w.Rep.Send(taken).Want(202)
	}
	w.WantSound()
}

func TestAContractKeepsItsSellerAndThatSellersDays(t *testing.T) {
	w := begin(t)
	// At any moment one of these has another date than the company's zone, and the two never share one.
	w.Admin.Call("PUT", "/sellers/main", JSON{"name": "Larkspur", "timeZone": "Pacific/Pago_Pago"}).Want(200)
	w.Admin.Call("PUT", "/sellers/east", JSON{"name": "Larkspur East", "timeZone": "Pacific/Kiritimati"}).Want(201)
	setCustomers(w, JSON{"seller": "east"})
	w.SellYearly()
	id := w.NewContract()
	signedOn := scalar[string](w, "SELECT (signed_at AT TIME ZONE INTERVAL '14:00')::date::text FROM contract_versions")
	require.Equal(t, signedOn, w.Rep.ReadContract(id).StartDate)

	setCustomers(w, JSON{"seller": "", "language": "fr"})
	for _, q := range []Quote{w.Rep.Amend(id, Seats(1, "0")), w.Rep.Renew(id)} {
		require.Equal(t, []string{"east", "Pacific/Kiritimati"}, []string{q.Seller.ID, q.TimeZone})
		require.Equal(t, language.French, q.Language)
		require.Empty(t, specialTerms(w, q))
		require.False(t, newer(w, q).Exists)
		patch(w, q, JSON{"seller": "main"}).WantReason(reason.Invalid).WantText("The contract's seller is Larkspur East")
		require.Equal(t, q.Seller, QuoteOf(w.Rep.Call("POST", q.Path()+"/copies", JSON{}).Want(201)).Seller)
	}
}

func TestTheEditorOffersASellerOnlyWhereThereAreSeveral(t *testing.T) {
	w := begin(t)
	publishTemplate(w, "Standard", "Usual terms.")
	publishTemplate(w, "AGB", "Deutsches Recht.")
	q := w.Rep.Write(Seats(1, "0"))
	editor := func() EditorForm { return OpenEditor(w.Rep, q.Path()+"/edit") }
	require.NotContains(t, editor().Values, "seller")

	addGermanSeller(w, JSON{"legalTemplate": "AGB"})
	redrawn := editor().With("seller", "de", "language", "de").Press("do", "seller")
	require.Equal(t, "AGB", redrawn.Values.Get("legalTemplate"))
	saved := redrawn.Save()
	require.Equal(t, []string{"de", "de", "Deutsches Recht."}, []string{saved.Seller.ID, string(saved.Language), saved.LegalText})
	require.Equal(t, saved, editor().Save())
	require.Equal(t, q.TermsHash, editor().With("seller", "", "language", "").Save().TermsHash)
}
