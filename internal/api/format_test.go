package api

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"firmquote/internal/sales/quote"
)

func TestABodyIsReadAsEncodingJSONReadsIt(t *testing.T) {
	t.Parallel()
	for _, body := range []string{
		`{"termMonths": 24, "lines": [{"sku": "SEAT", "quantity": "1"}]}`,
		`{"TERMMONTHS": 24, "Lines": [{"SKU": "SEAT"}]}`,
		`{"term_months": 24}`,
		`{"currency": "USD", "currency": "EUR"}`,
		`{"lines": [{"sku": "SEAT"}], "lines": [{"quantity": "2"}]}`,
		`{"lines": [{"sku": "SEAT", "sku": null}], "termMonths": null}`,
		"{\"customerNote\": \"a\xffb \\ud800\"}",
	} {
		var want, got quote.Input
		require.NoError(t, json.Unmarshal([]byte(body), &want), body)
		require.NoError(t, jsonFormat.Unmarshal([]byte(body), &got), body)
		assert.Equal(t, want, got, body)
	}
}

func TestABodyThatCannotBeReadIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	for body, cause := range map[string]string{
		`{"lines": [`:         "unexpected end of JSON input",
		`{"lines": [],}`:      "invalid character",
		`{} {}`:               "after top-level value",
		`{"termMonths": 1.5}`: "termMonths",
	} {
		assert.ErrorContains(t, jsonFormat.Unmarshal([]byte(body), new(quote.Input)), cause, body)
	}
}
