package dashboard

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"firmquote/internal/core/paging"
	"firmquote/internal/org/user"
	"firmquote/internal/sales/approval"
	"firmquote/internal/sales/offer"
	"firmquote/internal/sales/quote"
)

// ListRow is a listed quote with where it stands.
type ListRow struct {
	quote.Listed
	// Draft is set for a draft. Offer is set for a quote that was sent, as far as its badge needs.
	Draft *approval.Status
	Offer *offer.Offer
	// Signature is set on the home page's signed quotes, with only its proof and time. TimeZone is that of the quote's terms.
	Signature *offer.Signature
	TimeZone  string
	offerID   uuid.UUID
}

// ListQuotes is List for people to read. Its number of queries does not grow with the rows.
func (s *Service) ListQuotes(
	ctx context.Context, actor user.User, filter quote.ListFilter, request paging.Request,
) (paging.Page[ListRow], error) {
	listed, err := s.Quotes.List(ctx, actor, filter, request)
	if err != nil {
		return paging.Page[ListRow]{}, err
	}
	if len(listed.Items) == 0 {
		return paging.Page[ListRow]{}, nil
	}
	page := paging.Page[ListRow]{Items: make([]ListRow, len(listed.Items)), Next: listed.Next}
	rows, ids := map[uuid.UUID]*ListRow{}, make([]uuid.UUID, len(listed.Items))
	for i, item := range listed.Items {
		page.Items[i].Listed, rows[item.ID], ids[i] = item, &page.Items[i], item.ID
	}
	records, err := s.Store.QuoteListByID(ctx, ids)
	if err != nil {
		return page, fmt.Errorf("read the listed quotes: %w", err)
	}
	var drafts []quote.Record
	var offerIDs []uuid.UUID
	for _, row := range records {
		if record := (quote.Record{Quote: row.Quote, Customer: row.Customer}); record.Is(quote.Draft) {
			drafts = append(drafts, record)
		} else if !record.Is(quote.Cancelled) {
			offerIDs = append(offerIDs, *record.SendAttemptID)
			rows[record.ID].offerID, rows[record.ID].TimeZone = *record.SendAttemptID, record.Figures.TimeZone
		}
	}
	offers, err := s.Store.OfferListStandings(ctx, offerIDs)
	if err != nil {
		return page, fmt.Errorf("read the listed offers: %w", err)
	}
	for _, o := range offers {
		rows[o.QuoteID].Offer = &offer.Offer{
			State: offer.State(o.State), Note: o.Note, LinkOpenedAt: o.LinkOpenedAt, Booking: offer.Booking(o.Booking),
		}
	}
	statuses, err := approval.Statuses(ctx, s.Store.Queries, drafts)
	for i := range statuses {
		rows[statuses[i].Record.ID].Draft = &statuses[i]
	}
	return page, err
}

// signed lists the newest signed quotes with their signatures, the last to be signed first.
func (s *Service) signed(ctx context.Context, actor user.User, limit int) ([]ListRow, error) {
	page, err := s.ListQuotes(ctx, actor, quote.ListFilter{Status: string(quote.Signed)}, paging.Request{Limit: limit})
	if err != nil {
		return nil, err
	}
	rows, offerIDs := page.Items, make([]uuid.UUID, len(page.Items))
	if len(rows) == 0 {
		return nil, nil
	}
	for i := range rows {
		offerIDs[i], rows[i].Signature = rows[i].offerID, &offer.Signature{}
	}
	signatures, err := s.Store.SignatureListLast(ctx, offerIDs)
	if err != nil {
		return nil, fmt.Errorf("read the listed signatures: %w", err)
	}
	for _, last := range signatures {
		rows[slices.Index(offerIDs, last.OfferID)].Signature = &offer.Signature{Proof: offer.Proof(last.Proof), SignedAt: last.SignedAt}
	}
	slices.SortStableFunc(rows, func(a, b ListRow) int { return b.Signature.SignedAt.Compare(a.Signature.SignedAt) })
	return rows, nil
}
