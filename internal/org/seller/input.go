package seller

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/db/gen"
)

const (
	maxCountersigners   = 20
	maxReminderDays     = 60
	defaultReminderDays = 3
)

var hexColor = regexp.MustCompile(`^#[0-9a-f]{6}$`)

// Input is a seller as written. A field left out keeps its value. A new seller starts with the first one's zone, colour and paper.
type Input struct {
	Name           string    `json:"name"`
	TimeZone       *string   `json:"timeZone,omitempty" doc:"Like Europe/Berlin. An offer's last day ends in this zone"`
	Address        *string   `json:"address,omitempty"`
	TaxID          *string   `json:"taxId,omitempty"`
	Color          *string   `json:"color,omitempty" doc:"Like #1f4fd8"`
	Paper          *string   `json:"paper,omitempty" doc:"A4 or Letter"`
	Sender         *string   `json:"sender,omitempty" doc:"The address that its offers come from; empty for the server's own"`
	LegalTemplate  *string   `json:"legalTemplate,omitempty" doc:"A template's name; empty for the default"`
	Countersigners *[]string `json:"countersigners,omitempty" doc:"Users' addresses. Replaces them all"`
	ReminderDays   *int      `json:"reminderDays,omitempty" doc:"The days between reminders to a signer; 0 for none"`
}

func (in Input) applyTo(f *reason.Faults, s Seller) Seller {
	s.Name = f.Require("name", f.Line("name", in.Name, reason.MaxName), "Enter the company's legal name.")
	s.Address = f.Text("address", db.Or(in.Address, s.Address), reason.MaxAddress)
	s.TaxID = f.Line("taxId", db.Or(in.TaxID, s.TaxID), reason.MaxName)
	if s.TimeZone = strings.TrimSpace(db.Or(in.TimeZone, s.TimeZone)); !isZoneName(s.TimeZone) {
		f.Add("timeZone", "Enter a time zone by its region and city, like Europe/Berlin, or UTC.")
	}
	if s.Color = strings.ToLower(strings.TrimSpace(db.Or(in.Color, s.Color))); !hexColor.MatchString(s.Color) {
		f.Add("color", "Enter a colour like #1f4fd8.")
	}
	if s.Paper = db.Or(in.Paper, s.Paper); s.Paper != "A4" && s.Paper != "Letter" {
		f.Add("paper", "Choose A4 or Letter.")
	}
	if s.Sender = strings.TrimSpace(db.Or(in.Sender, s.Sender)); s.Sender != "" {
		s.Sender = f.Email("sender", s.Sender)
	}
	s.LegalTemplate = f.Line("legalTemplate", db.Or(in.LegalTemplate, s.LegalTemplate), reason.MaxName)
	if s.ReminderDays = db.Or(in.ReminderDays, s.ReminderDays); s.ReminderDays < 0 || s.ReminderDays > maxReminderDays {
		f.Add("reminderDays", "Enter 1 to %d days, or 0 for no reminders.", maxReminderDays)
	}
	if in.Countersigners != nil {
		s.Countersigners = cleanCountersigners(f, *in.Countersigners)
	}
	return s
}

// isZoneName refuses "Local" and abbreviations such as EST, which name no place.
func isZoneName(name string) bool {
	if _, err := terms.Zone(name); err != nil {
		return false
	}
	return name == "UTC" || strings.Contains(name, "/")
}

func cleanCountersigners(f *reason.Faults, typed []string) []string {
	addresses := []string{}
	if len(typed) > maxCountersigners {
		f.Add("countersigners", "Name at most %d countersigners.", maxCountersigners)
		return addresses
	}
	for _, address := range typed {
		addresses = append(addresses, strings.ToLower(f.Email("countersigners", address)))
	}
	slices.Sort(addresses)
	return slices.Compact(addresses)
}

// checkNames faults a template or a countersigner that a change brings in, and that does not exist.
func checkNames(ctx context.Context, q *gen.Queries, f *reason.Faults, before, after Seller) error {
	switch {
	case after.LegalTemplate == before.LegalTemplate:
	case after.LegalTemplate == "" && after.IsFirst():
		f.Add("legalTemplate", "The first seller's template is the default for all. Choose another in its place.")
	case after.LegalTemplate != "":
		_, err := q.LegalTemplateGetCurrent(ctx, after.LegalTemplate)
		if db.Missing(err) {
			f.Add("legalTemplate", "No legal template is named %.100q.", after.LegalTemplate)
		} else if err != nil {
			return fmt.Errorf("read the legal template: %w", err)
		}
	}
	if f.At("countersigners") != "" {
		return nil
	}
	users, err := user.ByEmails(ctx, q, after.Countersigners)
	if err != nil {
		return fmt.Errorf("read the countersigners: %w", err)
	}
	for _, address := range after.Countersigners {
		switch named, known := users[address]; {
		case slices.Contains(before.Countersigners, address):
		case !known:
			f.Add("countersigners", "No user has the address %.100q.", address)
		case !named.MayAct():
			f.Add("countersigners", "%s is deactivated, has no role or is only an auditor, and could not countersign.", address)
		}
	}
	return nil
}

// Version changes with whatever Input can change.
func (s Seller) Version() string { return s.fields().Version(Seller{}.fields()) }

func (s Seller) diff(after Seller) terms.Changes { return s.fields().Diff(after.fields()) }

func (s Seller) fields() terms.Fields {
	return terms.Fields{
		{Name: "name", Label: "Name", Value: s.Name},
		{Name: "address", Label: "Address", Value: s.Address},
		{Name: "taxId", Label: "Tax ID", Value: s.TaxID},
		{Name: "timeZone", Label: "Time zone", Value: s.TimeZone},
		{Name: "color", Label: "Colour", Value: s.Color},
		{Name: "paper", Label: "Paper", Value: s.Paper},
		{Name: "sender", Label: "Sender", Value: s.Sender},
		{Name: "legalTemplate", Label: "Legal template", Value: s.LegalTemplate},
		{Name: "countersigners", Label: "Countersigners", Value: strings.Join(s.Countersigners, ", ")},
		{Name: "reminderDays", Label: "Days between reminders", Value: strconv.Itoa(s.ReminderDays)},
	}
}
