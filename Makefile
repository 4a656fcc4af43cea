VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
# The slowest tests are named first, so that the others run beside them.
PACKAGES ?= ./test/matrix ./test/torture ./internal/demo ./internal/integration/crm ./...

export CGO_ENABLED ?= 0
# Inlining a component copies its whole template into each page that uses it, which adds megabytes to the binary.
SMALL_PAGES := -gcflags=firmquote/web/...=-l
BUILD := go build -trimpath $(SMALL_PAGES) -ldflags '-s -w -X main.version=$(VERSION)'
TOOL := go tool -modfile=tools/go.mod

.PHONY: help demo dev test test-race test-tryton mutants torture bench bench-tryton screenshots generate lint build dist

help: ## List the tasks
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-13s %s\n", $$1, $$2 }' Makefile

demo: build ## Run the demo on a private PostgreSQL; pass flags in ARGS
	@scripts/need postgres
	@exec bin/firmquote demo $(ARGS)

dev: ## Run the demo, and rebuild it when Go, templates, styles or scripts change
	@scripts/need postgres
	$(TOOL) templ generate -log-level warn -watch -watch-pattern '\.(go|templ|css|js|html)$$' -cmd 'go run ./cmd/firmquote demo $(ARGS)'

# Tests spend much of their time waiting. More of them at once could use up the server's connections.
# Vet is a step of its own in .ci/run.
test: ## Run the tests on a private PostgreSQL; narrow them with PACKAGES and ARGS
	@scripts/need postgres chromium poppler npm-packages
	GOGC=400 go run ./test/testkit/dbtest/withdb go test -vet=off -timeout 30m -p 4 -parallel 6 $(PACKAGES) $(ARGS)

test-race: ## Run the tests afresh under the race detector, which needs a C compiler
	CGO_ENABLED=1 $(MAKE) test ARGS="-race -count=1 -timeout 90m $(ARGS)"

test-tryton: ## Install Tryton from Debian's packages, and test the connector against it
	@scripts/need postgres
	scripts/tryton/run go run ./test/testkit/dbtest/withdb go test -count=1 -tags tryton -run RealTryton ./internal/integration/erp/tryton $(ARGS)

mutants: ## Take out each safeguard in turn, and require a test to notice
	@scripts/need postgres
	go run ./test/testkit/dbtest/withdb go run ./test/promises/mutants

torture: OPS ?= 200000
torture: FAULTS ?= 200
torture: SEED ?= 1
torture: LIMIT ?= 24h
torture: ## Hold the promises against colliding clients and faults; set OPS, FAULTS, SEED and LIMIT
	@scripts/need postgres poppler
	go test ./test/torture -count=1 -v -timeout 0 -run '^TestTorture$$' \
		-torture.ops $(OPS) -torture.faults $(FAULTS) -torture.seed $(SEED) -torture.limit $(LIMIT) -torture.unhurried

screenshots: ## Retake the pictures in docs/images from the demo's sample company
	@scripts/need postgres chromium
	go test ./internal/demo -count=1 -run Screenshots -images '$(CURDIR)/docs/images'

bench: ## Measure speed and memory on a private, durable PostgreSQL (Linux); set sizes in ARGS
	@scripts/need postgres
	GOFLAGS='$(GOFLAGS) $(SMALL_PAGES)' go test ./test/bench -run '^$$' -bench . -benchtime 1x -timeout 2h $(ARGS)

bench-tryton: ## Install Tryton from Debian's packages, and compare CPU for each operation with it
	@scripts/need postgres
	scripts/tryton/install tryton-modules-sale-discount tryton-modules-sale-history gunicorn python3-psycopg2
	go test ./test/bench -tags tryton -run '^$$' -bench Tryton -benchtime 1x -timeout 1h

generate: ## Regenerate the code that sqlc and templ write, and the reference pages
	$(TOOL) sqlc generate
	$(TOOL) templ generate -log-level warn
	go test ./cmd/firmquote -run ReferenceIsCurrent -update

lint: ## Run golangci-lint on all code, tests included
	go tool -modfile=tools/lint/go.mod golangci-lint run $(PACKAGES)
	linter=$$(go tool -modfile=tools/lint/go.mod -n golangci-lint) && cd tools/witness && "$$linter" run ./...

build: ## Build bin/firmquote
	$(BUILD) -o bin/firmquote ./cmd/firmquote

dist: ## Build archives in dist/ for Linux and macOS, amd64 and arm64, with checksums
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/}; name=firmquote-$(VERSION)-$$os-$$arch; \
		GOOS=$$os GOARCH=$$arch $(BUILD) -o dist/$$name/firmquote ./cmd/firmquote; \
		cp -R *.md docs internal/platform/pdf/fonts/LICENSE-* web/static/fonts/LICENSE-* dist/$$name; \
		tar -czf dist/$$name.tar.gz -C dist $$name; \
		rm -r dist/$$name; \
	done
	cd dist && $$(command -v sha256sum || echo shasum -a 256) *.tar.gz > SHA256SUMS
