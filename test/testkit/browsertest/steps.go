package browsertest

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/animation"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

//go:embed find.js
var findScript string

type spot struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// find calls a function of find.js until it has an answer, since scripts may still be filling the page in.
func find[T any](b *Browser, function string, args ...string) T {
	b.t.Helper()
	encoded, err := json.Marshal(append([]string{}, args...))
	require.NoError(b.t, err)
	call := chromedp.Evaluate[*T](fmt.Sprintf("%s.%s(...%s)", strings.TrimSpace(findScript), function, encoded))
	retry, giveUp := time.Tick(50*time.Millisecond), time.After(patience/3)
	for {
		found, err := chromedp.Run(b.ctx, call)
		if err == nil && found != nil {
			return *found
		}
		select {
		case <-retry:
		case <-giveUp:
			b.t.Fatalf("%s %q: not found (%v) at %s, which says:\n%s", function, args, err, b.URL(), b.Text())
		}
	}
}

// act does something, and waits for any navigation that it starts.
func (b *Browser) act(action chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	run(b, action)
	b.awaitNavigation()
	// A script that posts a form makes it inert, and goes to the next page only once it has the answer.
	for giveUp := time.Now().Add(patience); b.hasScripts() && find[bool](b, "posting"); {
		require.True(b.t, time.Now().Before(giveUp), "the form was never answered")
		time.Sleep(20 * time.Millisecond)
		b.awaitNavigation()
	}
	b.awaitNavigation()
	require.Empty(b.t, b.events.takeErrors(), "errors in the browser's console")
}

func (b *Browser) awaitNavigation() {
	b.t.Helper()
	// The page reports a navigation before it answers the next command.
	_, err := chromedp.Call(b.ctx, page.GetFrameTree, cdp.Empty{})
	if arrived := b.events.navigation(); arrived != nil {
		select {
		case <-arrived:
		case <-time.After(patience):
			b.t.Fatalf("the next page did not load (%v)", err)
		}
	}
}

// Open goes to an address.
func (b *Browser) Open(url string) {
	b.t.Helper()
	b.act(chromedp.Navigate(url))
}

// Reload loads the page again.
func (b *Browser) Reload() {
	b.t.Helper()
	b.act(chromedp.Reload())
}

// Click clicks the link, button or summary whose text is, or else starts with, this.
func (b *Browser) Click(text string) {
	b.t.Helper()
	b.click("clickable", text)
}

// click tries again if the page shifted under the mouse, which takes a script.
func (b *Browser) click(finder, name string) {
	b.t.Helper()
	for range 10 {
		at := find[spot](b, finder, name)
		b.act(chromedp.MouseClickXY(at.X, at.Y))
		if !b.hasScripts() || !find[bool](b, "missed") {
			return
		}
	}
	b.t.Fatalf("%q takes no click at %s: it is disabled, or something covers it", name, b.URL())
}

// DoubleClick clicks twice at the place of the element that matches a selector, whatever has moved there meanwhile.
// Animations stand still between the clicks, so that a busy machine cannot draw the two apart.
func (b *Browser) DoubleClick(selector string) {
	b.t.Helper()
	at := Eval[spot](b, fmt.Sprintf(`{
		const element = document.querySelector(%q);
		for (const animation of document.body.getAnimations()) animation.finish();
		element.scrollIntoView({ block: "center", behavior: "instant" });
		const { x, y, width, height } = element.getBoundingClientRect();
		({ x: x + width / 2, y: y + height / 2 });
	}`, selector))
	b.playAnimations(0)
	defer b.playAnimations(1)
	run(b, chromedp.MouseClickXY(at.X, at.Y, chromedp.ClickCount(1)))
	b.awaitNavigation()
	b.act(chromedp.MouseClickXY(at.X, at.Y, chromedp.ClickCount(2)))
}

func (b *Browser) playAnimations(rate float64) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, animation.Enable, cdp.Empty{})
	require.NoError(b.t, err)
	_, err = chromedp.Call(b.ctx, animation.SetPlaybackRate, animation.SetPlaybackRateParams{PlaybackRate: rate})
	require.NoError(b.t, err)
}

// Fill replaces the value of the field with this label or name, and leaves the focus there.
func (b *Browser) Fill(field, value string) {
	b.t.Helper()
	find[bool](b, "fill", field, value)
}

// Choose picks an option of a select, by its text or value.
func (b *Browser) Choose(field, option string) {
	b.t.Helper()
	find[bool](b, "choose", field, option)
}

// Check ticks a checkbox or picks a radio button.
func (b *Browser) Check(field string) {
	b.t.Helper()
	b.setChecked(field, true)
}

// Uncheck clears a checkbox.
func (b *Browser) Uncheck(field string) {
	b.t.Helper()
	b.setChecked(field, false)
}

func (b *Browser) setChecked(field string, checked bool) {
	b.t.Helper()
	if find[bool](b, "checked", field) != checked {
		b.click("box", field)
	}
}

// Upload picks the file at this absolute path.
func (b *Browser) Upload(field, path string) {
	b.t.Helper()
	b.act(chromedp.SetUploadFiles(chromedp.JSPath(find[string](b, "path", field)), []string{path}))
}

// Press types into whatever has the focus. Package chromedp/kb names keys such as kb.Tab and kb.Enter.
func (b *Browser) Press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		b.act(chromedp.KeyEvent(key))
	}
}

// Value is what a field holds.
func (b *Browser) Value(field string) string {
	b.t.Helper()
	return find[string](b, "value", field)
}

// URL is the page's address.
func (b *Browser) URL() string {
	b.t.Helper()
	return Eval[string](b, "location.href")
}

// Text is the page's visible text, with each run of white space as one space.
func (b *Browser) Text() string {
	b.t.Helper()
	return strings.Join(strings.Fields(Eval[string](b, "document.body.innerText")), " ")
}

// WantText waits until the page shows each text.
func (b *Browser) WantText(texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		find[bool](b, "shows", text)
	}
}

// WantNoText fails if the page shows the text now.
func (b *Browser) WantNoText(text string) {
	b.t.Helper()
	require.NotContains(b.t, b.Text(), text)
}

// WantFocus waits until the focused element matches a selector. A browser applies autofocus a frame after the page has loaded.
func (b *Browser) WantFocus(selector string) {
	b.t.Helper()
	find[bool](b, "focused", selector)
}
