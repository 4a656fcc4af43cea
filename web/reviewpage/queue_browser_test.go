package reviewpage_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/platform/event"
	. "firmquote/test/testkit/apptest"
	"firmquote/test/testkit/browsertest"
)

func TestOnAPhoneTheQueueIsCompactAndApproveIsOnTheFirstScreen(t *testing.T) {
	t.Parallel()
	w := Start(t)
	first, second := w.Rep.Write(), w.Rep.Write()
	w.Rep.Ask(first).Want(201)
	w.Rep.Ask(second).Want(201)
	b := browsertest.New(t)
	b.Open(w.Manager.SignInURL("/approvals"))
	b.WantFits(browsertest.Phone)
	b.Resize(browsertest.Phone)
	require.Less(t, browsertest.Eval[float64](b, `document.querySelector(".queue tbody tr").offsetHeight`), 70.0)

	b.Click("Review the next")
	require.True(t, browsertest.Eval[bool](b, `{
		const approve = [...document.querySelectorAll("button")].find(button => button.textContent.includes("Approve revision"));
		for (const animation of document.body.getAnimations()) animation.finish();
		const box = approve.getBoundingClientRect();
		scrollY === 0 && box.width > 120 &&
			document.elementFromPoint(box.x + box.width / 2, box.bottom - 2) === approve }`))
	b.WantAccessible()
	b.Click("Approve revision 1")
	b.WantText("You approved revision 1 of "+first.Number, second.Number+" · revision 1", "Waiting for your decision")
}

// On a phone, the next quote's Approve comes up exactly where the last one's was.
func TestADoubleClickOnApproveLeavesTheNextQuoteAlone(t *testing.T) {
	t.Parallel()
	w, b := Start(t), browsertest.New(t)
	first, second := w.Rep.Write(), w.Rep.Write()
	w.Rep.Ask(first).Want(201)
	w.Rep.Ask(second).Want(201)
	b.Resize(browsertest.Phone)
	b.Open(w.Manager.SignInURL(first.Path() + "/review"))
	b.DoubleClick(".decision button.primary")
	b.WantText("You approved revision 1 of "+first.Number, second.Number+" · revision 1", "Waiting for your decision")

	require.False(t, browsertest.Eval[bool](b, `{
		sessionStorage.setItem("tappedAt", performance.timeOrigin - 100);
		Date.now = () => performance.timeOrigin + 100;
		const approve = document.querySelector(".decision button.primary");
		approve.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch", bubbles: true }));
		approve.dispatchEvent(new MouseEvent("click", { detail: 1, bubbles: true, cancelable: true })) }`), "a second tap is dropped too")
	b.Click("Approve revision 1")
	b.WantText("You approved revision 1 of " + second.Number)
}

func TestWithoutScriptsADoubleClickDecidesNothingUnread(t *testing.T) {
	t.Parallel()
	w, b := Start(t), browsertest.New(t, browsertest.NoScripts)
	first, second := w.Rep.Write(), w.Rep.Write()
	w.Rep.Ask(first).Want(201)
	w.Rep.Ask(second).Want(201)
	b.Resize(browsertest.Phone)
	b.Open(w.Manager.SignInURL(first.Path() + "/review"))
	b.DoubleClick(".decision button.primary")
	b.WantText("You approved revision 1 of "+first.Number, second.Number+" · revision 1")
	require.Empty(t, w.History(second, event.Approval), "the next quote")

	w.Rep.Edit(second, Seats(130, "29"))
	b.DoubleClick(".decision button.primary")
	b.WantText("What changed since revision 1")
	require.Empty(t, w.History(second, event.Approval), "terms that changed under the reader")

	b.Click("Approve revision 2")
	b.WantText("You approved revision 2 of " + second.Number)

	b.Open(w.Rep.SignInURL(w.Rep.Write().Path()))
	require.Equal(t, "none", browsertest.Eval[string](b, `{
		document.body.style.animation = "unread 1000s";
		getComputedStyle(document.querySelector("main form[method=post] button")).pointerEvents }`), "other pages' buttons wait too")
}
