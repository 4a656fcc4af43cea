package orderpage

import (
	"net/url"

	"github.com/google/uuid"

	"firmquote/internal/core/language"
	"firmquote/internal/core/money"
	"firmquote/internal/core/terms"
	"firmquote/internal/sales/order"
	"firmquote/web/kit"
)

func quotePath(id uuid.UUID) string { return "/quotes/" + id.String() }

func writePath(w order.Write, action string) string {
	return quotePath(w.QuoteID) + "/writes/" + url.PathEscape(w.System) + "/" + action
}

var kinds = map[terms.Kind]string{terms.New: "New deal", terms.Amendment: "Amendment", terms.Renewal: "Renewal"}

var stages = map[order.Stage]string{
	order.Sent: "Sent", order.Signed: "Signed", order.Booked: "Booked", order.Declined: "Declined", order.Expired: "Expired",
	order.Withdrawn: "Withdrawn", order.Refused: "Booking refused",
}

func badge(w order.Write) (kit.Tone, string) {
	switch {
	case w.State == order.Failed:
		return kit.Danger, "Failed"
	case w.State == order.Waiting && w.Reason != "":
		return kit.Warning, "Waiting"
	case w.State == order.Waiting:
		return kit.Pending, "Waiting"
	case w.State == order.Dismissed:
		return kit.Neutral, "Failed, and dismissed"
	case w.State == order.Unwritten:
		return kit.Neutral, "Not written"
	case w.Differs():
		return kit.Warning, "Written, total differs"
	}
	return kit.Success, "Written"
}

// underWay is true of a write whose result is expected within seconds.
func underWay(w order.Write) bool { return w.State == order.Waiting && w.Reason == "" }

func needsAttention(w order.Write) bool {
	return w.State == order.Failed || w.State == order.Waiting && !underWay(w) || w.State == order.Done && w.Differs()
}

func figure(currency money.Currency, plain string) string {
	amount, _ := money.Parse(plain) // it was spelled from a number
	return language.English.Amount(currency, amount)
}

// afterDiscount keeps the totals from taking the overall discount off lines that already have it.
func afterDiscount(t terms.Terms) terms.Terms {
	t.Totals.Subtotal, t.Totals.Discount = t.Totals.Net, money.Zero
	return t
}

func days(line order.Line) string {
	if line.StartDate == line.EndDate {
		return terms.DayWords(line.StartDate)
	}
	return terms.DayWords(line.StartDate) + " to " + terms.DayWords(line.EndDate)
}

// priceTerms says what a unit price is for: "per year, less 10%".
func priceTerms(line order.Line) string {
	if line.DiscountPercent.IsZero() {
		return line.Billing.Label()
	}
	return line.Billing.Label() + ", less " + string(line.DiscountPercent) + "%"
}
