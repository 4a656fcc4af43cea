package editorpage_test

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"

	. "firmquote/test/testkit/apptest"
	"firmquote/test/testkit/browsertest"
)

func TestSellingARampWithOptions(t *testing.T) {
	t.Parallel()
	w := Start(t)
	publishPlans(w, "USD")
	b := browsertest.New(t)
	b.Open(w.Rep.SignInURL("/quotes/new?customer=" + Customer))
	b.Fill("Recipient's e-mail", "bea@example.org")
	b.Fill("termMonths", "36")
	add := func(sku, name string) {
		b.Fill("Add a product", sku)
		b.WantText(name)
		b.Press(kb.Enter)
	}
	makeOptional := func(row string) {
		require.True(t, browsertest.Eval[bool](b, `(document.querySelector(".rows [name=option][value='`+row+`']").focus(), true)`))
		b.Press(kb.Enter)
		b.WantFocus(`[name="lines[` + row + `].optionKind"]`)
	}
	add("seat", "per seat per month")
	b.WantFocus(`[name="lines[0].quantity"]`)
	b.Press("100")
	b.WantText("360,000.00")
	b.Click("Ramp")
	b.WantFocus(`[name="lines[0].steps[0].quantity"]`)
	b.Press("150", kb.Enter, "200")
	b.Fill("lines[0].upliftPercent", "5")
	b.WantText("189,000.00", "264,600.00", "573,600.00", "Last-year value")

	add("basic", "Basic support")
	b.WantText("577,200.00")
	makeOptional("1")
	b.Choose("lines[1].optionKind", "One of a group")
	add("gold", "Gold support")
	b.WantText("18,000.00")
	makeOptional("2")
	b.WantText("default choice: Basic support", "if chosen")
	add("sso", "Single sign-on")
	b.WantText("Single sign-on needs GOLD")
	add("api", "API calls")
	b.WantText("As used")

	b.Fill("termMonths", "24")
	b.WantText("Choose a month from 2 to 24")
	b.Click("Dates and invoicing")
	b.Fill("startDate", "2031-02-01")
	b.Fill("endDate", "2031-01-31")
	b.WantText("The term cannot end before it starts")
	require.Empty(t, b.Value("termMonths"))
	b.WantAccessible()
	b.Fill("endDate", "2034-01-31")
	b.WantText("1 Feb 2033 to 31 Jan 2034", "577,700.00")
	b.WantAccessible()
	b.WantFits(browsertest.Phone)
	b.Click("Save draft")
	b.WantText("The draft is saved", "577,700.00")

	b.Click("Save as template")
	b.Fill("name", "Three-year ramp")
	b.Click("Save template")
	b.WantAccessible()
	b.Click("Three-year ramp")
	b.WantText("ramp of 2 steps")
	b.WantAccessible()
	b.WantFits(browsertest.Phone)
	b.Click("Start a quote")
	b.Click("Northwind")
	b.WantText("Months 25 to 36", "577,700.00")
}

func TestAmendingAndRenewingInTheEditor(t *testing.T) {
	t.Parallel()
	w := Start(t)
	publishPlans(w, "USD")
	start := time.Now().UTC().Format(time.DateOnly)
	signed := w.Rep.Write(Seats(10, "5"), JSON{"startDate": start})
	w.Sign(w.Rep.Deliver(signed), SigningForm(signed)).Want(303)
	var contract string
	require.Eventually(t, func() bool {
		contract = As[struct{ ContractID string }](w.Rep.Call("GET", signed.Path(), nil)).ContractID
		return contract != ""
	}, time.Minute, 50*time.Millisecond)
	amendment := QuoteOf(w.Rep.Call("POST", "/contracts/"+contract+"/amendments", JSON{"startDate": start, "lines": []JSON{}}).Want(201))

	b := browsertest.New(t)
	b.Open(w.Rep.SignInURL(amendment.Path() + "/edit"))
	b.WantText("Editing an amendment of CT-1001", "10 at 95.00")
	b.WantNoText("Change customer")
	b.Click("Give back")
	b.WantFocus(`[name="lines[0].quantity"]`)
	b.Press("11")
	b.WantText("The contract holds only 10")
	b.Press(kb.Backspace, kb.Backspace, "4")
	b.WantText("Before 10 · change −4 · after 6", "4,560.00")
	b.WantNoText("Make optional")
	b.Click("Add more")
	b.WantFocus(`[name="lines[1].quantity"]`)
	b.Press("20")
	b.WantText("Before 6 · change +20 · after 26")
	b.WantAccessible()
	b.WantFits(browsertest.Phone)
	b.Click("Save draft")
	b.WantText("The draft is saved")

	renewal := QuoteOf(w.Rep.Call("POST", "/contracts/"+contract+"/renewals", JSON{}).Want(201))
	for _, q := range []Quote{w.Rep.Read(amendment), w.Rep.Read(renewal)} {
		require.Equal(t, q, OpenEditor(w.Rep, q.Path()+"/edit").Press("do", "update").Save(), "an untouched save")
	}
	OpenEditor(w.Rep, renewal.Path()+"/edit").Page.WantText("Editing a renewal of CT-1001")
	require.Equal(t, renewal.StartDate, OpenEditor(w.Rep, renewal.Path()+"/edit").With("termMonths", "24").Save().StartDate)
}
