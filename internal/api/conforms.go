package api

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/danielgtaylor/huma/v2"
	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// conforms is true only of a body in which huma would find no fault. It spares such a body huma's validation, which copies
// it into maps and takes nearly as long as pricing it. Any other body is huma's to judge, and to word the faults of.
func conforms(body []byte, schema *huma.Schema, schemas huma.Registry) bool {
	in := bodyReader{jsontext.NewDecoder(bytes.NewBuffer(body)), schemas}
	if !in.value(schema) {
		return false
	}
	_, err := in.ReadToken()
	return errors.Is(err, io.EOF)
}

// bodyReader's methods each read one value, and report whether it conforms.
type bodyReader struct {
	*jsontext.Decoder
	schemas huma.Registry
}

func (in bodyReader) value(schema *huma.Schema) bool {
	schema = in.resolve(schema)
	switch kind := in.PeekKind(); {
	case kind == '{' && schema.Properties != nil:
		return in.object(schema)
	case kind == '[' && schema.Items != nil:
		return in.array(schema)
	case kind == '"' && schema.Type == huma.TypeString && schema.Enum == nil && schema.Format == "":
		return in.skipToken()
	}
	var value any
	if err := jsonv2.UnmarshalDecode(in.Decoder, &value); err != nil {
		return false
	}
	var result huma.ValidateResult
	huma.Validate(in.schemas, schema, huma.NewPathBuffer(nil, 0), huma.ModeWriteToServer, value, &result)
	return len(result.Errors) == 0
}

// object can count the required members, since the decoder refuses a repeated name.
func (in bodyReader) object(schema *huma.Schema) bool {
	in.skipToken()
	missing := len(schema.Required)
	for in.PeekKind() != '}' {
		quoted, err := in.ReadValue()
		if err != nil {
			return false
		}
		name := bytes.Trim(quoted, `"`)
		property := schema.Properties[string(name)]
		if slices.Contains(schema.Required, string(name)) {
			missing--
		}
		if property == nil || !in.value(property) {
			return false
		}
	}
	return in.skipToken() && missing == 0
}

func (in bodyReader) array(schema *huma.Schema) bool {
	in.skipToken()
	item := in.resolve(schema.Items)
	for in.PeekKind() != ']' {
		if !in.value(item) {
			return false
		}
	}
	return in.skipToken()
}

func (in bodyReader) skipToken() bool {
	_, err := in.ReadToken()
	return err == nil
}

func (in bodyReader) resolve(schema *huma.Schema) *huma.Schema {
	if schema.Ref == "" {
		return schema
	}
	return in.schemas.SchemaFromRef(schema.Ref)
}
