package quote

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"firmquote/internal/core/reason"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/platform/event"
)

const maxCollaborators = 20

// Collaborator is someone whom a quote's owner has asked to help with it.
type Collaborator struct {
	Email string `json:"email"`
	Name  string `json:"name"`
}

// Collaborators lists those of a quote that the actor may see, in the order that they were named.
func (s *Service) Collaborators(ctx context.Context, actor user.User, id uuid.UUID) ([]Collaborator, error) {
	record, err := Read(ctx, s.Store.Queries, actor, id)
	if err != nil {
		return nil, err
	}
	return record.Collaborators(ctx, s.Store.Queries)
}

// Collaborators reads their names. A quote that has none costs no statement.
func (r Record) Collaborators(ctx context.Context, q *gen.Queries) ([]Collaborator, error) {
	collaborators := make([]Collaborator, len(r.CollaboratorIDs))
	if len(collaborators) == 0 {
		return collaborators, nil
	}
	users, err := user.ByID(ctx, q, r.CollaboratorIDs)
	if err != nil {
		return nil, fmt.Errorf("read the collaborators: %w", err)
	}
	for i, id := range r.CollaboratorIDs {
		collaborators[i] = Collaborator{users[id].Email, users[id].Name}
	}
	return collaborators, nil
}

// SetCollaborators replaces them. Only the account's owner may. It is no edit, so it makes no open editor stale.
func (s *Service) SetCollaborators(ctx context.Context, actor user.User, id uuid.UUID, addresses []string) ([]Collaborator, error) {
	return s.changeCollaborators(ctx, actor, id, "addresses", func([]string) []string { return addresses })
}

// AddCollaborator is SetCollaborators with one more.
func (s *Service) AddCollaborator(ctx context.Context, actor user.User, id uuid.UUID, address string) ([]Collaborator, error) {
	return s.changeCollaborators(ctx, actor, id, "address", func(present []string) []string { return append(present, address) })
}

// RemoveCollaborator is SetCollaborators with one fewer. Whoever wrote a revision still reads the quote.
func (s *Service) RemoveCollaborator(ctx context.Context, actor user.User, id uuid.UUID, address string) ([]Collaborator, error) {
	return s.changeCollaborators(ctx, actor, id, "address", func(present []string) []string {
		return slices.DeleteFunc(present, func(other string) bool { return other == address })
	})
}

// changeCollaborators gives change the present addresses. Faults are reported at field.
func (s *Service) changeCollaborators(
	ctx context.Context, actor user.User, id uuid.UUID, field string, change func(present []string) []string,
) ([]Collaborator, error) {
	return db.Write(ctx, s.Store, func(tx *db.Tx) ([]Collaborator, error) {
		// A change of owner removes the collaborators, and must see these.
		if _, err := db.OrNotFound(tx.CustomerLockOfQuote(ctx, id)); err != nil {
			return nil, fmt.Errorf("lock the quote's customer: %w", err)
		}
		record, err := LockOwned(ctx, tx, actor, id)
		if err != nil {
			return nil, err
		}
		before, err := record.Collaborators(ctx, tx.Queries)
		if err != nil {
			return nil, err
		}
		var present []string
		for _, collaborator := range before {
			present = append(present, collaborator.Email)
		}
		ids, err := record.collaboratorsNamed(ctx, tx.Queries, field, change(present))
		if err != nil {
			return nil, err
		}
		changed := event.CollaboratorsChanged{
			Added: missingFrom(record.CollaboratorIDs, ids), Removed: missingFrom(ids, record.CollaboratorIDs),
		}
		if len(changed.Added)+len(changed.Removed) == 0 {
			return before, nil
		}
		if err := tx.QuoteSetCollaborators(ctx, id, ids); err != nil {
			return nil, fmt.Errorf("save the collaborators: %w", err)
		}
		record.CollaboratorIDs = ids
		after, err := record.Collaborators(ctx, tx.Queries)
		if err != nil {
			return nil, err
		}
		changed.Note = collaboratorsNote(before, after)
		return after, record.Append(ctx, tx, actor.ID, changed)
	})
}

// leaveCollaborators removes those of a locked draft that has moved to another owner's account.
func (u *Unsaved) leaveCollaborators(ctx context.Context, tx *db.Tx, actorID uuid.UUID) error {
	if len(u.CollaboratorIDs) == 0 || db.OrZero(u.Customer.OwnerID) == db.OrZero(u.Before.Customer.OwnerID) {
		return nil
	}
	removed := event.RemovedWithOwner(u.CollaboratorIDs)
	u.CollaboratorIDs = []uuid.UUID{}
	if err := tx.QuoteSetCollaborators(ctx, u.ID, u.CollaboratorIDs); err != nil {
		return fmt.Errorf("remove the former owner's collaborators: %w", err)
	}
	return u.Append(ctx, tx, actorID, removed)
}

// collaboratorsNamed tests only newcomers, so that one who has since left the company blocks no change.
func (r Record) collaboratorsNamed(ctx context.Context, q *gen.Queries, field string, addresses []string) ([]uuid.UUID, error) {
	if len(addresses) > maxCollaborators {
		return nil, reason.Field(field, "A quote has at most %d collaborators.", maxCollaborators)
	}
	ids := []uuid.UUID{}
	for _, address := range addresses {
		if address == "" {
			return nil, reason.Field(field, "Enter a colleague's address.")
		}
		named, err := user.Named(ctx, q, field, address)
		if err != nil {
			return nil, err
		}
		switch {
		case slices.Contains(ids, named.ID):
			continue
		case slices.Contains(r.CollaboratorIDs, named.ID):
		case !named.Active:
			return nil, reason.Field(field, "%s is deactivated.", named.Name)
		case named.ID == db.OrZero(r.Customer.OwnerID):
			return nil, reason.Field(field, "%s owns the account, and can edit the quote already.", named.Name)
		case !named.Has(CollaboratorRoles...):
			return nil, reason.Field(field, "%s holds no role that works on quotes (%s).", named.Name, user.RoleWords(CollaboratorRoles))
		}
		ids = append(ids, named.ID)
	}
	return ids, nil
}

// missingFrom picks those of some that the list lacks.
func missingFrom[T comparable](list, some []T) []T {
	return slices.DeleteFunc(slices.Clone(some), func(one T) bool { return slices.Contains(list, one) })
}

func collaboratorsNote(before, after []Collaborator) string {
	var sentences []string
	for _, added := range missingFrom(before, after) {
		sentences = append(sentences, "Added "+added.Name+".")
	}
	for _, removed := range missingFrom(after, before) {
		sentences = append(sentences, "Removed "+removed.Name+".")
	}
	return strings.Join(sentences, " ")
}
