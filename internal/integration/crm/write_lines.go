package crm

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"firmquote/internal/core/english"
	"firmquote/internal/core/money"
	"firmquote/internal/sales/order"
)

const (
	// maxDescription is Salesforce's limit, which it counts in UTF-16 units.
	maxDescription = 255
	namesInANote   = 3
)

var errLinesUnseen = errors.New("the new lines are not all on the deal yet")

// writeLines leaves the deal with the order's lines, each once. Others go only when those are in, so a refusal loses nothing.
func (w *dealWrite) writeLines(ctx context.Context) error {
	wanted := linesOf(*w.quote.Order)
	ours, others, err := w.readLines(ctx, wanted)
	if err != nil {
		return err
	}
	if kept := slices.DeleteFunc(slices.Clone(others), w.mayRemove); len(kept) > 0 {
		w.note("The deal keeps %s of its own: %s.", english.Count(len(kept), "line"), someNames(kept))
		if len(ours) == 0 { // beside them, the signed lines would count the deal twice
			w.note("To have the signed lines instead, remove those in %s, and finance can then choose Check again.", w.Name())
			return nil
		}
	}
	if others = w.removable(others); len(others) > 0 {
		w.note("The signed lines replaced %s: %s.", english.Count(len(others), "other line"), someNames(others))
	}
	if len(ours) < len(wanted) {
		if err := w.addLines(ctx, wanted, ours, others); err != nil {
			return err
		}
		if ours, others, err = w.readLines(ctx, wanted); err != nil {
			return err
		}
	}
	if len(ours) < len(wanted) {
		return errLinesUnseen
	}
	w.noteOddLines(wanted, ours)
	return w.removeLines(ctx, w.removable(others))
}

// isOurs is true of a line that bears the order's mark.
func (w *dealWrite) isOurs(line HeldLine) bool {
	return strings.HasPrefix(line.Description, w.quote.Order.Key+"/")
}

// mayRemove spares what a person has entered, unless an admin has chosen to replace it.
func (w *dealWrite) mayRemove(line HeldLine) bool {
	return w.mapping.Lines == ReplaceLines || w.isOurs(line)
}

func (w *dealWrite) removable(lines []HeldLine) []HeldLine {
	return slices.DeleteFunc(lines, func(line HeldLine) bool { return !w.mayRemove(line) })
}

func (w *dealWrite) removeLines(ctx context.Context, lines []HeldLine) error {
	for batch := range slices.Chunk(lines, LineBatch) {
		if err := w.Deals.RemoveLines(ctx, idsOf(batch)); err != nil {
			return err
		}
	}
	return nil
}

// readLines sorts the deal's lines into the order's, by their marks, and all others. A line's double is one of the others.
func (w *dealWrite) readLines(ctx context.Context, wanted []Line) (ours map[string]HeldLine, others []HeldLine, err error) {
	held, err := w.Deals.Lines(ctx, w.deal.ID)
	if err != nil {
		return nil, nil, err
	}
	unseen, ours := map[string]bool{}, map[string]HeldLine{}
	for _, line := range wanted {
		unseen[markIn(line.Description)] = true
	}
	for _, line := range held {
		if mark := markIn(line.Description); unseen[mark] {
			ours[mark], unseen[mark] = line, false
		} else {
			others = append(others, line)
		}
	}
	return ours, others, nil
}

// addLines cuts the batches from all of the order's lines, so that a line is in the same step at every attempt.
func (w *dealWrite) addLines(ctx context.Context, wanted []Line, ours map[string]HeldLine, others []HeldLine) error {
	var batches []NewLines
	var steps []string
	for batch := range slices.Chunk(wanted, LineBatch) {
		missing := slices.DeleteFunc(slices.Clone(batch), func(line Line) bool { return ours[markIn(line.Description)].ID != "" })
		if len(missing) > 0 {
			batches = append(batches, NewLines{Lines: missing, Currency: w.quote.Terms.Currency, StandIn: w.mapping.StandIn})
			steps = append(steps, "lines from "+markIn(batch[0].Description))
		}
	}
	batches[len(batches)-1].Replaced = idsOf(others[:min(len(others), LineBatch)])
	for i, batch := range batches {
		if err := w.create(ctx, steps[i], func() error { return w.Deals.AddLines(ctx, w.deal, batch) }); err != nil {
			return err
		}
	}
	return nil
}

func (w *dealWrite) noteOddLines(wanted []Line, ours map[string]HeldLine) {
	var unlisted []HeldLine
	credits := money.Zero
	for _, line := range wanted {
		if line.SKU != "" && !strings.EqualFold(line.SKU, ours[markIn(line.Description)].SKU) {
			unlisted = append(unlisted, HeldLine{Name: line.SKU})
		}
		if line.Net.Cmp(money.Zero) < 0 {
			credits = credits.Add(line.Net)
		}
	}
	if w.schema.NeedsStandIn && len(unlisted) > 0 {
		w.note("The stand-in product took the place of %s, which the deal's price book lacks.", someNames(slices.Compact(unlisted)))
	}
	if w.schema.NoNegativePrices && !credits.IsZero() {
		w.note("%s takes no negative price, so credits of %s are lines at 0. The deal's amount counts them.",
			w.Name(), w.quote.Terms.Currency.Format(credits))
	}
}

// linesOf starts each description with a mark, such as Q-1042-9F2C61D07B3A/3, and then says all that a CRM's fields may round or lack.
func linesOf(o order.Order) (lines []Line) {
	for _, line := range o.Lines() {
		quantity := money.Decimal(strings.TrimPrefix(string(line.Quantity), "-"))
		if quantity.IsZero() {
			quantity = "1"
		}
		period := line.StartDate
		if line.EndDate != line.StartDate {
			period += " to " + line.EndDate
		}
		name := strings.Join(strings.Fields(line.Name), " ")
		description := fmt.Sprintf("%s/%d %s, quantity %s, net %s: %s",
			o.Key, line.Number, period, line.Quantity, o.Terms.Currency.Format(line.Net), Joined(" ", line.SKU, name))
		lines = append(lines, Line{
			SKU: line.SKU, Name: cut(name), Description: cut(description), StartDate: line.StartDate, Quantity: quantity, Net: line.Net,
		})
	}
	return lines
}

func markIn(description string) string {
	mark, _, _ := strings.Cut(description, " ")
	return mark
}

func cut(text string) string {
	units := 0
	for at, r := range text {
		if units += utf16.RuneLen(r); units > maxDescription {
			return text[:at]
		}
	}
	return text
}

func idsOf(lines []HeldLine) (ids []string) {
	for _, line := range lines {
		ids = append(ids, line.ID)
	}
	return ids
}

func someNames(lines []HeldLine) string {
	var names []string
	for _, line := range lines[:min(len(lines), namesInANote)] {
		names = append(names, fmt.Sprintf("%.40q", line.Name))
	}
	if len(lines) > namesInANote {
		names = append(names, fmt.Sprint(len(lines)-namesInANote, " more"))
	}
	return english.AllOf(names)
}
