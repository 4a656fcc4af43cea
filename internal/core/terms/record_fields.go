package terms

import (
	"cmp"
	"crypto/sha256"
	"fmt"
)

// Field is one value of a record that people edit, such as a customer.
type Field struct {
	// Name is hashed into versions, which callers hold, so it never changes. Label is what people read.
	Name, Label string
	// Value is hashed too. Shown stands in for it where people read something else.
	Value, Shown string
}

// Fields are a record's values, always the same ones in the same order.
type Fields []Field

// Diff lists what differs in a later state of the record.
func (f Fields) Diff(after Fields) Changes {
	var changes Changes
	for i, field := range f {
		changes.Note(field.Label, cmp.Or(field.Shown, field.Value), cmp.Or(after[i].Shown, after[i].Value))
	}
	return changes
}

// Version names the record's state. It hashes only what differs from an empty record, so a new field leaves versions as they are.
func (f Fields) Version(empty Fields) string {
	type hashed struct{ name, empty, value, unused string } // the shape that the first release hashed
	var set []hashed
	for i, field := range f {
		if field.Value != empty[i].Value {
			set = append(set, hashed{field.Name, empty[i].Value, field.Value, ""})
		}
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", set))
	return fmt.Sprintf("%x", sum[:12])
}
