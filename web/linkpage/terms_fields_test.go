package linkpage

import (
	"cmp"
	"reflect"
	"strings"
	"testing"

	"github.com/a-h/templ"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"firmquote/internal/core/language"
	"firmquote/internal/core/money"
	"firmquote/internal/core/terms"
	"firmquote/internal/platform/pdf"
	"firmquote/internal/sales/offer"
	"firmquote/test/testkit/termstest"
	"firmquote/web/kit"
)

// notShown gives the reason for each field that a customer does not read, on the page or in the PDF.
var notShown = map[string]string{
	"Terms.Format":         "it numbers the stored form",
	"Terms.DiscountAmount": "it is shown as Totals.Discount, which equals it",
	"Totals.Tax":           "the tax at each rate is shown, and this is their sum",
	"Party.ID":             "the seller's own key; the name and address are shown",
	"ContractReference.ID": "a key; the number is shown",
	"Line.ListPrice":       "the customer is shown the price that they pay",
	"Segment.ListPrice":    "the customer is shown the price that they pay",
	"Step.FromMonth":       "a step is shown as the periods that it makes",
	"Step.Quantity":        "a step is shown as the periods that it makes",
	"Step.UnitPrice":       "a step is shown as the periods that it makes",
	"Step.DiscountPercent": "a step is shown as the periods that it makes",
}

var notInThePDF = map[string]string{"Totals.Recurring": "the PDF gives the one-off charges and the whole, and this is the rest"}

var notBehindTheLink = map[string]string{
	"Totals.Recurring":  notInThePDF["Totals.Recurring"],
	"Line.SKU":          "the product's name is shown, and the PDF has its code",
	"Attachment.SHA256": "the file itself is there to download, and the PDF has its hash",
}

func render(t *testing.T, parts ...templ.Component) string {
	var html strings.Builder
	require.NoError(t, templ.Join(parts...).Render(t.Context(), &html))
	return html.String()
}

// renderOffer draws the parts of the customer's page that have terms in them.
func renderOffer(t *testing.T, shown terms.Terms) string {
	p := Page{Visit: offer.Visit{Status: offer.LinkOpen, Terms: shown}}
	require.NoError(t, p.choose(nil))
	parts := []templ.Component{panel(p), details(p, language.WhatIsIncluded), documents(p)}
	if shown.HasOptions() {
		parts = append(parts, chooser(p))
	}
	return render(t, parts...)
}

func TestEveryFieldOfTheTermsIsShownOrDeclared(t *testing.T) {
	t.Parallel()
	onPage := fieldsShown(t, func(shown terms.Terms) string { return render(t, kit.Terms(shown)) })
	behindLink := fieldsShown(t, func(shown terms.Terms) string { return renderOffer(t, shown) })
	inPDF := fieldsShown(t, func(shown terms.Terms) string {
		drawn, err := pdf.DrawOffer(pdf.Offer{Number: "Q-1", Revision: 1, Terms: shown})
		require.NoError(t, err)
		return string(drawn)
	})
	for _, field := range fieldsOf(reflect.TypeFor[terms.Terms]()) {
		assert.Equal(t, notShown[field] == "", onPage[field], "%s: show it on the page, or declare why not", field)
		assert.Equal(t, notShown[field]+notBehindTheLink[field] == "", behindLink[field],
			"%s: show it behind the link, or say why", field)
		assert.Equal(t, notShown[field]+notInThePDF[field] == "", inPDF[field], "%s: show it in the PDF, or declare why not", field)
	}
}

// fieldsOf names every plain field that a type holds, at any depth.
func fieldsOf(outer reflect.Type) (names []string) {
	for field := range outer.Fields() {
		inner := field.Type
		if inner.Kind() == reflect.Slice {
			inner = inner.Elem()
		}
		if inner.Kind() == reflect.Struct {
			names = append(names, fieldsOf(inner)...)
		} else {
			names = append(names, outer.Name()+"."+field.Name)
		}
	}
	return names
}

// fieldsShown changes each field of some samples in turn, and notes those that change what is drawn.
func fieldsShown(t *testing.T, draw func(terms.Terms) string) map[string]bool {
	shown := map[string]bool{}
	for _, sample := range samples(t) {
		before := draw(sample)
		walk(reflect.ValueOf(&sample).Elem(), func(name string, field reflect.Value) {
			if shown[name] || field.IsZero() {
				return
			}
			was := reflect.ValueOf(field.Interface())
			change(name, field)
			shown[name] = draw(sample) != before
			field.Set(was)
		})
	}
	return shown
}

func walk(outer reflect.Value, visit func(name string, field reflect.Value)) {
	for declared, field := range outer.Fields() {
		switch field.Kind() {
		case reflect.Struct:
			walk(field, visit)
		case reflect.Slice:
			for _, item := range field.Seq2() {
				walk(item, visit)
			}
		default:
			visit(outer.Type().Name()+"."+declared.Name, field)
		}
	}
}

// otherValues are for the fields that take only some texts.
var otherValues = map[string]string{
	"Terms.Currency": "EUR", "Terms.StartDate": "2031-02-03", "Terms.EndDate": "2032-01-29", "Terms.InvoiceEvery": "year",
	"Terms.ValidUntil": "2031-01-21", "Terms.TimeZone": "Asia/Tokyo", "Line.Billing": "quarter",
	"ContractReference.Kind": "renewal", "ContractReference.StartDate": "2031-01-05",
}

func change(name string, field reflect.Value) {
	switch value := field.Interface().(type) {
	case int:
		field.SetInt(int64(value + 1))
	case money.Decimal:
		field.SetString(string(value.Add("1")))
	default:
		field.SetString(cmp.Or(otherValues[name], field.String()+"x"))
	}
}

// samples have a value for every field between them.
func samples(t *testing.T) []terms.Terms {
	basis := termstest.Basis()
	basis.TaxPercent, basis.TaxNote = "20", "Reverse charge"
	stepped := terms.DraftLine{
		SKU: "STORE", Quantity: "12", DiscountPercent: "5",
		Steps: []terms.DraftStep{{FromMonth: 7, UnitPrice: "14", DiscountPercent: "8"}},
	}
	percent := termstest.Draft("", stepped, terms.DraftLine{Section: "Services", SKU: "SETUP", Quantity: "1"},
		terms.DraftLine{SKU: "STORE", Quantity: "14"})
	percent.DiscountPercent, percent.LegalText = "2", "Conditions"
	for _, term := range terms.TextTerms {
		term.Set(&percent.Texts, "Some words")
	}
	fixed := percent
	fixed.DiscountPercent, fixed.DiscountAmount = "", "100"
	growing := termstest.Amend(t, termstest.Draft("2031-02-01", termstest.GrowingSeats()), "2031-07-15",
		terms.DraftLine{SKU: "SEAT", Quantity: "10"})
	german := termstest.Price(t, termstest.Draft("", terms.DraftLine{SKU: "SEAT", Quantity: "1"}), basis)
	german.Language, german.Signers = language.German, []terms.Recipient{{Name: "Bea Buyer", Email: "bea@example.com"}}
	german.Attachments = []terms.Attachment{{Name: "Annex.pdf", Size: 2000, SHA256: "5be1"}}
	return []terms.Terms{
		termstest.Price(t, percent, basis), termstest.Price(t, fixed, basis), termstest.RampWithOptions(t), termstest.Reduction(t), growing,
		german,
	}
}
