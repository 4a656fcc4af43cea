package offer

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"firmquote/internal/core/language"
	"firmquote/internal/core/reason"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/platform/grant"
)

const (
	maxOperationID = 100
	answeredNote   = "The customer answered, so the mail arrived."
)

// Answer is the part that all of a link's forms share.
type Answer struct {
	Token     string
	TermsHash string
	// OperationID is made when the form is drawn, so that a repeat of one submission succeeds again.
	OperationID string
}

// linkUse is a use of the link by which an offer was found. With no operation it cannot be a repeat.
func (i issued) linkUse(operation string) grant.Use {
	return grant.Use{GrantID: i.turn.GrantID, Scope: signingScope(i.Offer.ID), QuoteID: i.Offer.QuoteID, Operation: operation}
}

// withLink runs effect on the locked offer if the link is still good, which makes its turn the latest. It spends nothing.
// If the use has succeeded before, effect is not run again.
func (s *Service) withLink(ctx context.Context, seen issued, a Answer, use grant.Use, effect func(*locked) error) error {
	return db.Do(ctx, s.Store, func(tx *db.Tx) error {
		link, err := lockLink(ctx, tx, seen)
		if err != nil {
			return err
		}
		return link.ifGood(ctx, a, use, effect)
	})
}

// lockedLink is a link whose customer and offer are locked. It may no longer be good.
type lockedLink struct {
	offer   *locked
	account gen.Customer
	turn    int
}

func lockLink(ctx context.Context, tx *db.Tx, seen issued) (lockedLink, error) {
	account, err := tx.CustomerLockOfQuote(ctx, seen.Offer.QuoteID)
	if err != nil {
		return lockedLink{}, fmt.Errorf("lock the customer: %w", err)
	}
	o, err := lock(ctx, tx, seen.Offer.ID)
	return lockedLink{offer: o, account: account, turn: seen.turn.Number}, err
}

func (l lockedLink) ifGood(ctx context.Context, a Answer, use grant.Use, effect func(*locked) error) error {
	o := l.offer
	firstResult, err := use.Validate(ctx, o.tx)
	if err != nil {
		return err
	}
	switch {
	case firstResult != uuid.Nil:
		return nil
	case !o.live(), o.Turn != l.turn:
		return use.Refuse(ctx, o.tx, reason.GrantStopped.Err())
	case l.account.FraudFlagged:
		return use.Refuse(ctx, o.tx, reason.GrantCancelled.Err())
	case a.TermsHash != o.TermsHash:
		return use.Refuse(ctx, o.tx, reason.OtherTerms.Err())
	}
	return effect(o)
}

// answer uses a link's one use, for a signature or a decline. Neither ever waits for another system.
// vet judges the form, which counts only once the link is known to be good.
func (s *Service) answer(ctx context.Context, seen issued, a Answer, outcome State, vet, effect func(*locked) error) error {
	var f reason.Faults
	operation := f.Line("operationId", a.OperationID, maxOperationID)
	f.Require("operationId", operation, seen.say(language.FormIncomplete))
	use := seen.linkUse(string(outcome) + " " + operation)
	return s.withLink(ctx, seen, a, use, func(o *locked) (err error) {
		if err := f.Err(); err != nil {
			return err
		}
		if err := vet(o); err != nil {
			return err
		}
		if o.now, err = use.Consume(ctx, o.tx, o.ID); err != nil {
			return err
		}
		if err := o.markDelivered(ctx, answeredNote); err != nil {
			return err
		}
		return effect(o)
	})
}
