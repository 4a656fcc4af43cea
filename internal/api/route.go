package api

import (
	"context"
	"mime"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"firmquote/internal/core/paging"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/sheet"
)

// area is a part of the API, and a heading in its reference.
type area struct {
	server *server
	name   string
}

func (s *server) area(name string) area { return area{s, name} }

// op describes a call. pattern is like "POST /quotes/{id}/sends", and status is that of a success.
func (a area) op(pattern string, status int, summary string) operation {
	method, path, _ := strings.Cut(pattern, " ")
	described := huma.Operation{
		Method: method, Path: path, DefaultStatus: status, Summary: summary, Tags: []string{a.name},
		OperationID: strings.NewReplacer(" ", "-", "'s", "", ",", "").Replace(strings.ToLower(summary)),
		// The server bounds every request's size and time before it gets here.
		MaxBodyBytes: -1, BodyReadTimeout: -1,
	}
	return operation{Operation: described, server: a.server}
}

type operation struct {
	huma.Operation
	server *server
	// register gives huma the handler, with the types of its input and output.
	register  func(huma.API, huma.Operation)
	takesJSON bool
	// amend, if set, adds to the description of a POST what huma cannot tell from the types.
	amend func(*huma.Operation, huma.Registry)
}

// handle serves a call whose answer is only a body.
func handle[In, Body any](op operation, do func(context.Context, user.User, *In) (Body, error)) {
	handleFull(op, func(ctx context.Context, actor user.User, in *In) (*answer[Body], error) {
		body, err := do(ctx, actor, in)
		return &answer[Body]{body}, err
	})
}

type answer[T any] struct{ Body T }

// handleFull serves a call whose answer also has headers or a status of its own.
func handleFull[In, Out any](op operation, do func(context.Context, user.User, *In) (*Out, error)) {
	_, op.takesJSON = reflect.TypeFor[In]().FieldByName("Body")
	op.register = func(api huma.API, described huma.Operation) {
		huma.Register(api, described, func(ctx context.Context, in *In) (*Out, error) {
			out, err := do(ctx, actorOf(ctx), in)
			if err != nil {
				return nil, withRetryAfter(problemOf(ctx, err), err)
			}
			return out, nil
		})
	}
	op.server.add(op)
}

func (s *server) add(op operation) {
	s.operations = append(s.operations, op)
	s.authenticated.Method(op.Method, op.Path, op.handler())
}

func (op operation) addTo(api huma.API) {
	op.register(api, op.Operation)
	if op.Method != http.MethodPost {
		return
	}
	document := api.OpenAPI()
	documented := document.Paths[op.Path].Post
	documented.Parameters = append(documented.Parameters, idempotencyKey)
	if op.amend != nil {
		op.amend(documented, document.Components.Schemas)
	}
}

// Paged is embedded in the input of a call that returns a list.
type Paged struct {
	Cursor string `query:"cursor" doc:"The previous page's next"`
	Limit  int    `query:"limit" minimum:"1" maximum:"200" default:"50"`
}

func (p Paged) request() paging.Request { return paging.Request(p) }

type list[T any] struct {
	Items []T     `json:"items" nullable:"false"`
	Next  *string `json:"next" doc:"The cursor of the next page, or null"`
}

// listOf takes a use case's results as they are.
func listOf[T any](page paging.Page[T], err error) (list[T], error) {
	return listAs(page, func(item T) T { return item }), err
}

// wholeList is listOf for a list that is never paged.
func wholeList[T any](items []T, err error) (list[T], error) {
	return listOf(paging.Page[T]{Items: items}, err)
}

func listAs[T, Body any](page paging.Page[T], convert func(T) Body) list[Body] {
	l := list[Body]{Items: convertAll(page.Items, convert)}
	if page.Next != "" {
		l.Next = &page.Next
	}
	return l
}

func convertAll[T, Body any](items []T, convert func(T) Body) []Body {
	bodies := make([]Body, len(items))
	for i, item := range items {
		bodies[i] = convert(item)
	}
	return bodies
}

// file is the answer of a download.
type file struct {
	ContentType string `header:"Content-Type"`
	Disposition string `header:"Content-Disposition"`
	Body        []byte
}

func fileOf(name, contentType string, content []byte) *file {
	return &file{contentType, mime.FormatMediaType("attachment", map[string]string{"filename": name}), content}
}

func answerSheet(download sheet.File, err error) (*file, error) {
	return fileOf(download.Name, download.ContentType, download.Content), err
}

// done is the body of an answer that has nothing to add.
type done struct{}

// because is the body of a call that takes only a reason.
type because struct {
	Reason string `json:"reason" required:"false"`
}
