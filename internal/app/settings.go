package app

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"firmquote/internal/auth"
	"firmquote/internal/core/loopback"
	"firmquote/internal/core/policy"
	"firmquote/internal/org/installation"
	"firmquote/internal/platform/mail"
)

const shortestSecretKey = 32

// Settings are the flags of serve. Each is also a FIRMQUOTE_* variable.
//
//nolint:lll // a struct tag cannot be wrapped
type Settings struct {
	DatabaseURL string `help:"PostgreSQL 15 or later, like postgres://user:password@host/name." placeholder:"URL"`
	DirectURL   string `name:"direct-database-url" help:"The same database with no PgBouncer between, for migrations and jobs." placeholder:"URL"`
	Migrate     bool   `help:"Bring the schema up to date at the start." default:"true" negatable:""`
	SecretKey   string `help:"At least 32 random characters, the same in every process. It makes signing links and encrypts stored secrets." placeholder:"KEY"`

	Listen         string         `help:"Address to serve on." default:"127.0.0.1:8080" group:"Serving"`
	BaseURL        string         `help:"Where employees reach Firmquote. https, except on loopback." placeholder:"URL" group:"Serving"`
	PublicListen   string         `help:"A second address that serves only the customers' pages." placeholder:"ADDRESS" group:"Serving"`
	PublicURL      string         `help:"Where customers reach their pages, if not at the base URL." placeholder:"URL" group:"Serving"`
	MetricsListen  string         `help:"An address that serves Prometheus metrics, with no sign-in." placeholder:"ADDRESS" group:"Serving"`
	LogLevel       slog.Level     `help:"debug, info, warn or error. At info each request is logged." default:"${logLevel=info}" placeholder:"LEVEL" group:"Serving"`
	TrustedProxies []netip.Prefix `help:"Networks whose X-Forwarded-For is believed, like 10.0.0.0/8." placeholder:"CIDR" group:"Serving"`
	LinkRate       int            `help:"Requests a minute that one address may make to the customers' pages, in each process. 0 is no limit." default:"300" group:"Serving"`

	OIDCIssuer       string            `name:"oidc-issuer" help:"The sign-in provider's issuer. It must allow the redirect BASE-URL/auth/callback. With none, people sign in with passkeys." placeholder:"URL" group:"Sign-in"`
	OIDCClientID     string            `name:"oidc-client-id" help:"Firmquote's client id at the provider." placeholder:"ID" group:"Sign-in"`
	OIDCClientSecret string            `name:"oidc-client-secret" help:"Its client secret." placeholder:"SECRET" group:"Sign-in"`
	OIDCScopes       []string          `name:"oidc-scopes" help:"Scopes to ask for besides openid, email and profile." placeholder:"SCOPE" group:"Sign-in"`
	OIDCTrustEmails  bool              `name:"oidc-trust-emails" help:"Take the provider's addresses as verified, whatever it says of them." group:"Sign-in"`
	OIDCGroupsClaim  string            `name:"oidc-groups-claim" help:"The claim that lists a user's groups." default:"groups" group:"Sign-in"`
	OIDCGroupRoles   map[string]string `name:"oidc-group-roles" help:"Roles that groups give, like 'Sales=rep;Finance=finance,auditor'." placeholder:"GROUP=ROLES" group:"Sign-in"`
	FirstAdmin       string            `help:"The first user's address. They start as admin and finance. Needed while there is no user, and in a pilot with no --mail-from." placeholder:"ADDRESS" group:"Sign-in"`
	SignInIdle       time.Duration     `help:"A sign-in ends after this long without use." default:"8h" group:"Sign-in"`
	SignInLimit      time.Duration     `help:"A sign-in ends after this long in any case." default:"24h" group:"Sign-in"`

	MailFrom     string `help:"The address that mail comes from. A pilot's default is at the domain of --first-admin." placeholder:"ADDRESS" group:"Mail"`
	SMTPURL      string `name:"smtp-url" help:"smtp://user:password@host:587 or smtps://. TLS is required off loopback." placeholder:"URL" group:"Mail"`
	ResendAPIKey string `name:"resend-api-key" help:"Send through Resend in place of SMTP." placeholder:"KEY" group:"Mail"`
	ResendURL    string `help:"Resend's API, if not its own address." placeholder:"URL" group:"Mail"`

	ResendWebhookSecret   string `help:"The signing secret of a Resend webhook that posts bounces to PUBLIC-URL/webhooks/resend." placeholder:"SECRET" group:"Mail"`
	SMTPOAuthTenant       string `name:"smtp-oauth-tenant" help:"Sign in to the mail server by XOAUTH2, with a token from this Microsoft 365 directory." placeholder:"ID" group:"Mail"`
	SMTPOAuthClientID     string `name:"smtp-oauth-client-id" help:"The application's client id, for XOAUTH2." placeholder:"ID" group:"Mail"`
	SMTPOAuthClientSecret string `name:"smtp-oauth-client-secret" help:"Its client secret." placeholder:"SECRET" group:"Mail"`
	SMTPOAuthTokenURL     string `name:"smtp-oauth-token-url" help:"Where tokens come from, in place of a tenant." placeholder:"URL" group:"Mail"`
	SMTPOAuthScope        string `name:"smtp-oauth-scope" help:"The token's scope, if not Exchange Online's." placeholder:"SCOPE" group:"Mail"`

	SealCertificate string `help:"A PEM file with the certificate that seals signed copies, then its issuers'. Without it Firmquote makes its own." placeholder:"FILE" group:"Seal"`
	SealKey         string `help:"A PEM file with that certificate's private key, RSA or ECDSA." placeholder:"FILE" group:"Seal"`

	Witness []string `help:"A C2SP witness that is to cosign the ledger's checkpoints: its address, then its verifier key. May be repeated." placeholder:"URL=KEY" group:"Ledger"`

	Connectors ConnectorSettings `embed:"" group:"ERP and CRM"`
	Notices    NoticeSettings    `embed:"" group:"Webhooks"`

	// Version and Demo are set by the program, never by a flag.
	Version string `kong:"-"`
	Demo    bool   `kong:"-"`
	// NoBounces is set where nobody chose MailFrom, and so nobody knows who reads it.
	NoBounces bool `kong:"-"`
}

func (s Settings) directURL() string { return cmp.Or(s.DirectURL, s.DatabaseURL) }

func (s Settings) keys() installation.Keys {
	return installation.Keys{Current: s.SecretKey, Old: s.Notices.OldSecretKey}
}

// check reports every missing or unsafe setting at once, by its flag.
func (s Settings) check() error {
	var faults []error
	fault := func(wrong bool, format string, args ...any) {
		if wrong {
			faults = append(faults, fmt.Errorf(format, args...))
		}
	}
	fault(s.DatabaseURL == "", "--database-url is required, or --data for a pilot")
	fault(s.BaseURL == "", "--base-url is required")
	fault(s.MailFrom == "", "--mail-from is required, unless a pilot is given --first-admin")
	fault(len(s.SecretKey) < shortestSecretKey,
		"--secret-key needs at least %d random characters; make one with: openssl rand -base64 32", shortestSecretKey)
	fault((s.SMTPURL == "") == (s.ResendAPIKey == ""), "give one of --smtp-url and --resend-api-key")
	fault(s.SMTPURL == "" && s.smtpOAuth() != mail.OAuth{}, "the --smtp-oauth settings need --smtp-url")
	fault(s.ResendWebhookSecret != "" && s.ResendAPIKey == "", "--resend-webhook-secret needs --resend-api-key")
	fault((s.SealCertificate == "") != (s.SealKey == ""), "give both --seal-certificate and --seal-key, or neither")
	fault(s.PublicListen != "" && s.PublicURL == "", "--public-listen needs --public-url, which is where the links in offers lead")
	fault(s.SignInIdle < time.Minute || s.SignInLimit < time.Minute, "--sign-in-idle and --sign-in-limit must be at least 1m")
	fault(s.LinkRate < 0, "--link-rate cannot be negative")
	faults = append(faults, s.checkSignIn()...)
	_, rolesErr := s.groupRoles()
	_, witnessErr := s.witnesses()
	return errors.Join(append(faults, rolesErr, witnessErr,
		checkURL("--base-url", s.BaseURL, false), checkURL("--public-url", s.PublicURL, false),
		checkURL("--oidc-issuer", s.OIDCIssuer, true))...)
}

func checkURL(flag, raw string, mayHavePath bool) error {
	parsed, err := url.Parse(raw)
	switch {
	case raw == "":
		return nil
	case err != nil || parsed.Host == "" || parsed.User != nil || parsed.RawQuery != "" || parsed.Fragment != "":
		return fmt.Errorf("%s must look like https://quotes.example.com", flag)
	case parsed.Scheme != "https" && (parsed.Scheme != "http" || !loopback.Is(parsed.Hostname())):
		return fmt.Errorf("%s must use https, except on loopback", flag)
	case !mayHavePath && strings.Trim(parsed.Path, "/") != "":
		return fmt.Errorf("%s cannot have a path: give Firmquote a host name of its own", flag)
	}
	return nil
}

func (s Settings) signIn() auth.Config {
	groupRoles, _ := s.groupRoles() // check has passed
	return auth.Config{
		BaseURL: s.BaseURL, Issuer: s.OIDCIssuer, ClientID: s.OIDCClientID, ClientSecret: s.OIDCClientSecret,
		TrustEmails: s.OIDCTrustEmails, GroupsClaim: s.OIDCGroupsClaim, GroupRoles: groupRoles, Scopes: s.OIDCScopes,
		IdleLimit: s.SignInIdle, AbsoluteLimit: s.SignInLimit, SecretKey: []byte(s.SecretKey),
	}
}

func (s Settings) groupRoles() (map[string][]policy.Role, error) {
	mapped := map[string][]policy.Role{}
	for group, names := range s.OIDCGroupRoles {
		for name := range strings.SplitSeq(names, ",") {
			role := policy.Role(strings.ToLower(strings.TrimSpace(name)))
			if !slices.Contains(policy.Roles, role) {
				return nil, fmt.Errorf("--oidc-group-roles gives %q the role %q; the roles are %v", group, name, policy.Roles)
			}
			mapped[strings.TrimSpace(group)] = append(mapped[strings.TrimSpace(group)], role)
		}
	}
	return mapped, nil
}
