package check

import (
	"maps"
	"slices"
)

// Room is the bounds that a client gave with a decision.
type Room struct{ UpTo, MaxNet, MaxPaymentDays int }

// holds reports whether later terms are inside room that was given under a rule on the reviewed ones.
func (r Room) holds(rule string, reviewed, later Quote) bool {
	was, is := reviewed.Draft(), later.Draft()
	value := is.Discount
	if rule == PaymentRule {
		value = is.PaymentDays
	}
	dearest := later.Net
	if is.AddOn && later.Kind != "amendment" { // an amendment charges a part of the year
		dearest += later.Lines[1].ListPrice
	}
	sameShape := was.Ramp == is.Ramp && was.AddOn == is.AddOn && was.Recipient == is.Recipient &&
		reviewed.Lines[0].ListPrice == later.Lines[0].ListPrice && reviewed.Contract == later.Contract
	return sameShape && value <= r.UpTo && dearest <= float64(r.MaxNet) && is.PaymentDays <= r.MaxPaymentDays
}

// giveRoom notes the room that a decision gave, if any.
func (q *quote) giveRoom(e Event) {
	if e.Room.ID == "" {
		return
	}
	op := q.marked[e.Comment]
	if !q.want(op != nil && op.Room != nil && op.Actor == e.By, ExactTerms, "%s never gave room %s", e.By, e.Room.ID) {
		return
	}
	e.OnBehalfOf = e.Room.OnBehalfOf // a delegate may decide in their own right, and give room in another's
	withinLimit := q.policies[e.PolicyRevision].reaches(e, Draft{Discount: op.Room.UpTo})
	q.want(withinLimit, ExactTerms, "room up to %d is past its giver's limit in %+v", op.Room.UpTo, q.policies[e.PolicyRevision])
	q.rooms[e.Room.ID] = e
}

func (q *quote) useRoom(e Event) {
	decision, open := q.rooms[e.RestsOn.RoomID]
	if !q.want(open, ExactTerms, "approval %s rests on room %s, which was not open", e.ID, e.RestsOn.RoomID) {
		return
	}
	bounds, reviewed, later := q.marked[decision.Comment].Room, q.terms[decision.TermsHash], q.terms[e.TermsHash]
	q.want(bounds.holds(e.Rule, reviewed, later), ExactTerms, "%+v is outside the room %+v that was given on %+v", later, *bounds, reviewed)
	q.want(decision.By == e.By && decision.Rule == e.Rule, ExactTerms, "the room is %s's, for the rule %s", decision.By, decision.Rule)
	q.want(!e.ExpiresAt.After(decision.Room.ExpiresAt),
		ExactTerms, "the approval lasts until %s, and its room until %s", clock(e.ExpiresAt), clock(decision.Room.ExpiresAt))
	q.want(!slices.Contains(q.rejected, e.Rule+e.TermsHash), ExactTerms, "approval %s used room on rejected terms", e.ID)
	q.roomOf[e.ID] = e.RestsOn.RoomID
}

// endRooms follows a rejection, a withdrawal or the end of one room. It does not wait to be told that the first two end any.
func (q *quote) endRooms(e Event) {
	if e.Type == "rejection" {
		q.rejected = append(q.rejected, e.Rule+e.TermsHash)
	}
	maps.DeleteFunc(q.rooms, func(id string, decision Event) bool {
		switch e.Type {
		case "rejection":
			return decision.Rule == e.Rule
		case "withdrawal":
			return decision.ID == e.ID || q.roomOf[e.ID] == id
		}
		return id == e.RoomID
	})
	maps.DeleteFunc(q.active, func(_ string, held Event) bool {
		_, open := q.rooms[held.RestsOn.RoomID]
		return held.RestsOn.RoomID != "" && !open
	})
}
