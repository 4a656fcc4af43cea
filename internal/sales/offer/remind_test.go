package offer_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/platform/event"
	. "firmquote/test/testkit/apptest"
	"firmquote/test/testkit/mailtest"
)

// remindersAfter lets days pass for every offer, sweeps in several processes at once, and lists the states of all reminders so far.
func remindersAfter(w *World, days int) (states []string) {
	w.SQL("UPDATE offers SET mailed_at = mailed_at - make_interval(days => $1)", days)
	failures := make(chan error)
	for range 3 {
		go func() { failures <- w.Services.Offers.Sweep(w.T.Context()) }()
	}
	for range 3 {
		require.NoError(w.T, <-failures)
	}
	const list = "SELECT ARRAY(SELECT state FROM deliveries WHERE kind = 'reminder' ORDER BY id)"
	require.NoError(w.T, w.Store.Pool.QueryRow(w.T.Context(), list).Scan(&states))
	return states
}

func TestTheSignerWhoseTurnItIsIsRemindedAtTheSellersInterval(t *testing.T) {
	t.Parallel()
	w := Start(t)
	o := signedByFirstOfTwo(w)
	w.SQL("UPDATE sellers SET reminder_days = 0")
	require.Empty(t, remindersAfter(w, 1))
	w.SQL("UPDATE sellers SET reminder_days = 4")
	require.Empty(t, remindersAfter(w, 2))
	require.Len(t, remindersAfter(w, 1), 1)

	reminder := w.Mail.WaitNth(t, o.second.Email, 2)
	require.Contains(t, reminder.Subject, "Reminder")
	require.Contains(t, reminder.Text, o.secondLink)
	require.Len(t, w.Mail.Messages(o.first.Email), 1)
	Until(t, 1, func() int { return len(w.History(o.Quote, event.SignerReminder)) })
	require.Len(t, remindersAfter(w, 3), 1)

	// One that still waits for the mail server goes with the offer.
	w.Mail.Set(o.second.Email, mailtest.Defer)
	require.Len(t, remindersAfter(w, 1), 2)
	Until(t, true, func() bool { return w.Mail.Tries(o.second.Email) > 2 })
	w.Rep.Stop(o.Quote).Want(200)
	Until(t, "cancelled", func() string { return remindersAfter(w, 4)[1] })
	require.Len(t, remindersAfter(w, 4), 2)
	w.WantSound()
}

func TestACustomerWhosePaperWaitsIsNotReminded(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q, _ := deliveredOffer(w)
	w.Rep.RecordPaper(q).Want(201)
	require.Empty(t, remindersAfter(w, 3))
	w.Finance.RejectPaper(q).Want(200)
	require.Len(t, remindersAfter(w, 3), 1)
}

func TestAReminderThatTheMailServerRefusesIsTheLast(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q, _ := deliveredOffer(w)
	w.Mail.Set(q.Recipient.Email, mailtest.Refuse)
	require.Len(t, remindersAfter(w, 3), 1)
	w.WaitForOffer(q, "bounced")
	require.Equal(t, []string{"failed"}, remindersAfter(w, 3))
	w.WantSound()
}
