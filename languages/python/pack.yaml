version: 1
title: Python
extensions: [py]
submission: "{{.Namespace}}.py"
debugger: true

constructs:
  - function_calls
  - objects
  - exceptions
  - assignments
  - global_variables
  - named_arguments
  - default_parameters
  - heterogeneous_collections
  - heterogeneous_arguments
  - readable_fields
types:
  supported: [integer, bigint, real, fixed_precision, text, string, boolean, nothing, sequence, list, tuple, set, map, dictionary]
  reduced: [int8, uint8, int16, uint16, int32, uint32, int64, uint64, single_precision, double_precision, double_extended, char, undefined, "null", array, object]
  keys:
    map: &hashable [integer, bigint, real, fixed_precision, text, string, boolean, nothing, tuple]
    set: *hashable

naming: {class: pascal_case, constant: macro_case}
syntax:
  comment: "#"
  opaque: ['#.*', '"""[\s\S]*?"""', "'''[\\s\\S]*?'''", '"(?:\\.|[^"\\\n])*"', '''(?:\\.|[^''\\\n])*''']
  imports: ['(?:^|[;:])[ \t]*(?:import\b|from\b.*\bimport\b)', '\b__import__\b']
  definitions: ['\b(?:def|class)\s+(?P<name>\w+)', '^(?P<name>\w+)\s*[=:]']
quoting:
  string:
    delimiter: "'"
    alternative: '"'
    escapes: {"\\": '\\', "\n": '\n', "\r": '\r', "\t": '\t'}
    keep: printable
    numeric: ['\x%02x', '\u%04x', '\U%08x']

tools:
  python3:
    install: apt-get install python3, or see https://www.python.org/downloads/
    locate: -c "import sys; print(sys.executable)"
env:
  # The same submission prints its sets in the same order every time.
  PYTHONHASHSEED: "0"
  PYTHONUTF8: "1"
pass_env: [PYTHONPATH, PYTHONHOME, MPLBACKEND, OPENBLAS_CORETYPE]

harness:
  - {file: tested_contexts.py, template: contexts}
cache:
  runtime:
    - run: python3 -I -m compileall -q -l --invalidation-mode unchecked-hash .
run: >-
  python3 -u -B {{or .Cached.runtime .Dir}}/tested_harness.py {{.Namespace}} --folder={{.Dir}} '{{if .Native}}--native{{end}}'
  {{range .Evaluators}}{{words .File}}{{end}}
reused: true
piped_stdin: true
check_host: python3 -B -X utf8 {{.Dir}}/tested_checks.py
facts: python3 -I -B -W ignore {{.Dir}}/tested_facts.py {{words .Sources}}
unit_tests:
  title: pytest
  probe: python3 -c "import importlib.util as u; exit(not u.find_spec('pytest'))"
  install: apt-get install python3-pytest, or python3 -m pip install pytest
  beside: [conftest.py]
  list: python3 -B {{.Dir}}/tested_pytest.py list {{.Dir}}/{{.TestFile}} {{.Namespace}}
  run: python3 -u -B {{.Dir}}/tested_pytest.py serve {{.Dir}}/{{.TestFile}} {{.Dir}}/tested/tests.txt
  reused: true

diagnostics:
  message: '^(?P<file>\S+\.py):(?P<line>\d+):(?P<column>\d+): (?P<text>.*)'
  location: '(?:(?P<keep>"), line |:)(?P<line>\d+)'
  missing: ['has no attribute ''(?P<name>\w+)''']
  out_of_memory: '^_?(?:Array)?MemoryError\b'
  habits:
    - source: '^(?:(?:for|while|with|try)\b|\w+\s*\(|sys\.stdout\b)[\s\S]*^\s*if\s+__name__|^\s*if\s+__name__[\s\S]*^(?:for\b|while\b|with\b|[\w.]+\()'
      hint:
        en: >-
          If code outside `if __name__ == "__main__":` prints something, or follows that block, the tests take that code
          as your program and skip the block. Put the whole program inside the block, or all of it outside.
        nl: >-
          Als code buiten `if __name__ == "__main__":` iets afdrukt of na dat blok staat, zien de testen die code als je
          programma en slaan ze het blok over. Zet het hele programma in het blok, of helemaal erbuiten.
        es: >-
          Si el código fuera de `if __name__ == "__main__":` imprime algo o va después de ese bloque, las pruebas lo toman
          como tu programa y omiten el bloque. Pon todo el programa dentro del bloque, o todo fuera.
