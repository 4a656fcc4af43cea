package check

import (
	"math/big"
	"slices"
	"strings"
	"time"
)

// Invoice begins the name of the setting that is an invoice's amount. That is "" once it is removed.
const Invoice = "invoice "

// InvoiceOf names an invoice as a setting.
func InvoiceOf(contractID, number string) string { return Invoice + contractID + " " + number }

// Billing is a contract's invoices, and the reconciliation's sum of them, once nobody changes them any more.
type Billing struct {
	ContractID, Invoiced string
	Items                []struct{ Number, Net string }
	At                   time.Time
}

func (c *checker) checkInvoices() {
	found, readAt := map[string]string{}, time.Time{}
	for _, billing := range c.Billing {
		sum := new(big.Rat)
		for _, invoice := range billing.Items {
			name := InvoiceOf(billing.ContractID, invoice.Number)
			c.require(c.settings[name] != nil, PhantomWrite, "", "%s is there for %s, and every try was refused", name, invoice.Net)
			c.require(found[name] == "", PhantomWrite, "", "%s is there twice, for %s and %s", name, found[name], invoice.Net)
			found[name] = invoice.Net
			if net, isNumber := new(big.Rat).SetString(invoice.Net); isNumber {
				sum.Add(sum, net)
			}
		}
		c.require(sum.FloatString(2) == billing.Invoiced,
			KnownFacts, "", "the invoices of %s come to %s, and it shows %s", billing.ContractID, sum.FloatString(2), billing.Invoiced)
		readAt = billing.At
	}
	for name, writes := range c.settings {
		if !strings.HasPrefix(name, Invoice) {
			continue
		}
		possible := writes.between(readAt, readAt)
		if !writes.isSetBy(readAt) {
			possible = append(possible, "")
		}
		c.require(slices.Contains(possible, found[name]), LostWrite, "", "%s is %q, and could only be %q", name, found[name], possible)
	}
}
