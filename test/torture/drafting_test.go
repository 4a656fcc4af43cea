package torture

import (
	"cmp"
	"encoding/json"
	"hash/fnv"
	"strconv"
	"strings"

	. "firmquote/test/testkit/apptest"
	"firmquote/test/torture/check"
)

const addOn = "Spare seat"

// someTerms are few, so that an edit often brings back terms that were approved before.
func (c *client) someTerms(recipient string) check.Draft {
	return check.Draft{
		Recipient: recipient, Quantity: oneOf(c, 10, 10, 120),
		Discount: oneOf(c, 0, 18, 24, 28, 28, 33, 55), PaymentDays: oneOf(c, 30, 30, 30, 90),
		Ramp: c.percent(15), AddOn: c.percent(15), TwoSigners: c.percent(25),
	}
}

// fields has the mark as its note, so that every edit changes something.
func fields(op *check.Op, d check.Draft) JSON {
	op.Wrote = &d
	lines := []JSON{{"sku": "SEAT", "quantity": strconv.Itoa(d.Quantity), "discountPercent": strconv.Itoa(d.Discount)}}
	if d.Ramp {
		lines[0]["steps"] = []JSON{{"fromMonth": 7, "quantity": strconv.Itoa(2 * d.Quantity)}}
	}
	if d.AddOn {
		lines = append(lines, JSON{"sku": "SEAT", "quantity": "1", "discountPercent": "0", "option": addOn})
	}
	signers := []JSON{}
	if d.TwoSigners {
		signers = []JSON{{"name": "Bea Buyer", "email": d.Recipient}, {"name": "Ben Second", "email": check.SecondSignerOf(d.Recipient)}}
	}
	return JSON{
		"lines": lines, "signers": signers,
		"recipient": JSON{"name": "Bea Buyer", "email": d.Recipient}, "paymentTermsDays": d.PaymentDays, "internalNote": op.Mark,
	}
}

// write puts a new quote, a copy, an amendment or a renewal in the place of a hot one.
func (c *client) write(q target) {
	if c.percent(35) && c.changeContract(q) {
		return
	}
	op, req := c.begin("copy", q.owner, ""), c.post(q, "/copies", nil)
	req.body = fields(op, c.someTerms(op.Mark+"@example.org"))
	if q.ID == "" || c.percent(70) {
		customer := oneOf(c, customers...)
		c.board.with(func() { op.Kind, op.Actor = "write", c.board.owners[customer] })
		req.path, req.body["customerId"], req.body["currency"] = "/quotes", customer, "USD"
	}
	// The copy of an amendment has its contract's price.
	if c.show(op, q, req); op.Saw != nil && op.Saw.Kind != "amendment" {
		op.Reads, op.Value = check.Price, strconv.Itoa(int(op.Saw.Lines[0].ListPrice))
	}
}

func (c *client) edit(q target) { c.patch("edit", q, c.someTerms(q.Recipient.Email)) }

func (c *client) note(q target) { c.patch("edit a note", q, q.Draft()) }

func (c *client) patch(kind string, q target, d check.Draft) {
	op := c.begin(kind, q.owner, q.ID)
	op.IfMatch = q.etag
	c.show(op, q, request{method: "PATCH", path: "/quotes/" + q.ID, body: fields(op, d), once: c.percent(20)})
}

func (c *client) refresh(q target) {
	op := c.begin("read", q.owner, q.ID)
	var newer struct{ TermsHash string }
	if !decode(op, c.perform(op, get("/quotes/"+q.ID+"/newer")), &newer) || newer.TermsHash == "" || newer.TermsHash == q.TermsHash {
		return
	}
	op = c.begin("take newer prices", q.owner, q.ID)
	op.IfMatch = q.etag
	c.show(op, q, c.post(q, "/newer", JSON{"termsHash": newer.TermsHash}))
}

// because is an operation that takes a reason, and answers with the quote.
func (c *client) because(kind, actor string, q target, path string) {
	op := c.marked(kind, actor, q)
	c.show(op, q, c.post(q, path, JSON{"reason": op.Mark}))
}

// marked begins an operation on the terms that were seen, whose mark will be in the timeline.
func (c *client) marked(kind, actor string, q target) *check.Op {
	op := c.begin(kind, actor, q.ID)
	op.Marks, op.Hash = true, q.TermsHash
	return op
}

func (c *client) cancel(q target) { c.because("cancel", q.owner, q, "/cancellation") }

// tidy cancels an old draft when there are many, since each of a run's thousands of policy revisions is held against them all.
func (c *client) tidy() {
	op := c.begin("read", auditor, "")
	var drafts page[struct{ ID string }]
	if !decode(op, c.perform(op, get("/quotes?status=draft&sort=number&limit=60")), &drafts) || drafts.Next == "" {
		return
	}
	var old target
	op = c.begin("read", auditor, oneOf(c, drafts.Items[:20]...).ID)
	if !decode(op, c.perform(op, get("/quotes/"+op.QuoteID)), &old.Quote) {
		return
	}
	c.board.with(func() { old.owner = cmp.Or(c.board.owners[old.CustomerID], rep) }) // prospects are the rep's
	c.cancel(old)
}

func (c *client) reopen(q target) { c.because("reopen", q.owner, q, "/reopening") }

func (c *client) comment(q target) {
	op := c.marked("comment", oneOf(c, q.owner, vp), q)
	c.perform(op, c.post(q, "/comments", JSON{"comment": op.Mark}))
}

func get(path string) request { return request{method: "GET", path: path} }

func (c *client) read(q target) { c.show(c.begin("read", auditor, q.ID), q, get("/quotes/"+q.ID)) }

// look is a read of which only the status is checked.
func (c *client) look(q target) {
	own := "/quotes/" + q.ID
	path := oneOf(c, own+"/readiness", own+"/readiness", own+"/review", own+"/offer",
		own+"/offer.pdf", own+"/revisions", "/quotes?limit=10", "/approvals", "/attention")
	c.perform(c.begin("read", oneOf(c, q.owner, vp, finance), q.ID), get(path))
}

func (c *client) readHistory(q target) { c.timeline(q.ID) }

type page[T any] struct {
	Items []T
	Next  string
}

// pages reads a whole list as the auditor, with an operation for each page.
func pages[T any](c *client, kind, quoteID, path string, each func(*check.Op, T)) {
	separator := "?"
	if strings.Contains(path, "?") {
		separator = "&"
	}
	for cursor, more := "", true; more; {
		op := c.begin(kind, auditor, quoteID)
		var read page[T]
		decode(op, c.perform(op, get(path+separator+"limit=200&cursor="+cursor)), &read)
		for _, item := range read.Items {
			each(op, item)
		}
		cursor, more = read.Next, read.Next != ""
	}
}

func (c *client) timeline(quoteID string) (events []check.Event) {
	pages(c, "read history", quoteID, "/quotes/"+quoteID+"/history", func(op *check.Op, raw json.RawMessage) {
		var e check.Event
		decode(op, response{body: raw}, &e)
		digest := fnv.New64()
		digest.Write(raw)
		e.Digest = digest.Sum64()
		events, op.Events = append(events, e), append(op.Events, e.Digest)
	})
	return events
}
