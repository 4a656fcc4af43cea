package approval_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/core/policy"
	"firmquote/internal/core/reason"
	. "firmquote/test/testkit/apptest"
)

// useRoom leaves a draft with an approval that was made from its room.
func useRoom(w *World, q Quote) {
	w.T.Helper()
	w.Rep.Deliver(q)
	w.Rep.Stop(q).Want(200)
	require.EqualValues(w.T, "draft", w.Rep.Read(q).Status)
}

func seatCosts(w *World, price string) {
	w.Finance.PublishPrices("USD", JSON{"sku": "SEAT", "name": "Seat", "unitPrice": price})
}

func TestAnApprovalFromRoomStopsWhenOtherOffersTakeTheTotalPastIt(t *testing.T) {
	w := begin(t)
	w.Finance.PublishPolicy(financeRule(policy.Rule{Measure: policy.CustomerTotal, Above: "3000"}))
	q := w.Rep.Write(Seats(2, "0"))
	w.Finance.Approve(q, Room(JSON{"upTo": "10000", "minNet": "1", "maxNet": "10000"})).Want(201)
	q = w.Rep.Edit(q, Seats(3, "0"))
	useRoom(w, q)

	other := w.Rep.Write(Seats(1, "0"))
	w.Rep.Deliver(other)
	whyOf(w.Rep, q, w.Rep.Send(q).WantReason(reason.ApprovalMissing)).WantText("has since moved past what they allowed")
	w.Rep.Open(q.Path()).WantText("1,800.00 USD past it")
	w.Rep.Stop(other).Want(200)
	w.Rep.Deliver(q)
	w.WantSound()

	w.Tamper(`UPDATE send_checks SET facts = facts::jsonb #- '{deal,approvals,0,upTo}' WHERE outcome = 'allowed'`)
	require.Contains(t, strings.Join(w.Faults(), "\n"), "otherwise than it is recorded")
}

func TestAnApprovalFromRoomStopsWhenANewerPriceTakesTheDiscountPastIt(t *testing.T) {
	w := begin(t)
	q, _ := w.WithRoom(JSON{"upTo": "28"})
	seatCosts(w, "2960")
	q = w.Rep.Edit(q, Seats(121, "27"))
	useRoom(w, q)
	seatCosts(w, "3030")
	w.Rep.Send(q).WantReason(reason.ApprovalMissing)
	w.Manager.Approve(q).Want(201)
	w.Rep.Deliver(q)
	w.WantSound()
}

func TestAUsedPreApprovalStopsWhenTheDiscountIsMeasuredPastIt(t *testing.T) {
	w := begin(t)
	q := w.Rep.Write(Seats(120, "25"))
	w.Rep.UsePreApproval(w.PreApproval(), q).Want(201)
	seatCosts(w, "3030")
	q = w.Rep.Edit(w.Rep.Edit(q, Seats(121, "25")), Seats(120, "25"))
	w.Rep.Send(q).WantReason(reason.ApprovalMissing)
	w.WantSound()
}

func TestNobodySendsWhatTheyApproved(t *testing.T) {
	w := begin(t)
	q, _ := w.Approved()
	w.Admin.SetRoles(w.Manager, "manager", "rep")
	cover := w.Rep.GoAway(w.Manager)
	w.Manager.Open(q.Path()).WantText("Approval no longer counts: its giver now works the account", "owns or covers the account")
	w.Rep.Open("/").WantText("Approval no longer counts: its giver now works the account")
	w.Rep.Open("/quotes").WantText("Approval no longer counts: its giver now works the account")
	refused := w.Manager.Send(q)
	refused.WantReason(reason.ApproverLostRole)
	refused.WantText("owns or covers its account")
	w.Rep.CancelDelegation(cover).Want(200)
	w.Rep.Open(q.Path()).WantText("Revision 1 approved by")

	w.Finance.Assign(Customer, w.Manager)
	w.Manager.Send(q).WantReason(reason.ApproverLostRole)
	w.Manager2.Approve(q).Want(201)
	w.Manager.Deliver(q)
	w.WantSound()
}

func TestCoverPausesWhileItsHolderIsNoRep(t *testing.T) {
	w := begin(t)
	w.Admin.SetRoles(w.Manager, "manager", "rep")
	w.Rep.GoAway(w.Manager)
	w.Admin.SetRoles(w.Manager, "manager")
	q := w.Rep.Write()
	w.Manager.Approve(q).Want(201)

	w.Admin.SetRoles(w.Manager, "manager", "rep")
	w.Manager.Send(q).WantReason(reason.ApproverLostRole)
}
