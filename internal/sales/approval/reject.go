package approval

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/platform/event"
)

// Rejection is a recorded no to one rule and one hash.
type Rejection struct {
	ID         uuid.UUID        `json:"id"`
	Rule       string           `json:"rule"`
	Revision   int              `json:"revision"`
	TermsHash  string           `json:"termsHash"`
	Comment    string           `json:"comment"`
	RejectedBy string           `json:"rejectedBy"`
	RejectedAt time.Time        `json:"rejectedAt"`
	Room       *event.GivenRoom `json:"room,omitempty" doc:"The counter-offer"`
}

// Reject records a rejection for each rule in the decision, and closes the open request.
// It removes an approval only if that is of the same terms or was made from a room, since it ends all earlier room on the rule.
func (s *Service) Reject(ctx context.Context, actor user.User, quoteID uuid.UUID, decision Decision) ([]Rejection, error) {
	return db.Write(ctx, s.Store, func(tx *db.Tx) ([]Rejection, error) {
		r, err := openReview(ctx, tx, actor, quoteID, decision.ReviewedTermsHash)
		if err != nil {
			return nil, err
		}
		var rejections []Rejection
		for _, rule := range decision.rules() {
			verdict, err := r.MayReject(r.decider, rule)
			if err != nil {
				return nil, err
			}
			comment, err := reason.RequiredNote("comment", decision.Comment,
				"Say why you reject these terms, so that the rep knows what to change.")
			if err != nil {
				return nil, err
			}
			if decision.Room != nil && !verdict.Requirement.Rule.Measure.TakesCounter() {
				return nil, noCounter(verdict.Requirement.Rule)
			}
			if err := decision.mayOverturn(verdict.Requirement); err != nil {
				return nil, err
			}
			rejection, err := r.reject(ctx, verdict, comment, decision.Room, rule)
			if err != nil {
				return nil, err
			}
			rejections = append(rejections, rejection)
		}
		r.record.RequestID = nil
		return rejections, saveApprovals(ctx, tx, r.record)
	})
}

func noCounter(rule policy.Rule) error {
	var f reason.Faults
	f.Add("room", "“%s” takes no counter-offer. Only figures may change inside one, so it would approve "+
		"what you reject. Reject without room, or approve with room.", rule.Title())
	return f.Err()
}

// mayOverturn refuses to remove an approval that the approver was not shown.
func (d Decision) mayOverturn(requirement policy.Requirement) error {
	if !requirement.Met() || requirement.Foreseen() {
		return nil
	}
	if d.ReviewedApprovalIDs == nil || slices.Contains(d.ReviewedApprovalIDs, requirement.Approval.ID) {
		return nil
	}
	return reason.AlreadyGiven.Errf("%s approved these terms after you opened them. Nothing is rejected yet: "+
		"a rejection would remove that approval.", approverName(requirement.Approval.Authority))
}

func (r *review) reject(ctx context.Context, verdict policy.Verdict, comment string, counter *RoomOffer, named string) (Rejection, error) {
	rule, by, absent := verdict.Requirement.Rule, verdict.Authority.Approver, db.OrZero(verdict.Authority.OnBehalfOf)
	rejection := Rejection{db.NewID(), rule.ID, r.record.Revision, r.record.TermsHash, comment, by.Email, r.Now, nil}
	if err := r.tx.RejectionInsert(ctx, gen.RejectionInsertParams{
		ID: rejection.ID, QuoteID: r.record.ID, Revision: rejection.Revision, TermsHash: rejection.TermsHash, Rule: rule.ID,
		PolicyRevision: r.Policy.Number, RejectedBy: by.ID, OnBehalfOfID: db.OrNull(absent.ID), Comment: comment,
		RejectedAt: r.Now, RequestID: r.record.RequestID, StageOpenedAt: r.OpenSince(verdict.Requirement, time.Time{}),
	}); err != nil {
		return rejection, fmt.Errorf("record the rejection: %w", err)
	}
	isOnRule := func(room gen.Room) bool { return room.Rule == rule.ID }
	err := r.endRooms(ctx, isOnRule, "A later rejection under its rule ended it.")
	if err != nil {
		return rejection, err
	}
	if rejection.Room, err = r.giveRoom(ctx, counter, named, rule, madeDecision{rejectionID: rejection.ID}); err != nil {
		return rejection, err
	}
	r.deactivate(func(active policy.Approval) bool {
		return active.Rule == rule.ID && active.TermsHash == rejection.TermsHash
	})
	return rejection, r.record.Append(ctx, r.tx, by.ID, event.Rejected{Decision: event.Decision{
		ID: rejection.ID, Revision: rejection.Revision, TermsHash: rejection.TermsHash, Rule: rule.ID, Measure: rule.Measure,
		PolicyRevision: r.Policy.Number, OnBehalfOf: absent.Email, Comment: comment, Room: rejection.Room,
	}})
}
