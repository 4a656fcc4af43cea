package customer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"firmquote/internal/core/clean"
	"firmquote/internal/core/language"
	"firmquote/internal/core/money"
	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/seller"
	"firmquote/internal/platform/db"
)

// MaxID is the most characters in a customer's id.
const MaxID = 100

const maxContacts = 200

// Input is a customer as written. A field left out keeps its value.
type Input struct {
	Name       string             `json:"name"`
	Owner      *string            `json:"owner,omitempty" doc:"A user's address, or empty for nobody"`
	Address    *string            `json:"address,omitempty"`
	TaxID      *string            `json:"taxId,omitempty"`
	Currency   *string            `json:"currency,omitempty" doc:"Empty for the company's"`
	TaxPercent *string            `json:"taxPercent,omitempty"`
	TaxNote    *string            `json:"taxNote,omitempty" doc:"Exemption or reverse-charge wording"`
	PriceList  *string            `json:"priceList,omitempty" doc:"A named price list, or empty for the standard one"`
	Seller     *string            `json:"seller,omitempty" doc:"A seller's id, or empty for the first"`
	Language   *string            `json:"language,omitempty" doc:"en, de, fr, es, pt or ja"`
	Closed     *bool              `json:"closed,omitempty"`
	Contacts   *[]terms.Recipient `json:"contacts,omitempty"`
}

func (in Input) applyTo(c Customer) (Customer, reason.Faults) {
	var f reason.Faults
	c.Name = f.Require("name", f.Line("name", in.Name, reason.MaxName), "Enter the customer's legal name.")
	c.Owner = strings.ToLower(f.Line("owner", db.Or(in.Owner, c.Owner), reason.MaxAddress))
	if address, err := clean.Email(c.Owner); err == nil { // anything else is no user's address, and is refused as that
		c.Owner = address
	}
	c.Address = f.Text("address", db.Or(in.Address, c.Address), reason.MaxAddress)
	c.TaxID = f.Line("taxId", db.Or(in.TaxID, c.TaxID), reason.MaxName)
	c.TaxNote = f.Text("taxNote", db.Or(in.TaxNote, c.TaxNote), reason.MaxAddress)
	c.PriceList = f.Line("priceList", db.Or(in.PriceList, c.PriceList), reason.MaxName)
	c.TaxPercent = money.Zero.Add(money.Percent.Read(&f, "taxPercent", db.Or(in.TaxPercent, string(c.TaxPercent))))
	c.Seller = f.Line("seller", db.Or(in.Seller, c.Seller), reason.MaxName)
	c.Language = language.Read(&f, "language", db.Or(in.Language, string(c.Language))).OrEnglish()
	c.Closed = db.Or(in.Closed, c.Closed)
	if c.Currency = money.Currency(strings.TrimSpace(db.Or(in.Currency, string(c.Currency)))); c.Currency != "" {
		c.Currency = money.ReadCurrency(&f, "currency", string(c.Currency))
	}
	if in.Contacts != nil {
		c.Contacts = cleanContacts(&f, *in.Contacts)
	}
	return c, f
}

func cleanContacts(f *reason.Faults, typed []terms.Recipient) []terms.Recipient {
	if len(typed) > maxContacts {
		f.Add("contacts", "A customer has at most %d contacts.", maxContacts)
		return nil
	}
	contacts := make([]terms.Recipient, len(typed))
	for i, contact := range typed {
		path := fmt.Sprintf("contacts[%d].", i)
		contacts[i].Name = f.Line(path+"name", contact.Name, reason.MaxName)
		contacts[i].Email = f.Email(path+"email", contact.Email)
		if indexOfAddress(contacts[:i], contacts[i].Email) >= 0 {
			f.Add(path+"email", "Another contact has this address.")
		}
	}
	return inOrder(contacts)
}

func indexOfAddress(contacts []terms.Recipient, email string) int {
	return slices.IndexFunc(contacts, func(c terms.Recipient) bool { return strings.EqualFold(c.Email, email) })
}

func inOrder(contacts []terms.Recipient) []terms.Recipient {
	return slices.SortedFunc(slices.Values(contacts), func(a, b terms.Recipient) int {
		return cmp.Or(strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), strings.Compare(a.Email, b.Email))
	})
}

func (c Customer) diff(after Customer) terms.Changes { return c.fields().Diff(after.fields()) }

func (c Customer) fields() terms.Fields {
	return terms.Fields{
		{Name: "Name", Label: "Name", Value: c.Name},
		{Name: "Owner", Label: "Owner", Value: c.Owner},
		{Name: "Address", Label: "Address", Value: c.Address},
		{Name: "Tax id", Label: "Tax ID", Value: c.TaxID},
		{Name: "Currency", Label: "Currency", Value: string(c.Currency)},
		{Name: "Tax rate", Label: "Tax rate", Value: string(c.TaxPercent) + "%"},
		{Name: "Tax wording", Label: "Tax wording", Value: c.TaxNote},
		{Name: "Price list", Label: "Price list", Value: c.PriceList},
		{Name: "Seller", Label: "Seller", Value: seller.ID(c.Seller)},
		{Name: "Language", Label: "Language", Value: string(c.Language.OrEnglish()), Shown: c.Language.Name()},
		{Name: "Closed", Label: "Closed", Value: strconv.FormatBool(c.Closed)},
		{Name: "Contacts", Label: "Contacts", Value: strings.Trim(fmt.Sprint(c.Contacts), "[]")},
	}
}
