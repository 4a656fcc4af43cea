package editorpage_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/api"
	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	. "firmquote/test/testkit/apptest"
)

func publishPlans(w *World, currency string) {
	w.Finance.PublishPrices(currency,
		JSON{"sku": "SEAT", "name": "Seat", "unit": "seat", "unitPrice": "100", "billing": "month"},
		JSON{"sku": "BASIC", "name": "Basic support", "unitPrice": "1200", "billing": "year"},
		JSON{"sku": "GOLD", "name": "Gold support", "unitPrice": "6000", "billing": "year"},
		JSON{"sku": "SSO", "name": "Single sign-on", "unitPrice": "500", "requires": []string{"GOLD"}},
		JSON{"sku": "API", "name": "API calls", "unit": "call", "unitPrice": "0.002", "billing": "usage"},
	)
}

func TestAFlatLineHasNoFieldForARampOrAnOption(t *testing.T) {
	t.Parallel()
	w := Start(t)
	publishPlans(w, "USD")
	f := OpenEditor(w.Rep, w.Rep.Write(Seats(1, "0")).Path()+"/edit")
	require.Len(t, f.Press("add", "GOLD").Values, len(f.Values)+6)
	require.NotContains(t, string(f.Page.Body), `<details class="more" open`)
}

func TestARampIsATableByYear(t *testing.T) {
	t.Parallel()
	w := Start(t)
	publishPlans(w, "USD")
	q := w.Rep.Write(Seats(100, "0"), JSON{"termMonths": 36})
	f := OpenEditor(w.Rep, q.Path()+"/edit").Press("ramp", "0")
	f.Page.WantText("Months 1 to 12", "Months 25 to 36", "120,000.00")
	require.Equal(t, q, f.Save(), "rows that change nothing are not saved")

	f = f.With("lines[0].steps[1].quantity", "200", "lines[0].upliftPercent", "5 %").Press("addStep", "0")
	f.Page.WantText("126,000.00", "Months 31 to 36", "First-year value 120,000.00", "Last-year value 264,600.00")
	f = f.With("lines[0].steps[2].discountPercent", "50").Press("removeStep", "0.0")
	f.Page.WantText("Annual rate in the first month 120,000.00", "Annual rate in the last month")
	saved := f.Save()
	require.Equal(t, []terms.DraftStep{{FromMonth: 25, Quantity: "200"}, {FromMonth: 31, DiscountPercent: "50"}}, saved.Lines[0].Steps)
	require.Equal(t, "444450.00", saved.Totals.Net)
	require.Equal(t, q.TermsHash, OpenEditor(w.Rep, q.Path()+"/edit").Press("removeRamp", "0").Save().TermsHash)
}

func TestFaultsOfTheTermShowAtTheirFields(t *testing.T) {
	t.Parallel()
	w := Start(t)
	publishPlans(w, "USD")
	publishPlans(w, "EUR")
	q := w.Rep.Write(Seats(100, "0"), JSON{"termMonths": 36})
	f := OpenEditor(w.Rep, q.Path()+"/edit").Press("ramp", "0").With("lines[0].steps[1].unitPrice", "90")
	for _, c := range []struct {
		id, words string
		typed     []string
	}{
		{"lines-0-steps-1-fromMonth", "Line 1, step's month: Choose a month from 2 to 24", []string{"termMonths", "24"}},
		{"lines-0-steps-1-fromMonth", "Enter the month in which", []string{"lines[0].steps[1].fromMonth", ""}},
		{"lines-0-steps-1-unitPrice", "Enter 1995 or 1.9950", []string{"lines[0].steps[1].unitPrice", "1.995"}},
		{"lines-0-steps-1-unitPrice", "in EUR, not USD", []string{"currency", "EUR"}},
		{"lines-0-upliftPercent", "Line 1, uplift:", []string{"lines[0].upliftPercent", "much"}},
		{"endDate", "cannot end before it starts", []string{"startDate", "2031-02-01", "endDate", "2031-01-01", "termMonths", ""}},
		{"endDate", "not both", []string{"startDate", "2031-02-01", "endDate", "2035-01-01"}},
		{"startDate", "Enter a start date", []string{"endDate", "2031-01-01", "termMonths", ""}},
	} {
		refused := f.With(c.typed...).Submit().WantReason(reason.Invalid).WantText(c.words)
		require.Contains(t, string(refused.Body), `id="field-`+c.id+`"`)
		require.NotContains(t, refused.Text(), "or remove the step")
	}
}

func TestOptionsUsageAndProductRulesInTheEditor(t *testing.T) {
	t.Parallel()
	w := Start(t)
	publishPlans(w, "USD")
	f := OpenEditor(w.Rep, w.Rep.Write(Seats(1, "0")).Path()+"/edit").Press("add", "BASIC").Press("option", "1")
	f = f.With("lines[1].optionKind", "pick-one").Press("add", "GOLD").Press("option", "2").Press("add", "API").Press("add", "SSO")
	f.Page.WantText("default choice: Basic support", "up to 7,700.00 USD", "if chosen", "As used", "needs GOLD", "Cannot be sent")
	f.With("lines[2].optionGroup", " ").Submit().WantReason(reason.Invalid).WantText("Line 3: Name the group")

	q := f.Save()
	require.Equal(t, []string{"Gold support", "Plan", "2900.00"}, []string{q.Lines[2].Option, q.Lines[2].OptionGroup, q.Totals.Net})
	require.Equal(t, reason.ProductRequires, As[api.QuotePreview](w.Rep.Call("POST", q.Path()+"/previews", JSON{})).Breaches[0].Code)

	f = OpenEditor(w.Rep, q.Path()+"/edit")
	for key := 5; key < 13; key++ {
		f = f.Press("add", "SEAT").Press("option", fmt.Sprint(key)).With(fmt.Sprintf("lines[%d].option", key), fmt.Sprint("Team ", key))
	}
	f.Submit().WantReason(reason.Invalid).WantText("Line 13: The options can be combined in more than 256 ways")
	require.Empty(t, f.With("lines[12].optionKind", "included").Save().Lines[12].Option)
}

func TestTheLargestQuoteOfRampsFitsInOneForm(t *testing.T) {
	t.Parallel()
	w := Start(t)
	publishPlans(w, "USD")
	steps := []terms.DraftStep{{FromMonth: 7, Quantity: "2"}, {FromMonth: 13, UnitPrice: "1.995"}, {FromMonth: 25, DiscountPercent: "5"}}
	line := terms.DraftLine{
		Section: "Part", SKU: "SEAT", Quantity: "1", Steps: steps, UpliftPercent: "3", Option: "All", OptionGroup: "Plan",
	}
	q := w.Rep.Write(JSON{"termMonths": 36, "lines": slices.Repeat([]terms.DraftLine{line}, terms.MaxLines)})
	require.Equal(t, q.ETag, OpenEditor(w.Rep, q.Path()+"/edit").Save().ETag)
}

func TestAFoldedRampOpensOnRequestOrForAFault(t *testing.T) {
	t.Parallel()
	w := Start(t)
	publishPlans(w, "USD")
	lines := slices.Repeat([]terms.DraftLine{{SKU: "SEAT", Quantity: "1", UpliftPercent: "3"}}, 21)
	lines[20].Steps = []terms.DraftStep{{FromMonth: 25, Quantity: "9"}}
	f := OpenEditor(w.Rep, w.Rep.Write(JSON{"termMonths": 36, "lines": lines}).Path()+"/edit")
	f.Page.WantText("Ramp: 1 step, uplift 3%")
	require.Equal(t, "9", f.Press("ramp", "20").Values.Get("lines[20].steps[1].quantity"))
	refused := EditorOn(w.Rep, f.With("termMonths", "24").Submit().WantReason(reason.Invalid))
	require.Equal(t, "25", refused.Values.Get("lines[20].steps[0].fromMonth"))
}
