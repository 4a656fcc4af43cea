package customer_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"firmquote/internal/core/language"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/customer"
	"firmquote/internal/org/seller"
)

func TestVersionsAreThoseThatTheFirstReleaseGaveOut(t *testing.T) {
	t.Parallel()
	c := customer.Customer{
		Name: "Acme", Owner: "rep@example.com", Address: "1 Road", TaxID: "DE1", Currency: "EUR", TaxPercent: "19", TaxNote: "VAT",
		PriceList: "Partners", Closed: true, Seller: terms.FirstSeller, Language: language.English,
	}
	assert.Equal(t, "add9569fe62355747159d3e8", c.Version())
	d := seller.Details{Name: "Us", Address: "2 Road", TaxID: "DE2", Currency: "EUR", TimeZone: "UTC", Color: "#112233", Paper: "a4"}
	assert.Equal(t, "01301b22ad630d39c8e71f7b", d.Version())
}

func TestALabelIsNoPartOfAVersion(t *testing.T) {
	t.Parallel()
	empty := terms.Fields{{Name: "language"}}
	before := terms.Fields{{Name: "language", Label: "Language", Value: "de", Shown: "German"}}
	reworded := terms.Fields{{Name: "language", Label: "Writes in", Value: "de", Shown: "Deutsch"}}
	assert.Equal(t, before.Version(empty), reworded.Version(empty))
	assert.NotEqual(t, before.Version(empty), empty.Version(empty))
}
