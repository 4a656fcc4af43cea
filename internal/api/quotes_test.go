package api_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/api"
	"firmquote/internal/core/reason"
	. "firmquote/test/testkit/apptest"
)

func TestARepeatedCallGetsTheFirstAnswerFromASmallRecord(t *testing.T) {
	t.Parallel()
	w := Start(t)
	body := Draft(JSON{"deal": "D-7", "lines": slices.Repeat([]JSON{{"sku": "SEAT", "quantity": "1"}}, 200)})
	create := func() Answer { return w.Rep.Call("POST", "/quotes", body, "Idempotency-Key", "once").Want(201) }
	first := create()
	OpenEditor(w.Rep, QuoteOf(first).Path()+"/edit").With("lines[0].quantity", "2", "deal", "D-8").Save()

	again := create()
	require.Equal(t, string(first.Body), string(again.Body))
	require.Equal(t, first.Header.Get("ETag"), again.Header.Get("ETag"))
	var kept, largest int
	row := w.Store.Pool.QueryRow(t.Context(), "SELECT count(*), max(length(result::text)) FROM idempotency_keys")
	require.NoError(t, row.Scan(&kept, &largest))
	require.Equal(t, 2, kept)
	require.Less(t, largest, 1000)

	// The first release stored the deal under this name.
	w.SQL(`UPDATE idempotency_keys SET result = convert_to(replace(convert_from(result, 'UTF8'), '"Deal":"D-7"', '"Deal":"D-1"'), 'UTF8')`)
	require.Equal(t, "D-1", QuoteOf(create()).Deal)
}

func TestPlainDecimalsAreTakenAsTheyStandAndNeverRounded(t *testing.T) {
	t.Parallel()
	w := Start(t)
	custom := func(quantity, price any) JSON {
		return JSON{"lines": []JSON{{"description": "Calls", "quantity": quantity, "unitPrice": price}}}
	}
	line := w.Rep.Write(custom("1000.000", "1.995")).Lines[0]
	require.Equal(t, []string{"1000", "1.995", "1995.00"}, []string{string(line.Quantity), line.UnitPrice, line.Amount})

	for field, bodies := range map[string][]JSON{
		"lines[0].unitPrice": {custom("1", "1.9999995"), custom("1", "1,995"), custom("1", 1.995), custom("1", "1e3")},
		"lines[0].quantity":  {custom("1.00005", "1"), custom(1, "1"), {"lines": []JSON{{"sku": "SEAT", "quantity": "1.5"}}}},
		"discountAmount":     {{"discountAmount": "1.995"}},
		"discountPercent":    {{"discountPercent": "1.00005"}},
	} {
		for _, body := range bodies {
			problem := As[api.Problem](w.Rep.Call("POST", "/quotes", Draft(body)).WantReason(reason.Invalid))
			require.NotEmpty(t, problem.Errors.At(field), "%v: %v", body, problem)
		}
	}
}

func TestAQuoteWithAFieldOfTheWrongNameOrKindIsRefusedAtThatField(t *testing.T) {
	t.Parallel()
	w := Start(t)
	for field, body := range map[string]JSON{
		"lines[1].listPrice": {"lines": []JSON{{"sku": "SEAT", "quantity": "1"}, {"sku": "SEAT", "quantity": "1", "listPrice": "1"}}},
		"lines[0].quantity":  {"lines": []JSON{{"sku": "SEAT"}}},
		"termMonths":         {"termMonths": "12"},
		"recipient.phone":    {"recipient": JSON{"email": "bea@example.org", "phone": "1"}},
	} {
		problem := As[api.Problem](w.Rep.Call("POST", "/quotes", Draft(body)).WantReason(reason.Invalid))
		require.NotEmpty(t, problem.Errors.At(field), "%v", problem)
	}
	w.Rep.Call("POST", "/quotes", []byte(`{"lines": [`)).WantReason(reason.Malformed)
}

func TestABodyThatIsNotPlainIsStillReadOrRefusedInFull(t *testing.T) {
	t.Parallel()
	w := Start(t)
	post := func(line JSON, headers ...string) Answer {
		return w.Rep.Call("POST", "/quotes", Draft(JSON{"lines": []JSON{line}}), headers...)
	}
	require.Equal(t, "SEAT", QuoteOf(post(JSON{"SKU": "SEAT", "quantity": "1", "section": nil}).Want(201)).Lines[0].SKU)
	require.Contains(t, string(post(JSON{"sku": "SEAT"}).Want(422).Body), "lines[0].quantity: This field is required.")
	require.Contains(t, string(post(JSON{"sku": "SEAT", "quantity": "1", "colour": "red"}).Want(422).Body), "Unexpected property.")
	require.Contains(t, string(post(JSON{"sku": "SEAT", "quantity": "1"}, "Content-Type", "text/plain").Want(400).Body), "as JSON")
}
