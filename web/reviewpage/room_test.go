package reviewpage_test

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/core/reason"
	"firmquote/internal/platform/event"
	. "firmquote/test/testkit/apptest"
	"firmquote/test/testkit/browsertest"
)

func TestAManagerCountersFromAPhoneAndTheRepSendsInsideIt(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q := w.Rep.Write()
	b := browsertest.New(t)
	b.Resize(browsertest.Phone)
	b.Open(w.Manager.SignInURL(q.Path() + "/review"))
	b.Fill("Comment", "Meet me half-way")
	b.Click("Counter")
	b.WantText("the largest line discount up to 24% and a total before tax from 200,000.00 to 330,000.00 USD.")
	b.Fill("Largest line discount, up to", "31")
	b.WantText("is past your own limit")
	b.Fill("Largest line discount, up to", "25,5 %")
	b.WantText("the largest line discount up to 25.5% and")
	b.WantAccessible()
	b.WantFits(browsertest.Phone)
	b.Click("Send the counter-offer")
	b.WantText("You countered on " + q.Number)

	b.Open(w.Rep.SignInURL(q.Path() + "/edit"))
	b.WantText("Counter-offer", "2.5 points past it")
	b.Fill("lines[0].discountPercent", "25")
	b.WantText("0.5 points left", "Inside the room")
	b.WantAccessible()
	b.Click("Save")
	b.WantText("'s counter-offer until", "Meet me half-way")
	w.Rep.Send(w.Rep.Read(q)).Want(202)
}

func TestAManagerPastTheirLimitSeesTheFiguresToCounterOn(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q := w.Rep.Write(Seats(120, "35"))
	w.Manager.Open(q.Path()+"/review").WantText("This is past your limit", "Blended discount", "Margin", "Send the counter-offer")
}

func TestRoomIsGivenWithoutScriptsOnEveryRuleThatIsAsked(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q := w.Rep.Write(JSON{"paymentTermsDays": 90})
	w.Manager.Open(q.Path() + "/review").WantText("the largest line discount up to 28%, the time to pay up to 90 days and a total")
	form := url.Values{
		"reviewedTermsHash": {q.TermsHash}, "with": {"room"}, "currency": {"USD"}, "rule": {"discount", "payment"}, "unit": {"%", "days"},
		"room.upTo.discount": {"29"}, "room.upTo.payment": {"90"}, "room.minNet": {"200,000.00"}, "room.maxNet": {"100"},
		"room.maxPaymentDays": {"90"}, "comment": {"Go on"},
	}
	refused := w.Manager.Submit(q.Path()+"/approvals", form).WantReason(reason.Invalid).WantText("Enter at least the lowest total")
	require.Contains(t, string(refused.Body), `value="Go on"`)

	form.Set("room.maxNet", "310000")
	form.Set("readBack", "true")
	w.Manager.Submit(q.Path()+"/approvals", form).Want(200).WantText("up to 29%", "to 310,000.00 USD and at most 90 days to pay.")
	require.Empty(t, w.History(q, event.Approval))

	form.Del("readBack")
	w.Manager.Submit(q.Path()+"/approvals", form).Want(303)
	w.Rep.Edit(q, Seats(180, "29"))
	w.Manager.Open(q.Path()+"/review").WantText("These terms are outside", "Total before tax: 377,010.00 USD")
	w.Rep.Send(w.Rep.Edit(q, Seats(130, "29"))).Want(202)
}

func TestACounterCoversTheDiscountPastTheLimitAndLeavesTheNoteUndecided(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q := w.Rep.Write(Seats(120, "35"), JSON{"customerNote": "Cancel at any time for a full refund."})
	b := browsertest.New(t)
	b.Open(w.Manager.SignInURL(q.Path() + "/review"))
	b.Click("Counter")
	b.Fill("Largest line discount, up to", "30")
	b.Click("Send the counter-offer")
	b.WantText("You countered on " + q.Number)

	q = w.Rep.Edit(w.Rep.Read(q), Seats(120, "30"))
	w.Rep.Send(q).WantReason(reason.ApprovalMissing)
	w.Manager.Approve(q).Want(201)
	w.Rep.Send(q).Want(202)
}

func TestSpecialTermsTakeNoCounterOffer(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q := w.Rep.Write(Seats(120, "0"), JSON{"customerNote": "Cancel at any time for a full refund."})
	page := w.Manager.Open(q.Path()+"/review").WantText("Approve with room", "Reject")
	require.NotContains(t, string(page.Body), "Send the counter-offer")

	refused := w.Manager.Counter(q, JSON{"upTo": "1"}).WantReason(reason.Invalid)
	require.Contains(t, string(refused.Body), "takes no counter-offer")
	require.Empty(t, w.History(q, event.Rejection))
}

func TestAnUnsentCommentOutlastsARefusedCounter(t *testing.T) {
	t.Parallel()
	w := Start(t)
	b := browsertest.New(t)
	b.Open(w.Manager.SignInURL(w.Rep.Write().Path() + "/review"))
	b.Fill("Comment", "Meet me half-way")
	b.Click("Counter")
	b.Fill("Largest line discount, up to", "31")
	b.Click("Send the counter-offer")
	b.WantText("is past your own limit")
	b.Click("Counter") // closing it shows the plain decision again
	require.Equal(t, "Meet me half-way", b.Value("Comment"))
}
