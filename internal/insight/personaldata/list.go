package personaldata

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/google/uuid"

	"firmquote/internal/core/paging"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db/gen"
	"firmquote/internal/sales/quote"
)

// Erasure is the record of one. It does not say whom it was for.
type Erasure struct {
	ID          uuid.UUID  `json:"id"`
	At          time.Time  `json:"at"`
	RequestedBy string     `json:"requestedBy" doc:"The admin's name"`
	FollowsID   *uuid.UUID `json:"followsId,omitempty" doc:"The erasure that it finishes, after retention or in a second pass"`
	Erased      int        `json:"erased" doc:"How many quotes were erased"`
	Retained    int        `json:"retained" doc:"How many signed deals had to be kept"`
	Quotes      []string   `json:"quotes" doc:"The numbers of the erased quotes"`
	Waiting     []Quote    `json:"waiting" doc:"The signed deals that it still waits for"`
	Removed     []Removal  `json:"removed"`
}

// List pages the erasures, newest first.
func (s *Service) List(ctx context.Context, actor user.User, page paging.Request) (paging.Page[Erasure], error) {
	var none paging.Page[Erasure]
	if err := actor.Require(Readers...); err != nil {
		return none, err
	}
	beforeID := uuid.Max
	if page.Cursor != "" && beforeID.UnmarshalText([]byte(page.Cursor)) != nil {
		return none, paging.BadCursor()
	}
	rows, err := s.Store.ErasureList(ctx, beforeID, page.Fetch())
	if err != nil {
		return none, fmt.Errorf("list the erasures: %w", err)
	}
	erasures := make([]Erasure, len(rows))
	for i, row := range rows {
		if erasures[i], err = s.erasureOf(ctx, row); err != nil {
			return none, err
		}
	}
	return paging.Cut(page, erasures, func(e Erasure) string { return e.ID.String() }), nil
}

func (s *Service) erasureOf(ctx context.Context, row gen.ErasureListRow) (Erasure, error) {
	e := Erasure{
		ID: row.ID, At: row.At, RequestedBy: row.RequesterName, FollowsID: row.FollowsID,
		Erased: row.Erased, Retained: row.Retained, Quotes: []string{}, Waiting: []Quote{},
	}
	for _, number := range row.ErasedNumbers {
		e.Quotes = append(e.Quotes, quote.Number(number))
	}
	if err := json.Unmarshal(row.Removed, &e.Removed); err != nil {
		return Erasure{}, fmt.Errorf("read what an erasure removed: %w", err)
	}
	if len(row.WaitingIds) == 0 {
		return e, nil
	}
	waiting, err := s.Store.ErasureListQuotes(ctx, row.WaitingIds)
	if err != nil {
		return Erasure{}, fmt.Errorf("read the deals that an erasure waits for: %w", err)
	}
	e.Waiting = quotesOf(waiting)
	return e, nil
}
