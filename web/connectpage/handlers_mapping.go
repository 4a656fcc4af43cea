package connectpage

import (
	"cmp"
	"net/url"
	"strings"

	"firmquote/internal/core/money"
	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	"firmquote/internal/integration/crm"
	"firmquote/internal/sales/order"
	"firmquote/web/kit"
	"firmquote/web/site"
)

const mappingPath = "/connections/mapping"

func (h *Handlers) showMapping(c *site.Context) error {
	saved, err := h.CRM.Mapping(c.Ctx, c.User)
	if err != nil {
		return err
	}
	return h.drawMapping(c, c.Fields(mappingForm(saved)), false)
}

func (h *Handlers) drawMapping(c *site.Context, f kit.Fields, passed bool) error {
	choices, err := h.CRM.MappingChoices(c.Ctx, c.User)
	if err != nil {
		return err
	}
	return c.Page(Mapping(MappingView{Choices: choices, Fields: f, Passed: passed, MayAct: c.User.Has(policy.Admin)}))
}

func (h *Handlers) saveMapping(c *site.Context) error {
	_, err := h.CRM.SaveMapping(c.Ctx, c.User, readMapping(c.Form))
	return c.Finish(err, h.showMapping, mappingPath, "The mapping is saved.")
}

// testMapping tests what the form holds, saved or not, and draws it again.
func (h *Handlers) testMapping(c *site.Context) error {
	result, err := h.CRM.TestMapping(c.Ctx, c.User, new(readMapping(c.Form)))
	if err != nil {
		return c.Redraw(err, h.showMapping)
	}
	f := kit.Fields{Values: c.Form}
	if !result.Passed {
		f.Refusal = reason.Of(result.Faults.Err())
	}
	return h.drawMapping(c, f, result.Passed)
}

func mappingForm(m crm.DealMapping) url.Values {
	form := url.Values{
		"amount": {cmp.Or(m.Amount, crm.NetAmount)}, "lines": {cmp.Or(m.Lines, crm.KeepLines)},
		"standIn": {m.StandIn}, "currency": {string(m.Currency)},
	}
	for pipeline, stages := range m.Stages {
		for stage, id := range stages {
			form.Set(crm.StagePath(pipeline, stage), id)
		}
	}
	for key, name := range m.Fields {
		form.Set(crm.FieldPath(key), name)
	}
	return form
}

func readMapping(form url.Values) crm.DealMapping {
	m := crm.DealMapping{
		Stages: map[string]crm.StageMap{}, Fields: map[string]string{}, Amount: form.Get("amount"), Lines: form.Get("lines"),
		StandIn: form.Get("standIn"), Currency: money.Currency(strings.TrimSpace(form.Get("currency"))),
	}
	for _, value := range crm.Values {
		m.Fields[value.Key] = form.Get(crm.FieldPath(value.Key))
	}
	for name := range form {
		path, isStage := strings.CutPrefix(name, "stages.")
		dot := strings.LastIndex(path, ".")
		if !isStage || dot < 0 || form.Get(name) == "" {
			continue
		}
		pipeline := path[:dot]
		if m.Stages[pipeline] == nil {
			m.Stages[pipeline] = crm.StageMap{}
		}
		m.Stages[pipeline][order.Stage(path[dot+1:])] = form.Get(name)
	}
	return m
}
