package audit

import (
	"time"

	"firmquote/internal/platform/event"
)

// endingRow is how an offer stood when it ended. The ledger covers it, and not the offer's own columns.
type endingRow struct {
	State          string    `json:"state"`
	MayHaveArrived bool      `json:"may_have_arrived"`
	LinkOpenedAt   time.Time `json:"link_opened_at"`
	EndedAt        time.Time `json:"ended_at"`
}

// isFromFirstArchives is true in an archive of the first release, which has neither endings nor mails.
func (o offerRow) isFromFirstArchives() bool { return o.SignerCount == 0 }

func (x *examination) checkEnding(name string, o offerRow) {
	opened := inTimeline(x, func(p event.Opened) bool { return p.OfferID == o.ID })
	x.require(o.LinkOpenedAt.IsZero() || opened, "the link of %s is marked as opened, which the timeline does not show", name)
	if o.Ending == nil {
		x.require(o.EndedAt.IsZero() || o.isFromFirstArchives(), "%s has ended, and its ending is not on record", name)
		return
	}
	column := func(column string, agrees bool) {
		x.require(agrees, "the column %s of %s disagrees with the record of its ending", column, name)
	}
	column("state", o.State == o.Ending.State)
	column("may_have_arrived", o.MayHaveArrived == o.Ending.MayHaveArrived)
	column("link_opened_at", o.LinkOpenedAt.Equal(o.Ending.LinkOpenedAt))
	column("ended_at", o.EndedAt.Equal(o.Ending.EndedAt))
}
