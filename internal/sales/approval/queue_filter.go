package approval

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"firmquote/internal/core/money"
	"firmquote/internal/core/paging"
	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	"firmquote/internal/core/search"
	"firmquote/internal/org/policystore"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db/gen"
)

// QueueOrder is how each part of a queue is sorted.
type QueueOrder string

// The orders.
const (
	OldestFirst   QueueOrder = "oldest"
	NewestFirst   QueueOrder = "newest"
	LargestFirst  QueueOrder = "largest"
	SmallestFirst QueueOrder = "smallest"
	ExpiringFirst QueueOrder = "expiring"
)

// QueueFilter narrows and sorts a queue. The zero value is all of it, oldest first.
type QueueFilter struct {
	Search   string     `query:"q" doc:"Words of the customer's name or id, or the quote's number"`
	Owner    string     `query:"owner" doc:"The address of the account's owner"`
	Team     string     `query:"team" doc:"The team of the account's owner"`
	MinTotal string     `query:"minTotal" doc:"In the company's currency, at the policy's rates"`
	Sort     QueueOrder `query:"sort" doc:"oldest, the default; newest; largest or smallest, at the policy's rates; or expiring"`
}

// IsNarrowed reports whether the filter leaves any request out.
func (f QueueFilter) IsNarrowed() bool {
	f.Sort = ""
	return f != QueueFilter{}
}

// isPlain is true of the whole queue in its usual order, which an index serves.
func (f QueueFilter) isPlain() bool {
	return !f.IsNarrowed() && cmp.Or(f.Sort, OldestFirst) == OldestFirst
}

// FilteredQueue is Queue with a filter. The database sorts every match, and only the page is assessed.
func (s *Service) FilteredQueue(
	ctx context.Context, actor user.User, filter QueueFilter, page paging.Request,
) (paging.Page[Requested], error) {
	if filter.isPlain() {
		return s.Queue(ctx, actor, page)
	}
	return s.listMatches(ctx, actor, filter, page, nil)
}

// listMatches also fills in summary, unless that is nil.
func (s *Service) listMatches(
	ctx context.Context, actor user.User, filter QueueFilter, page paging.Request, summary *QueueSummary,
) (paging.Page[Requested], error) {
	if err := actor.Require(policy.ApprovingRoles...); err != nil {
		return paging.Page[Requested]{}, err
	}
	ranks := map[uuid.UUID]money.Decimal{}
	return s.listRequests(ctx, page, requestList{
		// With no scope the list adds no outdated request of its own. Those that match are among the matches.
		indexed: func(q *gen.Queries, basis int64, after position) ([]uuid.UUID, error) {
			found, err := filter.match(ctx, q, actor, basis, after, page.Fetch())
			if err != nil {
				return nil, err
			}
			maps.Copy(ranks, found.Page)
			maps.Copy(ranks, found.Outdated)
			if summary != nil {
				*summary, err = found.summary(ctx, q, actor)
			}
			return slices.Collect(maps.Keys(ranks)), err
		},
		show: func(status Status) (Requested, bool) {
			r, belongs := inQueueOf(actor, status)
			r.rank = ranks[r.QuoteID]
			if filter.Sort == NewestFirst { // an outdated route may have another time
				r.rank = money.Decimal(strconv.FormatInt(-r.Since.UnixMicro(), 10))
			}
			return r, belongs
		},
	})
}

// matches is what QueueMatch finds. Page and Outdated have each quote's rank.
type matches struct {
	Page     map[uuid.UUID]money.Decimal `json:"page"`
	Outdated map[uuid.UUID]money.Decimal `json:"outdated"`
	Sums     []struct {
		CurrencyTotal
		Yours    bool `json:"yours"`
		Requests int  `json:"requests"`
	} `json:"sums"`
}

// match has a page of at most limit requests.
func (f QueueFilter) match(
	ctx context.Context, q *gen.Queries, actor user.User, basis int64, after position, limit int,
) (found matches, err error) {
	which, err := f.read(ctx, q, actor, basis)
	if err != nil {
		return found, err
	}
	which.RowLimit, which.FromStart, which.AfterOthers = limit, after.isStart(), !after.yours
	which.AfterRank, which.AfterSince, which.AfterID = cmp.Or(after.rank, money.Zero), after.since, after.quoteID
	encoded, err := q.QueueMatch(ctx, which)
	if err != nil {
		return found, fmt.Errorf("filter the open requests: %w", err)
	}
	if err := json.Unmarshal(encoded, &found); err != nil {
		return found, fmt.Errorf("decode the open requests: %w", err)
	}
	return found, nil
}

// read checks the filter, and turns it into a query's values.
func (f QueueFilter) read(ctx context.Context, q *gen.Queries, actor user.User, basis int64) (none gen.QueueMatchParams, err error) {
	words, err := search.Parse("q", f.Search)
	if err != nil {
		return none, err
	}
	var faults reason.Faults
	which := gen.QueueMatchParams{
		UserID: actor.ID, Basis: basis, Patterns: words.Patterns(), Team: faults.Line("team", f.Team, reason.MaxName),
		Sort:       string(f.Sort),
		OwnerEmail: strings.ToLower(faults.Line("owner", f.Owner, reason.MaxAddress)),
		MinTotal:   money.Zero.Add(money.Price.Read(&faults, "minTotal", money.Typed(&faults, "minTotal", f.MinTotal))),
	}
	which.ByAccount = len(words) > 0 || which.OwnerEmail != "" || which.Team != ""
	if !slices.Contains([]QueueOrder{"", OldestFirst, NewestFirst, LargestFirst, SmallestFirst, ExpiringFirst}, f.Sort) {
		faults.Add("sort", "Choose oldest, newest, largest, smallest or expiring.")
	}
	if len(faults) > 0 {
		return none, faults.Err()
	}
	current, err := policystore.Current(ctx, q)
	if err != nil {
		return none, err
	}
	rates := maps.Clone(current.Document.Rates)
	delete(rates, current.Currency)
	which.Rates, err = json.Marshal(rates)
	return which, err
}
