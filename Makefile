# Runs on Linux and macOS. `make dist-windows` builds for Windows from there.

PREFIX  ?= $(HOME)/.local
# A semantic version: the latest tag or, without one, what the source says.
VERSION ?= $(shell git describe --tags --abbrev=0 --match 'v[0-9]*' 2>/dev/null)
SET_VERSION = $(if $(VERSION),-X jiyi/internal/daemon.Version=$(VERSION:v%=%))

# Keep .ci/licenses/onnxruntime in step with this version.
ORT_VERSION := 1.26.0
EXE         := $(shell go env GOEXE)
LIBRARY     := $(if $(EXE),onnxruntime.dll,libonnxruntime.$(if $(filter darwin,$(shell go env GOOS)),dylib,so))
FETCHED     := .cache/ort-$(ORT_VERSION)/$(LIBRARY)

# A shell reads the prefix from the environment, so it may hold spaces and quotes.
export prefix := $(if $(filter ~%,$(firstword $(PREFIX))),$(HOME)$(PREFIX:~%=%),$(PREFIX))

.PHONY: build demo install models browser test race fuzz eval replay bench faults lint generate dist dist-windows

# jiyi-hook is built without cgo, since loading the C library would slow its start.
build: $(FETCHED)
	go build -tags ORT -ldflags '$(SET_VERSION)' -o bin/jiyi$(EXE) .
	CGO_ENABLED=0 go build -ldflags '-s $(SET_VERSION)' -o bin/jiyi-hook$(EXE) ./cmd/jiyi-hook
	@if [ -f $(FETCHED) ]; then install -m 644 $(FETCHED) bin/; fi

$(FETCHED):
	@.ci/fetch-onnxruntime $(ORT_VERSION) $@ || \
		echo "ONNX Runtime could not be fetched. jiyi works without it, but embeds far more slowly." >&2

demo: build
	bin/jiyi demo

install: build
	mkdir -p "$$prefix/bin" "$$prefix/lib/jiyi"
	install -m 755 bin/jiyi bin/jiyi-hook "$$prefix/bin/"
	if [ -f bin/$(LIBRARY) ]; then install -m 644 bin/$(LIBRARY) "$$prefix/lib/jiyi/"; fi
	if [ -t 0 ] && [ -t 1 ]; then "$$prefix/bin/jiyi" init; else "$$prefix/bin/jiyi" init --yes; fi
	@case ":$$PATH:" in *":$$prefix/bin:"*) ;; *) echo "Add $$prefix/bin to your PATH to run jiyi by name." ;; esac

# Fills .cache, which is the tests' JIYI_CACHE.
models: build
	@if [ -f $(FETCHED) ]; then install -m 644 $(FETCHED) .cache/; fi
	@for model in granite-embedding-97m-multilingual-r2 all-MiniLM-L6-v2; do \
		PATH= HOME=.cache/home JIYI_HOME=.cache/home CLAUDE_CONFIG_DIR=.cache/home JIYI_CACHE=.cache \
			bin/jiyi model pull $$model || echo "The tests that need $$model will be skipped." >&2; \
	done

# The real clients, which tests run against a mock API. Keep internal/testkit in step.
CLIENTS := $(patsubst %,.cache/%/package.json,claude-2.1.358 codex-0.177.3 gemini-0.72.0 opencode-1.19.5)

.cache/claude-%:   PACKAGE := @anthropic-ai/claude-code
.cache/codex-%:    PACKAGE := @openai/codex
.cache/gemini-%:   PACKAGE := @google/gemini-cli
.cache/opencode-%: PACKAGE := opencode-ai

$(CLIENTS):
	@npm install --prefix $(@D) --no-audit --no-fund $(PACKAGE)@$(lastword $(subst -, ,$(@D))) || \
		echo "The tests that need $(PACKAGE) will be skipped." >&2

# The oldest git that sync supports. Keep internal/testkit in step.
OLD_GIT := .cache/git-2.30/bin/git

$(OLD_GIT):
	@command -v micromamba >/dev/null && micromamba create -q -y -p '$(CURDIR)/.cache/git-2.30' -c conda-forge git=2.30 || \
		echo "The test of an old git will be skipped." >&2

browser:
	@.ci/fetch-browser .cache/browser || echo "The browser tests will be skipped." >&2

# No cached results, since go test cannot tell when the binary that e2e builds has changed. `make lint` runs vet.
TESTFLAGS := -tags ORT -count 1 -vet off
GOTEST    := go test $(TESTFLAGS)

test: models browser $(CLIENTS) $(OLD_GIT)
	go run ./internal/testkit/summary $(TESTFLAGS) -timeout 30m ./...

# The packages outside e2e whose code or tests start a goroutine.
RACE_PACKAGES ?= ${sort ${dir ${shell grep -rlE '^[[:space:]]*go [A-Za-z.]+\(|\.(Go|AfterFunc)\(' --include '*.go' --exclude-dir e2e --exclude-dir .cache .}}}

# SQLite is C translated to Go, and works in memory that the detector does not watch. Instrumenting it only slows it down.
race: models browser $(CLIENTS)
	$(GOTEST) -race -gcflags 'modernc.org/...=-race=false -d=checkptr=0' -timeout 1h $(RACE_PACKAGES)

FUZZTIME ?= 20s

fuzz:
	@git grep -o '^func Fuzz[A-Za-z]*' '*_test.go' | sed 's,/[^/]*:func , ,' | while read -r package target; do \
		go test ./$$package -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) || exit; \
	done

# SET is the folder of a set of your own, to measure in the place of the public ones.
eval: models
	cd e2e/eval && JIYI_TEST_FULL=1 $(GOTEST) -timeout 2h -benchtime 1x -report $(if $(SET),-run '^$$' -bench Set -set '$(abspath $(SET))',-bench .)

# The part of eval that replays real sessions. ONLY is rules or gold.
replay: models
	cd e2e/eval && $(GOTEST) -v -timeout 2h -benchtime 1x -run '^$$' -bench 'Replay/$(ONLY)'

# BASELINE is another jiyi, whose import is timed beside this one's.
bench: models
	cd e2e && go test -tags ORT -timeout 2h -run '^$$' -bench '$(or $(BENCH),.)' -benchtime 100x $(if $(BASELINE),-baseline '$(abspath $(BASELINE))')

# Kills the server 30 times in each of its jobs, where `make test` does 5.
faults: models
	JIYI_TEST_FULL=1 JIYI_TEST_KILLS=30 $(GOTEST) -timeout 2h -v -run Killed ./e2e

lint:
	golangci-lint run ./...
	go vet -tags ORT ./...

generate:
	go tool templ generate

# BASE_URL is where the archive will be published, for the install script and the Homebrew formula.
dist: build
	.ci/dist $(LIBRARY) '$(BASE_URL)' $(VERSION:v%=%)

# Needs MinGW-w64.
dist-windows:
	GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=x86_64-w64-mingw32-gcc $(MAKE) dist
