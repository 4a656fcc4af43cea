package quote

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"firmquote/internal/core/money"
	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	"firmquote/internal/org/catalog"
	"firmquote/internal/org/policystore"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
)

// storedApproval is an approval as the view approval_facts has it.
type storedApproval struct {
	QuoteID uuid.UUID `json:"quoteId"`
	policy.Approval
}

// storedFacts is the JSON part of DecisionFactsGet.
type storedFacts struct {
	PriceLists catalog.InUse    `json:"priceLists"`
	Approvals  []storedApproval `json:"approvals"`
	Refusals   []struct {
		QuoteID   uuid.UUID `json:"quoteId"`
		TermsHash string    `json:"termsHash"`
		Rule      string    `json:"rule"`
		Rejected  bool      `json:"rejected"`
	} `json:"refusals"`
	// Covers has, by an absent owner, who works their accounts.
	Covers map[uuid.UUID]uuid.UUID `json:"covers"`
	// Owners has the accounts' owners who have a team or a manager.
	Owners map[uuid.UUID]struct {
		Team  string      `json:"team"`
		Above policy.Line `json:"above"`
	} `json:"owners"`
	Rooms       []storedRoom    `json:"rooms"`
	Decider     policy.Person   `json:"decider"`
	StandsInFor []policy.Person `json:"standsInFor"`
}

// Assess holds quotes against the policy in force, and reads a user as a decider at the same moment as the facts.
func Assess(
	ctx context.Context, q *gen.Queries, deciderID uuid.UUID, records []Record,
) ([]policy.Assessment, policy.Decider, error) {
	which := gen.DecisionFactsGetParams{DeciderID: deciderID, PriceListNames: []string{""}}
	for _, record := range records {
		which.PriceListNames = append(which.PriceListNames, record.Customer.PriceList)
		which.OwnerIDs = append(which.OwnerIDs, db.OrZero(record.Customer.OwnerID))
		which.QuoteIDs = append(which.QuoteIDs, record.ID)
		which.ApprovalIDs = append(which.ApprovalIDs, record.ActiveApprovalIDs...)
	}
	row, err := q.DecisionFactsGet(ctx, which)
	if err != nil {
		return nil, policy.Decider{}, fmt.Errorf("read the facts for a decision: %w", err)
	}
	var stored storedFacts
	if err := json.Unmarshal(row.Facts, &stored); err != nil {
		return nil, policy.Decider{}, fmt.Errorf("decode the facts for a decision: %w", err)
	}
	revision, err := policystore.Load(ctx, q, policystore.Ref{Revision: row.Revision, Digest: row.Digest, PublishedAt: row.PublishedAt})
	if err != nil {
		return nil, policy.Decider{}, err
	}
	quotes := stored.quoteFacts(records, row.Currency)
	rises, err := Rises(ctx, q, stored.PriceLists, records)
	if err != nil {
		return nil, policy.Decider{}, err
	}
	for i, rise := range rises {
		quotes[i].Rise = rise
	}
	if err := addRooms(ctx, q, stored.Rooms, records, quotes); err != nil {
		return nil, policy.Decider{}, err
	}
	if err := AddRuleFacts(ctx, q, revision.Document, JudgedAt(row.Now, records, quotes)); err != nil {
		return nil, policy.Decider{}, err
	}
	assessments, err := policystore.Assess(ctx, q, revision, row.Now, quotes...)
	return assessments, stored.decider(), err
}

func (s storedFacts) decider() policy.Decider {
	hasNoSay := func(absent policy.Person) bool { return !absent.Has(policy.ApprovingRoles...) }
	return policy.Decider{Person: s.Decider, StandsInFor: slices.DeleteFunc(s.StandsInFor, hasNoSay)}
}

// maySend reports whether an approval's giver owns or covers an account, and so could send what they approved.
func (s storedFacts) maySend(giver policy.Authority, ownerID uuid.UUID) bool {
	cover, isAway := s.Covers[ownerID]
	return giver.Involves(ownerID) || isAway && giver.Involves(cover)
}

// quoteFacts has the facts of each record, in the same order.
func (s storedFacts) quoteFacts(records []Record, company money.Currency) []policy.QuoteFacts {
	quotes, index := make([]policy.QuoteFacts, len(records)), make(map[uuid.UUID]int, len(records))
	for i, record := range records {
		index[record.ID] = i
		quotes[i] = policy.QuoteFacts{
			TermsHash: record.TermsHash, Figures: record.CurrentFigures(), CompanyCurrency: company,
			CustomerCurrency: cmp.Or(record.Customer.Currency, company), CustomerTaxPercent: record.Customer.TaxPercent,
			Interested: slices.Clone(record.AuthorIDs),
		}
		if owner := record.Customer.OwnerID; owner != nil && !slices.Contains(record.AuthorIDs, *owner) {
			quotes[i].Interested = append(quotes[i].Interested, *owner)
		}
		if cover, isAway := s.Covers[db.OrZero(record.Customer.OwnerID)]; isAway {
			quotes[i].Interested = append(quotes[i].Interested, cover)
		}
		place := s.Owners[db.OrZero(record.Customer.OwnerID)]
		quotes[i].OwnerTeam, quotes[i].AboveOwner = place.Team, place.Above
	}
	for _, given := range s.Approvals {
		// An id that a script put on another quote's list approves nothing.
		if i, asked := index[given.QuoteID]; asked && slices.Contains(records[i].ActiveApprovalIDs, given.ID) {
			given.GiverMaySend = records[i].Is(Draft) && s.maySend(given.Authority, db.OrZero(records[i].Customer.OwnerID))
			quotes[i].Approvals = append(quotes[i].Approvals, given.InUTC())
		}
	}
	for _, row := range s.Refusals {
		if facts := &quotes[index[row.QuoteID]]; facts.TermsHash == row.TermsHash {
			refusal := policy.PriorRefusal{Rule: row.Rule, Reason: reason.ApprovalWithdrawn}
			if row.Rejected {
				refusal.Reason = reason.ApprovalRejected
			}
			facts.PriorRefusals = append(facts.PriorRefusals, refusal)
		}
	}
	return quotes
}
