// Package check holds what the clients of a torture run saw against the promises.
// It imports nothing of the product: its model of a quote and of the policy is its own.
package check

import "time"

// History is all that is known of a run. The clients and the database share one clock.
type History struct {
	Ops []Op
	// Mail is every offer that the mail server kept for a recipient. LaterLinks counts those for anyone else.
	Mail       []Mail
	LaterLinks map[string]int
	// Cleared is when the ERP said that a customer is not on hold, in order.
	Cleared map[string][]time.Time
	// Records are the quotes, read back once the faults had stopped.
	Records   []Record
	Contracts []Contract
	Orders    []Order
	Billing   []Billing
	// Sales are the ERP's, and Posts are the webhooks in the order of their arrival.
	Sales []Sale
	Posts []Post
}

// Outcome is what a client learned of its operation.
type Outcome string

// An Unknown operation may or may not have happened.
const (
	Done    Outcome = "done"
	Refused Outcome = "refused"
	Unknown Outcome = "unknown"
)

// The kinds of operation that the checker tells apart.
const (
	Use    = "use pre-approval"
	Resend = "resend"
)

// MarkPrefix begins every mark.
const MarkPrefix = "op-"

// Op is one operation, from its first try to its last answer.
type Op struct {
	Kind, Actor, QuoteID string
	// Mark is unique. If Marks is set it went in a comment, and must be in the timeline once if the operation happened.
	Mark       string
	Marks      bool
	Start, End time.Time
	Outcome    Outcome
	Retried    bool
	// Tries has each try's HTTP status, or "nothing".
	Tries []string
	// Surprise is an answer that no try should get, such as a 500.
	Surprise string

	// What was sent.
	Hash, IfMatch, GrantID string
	// Delegate stands in for the actor. With Cover, they work the actor's accounts.
	Delegate  string
	Cover     bool
	TookAddOn bool
	Wrote     *Draft
	Policy    *Policy
	Grant     *Grant
	Room      *Room
	// Expires is the end of the last valid day, for a quote that does not outlast the run.
	Expires time.Time
	// Holder is the address that the link was mailed to.
	Holder    string
	WrongCode bool
	// Sets and Reads name a setting, which has Value.
	Sets, Reads, Value string

	// What came back.
	Answer Answer
	Saw    *Quote
	Events []uint64
	// Rows counts imported rows by the mark of their import.
	Rows map[string]int
}

// Answer is the fields that matter in the answers to writes.
type Answer struct {
	ID, Code, CheckID, AttemptID string
	Room                         struct{ ID string }
	ApprovedAt                   time.Time
}

// Draft is the terms that the clients choose.
type Draft struct {
	Recipient                       string
	Quantity, Discount, PaymentDays int
	// A Ramp doubles the quantity for the second half of the year. An AddOn is one more seat, which the customer may take.
	Ramp, AddOn bool
	// With TwoSigners, another signs after the recipient.
	TwoSigners bool
}

func (d Draft) lastQuantity() int {
	if d.Ramp {
		return 2 * d.Quantity
	}
	return d.Quantity
}

// Grant is a pre-approval's bounds.
type Grant struct {
	Holder, Customer string
	UpTo, MaxUses    int
	ExpiresAt        time.Time
}

// Quote is a quote with one line, and perhaps an add-on, as the API shows it.
type Quote struct {
	ID, Status, TermsHash, CustomerID, Booking string
	Number                                     string
	Erased                                     bool
	Seller                                     struct{ ID string }
	TimeZone                                   string
	Kind, ContractID                           string
	Contract                                   struct {
		ID      string
		Version int
	}
	Revision, PaymentTermsDays int
	Net                        float64 `json:",string"`
	Recipient                  struct{ Email string }
	Signers                    [2]struct{ Email string }
	Offer                      struct{ AttemptID, State string }
	Lines                      [2]struct {
		Quantity        int     `json:",string"`
		DiscountPercent int     `json:",string"`
		ListPrice       float64 `json:",string"`
		Steps           [1]struct{ FromMonth int }
	}
}

// Draft is the part of the quote that a client chose.
func (q Quote) Draft() Draft {
	line := q.Lines[0]
	return Draft{
		Recipient: q.Recipient.Email, Quantity: line.Quantity, Discount: line.DiscountPercent, PaymentDays: q.PaymentTermsDays,
		Ramp: line.Steps[0].FromMonth > 0, AddOn: q.Lines[1].Quantity > 0, TwoSigners: q.Signers[1].Email != "",
	}
}

// Record is a quote at the end, with its timeline.
type Record struct {
	Quote
	Timeline []Event
	Writes   []Write
}

// Event is an entry of a timeline.
type Event struct {
	Type, By, ID, TermsHash, Comment, Note, Rule, Outcome         string
	CheckID, Result, AttemptID, State, Signer, PDFSHA256, GrantID string
	From, To, AcceptedTermsHash                                   string
	OnBehalfOf                                                    string
	Revision, PolicyRevision, Try                                 int
	ApprovalIDs                                                   []string
	At, ExpiresAt                                                 time.Time
	// A decision may give Room, an approval may rest on one, and RoomID is the one that ends.
	Room struct {
		ID, OnBehalfOf string
		ExpiresAt      time.Time
	}
	RestsOn   struct{ RoomID string }
	RoomID    string
	Proof     string
	Confirmed bool
	// Digest is of the entry's whole JSON.
	Digest uint64 `json:"-"`
}

// Mail is an offer as it arrived.
type Mail struct {
	To, OfferID, Link, PDFSHA256 string
	Total                        int
	// PrintedHash is the terms hash in the PDF's text. Only a sample of the PDFs is read.
	PrintedHash string
}
