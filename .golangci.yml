version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, nilerr, unconvert, usestdlibvars, wastedassign]
  settings:
    # Imports point one way: see docs/architecture.md.
    depguard:
      rules:
        text:
          files: ["**/internal/text/**", "!$test"]
          deny:
            - {pkg: tested/feedback}
            - {pkg: tested/internal/sandbox}
            - {pkg: tested/internal/suite}
            - {pkg: tested/internal/format}
            - {pkg: tested/internal/lang}
            - {pkg: tested/internal/judge}
            - {pkg: tested/internal/report}
            - {pkg: tested/internal/author}
            - {pkg: tested/internal/server}
        sandbox:
          files: ["**/internal/sandbox/**", "!$test"]
          deny:
            - {pkg: tested/feedback}
            - {pkg: tested/internal/suite}
            - {pkg: tested/internal/format}
            - {pkg: tested/internal/lang}
            - {pkg: tested/internal/judge}
            - {pkg: tested/internal/report}
            - {pkg: tested/internal/author}
            - {pkg: tested/internal/server}
        suite:
          files: ["**/internal/suite/**", "!$test"]
          deny:
            - {pkg: tested/internal/sandbox}
            - {pkg: tested/internal/format}
            - {pkg: tested/internal/lang}
            - {pkg: tested/internal/judge}
            - {pkg: tested/internal/report}
            - {pkg: tested/internal/author}
            - {pkg: tested/internal/server}
        format:
          files: ["**/internal/format/**", "!$test"]
          deny:
            - {pkg: tested/internal/sandbox}
            - {pkg: tested/internal/lang}
            - {pkg: tested/internal/judge}
            - {pkg: tested/internal/report}
            - {pkg: tested/internal/author}
            - {pkg: tested/internal/server}
        lang:
          files: ["**/internal/lang/**", "!$test"]
          deny:
            - {pkg: tested/internal/format}
            - {pkg: tested/internal/judge}
            - {pkg: tested/internal/report}
            - {pkg: tested/internal/author}
            - {pkg: tested/internal/server}
        judge:
          files: ["**/internal/judge/**", "!$test"]
          deny:
            - {pkg: tested/internal/report}
            - {pkg: tested/internal/author}
            - {pkg: tested/internal/server}
        report:
          files: ["**/internal/report/**", "!$test"]
          deny:
            - {pkg: tested/internal/format}
            - {pkg: tested/internal/lang}
            - {pkg: tested/internal/judge}
            - {pkg: tested/internal/author}
            - {pkg: tested/internal/server}
        author:
          files: ["**/internal/author/**", "!$test"]
          deny:
            - {pkg: tested/internal/server}
  exclusions:
    presets: [std-error-handling]
    paths: [exercise]
formatters:
  enable: [gofmt]
