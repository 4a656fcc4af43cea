package offer_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/require"

	"firmquote/internal/app"
	"firmquote/internal/platform/delivery"
	"firmquote/internal/platform/event"
	"firmquote/internal/sales/offer"
	"firmquote/internal/sales/quote"
	. "firmquote/test/testkit/apptest"
)

const webhookSecret = "whsec_c2lnbmluZyBzZWNyZXQgb2YgYSB0ZXN0"

var linkPath, sixDigits = regexp.MustCompile(`/o/[\w-]+`), regexp.MustCompile(`\d{6}`)

// bouncer stands in for Resend. It accepts every mail, and reports the bounces that a test asks for.
type bouncer struct {
	*World
	mu    sync.Mutex
	mails []acceptedMail
	// early, if set, hears of each mail before the sender does.
	early func(acceptedMail)
	// quoted is added to the words of each bounce.
	quoted string
}

type acceptedMail struct {
	ID, Subject, Text string
	To                []string
}

func startBouncer(t *testing.T) *bouncer {
	t.Parallel()
	b := &bouncer{}
	server := httptest.NewServer(b)
	t.Cleanup(server.Close)
	b.World = Start(t, func(s *app.Settings) {
		s.SMTPURL, s.ResendAPIKey, s.ResendURL, s.ResendWebhookSecret = "", "re_test", server.URL, webhookSecret
	})
	return b
}

func (b *bouncer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var mail acceptedMail
	_ = json.NewDecoder(r.Body).Decode(&mail)
	b.mu.Lock()
	defer b.mu.Unlock()
	mail.ID = fmt.Sprint("mail-", len(b.mails))
	b.mails = append(b.mails, mail)
	if b.early != nil {
		b.early(mail)
	}
	fmt.Fprintf(w, `{"id": %q}`, mail.ID)
}

func (b *bouncer) mailsTo(address, subject string) []acceptedMail {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(b.mails), func(m acceptedMail) bool {
		return !strings.Contains(m.To[0], address) || !strings.Contains(m.Subject, subject)
	})
}

func (b *bouncer) post(kind, mailID, secret string, at time.Time) Answer {
	body := fmt.Appendf(nil, `{"type": %q, "data": {"email_id": %q, "bounce": {"type": "Permanent", "message": %q}}}`,
		kind, mailID, "No such mailbox "+b.quoted)
	signer, err := standardwebhooks.NewWebhook(secret)
	require.NoError(b.T, err)
	signature, err := signer.Sign("msg_1", at, body)
	require.NoError(b.T, err)
	return b.Do("POST", "/webhooks/resend", body,
		"svix-id", "msg_1", "svix-timestamp", strconv.FormatInt(at.Unix(), 10), "svix-signature", signature)
}

func (b *bouncer) bounce(mail acceptedMail) {
	b.post("email.bounced", mail.ID, webhookSecret, time.Now()).Want(http.StatusOK)
}

func (b *bouncer) awaitMail(address string, n int) acceptedMail {
	Until(b.T, true, func() bool { return len(b.mailsTo(address, "")) >= n })
	return b.mailsTo(address, "")[n-1]
}

func (b *bouncer) sent(sending ...JSON) (Quote, acceptedMail) {
	q := b.Rep.Write(Seats(1, "0"))
	b.Rep.Send(q, sending...).Want(http.StatusAccepted)
	b.WaitForOffer(q, "delivered")
	return q, b.mailsTo(q.Recipient.Email, "")[0]
}

func TestABouncedOfferIsNotShownAsSentAndStaysLive(t *testing.T) {
	b := startBouncer(t)
	q, first := b.sent()
	b.post("email.bounced", first.ID, "whsec_b3RoZXI=", time.Now()).Want(http.StatusForbidden)
	b.post("email.bounced", first.ID, webhookSecret, time.Now().Add(-time.Hour)).Want(http.StatusForbidden)
	b.post("email.delivered", first.ID, webhookSecret, time.Now()).Want(http.StatusOK)
	b.post("email.bounced", "", webhookSecret, time.Now()).Want(http.StatusBadRequest)
	b.bounce(acceptedMail{ID: "of-another-program"})
	wantState(b.World, q, quote.Sent, offer.Delivered)

	b.bounce(first)
	b.bounce(first)
	wantState(b.World, q, quote.Sent, offer.Bounced)
	require.Equal(t, "bounced", b.Rep.Read(q).Offer.State)
	require.Len(t, b.History(q, event.Delivery), 2)
	b.Rep.Open(q.Path()).WantText("The e-mail to "+q.Recipient.Email+" bounced", "No such mailbox", "Resend the offer")
	b.Rep.Open("/quotes").WantText("Bounced")
	b.Rep.Open("/").WantText("Bounced")
	Until(t, 1, func() int { return len(b.mailsTo(b.Rep.Email, "bounced")) })
	b.Fetch("GET", linkPath.FindString(first.Text), nil).Want(http.StatusOK)
	b.WantSound()

	b.Rep.Resend(q).Want(http.StatusAccepted)
	b.WaitForOffer(q, "delivered")
	b.bounce(first)
	wantState(b.World, q, quote.Sent, offer.Delivered)
	b.bounce(b.mailsTo(q.Recipient.Email, "")[1])
	wantState(b.World, q, quote.Sent, offer.Bounced)
	b.Rep.Stop(q).Want(http.StatusOK)
	b.WantSound()
}

func TestABounceMayComeBeforeTheSendIsRecorded(t *testing.T) {
	b := startBouncer(t)
	q := b.Rep.Write(Seats(1, "0"))
	b.mu.Lock()
	b.early = func(mail acceptedMail) {
		if strings.Contains(mail.To[0], q.Recipient.Email) {
			b.bounce(mail)
		}
	}
	b.mu.Unlock()
	b.Rep.Send(q).Want(http.StatusAccepted)
	Until(t, offer.Bounced, func() offer.State {
		require.NoError(t, b.Deliveries.Sweep(t.Context()))
		return b.LatestOffer(q).State
	})
}

func TestABouncedCopyLeavesTheOfferSent(t *testing.T) {
	b := startBouncer(t)
	q, _ := b.sent(JSON{"copyTo": []string{"assistant@example.org"}})
	Until(t, "accepted", func() string { return b.LatestOffer(q).Copies[0].State })
	b.bounce(b.mailsTo("assistant@example.org", "")[0])
	require.Equal(t, "failed", b.LatestOffer(q).Copies[0].State)
	wantState(b.World, q, quote.Sent, offer.Delivered)
	Until(t, 1, func() int { return len(b.mailsTo(b.Rep.Email, "A copy of")) })
}

func TestABounceThatQuotesItsCodeIsStoredWithoutIt(t *testing.T) {
	b := startBouncer(t)
	q, offered := b.sent()
	askForCode(b.World, q, linkPath.FindString(offered.Text)).Want(http.StatusOK)
	stored := func() (stateAndReport string) {
		const read = "SELECT state || ': ' || report FROM deliveries WHERE kind = 'code'"
		require.NoError(t, b.Store.Pool.QueryRow(t.Context(), read).Scan(&stateAndReport))
		return stateAndReport
	}
	Until(t, true, func() bool { return strings.HasPrefix(stored(), "accepted") })
	mailed := b.mailsTo(q.Recipient.Email, "")[1]
	b.quoted = sixDigits.FindString(mailed.Text)
	b.bounce(mailed)
	Until(t, "failed: No such mailbox [code]", stored)
}

func TestOnlyTheBounceOfTheLatestTurnCountsAndItStopsReminders(t *testing.T) {
	b := startBouncer(t)
	first, second := Person("Ada First"), Person("Ben Second")
	q := b.Rep.Write(Seats(1, "0"), SignedBy(first, second))
	b.Rep.Send(q).Want(http.StatusAccepted)
	b.WaitForOffer(q, "delivered")
	toFirst := b.awaitMail(first.Email, 1)
	link := linkPath.FindString(toFirst.Text)
	askForCode(b.World, q, link).Want(http.StatusOK)
	signWith(b.World, q, link, sixDigits.FindString(b.awaitMail(first.Email, 2).Text)).Want(http.StatusSeeOther)
	awaitTurnMail(b.World, q, delivery.Accepted)

	b.bounce(toFirst)
	wantState(b.World, q, quote.Sent, offer.Delivered)
	b.bounce(b.awaitMail(second.Email, 1))
	wantState(b.World, q, quote.Sent, offer.Bounced)
	b.Rep.Open(q.Path()).WantText("The e-mail to " + second.Email + " bounced")
	require.Empty(t, remindersAfter(b.World, 3))

	b.Rep.Resend(q).Want(http.StatusAccepted)
	b.WaitForOffer(q, "delivered")
	require.Len(t, remindersAfter(b.World, 3), 1)
	require.Contains(t, b.awaitMail(second.Email, 3).Subject, "Reminder")
	b.WantSound()
}

func TestABouncedReminderIsTheLastUntilAResendGetsThrough(t *testing.T) {
	b := startBouncer(t)
	q, _ := b.sent()
	require.Len(t, remindersAfter(b.World, 3), 1)
	Until(t, "accepted", func() string { return remindersAfter(b.World, 0)[0] })
	require.Len(t, remindersAfter(b.World, 3), 2)
	Until(t, "accepted", func() string { return remindersAfter(b.World, 0)[1] })
	reminders := b.mailsTo(q.Recipient.Email, "Reminder")

	b.bounce(reminders[0])
	wantState(b.World, q, quote.Sent, offer.Bounced)
	require.Len(t, remindersAfter(b.World, 3), 2)
	b.Rep.Open(q.Path()).WantText("The e-mail to "+q.Recipient.Email+" bounced", "No such mailbox")
	Until(t, 1, func() int { return len(b.mailsTo(b.Rep.Email, "bounced")) })
	b.WantSound()

	b.Rep.Resend(q).Want(http.StatusAccepted)
	b.WaitForOffer(q, "delivered")
	b.bounce(reminders[1]) // it is older than the resend
	wantState(b.World, q, quote.Sent, offer.Delivered)
	require.Len(t, remindersAfter(b.World, 3), 3)
	b.WantSound()
}
