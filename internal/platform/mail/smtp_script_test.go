package mail

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/http/httptest"
	"net/textproto"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

// A script gives a server's answers by verb, with "greeting" for its first words and "." for the final dot.
// An answer to a whole line comes before that to its verb.
type script map[string]string

const hangUp, silence = "hang up", "silence"

var usual = script{"greeting": "220 hello", "EHLO": "250-hello\r\n250 AUTH PLAIN", "AUTH": "235 welcome",
	"STARTTLS": "220 go on", "DATA": "354 go on", ".": "250 queued as 7", "QUIT": "221 bye"}

var note = Message{ID: "1", To: Address{Email: "buyer@example.com"}, Text: "Your price is 2,124.00 a seat\n"}

// serve plays the script once. The channel gives the verbs heard, when the conversation is over.
func (s script) serve(t *testing.T, scheme string) (*SMTP, <-chan []string) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	certified := httptest.NewTLSServer(nil) // for its certificate
	certified.Close()
	if scheme == "smtps" {
		listener = tls.NewListener(listener, certified.TLS)
	}
	heard := make(chan []string, 1)
	go func() {
		if conn, err := listener.Accept(); err == nil {
			defer conn.Close()
			heard <- s.play(t.Context(), conn, certified.TLS)
		}
	}()
	client, err := NewSMTP(scheme+"://user:hunter2@"+listener.Addr().String(), "quotes@example.com")
	require.NoError(t, err)
	client.tls.RootCAs = x509.NewCertPool()
	client.tls.RootCAs.AddCert(certified.Certificate())
	return client, heard
}

func (s script) play(ctx context.Context, conn net.Conn, config *tls.Config) (heard []string) {
	text := textproto.NewConn(conn)
	for verb, line := "greeting", ""; ; heard = append(heard, verb) {
		answer := cmp.Or(s[line], s[verb], usual[verb], "250 ok")
		if answer == silence {
			<-ctx.Done()
		}
		if answer == silence || answer == hangUp || text.PrintfLine("%s", answer) != nil {
			return heard
		}
		if verb == "STARTTLS" {
			text = textproto.NewConn(tls.Server(conn, config))
		}
		if strings.HasPrefix(answer, "354") {
			if s["body"] == hangUp {
				return heard
			}
			if _, err := text.ReadDotBytes(); err != nil {
				return heard
			}
			verb, line = ".", ""
			continue
		}
		var err error
		if line, err = text.ReadLine(); err != nil {
			return heard
		}
		verb, _, _ = strings.Cut(line, " ")
	}
}

func TestEachAnswerAtEachStep(t *testing.T) {
	for _, c := range []struct {
		verb, answer string
		want         Outcome
	}{
		{"greeting", "554 no service", NotNow}, {"greeting", hangUp, NotNow}, {"greeting", "HTTP/1.1 400", NotNow},
		{"AUTH", "535 bad password", NotNow}, {"AUTH", hangUp, NotNow},
		{"MAIL", "550 sender not verified", NotNow}, {"MAIL", hangUp, NotNow},
		{"RCPT", "451 later", NotNow}, {"RCPT", "550 no such user", Refused}, {"RCPT", "530 sign in first", NotNow},
		{"RCPT", hangUp, NotNow},
		{"DATA", "451 later", NotNow}, {"DATA", "554 no", Refused}, {"DATA", hangUp, NotNow},
		{".", "250 ok", Accepted}, {".", "251 forwarded", Accepted}, {".", "452 disk full", NotNow}, {".", "552 too big", Refused},
		{".", hangUp, Unknown}, {".", "garbled", Unknown}, {".", "399 what", Unknown},
		{"QUIT", hangUp, Accepted}, {"QUIT", "500 no", Accepted}, {"QUIT", silence, Accepted},
	} {
		client, _ := script{c.verb: c.answer}.serve(t, "smtp")
		result := client.Send(t.Context(), note)
		require.Equal(t, c.want, result.Outcome, "%s at %s: %s", c.answer, c.verb, result.Detail)
	}
}

func TestARefusalOfTheSenderIsTemporaryAtAnyStep(t *testing.T) {
	for answer, want := range map[string]Outcome{
		"550 5.4.5 Daily user sending limit exceeded":                                  NotNow,
		"554 5.2.252 SendAsDenied; a@example.com not allowed to send as b@example.com": NotNow,
		"550 5.7.60 SMTP; Client does not have permissions to send as this sender":     NotNow,
		"554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException": NotNow,
		"554 5.7.1 <buyer@example.com>: Relay access denied":                           NotNow,
		"550 relay not permitted":                                                    NotNow,
		"553 sorry, that domain isn't in my list of allowed rcpthosts":               NotNow,
		"553 5.7.1 <quotes@example.com>: Sender address rejected: not owned by user": NotNow,
		"554 Message rejected: Email address is not verified":                        NotNow,
		"550 5.1.1 <buyer@example.com>: User unknown in relay recipient table":       Refused,
		"550 <relay@example.com>: no such user at relay.example.com":                 Refused,
		"552 5.2.2 The email account that you tried to reach is over quota":          Refused,
		"552 5.3.4 Message size exceeds fixed limit":                                 Refused,
		"554 5.7.1 Message rejected as spam":                                         Refused,
	} {
		for _, verb := range []string{"RCPT", "DATA", "."} {
			client, _ := script{verb: answer}.serve(t, "smtp")
			require.Equal(t, want, client.Send(t.Context(), note).Outcome, "%s at %s", answer, verb)
		}
	}
}

func TestPingFailsOnAServerThatWillNotRelay(t *testing.T) {
	for _, refusing := range []script{
		{"MAIL": "550 sender not verified"}, {"RCPT": "454 4.7.1 Relay access denied"}, {"RCPT": "530 sign in first"}, {"RCPT": hangUp},
	} {
		client, heard := refusing.serve(t, "smtp")
		require.Error(t, client.Ping(t.Context()), refusing)
		require.NotContains(t, <-heard, "DATA")
	}
	client, _ := script{"RCPT": "556 5.1.10 Domain does not accept mail"}.serve(t, "smtp")
	require.NoError(t, client.Ping(t.Context()))
}

func TestABounceIsAskedToLeaveOutTheBody(t *testing.T) {
	for offered, wanted := range map[string]string{"DSN": " RET=HDRS", "PIPELINING": ""} {
		client, _ := script{
			"EHLO": "250-hello\r\n250 " + offered, "MAIL": "501 not as wanted", "MAIL FROM:<quotes@example.com>" + wanted: "250 ok",
		}.serve(t, "smtp")
		require.Equal(t, Accepted, client.Send(t.Context(), note).Outcome, offered)
	}
}

func TestNoBounceIsAskedForWhereNobodyChoseTheSender(t *testing.T) {
	for offered, wanted := range map[string]string{"DSN": " NOTIFY=NEVER", "PIPELINING": ""} {
		client, _ := script{
			"EHLO": "250-hello\r\n250 " + offered, "RCPT": "501 not as wanted", "RCPT TO:<" + note.To.Email + ">" + wanted: "250 ok",
		}.serve(t, "smtp")
		client.NoBounces = true
		require.Equal(t, Accepted, client.Send(t.Context(), note).Outcome, offered)
	}
}

func TestAConnectionCarriesTheNextMessage(t *testing.T) {
	client, heard := script{}.serve(t, "smtp")
	client.idle = make(chan *connection, 1)
	for range 2 {
		require.Equal(t, Accepted, client.Send(t.Context(), note).Outcome)
		client.idle <- <-client.idle // once it has been offered
	}
	(<-client.idle).quit()
	require.Equal(t, []string{"EHLO", "AUTH", "MAIL", "RCPT", "DATA", ".", "MAIL", "RCPT", "DATA", ".", "QUIT"}, <-heard)
}

func TestAConnectionThatWasClosedWhileIdleIsReplaced(t *testing.T) {
	other, _ := script{}.serve(t, "smtp")
	closed, err := other.connect(t.Context())
	require.NoError(t, err)
	closed.hangUp()

	client, _ := script{}.serve(t, "smtp")
	client.idle = make(chan *connection, 1)
	client.idle <- closed
	require.Equal(t, Accepted, client.Send(t.Context(), note).Outcome)
}

func TestSilenceIsUnknownOnlyAfterTheDot(t *testing.T) {
	for verb, want := range map[string]Outcome{"greeting": NotNow, "EHLO": NotNow, "RCPT": NotNow, "DATA": NotNow, ".": Unknown} {
		t.Run(verb, func(t *testing.T) {
			t.Parallel()
			client, _ := script{verb: silence}.serve(t, "smtp")
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
			defer cancel()
			result := client.Send(ctx, note)
			require.Equal(t, want, result.Outcome)
			require.Contains(t, result.Detail, "did not answer in time")
		})
	}
}

func TestAHangUpInsideTheMessageIsNotSent(t *testing.T) {
	client, _ := script{"body": hangUp}.serve(t, "smtp")
	large := note
	large.Attachments = []Attachment{{Filename: "large.pdf", Data: make([]byte, 16<<20)}} // more than a socket buffers
	require.Equal(t, NotNow, client.Send(t.Context(), large).Outcome)
}

func TestARefusedConnectionIsNotSent(t *testing.T) {
	closed := httptest.NewServer(nil)
	closed.Close()
	client, err := NewSMTP("smtp://"+closed.Listener.Addr().String(), "quotes@example.com")
	require.NoError(t, err)
	require.Equal(t, NotNow, client.Send(t.Context(), note).Outcome)
	require.ErrorContains(t, client.Ping(t.Context()), "connection refused")
}

func TestTLS(t *testing.T) {
	remote, err := NewSMTP("smtp://mail.example.com", "quotes@example.com")
	require.NoError(t, err)
	require.Equal(t, startTLS, remote.security)
	offersTLS := script{"EHLO": "250-hello\r\n250 STARTTLS"}

	client, heard := offersTLS.serve(t, "smtp")
	client.security = startTLS
	require.Equal(t, Result{Outcome: Accepted, Detail: "250 queued as 7"}, client.Send(t.Context(), note))
	require.Equal(t, []string{"EHLO", "STARTTLS", "EHLO", "AUTH", "MAIL", "RCPT", "DATA", ".", "QUIT"}, <-heard)

	client, heard = script{}.serve(t, "smtp")
	client.security = startTLS
	require.ErrorContains(t, client.Ping(t.Context()), "does not offer STARTTLS")
	require.Equal(t, []string{"EHLO"}, <-heard)

	client, heard = offersTLS.serve(t, "smtp")
	client.security, client.tls.RootCAs = startTLS, x509.NewCertPool()
	require.ErrorContains(t, client.Ping(t.Context()), "certificate")
	require.NotContains(t, <-heard, "AUTH")

	client, heard = script{}.serve(t, "smtps")
	require.NoError(t, client.Ping(t.Context()))
	require.Equal(t, []string{"EHLO", "AUTH", "MAIL", "RCPT", "QUIT"}, <-heard)
}

func TestDetailIsFitToStoreAndShow(t *testing.T) {
	echo := "554-spam \x00\xff <https://example.com/o/token> example.com/o/" + strings.Repeat("t", 43) +
		"\r\n554 hunter2 AHVzZXIAaHVudGVyMg== Your price is 2,124.00 a seat " + strings.Repeat("é", 1000)
	client, _ := script{".": echo}.serve(t, "smtp")
	detail := client.Send(t.Context(), note).Detail
	require.Equal(t, "554 spam \uFFFD"+strings.Repeat(" [removed]", 5)+" …", strings.ReplaceAll(detail, "é", ""))
	require.Equal(t, maxDetail, utf8.RuneCountInString(detail))
}
