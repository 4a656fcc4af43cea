package offer

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"firmquote/internal/core/reason"
	"firmquote/internal/core/search"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/attachment"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/platform/event"
	"firmquote/internal/sales/quote"
)

const maxPapers = 10

// NewPaper is what the owner says of a paper signature or a purchase order.
type NewPaper struct {
	FileID        uuid.UUID    `json:"fileId" doc:"The scan or the order, as one of your uploads"`
	Signer        string       `json:"signer"`
	SignedOn      string       `json:"signedOn" doc:"From the day of sending to today, in the seller's zone, like 2031-03-09"`
	PurchaseOrder string       `json:"purchaseOrder,omitempty"`
	Options       terms.Choice `json:"options,omitempty" doc:"Those taken. Left out, those of a signer who has signed already"`
	OfferID       uuid.UUID    `json:"attemptId,omitzero" required:"false" doc:"Refuse unless this is the live offer"`
}

// RecordPaper puts a paper before finance. Only the account's owner may. The offer stays live, and its link still signs.
func (s *Service) RecordPaper(ctx context.Context, actor user.User, quoteID uuid.UUID, typed NewPaper) (Paper, error) {
	return db.Write(ctx, s.Store, func(tx *db.Tx) (Paper, error) {
		_, o, err := lockOwnLive(ctx, tx, actor, quoteID)
		if err != nil {
			return Paper{}, err
		}
		if err := o.requireRoomForPaper(ctx, typed.OfferID); err != nil {
			return Paper{}, err
		}
		file, err := attachment.FindOne(ctx, tx.Queries, actor, quoteID, typed.FileID)
		if err != nil {
			return Paper{}, err
		}
		paper, err := o.cleanPaper(ctx, typed, file)
		if err != nil {
			return Paper{}, err
		}
		if err := attachment.AddToQuote(ctx, tx, quoteID, file.ID); err != nil {
			return Paper{}, err
		}
		o.PaperCount++
		paper.ID, paper.OfferID, paper.Number, paper.RecordedBy, paper.RecordedAt = db.NewID(), o.ID, o.PaperCount, actor.ID, o.now
		paper.PurchaseOrderTokens = search.Tokens(paper.PurchaseOrder)
		if err := tx.PaperInsert(ctx, paper); err != nil {
			return Paper{}, fmt.Errorf("store the paper: %w", err)
		}
		if err := o.append(ctx, actor.ID, event.PaperRecorded{
			ID: paper.ID, OfferID: o.ID, Revision: o.Revision,
			SignedOn: paper.SignedOn.Format(time.DateOnly), Options: paper.Options, FileSHA256: file.SHA256,
		}); err != nil {
			return Paper{}, err
		}
		return o.latestPaper(ctx)
	})
}

// latestPaper is for an offer that has one.
func (o *locked) latestPaper(ctx context.Context) (Paper, error) {
	paper, err := readPaper(ctx, o.tx.Queries, o.Offer)
	return db.OrZero(paper), err
}

func (o *locked) requireRoomForPaper(ctx context.Context, shownOfferID uuid.UUID) error {
	before, err := readPaper(ctx, o.tx.Queries, o.Offer)
	if err != nil {
		return err
	}
	switch {
	case shownOfferID != uuid.Nil && shownOfferID != o.ID:
		return reason.WrongState.Errf("That offer has ended, and a newer one is live. Check that the paper is of the newer one.")
	case !o.now.Before(o.ExpiresAt):
		return reason.NoLiveOffer.Errf("The offer's last valid day has passed.")
	case !o.MayHaveArrived:
		return reason.WrongState.Errf("The offer has not gone out yet, so the customer cannot have accepted it.")
	case before.Waits():
		return reason.WrongState.Errf("Another paper waits for finance. Take that one back first.")
	case o.PaperCount >= maxPapers:
		return reason.WrongState.Errf("An offer takes at most %d papers. Have it signed by its link, or send it anew.", maxPapers)
	}
	return nil
}

func (o *locked) cleanPaper(ctx context.Context, typed NewPaper, file attachment.Found) (gen.PaperInsertParams, error) {
	offered, err := quote.Terms(ctx, o.tx.Queries, o.TermsHash)
	if err != nil {
		return gen.PaperInsertParams{}, err
	}
	var f reason.Faults
	paper := gen.PaperInsertParams{
		FileID:        file.ID,
		Signer:        readName(&f, "signer", typed.Signer, "Enter the name of the person who signed or ordered."),
		PurchaseOrder: f.Line("purchaseOrder", typed.PurchaseOrder, reason.MaxName),
		SignedOn:      o.paperDay(&f, typed.SignedOn, offered.TimeZone),
	}
	if file.Document != "" {
		f.Add("fileId", "This is a document of the library. Upload what the customer sent.")
	}
	signed, err := readSignatures(ctx, o.tx.Queries, o.ID)
	if err != nil {
		return gen.PaperInsertParams{}, err
	}
	if len(signed) > 0 && typed.Options == nil {
		typed.Options = signed[0].Options
	}
	chosen, err := choose(offered, o.TermsHash, typed.Options)
	switch {
	case reason.Is(err, reason.Invalid):
		f.Add("options", "%s", reason.Of(err).Faults[0].Message)
	case err != nil:
		return gen.PaperInsertParams{}, err
	case contradicts(signed, chosen):
		f.Add("options", "%s has signed for other options, and everyone else signs those: %s.", signed[0].Name, signed[0].Options)
	}
	paper.Options = db.NotNull(chosen.Options)
	return paper, f.Err()
}

// contradicts is true when the first signer has settled on another choice.
func contradicts(signed []Signature, chosen choice) bool {
	return len(signed) > 0 && signed[0].AcceptedTermsHash != chosen.TermsHash
}

func (o *locked) paperDay(f *reason.Faults, typed, zone string) time.Time {
	day, err := time.Parse(time.DateOnly, strings.TrimSpace(typed))
	sent, today := terms.In(o.ClaimedAt, zone).Format(time.DateOnly), terms.In(o.now, zone).Format(time.DateOnly)
	switch signedOn := day.Format(time.DateOnly); {
	case err != nil:
		f.Add("signedOn", "Enter the date on the paper, like %s.", today)
	case signedOn < sent:
		f.Add("signedOn", "The offer was sent on %s, so nothing dated earlier accepts it.", terms.DayWords(sent))
	case signedOn > today:
		f.Add("signedOn", "This day has not come yet. It is %s in %s.", terms.DayWords(today), zone)
	}
	return day
}
