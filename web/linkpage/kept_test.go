package linkpage_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"

	. "firmquote/test/testkit/apptest"
	"firmquote/test/testkit/browsertest"
)

func isTicked(b *browsertest.Browser, value string) bool {
	return browsertest.Eval[bool](b, `document.querySelector("[value='`+value+`']:checked") !== null`)
}

func askQuestion(b *browsertest.Browser) {
	b.Click("Ask a question or request changes")
	b.Fill("message", "Can we pay in 45 days?")
	b.Click("Send the message")
	b.WantText("Can we pay in 45 days?")
}

func TestTheOtherFormsKeepTheChoiceAndWhatWasTyped(t *testing.T) {
	t.Parallel()
	w, q, link := offerPlans(t)
	b := browsertest.New(t)
	b.Open(w.URL + link)
	b.Check("Business")
	b.Check("Onboarding")
	b.Check("I accept")
	typed := map[string]string{"name": "Bea Buyer", "title": "Head of IT", "purchaseOrder": "PO-7"}
	for field, value := range typed {
		b.Fill(field, value)
	}
	wantKept := func() {
		t.Helper()
		for field, value := range typed {
			require.Equal(t, value, b.Value(field))
		}
		require.True(t, isTicked(b, "Business") && isTicked(b, "Onboarding") && isTicked(b, "yes"))
		b.WantText("Total with Business + Onboarding")
	}

	askQuestion(b)
	wantKept()
	b.Click("Ask a question or request changes")
	require.Empty(t, b.Value("message"), "what was sent does not come back")

	b.Open(w.URL + link)
	wantKept()

	b.Click("E-mail me a code")
	b.Click("Someone else should sign")
	b.Fill("colleagueName", "Cy Colleague")
	b.Click("Pass the offer on")
	require.Equal(t, 422, b.Status())
	wantKept()

	askQuestion(b)
	b.Click("Someone else should sign")
	require.Equal(t, "Cy Colleague", b.Value("colleagueName"))
	b.Press(kb.Escape)
	b.Fill("Code from the e-mail", w.Mail.WaitForCode(t, q.Recipient.Email, 1))
	b.Click("Sign for 38,800.00 USD")
	b.WantText("This offer is signed")
	require.Equal(t, []string{"Business", "Onboarding"}, w.Rep.Read(q).Accepted.Options)
}

func TestWithoutScriptsAQuestionKeepsTheChoiceOnShow(t *testing.T) {
	t.Parallel()
	w, _, link := offerPlans(t)
	b := browsertest.New(t, browsertest.NoScripts)
	b.Open(w.URL + link)
	b.Check("Business")
	b.Check("Onboarding")
	b.Click("Update total")
	askQuestion(b)
	require.Contains(t, b.Text(), "Total with Business + Onboarding")
	require.Equal(t, w.URL+link+"?chosen=1&chosen=2#questions", b.URL())

	for _, query := range []string{"?chosen=0&chosen=1", "?chosen=9", "?chosen=x"} {
		w.Fetch("GET", link+query, nil).Want(200).WantText("Total with Starter")
	}
}

func TestBackAfterSigningShowsTheSignedOffer(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q := w.Rep.Write(Seats(1, "0"))
	link := w.Rep.Deliver(q)
	b := browsertest.New(t)
	b.Open(w.URL + link)
	b.Fill("Your full name", "Bea Buyer")
	b.Check("I accept")
	b.Click("E-mail me a code")
	require.Equal(t, w.URL+link+"#code", b.URL())
	b.Fill("Code from the e-mail", w.Mail.WaitForCode(t, q.Recipient.Email, 1))
	b.Click("Sign for")
	b.WantText("This offer is signed")

	browsertest.Eval[bool](b, `document.querySelector("main").replaceChildren(); history.back(); true`)
	b.WantText("This offer is signed")
	require.Equal(t, w.URL+link+"#code", b.URL())
}
