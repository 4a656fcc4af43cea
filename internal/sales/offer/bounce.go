package offer

import (
	"cmp"
	"context"
	"strconv"

	"github.com/google/uuid"

	"firmquote/internal/platform/delivery"
	"firmquote/internal/platform/event"
)

// followBounce leaves the offer live: its link still works, and only a person can tell whether the customer has it some other way.
func (o *locked) followBounce(ctx context.Context, report delivery.Report) error {
	if !o.live() {
		return o.append(ctx, uuid.Nil, attempted(report, ""))
	}
	o.Note = o.deliveryNote()
	return o.saveWith(ctx, uuid.Nil, attempted(report, Bounced))
}

// followLostReminder counts a reminder that bounced, or was refused for good, as a bounce of the offer.
// So the rep is told, and no reminder follows until a resend gets through.
func (o *locked) followLostReminder(ctx context.Context, reminder delivery.Delivery) (err error) {
	resentSince := o.delivery.Owed() || o.delivery.OwedSince.After(reminder.OwedSince)
	if !o.live() || reminder.Label != strconv.Itoa(o.Turn) || o.delivery.Bounced || resentSince {
		return nil
	}
	if o.delivery, err = o.delivery.MarkBounced(ctx, o.tx.Queries, reminder); err != nil {
		return err
	}
	o.Note = o.deliveryNote()
	return o.saveWith(ctx, uuid.Nil, event.DeliveryAttempted{
		OfferID: o.ID, To: reminder.Recipient, Try: o.delivery.Attempts,
		Result: string(delivery.Bounced), State: string(Bounced), Note: cmp.Or(reminder.Report, reminder.Note),
	})
}
