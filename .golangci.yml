version: "2"
linters:
  default: standard
  enable: [errorlint, exhaustive, gocritic, misspell, nolintlint, revive, unconvert, unparam, usetesting, wastedassign]
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    misspell:
      mode: restricted # comments only: rules and tests hold French
    nolintlint:
      require-explanation: true
      require-specific: true
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [jiro]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
