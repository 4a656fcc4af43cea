package approval

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"firmquote/internal/core/money"
	"firmquote/internal/core/paging"
	"firmquote/internal/core/policy"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db/gen"
)

// QueueSummary counts and totals every page of a queue.
type QueueSummary struct {
	Yours      Tally `json:"yours"`
	WithOthers Tally `json:"withOthers" doc:"Those that you may decide, but that went to someone else first"`
}

// Tally is some requests.
type Tally struct {
	Count  int             `json:"count"`
	Totals []CurrencyTotal `json:"totals" nullable:"false" doc:"One for each currency. Nothing is converted"`
}

// CurrencyTotal is the sum of some quotes' totals.
type CurrencyTotal struct {
	Currency money.Currency `json:"currency"`
	Total    money.Decimal  `json:"total"`
}

// SummarizeQueue covers what FilteredQueue lists.
func (s *Service) SummarizeQueue(ctx context.Context, actor user.User, filter QueueFilter) (QueueSummary, error) {
	if err := actor.Require(policy.ApprovingRoles...); err != nil {
		return QueueSummary{}, err
	}
	var summary QueueSummary
	err := s.Store.Snapshot(ctx, func(q *gen.Queries) error {
		basis, err := q.RoutingBasisGet(ctx)
		if err != nil {
			return fmt.Errorf("read the basis of routing: %w", err)
		}
		found, err := filter.match(ctx, q, actor, basis, position{}, 0)
		if err != nil {
			return err
		}
		summary, err = found.summary(ctx, q, actor)
		return err
	})
	return summary, err
}

// QueueWithSummary is FilteredQueue and SummarizeQueue, in one pass through the requests.
func (s *Service) QueueWithSummary(
	ctx context.Context, actor user.User, filter QueueFilter, page paging.Request,
) (queue paging.Page[Requested], summary QueueSummary, err error) {
	if !filter.isPlain() {
		queue, err = s.listMatches(ctx, actor, filter, page, &summary)
		return queue, summary, err
	}
	if queue, err = s.Queue(ctx, actor, page); err != nil {
		return queue, summary, err
	}
	summary, err = s.SummarizeQueue(ctx, actor, filter)
	return queue, summary, err
}

func (m matches) summary(ctx context.Context, q *gen.Queries, actor user.User) (QueueSummary, error) {
	summary := QueueSummary{Yours: Tally{Totals: []CurrencyTotal{}}, WithOthers: Tally{Totals: []CurrencyTotal{}}}
	for _, sum := range m.Sums {
		summary.add(sum.Yours, sum.Requests, sum.Currency, sum.Total)
	}
	err := summary.addAssessed(ctx, q, actor, slices.Collect(maps.Keys(m.Outdated)))
	return summary, err
}

func (s *QueueSummary) addAssessed(ctx context.Context, q *gen.Queries, actor user.User, ids []uuid.UUID) error {
	for batch := range slices.Chunk(ids, requestBatch) {
		statuses, err := statusesOf(ctx, q, batch)
		if err != nil {
			return err
		}
		for _, status := range statuses {
			if status.Request != nil && len(status.ApprovableBy(actor)) > 0 {
				s.add(status.HeldBy(actor.ID), 1, status.Record.Currency, status.Record.Total)
			}
		}
	}
	return nil
}

func (s *QueueSummary) add(yours bool, count int, currency money.Currency, total money.Decimal) {
	tally := &s.WithOthers
	if yours {
		tally = &s.Yours
	}
	at, found := slices.BinarySearchFunc(tally.Totals, currency, func(t CurrencyTotal, wanted money.Currency) int {
		return strings.Compare(string(t.Currency), string(wanted))
	})
	if !found {
		tally.Totals = slices.Insert(tally.Totals, at, CurrencyTotal{currency, money.Zero})
	}
	tally.Count += count
	tally.Totals[at].Total = tally.Totals[at].Total.Add(total)
}
