package check

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// paperDeal is deal, accepted on a paper that is confirmed at second 39.9, and countersigned at 45.
func paperDeal() *History {
	h := deal()
	*h.op("op-sign") = during(40, Op{Kind: ConfirmPaper, Mark: "op-confirm", QuoteID: "Q"})
	h.add(set(2, Countersigning, "true"), during(45, Op{Kind: Countersign, Mark: "op-countersign", QuoteID: "Q"}))
	signature := h.event("signature")
	signature.Proof, signature.Signer, signature.To = "paper", "Petra Paper", ""
	for _, e := range []Event{
		{Type: "customer-question", At: at(33), ID: "Why"},
		{Type: "question-reply", At: at(34), ID: "Why"},
		{Type: "outside-acceptance", At: at(35), ID: "Order", By: rep},
		{Type: "outside-acceptance-decision", At: at(39.9), ID: "Order", By: "finance@example.com", Confirmed: true},
		{Type: "countersignature-request", At: at(40.1)},
		{Type: "countersignature", At: at(45), By: countersigner},
	} {
		e.AttemptID = "O"
		h.insert(e)
	}
	return h
}

func TestDoctoredPapersAndCountersignaturesAreCaught(t *testing.T) {
	assert.Empty(t, Violations(*paperDeal().posted()))
	for want, doctor := range map[string]func(*History){
		"confirmed by whoever recorded it": func(h *History) { h.event("outside-acceptance-decision").By = rep },
		"a paper that nobody confirmed":    func(h *History) { h.event("outside-acceptance-decision").Confirmed = false },
		"the one that waited was":          func(h *History) { h.event("outside-acceptance-decision").ID = "Another" },
		"without its countersignature":     func(h *History) { h.event("countersignature").Type = "comment" },
		"and was not named":                func(h *History) { h.add(set(42, Countersigning, "false")) },
		"every try to countersign":         func(h *History) { h.op("op-countersign").Outcome = Refused },
		"has two replies": func(h *History) {
			h.insert(Event{Type: "question-reply", At: at(36), ID: "Why", AttemptID: "O"})
		},
		"a question after its end":        func(h *History) { h.insert(Event{Type: "customer-question", At: at(41), AttemptID: "O"}) },
		`while its booking was "refused"`: func(h *History) { h.insert(Event{Type: "booking-check", At: at(44), State: "refused"}) },
	} {
		h := paperDeal()
		doctor(h)
		var details string
		for _, v := range Violations(*h.posted()) {
			details += v.Detail + "\n"
		}
		assert.Contains(t, details, want)
	}
}
