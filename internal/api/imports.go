package api

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/integration/importer"
	"firmquote/internal/org/user"
)

// ImportFile is the input of a call whose body is a CSV or XLSX file.
type ImportFile struct {
	Currency  string   `query:"currency" doc:"For prices: the list's currency"`
	Name      string   `query:"name" doc:"For prices: a named list, in place of the standard one"`
	Encoding  string   `query:"encoding" doc:"For a CSV file that is not UTF-8 and has no byte-order mark, such as windows-1252"`
	Decimal   string   `query:"decimal" enum:"point,comma" doc:"Settles a number such as 1,234"`
	Sheet     string   `query:"sheet" doc:"A sheet's name, or * for all that have known headings"`
	HeaderRow int      `query:"headerRow"`
	Column    []string `query:"column,explode" doc:"unitPrice:Net or unitPrice:3 chooses a column, and cost: leaves a field out"`
	importer.Answers
	RawBody []byte `contentType:"application/octet-stream"`
}

func (f ImportFile) options() (importer.Options, error) {
	options := importer.Options{
		Currency: f.Currency, Name: f.Name, Encoding: f.Encoding, Decimal: f.Decimal, Sheet: f.Sheet, HeaderRow: f.HeaderRow,
		Columns: map[string]string{}, Answers: f.Answers,
	}
	for _, choice := range f.Column {
		field, column, found := strings.Cut(choice, ":")
		if !found {
			return options, reason.Field("column", "Write a field, a colon and its column, like unitPrice:Net.")
		}
		options.Columns[field] = column
	}
	return options, nil
}

type importCall struct {
	ImportFile
	DryRun bool   `query:"dryRun" doc:"Answer 200 with what would happen, and change nothing"`
	Expect string `query:"expect" doc:"A dry run's digest. Any other outcome is refused with 409"`
}

var importParameters = strings.Fields("currency name encoding decimal sheet headerRow column dryRun expect")

// Resolve refuses a parameter that the call does not have, so that a misspelt dryRun imports nothing.
func (in *importCall) Resolve(ctx huma.Context) []error {
	address := ctx.URL()
	for name, values := range address.Query() {
		isAnswer := slices.ContainsFunc(in.List(), func(answer importer.Answer) bool { return answer.Option == name })
		if !isAnswer && !slices.Contains(importParameters, name) {
			return []error{&huma.ErrorDetail{Location: "query." + name, Message: "this call has no such parameter"}}
		}
		if name == "dryRun" && values[0] == "" {
			return []error{&huma.ErrorDetail{Location: "query." + name, Message: "write dryRun=true"}}
		}
	}
	return nil
}

// ImportResult is what an import did, or would do.
type ImportResult struct {
	importer.Report
	Prices []terms.Product `json:"prices,omitempty" doc:"The whole list, for a file of prices"`
}

// writeTo encodes one price at a time. The whole of a long list's JSON would take more memory than its import.
func (r ImportResult) writeTo(w io.Writer) error {
	report, err := json.Marshal(r.Report)
	if err != nil {
		return err
	}
	// A bufio.Writer keeps its first error for Flush.
	out := bufio.NewWriter(w)
	_, _ = out.Write(bytes.TrimSuffix(report, []byte("}")))
	before, encoder := `,"prices":[`, json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for _, product := range r.Prices {
		padProduct(r.List.Currency, &product)
		_, _ = out.WriteString(before)
		if err := encoder.Encode(product); err != nil {
			return err
		}
		before = ","
	}
	if len(r.Prices) > 0 {
		_, _ = out.WriteString("]")
	}
	_, _ = out.WriteString("}\n")
	return out.Flush()
}

func (s *server) importRoutes() {
	a := s.area("Imports and exports")
	for _, kind := range importer.Kinds {
		op := a.op("POST /imports/"+string(kind), 201, "Import "+string(kind))
		op.amend = describeImport
		handleFull(op, func(ctx context.Context, actor user.User, in *importCall) (*huma.StreamResponse, error) {
			return s.importFile(ctx, actor, kind, in)
		})
	}
	s.importUploadRoutes(a)
	s.importDownloadRoutes(a)
}

func describeImport(documented *huma.Operation, schemas huma.Registry) {
	// An empty file is the importer's to refuse, in its own words.
	documented.RequestBody.Required = false
	schema := schemas.Schema(reflect.TypeFor[ImportResult](), true, "")
	documented.Responses["201"].Content = map[string]*huma.MediaType{"application/json": {Schema: schema}}
}

func (s *server) importFile(ctx context.Context, actor user.User, kind importer.Kind, in *importCall) (*huma.StreamResponse, error) {
	options, err := in.options()
	if err != nil {
		return nil, err
	}
	request := importer.Request{Kind: kind, File: in.RawBody, Options: options, DryRun: in.DryRun, Expect: in.Expect}
	result, err := s.Imports.Import(ctx, actor, request)
	if err != nil {
		return nil, err
	}
	return &huma.StreamResponse{Body: func(stream huma.Context) {
		status := http.StatusCreated
		if in.DryRun {
			status = http.StatusOK
		}
		stream.SetHeader("Content-Type", "application/json")
		stream.SetStatus(status)
		_ = ImportResult(result).writeTo(stream.BodyWriter()) // a caller who has gone cannot be told
	}}, nil
}
