package check

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDoctoredReportingLinesAreCaught(t *testing.T) {
	const other = "other@example.com"
	standIn := func(h *History) {
		h.op("op-approve").Actor, h.event("approval").By, h.event("approval").OnBehalfOf = other, other, manager
	}
	delegation := set(5, Stopped+"D", "false")
	delegation.Actor, delegation.Delegate = manager, other
	cover := set(5, Stopped+"K", "false")
	cover.Actor, cover.Delegate, cover.Cover = rep, other, true
	coverSends := func(h *History) {
		h.event("send-check").By, h.event("send-check").OnBehalfOf = other, rep
		h.add(set(1, Roles+other, "rep"))
	}
	for name, c := range map[string]struct {
		want   string
		doctor func(*History)
	}{
		"the owner's manager":      {"", func(*History) {}},
		"their manager's manager":  {"", func(h *History) { h.add(set(5, Manager+rep, other), set(5, Manager+other, manager)) }},
		"a move that races a send": {"", func(h *History) { h.add(set(30, Manager+rep, other)) }},
		"a delegate":               {"", func(h *History) { standIn(h); h.add(delegation) }},
		"sent by the cover":        {"", func(h *History) { coverSends(h); h.add(cover) }},

		"from outside the line":  {ExactTerms, func(h *History) { h.add(set(15, Manager+rep, ""), set(25, Manager+rep, manager)) }},
		"no delegation":          {ExactTerms, standIn},
		"a cancelled delegation": {ExactTerms, func(h *History) { standIn(h); h.add(delegation, set(15, Stopped+"D", "true")) }},
		"no cover":               {FreshCheck, coverSends},
		"a cancelled cover":      {FreshCheck, func(h *History) { coverSends(h); h.add(cover, set(25, Stopped+"K", "true")) }},
		"sent after the move":    {FreshCheck, func(h *History) { h.add(set(25, Manager+rep, other)) }},
	} {
		h := deal()
		h.Ops[slices.IndexFunc(h.Ops, func(op Op) bool { return op.Policy != nil })].Policy.OwnLine = true
		h.add(set(1, Manager+rep, manager))
		c.doctor(h)
		found := ""
		for _, violation := range Violations(*h.posted()) {
			found = violation.Of
		}
		assert.Equal(t, c.want, found, name)
	}
}

func TestAnApprovalNeedNotCountWhileItsGiverWorksTheAccount(t *testing.T) {
	cover := set(22, Stopped+"K", "false")
	cover.Actor, cover.Delegate, cover.Cover = rep, manager, true
	for name, c := range map[string]struct {
		want    string
		changes []Op
	}{
		"as its owner":         {"", []Op{set(22, Owner+"C", manager), set(28.5, Owner+"C", rep)}},
		"as the owner's cover": {"", []Op{cover, set(28.5, Stopped+"K", "true")}},
		"after a cover's end":  {ApprovalKept, []Op{cover, set(24, Stopped+"K", "true")}},
		"after giving it back": {ApprovalKept, []Op{set(22, Owner+"C", manager), set(24, Owner+"C", rep)}},
	} {
		h := deal()
		h.add(c.changes...)
		h.add(during(27, Op{QuoteID: "Q", Answer: Answer{CheckID: "K0"}}))
		h.insert(Event{Type: "send-check", At: at(27), ID: "K0", Outcome: "needs-approval", TermsHash: "H", PolicyRevision: 1})
		found := ""
		for _, violation := range Violations(*h.posted()) {
			found = violation.Of
		}
		assert.Equal(t, c.want, found, name)
	}
}

func TestASendOnTheOwnersOwnApprovalIsCaught(t *testing.T) {
	h := deal()
	h.add(set(22, Owner+"C", manager), set(22, Roles+manager, "manager rep"))
	h.event("send-check").By = manager
	violations := Violations(*h.posted())
	if assert.Len(t, violations, 1) {
		assert.Contains(t, fmt.Sprint(violations[0]), "is by the account's owner")
	}
}

func TestASendOnTheCoversApprovalIsCaught(t *testing.T) {
	cover := set(22, Stopped+"K", "false")
	cover.Actor, cover.Delegate, cover.Cover = rep, manager, true
	alsoARep := set(21, Roles+manager, "manager rep")
	for name, c := range map[string]struct {
		violations int
		changes    []Op
	}{
		"while they cover":          {1, []Op{alsoARep, cover}},
		"after the cover's end":     {0, []Op{alsoARep, cover, set(24, Stopped+"K", "true")}},
		"as the cover is cancelled": {0, []Op{alsoARep, cover, set(30, Stopped+"K", "true")}},
		"while they are no rep":     {0, []Op{cover}},
	} {
		h := deal()
		h.add(c.changes...)
		assert.Len(t, Violations(*h.posted()), c.violations, name)
	}
}
