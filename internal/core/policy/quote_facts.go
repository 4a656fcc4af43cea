package policy

import (
	"math/big"
	"slices"
	"time"

	"github.com/google/uuid"

	"firmquote/internal/core/money"
	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
)

// QuoteFacts is all that the rules need to know about one quote.
type QuoteFacts struct {
	TermsHash          string         `json:"termsHash"`
	Figures            terms.Figures  `json:"figures"`
	CompanyCurrency    money.Currency `json:"companyCurrency"`
	CustomerCurrency   money.Currency `json:"customerCurrency"`
	CustomerTaxPercent money.Decimal  `json:"customerTaxPercent"`
	Rise
	// OtherOffers is read only for a policy that uses the customer's total.
	OtherOffers *OtherOffers `json:"otherOffers,omitempty"`
	// Interested holds the authors of its revisions, the account's owner and their cover, none of whom may approve it.
	Interested []uuid.UUID `json:"interested"`
	// OwnerTeam is the team of the account's owner, and AboveOwner the people above them.
	OwnerTeam  string `json:"ownerTeam,omitempty"`
	AboveOwner Line   `json:"aboveOwner,omitempty"`
	// Approvals is the quote's active list. Only these can permit a send.
	Approvals []Approval `json:"approvals,omitempty"`
	// PriorRefusals are the rejections and withdrawals of these terms, oldest first.
	// At Send they only word a reason.
	PriorRefusals []PriorRefusal `json:"setbacks,omitempty"`
	// Rooms are read for a draft, and never stored. Assess works out from them the approvals that Send would record.
	// A stored check has those in Foreseen only if it refused the send for something else.
	Rooms    Rooms      `json:"-"`
	Foreseen []Approval `json:"foreseen,omitempty"`
}

// Approval is a recorded approval, with its people as they stand now.
type Approval struct {
	ID        uuid.UUID `json:"id"`
	Rule      string    `json:"rule"`
	Measure   Measure   `json:"measure"`
	Family    string    `json:"family,omitempty"`
	Revision  int       `json:"revision"`
	TermsHash string    `json:"termsHash"`
	Value     *big.Rat  `json:"value"`
	Authority
	PolicyRevision int       `json:"policyRevision"`
	ApprovedAt     time.Time `json:"approvedAt"`
	ExpiresAt      time.Time `json:"expiresAt"`
	// PreApprovedAt is set for a use of a pre-approval. Its lifetime counts from then, when the person decided.
	PreApprovedAt time.Time `json:"preApprovedAt,omitzero"`
	// RestsOn is set for a use of a room, whose lifetime counts from that decision. Foreseen marks one that is not yet on record.
	RestsOn  *Origin `json:"restsOn,omitempty"`
	Foreseen bool    `json:"foreseen,omitempty"`
	// UpTo is how far that pre-approval or room goes. Checks from before it was read lack it, and replay as they were.
	UpTo money.Decimal `json:"upTo,omitempty"`
	// GiverMaySend is set on a draft whose account the giver has since come to own or cover. Earlier checks lack it too.
	GiverMaySend bool `json:"giverMaySend,omitempty"`
	// Stopped is set when that pre-approval or room has since been ended.
	Stopped bool `json:"stopped,omitempty"`
	// Repriced holds today's prices, where Value was measured against them.
	Repriced terms.Products `json:"repriced,omitempty"`
}

// Authority is who decides, and under which entry of the rule.
type Authority struct {
	Approver Person `json:"approver"`
	// OnBehalfOf is the absent person whose entry a delegate uses.
	OnBehalfOf *Person `json:"onBehalfOf,omitempty"`
	Entry      Entry   `json:"entry"`
}

// PriorRefusal is a rejection or a withdrawal.
type PriorRefusal struct {
	Rule string `json:"rule"`
	// Reason is reason.ApprovalRejected or reason.ApprovalWithdrawn.
	Reason reason.Code `json:"reason"`
}

// WasRejected reports whether anyone has rejected these terms under a rule.
func (d QuoteFacts) WasRejected(rule string) bool {
	return slices.Contains(d.PriorRefusals, PriorRefusal{rule, reason.ApprovalRejected})
}

// WasWithdrawn reports whether an approval of these terms under a rule has been withdrawn.
func (d QuoteFacts) WasWithdrawn(rule string) bool {
	return slices.Contains(d.PriorRefusals, PriorRefusal{rule, reason.ApprovalWithdrawn})
}

// InUTC undoes the session's time zone, in which PostgreSQL writes times as JSON.
func (a Approval) InUTC() Approval {
	a.ApprovedAt, a.ExpiresAt, a.PreApprovedAt = a.ApprovedAt.UTC(), a.ExpiresAt.UTC(), a.PreApprovedAt.UTC()
	if a.RestsOn != nil {
		a.RestsOn.GivenAt = a.RestsOn.GivenAt.UTC()
	}
	return a
}

// IsPreApproved reports whether the approval is a use of a pre-approval.
func (a Approval) IsPreApproved() bool { return !a.PreApprovedAt.IsZero() }

// Involves reports whether a user is the approver, or the absent person that they decide for.
func (a Authority) Involves(id uuid.UUID) bool {
	return a.Approver.ID == id || a.OnBehalfOf != nil && a.OnBehalfOf.ID == id
}

func (a Authority) sharesPersonWith(other Authority) bool {
	return a.Involves(other.Approver.ID) || other.OnBehalfOf != nil && a.Involves(other.OnBehalfOf.ID)
}

func (a Authority) sameAs(other Authority) bool {
	if a.OnBehalfOf == nil || other.OnBehalfOf == nil {
		return a.Approver.ID == other.Approver.ID && a.OnBehalfOf == other.OnBehalfOf
	}
	return a.Approver.ID == other.Approver.ID && a.OnBehalfOf.ID == other.OnBehalfOf.ID
}

// Principal is the person whose entry is used: the approver, or the absent person that they decide for.
func (a Authority) Principal() Person {
	if a.OnBehalfOf != nil {
		return *a.OnBehalfOf
	}
	return a.Approver
}

func (a Authority) stillHeld(line Line) bool {
	return a.Entry.heldBy(a.Principal(), line) && a.Approver.Has(ApprovingRoles...)
}

func (a Approval) isFor(rule Rule) bool {
	return a.Rule == rule.ID && a.Measure == rule.Measure && terms.FamilyKey(a.Family) == terms.FamilyKey(rule.Family)
}
