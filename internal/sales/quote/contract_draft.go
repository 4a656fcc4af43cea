package quote

import (
	"context"
	"strings"

	"firmquote/internal/core/terms"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
)

// Amend writes a draft that amends a contract. Unless the input says otherwise it has no lines,
// and starts today or on the contract's nearest day. Only the account's owner may.
func (c ContractRecord) Amend(ctx context.Context, tx *db.Tx, actor user.User, input Input) (Quote, error) {
	from, err := c.blank(ctx, tx, terms.Amendment)
	if err != nil {
		return Quote{}, err
	}
	signed := c.Terms()
	from.Draft.StartDate = min(max(c.Today(), signed.StartDate), signed.EndDate)
	next, err := priceChange(ctx, tx.Queries, actor, from, input, currentData)
	if err != nil {
		return Quote{}, err
	}
	return next.insert(ctx, tx, actor, "Amends "+signed.Number+".")
}

// Renew writes a draft that carries on from a contract's last day. What can no longer be sold is left out, as in a copy.
func (c ContractRecord) Renew(ctx context.Context, tx *db.Tx, actor user.User, input Input) (Quote, error) {
	from, err := c.blank(ctx, tx, terms.Renewal)
	if err != nil {
		return Quote{}, err
	}
	p, err := newPricer(ctx, tx.Queries, actor, from, input, currentData)
	if err != nil {
		return Quote{}, err
	}
	next, err := p.Price(input)
	if err != nil {
		return Quote{}, err
	}
	var leftOut []string
	if input.Lines == nil {
		leftOut = p.notRenewed
	}
	renewal, err := next.insert(ctx, tx, actor, strings.TrimSpace("Renews "+next.Terms.Contract.Number+". "+LeftOutInBrief(leftOut)))
	renewal.LeftOut = leftOut
	return renewal, err
}

// blank is what an amendment or a renewal starts from: the latest recipient, signers, payment terms and invoice frequency.
func (c ContractRecord) blank(ctx context.Context, tx *db.Tx, kind terms.Kind) (Written, error) {
	last := c.Versions[len(c.Versions)-1].Terms
	from := Written{
		Draft: terms.Draft{
			Recipient: last.Recipient, Signers: last.Signers,
			TermMonths: DefaultTermMonths, PaymentTermsDays: last.PaymentTermsDays, FollowsTemplate: true,
		},
		record: Record{Customer: c.Customer},
	}
	if kind == terms.Renewal { // an amendment follows its contract's by itself
		from.Draft.InvoiceEvery = last.InvoiceEvery
	}
	from.Terms.Contract = terms.ContractReference{ID: c.Contract.ID.String(), Kind: kind}
	from.Terms.Seller, from.own.Currency = last.Seller, c.Contract.Currency
	var err error
	from.Draft.Attachments, err = c.libraryAttachments(ctx, tx.Queries)
	return from, err
}

// forCopy keeps the copy of an amendment or a renewal with its contract while it can be.
// For another customer, seller or currency, or once the contract takes no more of its kind, the copy is a new deal with no dates.
func (w Written) forCopy(ctx context.Context, tx *db.Tx, input Input) (Written, error) {
	if !w.isOfContract() {
		return w, nil
	}
	faults, err := w.leavesContract(ctx, tx.Queries, input)
	if err != nil {
		return Written{}, err
	}
	contract, err := findContractOf(ctx, tx.Queries, w.Terms)
	if err != nil {
		return Written{}, err
	}
	if len(faults) == 0 && contract.requireOpenTo(w.Terms.Kind()) == nil {
		return w, nil
	}
	if w.Terms.Kind() == terms.Amendment { // its steps are counted in the contract's months
		w.Draft.TermMonths = contract.Versions[0].Terms.TermMonths
	}
	w.Terms.Contract, w.Draft.StartDate, w.Draft.EndDate = terms.ContractReference{}, "", ""
	return w, nil
}
