package approval

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/platform/grant"
	"firmquote/internal/sales/quote"
)

// UsePreApproval spends one use on the terms that the holder saw. The result is an approval by the giver,
// who must pass every test now. Using it again on the same terms gets the first result and spends nothing.
func (s *Service) UsePreApproval(
	ctx context.Context, actor user.User, quoteID, preApprovalID uuid.UUID, termsHash string,
) (Approval, error) {
	return db.Write(ctx, s.Store, func(tx *db.Tx) (Approval, error) {
		actor, err := user.LockAuthorityShared(ctx, tx, actor)
		if err != nil {
			return Approval{}, err
		}
		record, err := quote.LockOwned(ctx, tx, actor, quoteID)
		if err != nil {
			return Approval{}, err
		}
		r, err := assessLocked(ctx, tx, actor, record)
		if err != nil {
			return Approval{}, err
		}
		if err := r.requireDraftOf(termsHash); err != nil {
			return Approval{}, err
		}
		p, err := ReadPreApproval(ctx, tx.Queries, preApprovalID)
		if err != nil {
			return Approval{}, err
		}
		return r.use(ctx, p, grant.Use{
			GrantID: p.ID, QuoteID: quoteID, Operation: quoteID.String() + " " + termsHash,
			Scope: grant.Scope{Purpose: grant.PreApproval, HolderID: actor.ID, Resource: record.CustomerID},
		})
	})
}

func (r *review) use(ctx context.Context, p PreApproval, use grant.Use) (Approval, error) {
	earlier, err := use.Validate(ctx, r.tx)
	if err != nil {
		return Approval{}, err
	}
	if earlier != uuid.Nil {
		return r.earlierUse(ctx, earlier)
	}
	if p.Spent != "" { // the grant knows nothing of a shortened lifetime
		return Approval{}, use.Refuse(ctx, r.tx, p.Spent.Err())
	}
	deciders, err := r.alternatives(ctx)
	if err != nil {
		return Approval{}, err
	}
	verdict, err := p.verdict(r.Assessment, deciders)
	if reason.Is(err, reason.GrantOutOfScope) {
		return Approval{}, use.Refuse(ctx, r.tx, reason.Of(err))
	} else if err != nil {
		return Approval{}, err
	}
	refused, err := r.tx.TermsWereRefusedOnAnotherQuote(ctx, gen.TermsWereRefusedOnAnotherQuoteParams{
		CustomerID: p.CustomerID, QuoteID: use.QuoteID, TermsHash: r.Quote.TermsHash, Rule: p.Rule,
	})
	if err != nil {
		return Approval{}, fmt.Errorf("look for a refusal of the same terms: %w", err)
	}
	if refused {
		return Approval{}, use.Refuse(ctx, r.tx, reason.GrantOutOfScope.Errf(
			"The same terms were rejected, or their approval withdrawn, on another quote. A person must decide them."))
	}
	given := r.newApproval(verdict, "")
	given.PreApprovalID, given.PreApprovedAt, given.UpTo = p.ID, p.GivenAt, p.UpTo
	if p.ExpiresAt.Before(given.ExpiresAt) {
		given.ExpiresAt = p.ExpiresAt
	}
	if _, err := use.Consume(ctx, r.tx, given.ID); err != nil {
		return Approval{}, err
	}
	return given, r.give(ctx, verdict.Requirement, given)
}

// verdict is the approval that a use on this quote would give, or why it would be refused.
func (p PreApproval) verdict(a policy.Assessment, deciders user.Deciders) (policy.Verdict, error) {
	if err := p.outOfScope(a); err != nil {
		return policy.Verdict{}, err
	}
	verdict, err := a.MayApprove(policy.Decider{Person: p.Giver.Person}, p.Rule, deciders)
	if err == nil {
		return verdict, nil
	}
	switch code := reason.Of(err).Code; {
	case code == reason.NeededInLaterStage:
		return verdict, code.Errf("A later stage needs %s, and nobody approves two stages. Ask for approval instead.", p.Giver.Name)
	case code.Status() == reason.Forbidden.Status():
		return verdict, code.Errf("%s could not approve these terms today, so their pre-approval cannot either. Ask for approval instead.",
			p.Giver.Name)
	}
	return verdict, err
}

func (p PreApproval) outOfScope(a policy.Assessment) error {
	requirement, applies := a.Requirement(p.Rule)
	switch {
	case !applies:
		return reason.NotRequired.Err()
	case !p.isUnder(requirement.Rule):
		return reason.GrantOutOfScope.Errf("The rule now measures something other than what was pre-approved. Ask for approval instead.")
	case !p.Covers(requirement):
		return reason.GrantOutOfScope.Errf("The pre-approval covers a discount of up to %s%%, and these terms are outside it.", p.UpTo)
	case a.Quote.WasRejected(p.Rule):
		return reason.GrantOutOfScope.Errf("These terms were rejected, so a person must decide them.")
	case a.Quote.WasWithdrawn(p.Rule):
		return reason.GrantOutOfScope.Errf("An approval of these terms was withdrawn, so a person must decide them.")
	}
	return nil
}

func (r *review) earlierUse(ctx context.Context, approvalID uuid.UUID) (Approval, error) {
	if !slices.Contains(r.record.ActiveApprovalIDs, approvalID) {
		return Approval{}, reason.NotActive.Errf("The pre-approval was already used on these terms, " +
			"and that approval was withdrawn or replaced. Ask for approval instead.")
	}
	found, err := Read(ctx, r.tx.Queries, []uuid.UUID{approvalID})
	if err != nil {
		return Approval{}, err
	}
	return found[0], nil
}
