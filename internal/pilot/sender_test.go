package pilot

import (
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/app"
)

func TestThePilotsMailNeverComesFromTheFirstAdminByDefault(t *testing.T) {
	for server, want := range map[string]string{
		"":                                 "no-reply-quotes@example.com",
		"smtp://relay":                     "no-reply-quotes@example.com",
		"smtp://apikey:secret@relay":       "no-reply-quotes@example.com",
		"smtp://7a%40relay.test:x@relay":   "no-reply-quotes@example.com",
		"smtp://deals%40example.com:x@box": "deals@example.com",
	} {
		chosen, err := withSender(app.Settings{FirstAdmin: "Ada@Example.com", SMTPURL: server})
		require.NoError(t, err)
		require.Equal(t, want, chosen.MailFrom, server)
		require.True(t, chosen.NoBounces)
	}
}

func TestAMailboxThatIsTheFirstAdminsOrUnnamedIsRefused(t *testing.T) {
	settings := app.Settings{FirstAdmin: "ada+admin@example.com", SMTPURL: "smtp://ADA%40example.com:hunter2@box"}
	_, err := withSender(settings)
	require.ErrorContains(t, err, "signs in as ADA@example.com, the first admin")
	require.NotContains(t, err.Error(), "hunter2")

	settings.SMTPURL, settings.SMTPOAuthClientID = "smtp://box", "id"
	_, err = withSender(settings)
	require.ErrorContains(t, err, "give the mailbox")

	settings.MailFrom = "deals@example.com"
	chosen, err := withSender(settings)
	require.NoError(t, err)
	require.Equal(t, settings, chosen)
}
