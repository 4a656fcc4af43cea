-- name: QuoteSetCollaborators :exec
UPDATE quotes SET collaborator_ids = $2 WHERE id = $1;

-- name: QuoteAnyHelpedBy :one
SELECT EXISTS (
    SELECT FROM quotes q WHERE q.customer_id = @customer_id
      AND (@user_id::uuid = ANY(q.collaborator_ids)
        OR @is_deal_desk::boolean AND (q.status = 'draft' OR @user_id::uuid = ANY(q.author_ids)))
);

-- name: QuoteAnyWithCollaborator :one
SELECT EXISTS (SELECT FROM quotes WHERE collaborator_ids <> '{}' AND collaborator_ids @> ARRAY[@user_id::uuid] AND status = 'draft');

-- NoticeListHelpers is whoever covers for a quote's owner, and whoever has asked for its approval.
-- name: NoticeListHelpers :many
SELECT k.delegate_id AS user_id FROM covers k WHERE k.absent_id = @owner_id
UNION SELECT r.requested_by FROM approval_requests r WHERE r.quote_id = @quote_id;

-- The quotes are locked by id, as everywhere.
-- name: QuoteClearCollaboratorsOfCustomers :many
WITH helped AS MATERIALIZED (
    SELECT h.id, h.collaborator_ids FROM quotes h
    WHERE h.customer_id = ANY(@customer_ids::text[]) AND h.collaborator_ids <> '{}' ORDER BY h.id FOR NO KEY UPDATE
)
UPDATE quotes q SET collaborator_ids = '{}' FROM helped WHERE q.id = helped.id
RETURNING q.id, helped.collaborator_ids AS removed;
