package offer

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"firmquote/internal/core/language"
	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/platform/delivery"
	"firmquote/internal/platform/event"
)

// Limits on what customers ask. A reply may be as long as a question.
const (
	MaxQuestions      = 20
	MaxQuestionLength = 4000
)

// CustomerQuestion is a question or a request for changes. It leaves the offer as it is.
type CustomerQuestion struct {
	ID uuid.UUID `json:"id"`
	// From is whom the link was mailed to. Asking takes no code, so it may have been anyone who held the link.
	From    terms.Recipient `json:"from" doc:"Whose link was used"`
	Message string          `json:"message"`
	AskedAt time.Time       `json:"askedAt"`
	Reply   *Reply          `json:"reply,omitempty"`

	turn      int
	operation string
}

// Reply is the rep's answer, which is no part of the terms.
type Reply struct {
	Message   string           `json:"message"`
	By        string           `json:"by"`
	RepliedAt time.Time        `json:"repliedAt"`
	Delivery  *delivery.Status `json:"delivery,omitempty" doc:"The mail to whoever asked"`
}

// readQuestions lists an offer's questions, oldest first, without their deliveries.
func readQuestions(ctx context.Context, q *gen.Queries, o gen.Offer) ([]CustomerQuestion, error) {
	if o.QuestionCount == 0 {
		return nil, nil
	}
	rows, err := q.CustomerQuestionList(ctx, o.ID)
	if err != nil {
		return nil, fmt.Errorf("list the customer's questions: %w", err)
	}
	questions := make([]CustomerQuestion, len(rows))
	for i, row := range rows {
		asked := row.CustomerQuestion
		questions[i] = CustomerQuestion{
			ID: asked.ID, From: terms.Recipient{Name: row.AskerName, Email: row.AskerEmail},
			Message: asked.Message, AskedAt: asked.AskedAt, turn: asked.Turn, operation: asked.Operation,
		}
		if row.Reply != nil {
			questions[i].Reply = &Reply{Message: *row.Reply, By: *row.ReplierName, RepliedAt: *row.RepliedAt}
		}
	}
	return questions, nil
}

// AskQuestion passes a message from the holder of a link to the rep. It spends nothing.
func (s *Service) AskQuestion(ctx context.Context, a Answer, typed string) error {
	seen, err := findByToken(ctx, s.Store.Queries, a.Token)
	if err != nil {
		return err
	}
	var f reason.Faults
	message := f.Require("message", f.Text("message", typed, MaxQuestionLength), seen.say(language.TypeYourQuestion))
	operation := f.Line("operationId", a.OperationID, maxOperationID)
	isRepeat := func(q CustomerQuestion) bool {
		return q.turn == seen.turn.Number && q.operation == operation && q.Message == message
	}
	return db.Do(ctx, s.Store, func(tx *db.Tx) error {
		link, err := lockLink(ctx, tx, seen)
		if err != nil {
			return err
		}
		earlier, err := readQuestions(ctx, tx.Queries, link.offer.Offer)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(earlier, isRepeat) {
			return nil // it arrived, even if the link has ended since
		}
		return link.ifGood(ctx, a, seen.linkUse(""), func(o *locked) error {
			if len(f) > 0 {
				return f.Err()
			}
			if len(earlier) >= MaxQuestions {
				return reason.RateLimited.Errf("%s", seen.say(language.NoMoreQuestions, seen.ContactEmail))
			}
			return o.insertQuestion(ctx, len(earlier)+1, operation, message)
		})
	})
}

func (o *locked) insertQuestion(ctx context.Context, number int, operation, message string) error {
	id := db.NewID()
	if err := o.tx.CustomerQuestionInsert(ctx, gen.CustomerQuestionInsertParams{
		ID: id, OfferID: o.ID, Number: number, Turn: o.turn.Number, Operation: operation, Message: message, AskedAt: o.now,
	}); err != nil {
		return fmt.Errorf("store the question: %w", err)
	}
	return o.append(ctx, uuid.Nil, event.Asked{ID: id, OfferID: o.ID, Comment: message})
}
