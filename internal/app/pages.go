package app

import (
	"github.com/danielgtaylor/huma/v2"
	"github.com/go-chi/chi/v5"

	"firmquote/web/auditpage"
	"firmquote/web/companypage"
	"firmquote/web/connectpage"
	"firmquote/web/contractpage"
	"firmquote/web/customerpage"
	"firmquote/web/editorpage"
	"firmquote/web/homepage"
	"firmquote/web/importpage"
	"firmquote/web/invoicepage"
	"firmquote/web/ledgerpage"
	"firmquote/web/librarypage"
	"firmquote/web/linkpage"
	"firmquote/web/listpage"
	"firmquote/web/orderpage"
	"firmquote/web/peoplepage"
	"firmquote/web/personaldatapage"
	"firmquote/web/policypage"
	"firmquote/web/pricepage"
	"firmquote/web/quotepage"
	"firmquote/web/referencepage"
	"firmquote/web/reportpage"
	"firmquote/web/reviewpage"
	"firmquote/web/searchpage"
	"firmquote/web/signinpage"
	"firmquote/web/site"
	"firmquote/web/templatepage"
	"firmquote/web/webhookpage"
)

// pages returns every page, and apart from them the customers' pages alone, for a listener of their own.
func (a *App) pages(document func() *huma.OpenAPI) (all, public chi.Router) {
	s := a.Services
	pages := &site.Site{
		Approvals: s.Approvals, Auth: a.auth, Company: s.Company,
		Demo: a.settings.Demo, Restored: a.restored.Load,
	}
	employees, customers := pages.NewRouter(), pages.NewRouter()

	links := (&linkpage.Handlers{Company: s.Company, LinkRate: a.settings.LinkRate, Offers: s.Offers}).Routes(pages)
	employees.Mux.Mount("/o", links)
	customers.Mux.Mount("/o", links)
	pages.Auth.Routes(employees.Mux, site.Refuse)

	company := &companypage.Handlers{Company: s.Company, Offers: s.Offers}
	company.PublicRoutes(customers)

	quotePage := &quotepage.Handlers{
		Connections: s.Connections, Contracts: s.Contracts, Files: s.Files, Offers: s.Offers, People: s.People, Quotes: s.Quotes,
		Orders: s.Orders,
	}
	for _, area := range []interface{ Routes(site.Router) }{
		quotePage,
		&reviewpage.Handlers{Approvals: s.Approvals, People: s.People, QuotePage: quotePage},
		company,
		&connectpage.Handlers{Connections: s.Connections, CRM: s.CRM, Orders: s.Orders},
		&orderpage.Handlers{Orders: s.Orders},
		&contractpage.Handlers{Orders: s.Orders, Contracts: s.Contracts, Invoices: s.Invoices},
		&invoicepage.Handlers{Invoices: s.Invoices},
		&customerpage.Handlers{
			Catalog: s.Catalog, Contracts: s.Contracts, Customers: s.Customers, Offers: s.Offers, People: s.People,
			Company: s.Company, Quotes: s.Quotes,
		},
		&editorpage.Handlers{
			Approvals: s.Approvals, Catalog: s.Catalog, Company: s.Company, Customers: s.Customers, Offers: s.Offers, Quotes: s.Quotes,
			Files: s.Files, CRM: s.CRM,
		},
		&auditpage.Handlers{Audit: s.Audit},
		&homepage.Handlers{Contracts: s.Contracts, Dashboard: s.Dashboard, Offers: s.Offers, Orders: s.Orders},
		&importpage.Handlers{Catalog: s.Catalog, Company: s.Company, Imports: s.Imports},
		&peoplepage.Handlers{Company: s.Company, Customers: s.Customers, People: s.People},
		&policypage.Handlers{
			Approvals: s.Approvals, Catalog: s.Catalog, Company: s.Company, Customers: s.Customers, People: s.People,
			PolicyPreviews: s.PolicyPreviews, Policies: s.Policies,
		},
		&personaldatapage.Handlers{PersonalData: s.PersonalData},
		&pricepage.Handlers{Catalog: s.Catalog, Company: s.Company},
		&ledgerpage.Handlers{Audit: s.Audit},
		&librarypage.Handlers{Files: s.Files},
		&listpage.Handlers{Dashboard: s.Dashboard, People: s.People, Quotes: s.Quotes},
		&referencepage.Handlers{OpenAPI: document},
		&reportpage.Handlers{Catalog: s.Catalog, People: s.People, Reports: s.Reports},
		&searchpage.Handlers{Dashboard: s.Dashboard},
		&signinpage.Handlers{Passkeys: a.passkeys, People: s.People, Site: pages},
		&templatepage.Handlers{Quotes: s.Quotes},
		&webhookpage.Handlers{Notices: s.Notices},
	} {
		area.Routes(employees)
	}
	return employees.Mux, customers.Mux
}
