package invoice

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"firmquote/internal/platform/db/gen"
	"firmquote/internal/sales/order"
	"firmquote/internal/sales/quote"
)

// Reference is a contract's number, a quote's number or an order's key, in capitals.
type Reference string

// A key that is cut short or mistyped is still read as a key, so that it names nothing rather than the quote in it.
var referencePattern = regexp.MustCompile(`\b(?:CT-(\d{1,15})|Q-(\d{1,15})(?:-[0-9A-F]{6,64})?)\b`)

// Quote is the quote's number in a reference, or "" in a contract's number.
func (r Reference) Quote() string {
	parts := referencePattern.FindStringSubmatch(string(r))
	if parts == nil || parts[2] == "" {
		return ""
	}
	return "Q-" + parts[2]
}

// IsKey is false of a number alone.
func (r Reference) IsKey() bool { return strings.Count(string(r), "-") > 1 }

var dashes = strings.NewReplacer("‐", "-", "‑", "-", "–", "-", "—", "-", "−", "-", "_", " ")

// ReferencesIn finds those in a text such as "Seats, year 2 (Q-1042)".
func ReferencesIn(text string) (found []Reference) {
	const most = 10
	for _, reference := range referencePattern.FindAllString(dashes.Replace(strings.ToUpper(text)), most) {
		found = append(found, Reference(reference))
	}
	return found
}

// numbersIn sorts references into the numbers of contracts and of quotes.
func numbersIn(references []Reference) (contracts, quotes []int64) {
	for _, reference := range references {
		parts := referencePattern.FindStringSubmatch(string(reference))
		if parts == nil {
			continue
		}
		number, _ := strconv.ParseInt(parts[1]+parts[2], 10, 64) // at most 15 digits
		if parts[1] != "" {
			contracts = append(contracts, number)
		} else {
			quotes = append(quotes, number)
		}
	}
	return contracts, quotes
}

// Resolve finds the contracts that references name, whoever is asking. One that names none is left out.
func Resolve(ctx context.Context, q *gen.Queries, references []Reference) (map[Reference]Contract, error) {
	contracts, quotes := numbersIn(references)
	rows, err := q.InvoiceListNamedContracts(ctx, contracts, quotes)
	if err != nil {
		return nil, fmt.Errorf("find the contracts: %w", err)
	}
	named := map[Reference]Contract{}
	for _, row := range rows {
		contract, quoteNumber := Contract{row.ID, quote.ContractNumber(row.Number), row.Currency}, quote.Number(row.QuoteNumber)
		for _, name := range []string{contract.Number, quoteNumber, order.Key(quoteNumber, row.TermsHash)} {
			named[Reference(name)] = contract
		}
	}
	return named, nil
}
