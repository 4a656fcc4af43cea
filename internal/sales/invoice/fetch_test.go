package invoice_test

import (
	"context"
	"errors"
	"strconv"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"firmquote/internal/core/money"
	"firmquote/internal/core/reason"
	"firmquote/internal/sales/invoice"
	"firmquote/internal/sales/order"
	"firmquote/test/testkit/apptest"
)

// erp gives one change at a time. Its cursor counts those that it has given.
type erp struct {
	changes []invoice.Fetched
	failsAt int
}

func (*erp) Name() string { return "Ledgerly" }

func (e *erp) Invoices(_ context.Context, cursor string) (invoice.Batch, error) {
	at, _ := strconv.Atoi(cursor)
	if e.failsAt == at+1 {
		return invoice.Batch{}, errors.New("it is down")
	}
	end := min(at+1, len(e.changes))
	return invoice.Batch{Invoices: e.changes[at:end], Cursor: strconv.Itoa(end), More: end < len(e.changes)}, nil
}

func (e *erp) issue(number string, currency money.Currency, shares ...invoice.Share) {
	e.changes = append(e.changes, invoice.Fetched{Number: number, Date: "2031-02-01", Currency: currency, Shares: shares})
}

func (b books) share(id uuid.UUID, net money.Decimal) invoice.Share {
	version := b.Auditor.ReadContract(id).Versions[0]
	orders, err := order.Find(b.T.Context(), b.Store.Queries, version.QuoteID)
	require.NoError(b.T, err)
	return invoice.Share{Reference: orders[0].Key, Net: net}
}

func (b books) fetch(service *invoice.Service) invoice.Fetch {
	_, err := service.FetchNow(b.T.Context(), b.Finance.User())
	require.NoError(b.T, err)
	require.NoError(b.T, service.RunFetch(b.T.Context()))
	return b.lastFetch(service)
}

func (b books) lastFetch(service *invoice.Service) invoice.Fetch {
	fetch, err := service.LastFetch(b.T.Context(), b.Auditor.User())
	require.NoError(b.T, err)
	return fetch
}

func TestAFetchKeepsInStepWithTheERP(t *testing.T) {
	b, source := begin(t), &erp{}
	service := &invoice.Service{Store: b.Store, Source: source}
	one, two := b.NewContract(), b.NewContract()
	b.put(one, "TYPED", "2031-02-01", "7").Want(201)
	b.put(two, "F-1", "2031-02-01", "30").Want(201)
	restored := b.share(one, "1")
	restored.Reference = restored.Reference[:len(restored.Reference)-12] + "000000000000"

	source.issue("F-1", "USD", b.share(one, "10"), b.share(two, "30"), b.share(one, "5"), invoice.Share{Reference: "S-9", Net: "1"})
	source.issue("F-2", "EUR", b.share(one, "10"))
	source.issue("F-3", "USD", restored)
	fetch := b.fetch(service)
	assert.Equal(t, []string{"F-1 15.00", "TYPED 7.00"}, b.invoices(one))
	assert.Equal(t, invoice.Finished, fetch.State)
	assert.Equal(t, 1, fetch.Added)
	assert.Equal(t, []string{"F-2: It is in EUR, and CT-1001 was signed in USD."}, fetch.Notes)

	source.issue("F-1", "USD", b.share(one, "45"))
	source.issue("F-2", "USD", b.share(one, "-10"))
	source.issue("F-2", "USD", b.share(one, "-10"))
	source.changes = append(source.changes,
		invoice.Fetched{Number: "F-1", Cancelled: true}, invoice.Fetched{Number: "TYPED", Cancelled: true})
	fetch = b.fetch(service)
	assert.Equal(t, []int{1, 1, 2}, []int{fetch.Added, fetch.Changed, fetch.Removed})
	assert.Empty(t, fetch.Notes)
	assert.Equal(t, []string{"F-2 -10.00", "TYPED 7.00"}, b.invoices(one), "the ERP cancels only what it has supplied")
	assert.Empty(t, b.invoices(two))
	assert.Contains(t, b.history(two)[0], "removed by a fetch from Ledgerly")
	b.WantSound()
}

func TestAnInvoiceThatCameBeforeItsOrderIsTakenAfterTheBooking(t *testing.T) {
	b, source := begin(t), &erp{}
	service := &invoice.Service{Store: b.Store, Source: source}
	q := b.Rep.Write(apptest.Seats(1, "0"))
	issue := func(number, reference string, net money.Decimal) {
		source.issue(number, "USD", invoice.Share{Reference: reference, Net: net})
		source.changes[len(source.changes)-1].CustomerID = apptest.Customer
	}
	issue("BY-QUOTE", "Seats for "+q.Number, "1")
	issue("BY-QUOTE", "Seats for "+q.Number, "2")
	issue("BY-KEY", order.Key(q.Number, q.TermsHash), "3")
	issue("BY-CONTRACT", "CT-1001", "4")
	issue("RESTORED", q.Number+"-000000000000", "5")
	issue("CANCELLED", q.Number, "6")
	source.changes = append(source.changes, invoice.Fetched{Number: "CANCELLED", Cancelled: true})
	require.Zero(t, b.fetch(service).Added)

	q = b.BookDeal(q)
	require.Equal(t, 3, b.fetch(service).Added)
	assert.Equal(t, []string{"BY-CONTRACT 4.00", "BY-KEY 3.00", "BY-QUOTE 2.00"}, b.invoices(q.ContractID))
	left, err := b.Store.EarlyInvoiceListBooked(t.Context(), source.Name(), 10)
	require.NoError(t, err)
	assert.Empty(t, left)
	b.WantSound()
}

func TestAFailedFetchSaysWhyAndTheNextGoesOn(t *testing.T) {
	b, source := begin(t), &erp{failsAt: 2}
	service := &invoice.Service{Store: b.Store, Source: source}
	id := b.NewContract()
	source.issue("F-1", "USD", b.share(id, "1"))
	source.issue("F-2", "USD", b.share(id, "2"))
	fetch := b.fetch(service)
	assert.Equal(t, invoice.Fetch{
		System: "Ledgerly", State: invoice.Failed, At: fetch.At, Added: 1, Error: "it is down", Notes: []string{},
	}, fetch)

	source.failsAt = 1
	fetch = b.fetch(service)
	assert.Equal(t, invoice.Finished, fetch.State)
	assert.Equal(t, []string{"F-1 1.00", "F-2 2.00"}, b.invoices(id))
}

func TestFetchesRepeatOnceOrdersAreWritten(t *testing.T) {
	b := begin(t)
	b.Finance.Call("POST", "/invoices/fetch", nil).WantReason(reason.NotFound)
	service := &invoice.Service{Store: b.Store, Source: &erp{}}
	afterSweep := func() invoice.FetchState {
		require.NoError(t, service.Sweep(t.Context()))
		return b.lastFetch(service).State
	}
	assert.Equal(t, invoice.Never, afterSweep())
	b.SQL("INSERT INTO write_targets (system, is_crm) VALUES ('Ledgerly', false)")
	assert.Equal(t, invoice.Running, afterSweep())
	require.NoError(t, service.RunFetch(t.Context()))
	assert.Equal(t, invoice.Finished, afterSweep())
	b.SQL("UPDATE invoice_fetches SET active_at = now() - interval '16 minutes'")
	assert.Equal(t, invoice.Running, afterSweep())
}
