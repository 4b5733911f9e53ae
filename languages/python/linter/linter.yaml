title: Pylint
tools:
  pylint:
    install: pip install pylint, for the Python that runs the submissions
  python3:
    install: apt-get install python3, or see https://www.python.org/downloads/
    locate: -c "import sys; print(sys.executable)"
pass_env: [PYTHONPATH, PYTHONHOME]
options:
  pylint_config: {default: pylintrc.ini}
# Pylint puts the file's folder on its own module path, where a namespace such as "csv" would be imported and run.
submission: submission.py
# So that importing one of the exercise's modules is no error.
sources: ["*.py"]
run: >-
  python3 pack.d/start_pylint.py {{.Tools.pylint.Path}}
  --rcfile={{.Files.pylint_config}} --output-format=json --jobs=1 --persistent=n {{.Submission}}
resident: pylint "--init-hook=import runpy; runpy.run_path('tested_pylint.py')"

findings:
  json: "*"
  file: "{{.path}}"
  line: "{{.line}}"
  column: "{{.column}}"
  end_line: "{{.endLine}}"
  end_column: "{{.endColumn}}"
  columns_from_zero: true
  severity: "{{.type}}"
  severities: {fatal: error, convention: info, refactor: info}
  text: "{{.message}}"
  url: https://pylint.readthedocs.io/en/latest/user_guide/messages/{{if eq .type "info"}}information{{else}}{{.type}}{{end}}/{{.symbol}}.html
  syntax_error: '{{eq .symbol "syntax-error"}}'
