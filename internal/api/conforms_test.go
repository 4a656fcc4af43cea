package api

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/danielgtaylor/huma/v2"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"firmquote/internal/sales/quote"
)

// bodySchemas has the schema of each call that takes JSON, by its id.
func bodySchemas() (map[string]*huma.Schema, huma.Registry) {
	_, document := New(Services{}, "test")
	bodies := map[string]*huma.Schema{}
	for _, item := range document().Paths {
		for _, op := range []*huma.Operation{item.Get, item.Post, item.Put, item.Patch, item.Delete} {
			if op != nil && op.RequestBody != nil && op.RequestBody.Content[jsonType] != nil {
				bodies[op.OperationID] = op.RequestBody.Content[jsonType].Schema
			}
		}
	}
	return bodies, document().Components.Schemas
}

func TestBodiesUseOnlyTheKeywordsThatConformsKnows(t *testing.T) {
	t.Parallel()
	known := []string{"type", "description", "examples", "properties", "required", "additionalProperties", "items", "enum", "format"}
	bodies, schemas := bodySchemas()
	require.NotEmpty(t, bodies)
	var check func(path string, schema *huma.Schema)
	check = func(path string, schema *huma.Schema) {
		schema = bodyReader{schemas: schemas}.resolve(schema)
		if schema.Type == huma.TypeInteger || schema.Type == huma.TypeNumber { // huma checks each number itself
			return
		}
		encoded, err := json.Marshal(schema)
		require.NoError(t, err)
		var keywords map[string]json.RawMessage
		require.NoError(t, json.Unmarshal(encoded, &keywords))
		require.Subset(t, known, slices.Collect(maps.Keys(keywords)), path)
		for name, property := range schema.Properties {
			check(path+"."+name, property)
		}
		if schema.Items != nil {
			require.Nil(t, schema.Enum, path)
			check(path+"[]", schema.Items)
		}
	}
	for id, schema := range bodies {
		check(id, schema)
	}
}

// nearlyValid follows a schema, but now and then leaves a member out, adds one, or puts in a value of any type.
func nearlyValid(t *rapid.T, schema *huma.Schema, schemas huma.Registry) any {
	schema = bodyReader{schemas: schemas}.resolve(schema)
	rarely := func() bool { return rapid.IntRange(0, 30).Draw(t, "chance") == 17 }
	switch {
	case rarely():
		return rapid.SampledFrom([]any{nil, true, 1, 1.5, "text", []any{}, []any{nil}, map[string]any{}}).Draw(t, "stray")
	case schema.Enum != nil:
		return rapid.SampledFrom(schema.Enum).Draw(t, "choice")
	case schema.Items != nil:
		return []any{nearlyValid(t, schema.Items, schemas), nearlyValid(t, schema.Items, schemas)}
	case schema.Properties != nil:
		object := map[string]any{}
		for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
			if (slices.Contains(schema.Required, name) || rapid.Bool().Draw(t, "given")) && !rarely() {
				object[name] = nearlyValid(t, schema.Properties[name], schemas)
			}
		}
		if rarely() {
			object["unknown"] = "text"
		}
		return object
	}
	return map[string]any{huma.TypeString: "text", huma.TypeInteger: 1, huma.TypeNumber: 1.5, huma.TypeBoolean: true}[schema.Type]
}

func TestWhatConformsHasNoFaultForHuma(t *testing.T) {
	t.Parallel()
	bodies, schemas := bodySchemas()
	rapid.Check(t, func(t *rapid.T) {
		for _, id := range slices.Sorted(maps.Keys(bodies)) {
			body, err := json.Marshal(nearlyValid(t, bodies[id], schemas))
			require.NoError(t, err)
			var value any
			require.NoError(t, json.Unmarshal(body, &value))
			var result huma.ValidateResult
			huma.Validate(schemas, bodies[id], huma.NewPathBuffer(nil, 0), huma.ModeWriteToServer, value, &result)
			if conforms(body, bodies[id], schemas) {
				require.Empty(t, result.Errors, "%s: %s", id, body)
			}
		}
	})
}

func TestOnlyAPlainBodyConforms(t *testing.T) {
	t.Parallel()
	schemas := config("").Components.Schemas
	schema := schemas.Schema(reflect.TypeFor[quote.Input](), true, "")
	for body, want := range map[string]bool{
		` {"termMonths": 24, "lines": [{"sku": "SEAT", "quantity": "1", "steps": [{"fromMonth": 13}]}]} `: true,

		`{}`: true, ``: false, `null`: false, `{} {}`: false, `{"lines": [`: false, `{"lines": [{"quantity": "1"},]}`: false,
		`{"lines": [{"sku": "SEAT"}]}`:         false,
		`{"lines": [{"quantity": 1}]}`:         false,
		`{"currency": "USD", "currency": "X"}`: false,
		`{"Currency": "USD"}`:                  false,
		`{"currency\"": "USD"}`:                false,
		"{\"currency\": \"\xff\"}":             false,
	} {
		require.Equal(t, want, conforms([]byte(body), schema, schemas), body)
	}
}
