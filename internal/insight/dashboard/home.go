package dashboard

import (
	"context"
	"fmt"
	"slices"
	"time"

	"firmquote/internal/core/paging"
	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	"firmquote/internal/org/customer"
	"firmquote/internal/org/user"
	"firmquote/internal/sales/approval"
	"firmquote/internal/sales/quote"
)

const (
	homeRows = 6
	// homeWaiting is how much is shown of each list that waits for the reader.
	homeWaiting = 20
	// homeReach is how many of a rep's newest quotes of one status are looked through.
	homeReach = 100
	// endedFor is how long after its last valid day a declined or expired offer stays on show.
	endedFor = 14 * 24 * time.Hour
)

// Home is what needs one employee now. It holds the parts that their roles call for.
type Home struct {
	Setup     Setup
	Figures   []Figure
	Queue     paging.Page[approval.Requested]
	Attention Attention
	// Drafts and Out are a rep's own. Signed is theirs too or, for someone who sees all quotes, the company's.
	Drafts, Out, Signed []ListRow
	// Helping are the drafts that the reader collaborates on or covers. ForDealDesk are the newest of all.
	Helping, ForDealDesk []ListRow
	// Prospects are the first few that wait to be confirmed, for those who can.
	Prospects []customer.Customer
	// Declined and Expired are a rep's recent ones.
	Declined, Expired []ListRow
	// Roleless are the people who wait for an admin to give them a role.
	Roleless []user.User
	// Unowned are the first few customers that nobody can quote, for those who can give them an owner.
	Unowned []customer.Customer
}

// Home gathers the start page.
func (s *Service) Home(ctx context.Context, actor user.User) (h Home, err error) {
	err = actor.Require(policy.Roles...)
	// read runs one part for the roles that it is for, unless an earlier one has failed.
	read := func(part func(), roles ...policy.Role) {
		if err != nil {
			return
		}
		if actor.Has(roles...) {
			part()
		}
	}
	latest := func(status quote.Status, owner string, limit int) []ListRow {
		var page paging.Page[ListRow]
		page, err = s.ListQuotes(ctx, actor, quote.ListFilter{Status: string(status), Owner: owner}, paging.Request{Limit: limit})
		return page.Items
	}
	read(func() { h.Setup, err = s.setup(ctx) }, policy.Roles...)
	waiting := paging.Request{Limit: homeWaiting}
	read(func() { h.Queue, err = s.approvals().Queue(ctx, actor, waiting) }, policy.ApprovingRoles...)
	read(func() { h.Attention, err = s.Attention(ctx, actor, waiting) }, policy.Rep, policy.Finance, policy.Auditor)
	read(func() { h.Drafts = decidedFirst(latest(quote.Draft, actor.Email, homeReach)) }, policy.Rep)
	read(func() { h.Out = latest(quote.Sent, actor.Email, homeRows) }, policy.Rep)
	read(func() { h.Declined = recent(latest(quote.Declined, actor.Email, homeRows)) }, policy.Rep)
	read(func() { h.Expired = recent(latest(quote.Expired, actor.Email, homeRows)) }, policy.Rep)
	read(func() { h.Signed, err = s.signed(ctx, actor, homeRows) }, append([]policy.Role{policy.Rep}, user.Overseers...)...)
	read(func() { h.Helping, err = s.helping(ctx, actor) }, quote.CollaboratorRoles...)
	read(func() { h.ForDealDesk = latest(quote.Draft, "", homeWaiting) }, policy.DealDesk)
	read(func() { h.Prospects, err = s.customersThatAre(ctx, actor, customer.Unconfirmed) }, customer.Keepers...)
	read(func() { h.Roleless, err = s.roleless(ctx) }, policy.Admin)
	read(func() { h.Unowned, err = s.customersThatAre(ctx, actor, customer.NoRep) }, customer.Keepers...)
	read(func() { h.Figures, err = s.figures(ctx, actor, h) }, policy.Roles...)
	// These were read as far as their figures count.
	h.Prospects, h.Unowned, h.Roleless = firstOf(h.Prospects, homeRows), firstOf(h.Unowned, homeRows), firstOf(h.Roleless, homeWaiting)
	return h, err
}

func firstOf[T any](items []T, count int) []T { return items[:min(len(items), count)] }

// decidedFirst keeps every draft that is back from its approvers, so that newer ones do not push it off the page.
func decidedFirst(drafts []ListRow) []ListRow {
	var decided, others []ListRow
	for _, row := range drafts {
		if row.Draft != nil && isBack(*row.Draft) {
			decided = append(decided, row)
		} else {
			others = append(others, row)
		}
	}
	return append(decided, firstOf(others, homeRows)...)
}

// isBack is true of a valid draft that has had a decision, and waits for no other.
func isBack(draft approval.Status) bool {
	decided := func(requirement policy.Requirement) bool { return requirement.Blocker != reason.ApprovalMissing }
	return draft.Now.Before(draft.Record.ExpiresAt) && len(draft.Assignments) == 0 && slices.ContainsFunc(draft.Requirements, decided)
}

func recent(ended []ListRow) []ListRow {
	earliest := time.Now().Add(-endedFor).Format(time.DateOnly)
	return slices.DeleteFunc(ended, func(row ListRow) bool { return row.ValidUntil < earliest })
}

func (s *Service) roleless(ctx context.Context) (users []user.User, err error) {
	rows, err := s.Store.UserListRoleless(ctx, othersCounted+1)
	if err != nil {
		return nil, fmt.Errorf("list the users with no role: %w", err)
	}
	for _, row := range rows {
		users = append(users, user.FromRow(row))
	}
	return users, nil
}

// helping asks one index first, since most people help with nothing.
func (s *Service) helping(ctx context.Context, actor user.User) ([]ListRow, error) {
	collaborates, err := s.Store.QuoteAnyWithCollaborator(ctx, actor.ID)
	if err != nil {
		return nil, fmt.Errorf("look for drafts that the reader collaborates on: %w", err)
	}
	if !collaborates && len(actor.CoversFor) == 0 {
		return nil, nil
	}
	page, err := s.ListQuotes(ctx, actor, quote.ListFilter{Status: string(quote.Draft), Helping: true}, paging.Request{Limit: homeReach})
	return decidedFirst(page.Items), err
}

func (s *Service) customersThatAre(ctx context.Context, actor user.User, status customer.Status) ([]customer.Customer, error) {
	page, err := s.Customers.List(ctx, actor, customer.Filter{Status: status}, paging.Request{Limit: othersCounted + 1})
	return page.Items, err
}

// Setup is how far a new installation has come. It is over when the first offer has gone out.
type Setup struct {
	Company, Rep, Approver, Prices, Customers, LegalText, Policy, Offer bool
}

func (s *Service) setup(ctx context.Context) (Setup, error) {
	progress, err := s.Store.SetupProgress(ctx)
	if err != nil {
		return Setup{}, fmt.Errorf("read how far the setup has come: %w", err)
	}
	return Setup(progress), nil
}
