package pilot

import (
	"errors"
	"fmt"
	"net/url"
	"strings"

	"firmquote/internal/app"
	"firmquote/internal/core/clean"
)

// unreadName is unlikely to be a mailbox already, as a plain no-reply may be.
const unreadName = "no-reply-quotes"

// withSender chooses an address at the first admin's domain that is not theirs, since a bounce or a reply can quote a link or a code.
// A relay takes any address of a domain that it knows, but a mailbox provider only the one that has signed in.
func withSender(settings app.Settings) (app.Settings, error) {
	if settings.MailFrom != "" || settings.FirstAdmin == "" {
		return settings, nil
	}
	admin, err := clean.Email(settings.FirstAdmin)
	if err != nil {
		return settings, fmt.Errorf("--first-admin: %w", err)
	}
	login := smtpUser(settings.SMTPURL)
	adminName, domain := mailbox(admin)
	loginName, loginDomain := mailbox(login)
	signsInByOAuth := settings.SMTPOAuthClientID != ""
	switch {
	case loginName == adminName && loginDomain == domain:
		return settings, fmt.Errorf("--smtp-url signs in as %s, the first admin, whose mailbox would get signing links and codes "+
			"in its bounces and sent mail. Sign in with a mailbox that no employee reads, or, if the server is a relay "+
			"that keeps no mailbox, give --mail-from", login)
	case signsInByOAuth && loginDomain == "":
		return settings, errors.New("with the --smtp-oauth settings, give the mailbox to sign in to as --mail-from")
	case signsInByOAuth, loginDomain == domain:
		settings.MailFrom = login
	default:
		settings.MailFrom = unreadName + "@" + domain
	}
	settings.NoBounces = true
	return settings, nil
}

// smtpUser is "" for a URL that cannot be read, which the check of the settings reports.
func smtpUser(serverURL string) string {
	parsed, err := url.Parse(serverURL)
	if err != nil {
		return ""
	}
	return parsed.User.Username()
}

// mailbox leaves out a +tag, which leads to the same reader.
func mailbox(address string) (name, domain string) {
	name, domain, _ = strings.Cut(strings.ToLower(address), "@")
	name, _, _ = strings.Cut(name, "+")
	return name, domain
}
