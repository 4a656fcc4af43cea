package audit

import (
	"math/big"
	"slices"
	"time"

	"github.com/google/uuid"

	"firmquote/internal/core/money"
	"firmquote/internal/core/policy"
	"firmquote/internal/platform/grant"
)

// measuredFromTerms are the measures that need nothing but the terms and the moment.
var measuredFromTerms = []policy.Measure{
	policy.LineDiscount, policy.BlendedDiscount, policy.PaymentDays, policy.ValidityDays, policy.TermMonths, policy.CustomLines,
}

func (x *examination) checkApproval(_ int, a approvalRow) {
	name := "approval " + a.ID.String()
	x.require(x.isRevision(a.about), "%s is of terms that are not revision %d", name, a.Revision)
	x.require(!slices.ContainsFunc(x.Revisions, func(r revisionRow) bool {
		return r.Revision <= a.Revision && (r.AuthorID == a.ApproverID || r.AuthorID == a.OnBehalfOfID)
	}), "%s was given by an author of the quote", name)
	value, isNumber := new(big.Rat).SetString(a.Value)
	inForce, known := x.policyFor(name, a.PolicyRevision, a.ApprovedAt)
	if !x.require(isNumber, "%s has no readable value", name) || !known {
		return
	}
	rule, _ := inForce.Document.Rule(a.Rule)
	listed := rule.Measure == a.Measure && slices.Contains(rule.Approvers, a.entry())
	if !x.require(listed, "%s was given under an entry that its policy revision does not have", name) {
		return
	}
	x.require(rule.Allows(a.entry(), value), "%s is past its approver's limit", name)
	x.require(!a.ExpiresAt.After(a.ApprovedAt.Add(inForce.Document.Lifetime())), "%s lasts longer than its policy revision allows", name)
	if s, sound := x.summaries[a.TermsHash]; sound && rule.Family == "" && slices.Contains(measuredFromTerms, rule.Measure) {
		rule.When = nil // they decide whether the rule applies, and not its value
		inForce.Document.Rules = []policy.Rule{rule}
		rise := policy.Rise{Repriced: x.reprice(name, a.TermsHash, a.Repriced)}
		needs := policy.Assess(policy.QuoteFacts{Figures: s.figures, Rise: rise}, inForce, a.ApprovedAt).Requirements
		x.require(len(needs) == 1 && needs[0].Value.Cmp(value) == 0, "%s records the value %s, which its terms do not have", name, a.Value)
	}
	if a.PreApprovalID != uuid.Nil {
		x.checkPreApproved(name, a, value)
	}
	if a.RoomID != uuid.Nil {
		x.checkRoomUse(name, a, value)
	}
}

func (x *examination) checkPreApproved(name string, a approvalRow, value *big.Rat) {
	g, _ := x.grant(a.PreApprovalID)
	if !x.require(g.PreApproval != nil, "%s rests on a pre-approval that is not on record", name) {
		return
	}
	x.require(g.wasUsedFor(a.ID), "%s spent no use of its pre-approval", name)
	s, sound := x.summaries[a.TermsHash]
	sameScope := g.PreApproval.GiverID == a.ApproverID && g.PreApproval.Rule == a.Rule && (!sound || g.Resource == s.customerID)
	withinLimits := value.Cmp(decimal(g.PreApproval.UpTo).Rat()) <= 0 && !a.ExpiresAt.After(g.ExpiresAt)
	x.require(sameScope && withinLimits, "%s is outside the bounds of its pre-approval", name)
}

// preApprovedAt is zero for an approval that rests on no pre-approval.
func (x *examination) preApprovedAt(a approvalRow) time.Time {
	if g, _ := x.grant(a.PreApprovalID); g.PreApproval != nil {
		return g.PreApproval.GivenAt
	}
	return time.Time{}
}

// isBoundOf reports whether a copy says how far an approval's room or pre-approval goes. Earlier releases did not, and had no room.
func (x *examination) isBoundOf(a approvalRow, copied money.Decimal) bool {
	if r, fromRoom := x.room(a.RoomID); fromRoom {
		return copied == r.Bounds.UpTo
	}
	g, _ := x.grant(a.PreApprovalID)
	return copied == "" || g.PreApproval != nil && copied.Cmp(decimal(g.PreApproval.UpTo)) == 0
}

// takenBack is when an approval was withdrawn, its room ended, or its terms were next rejected under its rule. It is zero if none did.
func (x *examination) takenBack(a approvalRow) time.Time {
	if r, fromRoom := x.room(a.RoomID); fromRoom {
		return x.roomEndedAt(r) // which a withdrawal or a rejection does too
	}
	if w, withdrawn := find(x.Withdrawals, func(w withdrawalRow) bool { return w.ApprovalID == a.ID }); withdrawn {
		return w.WithdrawnAt
	}
	r, _ := find(x.Rejections, func(r rejectionRow) bool {
		return r.Rule == a.Rule && r.TermsHash == a.TermsHash && x.certainlyAfter(r.RejectedAt, a.ApprovedAt)
	})
	return r.RejectedAt
}

// isCopy reports whether a check's facts hold this approval as it was recorded. Its people's roles are the check's own facts.
func (a approvalRow) isCopy(copied policy.Approval) bool {
	var absent uuid.UUID
	if copied.OnBehalfOf != nil {
		absent = copied.OnBehalfOf.ID
	}
	return a.about == about{copied.Revision, copied.TermsHash} && a.Rule == copied.Rule &&
		a.Measure == copied.Measure && a.Family == copied.Family &&
		len(a.Repriced) == len(copied.Repriced) &&
		a.Value == copied.Value.RatString() && a.entry() == copied.Entry && a.PolicyRevision == copied.PolicyRevision &&
		a.ApproverID == copied.Approver.ID && a.OnBehalfOfID == absent &&
		a.ApprovedAt.Equal(copied.ApprovedAt) && a.ExpiresAt.Equal(copied.ExpiresAt)
}

func (x *examination) checkGrant(_ int, g grantRow) {
	name := g.Purpose + " grant " + g.ID.String()
	givesApprovals := g.PreApproval != nil || g.Purpose == string(grant.Room)
	spent := max(g.Uses, g.RecordedUses, g.ApprovalsGiven, len(g.OwnUses))
	if x.require(spent <= g.MaxUses, "%s is overspent: %d uses of %d", name, spent, g.MaxUses) {
		x.require(g.Uses == spent && g.RecordedUses == spent && (!givesApprovals || g.ApprovalsGiven == spent),
			"%s counts %d uses, which the records do not bear out", name, g.Uses)
	}
	for _, use := range g.OwnUses {
		x.require(use.UsedAt.Before(g.ExpiresAt), "%s was used after it expired", name)
	}
}

func (g grantRow) wasUsedFor(resultID uuid.UUID) bool {
	return slices.ContainsFunc(g.OwnUses, func(use useRow) bool { return use.ResultID == resultID })
}
