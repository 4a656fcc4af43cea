package audit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"firmquote/internal/platform/ledger"
)

// checkShown requires that the rows which an archive shows are exactly those that it proves.
func (a *archiveCheck) checkShown(source evidence, policy []byte, entries []ledger.Entry) {
	shown, err := readShown(source.records, source.timeline, policy)
	if err != nil {
		a.fault("its records cannot be held against their proofs: %v", err)
		return
	}
	proved, isShown := map[string][]ledger.Entry{}, map[string]bool{}
	for _, e := range entries {
		proved[e.Name()] = append(proved[e.Name()], e)
	}
	for _, s := range shown {
		name := s.entry().Name()
		isShown[name] = true
		if len(proved[name]) == 0 {
			a.fault("%s is shown, and has no proof", name)
		}
		for _, e := range proved[name] {
			if differing := differences(s.row, fieldsOf(e)); len(differing) > 0 {
				a.fault("%s is shown otherwise than it is proved, in its %s", name, strings.Join(differing, ", "))
			}
		}
	}
	for _, e := range entries {
		if !isShown[e.Name()] && !e.OnlyExplainsAGap() {
			a.fault("%s is proved, and is not shown", e.Name())
		}
	}
	a.checkNames(source)
}

// fieldsOf joins a record's parts. One that cannot be read has no fields, and so differs from any row.
func fieldsOf(e ledger.Entry) ledger.Row {
	fields := ledger.Row{}
	for _, part := range e.Parts {
		var some ledger.Row
		if json.Unmarshal([]byte(part.Text), &some) == nil {
			maps.Copy(fields, some)
		}
	}
	return fields
}

// differences names the members that are not the same in both. An absent member is null.
func differences(shown, proved ledger.Row) []string {
	both := maps.Clone(shown)
	maps.Copy(both, proved)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(both)), func(name string) bool {
		return sameValue(shown[name], proved[name]) || isTime(name) && sameMoment(shown[name], proved[name])
	})
}

func sameValue(a, b json.RawMessage) bool {
	var values [2]any
	for i, encoded := range []json.RawMessage{a, b} {
		decoder := json.NewDecoder(bytes.NewReader(encoded))
		decoder.UseNumber()
		if len(encoded) > 0 && decoder.Decode(&values[i]) != nil {
			return false
		}
	}
	return reflect.DeepEqual(values[0], values[1])
}

func isTime(name string) bool {
	return name == "at" || name == "waiting_since" || strings.HasSuffix(name, "_at")
}

// sameMoment allows for a row's times being in the database's zone, and a record's in UTC.
func sameMoment(a, b json.RawMessage) bool {
	var first, second time.Time
	return json.Unmarshal(a, &first) == nil && json.Unmarshal(b, &second) == nil && first.Equal(second)
}

// personRow is a user's latest state.
type personRow struct {
	UserID uuid.UUID `json:"user_id"`
	Name   string    `json:"name"`
	Email  string    `json:"email"`
}

// checkNames holds the names in the timeline against the people, who are proved.
func (a *archiveCheck) checkNames(source evidence) {
	var named struct {
		People []personRow `json:"people"`
	}
	var timeline []struct {
		Sequence int64     `json:"sequence"`
		ID       uuid.UUID `json:"actor_id"`
		Name     string    `json:"actor_name"`
		Email    string    `json:"actor_email"`
	}
	if err := cmp.Or(json.Unmarshal(source.records, &named), json.Unmarshal(source.timeline, &timeline)); err != nil {
		a.fault("its people cannot be read: %v", err)
		return
	}
	for _, e := range timeline {
		actor := personRow{e.ID, e.Name, e.Email}
		if actor != (personRow{}) && !slices.Contains(named.People, actor) {
			a.fault("entry %d of the timeline gives another name or address than the ledger has for that person", e.Sequence)
		}
	}
}
