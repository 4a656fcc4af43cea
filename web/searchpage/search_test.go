package searchpage_test

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/core/reason"
	"firmquote/internal/insight/dashboard"
	. "firmquote/test/testkit/apptest"
)

// found is the ids of the customers, and the numbers of the quotes and contracts.
func found(actor *Actor, words string) string {
	all := As[dashboard.Found](actor.Call("GET", "/search?q="+url.QueryEscape(words), nil).Want(200))
	var names []string
	for _, c := range all.Customers {
		names = append(names, c.ID)
	}
	for _, q := range all.Quotes {
		names = append(names, q.Number)
	}
	for _, c := range all.Contracts {
		names = append(names, c.Number)
	}
	return strings.Join(names, " ")
}

var hitLink = regexp.MustCompile(`class="search-hit" href="([^"]+)"`)

func links(actor *Actor, path string) (hrefs []string) {
	for _, link := range hitLink.FindAllStringSubmatch(string(actor.Open(path).Want(200).Body), -1) {
		hrefs = append(hrefs, link[1])
	}
	return hrefs
}

func TestASearchFindsOnlyWhatItsReaderMaySee(t *testing.T) {
	t.Parallel()
	w := Start(t)
	w.SellYearly()
	w.NewContract()
	w.Rep.Write()
	w.Organise()
	w.ManagersSee("their-people")
	const everything = "C-88 Q-1002 Q-1001 CT-1001"
	for actor, wanted := range map[*Actor]string{
		w.Rep: everything, w.Manager: everything, w.Auditor: everything,
		w.Rep2: "", w.Manager2: "C-88", w.Admin: "C-88", w.DealDesk: "Q-1002",
	} {
		require.Equal(t, wanted, found(actor, "NORTHWIND"), actor.Key)
		for _, path := range []string{"/search?q=northwind", "/search/suggestions?q=northwind"} {
			hrefs := links(actor, path)
			require.Len(t, hrefs, len(strings.Fields(wanted)), actor.Key)
			for _, href := range hrefs {
				actor.Open(href).Want(200)
			}
		}
		byNumber := ""
		if wanted == everything {
			byNumber = "Q-1001 CT-1001"
		}
		require.Equal(t, byNumber, found(actor, "1001"), actor.Key)
	}
	require.Equal(t, "CT-1001", found(w.Rep, "ct 1001"))
	require.Equal(t, "Q-1002 Q-1001", found(w.Rep, "seat"))

	w.Finance.Assign(Customer, w.Rep2)
	require.Equal(t, "Q-1002 Q-1001 CT-1001", found(w.Rep, "northwind"), "a former owner keeps what they wrote")
	require.Equal(t, everything, found(w.Rep2, "northwind"))
}

func TestASearchFindsTheReadersOwnPages(t *testing.T) {
	t.Parallel()
	w := Start(t)
	require.Equal(t, []string{"/webhooks"}, links(w.Admin, "/search?q=webh"))
	require.Contains(t, links(w.Admin, "/search?q=settings"), "/users")
	require.Empty(t, links(w.Rep, "/search?q=webh"))
	require.Equal(t, []string{"/quotes/new"}, links(w.Rep, "/search?q=new+q"))
	require.Equal(t, []string{"/price-lists"}, links(w.Rep, "/search?q=price+list"))
	require.Equal(t, []string{"/reports/bookings"}, links(w.Rep, "/search?q=bookings"))
	require.Empty(t, links(w.Admin, "/search?q=bookings"))
	for _, actor := range []*Actor{w.Rep, w.DealDesk, w.Legal, w.Admin, w.Auditor} {
		for _, href := range links(actor, "/search/suggestions") {
			require.Less(t, actor.Open(href).Status, 400, "%s: %s", actor.Key, href)
		}
	}
}

func TestANumberComesBeforeNewerQuotesThatMentionIt(t *testing.T) {
	t.Parallel()
	w := Start(t)
	wanted := w.Rep.Write()
	for i := range 7 {
		w.Rep.Write(JSON{"deal": fmt.Sprintf("1001-%d", i)})
	}
	hrefs := links(w.Rep, "/search?q=1001")
	require.Equal(t, wanted.Path(), hrefs[0])
	require.Equal(t, []string{"/quotes?q=1001"}, hrefs[6:])
}

func TestASearchKeepsToItsLimitsAndToEmployees(t *testing.T) {
	t.Parallel()
	w := Start(t)
	for _, words := range []string{strings.Repeat("a", 201), strings.Repeat("a+", 11), "%00"} {
		w.Rep.Call("GET", "/search?q="+words, nil).WantReason(reason.Invalid)
		w.Rep.Open("/search?q=" + words).WantReason(reason.Invalid)
	}
	w.Rep.Open("/search/suggestions?q=" + strings.Repeat("a+", 11)).Want(200).WantText("at most 10 words")
	w.Finance.Call("PUT", "/customers/X", JSON{"name": "<b>Bold</b>", "owner": w.Rep.Email}).Want(201)
	require.Contains(t, string(w.Rep.Open("/search/suggestions?q=bold").Body), "&lt;b&gt;Bold")
	require.Empty(t, found(w.Rep, "%"))

	link := w.Rep.Deliver(w.Rep.Write(Seats(1, "0")))
	require.NotContains(t, string(w.Rep.Open(link).Want(200).Body), "search")
}

func TestACustomerIsFoundByAContactUntilTheyAreErased(t *testing.T) {
	t.Parallel()
	w := Start(t)
	contacts := []JSON{{"name": "Zoë Quill", "email": "zq@forge.example"}, {"name": "Omar Reed", "email": "omar@forge.example"}}
	w.Finance.Call("PUT", "/customers/S", JSON{"name": "Smith & Sons", "owner": w.Rep.Email, "contacts": contacts}).Want(201)
	for _, words := range []string{"quill zoe", "ZQ@forge.example", "forge.example", "zoe smith", "Smith and Sons"} {
		require.Equal(t, "S", found(w.Rep, words), words)
		require.Empty(t, found(w.Rep2, words), words)
		w.Rep.Open("/customers?q=" + url.QueryEscape(words)).WantText("Smith & Sons")
	}
	require.Empty(t, found(w.Rep, "zoe reed"), "those are two people")

	w.Finance.Call("PUT", "/customers/Z", JSON{"name": "Zephyr Quills", "owner": w.Rep.Email}).Want(201)
	require.Equal(t, "Z S", found(w.Rep, "quill"), "a customer's own name comes first")

	require.Less(t, w.Admin.Erase("zq@forge.example").Status, 300)
	require.Empty(t, found(w.Admin, "zoe"))
	require.Empty(t, found(w.Admin, "zq@forge"))
	require.Equal(t, "S", found(w.Admin, "omar"))
}

func TestAWordThatVeryManyContactsHaveFindsThemAll(t *testing.T) {
	t.Parallel()
	w := Start(t)
	w.SQL(`INSERT INTO customers (id, name, search_text) SELECT 'M' || i, 'Many', 'many' FROM generate_series(1, 1100) i`)
	w.SQL(`INSERT INTO contacts (customer_id, email, name, search_text)
		SELECT 'M' || i, 'p' || i || '@common.example', '', 'p' || i || '@common.example' FROM generate_series(1, 1100) i`)
	require.Equal(t, "M1100", found(w.Admin, "common.example p1100"))
}

func TestADealIsFoundByItsPurchaseOrderOrItsInvoice(t *testing.T) {
	t.Parallel()
	w := Start(t)
	q := w.Rep.Write(Seats(1, "0"))
	w.Rep.Deliver(q)
	w.Rep.RecordPaper(q, JSON{"purchaseOrder": "PO-88213"}).Want(201)
	require.Equal(t, q.Number, found(w.Rep, "po 88213"), "while the paper waits")
	w.Finance.ConfirmPaper(q).Want(200)
	q = w.AwaitBooking(q, "booked")
	require.Equal(t, q.Number, found(w.Rep, "PO-88213"))
	require.Empty(t, found(w.Rep2, "PO-88213"))

	path := ContractPath(q.ContractID) + "/invoices/INV-2031-0042"
	w.Finance.Call("PUT", path, JSON{"date": DayOf(q, 0), "net": "10"}).Want(201)
	for _, words := range []string{"inv-2031-0042", " #0042 "} {
		require.Equal(t, "CT-1001", found(w.Finance, words), words)
		require.Equal(t, "CT-1001", found(w.Auditor, words), words)
		require.Empty(t, found(w.Rep, words), "a rep sees no invoices")
	}
	w.Finance.Open("/search?q=0042").WantText("CT-1001 · Invoice INV-2031-0042")
	require.Empty(t, found(w.Finance, "INV-2031-0043"))
	w.WantSound()
}
