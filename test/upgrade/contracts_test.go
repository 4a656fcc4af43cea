package upgrade

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"firmquote/internal/core/reason"
	"firmquote/internal/core/terms"
	"firmquote/internal/sales/order"
	"firmquote/test/testkit/apptest"
)

func TestABookedDealBecomesAContractThatStartsOnItsSigningDay(t *testing.T) {
	t.Parallel()
	r := upgraded(t)
	deal := r.quote("booked")
	contract := r.Rep.ReadContract(deal.ContractID)
	require.Len(t, contract.Versions, 1)
	first := contract.Versions[0]
	require.Equal(t, []string{deal.TermsHash, deal.Totals.Net, deal.Totals.Annual}, []string{first.TermsHash, first.Net, first.AnnualAfter})
	require.Equal(t, terms.In(first.SignedAt, deal.TimeZone).Format(time.DateOnly), contract.StartDate)
	orders := apptest.Items[order.View](r.Finance.Call("GET", "/orders?contractId="+contract.ID.String(), nil).Want(200))
	require.Len(t, orders, 1)
	require.Equal(t, []string{deal.Totals.Net, contract.StartDate, contract.StartDate, contract.EndDate},
		[]string{orders[0].Net, orders[0].Lines[0].StartDate, orders[0].Invoices[0].Date, orders[0].EndDate})
	for _, unbooked := range []string{"held", "booking-refused", "booking-pending", "delivered"} {
		require.Zero(t, r.quote(unbooked).ContractID, unbooked)
	}
	require.Equal(t, contract.EndDate, r.Rep.Amend(contract.ID).EndDate)
	r.Rep.Call("POST", apptest.ContractPath(contract.ID)+"/renewals", apptest.JSON{}).WantReason(reason.NotRenewable) // a one-off sale
	r.wantSound()
}
