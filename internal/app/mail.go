package app

import (
	"fmt"
	"io"
	"net/http"

	"firmquote/internal/api"
	"firmquote/internal/core/reason"
	"firmquote/internal/integration/connect"
	"firmquote/internal/platform/mail"
)

// bouncePath is where Resend posts its events.
const bouncePath = "/webhooks/resend"

const maxBounceBytes = 256 << 10

func (s Settings) smtpOAuth() mail.OAuth {
	return mail.OAuth{
		Tenant: s.SMTPOAuthTenant, TokenURL: s.SMTPOAuthTokenURL, Scope: s.SMTPOAuthScope,
		ClientID: s.SMTPOAuthClientID, ClientSecret: s.SMTPOAuthClientSecret,
	}
}

func (a *App) chooseMail() (err error) {
	s := a.settings
	var flags, advice string
	switch {
	case s.SMTPURL == "":
		flags = "--resend-api-key and --mail-from"
		a.mail, err = mail.NewResend(s.ResendURL, s.ResendAPIKey, s.MailFrom)
	case s.smtpOAuth() != mail.OAuth{}:
		flags = "--smtp-url, --mail-from and the --smtp-oauth settings"
		advice = " In Microsoft 365 the client secret must not have expired, and the application needs the permission SMTP.SendAsApp " +
			"with an admin's consent, a service principal in Exchange, and full access to a mailbox that has SMTP AUTH turned on."
		a.mail, err = mail.NewSMTPWithOAuth(s.SMTPURL, s.MailFrom, s.smtpOAuth())
	default:
		flags = "--smtp-url and --mail-from"
		advice = " If the server no longer takes passwords, as in Microsoft 365, use the --smtp-oauth settings."
		a.mail, err = mail.NewSMTP(s.SMTPURL, s.MailFrom)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", flags, err)
	}
	if server, isSMTP := a.mail.(*mail.SMTP); isSMTP {
		server.NoBounces = s.NoBounces
	}
	a.probes = append(a.probes, connect.Probe{
		Name: "Mail", Ping: a.mail.Ping,
		Advice: "Check " + flags + ", that this machine may reach the mail server, " +
			"and that it may send from that address to outsiders." + advice,
	})
	if s.ResendWebhookSecret == "" {
		return nil
	}
	if a.resendWebhook, err = mail.NewResendWebhook(s.ResendWebhookSecret); err != nil {
		return fmt.Errorf("--resend-webhook-secret: %w", err)
	}
	return nil
}

// receiveBounce serves Resend's webhook. Resend repeats an event until it gets a 200.
func (a *App) receiveBounce(w http.ResponseWriter, r *http.Request) {
	if err := a.readBounce(r); err != nil {
		api.Refuse(w, r, err)
	}
}

func (a *App) readBounce(r *http.Request) error {
	body, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, maxBounceBytes))
	if err != nil {
		return reason.Malformed.Errf("The event could not be read, or is larger than 256 KiB.")
	}
	bounce, err := a.resendWebhook.Read(r.Header, body)
	if err != nil || bounce == nil {
		return err
	}
	return a.Deliveries.Bounce(r.Context(), *bounce)
}
