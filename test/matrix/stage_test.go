package matrix_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"firmquote/internal/app"
	"firmquote/internal/core/policy"
	"firmquote/internal/platform/db"
	"firmquote/internal/sales/offer"
	. "firmquote/test/testkit/apptest"
)

// stage is a company with one of everything, under names and notes that are nearly as long as they may be.
// The role matrix, the garbage test and the accessibility test all play on it.
type stage struct {
	*World
	callers []*caller
	// author wrote every quote, and then handed the account to Rep.
	author       *Actor
	collaborator *Actor
	// standing fills in a route whose row has no subject of its own.
	standing vars
	// numbers are of the standing quotes, and links are all the signing links so far.
	numbers, links []string
	serial, days   int
}

// longName has a part that no browser would break by itself.
func longName(start string) string {
	return start + " " + strings.Repeat("Wolfeschlegelstein", 5) + strings.Repeat(" and Partners", 6)
}

var longNote = "See https://example.org/" + strings.Repeat("averylongpath", 20) + "\n" +
	strings.Repeat("They asked for our best price, twice. ", 15)

// stagePolicy lets a discount of 28% pass the margin rule, and one of 30% trip it.
func stagePolicy(d *policy.Document) {
	*d = policy.Default()
	d.Rules = append(
		d.Rules[:1],
		policy.Rule{ID: "margin", Measure: policy.Margin, Below: "41", Stage: 1, Approvers: []policy.Entry{{Role: policy.Finance}}},
	)
}

// outsideSystems is a CRM in which Rep owns every account, and a receiver of webhooks.
func outsideSystems(w http.ResponseWriter, _ *http.Request) {
	_, _ = io.WriteString(w, `{"results": [], "properties": {"hubspot_owner_id": "1"}, "email": "rep@example.com"}`)
}

func setStage(t *testing.T) *stage {
	outside := httptest.NewServer(http.HandlerFunc(outsideSystems))
	t.Cleanup(outside.Close)
	s := &stage{World: Start(t, func(s *app.Settings) {
		s.Connectors.HubSpotURL, s.Connectors.HubSpotToken = outside.URL, "token"
		s.Connectors.CRMIDField, s.Connectors.CRMSyncEvery = "customer_id", 0
		s.Notices.WebhookAllowedNetworks = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
	})}
	s.standing = vars{
		"outside": outside.URL, "customers": Customer, "connections": "owner", "number": "2", "revision": "1", "sku": "SEAT",
		"table": "signed-value", "address": s.Rep.Email, "name": longName("Terms"), "*": "app.css",
		"later": time.Now().AddDate(0, 0, 9).Format(time.DateOnly),
	}
	s.cast()
	s.keepRecords()
	s.connectERP()
	for _, subject := range []subject{aLogo, theFirstSeller, aPreApproval, aDelegation, anUpload, aWebhook} {
		s.standing = s.standing.with(subject(s))
	}
	s.writeStandingQuotes()
	s.settle()
	return s
}

func (s *stage) keepRecords() {
	s.Admin.Call("PUT", "/company", JSON{
		"name":     longName("Larkspur"),
		"address":  longName("Street"),
		"taxId":    longName("Tax"),
		"currency": "USD",
		"timeZone": "UTC",
		"color":    "#1f4fd8",
		"paper":    "A4",
	}).Want(200)
	s.Legal.Call("POST", "/legal-templates", JSON{"name": s.standing["name"], "body": longNote}).Want(201)
	s.Finance.PublishPolicy(stagePolicy)
	s.standing["price-lists"] = idIn(s.Finance.Call("POST", "/price-lists", JSON{"currency": "USD", "prices": []JSON{
		{
			"sku":         "SEAT",
			"name":        longName("Seat"),
			"description": longNote,
			"family":      longName("Licences"),
			"unitPrice":   "2950",
			"cost":        "1234.56",
		},
		{
			"sku":       strings.Repeat("SPARE", 12),
			"name":      "Spare",
			"unitPrice": "10",
			"billing":   "month",
			"tierMode":  "graduated",
			"tiers":     []JSON{{"from": "10", "unitPrice": "9"}},
		},
	}}).Want(201))
	s.Finance.Call("POST", "/price-lists",
		JSON{"currency": "USD", "name": longName("List"), "prices": []JSON{{"sku": "PART", "name": "Part", "unitPrice": "1"}}}).
		Want(201)
}

// writeStandingQuotes leaves a booking that is held, and a draft that has its margin approved and waits for a manager.
func (s *stage) writeStandingQuotes() {
	signed, q := aHeldBooking(s), s.write()
	q = s.Rep.Edit(q, Seats(120, "30"))
	s.Rep.Ask(q, JSON{"comment": longNote}).Want(201)
	s.Finance.Approve(q, JSON{"rule": "margin", "comment": longNote}).Want(201)
	s.Manager.Call("POST", q.Path()+"/comments", JSON{"comment": longNote}).Want(201)
	check := As[offer.Result](s.Rep.Send(q).Want(409))
	s.standing = s.standing.with(quoteVars(q), vars{"checkId": check.CheckID.String()})
	s.numbers = []string{signed["quoteNumber"], q.Number}
	s.keepCustomer(JSON{"taxNote": longNote}) // so that newer details exist
}

func (s *stage) keepCustomer(fields JSON) {
	fields["name"] = longName("Northwind")
	s.Finance.Call("PUT", "/customers/"+Customer, fields).Want(200)
}

func (s *stage) write(fields ...JSON) Quote {
	s.deliver() // a resend's check would ask the CRM, and hand the account back too early
	recipient := JSON{"name": longName("Bea"), "email": s.unique(strings.Repeat("buyer", 11)) + "@example.org"}
	s.keepCustomer(JSON{"address": longName("Road"), "contacts": []JSON{recipient}})
	s.lendAccount(s.author)
	q := s.author.Write(append([]JSON{{
		"recipient":    recipient,
		"customerNote": longNote,
		"internalNote": longNote,
		"deal":         longName("Deal"),
		"tags":         []string{strings.Repeat("w", 40)},
	}}, fields...)...)
	s.lendAccount(s.Rep)
	s.Rep.Invite(q, s.collaborator).Want(200)
	return q
}

// lendAccount goes round the use case, which would take the collaborator off every earlier quote.
func (s *stage) lendAccount(to *Actor) {
	s.SQL(`UPDATE customers SET owner_id = (SELECT id FROM users WHERE email = $1) WHERE id = $2`, to.Email, Customer)
}

func (s *stage) unique(start string) string {
	s.serial++
	return start + strconv.Itoa(s.serial)
}

// settle waits for the jobs that change records. Notices change none.
func (s *stage) settle() {
	Until(s.T, 0, func() (jobs int) {
		require.NoError(s.T, s.Store.Pool.QueryRow(s.T.Context(),
			`SELECT (SELECT count(*) FROM river_job WHERE state IN ('available', 'running') AND queue NOT LIKE 'notice%') +
				(SELECT count(*) FROM deliveries WHERE kind <> 'notice' AND due_at IS NOT NULL)`).Scan(&jobs))
		return jobs
	})
}

// deliver makes the tries that are due, which is quicker than waiting for a worker to find them.
func (s *stage) deliver() {
	Until(s.T, uuid.Nil, func() (due uuid.UUID) {
		err := s.Store.Pool.QueryRow(s.T.Context(), `SELECT id FROM deliveries WHERE kind <> 'notice' AND due_at IS NOT NULL`).Scan(&due)
		if !db.Missing(err) {
			require.NoError(s.T, err)
			require.NoError(s.T, s.Deliveries.Deliver(s.T.Context(), due))
		}
		return due
	})
}

func (s *stage) port() string {
	address, err := url.Parse(s.URL)
	require.NoError(s.T, err)
	return address.Port()
}
