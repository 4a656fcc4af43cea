package crm_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/core/reason"
	"firmquote/internal/integration/crm"
	"firmquote/test/testkit/apptest"
	"firmquote/test/testkit/browsertest"
)

func (w writing) faultsOf(mapping any) (fields []string) {
	result := apptest.As[crm.MappingResult](w.Admin.Call("POST", "/connections/mapping/tests", mapping).Want(http.StatusOK))
	for _, fault := range result.Faults {
		fields = append(fields, fault.Field)
	}
	require.Equal(w.T, len(fields) == 0, result.Passed)
	return fields
}

func TestAMappingsTestNamesEachFaultAndGuardsTheSwitch(t *testing.T) {
	t.Parallel()
	eachVendor(t, func(t *testing.T, v vendor) {
		w := connected(t, v)
		require.Contains(t, w.turnOn().Text(), "Save a mapping")
		bad := JSON{
			"stages": JSON{"default": JSON{"sent": "won", "signed": "lost", "booked": "Closed Won"}, "gone": JSON{"sent": "new"}},
			"fields": JSON{
				"arr": "misspelt", "net": "formula", "quoteNumber": "quote_number", "orderKey": "quote_number", "endDate": "arr",
			},
			"amount": "arr", "standIn": "NONE",
		}
		wanted := []string{
			"stages.default.sent", "stages.default.signed", "stages.default.booked", "stages.gone.sent",
			"fields.arr", "fields.net", "fields.orderKey", "fields.endDate",
		}
		if v.name == "Salesforce" {
			wanted = append(wanted, "amount", "standIn")
		}
		require.Equal(t, wanted, w.faultsOf(bad))
		w.saveMapping(bad).Want(http.StatusOK)
		require.Equal(t, wanted, w.faultsOf(nil))
		require.Contains(t, w.turnOn().Text(), "has no field misspelt")

		w.saveMapping(goodMapping()).Want(http.StatusOK)
		require.Empty(t, w.faultsOf(nil))
		w.turnOn().Want(http.StatusOK)
		w.saveMapping(bad).WantReason(reason.Invalid)
		require.Empty(t, w.faultsOf(nil))
		require.Zero(t, w.writes())
	})
}

func TestAMappingOfTheWrongShapeIsRefused(t *testing.T) {
	t.Parallel()
	w := connected(t, hubSpotVendor)
	for _, mapping := range []JSON{
		{"stages": JSON{"default": JSON{"won": "won"}}}, {"fields": JSON{"margin": "arr"}}, {"fields": JSON{"arr": "a, b"}},
		{"currency": "dollars"}, {"standIn": "a\x00"}, {"amount": "total"},
	} {
		w.saveMapping(mapping).Want(http.StatusUnprocessableEntity)
	}
}

func TestAMappingsTestNamesAMissingScope(t *testing.T) {
	t.Parallel()
	w := connected(t, hubSpotVendor)
	w.held.change(func() {
		w.held.before = func(response http.ResponseWriter, request *http.Request) bool {
			if request.URL.Path != hubSpotObjects+"line_items" {
				return false
			}
			hubSpotFault(response, http.StatusForbidden, "MISSING_SCOPES")
			return true
		}
	})
	w.Admin.Call("POST", "/connections/mapping/tests", goodMapping()).WantText("crm.objects.line_items.read")
}

func TestAnAdminMapsOnThePage(t *testing.T) {
	t.Parallel()
	eachVendor(t, func(t *testing.T, v vendor) {
		const path = "/connections/mapping"
		w := connected(t, v)
		page := w.Admin.Open(path).WantText("The quote_number (quote_number)", "offered")
		require.NotContains(t, page.Text(), "formula")

		form := url.Values{"stages.default.booked": {"won"}, "stages.default.sent": {""}, "fields.arr": {"ends"}, "standIn": {"OTHER"}}
		w.Admin.Submit(path+"/tests", form).WantText("ends is a date field")
		form.Set("fields.arr", "arr")
		w.Admin.Submit(path+"/tests", form).WantText("The mapping passes")
		require.Empty(t, apptest.As[crm.DealMapping](w.Admin.Call("GET", path, nil)))

		for range 2 {
			w.Admin.Submit(path, form).Want(http.StatusSeeOther)
		}
		require.Equal(t, crm.DealMapping{
			Stages: map[string]crm.StageMap{"default": {"booked": "won"}}, Fields: map[string]string{"arr": "arr"},
			Amount: "net", Lines: "keep", StandIn: "OTHER",
		}, apptest.As[crm.DealMapping](w.Auditor.Call("GET", path, nil)))
		history, err := w.Services.Company.History(t.Context(), w.Auditor.User())
		require.NoError(t, err)
		require.Contains(t, history[0].Note, "Booked, in pipeline default: none → won")
		require.NotContains(t, history[1].Note, "mapping", "saving the same again is no change")

		w.held.change(func() {
			w.held.before = func(response http.ResponseWriter, _ *http.Request) bool {
				response.WriteHeader(http.StatusBadGateway)
				return true
			}
		})
		down := w.Admin.Open(path).Want(http.StatusOK).WantText("could not be read")
		require.Contains(t, string(down.Body), `<option value="won" selected>`, "saving now would keep what is mapped")
	})
}

func TestAMappingIsChosenTestedAndSavedInABrowser(t *testing.T) {
	t.Parallel()
	w := connected(t, salesforceVendor)
	w.held.change(func() { w.held.oneCurrency = true })
	b := browsertest.New(t)
	b.Open(w.Admin.SignInURL("/connections"))
	b.Click("Open the mapping")
	b.Choose("stages.default.booked", "won")
	b.Choose("fields.arr", "The arr (arr)")
	b.Click("Test the mapping")
	b.WantText("Choose a stand-in product", "Say which currency")
	b.WantAccessible()

	b.Fill("standIn", "OTHER")
	b.Fill("currency", "USD")
	b.Click("Test the mapping")
	b.WantText("The mapping passes")
	b.WantFits(browsertest.Phone)
	b.Click("Save")
	require.Equal(t, "won", b.Value("stages.default.booked"))
	w.turnOn().Want(http.StatusOK)
}
