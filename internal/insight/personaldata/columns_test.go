package personaldata

import (
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"firmquote/internal/platform/ledger/records"
	"firmquote/test/testkit/dbtest"
)

// otherColumns are those that no place searches, by what becomes of them or why they need nothing. Each entry is table:column,column.
var otherColumns = map[string]string{
	"erased with their quote or their import": `terms:canonical files:content drafts:typed quotes:deal_tokens,purchase_order_tokens
		upload_files:content`,
	"erased with their contact": `contacts:search_text`,
	"a customer's own name and ids, which are the company's and not a person's": `customers:id,name,tax_id,search_text,folded_id,merged_into
		crm_accounts:customer_id,record_id,name crm_contacts:record_id crm_merges:into_id`,
	"names of options, by which a signature records what was taken": `acceptances:options papers:options signatures:options`,
	"figures, and the facts of a decision, which name only employees and products": `quotes:figures,product_keys revisions:totals,figures
		send_checks:facts approvals:repriced rooms:bounds closed_deals:product_key quote_templates:product_names erasures:removed`,
	"of employees' passkeys and sessions": `passkeys:name,host,credential_id,credential sessions:browser passkey_site:base_url
		invitation_links:secret_hash spent_challenges:challenge`,
	"numbers and figures of invoices, and how far they were fetched": `invoices:number,folded_number,fetched_from
		reconciliations:differences invoice_fetches:source,after early_invoices:source,folded_number,invoice`,
	"of employees": `users:email,name,roles,group_roles,issuer,subject,team user_states:email,name,roles,team api_tokens:name
		approvals:entry_user offers:sender_name,from_address`,
	"the company's own catalogue, documents and settings": `policy_revisions:document legal_templates:name,body free_legal_templates:name
		library_versions:name consent_wordings:body signatures:consent price_lists:name customers:price_list withdrawn_products:key,sku
		price_versions:key,sku,name,description,family,unit,billing,tiers,tier_mode,former_names,search_text,requires,excludes
		sellers:id,name,address,tax_id,time_zone,color,paper,logo,sender,legal_template company:managers_see offers:color
		webhook_endpoints:name,host,sealed,topics installation:place,timeline,key_check
		seal_certificates:certificate seal_key:encrypted_key`,
	"codes, ids and keyed hashes": `api_tokens:secret_hash sessions:secret_hash delivery_attempts:secret_sha256 signing_codes:hmac
		approvals:value,entry_role connection_outcomes:connection deliveries:key,outcome,receipt waiting_bounces:receipt events:subject,type
		customer_questions:operation grant_uses:operation grants:purpose,resource idempotency_keys:key notices:topic
		webhook_deliveries:topic write_targets:system writes:system,stage,reference write_creations:step
		offers:booking,countersigning policy_revisions:digest quotes:status send_checks:occasion,outcome,reasons signatures:proof
		crm_mappings:system,mapping crm_deals:system,deal_id,stage_before crm_deal_quotes:system,deal_id,named_as
		syncs:source,stage,after delegations:time_zone erased_parts:key,part erasures:listed
		river_job:args,attempted_by,metadata,queue,tags,unique_key river_leader:leader_id,name river_migration:line
		river_notification:payload,topic river_queue:name,metadata`,
}

// isCode is true of a column whose name says, in any table, that it holds a code, an id or the hash of a whole document.
func isCode(column string) bool {
	return slices.Contains(strings.Fields("kind state language rule measure family customer_id seller_id"), column) ||
		strings.HasSuffix(column, "currency") || strings.HasSuffix(column, "sha256") ||
		column == "hash" || strings.HasSuffix(column, "terms_hash")
}

func TestEveryColumnThatCanHoldTextIsAccountedFor(t *testing.T) {
	t.Parallel()
	// The ledger's own tables hold only salts, digests and signatures.
	rows, err := dbtest.Store(t).Pool.Query(t.Context(), `SELECT c.table_name || '.' || c.column_name
		FROM information_schema.columns c JOIN information_schema.tables t USING (table_schema, table_name)
		WHERE c.table_schema = current_schema() AND t.table_type = 'BASE TABLE' AND c.table_name NOT LIKE 'ledger\_%'
			AND ltrim(c.udt_name, '_') IN ('text', 'varchar', 'bpchar', 'json', 'jsonb', 'bytea', 'inet')`)
	require.NoError(t, err)
	stored, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(t, err)

	var declared []string
	for _, p := range places {
		for column := range strings.FieldsSeq(p.columns) {
			declared = append(declared, p.table+"."+column)
		}
	}
	for _, entries := range otherColumns {
		for entry := range strings.FieldsSeq(entries) {
			table, columns, _ := strings.Cut(entry, ":")
			for column := range strings.SplitSeq(columns, ",") {
				declared = append(declared, table+"."+column)
			}
		}
	}
	for _, name := range stored {
		_, column, _ := strings.Cut(name, ".")
		assert.True(t, isCode(column) || slices.Contains(declared, name),
			"add %s to places, or say why no outsider's data can be in it", name)
	}
	for _, name := range declared {
		assert.True(t, slices.Contains(stored, name), "%s is declared, and is no column of text", name)
	}
}

func TestEveryErasablePartHasAPlace(t *testing.T) {
	t.Parallel()
	var erasable []string
	for _, kind := range records.Kinds {
		for _, part := range kind.Erasable {
			erasable = append(erasable, kind.Table+" "+part.Name)
		}
	}
	erased := []string{"user_states person"} // employees are never erased
	for _, p := range recordRows {
		erased = append(erased, p.table+" "+p.part)
	}
	assert.ElementsMatch(t, erasable, erased)
}
