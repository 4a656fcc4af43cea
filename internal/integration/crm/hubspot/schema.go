package hubspot

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"firmquote/internal/core/reason"
	"firmquote/internal/integration/crm"
	"firmquote/internal/integration/remote"
)

var (
	// ownProperties are written, or left alone, whatever is mapped.
	ownProperties = []string{"amount", "dealstage", "pipeline", "closedate", "deal_currency_code"}
	fieldKinds    = map[string]crm.FieldKind{"string": crm.Text, "number": crm.Number, "date": crm.Date}
)

type pipelineRecord struct {
	ID, Label string
	Stages    []stageRecord
}

type stageRecord struct {
	ID, Label    string
	Archived     bool
	DisplayOrder int
	Metadata     struct{ IsClosed, Probability string }
}

// Schema reads the deals' pipelines and the properties that can be set.
func (h *Client) Schema(ctx context.Context) (crm.DealSchema, error) {
	schema := crm.DealSchema{NoNegativePrices: true}
	pipelines, err := getAll[pipelineRecord](ctx, h, pipelinesPath+"deals")
	if err != nil {
		return schema, err
	}
	for _, pipeline := range pipelines {
		schema.Pipelines = append(schema.Pipelines, pipeline.read())
	}
	properties, err := getAll[propertyDefinition](ctx, h, propertiesPath+"deals")
	if err != nil {
		return schema, err
	}
	for _, p := range properties {
		writable := !p.Calculated && !p.Hidden && !p.ModificationMetadata.ReadOnlyValue && !slices.Contains(ownProperties, p.Name)
		if kind := fieldKinds[p.Type]; kind != "" && writable {
			schema.Fields = append(schema.Fields, crm.DealField{Name: p.Name, Label: p.Label, Kind: kind})
		}
	}
	return schema, nil
}

// read takes a closed stage for won if its probability is 1, as HubSpot does.
func (p pipelineRecord) read() crm.DealPipeline {
	pipeline := crm.DealPipeline{ID: p.ID, Label: p.Label, Stages: []crm.DealStage{}}
	slices.SortStableFunc(p.Stages, func(a, b stageRecord) int { return a.DisplayOrder - b.DisplayOrder })
	for _, stage := range p.Stages {
		probability, _ := strconv.ParseFloat(stage.Metadata.Probability, 64) // one without is not won
		closed := strings.EqualFold(stage.Metadata.IsClosed, "true")
		if !stage.Archived {
			pipeline.Stages = append(pipeline.Stages,
				crm.DealStage{ID: stage.ID, Label: stage.Label, Closed: closed, Won: closed && probability == 1})
		}
	}
	return pipeline
}

func getAll[T any](ctx context.Context, h *Client, path string) ([]T, error) {
	list, _, err := get[listAnswer[T]](ctx, h, path, nil)
	if err != nil {
		return nil, writeError(err)
	}
	if list.Results == nil {
		return nil, errors.New("the answer holds no results")
	}
	return list.Results, nil
}

// Products are none: HubSpot takes a line without one.
func (*Client) Products(context.Context) ([]crm.DealProduct, error) { return nil, nil }

// CheckAccess reads one of each kind of record that a write reads. Only a write would show a missing scope to write.
func (h *Client) CheckAccess(ctx context.Context, mapping crm.DealMapping) (faults reason.Faults, err error) {
	type probe struct{ what, path, scope string }
	probes := []probe{
		{"deals", objectsPath + "deals", "crm.objects.deals.read"},
		{"notes", objectsPath + "notes", "crm.objects.contacts.read"},
		{"files", filesPath + "/search", "files"},
	}
	if mapping.Lines != crm.LeaveLines {
		probes = append(probes, probe{"line items", objectsPath + "line_items", "crm.objects.line_items.read"})
	}
	for _, p := range probes {
		_, _, err := get[struct{}](ctx, h, p.path, url.Values{"limit": {"1"}})
		if remote.RefusedWith(err, http.StatusForbidden) {
			faults.Add("", "The Service Key may not read %s. Give it the scope %s.", p.what, p.scope)
		} else if err != nil {
			return faults, err
		}
	}
	return faults, nil
}
