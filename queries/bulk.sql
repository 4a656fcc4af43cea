-- name: CustomerInsertManyIfNew :many
INSERT INTO customers (id, folded_id, name) SELECT unnest(@ids::text[]), unnest(@folded_ids::text[]), ''
    ON CONFLICT DO NOTHING RETURNING id;

-- name: CustomerLockMany :exec
SELECT FROM customers WHERE id = ANY(@ids::text[]) ORDER BY id FOR NO KEY UPDATE;

-- name: CustomerGetMany :many
SELECT sqlc.embed(c), coalesce(u.email, '') AS owner_email, coalesce(u.name, '') AS owner_name
FROM customers c LEFT JOIN users u ON u.id = c.owner_id WHERE c.id = ANY(@ids::text[]);

-- name: CustomerUpdateMany :exec
UPDATE customers c SET name = n.name, address = n.address, tax_id = n.tax_id, currency = n.currency, tax_percent = n.tax_percent::numeric,
    tax_note = n.tax_note, price_list = n.price_list, owner_id = (SELECT u.id FROM users u WHERE u.email = n.owner), closed = n.closed,
    seller_id = n.seller_id, language = n.language, search_text = with_search_text(c.search_text, n.search_text)
FROM (
    SELECT unnest(@ids::text[]) AS id, unnest(@names::text[]) AS name, unnest(@addresses::text[]) AS address,
        unnest(@tax_ids::text[]) AS tax_id, unnest(@currencies::text[]) AS currency, unnest(@tax_percents::text[]) AS tax_percent,
        unnest(@tax_notes::text[]) AS tax_note, unnest(@price_lists::text[]) AS price_list, unnest(@owners::text[]) AS owner,
        unnest(@closed::boolean[]) AS closed, unnest(@search_texts::text[]) AS search_text,
        unnest(@sellers::text[]) AS seller_id, unnest(@languages::text[]) AS language
) n WHERE c.id = n.id;

-- name: ContactListOfMany :many
SELECT * FROM contacts WHERE customer_id = ANY(@ids::text[]);

-- name: ContactDeleteOfMany :exec
DELETE FROM contacts WHERE customer_id = ANY(@ids::text[]);

-- name: ContactInsertAll :copyfrom
INSERT INTO contacts (customer_id, email, name, search_text) VALUES ($1, $2, $3, $4);

-- name: UserListByEmail :many
SELECT * FROM users WHERE email = ANY(@emails::text[]);

-- name: EventInsertMany :copyfrom
INSERT INTO events (quote_id, subject, type, actor_id, detail, search_text) VALUES ($1, $2, $3, $4, $5, $6);
