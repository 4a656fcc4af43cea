package offer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"firmquote/internal/core/language"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/platform/delivery"
	"firmquote/internal/platform/event"
	"firmquote/internal/platform/mail"
)

// remind owes a reminder to each signer who has had no mail about their turn for as long as the seller's interval.
func (s *Service) remind(ctx context.Context) error {
	due, err := s.Store.OfferListDueForReminder(ctx)
	if err != nil {
		return fmt.Errorf("list the offers that are due a reminder: %w", err)
	}
	var failures []error
	for _, seen := range due {
		failures = append(failures, db.Do(ctx, s.Store, func(tx *db.Tx) error {
			o, err := lock(ctx, tx, seen.ID)
			if err != nil {
				return err
			}
			if !o.live() || !o.MailedAt.Equal(seen.MailedAt) {
				return nil // it has ended or moved on, or another process was first
			}
			return o.queueReminder(ctx)
		}))
	}
	return errors.Join(failures...)
}

// queueReminder passes over a signer whose link never went out or bounced, which is for the rep to put right,
// and a customer whose paper waits for finance, who has done their part.
func (o *locked) queueReminder(ctx context.Context) error {
	o.MailedAt = o.now
	if err := o.save(ctx); err != nil {
		return err
	}
	mayHaveLink := o.Turn == 1 || o.LinkOpenedAt != nil || o.delivery.State == delivery.Accepted || o.delivery.MayHaveArrived
	if !mayHaveLink || o.delivery.Owed() || o.delivery.Bounced {
		return nil
	}
	paper, err := readPaper(ctx, o.tx.Queries, o.Offer)
	if err != nil {
		return err
	}
	if paper.Waits() {
		return nil
	}
	err = o.tx.OfferInsertReminder(ctx, gen.OfferInsertReminderParams{
		ID: db.NewID(), OfferID: o.ID, Turn: strconv.Itoa(o.Turn), Email: o.turn.Email, Name: o.turn.Name,
	})
	if err != nil {
		return fmt.Errorf("queue a reminder: %w", err)
	}
	return nil
}

func (s *Service) prepareReminder(ctx context.Context, d delivery.Delivery) (delivery.Attempt, error) {
	row, err := readIssued(ctx, s.Store.Queries, d.SubjectID)
	if err != nil {
		return delivery.Attempt{}, err
	}
	if !row.isOpen() || d.Label != strconv.Itoa(row.turn.Number) {
		return delivery.Withhold(delivery.Unwanted, "The signer's turn was over before the reminder went out."), nil
	}
	if row.Delivery.Bounced {
		return delivery.Withhold(delivery.Unwanted, "A mail to the signer bounced before the reminder went out."), nil
	}
	m, err := s.newOfferMail(ctx, row, d, offerDocument)
	if err != nil {
		return delivery.Attempt{}, err
	}
	if err := s.introduceTurn(ctx, &m); err != nil {
		return delivery.Attempt{}, err
	}
	token := s.token(row.turn.GrantID)
	attempt := m.attempt(s.Mail, m.reminderMessage(s.link(token)))
	attempt.SecretSHA256, attempt.Deadline = tokenHash(token), row.Offer.ExpiresAt
	return attempt, nil
}

func (m offerMail) reminderMessage(link string) mail.Message {
	letter := m.letter(m.say(language.ReminderHeading, m.number))
	letter.Paragraphs = slices.Concat(m.introduction, []string{m.say(language.ReminderText)})
	m.addLink(&letter, language.ReadAndSign, link)
	message := m.compose(m.say(language.ReminderSubject, m.number, m.terms.Seller.Name), letter)
	message.Attachments = nil // the signer has them, and so has the link
	return message
}

// recordReminder puts a reminder in the quote's history once no further attempt is owed, unless it was held back.
func (s *Service) recordReminder(ctx context.Context, report delivery.Report) error {
	return s.recordSettled(ctx, report, func(o *locked, d delivery.Delivery) error {
		if !report.Attempted() && report.Outcome != delivery.Bounced {
			return nil
		}
		reminded := event.Reminded{OfferID: o.ID, To: d.Recipient, Result: string(report.Outcome), Note: cmp.Or(d.Report, d.Note)}
		if err := o.append(ctx, uuid.Nil, reminded); err != nil {
			return err
		}
		if report.Outcome != delivery.Bounced && report.Outcome != delivery.Refused {
			return nil
		}
		return o.followLostReminder(ctx, d)
	})
}
