package matrix_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"maps"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/stretchr/testify/require"

	"firmquote/internal/core/policy"
	"firmquote/internal/integration/importer"
	"firmquote/internal/integration/webhook"
	. "firmquote/test/testkit/apptest"
	"firmquote/web/policypage"
)

// vars fill in a route's {parameters} and a body's $words. An {id} goes by the segment before it, such as "quotes".
type vars map[string]string

func (v vars) with(more ...vars) vars {
	all := maps.Clone(v)
	for _, m := range more {
		maps.Copy(all, m)
	}
	return all
}

// subject makes something for a route to act on, in the state that the act needs.
type subject func(*stage) vars

func idIn(created Answer) string {
	return strings.Trim(string(As[struct{ ID json.RawMessage }](created).ID), `"`)
}

// aFreeDay is one on which nobody is away yet.
func aFreeDay(s *stage) vars {
	s.days++
	return vars{"day": time.Now().AddDate(0, 0, 1+s.days).Format(time.DateOnly)}
}

func aDelegation(s *stage) vars {
	day := aFreeDay(s)["day"]
	return vars{
		"delegations": idIn(
			s.Manager.Call("POST", "/delegations", JSON{"delegate": s.standing["deputy"], "firstDay": day, "lastDay": day}).Want(201),
		),
	}
}

func aNewName(s *stage) vars { return vars{"new": s.unique("new")} }

func aUser(s *stage) vars { return vars{"address": s.hire(s.unique("user"), policy.Auditor).Email} }

func aToken(s *stage) vars { return vars{"tokens": s.token(s.Rep, false).ID.String()} }

func aCustomer(s *stage) vars {
	id := s.unique("K-")
	saved := As[struct{ Version string }](s.Finance.Call("PUT", "/customers/"+id, JSON{"name": "Other", "owner": s.Rep.Email}).Want(201))
	return vars{"customers": id, "version": saved.Version}
}

func aPriceList(s *stage) vars {
	sku := s.unique("P-")
	prices := []JSON{{"sku": sku, "name": "Part", "unitPrice": "1"}, {"sku": "OTHER", "name": "Other", "unitPrice": "2"}}
	return vars{
		"sku":         sku,
		"price-lists": idIn(s.Finance.Call("POST", "/price-lists", JSON{"currency": "EUR", "prices": prices}).Want(201)),
	}
}

func aNamedList(s *stage) vars {
	list := JSON{"currency": "EUR", "name": s.unique("List "), "prices": []JSON{{"sku": "OTHER", "name": "Other", "unitPrice": "2"}}}
	return vars{"new": s.unique("Renamed "), "price-lists": idIn(s.Finance.Call("POST", "/price-lists", list).Want(201))}
}

func aTemplate(s *stage) vars {
	name := s.unique("Terms ")
	s.Legal.Call("POST", "/legal-templates", JSON{"name": name, "body": "Text"}).Want(201)
	return vars{"name": name}
}

func theFirstSeller(*stage) vars { return vars{"sellers": "main"} }

func aSeller(s *stage) vars {
	s.Admin.Call("PUT", "/sellers/de", JSON{"name": "Larkspur GmbH"})
	return vars{"sellers": "de"}
}

func aLogo(s *stage) vars {
	var logo bytes.Buffer
	require.NoError(s.T, png.Encode(&logo, image.NewGray(image.Rect(0, 0, 900, 60))))
	s.Admin.Call("PUT", "/company/logo", logo.Bytes(), "Content-Type", "image/png").Want(200)
	return vars{"logo": logo.String()}
}

// thePolicy also puts the stage's own back in force.
func thePolicy(s *stage) vars {
	s.Finance.PublishPolicy(stagePolicy)
	current := s.CurrentPolicy()
	document, err := json.Marshal(current.Document)
	require.NoError(s.T, err)
	form := policypage.FormOf(current.Document, current.Number, "USD").Values()
	return vars{"basedOn": strconv.Itoa(current.Number), "document": string(document), "policyForm": form.Encode()}
}

func (s *stage) upload(file string) vars {
	query := url.Values{"currency": {"CHF"}, "fileName": {longName("prices")}}
	id := idIn(s.Finance.Call("POST", "/imports/prices/uploads?"+query.Encode(), []byte(file)).Want(202))
	var upload importer.Upload
	Until(s.T, importer.Checked, func() importer.State {
		upload = As[importer.Upload](s.Finance.Call("GET", "/imports/"+id, nil))
		return upload.State
	})
	return vars{"imports": id, "digest": upload.Report.Digest}
}

func anUpload(s *stage) vars {
	return s.upload("sku,name,price,cost\n" + s.unique("U-") + "," + longName("Part") + ",2000,1234.56\n")
}

func aWebhook(s *stage) vars {
	id := idIn(
		s.Admin.Call("POST", "/webhooks",
			JSON{"name": longName("Billing"), "url": s.standing["outside"], "events": []string{"offer.failed"}}).
			Want(201),
	)
	test := As[webhook.QueuedDeliveries](s.Admin.Call("POST", "/webhooks/"+id+"/tests", nil).Want(202))
	return vars{"webhooks": id, "deliveryId": test.DeliveryIDs[0].String()}
}
