package check

import (
	"maps"
	"slices"
	"time"
)

// Topics are the events that the receiver subscribes to.
var Topics = []string{
	"quote.commented", "quote.cancelled", "approval.given", "approval.rejected", "offer.claimed",
	"offer.signed", "offer.declined", "offer.stopped", "offer.expired", "booking.booked", "order.created",
}

// Post is a webhook as it arrived. It was Taken if the receiver answered that it had it.
type Post struct {
	ID            string
	BodySHA256    [32]byte
	Signed, Taken bool
	Body          struct {
		Type      string
		Timestamp time.Time
		Data      struct {
			Sequence int
			Quote    struct{ ID string }
			Order    Order
		}
	}
}

// news is an event as both its entry and its post name it. One commit may have two that are alike.
type news struct {
	topic string
	at    int64
}

var topicOfType = map[string]string{
	"comment": "quote.commented", "cancellation": "quote.cancelled", "approval": "approval.given", "rejection": "approval.rejected",
	"signature": "offer.signed",
}

func topicsOf(e Event) []string {
	switch {
	case e.Type == "claim" && e.Result == "claimed":
		return []string{"offer.claimed"}
	case e.Type == "offer-end":
		return []string{"offer." + e.State}
	case e.Type == "booking-check" && e.State == "booked":
		return []string{"booking.booked", "order.created"}
	}
	return []string{topicOfType[e.Type]}
}

// indexPosts keeps one post for each id, by its quote.
func (c *checker) indexPosts() {
	first := map[string]*Post{}
	for _, post := range c.Posts {
		quoteID := post.Body.Data.Quote.ID
		c.require(post.Signed, Webhooks, quoteID, "post %s has no good signature", post.ID)
		if first[post.ID] == nil {
			first[post.ID], c.postsOf[quoteID] = &post, append(c.postsOf[quoteID], &post)
		}
		kept := first[post.ID]
		c.require(kept.BodySHA256 == post.BodySHA256, Webhooks, quoteID, "two posts have the id %s, and differ", post.ID)
		kept.Taken = kept.Taken || post.Taken
	}
}

// checkPosts requires one id for each event in the timeline, and none for anything else.
func (q *quote) checkPosts() {
	owed := map[news]int{}
	for _, e := range q.record.Timeline {
		for _, topic := range topicsOf(e) {
			if slices.Contains(Topics, topic) {
				owed[news{topic, e.At.UnixMicro()}]++
			}
		}
	}
	happened := maps.Clone(owed)
	for _, post := range q.postsOf[q.record.ID] {
		owed[news{post.Body.Type, post.Body.Timestamp.UnixMicro()}]--
		q.want(post.Taken, Webhooks, "post %s failed, and was not repeated", post.ID)
		if post.Body.Type == "order.created" && q.booking == "booked" {
			q.want(post.Body.Data.Order == q.signedFor(), OneOrder, "%v was signed, and %v was posted", q.signedFor(), post.Body.Data.Order)
		}
	}
	for event, count := range owed {
		q.want(count <= 0, Webhooks, "%s at %s was never posted", event.topic, time.UnixMicro(event.at))
		q.want(count >= 0, Webhooks, "%s at %s happened %d times, and was posted under %d ids",
			event.topic, time.UnixMicro(event.at), happened[event], happened[event]-count)
	}
}
