package matrix_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/platform/event"
	. "firmquote/test/testkit/apptest"
	"firmquote/test/testkit/browsertest"
)

// The deal desk edits a rep's quote, the rep's own manager counters from a phone, and the rep sends with nobody asked again.
func TestANegotiationInABrowser(t *testing.T) {
	t.Parallel()
	w := Start(t)
	w.Organise()
	w.Finance.PublishPolicy(OwnLine)
	w.ManagersSee("their-people")
	q := w.Rep.Write(Seats(100, "10"))
	b := browsertest.New(t)

	b.Open(w.DealDesk.SignInURL(q.Path() + "/edit"))
	b.Fill("lines[0].quantity", "120")
	b.Fill("lines[0].discountPercent", "28")
	b.WantText("254,880.00", "Marcus Webb must approve")
	b.Click("Save draft")
	b.Click("Ask for approval")
	b.Fill("Make your case", "They have another bid")
	b.Click("Send the request")
	b.WantText("Waiting for Marcus Webb")
	w.Manager2.Open(q.Path() + "/review").Want(404)

	b.Resize(browsertest.Phone)
	b.Open(w.Manager.SignInURL("/approvals"))
	b.Click("Review the next")
	b.WantText("Dana Osei asked", "They have another bid")
	require.Subset(t, buttonsInReach(b), []string{"Approve revision 2", "Reject", "Approve with room", "Counter"})
	b.Click("Counter")
	b.Fill("Largest line discount, up to", "25")
	b.WantText("the largest line discount up to 25% and")
	b.WantNoText("Approve revision 2")
	require.Equal(t, "200,000.00", b.Value("Lowest total before tax"))
	b.Click("Send the counter-offer")
	b.WantText("You countered on " + q.Number)

	b.Open(w.Rep.SignInURL(q.Path() + "/edit"))
	b.Click("Outside the room")
	b.WantText("3 points past it", "Largest line discount down to 25%")
	b.WantAccessible()
	b.Click("Apply")
	b.WantText("Inside the room", "265,500.00")
	b.Click("Save draft")
	b.Click("Send…")
	b.Click("Send the offer to")
	w.WaitForOffer(q, "delivered")
	b.Reload()
	b.WantText("Revision 3 was approved inside the counter-offer that Marcus Webb gave on revision 2")
	b.Click("Why it was allowed")
	b.WantText("The counter-offer given on revision 2")

	require.Len(t, w.History(q, event.Request), 1)
	require.Len(t, w.History(q, event.Approval), 1)
	w.WantSound()
}

// buttonsInReach names the buttons that a thumb can press without scrolling.
func buttonsInReach(b *browsertest.Browser) []string {
	return browsertest.Eval[[]string](b, `[...document.querySelectorAll("button, summary")].filter(button => {
		for (const animation of document.body.getAnimations()) animation.finish();
		const box = button.getBoundingClientRect();
		return scrollY === 0 && document.elementFromPoint(box.x + box.width / 2, box.bottom - 2) === button;
	}).map(button => button.textContent.trim())`)
}
