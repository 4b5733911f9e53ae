title: go vet
tools:
  go:
    install: see https://go.dev/dl/
    locate: env GOROOT
  sh:
    install: apt-get install dash
submission: submission.go
sources: ["*.go"]
run: >-
  sh pack.d/vet.sh {{.Tools.go.Path}} {{if .Source.Has `\A\s*package\s`}}whole{{else}}bare{{end}} {{.Cached.library}}
# Compiling the standard library a second time would slow the tests down.
after_tests: "{{not .Cached.library}}"
exit_codes: [0]

findings:
  stream: stderr
  pattern: '^(?P<file>[^\s:][^:\n]*\.go):(?P<line>\d+):(?P<column>\d+): (?P<text>[^\t\n].*)'
  file: "{{.file}}"
  line: "{{.line}}"
  column: "{{.column}}"
  text: "{{.text}}"
  url: https://pkg.go.dev/cmd/vet
