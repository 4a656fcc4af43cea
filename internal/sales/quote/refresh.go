package quote

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
)

// Newer is what taking today's prices, details, legal text, library documents and version of its contract would do to a draft.
type Newer struct {
	Exists bool `json:"exists"`
	// TermsHash is what the terms would then be. With no Changes it is the hash that they have now.
	TermsHash string        `json:"termsHash,omitempty"`
	Changes   terms.Changes `json:"changes,omitempty"`
	// Obstacles must be edited away first, such as a line whose product is no longer listed.
	Obstacles reason.Faults `json:"obstacles,omitempty"`
}

// Newer tells a draft's editors whether newer data exists. For anyone else, and any other quote, none does.
func (s *Service) Newer(ctx context.Context, actor user.User, id uuid.UUID) (Newer, error) {
	from, err := readWritten(ctx, s.Store.Queries, actor, id)
	if err != nil {
		return Newer{}, err
	}
	if from.Status != Draft || !from.record.MayEdit(actor) {
		return Newer{}, nil
	}
	newer, err := from.newer(ctx, s.Store.Queries, actor)
	if reason.Is(err, reason.Invalid) {
		return Newer{Exists: true, Obstacles: reason.Of(err).Faults}, nil
	}
	if reason.Is(err, reason.NotRenewable) {
		return Newer{Exists: true, Obstacles: reason.Faults{{Message: reason.Of(err).Message}}}, nil
	}
	if reason.Is(err, reason.ContractRenewed) {
		return Newer{}, nil // there is nothing to move the draft onto, and its checklist says so
	}
	return newer, err
}

func (w Written) newer(ctx context.Context, q *gen.Queries, actor user.User) (Newer, error) {
	p, err := newPricer(ctx, q, actor, w, Input{}, currentData)
	if err != nil {
		return Newer{}, err
	}
	wasSpecial := w.record.CurrentFigures().SpecialTerms
	sameVersion := len(p.basis.contract.Versions) == w.Terms.Contract.Version
	sameFiles := slices.Equal(p.from.Draft.Attachments, w.Draft.Attachments)
	sameLanguage := w.own.KeptLanguage == "" || w.own.KeptLanguage == p.basis.Language
	sameData := sameVersion && sameFiles && sameLanguage && p.basis.sameAs(w.own)
	if sameData && slices.Equal(wasSpecial, w.Terms.SpecialKinds(p.basis.Basis)) {
		return Newer{}, nil
	}
	next, err := p.Price(Input{})
	if err != nil {
		return Newer{}, err
	}
	changes := terms.Diff(w.Terms, next.Terms)
	changes.Note("Special terms", strings.Join(wasSpecial, ", "), strings.Join(next.Figures.SpecialTerms, ", "))
	return Newer{Exists: true, TermsHash: next.TermsHash, Changes: changes}, nil
}

func (s source) sameAs(other source) bool {
	return slices.Equal(s.priceLists, other.priceLists) && s.templateID == other.templateID &&
		s.Seller == other.Seller && s.Customer == other.Customer && s.TimeZone == other.TimeZone &&
		s.TaxPercent == other.TaxPercent && s.TaxNote == other.TaxNote
}

// Refresh takes the newer data, which is an edit. shownHash is Newer's TermsHash, so the rep gets the difference that they saw.
func (s *Service) Refresh(ctx context.Context, actor user.User, id uuid.UUID, etag, shownHash string) (Quote, error) {
	return Write(ctx, s.Store, func(tx *db.Tx) (Quote, error) {
		from, err := lockWritten(ctx, tx, actor, id)
		if err != nil {
			return Quote{}, err
		}
		if from.Status != Draft {
			return Quote{}, reason.NotDraft.Err()
		}
		if err := from.RequireMatch(etag); err != nil {
			return Quote{}, err
		}
		next, err := priceChange(ctx, tx.Queries, actor, from, Input{}, currentData)
		if err != nil {
			return Quote{}, err
		}
		if next.TermsHash != shownHash {
			return Quote{}, reason.RecordChanged.Errf("The prices or details changed again. Look at the new difference, then take it.")
		}
		return from.update(ctx, tx, actor, next, "Took newer prices and details.")
	})
}
