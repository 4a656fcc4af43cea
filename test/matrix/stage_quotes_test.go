package matrix_test

import (
	"net/url"
	"strings"
	"time"

	"firmquote/internal/api"
	"firmquote/internal/sales/quote"
	. "firmquote/test/testkit/apptest"
	"firmquote/test/testkit/mailtest"
)

func quoteVars(q Quote) vars {
	return vars{"quotes": q.ID.String(), "quoteNumber": q.Number, "hash": q.TermsHash, "etag": q.ETag}
}

func aDraft(s *stage) vars { return quoteVars(s.write()) }

func aRequest(s *stage) vars {
	q := s.write()
	s.Rep.Ask(q).Want(201)
	return quoteVars(q)
}

func anOutdatedDraft(s *stage) vars {
	q := s.write()
	s.keepCustomer(JSON{"address": s.unique("Road ")})
	return quoteVars(q).with(vars{"hash": As[quote.Newer](s.Rep.Call("GET", q.Path()+"/newer", nil)).TermsHash})
}

func anApproval(s *stage) vars {
	q := s.write()
	return quoteVars(q).with(vars{"approvalId": idIn(s.Manager.Approve(q).Want(201))})
}

func aRoom(s *stage) vars {
	q := s.write()
	given := As[api.Approval](s.Manager.Approve(q, Room()).Want(201))
	return quoteVars(q).with(vars{"roomId": given.Room.ID.String()})
}

func (s *stage) send(behavior mailtest.Behavior, fields ...JSON) (Quote, vars) {
	q := s.write(fields...)
	s.Manager.Approve(q).Want(201)
	s.Mail.Set(q.Recipient.Email, behavior)
	s.Rep.Send(q, JSON{"coverMessage": longNote}).Want(202)
	s.deliver()
	token := strings.TrimPrefix(s.MailedLink(q, 1), "/o/")
	s.links = append(s.links, token)
	q = s.Rep.Read(q)
	return q, quoteVars(q).with(vars{"token": token, "attemptId": q.Offer.AttemptID.String()})
}

func anOffer(s *stage) vars {
	_, sent := s.send(mailtest.Accept)
	return sent
}

func anUnknownDelivery(s *stage) vars {
	_, sent := s.send(mailtest.Vanish)
	return sent
}

func aDeclinedOffer(s *stage) vars {
	sent := anOffer(s)
	s.Fetch("POST", "/o/"+sent["token"]+"/decline", url.Values{"termsHash": {sent["hash"]}, "operationId": {"1"}, "reason": {longNote}}).
		Want(303)
	return sent
}

func aHeldBooking(s *stage) vars {
	q, sent := s.send(mailtest.Accept)
	form := SigningForm(q)
	for _, field := range []string{"name", "title", "purchaseOrder"} {
		form.Set(field, longName("Bea"))
	}
	s.Finance.Hold(true)
	s.Sign("/o/"+sent["token"], form).Want(303)
	s.settle()
	s.Finance.Hold(false)
	return sent
}

// editing adds the editor's form, as one of its pages draws it.
func editing(of subject, page string) subject {
	return func(s *stage) vars {
		v := of(s)
		return v.with(vars{"editor": OpenEditor(s.Rep, "/quotes/"+v["quotes"]+page).With("internalNote", "Edited").Values.Encode()})
	}
}

func aDraftAndAName(s *stage) vars { return aDraft(s).with(aNewName(s)) }

// aQuoteTemplate is a shared one.
func aQuoteTemplate(s *stage) vars {
	template := JSON{"name": s.unique("Package "), "shared": true}
	saved := s.Manager.Call("POST", "/quotes/"+aDraft(s)["quotes"]+"/templates", template).Want(201)
	return aNewName(s).with(vars{"quote-templates": idIn(saved)})
}

func aPreApproval(s *stage) vars {
	id := idIn(s.Manager.Call("POST", "/pre-approvals", JSON{
		"rule":       "discount",
		"holder":     s.Rep.Email,
		"customerId": Customer,
		"upTo":       "30",
		"maxUses":    2,
		"expiresAt":  time.Now().Add(time.Hour),
		"comment":    longNote,
	}).Want(201))
	return aDraft(s).with(vars{"pre-approvals": id})
}
