package torture

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"time"

	"firmquote/test/torture/check"
)

// client makes one operation after another, and keeps the history of them.
type client struct {
	*rig
	*rand.Rand
	number, tries int
	ops           []*check.Op
}

// target is a hot quote as it was last seen, with its account's owner or someone who acts as one.
type target struct {
	hotQuote
	slot  int
	owner string
}

type move struct {
	weight int
	make   func(*client, target)
}

// movesIn lean toward what a quote in that state needs next, so that deals get to their end.
var movesIn = map[string][]move{
	"draft": {
		{4, (*client).haggle}, {8, (*client).negotiate}, {1, (*client).withdrawRoom},
		{12, (*client).edit}, {3, (*client).note}, {1, (*client).refresh},
		{4, (*client).ask}, {22, (*client).approve}, {3, (*client).reject},
		{5, (*client).withdraw}, {6, (*client).usePreApproval}, {30, (*client).send}, {1, (*client).cancel}, {12, (*client).read},
	},
	"sending": {
		{60, (*client).read}, {2, (*client).stop}, {1, (*client).revise}, {6, (*client).resend},
		{3, (*client).confirm}, {4, (*client).sign}, {1, (*client).forward}, {2, (*client).visit},
	},
	"sent": {
		{20, (*client).read}, {8, (*client).stop}, {8, (*client).revise}, {12, (*client).resend},
		{28, (*client).sign}, {10, (*client).forward}, {8, (*client).decline}, {5, (*client).visit},
		{5, (*client).askQuestion}, {8, (*client).recordPaper}, {5, (*client).confirmPaper}, {2, (*client).rejectPaper},
	},
	"declined": {{6, (*client).reopen}, {2, (*client).sign}, {2, (*client).read}},
	"signed": {
		{3, (*client).checkBooking}, {2, (*client).refuseBooking}, {3, (*client).sign}, {3, (*client).read},
		{8, (*client).countersign}, {1, (*client).confirmPaper}, {2, (*client).retryWrite},
	},
	"cancelled": {{1, (*client).read}},
}

var movesAnytime = []move{
	{8, (*client).readHistory}, {12, (*client).look}, {2, (*client).comment}, {4, (*client).preApprove}, {1, (*client).stopPreApproval},
	{3, (*client).changePolicy}, {4, (*client).changeRoles},
	{1, (*client).changePrice}, {4, (*client).changeHold}, {3, (*client).changeFraud},
	{2, (*client).changeOwner}, {6, (*client).readSetting}, {2, (*client).changeCountersigners},
	{4, (*client).changeManager}, {2, (*client).delegate}, {2, (*client).goAway},
	{2, (*client).retrySomeWrite}, {5, (*client).invoice}, {2, (*client).importSomething}, {3, (*client).readSomeImport},
}

func (c *client) step() {
	q := target{slot: c.IntN(hotQuotes)}
	var renew bool
	c.board.with(func() {
		hot := &c.board.hot[q.slot]
		hot.touches++
		over := hot.ID == "" || hot.touches > 300 || (hot.Status == "signed" || hot.Status == "cancelled") && c.percent(25)
		if renew = over && time.Since(hot.renewed) > 100*time.Millisecond; renew {
			hot.renewed = time.Now()
		}
		q.hotQuote, q.owner = *hot, c.board.owners[hot.CustomerID]
		q.approvals = maps.Clone(hot.approvals)
		if cover := c.board.coverOf(q.owner); cover != "" && c.percent(40) {
			q.owner = cover
		}
	})
	if c.percent(3) {
		q.owner = oneOf(c, rep, rep2)
	}
	switch {
	case renew || q.ID == "":
		c.write(q)
		c.tidy()
	case c.percent(18):
		c.choose(movesAnytime)(c, q)
	case c.percent(15):
		c.choose(movesIn[oneOf(c, "draft", "draft", "sending", "sent", "declined", "signed")])(c, q)
	default:
		c.choose(movesIn[q.Status])(c, q)
	}
}

func (c *client) choose(moves []move) func(*client, target) {
	var chosen move
	total := 0
	for _, m := range moves {
		if total += m.weight; c.IntN(total) < m.weight {
			chosen = m
		}
	}
	return chosen.make
}

func (c *client) percent(chance int) bool { return c.IntN(100) < chance }

func oneOf[T any](c *client, choices ...T) T { return choices[c.IntN(len(choices))] }

// begin enters an operation in the history.
func (c *client) begin(kind, actor, quoteID string) *check.Op {
	op := &check.Op{Kind: kind, Actor: actor, QuoteID: quoteID, Mark: fmt.Sprintf("%s%d-%d", check.MarkPrefix, c.number, len(c.ops))}
	c.ops = append(c.ops, op)
	c.done.Add(1)
	return op
}

// update changes what is known of a quote, if it is still hot.
func (c *client) update(q target, change func(*hotQuote)) {
	c.board.with(func() {
		if hot := &c.board.hot[q.slot]; hot.ID == q.ID {
			change(hot)
		}
	})
}

// show performs an operation that answers with the quote.
func (c *client) show(op *check.Op, q target, req request) {
	got := c.perform(op, req)
	var saw check.Quote
	if !decode(op, got, &saw) {
		return
	}
	op.Saw, op.QuoteID, op.Answer = &saw, saw.ID, check.Answer{}
	c.noteContract(saw)
	c.update(q, func(hot *hotQuote) {
		if saw.ID != hot.ID {
			*hot = hotQuote{approvals: map[string]check.Op{}}
		}
		hot.Quote, hot.etag = saw, got.etag
	})
}

// post is a call on a quote. One in five is careless.
func (c *client) post(q target, path string, body map[string]any) request {
	return request{method: "POST", path: "/quotes/" + q.ID + path, body: body, once: c.percent(20)}
}
