package terms

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// plainOption is a name that only tells options apart.
var plainOption = regexp.MustCompile(`(?i)^(good|better|best|basic|starter|essentials?|standard|plus|pro|professional|advanced|premium|` +
	`team|business|enterprise|bronze|silver|gold|platinum|small|medium|large|onboarding|extras?|` +
	`(plan|package|edition|tier|option|level)s?( ([a-z]|\d{1,2}))?)$`)

// ownOptionNames are those that could hold a promise: not a plain word, nor the name, SKU or family of a product in that option.
func (t Terms) ownOptionNames(basis Basis) (passages []Passage) {
	for _, option := range t.Options() {
		for _, name := range []string{option.Name, option.Group} {
			namesProduct := func(line Line) bool {
				if line.SKU == "" || line.Option != option.Name {
					return false
				}
				family := basis.Products[Key(line.SKU)].Family
				return strings.EqualFold(name, line.Name) || strings.EqualFold(name, line.SKU) || strings.EqualFold(name, family)
			}
			passage := Passage{"The name of an option", name}
			plain := name == "" || plainOption.MatchString(name) || plainHeading.MatchString(name)
			if !plain && !slices.Contains(passages, passage) && !slices.ContainsFunc(t.Lines, namesProduct) {
				passages = append(passages, passage)
			}
		}
	}
	return passages
}

// plainHeading is a word that only sorts lines, so that the usual headings cost no approval.
var plainHeading = regexp.MustCompile(`(?i)^((product|(professional )?service|subscription|licen[cs]e|add-on)s?|` +
	`software|hardware|support|maintenance|training|implementation|setup|one-off|recurring|(phase|part|site) \d{1,2})$`)

// ownHeadings are those that could hold a promise: neither a plain word nor the family of a product on the quote.
func (t Terms) ownHeadings(basis Basis) (passages []Passage) {
	if !slices.ContainsFunc(t.Lines, func(line Line) bool { return line.Section != "" }) {
		return nil
	}
	families := map[string]bool{}
	for _, line := range t.Lines {
		families[FamilyKey(basis.Products[Key(line.SKU)].Family)] = true
	}
	for _, line := range t.Lines {
		if line.Section != "" && !families[FamilyKey(line.Section)] && !plainHeading.MatchString(line.Section) {
			passages = append(passages, Passage{"A heading", line.Section})
		}
	}
	return passages
}

// A name past these has room for a promise. The length catches words that are joined by something other than spaces.
const (
	plainNameWords  = 5
	plainNameLength = 50
	// Chinese and Japanese put a whole sentence in few characters, with no spaces.
	plainNameIdeographs = 10
)

func isWordy(name string) bool {
	ideographs := 0
	for _, r := range name {
		if unicode.In(r, unicode.Han, unicode.Hiragana) {
			ideographs++
		}
	}
	return strings.ContainsFunc(name, unicode.IsNumber) ||
		ideographs > plainNameIdeographs ||
		len(strings.Fields(name)) > plainNameWords ||
		utf8.RuneCountInString(name) > plainNameLength
}
