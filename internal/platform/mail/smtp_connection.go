package mail

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/textproto"
	"slices"
	"strings"
	"time"

	"github.com/wneessen/go-mail/smtp"
)

const (
	// quitWait bounds the farewell, whose answer changes nothing.
	quitWait = 250 * time.Millisecond
	// idleLife is how long a connection waits for another message.
	idleLife = 2 * time.Second
)

var errOnlyASCII = errors.New("the mail server does not take addresses with characters outside ASCII")

type connection struct {
	*smtp.Client
	socket net.Conn
	// detach undoes attach, and reports whether the connection is still open.
	detach func() bool
}

// attach cuts the connection when the context ends.
func (c *connection) attach(ctx context.Context) { c.detach = context.AfterFunc(ctx, c.hangUp) }

// connect returns a connection that is ready for a message, and is cut when ctx ends.
func (s *SMTP) connect(ctx context.Context) (*connection, error) {
	socket, err := new(net.Dialer).DialContext(ctx, "tcp", s.address())
	if err != nil {
		return nil, fmt.Errorf("connecting: %w", err)
	}
	c := &connection{socket: socket}
	c.attach(ctx)
	if err := s.greet(ctx, c); err != nil {
		c.hangUp()
		return nil, err
	}
	if s.NoBounces {
		c.SetDSNRcptNotifyOption("NEVER")
	}
	return c, nil
}

func (s *SMTP) greet(ctx context.Context, c *connection) (err error) {
	stream := c.socket
	if s.security == implicitTLS {
		stream = tls.Client(stream, s.tls)
	}
	if c.Client, err = smtp.NewClient(stream, s.host); err != nil {
		return fmt.Errorf("waiting for the greeting: %w", err)
	}
	if err := c.Hello(domainOf(s.from)); err != nil {
		return fmt.Errorf("saying hello: %w", err)
	}
	if s.security == startTLS {
		if offered, _ := c.Extension("STARTTLS"); !offered {
			return errors.New("the mail server does not offer STARTTLS, and mail is never sent over a network unencrypted")
		}
		if err := c.StartTLS(s.tls); err != nil {
			return fmt.Errorf("starting TLS: %w", err)
		}
	}
	if s.tokens != nil {
		return s.tokens.signIn(ctx, c, s.user)
	}
	if s.user == "" {
		return nil
	}
	// The library need not insist on TLS: a connection without it is on loopback.
	auth := smtp.PlainAuth("", s.user, s.password, s.host, true)
	_, offered := c.Extension("AUTH")
	if ways := strings.Fields(strings.ToUpper(offered)); slices.Contains(ways, "LOGIN") && !slices.Contains(ways, "PLAIN") {
		auth = smtp.LoginAuth(s.user, s.password, s.host, true)
	}
	if err := c.Auth(auth); err != nil {
		return fmt.Errorf("signing in: %w", err)
	}
	return nil
}

func (c *connection) nameSender(address string, international bool) error {
	if offered, _ := c.Extension("SMTPUTF8"); international && !offered {
		return errOnlyASCII
	}
	// Asking for SMTPUTF8 without need makes a relay bounce the message at a server that lacks it.
	c.SkipSMTPUTF8(!international)
	// Staff may read the sender's mailbox, so a bounce should not bring back the body with its link or code.
	c.SetDSNMailReturnOption("HDRS")
	if err := c.Mail("<" + address + ">"); err != nil {
		return fmt.Errorf("naming the sender: %w", err)
	}
	return nil
}

func (c *connection) transmit(ctx context.Context, to string, message []byte) (Outcome, string) {
	if err := c.Rcpt("<" + to + ">"); err != nil {
		return notSent(err), explain(ctx, err)
	}
	body, err := c.Data()
	if err != nil {
		return notSent(err), explain(ctx, err)
	}
	if _, err = body.Write(message); err == nil {
		err = c.Text.W.Flush()
	}
	if err != nil {
		c.hangUp()
		return NotNow, explain(ctx, fmt.Errorf("writing the message: %w", err))
	}

	// Close writes the final dot. From here on, only the server's answer can say that it has not kept the message.
	err = body.Close()
	switch code := replyCode(err); {
	case err == nil:
		return Accepted, "250 " + lastAnswer(body)
	case code/100 == 2:
		return Accepted, explain(ctx, err)
	case code/100 == 4 || code/100 == 5:
		return notSent(err), explain(ctx, err)
	default:
		return Unknown, "the whole message was sent, then " + explain(ctx, err)
	}
}

func (c *connection) hangUp() { _ = c.socket.Close() }

func (c *connection) quit() {
	_ = c.socket.SetDeadline(time.Now().Add(quitWait))
	_ = c.Quit()
	c.hangUp()
}

// lastAnswer is what the server said on taking the message, often with its queue id.
func lastAnswer(body io.WriteCloser) string {
	if closer, ok := body.(*smtp.DataCloser); ok {
		return closer.ServerResponse()
	}
	return ""
}

// explain words an error for a person: a connection that we cut ourselves is no fault of the network.
func explain(ctx context.Context, err error) string {
	if reply, ok := errors.AsType[*textproto.Error](err); ok {
		return strings.Replace(err.Error(), reply.Error(), fmt.Sprintf("%d %s", reply.Code, reply.Msg), 1)
	}
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return "the server did not answer in time"
	case ctx.Err() != nil:
		return "the try was interrupted before the server answered"
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return "the server hung up without an answer"
	default:
		return err.Error()
	}
}
