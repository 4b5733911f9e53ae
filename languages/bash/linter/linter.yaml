title: ShellCheck
tools:
  shellcheck:
    install: apt-get install shellcheck
options:
  shellcheck_config: {default: shellcheckrc, as: .shellcheckrc}
run: shellcheck --format=json1 --shell=bash ./{{.Submission}}
exit_codes: [0, 1]

findings:
  json: comments.*
  file: "{{.file}}"
  line: "{{.line}}"
  column: "{{.column}}"
  end_line: "{{.endLine}}"
  end_column: "{{.endColumn}}"
  severity: "{{.level}}"
  severities: {style: info}
  text: "{{.message}}"
  url: https://www.shellcheck.net/wiki/SC{{.code}}
  # Codes from 1000 are the parser's; 1009 points at the construct in which it failed.
  syntax_error: '{{or (eq .code.String "1009") (and (hasPrefix "1" .code.String) (eq .level "error"))}}'
