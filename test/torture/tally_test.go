package torture

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"firmquote/test/torture/check"
)

// tally counts by name, and prints in order.
type tally map[string]int

func (t tally) String() string {
	var lines strings.Builder
	for _, name := range slices.Sorted(maps.Keys(t)) {
		fmt.Fprintf(&lines, "\n%8d  %s", t[name], name)
	}
	return lines.String()
}

// tallyOps counts what the clients have done so far.
func (r *rig) tallyOps() (outcomes, kinds, refusals tally) {
	outcomes, kinds, refusals = tally{}, tally{}, tally{}
	for _, c := range r.clients {
		for _, op := range c.ops {
			outcomes[string(op.Outcome)]++
			if op.Retried {
				outcomes["(tried more than once)"]++
			}
			if op.Outcome == check.Done {
				kinds[op.Kind]++
			} else if op.Outcome == check.Refused && op.Answer.Code != "" {
				refusals[op.Answer.Code]++
			}
		}
	}
	return outcomes, kinds, refusals
}

// tallyWaits sums the seconds that the clients have waited for each kind of operation, which shows what slows a run.
func (r *rig) tallyWaits() tally {
	waits, now := map[string]time.Duration{}, time.Now()
	for _, c := range r.clients {
		for _, op := range c.ops {
			if op.End.Before(now) { // an import of unknown outcome has no end
				waits[op.Kind] += op.End.Sub(op.Start)
			}
		}
	}
	seconds := tally{}
	for kind, waited := range waits {
		seconds[kind] = int(waited.Seconds())
	}
	return seconds
}

// tallyRaces counts the rare turns that the run is there to bring about.
func tallyRaces(h check.History) tally {
	turns := tally{}
	for _, record := range h.Records {
		for _, e := range record.Timeline {
			switch e.Type {
			case "outside-acceptance-decision", "countersignature", "question-reply":
				turns[e.Type]++
			case "claim", "delivery", "offer-end", "booking-check":
				turns[strings.Join(strings.Fields(e.Type+" "+e.Result+" "+e.State), " ")]++
			case "approval":
				if e.RestsOn.RoomID != "" {
					turns["approval from room"]++
				}
			}
		}
	}
	return turns
}

// tallyRecords counts what the checker had before it.
func tallyRecords(h check.History) tally {
	records := tally{
		"quotes": len(h.Records), "contracts": len(h.Contracts), "orders": len(h.Orders), "sales in the ERP": len(h.Sales),
		"webhook posts": len(h.Posts),
	}
	ids := map[string]bool{}
	for _, post := range h.Posts {
		ids[post.ID] = true
	}
	records["webhook ids"] = len(ids)
	for _, billing := range h.Billing {
		records["invoices"] += len(billing.Items)
	}
	for _, record := range h.Records {
		if record.Erased {
			records["quotes erased"]++
		}
		for _, e := range record.Timeline {
			switch {
			case e.Type == "claim" && e.Result == "claimed":
				records["offers"]++
			case e.Type == "approval":
				records["approvals"]++
			case e.Type == "signature" && record.Seller.ID == check.BriefSeller:
				records["signatures just before the expiry"]++
				fallthrough
			case e.Type == "signature":
				records["signatures"]++
			}
		}
	}
	return records
}
