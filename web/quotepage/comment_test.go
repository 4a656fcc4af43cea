package quotepage_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	. "firmquote/test/testkit/apptest"
	"firmquote/test/testkit/browsertest"
)

func TestAnUnsentCommentOutlastsThePagesOtherForms(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q, other := w.Rep.Write(), w.Rep.Write()
	b := browsertest.New(t)
	b.Open(w.Rep.SignInURL(q.Path()))
	b.Fill("Add a comment", "They sign on Friday")
	b.Click("Ask for approval")
	b.Fill("Make your case", "A rival bids lower")
	b.Click("Send the request")
	b.WantText("Waiting for")
	require.Equal(t, "They sign on Friday", b.Value("Add a comment"))

	b.Open(w.URL + other.Path())
	require.Empty(t, b.Value("Add a comment"), "another quote")
	b.Open(w.Manager.SignInURL(q.Path()))
	require.Empty(t, b.Value("Add a comment"), "another person in the same tab")

	b.Open(w.Rep.SignInURL(q.Path()))
	b.Click("Comment")
	b.WantText("They sign on Friday")
	require.Empty(t, b.Value("Add a comment"), "what was sent does not come back")
}

func TestACommentKeepsAnUnsentCaseOrReply(t *testing.T) {
	t.Parallel()
	w := Start(t)
	b := browsertest.New(t)
	wantKept := func(field string) {
		t.Helper()
		b.Fill(field, "Half a thought")
		b.Fill("Add a comment", "They sign on Friday")
		b.Click("Comment")
		b.WantText("They sign on Friday")
		texts := browsertest.Eval[[]string](b, `[...document.querySelectorAll("textarea")].map((a) => a.value)`)
		require.Contains(t, texts, "Half a thought")
	}
	b.Open(w.Rep.SignInURL(w.Rep.Write().Path()))
	b.Click("Ask for approval")
	wantKept("Make your case")

	sent := w.Rep.Write(Seats(1, "0"))
	w.AskQuestion(w.Rep.Deliver(sent), sent, "Can we pay in 45 days?").Want(303)
	b.Open(w.URL + sent.Path())
	wantKept("Your reply")
}
