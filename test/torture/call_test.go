package torture

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"firmquote/test/testkit/apptest"
	"firmquote/test/torture/check"
)

// patience bounds an operation with all its tries.
const patience = 90 * time.Second

type request struct {
	method, path string
	body         apptest.JSON
	// form is for a customer's page, in place of body.
	form url.Values
	// file is for an upload, in place of body.
	file []byte
	// once is a careless caller, who sends no key and never tries again.
	once bool
	// mayBeInvalid expects a 422, where others' changes can cause one.
	mayBeInvalid bool
}

type response struct {
	status int
	etag   string
	body   []byte
}

func (r response) String() string {
	if r.status == 0 {
		return "nothing"
	}
	return strconv.Itoa(r.status)
}

// perform tries until it gets an answer, each time on any process, and fills in what came of the operation.
func (c *client) perform(op *check.Op, req request) (got response) {
	op.Start, op.Outcome = time.Now(), check.Unknown
	defer func() { op.End = time.Now() }()
	for unsure := false; time.Since(op.Start) < patience; op.Retried = true {
		var err error
		got, err = c.try(op, req)
		op.Answer, op.Tries = check.Answer{}, append(op.Tries, got.String())
		if req.method != http.MethodGet || got.status >= 400 {
			_ = json.Unmarshal(got.body, &op.Answer) // a page has none
		}
		if os.IsTimeout(err) || isSurprise(got.status, req) {
			op.Surprise = fmt.Sprintf("%d %.300s %v", got.status, got.body, err)
		}
		switch lost := err != nil || got.status >= 500 && op.Answer.CheckID == ""; {
		case !lost && got.status < 400:
			op.Outcome = check.Done
			return got
		case !lost:
			// Had an earlier try succeeded, its key would have brought its answer, unless the caller has since lost the right to ask.
			if !unsure || req.method == http.MethodPost && got.status != http.StatusForbidden && got.status != http.StatusNotFound {
				op.Outcome = check.Refused
			}
			return got
		case req.once:
			return got
		}
		unsure = unsure || op.Answer.Code != "store.busy" // which says that nothing was changed
		time.Sleep(50 * time.Millisecond)
	}
	op.Surprise = "no answer in " + patience.String()
	return got
}

func isSurprise(status int, req request) bool {
	refusals := []int{403, 404, 409, 410, 412, 503}
	if strings.HasSuffix(req.path, "/codes") || strings.HasSuffix(req.path, "/questions") {
		refusals = append(refusals, http.StatusTooManyRequests)
	}
	return status >= 400 && !slices.Contains(refusals, status) && (status != http.StatusUnprocessableEntity || !req.mayBeInvalid)
}

func (c *client) try(op *check.Op, req request) (response, error) {
	var address *string
	for address == nil { // one process at most is down
		address = c.nodes[c.tries%len(c.nodes)].url.Load()
		c.tries++
	}
	path, kind, body := req.path, "application/x-www-form-urlencoded", []byte(req.form.Encode())
	if !strings.HasPrefix(path, "/o/") {
		path, kind = "/api/v1"+path, "application/json"
	}
	if req.body != nil {
		body, _ = json.Marshal(req.body)
	}
	if req.file != nil {
		kind, body = "application/pdf", req.file
	}
	r, err := http.NewRequest(req.method, *address+path, bytes.NewReader(body))
	if err != nil {
		return response{}, err
	}
	r.Header.Set("Content-Type", kind)
	r.Header.Set("Authorization", "Bearer "+c.tokens[op.Actor])
	r.Header.Set("If-Match", op.IfMatch)
	if !req.once {
		r.Header.Set("Idempotency-Key", op.Mark)
	}
	answer, err := c.http.Do(r)
	if err != nil {
		return response{}, err
	}
	defer answer.Body.Close()
	body, err = io.ReadAll(answer.Body)
	return response{answer.StatusCode, answer.Header.Get("ETag"), body}, err
}

// decode reads the answer to an operation that was done, and reports whether there was one.
func decode[T any](op *check.Op, got response, into *T) bool {
	if op.Outcome != check.Done {
		return false
	}
	if err := json.Unmarshal(got.body, into); err != nil {
		op.Surprise = err.Error()
	}
	return true
}
