package api

import (
	"context"
	"net/http"

	"firmquote/internal/core/paging"
	"firmquote/internal/org/customer"
	"firmquote/internal/org/user"
	"firmquote/internal/sales/offer"
)

// CustomerDetail is a customer with its contacts.
type CustomerDetail struct {
	customer.Customer
	Version string `json:"version" doc:"Changes with the fields that PUT sets"`
}

func customerBody(c customer.Customer, err error) (CustomerDetail, error) {
	return CustomerDetail{c, c.Version()}, err
}

type customerEdit struct {
	customer.Input
	BasedOn string `json:"basedOn,omitempty" doc:"Refuse unless this is still the customer's version"`
}

type byCustomer struct {
	ID string `path:"id"`
}

type aboutCustomer[T any] struct {
	ID   string `path:"id"`
	Body T
}

type customerSearch struct {
	Paged
	Search string `query:"q" doc:"Words of the name or the id, or of a contact's name or address"`
	Mine   bool   `query:"mine" doc:"Only the accounts that you own"`
	Owner  string `query:"owner" doc:"The owner's address"`

	Status customer.Status `query:"standing" enum:"on-hold,fraud-flagged,closed,unconfirmed,no-rep" doc:"no-rep: open, with no active rep"`
	Sort   paging.Sort     `query:"sort" doc:"name, the default, or id. A minus sign in front reverses the order"`
}

type savedCustomer struct {
	Status int
	Body   CustomerDetail
}

func (s *server) customerRoutes() {
	a := s.area("Customers")
	handle(a.op("GET /customers", 200, "List customers"),
		func(ctx context.Context, actor user.User, in *customerSearch) (list[customer.Customer], error) {
			filter := customer.Filter{Search: in.Search, Mine: in.Mine, Owner: in.Owner, Status: in.Status, Sort: in.Sort}
			return listOf(s.Customers.List(ctx, actor, filter, in.request()))
		})
	handle(a.op("GET /customers/{id}", 200, "Read a customer"),
		func(ctx context.Context, actor user.User, in *byCustomer) (CustomerDetail, error) {
			return customerBody(s.Customers.Get(ctx, actor, in.ID))
		})
	handle(a.op("POST /users/{address}/handover", 200, "Give all of a user's customers to another rep"),
		func(ctx context.Context, actor user.User, in *aboutUser[customer.Handover]) (customer.HandedOver, error) {
			return s.Customers.HandOver(ctx, actor, in.Address, in.Body)
		})
	handleFull(a.op("PUT /customers/{id}", 200, "Add or change a customer"), s.putCustomer)
	handle(a.op("PUT /customers/{id}/credit", 200, "Place or clear a credit hold"),
		func(ctx context.Context, actor user.User, in *aboutCustomer[customer.Hold]) (CustomerDetail, error) {
			return customerBody(s.Customers.SetHold(ctx, actor, in.ID, in.Body))
		})
	handle(a.op("PUT /customers/{id}/fraud-flag", 200, "Set or clear a fraud flag"),
		func(ctx context.Context, actor user.User, in *aboutCustomer[offer.FraudFlag]) (CustomerDetail, error) {
			return customerBody(s.Offers.FlagFraud(ctx, actor, in.ID, in.Body))
		})
	handle(a.op("POST /customers/{id}/unlinking", 200, "Unlink a customer that is a different company"),
		func(ctx context.Context, actor user.User, in *aboutCustomer[customer.Unlinking]) (CustomerDetail, error) {
			return customerBody(s.Customers.Unlink(ctx, actor, in.ID, in.Body))
		})
	handle(a.op("GET /customers/{id}/history", 200, "List the latest changes to a customer"),
		func(ctx context.Context, actor user.User, in *byCustomer) (list[Event], error) {
			return recordHistory(s.Customers.History(ctx, actor, in.ID))
		})
}

func (s *server) putCustomer(ctx context.Context, actor user.User, in *aboutCustomer[customerEdit]) (*savedCustomer, error) {
	if in.Body.BasedOn != "" {
		body, err := customerBody(s.Customers.Edit(ctx, actor, in.ID, in.Body.BasedOn, in.Body.Input))
		return &savedCustomer{http.StatusOK, body}, err
	}
	saved, err := s.Customers.Put(ctx, actor, in.ID, in.Body.Input)
	body := CustomerDetail{saved.Customer, saved.Version()}
	if saved.Created {
		return &savedCustomer{http.StatusCreated, body}, err
	}
	return &savedCustomer{http.StatusOK, body}, err
}
