version: "2"
linters:
  default: standard
  enable: [errorlint, lll, misspell, unconvert]
  settings:
    lll:
      line-length: 120
      tab-width: 4
  exclusions:
    generated: lax
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
run:
  allow-parallel-runners: true
