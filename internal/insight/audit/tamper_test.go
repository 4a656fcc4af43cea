package audit_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "firmquote/test/testkit/apptest"
	"firmquote/test/testkit/dbtest"
)

const (
	signedOffer = " (SELECT id FROM offers WHERE state = 'signed')"
	claimCheck  = " WHERE id = (SELECT send_check_id FROM quotes)"
	preApproved = " WHERE pre_approval_id IS NOT NULL"
	usedLink    = " WHERE purpose = 'signing' AND uses = 1"
)

// rewritten changes the first revision's terms, and gives them a hash that matches.
func rewritten(from, to string) string {
	return fmt.Sprintf(`WITH changed AS (SELECT convert_to(replace(convert_from(canonical, 'UTF8'), '%s', '%s'), 'UTF8') AS bytes
			FROM terms JOIN revisions ON hash = terms_hash WHERE revision = 1),
		stored AS (INSERT INTO terms SELECT encode(sha256(bytes), 'hex'), bytes FROM changed RETURNING hash)
		UPDATE revisions SET terms_hash = (SELECT hash FROM stored) WHERE revision = 1`, from, to)
}

var tamperings = []struct{ statement, fault string }{
	{`UPDATE terms SET canonical = convert_to(replace(convert_from(canonical, 'UTF8'), 'Seat', 'Sofa'), 'UTF8')`,
		"the terms of revision 2 do not match their hash"},
	{`DELETE FROM terms`, "the terms of revision 1 are missing"},
	{rewritten(`"format":`, `"format": `), "the terms of revision 1 are not in canonical form"},
	{rewritten(`"quantity":"120"`, `"quantity":"120.0"`), "the terms of revision 1 are not in canonical form"},
	{rewritten(`"total":"254880"`, `"total":"1"`), "the amounts of revision 1 do not add up"},
	{rewritten(`"format":"1"`, `"format":"9"`), "the terms of revision 1 cannot be read"},
	{rewritten(`"termMonths":"12"`, `"termMonths":"0"`), "a value that Firmquote never writes"},
	{`UPDATE revisions SET totals = jsonb_set(totals, '{annual}', '"1"')`, "the totals of revision 1 disagree"},
	{`UPDATE revisions SET figures = jsonb_set(figures, '{discount,blended}', '"5"')`, "the figures of revision 1 disagree"},
	{`DELETE FROM revisions WHERE revision = 1`, "revision 2 stands where revision 1 should be"},

	{`UPDATE quotes SET total = 1`, "its column total disagrees"},
	{`UPDATE quotes SET net = 'NaN'`, "its records cannot be read"},
	{`UPDATE quotes SET customer_id = 'C-2'`, "its column customer_id disagrees"},
	{`UPDATE quotes SET expires_at = expires_at + interval '1 day'`, "its column expires_at disagrees"},
	{`UPDATE quotes SET product_keys = '{}'`, "its column product_keys disagrees"},
	{`UPDATE quotes SET figures = jsonb_set(figures, '{discount,largest}', '"5"')`, "its column figures disagrees"},
	{`UPDATE quotes SET author_ids = '{}'`, "not listed among the quote's authors"},
	{`UPDATE quotes SET created_by = (SELECT rejected_by FROM rejections)`, "its creator is not the author"},
	{`UPDATE quotes SET status = 'draft'`, "its status is draft"},
	{`UPDATE quotes SET terms_hash = (SELECT terms_hash FROM revisions WHERE revision = 1)`, "its terms are not those that were offered"},
	{`UPDATE quotes SET active_approval_ids = ARRAY(SELECT id FROM approvals)`, "is active, though it was withdrawn"},

	{`DELETE FROM approvals` + preApproved, "rests on approval \\S+ which is not on record"},
	{`UPDATE approvals SET revision = 1, terms_hash = (SELECT terms_hash FROM revisions WHERE revision = 1)`, "which is of other terms"},
	{`UPDATE approvals SET approver_id = (SELECT created_by FROM quotes)`, "was given by an author"},
	{`UPDATE approvals SET value = '21'`, "records the value 21"},
	{`UPDATE approvals SET value = '99'`, "is past its approver's limit"},
	{`UPDATE approvals SET entry_limit = 99`, "an entry that its policy revision does not have"},
	{`UPDATE approvals SET expires_at = expires_at + interval '1 year'`, "lasts longer than"},
	{`UPDATE approvals SET comment = 'Gladly'`, "differs from its entry in the timeline"},
	{`INSERT INTO withdrawals SELECT id, approver_id, 'No', approved_at FROM approvals` + preApproved, "withdrawn or rejected before it"},
	{`INSERT INTO rejections SELECT gen_random_uuid(), quote_id, revision, terms_hash, rule, 1, approver_id, NULL, 'No', NULL,
		approved_at + interval '1 microsecond' FROM approvals` + preApproved, "withdrawn or rejected before it"},
	{`DELETE FROM withdrawals`, "the timeline shows the withdrawal"},
	{`DELETE FROM rejections`, "the timeline shows rejection"},
	{`UPDATE pre_approvals SET up_to = 21`, "outside the bounds of its pre-approval"},
	{`DELETE FROM pre_approvals`, "a pre-approval that is not on record"},

	{`UPDATE send_checks SET outcome = 'allowed', reasons = '{}'`, "is recorded as allowed .*, but replays as needs-approval"},
	{`UPDATE send_checks SET facts = facts || '{"onHold": true}'` + claimCheck, "replays as denied .customer.credit-hold"},
	{`UPDATE send_checks SET facts = jsonb_set(facts, '{deal,figures,discount,largest}', '"5"'), approval_ids = '{}'`,
		"the figures in send check"},
	{`UPDATE send_checks SET facts = jsonb_set(facts, '{deal,approvals,0,expiresAt}', '"2999-01-01T00:00:00Z"')`,
		"otherwise than it is recorded"},
	{`UPDATE send_checks SET facts = jsonb_set(facts, '{deal,figures,timeZone}', '"Mars/Olympus"')`, "a value that Firmquote never writes"},
	{`UPDATE send_checks SET facts = '[]'`, "its records cannot be read"},
	{`UPDATE send_checks SET approval_ids = '{}'`, "relies on other approvals"},
	{`UPDATE send_checks SET policy_revision = 1`, "which was not in force then"},
	{`UPDATE send_checks SET evaluator = 99`, "evaluator 99"},
	{`DELETE FROM send_checks` + claimCheck, "rests on no recorded send check"},
	{`DELETE FROM send_checks WHERE outcome <> 'allowed'`, "the timeline shows send check"},
	{`DELETE FROM send_checks WHERE occasion = 'resend'`, "try 2 of offer \\S+ had no allowed check"},
	{`UPDATE policy_revisions SET document = jsonb_set(document, '{rules,0,approvers,1,limit}', '"22"') WHERE revision = 2`,
		"replays as needs-approval .approval.above"},
	{`DELETE FROM policy_revisions WHERE revision = 2`, "policy revision 2, which is not on record"},

	{`UPDATE offers SET check_id = (SELECT id FROM send_checks WHERE outcome <> 'allowed') WHERE state = 'signed'`,
		"whose outcome is needs-approval"},
	{`UPDATE offers SET revision = 1, terms_hash = (SELECT terms_hash FROM revisions WHERE revision = 1)`,
		"carries other terms than were checked"},
	{`UPDATE offers SET ended_at = now()`, "while another offer was live"},
	{`UPDATE offers SET ended_at = ended_at - interval '1 microsecond'`, "the column ended_at of offer \\S+ disagrees"},
	{`UPDATE offers SET link_opened_at = claimed_at`, "(?s)is marked as opened.*the column link_opened_at"},
	{`UPDATE offers SET may_have_arrived = false WHERE state = 'stopped'`, "the column may_have_arrived"},
	{`DELETE FROM offer_endings`, "its ending is not on record"},
	{`UPDATE deliveries SET recipient = 'other@example.org' WHERE kind = 'offer'`, "is not to the person whose turn it was"},
	{`UPDATE deliveries SET recipient_name = 'Someone Else' WHERE kind = 'offer'`, "is not to the person whose turn it was"},
	{`UPDATE deliveries SET recipient = '' WHERE kind = 'offer'`, "is not to the person whose turn it was"},
	{`UPDATE deliveries SET kind = 'reminder', recipient = 'other@example.org' WHERE kind = 'copy'`, "is to nobody who held its link"},
	{`UPDATE deliveries SET recipient = 'other@example.org' WHERE kind = 'copy'`, "whom none of its mails is to"},
	{`UPDATE offers SET booking = 'held' WHERE state = 'signed'`, "the booking of offer \\S+ differs"},
	{`DELETE FROM offers WHERE state = 'stopped'`, "the timeline shows offer"},
	{`DELETE FROM delivery_attempts`, "counts 2 tries, and 0 are on record"},
	{`INSERT INTO grant_uses SELECT grant_id, 'again', result_id, used_at FROM grant_uses`,
		"(?s)pre-approval grant \\S+ is overspent: 2 uses of 1.*signing grant \\S+ is overspent"},
	{`UPDATE grants SET uses = 0`, "counts 0 uses"},
	{`UPDATE grants SET max_uses = 2` + usedLink, "no single-use link"},
	{`UPDATE grants SET state = 'open'`, "its link is still open"},
	{`UPDATE grants SET expires_at = now() - interval '1 day'` + usedLink, "was used after it expired"},
	{`DELETE FROM grant_uses`, "spent no use of its pre-approval"},

	{`UPDATE files SET content = content || 'x' WHERE sha256 IN (SELECT sha256 FROM offer_files WHERE kind = 'signed')`,
		"the signed PDF of offer \\S+ does not match its hash"},
	{`WITH forged AS (INSERT INTO files VALUES (encode(sha256('x'), 'hex'), 'x') RETURNING sha256)
	  UPDATE offer_files SET sha256 = (SELECT sha256 FROM forged)`, "does not match its stored PDF"},
	{`WITH forged AS (
	    INSERT INTO files SELECT encode(sha256(changed), 'hex'), changed
	    FROM offer_files JOIN files USING (sha256), overlay(content PLACING '6' FROM 8) AS changed WHERE kind = 'signed' RETURNING sha256
	  ) UPDATE offer_files SET sha256 = (SELECT min(sha256) FROM forged) WHERE kind = 'signed'`, "was changed after it was sealed"},
	{`UPDATE offer_files f SET sha256 = (SELECT sha256 FROM offer_files WHERE offer_id = f.offer_id AND kind = 'offer')`, "it has no seal"},
	{`UPDATE offer_files SET seal_sha256 = repeat('0', 64) WHERE kind = 'signed'`, "another certificate than the one on record"},
	{`DELETE FROM offer_files WHERE offer_id =` + signedOffer, "its PDF is not on record"},
	{`UPDATE signatures SET terms_hash = (SELECT terms_hash FROM revisions WHERE revision = 1)`,
		"the signature on offer \\S+ is of other terms"},
	{`UPDATE signatures SET name = 'Someone Else'`, "the signature on offer \\S+ differs"},
	{`UPDATE signatures SET email = 'other@example.org'`, "names another address"},
	{`UPDATE signatures SET signed_at = signed_at - interval '1 day'`, "is not dated when its link was used"},
	{`DELETE FROM signatures`, "is signed, and has no signature"},
	{`DELETE FROM events WHERE type = 'approval'`, "is missing from the timeline"},
}

// Such faults belong to no quote, so no archive shows them.
var strayTamperings = []struct{ statement, fault string }{
	{`DELETE FROM quotes`, "records name the quote \\S+ which is gone"},
	{`DELETE FROM offers`, "records name the offer \\S+ which is gone"},
	{`INSERT INTO terms VALUES ('x', 'x')`, "the terms x belong to no revision"},
	{`INSERT INTO grants VALUES (gen_random_uuid(), 'signing', NULL, '', 1, 1, 'open', now())`, "was used, and nothing shows for it"},
	{`DELETE FROM policy_revisions WHERE revision = 1`, "policy revision 1 is missing"},
	{`UPDATE policy_revisions SET document = '7'`, "the policy's revisions cannot be read"},
}

var stray = regexp.MustCompile("which is gone|belong to no revision|belongs to no record|nothing shows for it")

func TestEachTamperingIsFoundInTheDatabaseAndInTheArchive(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q, _ := longStory(w)
	w.Finance.Assign("C-2", w.Rep)
	conn := dbtest.Unguarded(t, w.Settings.DatabaseURL)
	run := func(statement string) {
		_, err := conn.Exec(t.Context(), statement)
		require.NoError(t, err, statement)
	}
	run("ALTER TABLE terms DROP CONSTRAINT hash_matches_bytes; ALTER TABLE files DROP CONSTRAINT hash_matches_bytes")
	run("ALTER TABLE policy_revisions ALTER COLUMN digest DROP EXPRESSION") // so that its rows can be copied back
	var restore string
	for table := range strings.FieldsSeq("terms quotes revisions approvals rejections withdrawals pre_approvals send_checks " +
		"policy_revisions offers offer_endings deliveries delivery_attempts grants grant_uses files offer_files signatures events") {
		run(fmt.Sprintf("CREATE TEMPORARY TABLE saved_%s AS TABLE %[1]s", table))
		restore += fmt.Sprintf("DELETE FROM %s; INSERT INTO %[1]s OVERRIDING SYSTEM VALUE TABLE saved_%[1]s;", table)
	}
	w.WantSound()
	for _, c := range tamperings {
		run(c.statement)
		faults := w.Faults()
		for _, fault := range faults {
			if !stray.MatchString(fault) {
				require.True(t, strings.HasPrefix(fault, q.Number+": "), fault)
			}
		}
		assert.Regexp(t, c.fault, strings.Join(faults, "\n"), c.statement)
		assert.Regexp(t, c.fault, faultsOf(t, download(w, q)), c.statement)
		run(restore)
	}
	for _, c := range strayTamperings {
		run(c.statement)
		assert.Regexp(t, c.fault, strings.Join(w.Faults(), "\n"), c.statement)
		run(restore)
	}
	w.WantSound()
}
