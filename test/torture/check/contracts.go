package check

import (
	"slices"
	"time"
)

// Contract is a contract as the API shows it.
type Contract struct {
	ID, CustomerID, StartDate, RenewsID, RenewedByID string
	Lines                                            [1]struct {
		Quantity int `json:",string"`
	}
	Versions []struct{ QuoteID string }
}

// change is an offer that amends or renews a contract.
type change struct {
	*offer
	quoteID string
	terms   Quote
}

// checkContracts holds the contracts against the bookings in the timelines.
func (c *checker) checkContracts(quotes []*quote) {
	booked, changes := map[string]*quote{}, map[string][]change{}
	for _, q := range quotes {
		if q.booking == "booked" {
			booked[q.record.ID] = q
		}
		for _, o := range q.offers {
			if terms := c.terms[o.claim.TermsHash]; terms.Contract.ID != "" {
				changes[terms.Contract.ID] = append(changes[terms.Contract.ID], change{o, q.record.ID, terms})
			}
		}
	}
	for _, contract := range c.Contracts {
		c.checkChanges(contract, changes[contract.ID])
		c.checkVersions(contract, booked)
	}
	for id := range booked {
		c.require(false, LostWrite, id, "it is booked, and is no version of a contract")
	}
}

// checkChanges walks a contract's offers in the order of their claims.
func (c *checker) checkChanges(contract Contract, changes []change) {
	slices.SortFunc(changes, func(a, b change) int { return a.claim.At.Compare(b.claim.At) })
	version, renewed := 1, false
	for i, next := range changes {
		last := changes[max(0, i-1)]
		c.require(i == 0 || last.settledBefore(next.claim.At), OneLiveOffer, next.quoteID,
			"it was claimed at %s, while contract %s had an offer of quote %s out", clock(next.claim.At), contract.ID, last.quoteID)
		c.require(next.terms.Contract.Version == version, FreshCheck, next.quoteID,
			"it was claimed for version %d of contract %s, which was at %d", next.terms.Contract.Version, contract.ID, version)
		c.require(!renewed, FreshCheck, next.quoteID, "it was claimed after contract %s was renewed", contract.ID)
		switch {
		case next.booked && next.terms.Kind == "renewal":
			renewed = true
		case next.booked:
			version++
		}
	}
	c.require(version == len(contract.Versions),
		KnownFacts, "", "contract %s has %d versions, and its bookings come to %d", contract.ID, len(contract.Versions), version)
	c.require(renewed == (contract.RenewedByID != ""),
		KnownFacts, "", "contract %s is renewed by %q; a renewal was booked: %t", contract.ID, contract.RenewedByID, renewed)
}

func (o *offer) settledBefore(moment time.Time) bool {
	return !o.settledAt.IsZero() && o.settledAt.Before(moment)
}

// checkVersions takes each version's quote out of booked, so that none can count twice.
func (c *checker) checkVersions(contract Contract, booked map[string]*quote) {
	seats := 0
	for _, version := range contract.Versions {
		q := booked[version.QuoteID]
		if !c.require(q != nil && q.record.ContractID == contract.ID,
			PhantomWrite, version.QuoteID, "it is a version of contract %s, and was not booked as one", contract.ID) {
			return
		}
		delete(booked, version.QuoteID)
		seats += q.record.Draft().lastQuantity()
		if signatures := q.latest.signatures; len(signatures) > 0 && c.tookAddOn(signatures[0]) {
			seats++
		}
	}
	c.require(contract.Lines[0].Quantity == seats,
		KnownFacts, "", "contract %s ends with %d seats, and %d were signed for", contract.ID, contract.Lines[0].Quantity, seats)
}

// tookAddOn is asked of the first signature, since the others follow its choice.
func (c *checker) tookAddOn(signature Event) bool {
	signing := c.marked[signature.Signer]
	return signing != nil && signing.TookAddOn
}
