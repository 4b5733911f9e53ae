title: HLint
tools:
  hlint:
    install: apt-get install hlint
options:
  hlint_config: {default: hlint.yaml}
run: hlint --json --no-exit-code --hint={{.Files.hlint_config}} {{.Submission}}
exit_codes: [0]

findings:
  json: "*"
  file: "{{.file}}"
  line: "{{.startLine}}"
  column: "{{.startColumn}}"
  end_line: "{{.endLine}}"
  end_column: "{{.endColumn}}"
  severity: "{{.severity}}"
  severities: {Error: error, Warning: warning, Suggestion: info}
  text: |
    {{.hint}}
    {{- if and .from .to}}
    from: `{{.from}}`
    to: `{{.to}}`
    {{- end}}
    {{- range .note}}
    {{.}}
    {{- end}}
  url: https://github.com/ndmitchell/hlint/blob/master/hints.md
  syntax_error: '{{hasPrefix "Parse error" .hint}}'
