package linkpage

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
)

// The signing form names options twice. Hidden inputs called "option" have those whose total is on show, and only they are signed.
// The cards' own inputs have what is picked now, which differs until the page has caught up.
const (
	pickPrefix = "pick-"
	// pickingField comes with the form's buttons, since a form in which no add-on is ticked has no picks to tell it by.
	pickingField = "picking"
)

// picked is what a form's cards say or, if it has none, the options that it names.
func picked(form url.Values) (names terms.Choice) {
	if !form.Has(pickingField) {
		return sorted(form["option"])
	}
	for field := range maps.Keys(form) {
		if strings.HasPrefix(field, pickPrefix) {
			names = append(names, form[field]...)
		}
	}
	return sorted(names)
}

func sorted(names []string) terms.Choice { return slices.Compact(slices.Sorted(slices.Values(names))) }

func choiceChanged(form url.Values) bool { return !slices.Equal(picked(form), sorted(form["option"])) }

// chosenParam carries a choice through a redirect. It gives the options' places, since their names are free text and addresses get logged.
const chosenParam = "chosen"

func choiceQuery(t terms.Terms, names terms.Choice) string {
	query := url.Values{}
	for i, option := range t.Options() {
		if slices.Contains(names, option.Name) {
			query.Add(chosenParam, strconv.Itoa(i))
		}
	}
	if len(query) == 0 {
		return ""
	}
	return "?" + query.Encode()
}

func choiceIn(query url.Values, t terms.Terms) (names terms.Choice) {
	for i, option := range t.Options() {
		if slices.Contains(query[chosenParam], strconv.Itoa(i)) {
			names = append(names, option.Name)
		}
	}
	return names
}

// choose settles what the page's total is for: the choice in a form or in the query, if it is one of the offer's, or else the default.
func (p *Page) choose(query url.Values) (err error) {
	p.chosen = p.Terms
	if !p.Terms.HasOptions() {
		return nil
	}
	names := choiceIn(query, p.Terms)
	if p.Form.Values != nil {
		names = picked(p.Form.Values)
	}
	p.choice = p.Terms.InOrder(names)
	if p.chosen, err = p.Terms.Choose(names); !reason.Is(err, reason.Invalid) {
		return err
	}
	if p.Form.Refusal == nil && p.Form.Values.Has(pickingField) {
		p.Form.Refusal = reason.Of(err)
	}
	p.choice = p.Terms.DefaultChoice()
	p.chosen, err = p.Terms.Choose(p.choice)
	return err
}
