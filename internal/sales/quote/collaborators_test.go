package quote_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"firmquote/internal/org/customer"
	"firmquote/internal/org/user"
	"firmquote/internal/platform/db"
	"firmquote/internal/platform/event"
	. "firmquote/test/testkit/apptest"
)

func TestCollaboratorsEndWhenAQuoteComesUnderAnotherOwner(t *testing.T) {
	w := begin(t)
	w.Admin.SetRoles(w.Legal, "rep")
	helper, successor := w.Legal, w.Rep2
	w.Finance.Assign("C-2", successor)
	for _, c := range []struct {
		name   string
		change func(id string)
	}{
		{"an edit of the customer", func(id string) { w.Finance.Assign(id, successor) }},
		{"a merge", func(id string) { w.Finance.MergeProspect(id, "C-2").Want(200) }},
		{"a sync", func(id string) {
			owner, err := user.ByEmail(t.Context(), w.Store.Queries, successor.Email)
			require.NoError(t, err)
			_, err = db.Write(t.Context(), w.Store, func(tx *db.Tx) (bool, error) {
				_, changed, err := customer.Follow(t.Context(), tx, "The CRM", customer.FromCRM{ID: id, Owner: &owner})
				return changed, err
			})
			require.NoError(t, err)
		}},
		{"a handover", func(string) {
			w.Admin.Call("POST", "/users/"+w.Rep.Email+"/handover", JSON{"to": successor.Email}).Want(200)
		}},
	} {
		id := w.Rep.AddProspect("Fernway")
		q := w.Rep.Write(JSON{"customerId": id})
		w.Rep.Invite(q, helper).Want(200)
		w.Finance.Assign(id, w.Rep)
		helper.Call("GET", q.Path(), nil).Want(200)

		c.change(id)
		require.Equal(t, 404, helper.Call("GET", q.Path(), nil).Status, c.name)
		require.Len(t, w.History(q, event.CollaboratorsChange), 2, c.name)
		successor.Open(q.Path()).WantText("because the quote's owner changed")
	}
	w.WantSound()
}

func TestCollaboratorsStayThroughAMergeUnderTheSameOwner(t *testing.T) {
	w := begin(t)
	id := w.Rep.AddProspect("Northwind")
	q := w.Rep.Write(JSON{"customerId": id})
	w.Rep.Invite(q, w.Rep2).Want(200)
	w.Finance.MergeProspect(id, Customer).Want(200)
	w.Rep2.Edit(w.Rep2.Read(q), Seats(5, "0"))
}
