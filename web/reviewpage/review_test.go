package reviewpage_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/platform/event"
	"firmquote/internal/sales/approval"
	. "firmquote/test/testkit/apptest"
)

func TestAQuestionIsAskedFromTheDecisionsOwnBox(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q := w.Rep.Write()
	review := string(w.Manager.Open(q.Path() + "/review").Want(200).Body)
	require.Equal(t, 1, strings.Count(review, "<textarea"), "text in a second box would be lost")
	require.Contains(t, review, `formaction="`+q.Path()+`/comments"`)

	w.Rep.Edit(q, Seats(180, "28"))
	form := url.Values{"from": {"review"}, "reviewedTermsHash": {q.TermsHash}}
	w.Manager.Submit(q.Path()+"/comments", form).WantReason(reason.Invalid).WantText("Write a comment.")
	form.Set("comment", "Who is the competitor?")
	back := w.Manager.Submit(q.Path()+"/comments", form).Want(303).Header.Get("Location")
	w.Manager.Open(back).WantText("Who is the competitor?", "What changed since revision 1", "+127,440.00 USD")
	require.Empty(t, w.History(q, event.Approval))
}

func TestAQuestionKeepsTheRulesThatWereTicked(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q := w.Rep.Write(JSON{"paymentTermsDays": 90})
	ticked := func(path string) int { return strings.Count(string(w.Manager.Open(path).Want(200).Body), " checked") }
	require.Equal(t, 2, ticked(q.Path()+"/review"))
	form := url.Values{
		"from": {"review"}, "reviewedTermsHash": {q.TermsHash}, "comment": {"Why 90 days?"},
		"choosing": {"true"}, "offered": {"discount", "payment"}, "rule": {"discount"},
	}
	require.Equal(t, 1, ticked(w.Manager.Submit(q.Path()+"/comments", form).Want(303).Header.Get("Location")))
}

func TestAReviewNamesALossThatTheMarginHides(t *testing.T) {
	t.Parallel()
	w := Start(t)
	w.Finance.PublishPrices("USD",
		JSON{"sku": "SEAT", "name": "Seat", "unitPrice": "2950", "cost": "620"},
		JSON{"sku": "CARE", "name": "Care", "unitPrice": "100", "cost": "75", "billing": "month"})
	write := func(discount string) Quote {
		return w.Rep.Write(JSON{
			"lines": []JSON{{"sku": "SEAT", "quantity": "100"}, {"sku": "CARE", "quantity": "2", "discountPercent": discount}},
		})
	}
	require.NotContains(t, w.Manager.Open(write("25").Path()+"/review").Want(200).Text(), "below cost")
	q := write("28")
	require.Contains(t, w.Manager.Open(q.Path()+"/review").Above("Approve revision"), "brings in 1,728.00 USD and costs 1,800.00 USD.")
	require.Equal(t, []terms.Loss{
		{Line: 2, Net: "1728", Cost: "1800"},
	}, As[approval.Review](w.Manager.Call("GET", q.Path()+"/review", nil).Want(200)).BelowCost)
}

func TestTermsThatCannotBeSentLeadToTheEditorAndWarnTheApprover(t *testing.T) {
	t.Parallel()
	w := Start(t)
	const editLeads = `class="button primary" href="[^"]*/edit"|href="[^"]*/edit" class="button primary"`
	sound, lapsed := w.Rep.Write(), w.Rep.Write(JSON{"validUntil": "2020-12-01"})
	require.NotRegexp(t, editLeads, string(w.Rep.Open(sound.Path()).Body))
	require.NotContains(t, w.Manager.Open(sound.Path()+"/review").Text(), "cannot be sent")

	require.Regexp(t, editLeads, string(w.Rep.Open(lapsed.Path()).Body))
	w.Rep.Open(lapsed.Path()+"/edit").WantText("The last valid day has passed", "Out of date")
	require.Contains(t, w.Manager.Open(lapsed.Path()+"/review").Above("Approve revision"),
		"even with your approval The last valid day has passed.")
}

func TestAnEditSaysThatItClosedTheRequest(t *testing.T) {
	t.Parallel()
	w := Start(t)
	const notice, entry = "An edit closed your request", "This closed the request for approval."
	q := w.Rep.Edit(w.Rep.Write(), Seats(130, "28"))
	w.Rep.Ask(q).Want(201)
	q = w.Rep.Edit(q, JSON{"internalNote": "No change of terms"})
	require.NotContains(t, w.Rep.Open(q.Path()).Text(), "closed")

	q = w.Rep.Edit(w.Rep.Edit(q, Seats(140, "28")), Seats(150, "28"))
	require.Equal(t, 1, strings.Count(w.Rep.Open(q.Path()).WantText(notice).Text(), entry))
	require.NotContains(t, w.Manager.Open(q.Path()).WantText(entry).Text(), notice)
	w.Rep.Ask(q).Want(201)
	w.Rep.Submit(q.Path()+"/request-recall", nil).Want(303)
	require.NotContains(t, w.Rep.Open(q.Path()).Text(), notice)
	w.WantSound()
}

func TestTheReviewsBadgeSaysWhereTheQuoteStands(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q, _ := w.Approved()
	w.Manager.Open(q.Path() + "/review").WantText("Revision 1 approved by " + w.Manager.User().Name + " until")
	rejected := w.Rep.Write()
	w.Manager.Counter(rejected).Want(201)
	w.Manager.Open(rejected.Path() + "/review").WantText("Countered by " + w.Manager.User().Name)
}
