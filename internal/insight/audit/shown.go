package audit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"firmquote/internal/platform/ledger"
	kinds "firmquote/internal/platform/ledger/records"
)

// place says what lies at one path of an archive's JSON.
type place struct {
	// table is empty where the ledger has no record of the row.
	table string
	// state lists the members that no leaf covers. They change, or are worked out from other rows.
	state string
}

const contractState = "version renewable renewed_by_id"

// places has every path at which a quote's archive shows rows. A path passes through lists without naming them.
var places = map[string]place{
	"policy":   {"policy_revisions", "sequence"},
	"timeline": {"events", "actor_name actor_email"},

	"records":                           {},
	"records.people":                    {"user_states", ""},
	"records.revisions":                 {"revisions", ""},
	"records.approval_requests":         {"approval_requests", ""},
	"records.approvals":                 {"approvals", ""},
	"records.rejections":                {"rejections", ""},
	"records.withdrawals":               {"withdrawals", ""},
	"records.rooms":                     {"rooms", ""},
	"records.send_checks":               {"send_checks", ""},
	"records.grants":                    {"grants", "uses state recorded_uses approvals_given"},
	"records.grants.pre_approval":       {"pre_approvals", ""},
	"records.grants.own_uses":           {"grant_uses", ""},
	"records.offers.tries":              {"delivery_attempts", "offer_id"},
	"records.offers.documents":          {"offer_files", "seal_certificate"},
	"records.offers.ending":             {"offer_endings", ""},
	"records.offers.acceptance":         {"acceptances", ""},
	"records.offers.later_turns":        {"offer_turns", ""},
	"records.offers.earlier_signatures": {"signatures", ""},
	"records.offers.signature":          {"signatures", ""},
	"records.countersignatures":         {"countersignatures", ""},
	"records.erased_contents":           {"erased_contents", ""},
	"records.files":                     {"quote_files", "name"},
	"records.files.library_version":     {"library_versions", "retired"},
	"records.papers":                    {"papers", ""},
	"records.papers.decision":           {"paper_decisions", ""},
	"records.questions":                 {"customer_questions", ""},
	"records.questions.reply":           {"question_replies", ""},

	"records.contract_versions":          {"contract_versions", ""},
	"records.contract_versions.contract": {"contracts", contractState},
	"records.changed_contract":           {"contracts", contractState},
	"records.changed_contract.versions":  {"contract_versions", ""},

	"records.offers": {
		"offers",
		"state try may_have_arrived note link_opened_at ended_at booking turn mailed_at question_count paper_count countersigning mails",
	},
}

// shownRow is a record as an archive shows it, without its state and the rows inside it.
type shownRow struct {
	kind kinds.Kind
	row  ledger.Row
}

// shownRows is all that a quote's archive shows of the ledger's records.
type shownRows []shownRow

func readShown(records, timeline, policy []byte) (shownRows, error) {
	var of struct {
		Quote ledger.Row `json:"quote"`
	}
	var shown shownRows
	err := cmp.Or(json.Unmarshal(records, &of),
		shown.walk("records", records), shown.walk("timeline", timeline), shown.walk("policy", policy))
	if err != nil {
		return nil, err
	}
	uploads := map[string]json.RawMessage{}
	for _, s := range slices.Backward(shown) { // a file comes after its version in the library
		switch s.kind.Table {
		case "events":
			err = cmp.Or(err, eventAsCommitted(s.row, of.Quote["id"]))
		case "offers":
			s.row["quote_number"] = of.Quote["number"]
		case "quote_files":
			err = cmp.Or(err, fileAsCommitted(s.row, of.Quote["id"]))
			uploads[string(s.row["file_id"])] = s.row["upload"]
		case "library_versions":
			s.row["upload"] = uploads[string(s.row["file_id"])]
		}
	}
	return shown, err
}

func (s *shownRows) walk(path string, value json.RawMessage) error {
	rows, err := rowsOf(value)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	here := places[path]
	for _, row := range rows {
		for _, name := range slices.Sorted(maps.Keys(row)) {
			if _, inner := places[path+"."+name]; inner {
				if err := s.walk(path+"."+name, row[name]); err != nil {
					return err
				}
				delete(row, name)
			}
		}
		for name := range strings.FieldsSeq(here.state) {
			delete(row, name)
		}
		if kind, covered := kinds.OfTable(here.table); covered {
			*s = append(*s, shownRow{kind, row})
		}
	}
	return nil
}

// rowsOf reads a list of rows, one row, or null.
func rowsOf(value json.RawMessage) (rows []ledger.Row, err error) {
	if !bytes.HasPrefix(bytes.TrimSpace(value), []byte("[")) {
		value = slices.Concat([]byte("["), value, []byte("]"))
	}
	err = json.Unmarshal(value, &rows)
	return slices.DeleteFunc(rows, func(row ledger.Row) bool { return row == nil }), err
}

// fileAsCommitted gives a file the fields of the record that ties it to its quote.
func fileAsCommitted(file ledger.Row, quoteID json.RawMessage) error {
	var hash, uploader string
	var at time.Time
	err := cmp.Or(json.Unmarshal(file["sha256"], &hash), json.Unmarshal(file["uploaded_by"], &uploader),
		json.Unmarshal(file["uploaded_at"], &at))
	if err != nil {
		return fmt.Errorf("a file: %w", err)
	}
	file["quote_id"], file["file_id"] = quoteID, file["id"]
	upload := []string{hash, string(file["size"]), uploader, at.UTC().Format("2006-01-02T15:04:05.000000Z")}
	file["upload"], err = json.Marshal(strings.Join(upload, " "))
	for name := range strings.FieldsSeq("id sha256 size uploaded_by uploaded_at") {
		delete(file, name)
	}
	return err
}

// eventAsCommitted gives an entry of the timeline the fields of its record, in which the erasable details lie apart.
func eventAsCommitted(event ledger.Row, quoteID json.RawMessage) (err error) {
	event["id"], event["quote_id"], event["subject"] = event["sequence"], quoteID, json.RawMessage(`""`)
	delete(event, "sequence")
	var detail ledger.Row
	if json.Unmarshal(event["detail"], &detail) != nil {
		return nil //nolint:nilerr // it then differs from its proof
	}
	for _, name := range kinds.ErasableDetails {
		event[name] = detail[name]
		delete(detail, name)
	}
	event["detail"], err = json.Marshal(detail)
	return err
}

func (s shownRows) wanted() ledger.Wanted {
	wanted := ledger.Wanted{}
	for _, shown := range s {
		wanted[shown.kind.Table] = append(wanted[shown.kind.Table], shown.row)
	}
	return wanted
}

// entry is one with the row's kind and key, and nothing more.
func (s shownRow) entry() ledger.Entry {
	values := make([]string, len(s.kind.Key))
	for i, column := range s.kind.Key {
		if json.Unmarshal(s.row[column], &values[i]) != nil {
			values[i] = string(s.row[column]) // a number
		}
	}
	return ledger.Entry{Kind: s.kind.Name(), Key: strings.Join(values, "/")}
}
