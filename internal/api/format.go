package api

import (
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

const jsonType = "application/json"

var (
	// jsonv1 is the faster decoder of version 2 with the rules of encoding/json, on which callers may rely.
	jsonFormat = huma.Format{Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: jsonv1.Unmarshal}
	formats    = map[string]huma.Format{jsonType: jsonFormat, "json": jsonFormat}
)

func isJSON(r *http.Request) bool {
	mediaType, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	return mediaType == jsonType
}
