package contractpage

import (
	"net/url"
	"slices"
	"strings"

	"github.com/google/uuid"

	"firmquote/internal/core/english"
	"firmquote/internal/core/money"
	"firmquote/internal/core/terms"
	"firmquote/internal/sales/contract"
	"firmquote/internal/sales/quote"
	"firmquote/web/kit"
)

// The pages of quotes and customers draw parts of this one, so it cannot import theirs.
func quotePath(id uuid.UUID) string { return "/quotes/" + id.String() }
func customerPath(id string) string { return "/customers/" + url.PathEscape(id) }

func hasEnded(c contract.Contract) bool  { return c.Today > c.EndDate }
func isRenewed(c contract.Contract) bool { return c.RenewedBy.ID != uuid.Nil }

func isDue(c contract.Contract) bool {
	daysLeft := c.Terms.DaysLeft(c.Today)
	nearItsEnd := daysLeft <= contract.DefaultDaysAhead && daysLeft >= -contract.DaysOverdue
	return c.Renewable && !isRenewed(c) && c.Today >= c.StartDate && nearItsEnd
}

func status(c contract.Contract) (kit.Tone, string) {
	switch {
	case isRenewed(c):
		return kit.Success, "Renewed"
	case c.OneOff:
		return kit.Neutral, "One-off sale"
	case isDue(c):
		return kit.Warning, ending(c.Terms.DaysLeft(c.Today))
	case hasEnded(c):
		return kit.Neutral, "Ended"
	case c.Today < c.StartDate:
		return kit.Info, "Not started yet"
	}
	return kit.Success, "Active"
}

func ending(daysLeft int) string {
	switch {
	case daysLeft < 0:
		return "Ended " + english.Count(-daysLeft, "day") + " ago"
	case daysLeft == 0:
		return "Ends today"
	}
	return "Ends in " + english.Count(daysLeft, "day")
}

func days(first, last string) string { return terms.DayWords(first) + " to " + terms.DayWords(last) }

// Dates is when a contract runs. A one-off sale has a day, and no term.
func Dates(first, last string, oneOff bool) string {
	if oneOff {
		return terms.DayWords(first)
	}
	return days(first, last)
}

func dates(c contract.Contract) string { return Dates(c.StartDate, c.EndDate, c.OneOff) }

// signed puts a plus before a figure that is above zero.
func signed(value money.Decimal, figure string) string {
	if value.Cmp(money.Zero) > 0 {
		return "+" + figure
	}
	return strings.Replace(figure, "-", "−", 1)
}

func kindLabel(kind terms.Kind) string {
	switch kind {
	case terms.Amendment:
		return "Amendment"
	case terms.Renewal:
		return "Renewal"
	default:
		return "New deal"
	}
}

func openStatus(open contract.OpenQuote) (kit.Tone, string) {
	switch open.Status {
	case quote.Draft:
		return kit.Neutral, "Draft"
	case quote.Signed:
		return kit.Warning, "Signed, not booked"
	case quote.Sending:
		return kit.Info, "Sending"
	default:
		return kit.Info, "With the customer"
	}
}

func hasOpenRenewal(c contract.Contract) bool {
	return slices.ContainsFunc(c.Open, func(open contract.OpenQuote) bool { return open.Kind == terms.Renewal })
}
