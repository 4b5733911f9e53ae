title: ESLint
tools:
  eslint:
    install: npm install --global eslint@8
  # ESLint runs in Node, whose own files lie elsewhere if npm has another prefix.
  node:
    install: apt-get install nodejs, or see https://nodejs.org/
    locate: -p process.execPath
env:
  # Exercises' configurations are in the eslintrc format, which ESLint 9 reads only when told to.
  ESLINT_USE_FLAT_CONFIG: "false"
  # Parsers, plugins and shared configurations are installed beside ESLint.
  NODE_PATH: "{{dir .Tools.eslint.Home}}"
  NODE_OPTIONS: --v8-pool-size=1
  NODE_COMPILE_CACHE: "{{with .Cached.eslint}}{{.}}/code{{end}}"
cache:
  eslint:
    - run: >-
        /usr/bin/env NODE_COMPILE_CACHE={{.Dir}}/code {{.Tools.eslint.Path}}
        --format json --no-eslintrc --no-ignore --no-inline-config --config eslintrc.yaml sample.js
options:
  eslint_config: {default: eslintrc.yaml}
run: >-
  eslint --format json --no-eslintrc --no-ignore --no-inline-config --config {{.Files.eslint_config}}
  {{template "linter source type" .}} {{.Submission}}
resident: node --stack-size=300 tested-eslint.cjs {{.Tools.eslint.Home}}
exit_codes: [0, 1]

findings:
  json: "*.messages.*"
  line: "{{.line}}"
  column: "{{.column}}"
  end_line: "{{.endLine}}"
  end_column: "{{.endColumn}}"
  severity: "{{.severity}}"
  severities: {"1": warning, "2": error}
  text: "{{.message}}"
  url: >-
    {{with .ruleId}}
    {{if hasPrefix "@typescript-eslint/" .}}https://typescript-eslint.io/rules/{{base .}}
    {{else if not (contains "/" .)}}https://eslint.org/docs/latest/rules/{{.}}
    {{end}}{{end}}
  syntax_error: "{{.fatal}}"
