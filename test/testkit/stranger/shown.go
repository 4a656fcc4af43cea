package stranger

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"
)

// places gives, for each path, the table, the columns of its key, and the members that have no proof.
var places = map[string][3]string{
	"policy":                            {"policy_revisions", "revision", "sequence"},
	"timeline":                          {"events", "id", "sequence actor_name actor_email"},
	"records.people":                    {"user_states", "id"},
	"records.revisions":                 {"revisions", "quote_id revision"},
	"records.approval_requests":         {"approval_requests", "id"},
	"records.approvals":                 {"approvals", "id"},
	"records.rejections":                {"rejections", "id"},
	"records.withdrawals":               {"withdrawals", "approval_id"},
	"records.rooms":                     {"rooms", "grant_id"},
	"records.send_checks":               {"send_checks", "id"},
	"records.grants":                    {"grants", "id", "uses state recorded_uses approvals_given"},
	"records.grants.pre_approval":       {"pre_approvals", "grant_id"},
	"records.grants.own_uses":           {"grant_uses", "grant_id operation"},
	"records.offers.tries":              {"delivery_attempts", "delivery_id number", "offer_id"},
	"records.offers.documents":          {"offer_files", "offer_id kind", "seal_certificate"},
	"records.offers.ending":             {"offer_endings", "offer_id"},
	"records.offers.acceptance":         {"acceptances", "offer_id"},
	"records.offers.later_turns":        {"offer_turns", "id"},
	"records.offers.earlier_signatures": {"signatures", "offer_id position"},
	"records.offers.signature":          {"signatures", "offer_id position"},
	"records.countersignatures":         {"countersignatures", "offer_id"},
	"records.erased_contents":           {"erased_contents", "quote_id kind sha256"},
	"records.files":                     {"quote_files", "quote_id file_id", "id name size sha256 uploaded_by uploaded_at"},
	"records.files.library_version":     {"library_versions", "file_id", "retired"},
	"records.papers":                    {"papers", "id"},
	"records.papers.decision":           {"paper_decisions", "paper_id"},
	"records.questions":                 {"customer_questions", "id"},
	"records.questions.reply":           {"question_replies", "question_id"},

	"records.contract_versions":          {"contract_versions", "contract_id version"},
	"records.contract_versions.contract": {"contracts", "id", "version renewable renewed_by_id"},
	"records.changed_contract":           {"contracts", "id", "version renewable renewed_by_id"},
	"records.changed_contract.versions":  {"contract_versions", "contract_id version"},

	"records.offers": {
		"offers", "id",
		"state try may_have_arrived note link_opened_at ended_at booking turn mailed_at question_count paper_count countersigning mails",
	},
}

// comparison holds what an archive shows against what it proves.
type comparison struct {
	proved map[string]object
	shown  map[string]bool
	quote  object
}

func (all files) checkShown(proved map[string]object) error {
	records, recordsErr := decode[object](all["records.json"])
	timeline, timelineErr := decode[[]any](all["timeline.json"])
	policy, err := decode[[]any](all["policy.json"])
	if err := errors.Join(recordsErr, timelineErr, err); err != nil {
		return err
	}
	quote, _ := records["quote"].(object)
	c := comparison{proved: proved, shown: map[string]bool{}, quote: quote}
	if err := errors.Join(c.inside("records", records), c.rows("timeline", timeline), c.rows("policy", policy)); err != nil {
		return err
	}
	for id := range proved {
		if !c.shown[id] && !strings.HasPrefix(id, "erased_parts ") && !strings.HasPrefix(id, "erasures ") {
			return fmt.Errorf("%s is not shown", id)
		}
	}
	return nil
}

// inside checks the rows that lie in a row, and takes them out of it.
func (c comparison) inside(path string, row object) (err error) {
	for name, value := range row {
		if _, known := places[path+"."+name]; known {
			err = errors.Join(err, c.rows(path+"."+name, value))
			delete(row, name)
		}
	}
	return err
}

func (c comparison) rows(path string, value any) (err error) {
	switch value := value.(type) {
	case nil:
	case []any:
		for _, row := range value {
			err = errors.Join(err, c.rows(path, row))
		}
	case object:
		err = errors.Join(c.reshape(path, value), c.inside(path, value), c.row(path, value))
	default:
		err = fmt.Errorf("%s holds no rows", path)
	}
	return err
}

// reshape gives an event, an offer and a file the fields of their records.
func (c comparison) reshape(path string, row object) error {
	switch path {
	case "timeline":
		row["id"], row["quote_id"], row["subject"] = row["sequence"], c.quote["id"], ""
		detail, _ := row["detail"].(object)
		for name := range c.proved[fmt.Sprint("events ", row["id"])] {
			if !slices.Contains(strings.Fields("id quote_id subject type actor_id detail at"), name) {
				row[name] = detail[name]
				delete(detail, name)
			}
		}
		return c.checkActor(row)
	case "records.offers":
		row["quote_number"] = c.quote["number"]
	case "records.files":
		row["quote_id"], row["file_id"] = c.quote["id"], row["id"]
		row["upload"] = fmt.Sprintf("%v %v %v %v", row["sha256"], row["size"], row["uploaded_by"], inUTC(row["uploaded_at"]))
		if version, inLibrary := row["library_version"].(object); inLibrary {
			version["upload"] = row["upload"]
		}
	}
	return nil
}

func (c comparison) checkActor(event object) error {
	shown := []any{event["actor_id"], event["actor_name"], event["actor_email"]}
	if reflect.DeepEqual(shown, []any{nil, nil, nil}) {
		return nil
	}
	for id, person := range c.proved {
		if strings.HasPrefix(id, "user_states ") && reflect.DeepEqual(shown, []any{person["user_id"], person["name"], person["email"]}) {
			return nil
		}
	}
	return fmt.Errorf("event %v names someone who is not proved", event["id"])
}

func (c comparison) row(path string, row object) error {
	table, columns, unproved := places[path][0], places[path][1], places[path][2]
	var key []string
	for column := range strings.FieldsSeq(columns) {
		key = append(key, fmt.Sprint(row[column]))
	}
	id := table + " " + strings.Join(key, "/")
	record := c.proved[id]
	if c.shown[id] = true; record == nil {
		return fmt.Errorf("%s has no proof", id)
	}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(row)), slices.Collect(maps.Keys(record))) {
		shown := row[name]
		if name == "at" || name == "waiting_since" || strings.HasSuffix(name, "_at") {
			shown = inUTC(shown)
		}
		if !slices.Contains(strings.Fields(unproved), name) && !reflect.DeepEqual(shown, record[name]) {
			return fmt.Errorf("%s differs in %s", id, name)
		}
	}
	return nil
}

func inUTC(value any) any {
	at, err := time.Parse(time.RFC3339Nano, fmt.Sprint(value))
	if err != nil {
		return value
	}
	return at.UTC().Format("2006-01-02T15:04:05.000000Z")
}
