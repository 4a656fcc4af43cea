package mail

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"

	"firmquote/internal/core/loopback"
)

// SMTP sends one message at a time over each connection, so that one message's result never clouds another's.
type SMTP struct {
	// NoBounces asks servers to return nothing to the sender. Set it before the first Send.
	NoBounces bool

	host, port     string
	security       security
	tls            *tls.Config
	user, password string
	// tokens is set in place of a password.
	tokens *tokens
	from   *netmail.Address
	// idle hands a connection that has just carried a message to the next Send.
	idle chan *connection
}

type security int

const (
	plain security = iota
	startTLS
	implicitTLS
)

var errServerURL = errors.New("the mail server's URL must look like smtp://user:password@host:587 or " +
	"smtps://user:password@host:465, with any / ? # or % in the password percent-encoded")

// NewSMTP takes smtp://[user:password@]host[:port], which needs STARTTLS except on loopback, or smtps://.
func NewSMTP(rawURL, from string) (*SMTP, error) {
	s, err := parseServer(rawURL, from)
	if err != nil {
		return nil, err
	}
	if (s.user == "") != (s.password == "") {
		return nil, errors.New("the mail server's URL needs both a user and a password, or neither")
	}
	return s, nil
}

// NewSMTPWithOAuth signs in by XOAUTH2, always over TLS. The URL's user is the mailbox, which is the From address if it has none.
func NewSMTPWithOAuth(rawURL, from string, credentials OAuth) (*SMTP, error) {
	s, err := parseServer(rawURL, from)
	if err != nil {
		return nil, err
	}
	if s.password != "" {
		return nil, errors.New("with OAuth, the mail server's URL takes no password")
	}
	if s.security == plain {
		s.security = startTLS
	}
	s.user = cmp.Or(s.user, s.from.Address)
	if s.tokens, err = credentials.tokens(); err != nil {
		return nil, err
	}
	return s, nil
}

func parseServer(rawURL, from string) (*SMTP, error) {
	// The parser's own error would quote the password.
	u, err := url.Parse(rawURL)
	if err != nil {
		return nil, errServerURL
	}
	if u.Scheme != "smtp" && u.Scheme != "smtps" || u.Hostname() == "" || strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment != "" {
		return nil, errServerURL
	}
	s := &SMTP{host: u.Hostname(), port: "587", user: u.User.Username(), idle: make(chan *connection)}
	s.tls = &tls.Config{ServerName: s.host, MinVersion: tls.VersionTLS12, ClientSessionCache: tls.NewLRUClientSessionCache(1)}
	switch {
	case u.Scheme == "smtps":
		s.security, s.port = implicitTLS, "465"
	case !loopback.Is(s.host):
		s.security = startTLS
	}
	if u.Port() != "" {
		s.port = u.Port()
	}
	if _, err := strconv.ParseUint(s.port, 10, 16); err != nil {
		return nil, errors.New("the mail server's port must be a number up to 65535")
	}
	s.password, _ = u.User.Password()
	if s.from, err = parseFrom(from); err != nil {
		return nil, err
	}
	return s, nil
}

// secrets are what a server might quote back.
func (s *SMTP) secrets() []string {
	if s.tokens != nil {
		return s.tokens.secrets(s.user)
	}
	if s.user == "" {
		return nil
	}
	encode := base64.StdEncoding.EncodeToString
	return []string{encode([]byte("\x00" + s.user + "\x00" + s.password)), encode([]byte(s.password)), s.password}
}

// DedupWindow is zero: a message sent twice over SMTP arrives twice.
func (*SMTP) DedupWindow() time.Duration { return 0 }

// Ping goes as far as naming an outside recipient, which shows whether the server will relay, and sends nothing.
func (s *SMTP) Ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err := s.ping(ctx); err != nil {
		return errors.New(detail(explain(ctx, err), s.secrets()))
	}
	return nil
}

func (s *SMTP) ping(ctx context.Context) error {
	c, err := s.connect(ctx)
	if err != nil {
		return err
	}
	defer c.quit()
	if err := c.nameSender(s.from.Address, !isASCII(s.from.Address)); err != nil {
		return err
	}
	// The domain is reserved and takes no mail, so a server that will relay may still refuse the mailbox.
	err = c.Rcpt("<postmaster@example.net>")
	if err == nil {
		return nil
	}
	if replyCode(err) == 0 || refusesSender(err) {
		return fmt.Errorf("naming an outside recipient: %w", err)
	}
	return nil
}

// Send makes one attempt.
func (s *SMTP) Send(ctx context.Context, m Message) Result {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	outcome, words := s.send(ctx, m)
	return m.result(outcome, words, s.secrets())
}

func (s *SMTP) send(ctx context.Context, m Message) (Outcome, string) {
	h, err := m.headers(s.from)
	if err != nil {
		return Refused, err.Error()
	}
	encoded, err := m.encode(h)
	if err != nil {
		return Refused, err.Error()
	}
	c, err := s.begin(ctx, h.from.Address, !isASCII(h.from.Address+h.to.Address))
	if errors.Is(err, errOnlyASCII) {
		return Refused, err.Error()
	}
	if err != nil { // a refusal of the sender is the operator's to fix, whatever its code
		return NotNow, explain(ctx, err)
	}
	outcome, words := c.transmit(ctx, h.to.Address, encoded)
	if outcome == Accepted && c.detach() {
		go s.offerForReuse(c)
	} else {
		c.quit()
	}
	return outcome, words
}

// begin returns a connection on which the server has accepted the sender.
func (s *SMTP) begin(ctx context.Context, from string, international bool) (*connection, error) {
	select {
	case c := <-s.idle:
		c.attach(ctx)
		if err := c.nameSender(from, international); err == nil {
			return c, nil
		}
		c.hangUp() // the server has closed it, or takes only so many messages on one
	default:
	}
	c, err := s.connect(ctx)
	if err != nil {
		return nil, err
	}
	if err := c.nameSender(from, international); err != nil {
		c.quit()
		return nil, err
	}
	return c, nil
}

// offerForReuse spares the next message a new connection, with its TLS handshake and sign-in.
func (s *SMTP) offerForReuse(c *connection) {
	select {
	case s.idle <- c:
	case <-time.After(idleLife):
		c.quit()
	}
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

func (s *SMTP) address() string { return net.JoinHostPort(s.host, s.port) }
