version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - misspell
    - nolintlint
    - unconvert
  settings:
    misspell:
      mode: restricted
  exclusions:
    presets:
      - std-error-handling # printing, and closing what was only read
    paths:
      - node_modules
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
