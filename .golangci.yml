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
        web-is-below-the-cli:
          files: ["**/web/**"]
          deny:
            - pkg: jiyi/internal/cli$
            - pkg: jiyi/internal/cli/
        core-is-below-the-web:
          files: ["**/core/**"]
          deny:
            - pkg: jiyi/internal/cli$
            - pkg: jiyi/internal/cli/
            - pkg: jiyi/internal/api
            - pkg: jiyi/web
            - pkg: jiyi/views
        core-internals-are-below-core:
          files: ["**/core/internal/**", "**/core/memory/**"]
          deny:
            - pkg: jiyi/core$
        views-know-only-plain-types:
          files: ["**/views/**", "!$test"]
          list-mode: lax
          allow: [jiyi/core/memory, jiyi/internal/i18n]
          deny:
            - pkg: jiyi
        text-packages-know-no-memories:
          files: ["**/segment/**", "**/embeddings/**"]
          deny:
            - pkg: jiyi/core
            - pkg: jiyi/web
            - pkg: jiyi/views

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [jiyi/]
