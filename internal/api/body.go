package api

import (
	"bytes"
	"errors"
	"io"
	"net/http"

	"github.com/go-json-experiment/json/jsontext"

	"firmquote/internal/core/english"
	"firmquote/internal/core/reason"
	"firmquote/internal/platform/load"
)

// Decoding and checking a body takes memory for each value in it, however short: "{}" is one.
const (
	// maxValues has room for 5,000 lines with every field.
	maxValues = 100_000
	// maxPriceListValues has room for 160,000 products, which is about what fits in 8 MiB.
	maxPriceListValues = 640_000
	// valuesPerObject bounds objects more tightly, since an empty one is a fault for each field that it lacks.
	valuesPerObject = 4

	costOfValue = 300
	costOfByte  = 6
	// tinyBody cannot hold enough values to matter.
	tinyBody = 2 << 10
)

func (op operation) maxValues() int {
	if op.Path == "/price-lists" {
		return maxPriceListValues
	}
	return maxValues
}

// admitBody refuses a body with too many values before any is decoded, and waits for the memory that the others need.
func admitBody(r *http.Request, limit int) ([]byte, error) {
	body, err := peekBody(r)
	if err != nil {
		return nil, err
	}
	if len(body) <= tinyBody {
		return body, nil
	}
	values, objects := countValues(body, limit)
	if values > limit || objects > limit/valuesPerObject {
		return nil, reason.TooLarge.Errf("The body is past this call's limit of %s, or of %s among them.",
			english.Count(limit, "JSON value"), english.Count(limit/valuesPerObject, "object"))
	}
	return body, load.Reserve(r.Context(), int64((values+2*objects)*costOfValue+len(body)*costOfByte))
}

// countValues stops past the limit, and at a syntax error, which the decoder reports before it builds anything.
func countValues(body []byte, limit int) (values, objects int) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(body), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for values <= limit {
		token, err := decoder.ReadToken()
		if err != nil {
			break
		}
		within, position := decoder.StackIndex(decoder.StackDepth())
		isName := within == '{' && position%2 == 1
		switch kind := token.Kind(); {
		case kind == '{':
			values, objects = values+1, objects+1
		case kind != '}' && kind != ']' && !isName:
			values++
		}
	}
	return values, objects
}

// peekBody reads the whole body, and leaves it to be read again.
func peekBody(r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(r.Body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, reason.TooLarge.Err()
	}
	if err != nil {
		return nil, reason.Malformed.Err()
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	return body, nil
}
