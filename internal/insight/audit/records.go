package audit

import (
	"encoding/json"
	"time"

	"github.com/google/uuid"

	"firmquote/internal/core/money"
	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/platform/event"
	"firmquote/internal/sales/offer"
)

// records are one quote's rows, by their columns' names. Only the columns that are checked are read.
type records struct {
	Quote       quoteRow        `json:"quote"`
	Revisions   []revisionRow   `json:"revisions"`
	Approvals   []approvalRow   `json:"approvals"`
	Rejections  []rejectionRow  `json:"rejections"`
	Withdrawals []withdrawalRow `json:"withdrawals"`
	Rooms       []roomRow       `json:"rooms"`
	Checks      []checkRow      `json:"send_checks"`
	Offers      []offerRow      `json:"offers"`
	Grants      []grantRow      `json:"grants"`

	Files             []fileRow             `json:"files"`
	Papers            []paperRow            `json:"papers"`
	Questions         []questionRow         `json:"questions"`
	Countersignatures []countersignatureRow `json:"countersignatures"`

	ContractVersions []contractVersionRow `json:"contract_versions"`
	ChangedContract  changedContract      `json:"changed_contract"`

	ErasedContents []erasedRow `json:"erased_contents"`
}

type quoteRow struct {
	Erased            bool           `json:"erased"`
	Number            int64          `json:"number"`
	Status            string         `json:"status"`
	Revision          int            `json:"revision"`
	TermsHash         string         `json:"terms_hash"`
	CustomerID        string         `json:"customer_id"`
	Figures           terms.Figures  `json:"figures"`
	ProductKeys       []string       `json:"product_keys"`
	Currency          money.Currency `json:"currency"`
	Net               json.Number    `json:"net"`
	Total             json.Number    `json:"total"`
	ExpiresAt         time.Time      `json:"expires_at"`
	CreatedBy         uuid.UUID      `json:"created_by"`
	AuthorIDs         []uuid.UUID    `json:"author_ids"`
	ActiveApprovalIDs []uuid.UUID    `json:"active_approval_ids"`
	SendAttemptID     uuid.UUID      `json:"send_attempt_id"`
	SendCheckID       uuid.UUID      `json:"send_check_id"`
	Kind              terms.Kind     `json:"kind"`
	ContractID        uuid.UUID      `json:"contract_id"`
}

// about names the terms that a record is of.
type about struct {
	Revision  int    `json:"revision"`
	TermsHash string `json:"terms_hash"`
}

type revisionRow struct {
	about
	AuthorID uuid.UUID `json:"author_id"`
	// The first release's archives have none of these, and its earlier revisions may have no figures.
	Currency money.Currency `json:"currency"`
	Totals   *terms.Totals  `json:"totals"`
	Figures  *terms.Figures `json:"figures"`
}

type approvalRow struct {
	about
	ID              uuid.UUID      `json:"id"`
	Rule            string         `json:"rule"`
	Measure         policy.Measure `json:"measure"`
	Family          string         `json:"family"`
	Value           string         `json:"value"`
	EntryRole       policy.Role    `json:"entry_role"`
	EntryUser       string         `json:"entry_user"`
	EntryLimit      json.Number    `json:"entry_limit"`
	EntryAboveOwner bool           `json:"entry_above_owner"`
	PolicyRevision  int            `json:"policy_revision"`
	ApproverID      uuid.UUID      `json:"approver_id"`
	OnBehalfOfID    uuid.UUID      `json:"on_behalf_of_id"`
	PreApprovalID   uuid.UUID      `json:"pre_approval_id"`
	RoomID          uuid.UUID      `json:"room_id"`
	Comment         string         `json:"comment"`
	ApprovedAt      time.Time      `json:"approved_at"`
	Repriced        terms.Products `json:"repriced"`
	ExpiresAt       time.Time      `json:"expires_at"`
}

func (a approvalRow) entry() policy.Entry {
	return policy.Entry{Role: a.EntryRole, User: a.EntryUser, Limit: decimal(a.EntryLimit), AboveOwner: a.EntryAboveOwner}
}

type rejectionRow struct {
	about
	ID         uuid.UUID `json:"id"`
	Rule       string    `json:"rule"`
	RejectedBy uuid.UUID `json:"rejected_by"`
	Comment    string    `json:"comment"`
	RejectedAt time.Time `json:"rejected_at"`
}

type withdrawalRow struct {
	ApprovalID  uuid.UUID `json:"approval_id"`
	WithdrawnBy uuid.UUID `json:"withdrawn_by"`
	Reason      string    `json:"reason"`
	WithdrawnAt time.Time `json:"withdrawn_at"`
}

type checkRow struct {
	about
	ID             uuid.UUID      `json:"id"`
	Occasion       string         `json:"occasion"`
	SenderID       uuid.UUID      `json:"sender_id"`
	PolicyRevision int            `json:"policy_revision"`
	Evaluator      int            `json:"evaluator"`
	Facts          policy.Facts   `json:"facts"`
	Outcome        policy.Outcome `json:"outcome"`
	Reasons        []reason.Code  `json:"reasons"`
	ApprovalIDs    []uuid.UUID    `json:"approval_ids"`
	CheckedAt      time.Time      `json:"checked_at"`
}

type offerRow struct {
	about
	ID        uuid.UUID `json:"id"`
	CheckID   uuid.UUID `json:"check_id"`
	GrantID   uuid.UUID `json:"grant_id"`
	SenderID  uuid.UUID `json:"sender_id"`
	ClaimedAt time.Time `json:"claimed_at"`
	ExpiresAt time.Time `json:"expires_at"`
	State     string    `json:"state"`
	Booking   string    `json:"booking"`
	Try       int       `json:"try"`
	EndedAt   time.Time `json:"ended_at"`
	Tries     []struct {
		StartedAt time.Time `json:"started_at"`
	} `json:"tries"`
	Documents []documentRow `json:"documents"`

	MayHaveArrived bool       `json:"may_have_arrived"`
	LinkOpenedAt   time.Time  `json:"link_opened_at"`
	Ending         *endingRow `json:"ending"`
	Mails          []mailRow  `json:"mails"`
	// The first release's archives have none of these four.
	SignerCount       int            `json:"signer_count"`
	Turn              int            `json:"turn"`
	LaterTurns        []turnRow      `json:"later_turns"`
	EarlierSignatures []signatureRow `json:"earlier_signatures"`
	// Signature is the one that completed the offer.
	Signature  *signatureRow  `json:"signature"`
	Acceptance *acceptanceRow `json:"acceptance"`
	ContractID uuid.UUID      `json:"contract_id"`

	PaperCount     int    `json:"paper_count"`
	QuestionCount  int    `json:"question_count"`
	Countersigning string `json:"countersigning"`
	// These are handed out from the quote's lists.
	Papers           []paperRow           `json:"-"`
	Questions        []questionRow        `json:"-"`
	Countersignature *countersignatureRow `json:"-"`
}

type acceptanceRow struct {
	TermsHash string         `json:"terms_hash"`
	Options   terms.Choice   `json:"options"`
	Currency  money.Currency `json:"currency"`
	Net       json.Number    `json:"net"`
	Total     json.Number    `json:"total"`
}

type signatureRow struct {
	PurchaseOrder string    `json:"purchase_order"`
	TermsHash     string    `json:"terms_hash"`
	PDFSHA256     string    `json:"pdf_sha256"`
	Name          string    `json:"name"`
	Email         string    `json:"email"`
	SignedAt      time.Time `json:"signed_at"`
	// The first release's archives have none of these.
	Position          int         `json:"position"`
	Turn              int         `json:"turn"`
	Proof             offer.Proof `json:"proof"`
	AcceptedTermsHash string      `json:"accepted_terms_hash"`
	Options           []string    `json:"options"`
}

// grantRow counts uses across all quotes, and lists only this quote's.
type grantRow struct {
	ID             uuid.UUID `json:"id"`
	Purpose        string    `json:"purpose"`
	Resource       string    `json:"resource"`
	MaxUses        int       `json:"max_uses"`
	Uses           int       `json:"uses"`
	State          string    `json:"state"`
	ExpiresAt      time.Time `json:"expires_at"`
	RecordedUses   int       `json:"recorded_uses"`
	ApprovalsGiven int       `json:"approvals_given"`
	OwnUses        []useRow  `json:"own_uses"`
	PreApproval    *struct {
		GiverID uuid.UUID   `json:"giver_id"`
		Rule    string      `json:"rule"`
		UpTo    json.Number `json:"up_to"`
		GivenAt time.Time   `json:"given_at"`
	} `json:"pre_approval"`
}

type useRow struct {
	ResultID uuid.UUID `json:"result_id"`
	UsedAt   time.Time `json:"used_at"`
}

type eventRow struct {
	tick
	Type    event.Type      `json:"type"`
	ActorID uuid.UUID       `json:"actor_id"`
	Detail  json.RawMessage `json:"detail"`
}

// decimal is absent for anything but a plain number, and so equals no stored amount.
func decimal(number json.Number) money.Decimal {
	parsed, _ := money.Parse(number.String())
	return parsed
}
