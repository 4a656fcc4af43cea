package api

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	jsonv2 "github.com/go-json-experiment/json"
)

const jsonType = "application/json"

var (
	jsonFormat = huma.Format{Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: decodeBody}
	formats    = map[string]huma.Format{jsonType: jsonFormat, "json": jsonFormat}
)

func isJSON(r *http.Request) bool {
	mediaType, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	return mediaType == jsonType
}

// decodeBody takes what encoding/json takes, and words its errors as that does. Version 2 reads a body in half the time
// but is stricter, as about a repeated name or one in another letter case, so it decides only for a body with nothing amiss.
func decodeBody(body []byte, into any) error {
	if err := jsonv2.Unmarshal(body, into, jsonv2.RejectUnknownMembers(true)); err != nil {
		return json.Unmarshal(body, into)
	}
	return nil
}
