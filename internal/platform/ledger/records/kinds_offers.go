package records

import (
	"fmt"
	"slices"
)

// upload ties a file_id to its bytes, so that the file cannot be swapped for another.
var upload = Field{"upload", "(SELECT concat_ws(' ', u.sha256, u.size, u.uploaded_by, " + fmt.Sprintf(timeSQL, "u.uploaded_at") +
	") FROM uploaded_files u WHERE u.id = new.file_id)"}

// A stored file is covered by the hash that its record names.
var offers = []Kind{
	{
		Table: "offers", Version: 1, Key: []string{"id"},
		Facts: slices.Concat(
			columns("id quote_id revision terms_hash check_id grant_id sender_id sender_name color customer_id contract_id"),
			columns("signer_count seller_id from_address"), times("claimed_at expires_at"),
			[]Field{{"quote_number", "(SELECT q.number FROM quotes q WHERE q.id = new.quote_id)"}}),
		Erasable: []Part{texts("words", "cover_message"), {Name: "copies", Fields: columns("copy_to"), Erase: "copy_to = '{}'"}},
	},
	{
		// The attempts at a notice are deleted with it.
		Table: "delivery_attempts", Version: 1, Key: []string{"delivery_id", "number"},
		Where: "EXISTS (SELECT FROM offers o WHERE o.id = new.delivery_id)",
		Facts: slices.Concat(columns("delivery_id number"), hexes("secret_sha256"), times("started_at")),
	},
	{
		Table: "offer_endings", Version: 1, Key: []string{"offer_id"},
		Facts: slices.Concat(columns("offer_id state may_have_arrived"), times("link_opened_at ended_at")),
	},
	{Table: "offer_files", Version: 1, Key: []string{"offer_id", "kind"}, Facts: columns("offer_id kind sha256 seal_sha256")},
	{Table: "quote_files", Version: 1, Key: []string{"quote_id", "file_id"}, Facts: append(columns("quote_id file_id"), upload)},
	{
		Table: "offer_turns", Version: 1, Key: []string{"id"},
		Facts:    slices.Concat(columns("id offer_id number position grant_id forwarded outside"), times("began_at")),
		Erasable: []Part{texts("person", "name email")},
	},
	{
		Table: "signatures", Version: 1, Key: []string{"offer_id", "position"},
		Facts: slices.Concat(
			columns("offer_id position turn proof terms_hash accepted_terms_hash options pdf_sha256 consent"), times("signed_at")),
		Erasable: []Part{texts("person", "name title email ip_address user_agent purchase_order")},
	},
	{Table: "acceptances", Version: 1, Key: []string{"offer_id"}, Facts: columns("offer_id terms_hash options currency net total")},
	{
		Table: "countersignatures", Version: 1, Key: []string{"offer_id"},
		Facts: slices.Concat(columns("offer_id terms_hash signer_id"), times("signed_at")),
	},
	{
		Table: "papers", Version: 1, Key: []string{"id"},
		Facts:    slices.Concat(columns("id offer_id number file_id signed_on options recorded_by"), times("recorded_at")),
		Erasable: []Part{texts("person", "signer purchase_order")},
	},
	{
		Table: "paper_decisions", Version: 1, Key: []string{"paper_id"},
		Facts:    slices.Concat(columns("paper_id confirmed recorded_by decided_by"), times("decided_at")),
		Erasable: []Part{texts("words", "reason")},
	},
	{
		Table: "customer_questions", Version: 1, Key: []string{"id"},
		Facts:    slices.Concat(columns("id offer_id number turn operation"), times("asked_at")),
		Erasable: []Part{texts("words", "message")},
	},
	{
		Table: "question_replies", Version: 1, Key: []string{"question_id"},
		Facts:    slices.Concat(columns("question_id replied_by"), times("replied_at")),
		Erasable: []Part{texts("words", "message")},
	},
	{
		Table: "contracts", Version: 1, Key: []string{"id"},
		Facts: columns("id number customer_id currency start_date end_date renews_id"),
	},
	{
		Table: "contract_versions", Version: 1, Key: []string{"contract_id", "version"},
		Facts: slices.Concat(
			columns("contract_id version kind quote_id offer_id terms_hash net annual_before annual_after company_currency rate"),
			times("signed_at booked_at")),
	},
}
