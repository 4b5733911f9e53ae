version: "2"
linters:
  default: standard
  enable: [errorlint, nilerr, unconvert, usestdlibvars, wastedassign]
  exclusions:
    presets: [std-error-handling]
    paths: [exercise]
formatters:
  enable: [gofmt]
