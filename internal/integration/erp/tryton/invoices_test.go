package tryton

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestTheCursorGoesOnThroughARoundAndThenStepsBackOnce(t *testing.T) {
	t.Parallel()
	at := time.Date(2031, 3, 9, 12, 0, 0, 123456000, time.UTC)
	full := make([]invoiceRecord, invoicesInABatch)
	full[len(full)-1] = invoiceRecord{ID: 7, Changed: momentOf(at)}
	underWay, atRest := cursor{at, 7}, cursor{Changed: at.Add(-overlap)}
	require.Equal(t, underWay, past(cursor{}, full, len(full)))
	require.Equal(t, atRest, past(underWay, full[:0], len(full)))
	require.Equal(t, atRest, past(atRest, full[len(full)-1:], len(full)))
	require.Equal(t, atRest, past(atRest, full[:0], len(full)))
}

func TestALineBillsTheOrderOfItsOriginOrElseOfItsInvoicesReference(t *testing.T) {
	t.Parallel()
	const first, second = "Q-1-0123456789AB", "Q-2-0123456789AB"
	var ours, byHand originLine
	ours.Sale.Reference, byHand.Invoice.Reference = first, first
	traced := origins{
		"sale.line,1": ours, "sale.line,2": {},
		"account.invoice.line,1": {Origin: "sale.line,1"}, "account.invoice.line,2": byHand,
		"account.invoice.line,3": {Origin: "account.invoice.line,3"},
	}
	for origin, want := range map[string]string{
		"sale.line,1": first, "sale.line,2": "", "": second,
		"account.invoice.line,1": first, "account.invoice.line,2": first, "account.invoice.line,3": second,
	} {
		require.Equal(t, want, traced.reference(origin, second), origin)
	}
}

func TestARepeatedNumberDoesNotReplaceTheEarlierInvoice(t *testing.T) {
	t.Parallel()
	both := []invoiceRecord{{ID: 9, Number: "1", Move: 3}, {ID: 4, Number: "1", Move: 80}}
	require.Equal(t, "1", both[0].uniqueNumber(both))
	require.Equal(t, "1 (4)", both[1].uniqueNumber(both))
}
