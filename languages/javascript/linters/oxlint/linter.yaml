title: Oxlint
tools:
  oxlint:
    install: micromamba install -c conda-forge oxlint, or npm install --global oxlint
  # The package from npm runs in Node.
  node:
    install: apt-get install nodejs, or see https://nodejs.org/
    locate: -p process.execPath
options:
  oxlint_config: {default: oxlintrc.json}
run: oxlint --format=json --threads=1 --no-ignore --config={{.Files.oxlint_config}} {{.Submission}}
exit_codes: [0, 1]

findings:
  json: diagnostics.*
  # Of several places, the earlier ones only explain the last.
  line: "{{with .labels}}{{(last .).span.line}}{{end}}"
  column: "{{with .labels}}{{(last .).span.column}}{{end}}"
  severity: "{{.severity}}"
  severities: {advice: info}
  text: "{{.message}}"
  url: "{{.url}}"
  syntax_error: "{{not .url}}"
