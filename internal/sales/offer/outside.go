package offer

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"

	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	"firmquote/internal/org/customer"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/event"
	"firmquote/internal/sales/quote"
)

// OutsideTimeout bounds each question to the ERP or the CRM.
const OutsideTimeout = 3 * time.Second

// outside is what the connected systems said. A reading is nil if its system is not connected.
type outside struct {
	erp, crm *policy.Reading
	limit    *CreditLimit
	owner    string
}

// unread marks each connected system as not asked, which a check treats as no answer.
func (s *Service) unread() (known outside) {
	if s.Credit != nil {
		known.erp = &policy.Reading{Source: s.Credit.Name(), Detail: "not asked"}
	}
	if s.Owners != nil {
		known.crm = &policy.Reading{Source: s.Owners.Name(), Detail: "not asked"}
	}
	return known
}

// ask fills in the readings, side by side and never from a cache. Call it outside any transaction.
func (s *Service) ask(ctx context.Context, record quote.Record, known outside) (outside, error) {
	if known.erp == nil && known.crm == nil {
		return known, nil
	}
	// No other system knows a prospect, and a CRM that answered "nobody" would take it from its rep.
	if record.Customer.Unconfirmed {
		return known, nil
	}
	// A fact is as old as the question, on the database's clock.
	askedAt, err := s.Store.Clock(ctx)
	if err != nil {
		return known, fmt.Errorf("read the clock: %w", err)
	}
	var question CreditQuestion
	if known.erp != nil {
		if question, err = s.creditQuestion(ctx, record, askedAt); err != nil {
			return known, err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, OutsideTimeout)
	defer cancel()
	var asking sync.WaitGroup
	if known.erp != nil {
		asking.Go(func() {
			credit, err := s.Credit.Credit(ctx, question)
			*known.erp = reading(known.erp.Source, askedAt, credit.Detail, err)
			if err == nil {
				known.erp.OnHold, known.limit = credit.OnHold, credit.Limit
			}
		})
	}
	if known.crm != nil {
		owner, err := s.Owners.Owner(ctx, record.CustomerID)
		*known.crm = reading(known.crm.Source, askedAt, strings.ToLower(strings.TrimSpace(owner)), err)
		if err == nil {
			known.owner = known.crm.Detail
		}
	}
	asking.Wait()
	return known, nil
}

func reading(source string, at time.Time, detail string, err error) policy.Reading {
	if errors.Is(err, context.DeadlineExceeded) {
		detail = fmt.Sprintf("no answer within %s", OutsideTimeout)
	} else if err != nil {
		detail = err.Error()
	}
	return policy.Reading{Source: source, At: at, Answered: err == nil, Detail: reason.Foreign(detail)}
}

// followCRM makes the CRM's answer the local owner of a locked customer. An owner who is no user leaves the account with none.
func followCRM(ctx context.Context, tx *db.Tx, record *quote.Record, known outside) error {
	if known.crm == nil || !known.crm.Answered {
		return nil
	}
	owner, err := user.ByEmail(ctx, tx.Queries, known.owner)
	if err != nil && !db.Missing(err) {
		return err
	}
	if owner.ID == db.OrZero(record.Customer.OwnerID) {
		return nil
	}
	record.Customer.OwnerID = db.OrNull(owner.ID)
	if err := tx.CustomerSetOwner(ctx, record.CustomerID, record.Customer.OwnerID); err != nil {
		return err
	}
	if err := customer.RemoveCollaborators(ctx, tx, uuid.Nil, record.CustomerID); err != nil {
		return err
	}
	note := fmt.Sprintf("%s names %s as the owner.", known.crm.Source, known.owner)
	return customer.Record(ctx, tx, uuid.Nil, record.CustomerID, event.CustomerChanged{Note: note})
}

// AsksOutside reports whether a send reads an ERP or a CRM.
func (s *Service) AsksOutside() bool { return s.Credit != nil || s.Owners != nil }

// askIf reads the outside facts for a quote, unless the transaction is going to refuse it anyway.
func (s *Service) askIf(ctx context.Context, actor user.User, quoteID uuid.UUID, worthAsking func(quote.Record) bool) (outside, error) {
	if !s.AsksOutside() || !actor.Has(policy.Rep) {
		return s.unread(), nil
	}
	record, err := quote.Read(ctx, s.Store.Queries, actor, quoteID)
	if reason.Is(err, reason.NotFound) {
		return s.unread(), nil
	}
	if err != nil {
		return outside{}, err
	}
	if !worthAsking(record) {
		return s.unread(), nil
	}
	return s.ask(ctx, record, s.unread())
}
