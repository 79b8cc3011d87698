version: "2"

run:
  build-tags: [ORT]
  timeout: 30m

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  exclusions:
    presets: [std-error-handling]
  settings:
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        only-store-knows-pocketbase:
          files: [$all, "!**/core/internal/store/**"]
          deny:
            - pkg: github.com/pocketbase
        only-web-knows-echo:
          files: [$all, "!**/web/**"]
          deny:
            - pkg: github.com/labstack/echo
        # Each layer lists the packages of this module that it may import.
        web:
          files: ["**/web/**", "!$test"]
          list-mode: lax
          deny: [pkg: jiyi]
          allow:
            - jiyi/core$
            - jiyi/core/memory
            - jiyi/views
            - jiyi/internal/api
            - jiyi/internal/daemon
            - jiyi/internal/doctor
            - jiyi/internal/agent
            - jiyi/internal/atomicfile
            - jiyi/internal/clip
            - jiyi/internal/config
            - jiyi/internal/hookfault
            - jiyi/internal/i18n
            - jiyi/internal/queue
            - jiyi/internal/volume
            - jiyi/internal/sanitize
        views:
          files: ["**/views/**", "!$test"]
          list-mode: lax
          deny: [pkg: jiyi]
          allow:
            - jiyi/core/memory
            - jiyi/internal/clip
            - jiyi/internal/i18n
        core:
          files: ["**/core/**", "!$test"]
          list-mode: lax
          deny: [pkg: jiyi]
          allow:
            - jiyi/core/
            - jiyi/embeddings
            - jiyi/segment
            - jiyi/internal/agent
            - jiyi/internal/atomicfile
            - jiyi/internal/clip
            - jiyi/internal/config
            - jiyi/internal/hookfault
            - jiyi/internal/i18n
            - jiyi/internal/period
            - jiyi/internal/queue
            - jiyi/internal/volume
            - jiyi/internal/sanitize
        domain-types:
          files: ["**/core/memory/**", "!$test"]
          list-mode: lax
          deny: [pkg: jiyi]
          allow:
            - jiyi/internal/clip
            - jiyi/internal/i18n
        shared-and-foundations:
          files: ["**/internal/**", "!**/core/internal/**", "!**/internal/cli/**", "!$test"]
          list-mode: lax
          deny: [pkg: jiyi]
          allow:
            - jiyi/core/memory
            - jiyi/internal/api
            - jiyi/internal/daemon
            - jiyi/internal/agent
            - jiyi/internal/atomicfile
            - jiyi/internal/clip
            - jiyi/internal/config
            - jiyi/internal/hookfault
            - jiyi/internal/i18n
            - jiyi/internal/queue
            - jiyi/internal/volume
            - jiyi/internal/sanitize
        text-packages:
          files: ["**/segment/**", "**/embeddings/**", "!$test"]
          list-mode: lax
          deny: [pkg: jiyi]
          allow:
            - jiyi/internal/atomicfile
            - jiyi/internal/clip
            - jiyi/internal/i18n
        pure-packages-know-no-store:
          files: ["**/core/internal/{recall,rank,compare,phrase,redact}/**"]
          deny:
            - pkg: jiyi/core/internal/store
        extractors-are-independent:
          files: ["**/core/internal/distill/{rules,llmextract}/**", "!$test"]
          deny:
            - pkg: jiyi/core/internal/distill/rules
            - pkg: jiyi/core/internal/distill/llmextract

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [jiyi/]
