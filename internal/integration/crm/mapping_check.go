package crm

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	"firmquote/internal/integration/remote"
	"firmquote/internal/org/user"
)

// askTimeout is how long an admin waits for the CRM.
const askTimeout = 10 * time.Second

// MappingResult is the result of a mapping's test. A mapping that fails is a result, not an error.
type MappingResult struct {
	Passed bool          `json:"passed"`
	Faults reason.Faults `json:"faults" nullable:"false"`
}

// TestMapping is an admin's. It holds a mapping, or with nil the saved one, against the CRM, and writes nothing here or there.
func (s *Service) TestMapping(ctx context.Context, actor user.User, typed *DealMapping) (MappingResult, error) {
	if err := s.mayMap(actor, policy.Admin); err != nil {
		return MappingResult{}, err
	}
	if typed == nil {
		saved, err := s.Mapping(ctx, actor)
		if err != nil {
			return MappingResult{}, err
		}
		typed = &saved
	}
	mapping, err := typed.clean()
	if err != nil {
		return MappingResult{}, err
	}
	faults := mapping.test(ctx, s.Deals)
	return MappingResult{Passed: len(faults) == 0, Faults: append(reason.Faults{}, faults...)}, nil
}

func (m DealMapping) test(ctx context.Context, deals Deals) (faults reason.Faults) {
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	schema, err := deals.Schema(ctx)
	if err != nil {
		faults.Add("", "%s", unreadable(deals.Name(), err))
		return faults
	}
	lacking, err := deals.CheckAccess(ctx, m)
	faults = append(m.check(deals.Name(), schema), lacking...)
	if err != nil {
		faults.Add("", "%s", unreadable(deals.Name(), err))
	}
	return faults
}

func unreadable(system string, err error) string {
	return system + " could not be read: " + strings.TrimSuffix(reason.Foreign(remote.Describe(err)), ".") + "."
}

// check also runs before each write, since a field can be deleted later and HubSpot may then ignore it without a word.
func (m DealMapping) check(system string, schema DealSchema) (f reason.Faults) {
	for _, pipeline := range slices.Sorted(maps.Keys(m.Stages)) {
		m.checkStages(&f, system, schema, pipeline)
	}
	m.checkFields(&f, system, schema)
	if schema.SumsLines && m.Lines != LeaveLines && m.Amount == ARRAmount {
		f.Add("amount", "%s adds the amount up from the lines, so it cannot be ARR. Map ARR to a field, or leave the lines.", system)
	}
	if schema.NeedsStandIn && m.Lines != LeaveLines && m.StandIn == "" {
		f.Add("standIn", "Choose a stand-in product. %s takes no custom line without one.", system)
	}
	if schema.NeedsCurrency && m.Currency == "" {
		f.Add("currency", "Say which currency %s's amounts are in.", system)
	}
	return f
}

func (m DealMapping) checkStages(f *reason.Faults, system string, schema DealSchema, pipelineID string) {
	pipeline, _ := schema.Pipeline(pipelineID)
	for _, ours := range QuoteStages {
		id, path := m.Stages[pipelineID][ours.Stage], StagePath(pipelineID, ours.Stage)
		if id == "" {
			continue
		}
		switch theirs, found := pipeline.Stage(id); {
		case pipeline.ID == "":
			f.Add(path, "%s: %s has no pipeline %q.", ours.Label, system, pipelineID)
		case !found:
			f.Add(path, "%s: %s has no stage %q in %s.", ours.Label, system, id, pipeline.Label)
		case theirs.Won && !ours.mayWin:
			f.Add(path, "%s: %s counts as won, which only a signed or booked deal is.", ours.Label, theirs.Label)
		case theirs.Closed && !theirs.Won && !ours.mayLose:
			f.Add(path, "%s: %s counts as lost.", ours.Label, theirs.Label)
		}
	}
}

func (m DealMapping) checkFields(f *reason.Faults, system string, schema DealSchema) {
	takenBy := map[string]string{}
	for _, value := range Values {
		name, path := m.Fields[value.Key], FieldPath(value.Key)
		if name == "" {
			continue
		}
		switch field, found := find(schema.Fields, func(field DealField) bool { return field.Name == name }); {
		case !found:
			f.Add(path, "%s: %s has no field %s that Firmquote may write.", value.Label, system, name)
		case field.Kind != value.Kind:
			f.Add(path, "%s: %s is a %s field. Choose a %s field.", value.Label, name, field.Kind, value.Kind)
		case takenBy[name] != "":
			f.Add(path, "%s: %s is already the field for %s.", value.Label, name, takenBy[name])
		}
		takenBy[name] = value.Label
	}
}
