package event

import "github.com/google/uuid"

// CollaboratorsChanged is a change of who helps with a quote. Note names them.
type CollaboratorsChanged struct {
	Added   []uuid.UUID `json:"added,omitempty" doc:"The ids of new collaborators"`
	Removed []uuid.UUID `json:"removed,omitempty" doc:"The ids of former collaborators"`
	Note    string      `json:"note"`
}

func (CollaboratorsChanged) Type() Type { return CollaboratorsChange }

// RemovedWithOwner is the end of a quote's collaborators when it comes under another owner.
func RemovedWithOwner(ids []uuid.UUID) CollaboratorsChanged {
	return CollaboratorsChanged{Removed: ids, Note: "Removed them all, because the quote's owner changed."}
}
