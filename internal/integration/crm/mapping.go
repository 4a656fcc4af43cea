package crm

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"firmquote/internal/core/money"
	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/sales/order"
)

// DealMapping says where in a CRM's deal a quote goes.
type DealMapping struct {
	Stages   map[string]StageMap `json:"stages,omitempty" doc:"By the id of a pipeline"`
	Fields   map[string]string   `json:"fields,omitempty" doc:"The CRM's field for each value, such as arr or quoteNumber"`
	Amount   string              `json:"amount,omitempty" enum:"net,arr" doc:"The deal's amount. By default net"`
	Lines    string              `json:"lines,omitempty" enum:"keep,replace,leave" doc:"At booking. By default keep"`
	StandIn  string              `json:"standIn,omitempty" doc:"Salesforce: the code of the product for lines that the price book lacks"`
	Currency money.Currency      `json:"currency,omitempty" doc:"Salesforce with one currency: that currency"`
}

// StageMap gives the id of the CRM's stage for each of a quote's. One that is absent leaves the deal's stage as it is.
type StageMap map[order.Stage]string

// What a deal's amount is, and what booking does to its lines.
const (
	NetAmount    = "net"
	ARRAmount    = "arr"
	KeepLines    = "keep"
	ReplaceLines = "replace"
	LeaveLines   = "leave"
)

const maxPipelines = 100

// QuoteStage is a stage that can be mapped.
type QuoteStage struct {
	Stage order.Stage
	Label string
	// A won deal is the end of a signature, and a lost one of an offer that came to nothing.
	mayWin, mayLose bool
}

// QuoteStages lists every order.Stage.
var QuoteStages = []QuoteStage{
	{Stage: order.Sent, Label: "Sent"},
	{Stage: order.Signed, Label: "Signed", mayWin: true},
	{Stage: order.Booked, Label: "Booked", mayWin: true},
	{Stage: order.Declined, Label: "Declined", mayLose: true},
	{Stage: order.Expired, Label: "Expired", mayLose: true},
	{Stage: order.Withdrawn, Label: "Stopped or undelivered", mayLose: true},
	{Stage: order.Refused, Label: "Booking refused", mayLose: true},
}

// Value is something of a quote that can be mapped to a field.
type Value struct {
	Key, Label string
	Kind       FieldKind
	// One of these is set. A value of the order is written only at booking.
	ofDeal  func(order.Deal) string
	ofOrder func(order.Order) string
}

// Values lists all that can be mapped to a field.
var Values = []Value{
	{Key: "arr", Label: "ARR", Kind: Number, ofOrder: func(o order.Order) string { return string(o.Terms.FirstAnnual()) }},
	{Key: "net", Label: "Contract value", Kind: Number, ofDeal: func(d order.Deal) string { return string(d.Terms.Totals.Net) }},
	{Key: "quoteNumber", Label: "Quote number", Kind: Text, ofDeal: func(d order.Deal) string { return d.QuoteNumber }},
	{Key: "contractNumber", Label: "Contract number", Kind: Text, ofOrder: func(o order.Order) string { return o.ContractNumber }},
	{Key: "orderKey", Label: "Order key", Kind: Text, ofOrder: func(o order.Order) string { return o.Key }},
	{Key: "purchaseOrder", Label: "Purchase order number", Kind: Text, ofOrder: func(o order.Order) string { return o.PurchaseOrder }},
	{Key: "startDate", Label: "Start date", Kind: Date, ofOrder: func(o order.Order) string { return o.Terms.StartDate }},
	{Key: "endDate", Label: "End date", Kind: Date, ofOrder: func(o order.Order) string { return o.Terms.LastTermDay() }},
	{Key: "termMonths", Label: "Term in months", Kind: Number, ofOrder: termMonths},
}

func termMonths(o order.Order) string { return strconv.Itoa(o.Terms.TermMonths) }

func (v Value) of(deal order.Deal) string {
	if v.ofDeal != nil {
		return v.ofDeal(deal)
	}
	if deal.Order == nil {
		return ""
	}
	return v.ofOrder(*deal.Order)
}

// StagePath names a stage's input in a fault and in a form.
func StagePath(pipeline string, stage order.Stage) string {
	return "stages." + pipeline + "." + string(stage)
}

// FieldPath names a value's input.
func FieldPath(key string) string { return "fields." + key }

func (m DealMapping) amountOf(t terms.Terms) money.Decimal {
	if m.Amount == ARRAmount {
		return t.FirstAnnual()
	}
	return t.Totals.Net
}

// clean fills in the defaults and drops what is empty. It asks nothing of the CRM.
func (m DealMapping) clean() (DealMapping, error) {
	var f reason.Faults
	cleaned := DealMapping{
		Stages: cleanStages(&f, m.Stages), Fields: cleanFields(&f, m.Fields), Amount: cmp.Or(m.Amount, NetAmount),
		Lines: cmp.Or(m.Lines, KeepLines), StandIn: f.Line("standIn", m.StandIn, reason.MaxName),
	}
	if cleaned.Amount != NetAmount && cleaned.Amount != ARRAmount {
		f.Add("amount", "Choose net or arr.")
	}
	if !slices.Contains([]string{KeepLines, ReplaceLines, LeaveLines}, cleaned.Lines) {
		f.Add("lines", "Choose keep, replace or leave.")
	}
	if m.Currency != "" {
		cleaned.Currency = money.ReadCurrency(&f, "currency", string(m.Currency))
	}
	return cleaned, f.Err()
}

func cleanStages(f *reason.Faults, typed map[string]StageMap) map[string]StageMap {
	cleaned := map[string]StageMap{}
	for _, typedID := range slices.Sorted(maps.Keys(typed)) {
		pipeline := f.Require("stages", f.Line("stages", typedID, reason.MaxName), "Give the pipeline's id.")
		stages := StageMap{}
		for _, stage := range slices.Sorted(maps.Keys(typed[typedID])) {
			if !slices.ContainsFunc(QuoteStages, func(s QuoteStage) bool { return s.Stage == stage }) {
				f.Add("stages", "A quote has no stage %.40q.", stage)
			} else if id := f.Line(StagePath(pipeline, stage), typed[typedID][stage], reason.MaxName); id != "" {
				stages[stage] = id
			}
		}
		if len(stages) > 0 {
			cleaned[pipeline] = stages
		}
	}
	if len(cleaned) > maxPipelines {
		f.Add("stages", "Map at most %d pipelines.", maxPipelines)
	}
	return cleaned
}

func cleanFields(f *reason.Faults, typed map[string]string) map[string]string {
	cleaned := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(typed)) {
		switch name := typed[key]; {
		case !slices.ContainsFunc(Values, func(v Value) bool { return v.Key == key }):
			f.Add("fields", "A quote has no value %.40q.", key)
		case CheckField(name) != nil:
			f.Add(FieldPath(key), "Give the field's API name, like ARR__c or annual_value.")
		case name != "":
			cleaned[key] = name
		}
	}
	return cleaned
}

// changesTo is for the audit log.
func (m DealMapping) changesTo(next DealMapping) (changes terms.Changes) {
	compare := func(what, before, after string) {
		if before != after {
			changes = append(changes, terms.Change{What: what, Old: before, New: after})
		}
	}
	pipelines := slices.AppendSeq(slices.Collect(maps.Keys(m.Stages)), maps.Keys(next.Stages))
	slices.Sort(pipelines)
	for _, pipeline := range slices.Compact(pipelines) {
		for _, s := range QuoteStages {
			compare(s.Label+", in pipeline "+pipeline, m.Stages[pipeline][s.Stage], next.Stages[pipeline][s.Stage])
		}
	}
	for _, value := range Values {
		compare("Field for "+value.Label, m.Fields[value.Key], next.Fields[value.Key])
	}
	compare("Amount", m.Amount, next.Amount)
	compare("Lines", m.Lines, next.Lines)
	compare("Stand-in product", m.StandIn, next.StandIn)
	compare("Currency", string(m.Currency), string(next.Currency))
	return changes
}
