package records

import "slices"

var erasures = []Kind{
	{
		Table: "erasures", Version: 1, Key: []string{"id"},
		Facts: slices.Concat(columns("id requested_by follows_id erased retained removed listed"), times("at")),
	},
	{
		Table: "erased_contents", Version: 1, Key: []string{"quote_id", "kind", "sha256"},
		Facts: columns("quote_id kind sha256 remainder_sha256 erasure_id"),
	},
}
