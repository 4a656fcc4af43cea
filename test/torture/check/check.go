package check

import (
	"fmt"
	"slices"
	"strconv"
)

// What a violation breaks: a promise, by its number in docs/guarantees.md, or something else that a run requires.
const (
	ExactTerms    = "promise 1"
	FreshCheck    = "promise 2"
	ApprovalKept  = "promise 3"
	SilenceIsNo   = "promise 4"
	RecordsKept   = "promise 5"
	OneLiveOffer  = "promise 6"
	KnownFacts    = "promise 7"
	OneOrder      = "promise 10"
	Webhooks      = "webhooks"
	HalfAnImport  = "half an import"
	Expiry        = "expiry"
	Teamwork      = "teamwork"
	Erasure       = "erasure"
	LostWrite     = "lost write"
	PhantomWrite  = "phantom write"
	ProvedMailbox = "a signature by no proved mailbox"
	MailedTwice   = "mailed twice"
	Stuck         = "stuck"
	StrangeAnswer = "strange answer"
)

// Violation is one thing that must never happen.
type Violation struct{ Of, QuoteID, Detail string }

func (v Violation) String() string {
	return fmt.Sprintf("%s (quote %s): %s", v.Of, v.QuoteID, v.Detail)
}

type checker struct {
	History
	found    []Violation
	settings map[string]setting
	policies map[int]Policy
	terms    map[string]Quote
	// answered finds the first operation that was told of an approval, a pre-approval or a check.
	answered map[string]*Op
	marked   map[string]*Op
	opsOf    map[string][]*Op
	mailTo   map[string][]Mail
	uses     map[string]int
	postsOf  map[string][]*Post
	// delegations are by the delegate.
	delegations map[string][]*Op
}

// Violations takes each timeline as the product's claim of what happened in which order. The claim must
// agree with what the clients were told and with the mail, and each step in it must have been allowed.
func Violations(h History) []Violation {
	c := &checker{
		History: h, settings: map[string]setting{}, policies: map[int]Policy{}, terms: map[string]Quote{}, answered: map[string]*Op{},
		marked: map[string]*Op{}, opsOf: map[string][]*Op{}, mailTo: map[string][]Mail{}, uses: map[string]int{},
		postsOf: map[string][]*Post{}, delegations: map[string][]*Op{},
	}
	inOrder := make([]*Op, len(c.Ops))
	for i := range c.Ops {
		inOrder[i] = &c.Ops[i]
	}
	slices.SortStableFunc(inOrder, func(a, b *Op) int { return a.Start.Compare(b.Start) })
	for _, op := range inOrder {
		c.index(op)
	}
	for _, mail := range h.Mail {
		c.mailTo[mail.To] = append(c.mailTo[mail.To], mail)
	}
	for i := range c.Ops {
		c.checkAnswer(&c.Ops[i])
	}
	c.indexPosts()
	var quotes []*quote
	for _, record := range h.Records {
		if c.checkErasure(record); !record.Erased {
			quotes = append(quotes, c.checkQuote(record))
		}
		delete(c.postsOf, record.ID)
		delete(c.opsOf, record.ID)
		delete(c.mailTo, record.Recipient.Email)
	}
	for id := range c.opsOf {
		c.require(id == "", LostWrite, id, "the quote is gone")
	}
	for to := range c.mailTo {
		c.require(false, FreshCheck, "", "%s got an offer, and has no quote", to)
	}
	for id := range c.postsOf {
		c.require(false, Webhooks, id, "it was posted, and there is no such quote")
	}
	c.checkNewQuotes()
	c.checkContracts(quotes)
	c.checkOrders(quotes)
	c.checkInvoices()
	return c.found
}

func (c *checker) checkQuote(record Record) *quote {
	q := c.replay(record)
	q.checkWrites()
	q.checkUnmarkedWrites()
	q.checkMail()
	q.checkLaterLinks()
	q.checkExpiry()
	q.checkPosts()
	return q
}

func (c *checker) require(holds bool, of, quoteID, format string, args ...any) bool {
	if !holds {
		c.found = append(c.found, Violation{of, quoteID, fmt.Sprintf(format, args...)})
	}
	return holds
}

func (c *checker) index(op *Op) {
	c.marked[op.Mark] = op
	c.opsOf[op.QuoteID] = append(c.opsOf[op.QuoteID], op)
	if op.Sets != "" && op.Outcome != Refused {
		c.settings[op.Sets] = c.settings[op.Sets].add(op)
	}
	if op.Delegate != "" {
		c.delegations[op.Delegate] = append(c.delegations[op.Delegate], op)
	}
	if revision, err := strconv.Atoi(op.Value); err == nil && op.Policy != nil {
		_, taken := c.policies[revision]
		c.require(!taken, LostWrite, "", "policy revision %d was acknowledged twice", revision)
		c.policies[revision] = *op.Policy
	}
	for _, id := range []string{op.Answer.ID, op.Answer.CheckID} {
		if id != "" && c.answered[id] == nil {
			c.answered[id] = op
		}
	}
	if q := op.Saw; q != nil {
		first, seen := c.terms[q.TermsHash]
		c.require(!seen || first.Lines == q.Lines && first.Draft() == q.Draft(),
			ExactTerms, q.ID, "the hash %s stands for both %v with %v and %v with %v",
			q.TermsHash, first.Draft(), first.Lines, q.Draft(), q.Lines)
		c.terms[q.TermsHash] = *q
	}
}

func (c *checker) checkAnswer(op *Op) {
	c.require(op.Surprise == "", StrangeAnswer, op.QuoteID, "%s got %s", op, op.Surprise)
	if op.Outcome != Done {
		return
	}
	if op.Reads != "" && (op.Rows == nil || c.checkRows(op)) {
		possible := c.settings[op.Reads].between(op.Start, op.End)
		c.require(slices.Contains(possible, op.Value),
			LostWrite, "", "%s was read as %q, and could only be %q: %s", op.Reads, op.Value, possible, op)
	}
	if op.Wrote != nil {
		c.require(op.Saw.Draft() == *op.Wrote, LostWrite, op.QuoteID, "%s wrote %v, and got %v", op.Mark, *op.Wrote, op.Saw.Draft())
	}
}

// checkNewQuotes relies on each recipient being named after the operation that made the quote.
func (c *checker) checkNewQuotes() {
	asked, made := map[string]*Op{}, map[string]string{}
	for i := range c.Ops {
		if op := &c.Ops[i]; op.Wrote != nil && op.IfMatch == "" && (asked[op.Wrote.Recipient] == nil || op.Outcome != Refused) {
			asked[op.Wrote.Recipient] = op
		}
	}
	for _, record := range c.Records {
		if record.Erased {
			continue
		}
		to := record.Recipient.Email
		op := asked[to]
		c.require(op != nil && op.Outcome != Refused, PhantomWrite, record.ID, "the quote to %s was refused or never asked for: %s", to, op)
		c.require(made[to] == "", PhantomWrite, record.ID, "the quote to %s was also made as %s: %s", to, made[to], op)
		made[to] = record.ID
	}
}
