title: Ruff
tools:
  ruff:
    install: pip install ruff
env:
  RAYON_NUM_THREADS: "1"
options:
  ruff_config: {default: rules.toml}
# So that the exercise's modules are sorted as the student's own.
sources: ["*.py"]
run: ruff check --output-format=json --no-cache --no-fix --no-fix-only --exit-zero --config={{.Files.ruff_config}} ./{{.Submission}}
exit_codes: [0]

findings:
  json: "*"
  file: "{{.filename}}"
  line: "{{.location.row}}"
  column: "{{.location.column}}"
  end_line: "{{.end_location.row}}"
  end_column: "{{.end_location.column}}"
  # Ruff calls everything an error, so the rule's family decides, as it would in Pylint.
  severity: >-
    {{$code := .code | default "invalid-syntax"}}
    {{if regexMatch `^(invalid-syntax|E9|F50|F7|F82|PLE)` $code}}error
    {{else if regexMatch `^(F|B|S|PLW)\d|^E722` $code}}warning
    {{else}}info{{end}}
  text: "{{.message}}"
  url: "{{.url}}"
  syntax_error: '{{eq (.code | default "invalid-syntax") "invalid-syntax"}}'
