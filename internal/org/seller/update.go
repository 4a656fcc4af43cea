package seller

import (
	"context"
	"fmt"

	"firmquote/internal/core/money"
	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
)

// Update replaces the company's details, which are its currency and those of its first seller. Only an admin may.
func (s *Service) Update(ctx context.Context, actor user.User, typed Details) (Company, error) {
	return s.Edit(ctx, actor, "", typed)
}

// Edit is Update for someone who saw a Version of the company, and must not overwrite a later one.
func (s *Service) Edit(ctx context.Context, actor user.User, basedOn string, typed Details) (Company, error) {
	if err := actor.Require(policy.Admin); err != nil {
		return Company{}, err
	}
	change := Change{BasedOn: basedOn, Currency: &typed.Currency, Input: Input{
		Name: typed.Name, Address: &typed.Address, TaxID: &typed.TaxID, TimeZone: &typed.TimeZone, Color: &typed.Color, Paper: &typed.Paper,
	}}
	return db.Write(ctx, s.Store, func(tx *db.Tx) (Company, error) {
		if _, err := put(ctx, tx, actor, terms.FirstSeller, change, nil); err != nil {
			return Company{}, err
		}
		return Read(ctx, tx.Queries)
	})
}

// Version changes whenever the details do.
func (d Details) Version() string { return d.fields().Version(Details{}.fields()) }

// fields have no labels, since a change is shown as one of the seller.
func (d Details) fields() terms.Fields {
	return terms.Fields{
		{Name: "Name", Value: d.Name},
		{Name: "Address", Value: d.Address},
		{Name: "Tax id", Value: d.TaxID},
		{Name: "Currency", Value: string(d.Currency)},
		{Name: "Time zone", Value: d.TimeZone},
		{Name: "Colour", Value: d.Color},
		{Name: "Paper", Value: d.Paper},
	}
}

// changeCurrency saves the company's currency, and adds it to the changes. It returns the version that the company had.
func changeCurrency(ctx context.Context, tx *db.Tx, f *reason.Faults, changes *terms.Changes, typed *money.Currency) (string, error) {
	company, err := Read(ctx, tx.Queries)
	if err != nil {
		return "", err
	}
	currency := money.ReadCurrency(f, "currency", string(db.Or(typed, company.Currency)))
	if currency == company.Currency || f.At("currency") != "" {
		return company.Version(), nil
	}
	quoted, err := tx.QuoteAnyExists(ctx)
	if err != nil {
		return "", fmt.Errorf("look for quotes: %w", err)
	}
	if quoted {
		f.Add("currency", "The currency stays %s now that quotes exist, "+
			"because the policy's amounts and the reports are in it.", company.Currency)
		return company.Version(), nil
	}
	if err := tx.CompanySetCurrency(ctx, currency); err != nil {
		return "", fmt.Errorf("save the company's currency: %w", err)
	}
	changes.Note("Currency", string(company.Currency), string(currency))
	return company.Version(), nil
}
