package quote_test

import (
	"encoding/json"
	"maps"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"firmquote/internal/api"
	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	"firmquote/internal/insight/audit"
	"firmquote/internal/org/catalog"
	"firmquote/internal/sales/quote"
	. "firmquote/test/testkit/apptest"
)

const pastTheGrace = 32 * 24 * time.Hour

func seatPriced(price string, more ...JSON) JSON {
	seat := JSON{"sku": "SEAT", "name": "Seat", "unitPrice": price}
	for _, fields := range more {
		maps.Copy(seat, fields)
	}
	return seat
}

func priceSeat(w *World, price string, more ...JSON) {
	w.T.Helper()
	w.Finance.PublishPrices("USD", seatPriced(price, more...), JSON{"sku": "DAY", "name": "Day", "unitPrice": "100"})
}

func onlyRule(w *World, rule policy.Rule) {
	rule.Stage, rule.Approvers = 1, []policy.Entry{{Role: policy.Finance}}
	w.Finance.PublishPolicy(func(d *policy.Document) { d.Rules = []policy.Rule{rule} })
}

func wantApprovalNeeded(w *World, q Quote) {
	w.T.Helper()
	w.Rep.Send(q).WantReason(reason.ApprovalMissing)
}

func verifyFaults(w *World) (faults []audit.Fault) {
	_, err := w.Services.Audit.Verify(w.T.Context(), audit.Watcher{Fault: func(fault audit.Fault) { faults = append(faults, fault) }})
	require.NoError(w.T, err)
	return faults
}

func TestADealThatGrowsAfterACorrectionIsMeasuredAtTodaysPrice(t *testing.T) {
	t.Parallel()
	w := Start(t)
	onlyRule(w, policy.Rule{ID: "discount", Measure: policy.LineDiscount, Above: "20"})
	priceSeat(w, "29.50")
	q := w.Rep.Write(Seats(1, "0"))
	priceSeat(w, "2950")

	editor := OpenEditor(w.Rep, q.Path()+"/edit")
	editor.With("lines[0].quantity", "1000").Press("do", "update").Page.WantText("99% at today's prices")
	q = w.Rep.Edit(q, Seats(1000, "0"))
	require.Equal(t, "29.50", q.Lines[0].UnitPrice, "the draft keeps its price")
	wantApprovalNeeded(w, q)
	w.Rep.Open(q.Path()).WantText("99% at today's prices", "SEAT at 2,950.00 USD")
	w.Finance.Open(q.Path()+"/review").WantText("99% at today's prices", "SEAT at 2,950.00 USD")

	w.Finance.Approve(q).Want(201)
	w.Rep.Deliver(q)
	require.Empty(t, verifyFaults(w))

	w.SQL(`ALTER TABLE approvals DISABLE TRIGGER keep; ALTER TABLE send_checks DISABLE TRIGGER keep;
		UPDATE approvals SET repriced = jsonb_set(repriced, '{seat,unitPrice}', '"59"');
		UPDATE send_checks SET facts = jsonb_set(facts, '{deal,repriced,prices,seat,unitPrice}', '"59"')`)
	found, err := json.Marshal(verifyFaults(w))
	require.NoError(t, err)
	require.Contains(t, string(found), "which its terms do not have")
	require.Contains(t, string(found), "disagree with its terms at its prices")
}

func TestOnlyAChangeOfQuantityOrTermEndsTheGrace(t *testing.T) {
	t.Parallel()
	lines := func(seats, days string) JSON {
		return JSON{"lines": []JSON{{"sku": "SEAT", "quantity": seats, "discountPercent": "15"}, {"sku": "DAY", "quantity": days}}}
	}
	w := Start(t)
	cases := map[string]struct {
		before, after []JSON
		repriced      bool
	}{
		"no edit":                  {},
		"days to pay":              {after: []JSON{{"paymentTermsDays": 15}}},
		"a renegotiated discount":  {after: []JSON{Seats(10, "20")}},
		"another product":          {after: []JSON{lines("10", "5")}},
		"a change before the rise": {before: []JSON{lines("50", "1")}, after: []JSON{{"paymentTermsDays": 15}}},
		"more":                     {after: []JSON{lines("11", "1")}, repriced: true},
		"fewer":                    {after: []JSON{lines("9", "1")}, repriced: true},
		"the term":                 {after: []JSON{{"termMonths": 24}}, repriced: true},
		"a later, harmless edit":   {after: []JSON{lines("11", "1"), {"paymentTermsDays": 15}}, repriced: true},
		"an undone change":         {after: []JSON{lines("11", "1"), lines("10", "1")}, repriced: true},
		"added after the rise": {
			before: []JSON{{"lines": []JSON{{"sku": "DAY", "quantity": "1"}}}}, after: []JSON{lines("10", "1")}, repriced: true,
		},
	}
	priceSeat(w, "100", JSON{"billing": "month"})
	quotes := map[string]Quote{}
	for name, c := range cases {
		quotes[name] = w.Rep.Write(lines("10", "1"))
		for _, edit := range c.before {
			quotes[name] = w.Rep.Edit(quotes[name], edit)
		}
	}
	priceSeat(w, "110", JSON{"billing": "month"})
	for name, c := range cases {
		q := quotes[name]
		for _, edit := range c.after {
			q = w.Rep.Edit(q, edit)
		}
		require.Equal(t, c.repriced, w.Rep.Send(q).Status == 409, name)
	}
}

func TestARiseOfMoreThanAQuarterHasNoGrace(t *testing.T) {
	t.Parallel()
	w := Start(t)
	priceSeat(w, "100")
	quarter, more := w.Rep.Write(Seats(1000, "0")), w.Rep.Write(Seats(1000, "0"))
	priceSeat(w, "125")
	w.Rep.Send(quarter).Want(202)
	priceSeat(w, "125.01")
	wantApprovalNeeded(w, more)
	w.Rep.Open(more.Path()).WantText("SEAT rose by more than a quarter")
	require.Equal(t, policy.PriceAgeDays, As[api.Approval](w.Manager.Approve(more).Want(201)).Measure)
	w.Rep.Send(more).Want(202)
	require.Empty(t, verifyFaults(w))
}

func TestARiseCountsAtTheQuotesOwnQuantityAndTerm(t *testing.T) {
	t.Parallel()
	w := Start(t)
	tier := func(price string) JSON {
		return JSON{"tierMode": "volume", "tiers": []JSON{{"from": "100", "unitPrice": price}}}
	}
	priceSeat(w, "100", tier("9"))
	small, grown, oneOff := w.Rep.Write(Seats(5, "0")), w.Rep.Write(Seats(5, "0")), w.Rep.Write(Seats(5, "0"))
	priceSeat(w, "100", tier("90"))
	w.Rep.Send(small).Want(202)
	wantApprovalNeeded(w, w.Rep.Edit(grown, Seats(500, "0")))
	priceSeat(w, "100", JSON{"billing": "month"})
	wantApprovalNeeded(w, oneOff)
}

func TestTheGraceRunsFromWhenThePriceLastWentAboveTheQuotes(t *testing.T) {
	t.Parallel()
	w := Start(t)
	priceSeat(w, "100")
	recent, parked, restored := w.Rep.Write(Seats(1, "0")), w.Rep.Write(Seats(1, "0")), w.Rep.Write(Seats(1, "0"))
	priceSeat(w, "80")
	priceSeat(w, "90")
	w.AgePrices(pastTheGrace)
	priceSeat(w, "110")
	w.Rep.Send(recent).Want(202)

	w.AgePrices(pastTheGrace)
	priceSeat(w, "115")
	wantApprovalNeeded(w, parked)
	require.Equal(t, policy.PriceAgeDays, As[api.Approval](w.Manager.Approve(parked).Want(201)).Measure)
	w.Rep.Send(parked).Want(202)

	priceSeat(w, "100")
	w.Rep.Send(restored).Want(202)
}

func TestLosingANamedPriceIsARise(t *testing.T) {
	t.Parallel()
	for name, lose := range map[string]func(w *World, list string){
		"the customer leaves the list": func(w *World, _ string) { w.Finance.GiveList("").Want(200) },
		"the customer gets another list": func(w *World, _ string) {
			w.Finance.GiveList("Dearer").Want(200)
		},
		"the product leaves the list": func(w *World, list string) { w.Finance.Call("DELETE", list+"/prices/SEAT", nil).Want(200) },
		"the list is retired":         func(w *World, list string) { w.Finance.Call("POST", list+"/retirement", JSON{}).Want(200) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := Start(t)
			priceSeat(w, "100")
			w.Finance.PublishNamed("Dearer", seatPriced("100"))
			list := w.Finance.PublishNamed("Partner", seatPriced("85"), JSON{"sku": "DAY", "name": "Day", "unitPrice": "1"})
			w.Finance.GiveList("Partner").Want(200)
			early, grown, parked := w.Rep.Write(Seats(1, "10")), w.Rep.Write(Seats(1, "10")), w.Rep.Write(Seats(1, "10"))
			w.AgePrices(pastTheGrace)
			lose(w, ListPath(list))

			w.Rep.Send(early).Want(202)
			grown = w.Rep.Edit(grown, Seats(100, "10"))
			w.Rep.Open(grown.Path()).WantText("23.5% at today's prices")
			wantApprovalNeeded(w, grown)
			w.AgePrices(pastTheGrace)
			wantApprovalNeeded(w, parked)
		})
	}
}

func TestARiseInCostCountsInTheMargin(t *testing.T) {
	t.Parallel()
	w := Start(t)
	onlyRule(w, policy.Rule{ID: "margin", Measure: policy.Margin, Below: "30"})
	priceSeat(w, "100", JSON{"cost": "50"})
	same, grown := w.Rep.Write(Seats(1, "0")), w.Rep.Write(Seats(1, "0"))
	priceSeat(w, "100", JSON{"cost": "87.65"})
	w.Rep.Send(same).Want(202)

	grown = w.Rep.Edit(grown, Seats(1000, "0"))
	refused := w.Rep.Send(grown).WantReason(reason.ApprovalMissing)
	w.Finance.Open(grown.Path() + "/review").WantText("at today's prices")
	for _, shown := range []string{string(refused.Body), w.Rep.Open(grown.Path()).Text()} {
		require.NotRegexp(t, `87\.65|12\.3\d?%`, shown, "a rep learns no cost")
	}
	w.Finance.Approve(grown).Want(201)
	w.Rep.Send(grown).Want(202)
	require.Empty(t, verifyFaults(w))
}

func TestANewListNeverCostsAnApproval(t *testing.T) {
	t.Parallel()
	w := Start(t)
	priceSeat(w, "100")
	stood, grown, undone := w.Rep.Write(Seats(10, "28")), w.Rep.Write(Seats(10, "20")), w.Rep.Write(Seats(10, "28"))
	w.Manager.Approve(stood).Want(201)
	w.Manager.Approve(undone).Want(201)
	priceSeat(w, "110")
	grown = w.Rep.Edit(grown, Seats(20, "20"))
	w.Manager.Approve(grown).Want(201)
	priceSeat(w, "120")
	w.Rep.Send(stood).Want(202)
	w.Rep.Send(grown).Want(202)

	undone = w.Rep.Edit(w.Rep.Edit(undone, Seats(20, "28")), Seats(10, "28"))
	w.Rep.Send(undone).WantReason(reason.AboveCurrentLimit)
	w.Rep.Open(undone.Path()).WantText("at today's prices it is past their limit")
	require.Empty(t, verifyFaults(w))
}

func TestARiseOutlastsTheProductsPlaceInTheList(t *testing.T) {
	t.Parallel()
	w := Start(t)
	priceSeat(w, "29.50")
	same, grown := w.Rep.Write(Seats(1, "0")), w.Rep.Write(Seats(1, "0"))
	priceSeat(w, "2950")
	corrected := w.Rep.Write(Seats(1, "0"))
	day := JSON{"sku": "DAY", "name": "Day", "unitPrice": "100"}
	w.Finance.PublishNamed("Partner", seatPriced("1000"), day)
	w.Finance.GiveList("Partner").Want(200)
	partner := w.Rep.Write(Seats(1, "0"))
	w.Finance.PublishNamed("Partner", day)
	w.Finance.PublishPrices("USD", day)

	wantApprovalNeeded(w, same)
	grown = w.Rep.Edit(grown, Seats(1000, "0"))
	wantApprovalNeeded(w, grown)
	w.Rep.Open(grown.Path()).WantText("99% at today's prices")
	w.Rep.Send(w.Rep.Edit(corrected, Seats(5, "0"))).Want(202)
	w.Rep.Send(w.Rep.Edit(partner, Seats(5, "0"))).Want(202)
	require.Empty(t, verifyFaults(w))
}

func TestAnOldDraftCannotTakeUpAProductThatHasLeftTheList(t *testing.T) {
	t.Parallel()
	w := Start(t)
	priceSeat(w, "29.50")
	has, lacks := w.Rep.Write(Seats(1, "0")), w.Rep.Write(JSON{"lines": []JSON{{"sku": "DAY", "quantity": "1"}}})
	search := "/quotes/product-search?q=seat&quoteId=" + lacks.ID.String()
	require.Contains(t, string(w.Rep.Call("GET", search, nil).Want(200).Body), "SEAT")
	w.Finance.PublishPrices("USD", JSON{"sku": "DAY", "name": "Day", "unitPrice": "100"})

	require.NotContains(t, string(w.Rep.Call("GET", search, nil).Want(200).Body), "SEAT")
	refused := w.Rep.Call("POST", lacks.Path()+"/previews", Seats(1000, "0")).WantReason(reason.Invalid)
	require.Contains(t, string(refused.Body), "lines[0].sku")
	w.Rep.Send(w.Rep.Edit(has, JSON{"lines": []JSON{{"sku": "SEAT", "quantity": "1"}, {"sku": "DAY", "quantity": "1"}}})).Want(202)
}

func TestARevisionIsNotRepricedForAnEditThatCameAfterIt(t *testing.T) {
	t.Parallel()
	w := Start(t)
	priceSeat(w, "100")
	q := w.Rep.Write(Seats(1, "0"))
	priceSeat(w, "110")
	find := func() quote.Record {
		record, err := quote.Find(t.Context(), w.Store.Queries, q.ID)
		require.NoError(t, err)
		return record
	}
	before := find()
	w.Rep.Edit(q, Seats(1000, "0"))

	inUse := catalog.InUse{{Currency: "USD"}}
	require.NoError(t, w.Store.Pool.QueryRow(t.Context(), "SELECT max(id) FROM price_list_revisions").Scan(&inUse[0].ID))
	rises, err := quote.Rises(t.Context(), w.Store.Queries, inUse, []quote.Record{before, find()})
	require.NoError(t, err)
	require.Nil(t, rises[0].Repriced)
	require.NotNil(t, rises[1].Repriced)
}
