package matrix_test

import (
	"strings"

	. "firmquote/test/testkit/apptest"
	"firmquote/test/testkit/mailtest"
)

var contractAPIRows = []matrixRow{
	// The list holds only what its reader may see.
	{access: by(signedIn), routes: "api GET /contracts?customerId=C-88&cursor="},
	{access: onQuote(quoteSeers), routes: "api GET /contracts/{id}", on: aBookedDeal},
	{access: onQuote(owner), routes: "api POST /contracts/{id}/renewals", on: aSubscription, json: `{}`},
	{
		access: onQuote(owner), routes: "api POST /contracts/{id}/amendments", on: aBookedDeal,
		json: `{"startDate": "$later", "lines": [{"sku": "SEAT", "quantity": "2"}]}`,
	},
}

func aBookedDeal(s *stage) vars { return s.book() }

// aSubscription can be renewed, unlike the stage's usual deal, which is a one-off sale.
func aSubscription(s *stage) vars {
	return s.book(JSON{"lines": append(Draft()["lines"].([]JSON), JSON{"sku": strings.Repeat("SPARE", 12), "quantity": "1"})})
}

func (s *stage) book(fields ...JSON) vars {
	q, sent := s.send(mailtest.Accept, fields...)
	s.Sign("/o/"+sent["token"], SigningForm(q)).Want(303)
	s.settle()
	return sent.with(vars{"contracts": s.AwaitBooking(q, "booked").ContractID.String()})
}
