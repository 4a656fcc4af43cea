package connectpage

import (
	"maps"
	"slices"
	"strings"

	"firmquote/internal/integration/crm"
	"firmquote/web/kit"
)

// MappingView is the mapping's page.
type MappingView struct {
	Choices crm.MappingChoices
	Fields  kit.Fields
	// Passed is set after a test with no fault.
	Passed, MayAct bool
}

var (
	amountOptions = []kit.Option{
		{Value: crm.NetAmount, Label: "Contract value", Hint: "The whole term, before tax."},
		{Value: crm.ARRAmount, Label: "ARR", Hint: "What recurs in the first month, times twelve."},
	}
	lineOptions = []kit.Option{
		{Value: crm.KeepLines, Label: "Write the signed lines if it has none", Hint: "A deal with a rep's own lines keeps those."},
		{Value: crm.ReplaceLines, Label: "Replace them with the signed lines", Hint: "Lines that a rep had put on the deal are removed."},
		{Value: crm.LeaveLines, Label: "Leave them as they are", Hint: "No lines are written."},
	}
)

// pipelines adds those that only the mapping knows, so that saving drops nothing while the CRM is down.
func (v MappingView) pipelines() []crm.DealPipeline {
	pipelines := slices.Clone(v.Choices.Pipelines)
	for _, id := range slices.Sorted(maps.Keys(readMapping(v.Fields.Values).Stages)) {
		if _, listed := v.Choices.Pipeline(id); !listed {
			pipelines = append(pipelines, crm.DealPipeline{ID: id, Label: id})
		}
	}
	return pipelines
}

func (v MappingView) stagesTitle(pipeline crm.DealPipeline) string {
	if len(v.pipelines()) == 1 {
		return "Stages"
	}
	return "Stages: " + pipeline.Label
}

func stageOptions(pipeline crm.DealPipeline) []kit.Option {
	options := []kit.Option{{Label: "Leave as it is"}}
	for _, stage := range pipeline.Stages {
		options = append(options, kit.Option{Value: stage.ID, Label: stage.Label})
	}
	return options
}

func (v MappingView) fieldOptions(kind crm.FieldKind) (options []kit.Option) {
	for _, field := range v.Choices.Fields {
		if field.Kind == kind {
			options = append(options, kit.Option{Value: field.Name, Label: field.Label + " (" + field.Name + ")"})
		}
	}
	slices.SortFunc(options, func(a, b kit.Option) int { return strings.Compare(a.Label, b.Label) })
	return append([]kit.Option{{Label: "Not written"}}, options...)
}

func (v MappingView) productOptions() (options []kit.Option) {
	for _, product := range v.Choices.Products {
		options = append(options, kit.Option{Value: product.Code, Label: product.Name})
	}
	return options
}
