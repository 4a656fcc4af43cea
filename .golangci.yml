version: "2"

run:
  relative-path-mode: gomod

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - makezero
    - nilnesserr
    - noctx
    - nolintlint
    - reassign
    - rowserrcheck
    - sloglint
    - unconvert
    - usestdlibvars
    - wastedassign

  exclusions:
    # Templates import packages too, so generated code answers to depguard, whose findings alone begin with "import".
    generated: disable
    presets: [std-error-handling]
    rules:
      - path: (_templ\.go|^internal/db/gen/.*)$
        text: ^([^i]|i[^m])
      # Tests and their support packages, whose names end in "test", may reach across rows.
      - path: _test\.go$|test/
        linters: [depguard, noctx]

  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      # The defaults, less ST1005 (many errors here are sentences that people read) and ST1001 (stories dot-import their words).
      checks: [all, -ST1000, -ST1001, -ST1003, -ST1005, -ST1016, -ST1020, -ST1021, -ST1022]
    depguard:
      rules:
        # The rows of docs/architecture.md, lowest first. Only the entry row may import a package that is not placed here.
        placed:
          files:
            - &pure "${base-path}/internal/{reason,money,terms,policy,idempotency,paging,loopback}/**"
            - &plumbing "${base-path}/internal/{db,mail,pdf,sheet}/**"
            - &records "${base-path}/internal/{event,people,company,customer,catalog,rulebook,grant}/**"
            - &quote-life "${base-path}/internal/{quote,approval,offer}/**"
            - &around "${base-path}/internal/{overview,report,audit,notify,connect,importer}/**"
            - &faces "${base-path}/internal/{service,auth,ui,api}/**"
            - &web "${base-path}/web/**"
          list-mode: lax
          deny: [{ pkg: firmquote/, desc: "give it a row, or call it from the entry row" }]
          allow:
            [firmquote/migrations, firmquote/web, firmquote/internal/reason, firmquote/internal/money, firmquote/internal/terms,
             firmquote/internal/policy, firmquote/internal/idempotency, firmquote/internal/paging, firmquote/internal/loopback, firmquote/internal/db,
             firmquote/internal/mail, firmquote/internal/pdf, firmquote/internal/sheet, firmquote/internal/event, firmquote/internal/people, firmquote/internal/company,
             firmquote/internal/customer, firmquote/internal/catalog, firmquote/internal/rulebook, firmquote/internal/grant,
             firmquote/internal/quote, firmquote/internal/approval, firmquote/internal/offer, firmquote/internal/overview, firmquote/internal/report,
             firmquote/internal/audit, firmquote/internal/notify, firmquote/internal/connect, firmquote/internal/importer,
             firmquote/internal/service, firmquote/internal/auth, firmquote/internal/ui, firmquote/internal/api]

        # Nothing imports from a higher row.
        below-plumbing:
          files: [*pure]
          deny: [{ pkg: firmquote/migrations }, { pkg: firmquote/internal/db }, { pkg: firmquote/internal/mail }, { pkg: firmquote/internal/pdf },
                 { pkg: firmquote/internal/sheet }]
        below-records:
          files: [*pure, *plumbing]
          deny: [{ pkg: firmquote/internal/event }, { pkg: firmquote/internal/people }, { pkg: firmquote/internal/company },
                 { pkg: firmquote/internal/customer }, { pkg: firmquote/internal/catalog }, { pkg: firmquote/internal/rulebook },
                 { pkg: firmquote/internal/grant }]
        below-quote-life:
          files: [*pure, *plumbing, *records]
          deny: [{ pkg: firmquote/internal/quote }, { pkg: firmquote/internal/approval }, { pkg: firmquote/internal/offer }]
        below-around:
          files: [*pure, *plumbing, *records, *quote-life]
          deny: [{ pkg: firmquote/internal/overview }, { pkg: firmquote/internal/report }, { pkg: firmquote/internal/audit },
                 { pkg: firmquote/internal/notify }, { pkg: firmquote/internal/connect }, { pkg: firmquote/internal/importer }]
        below-faces:
          files: [*pure, *plumbing, *records, *quote-life, *around]
          deny: [{ pkg: firmquote/web }, { pkg: firmquote/internal/service }, { pkg: firmquote/internal/auth }, { pkg: firmquote/internal/ui },
                 { pkg: firmquote/internal/api }]

        # Nor from its right within a row.
        left-of-money: { files: ["${base-path}/internal/reason/**"], deny: [{ pkg: firmquote/internal/money }] }
        left-of-terms: { files: ["${base-path}/internal/{reason,money}/**"], deny: [{ pkg: firmquote/internal/terms }] }
        left-of-policy: { files: ["${base-path}/internal/{reason,money,terms}/**"], deny: [{ pkg: firmquote/internal/policy }] }
        left-of-idempotency: { files: ["${base-path}/internal/{reason,money,terms,policy}/**"], deny: [{ pkg: firmquote/internal/idempotency }] }
        left-of-paging: { files: ["${base-path}/internal/{reason,money,terms,policy,idempotency}/**"], deny: [{ pkg: firmquote/internal/paging }] }
        left-of-loopback: { files: ["${base-path}/internal/{reason,money,terms,policy,idempotency,paging}/**"], deny: [{ pkg: firmquote/internal/loopback }] }
        left-of-mail: { files: ["${base-path}/internal/db/**"], deny: [{ pkg: firmquote/internal/mail }] }
        left-of-pdf: { files: ["${base-path}/internal/{db,mail}/**"], deny: [{ pkg: firmquote/internal/pdf }] }
        left-of-sheet: { files: ["${base-path}/internal/{db,mail,pdf}/**"], deny: [{ pkg: firmquote/internal/sheet }] }
        left-of-people: { files: ["${base-path}/internal/event/**"], deny: [{ pkg: firmquote/internal/people }] }
        left-of-company: { files: ["${base-path}/internal/{event,people}/**"], deny: [{ pkg: firmquote/internal/company }] }
        left-of-customer: { files: ["${base-path}/internal/{event,people,company}/**"], deny: [{ pkg: firmquote/internal/customer }] }
        left-of-catalog: { files: ["${base-path}/internal/{event,people,company,customer}/**"], deny: [{ pkg: firmquote/internal/catalog }] }
        left-of-rulebook: { files: ["${base-path}/internal/{event,people,company,customer,catalog}/**"], deny: [{ pkg: firmquote/internal/rulebook }] }
        left-of-grant: { files: ["${base-path}/internal/{event,people,company,customer,catalog,rulebook}/**"], deny: [{ pkg: firmquote/internal/grant }] }
        left-of-approval: { files: ["${base-path}/internal/quote/**"], deny: [{ pkg: firmquote/internal/approval }] }
        left-of-offer: { files: ["${base-path}/internal/{quote,approval}/**"], deny: [{ pkg: firmquote/internal/offer }] }
        left-of-report: { files: ["${base-path}/internal/overview/**"], deny: [{ pkg: firmquote/internal/report }] }
        left-of-audit: { files: ["${base-path}/internal/{overview,report}/**"], deny: [{ pkg: firmquote/internal/audit }] }
        left-of-notify: { files: ["${base-path}/internal/{overview,report,audit}/**"], deny: [{ pkg: firmquote/internal/notify }] }
        left-of-connect: { files: ["${base-path}/internal/{overview,report,audit,notify}/**"], deny: [{ pkg: firmquote/internal/connect }] }
        left-of-importer: { files: ["${base-path}/internal/{overview,report,audit,notify,connect}/**"], deny: [{ pkg: firmquote/internal/importer }] }
        left-of-auth: { files: [*web, "${base-path}/internal/service/**"], deny: [{ pkg: firmquote/internal/auth }] }
        left-of-ui: { files: [*web, "${base-path}/internal/{service,auth}/**"], deny: [{ pkg: firmquote/internal/ui }] }
        left-of-api: { files: [*web, "${base-path}/internal/{service,auth,ui}/**"], deny: [{ pkg: firmquote/internal/api }] }

        no-io: { files: [*pure], deny: [{ pkg: os }, { pkg: net/http }, { pkg: database/sql$ }] }
        no-sql: { files: [*faces, *web], deny: [{ pkg: firmquote/internal/db }, { pkg: firmquote/migrations }, { pkg: github.com/jackc/pgx }] }
