version: 1
title: JavaScript
extensions: [js]
submission: "{{.Namespace}}.js"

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
  supported: [integer, bigint, real, text, string, boolean, nothing, undefined, "null", sequence, set, map, dictionary, object]
  reduced: [int8, uint8, int16, uint16, int32, uint32, int64, uint64, single_precision, double_precision, double_extended, char, array, list, tuple]
  whole_is_integer: true
  keys:
    object: [text, string]

naming:
  namespace: camel_case
  function: camel_case
  variable: camel_case
  property: camel_case
  class: pascal_case
  constant: macro_case
syntax:
  comment: //
  opaque: ['//.*', '/\*[\s\S]*?\*/', '"(?:\\.|[^"\\\n])*"', '''(?:\\.|[^''\\\n])*''', '`(?:\\.|[^`\\])*`']
  imports: ['(?:^|[^.\w$])(?:import\b|require\s*\()', '\b(?:module\.require|getBuiltinModule)\b']
  definitions:
    - '\b(?:function\*?|class|const|let|var)\s+(?P<name>[\w$]+)'
    - '^\s+(?:static |async |get )*(?P<name>[\w$]+)\([^()]*\)\s*\{'
    - '\bexports\.(?P<name>[\w$]+)\s*='
quoting:
  string:
    delimiter: '"'
    escapes: {"\\": '\\', "\n": '\n', "\r": '\r', "\t": '\t', "\b": '\b', "\f": '\f'}
    keep: non_control
    numeric: ['\u%04x']

tools:
  node:
    install: apt-get install nodejs, or see https://nodejs.org/
    locate: -p process.execPath
pass_env: [NODE_PATH]

harness:
  - {file: tested-contexts.cjs, template: contexts}
run: >-
  node '{{template "node options" .}}' {{.Dir}}/tested-harness.cjs "{{if .Native}}native{{else}}tested{{end}}" {{.Submission}}
reused: true
piped_stdin: true
facts: node --expose-internals {{.Dir}}/tested-facts.cjs {{words .Sources}}
unit_tests:
  title: node:test
  probe: node -e "process.exit(Number(!require('node:module').registerHooks))"
  install: get Node 22.15 or later from https://nodejs.org/
  list: node {{.Dir}}/tested-node-test.cjs {{.Dir}}/{{.TestFile}} {{.Submission}}
  run: >-
    node --no-warnings --test-reporter={{.Dir}}/tested-node-reporter.cjs {{.Dir}}/tested-node-test.cjs
    {{.Dir}}/{{.TestFile}} {{.Submission}} {{.Dir}}/tested/tests.txt {{.Context.Index}}

diagnostics:
  message: '^(?P<file>\S+js):(?P<line>\d+):(?P<column>\d+): (?P<text>.*)'
  missing: ['\.(?P<name>[\w$]+) is not a (?:function|constructor)']
  out_of_memory: 'JavaScript heap out of memory|Fatal process out of memory|^RangeError: Array buffer allocation failed'
  # TypeScript's diagnostics repeat the habits that it shares.
  habits:
    - source: '\bargv\s*(?:\.(?:slice|splice|at)\(\s*[2-9]|\[\s*[2-9])|\[\s*,\s*,[^\]]*\]\s*=\s*process\.argv\b'
      hint:
        en: In this exercise the first argument is process.argv[1], and not process.argv[2] as when you run Node yourself, unless your code is an ES module.
        nl: In deze oefening is het eerste argument process.argv[1], en niet process.argv[2] zoals wanneer je Node zelf uitvoert, tenzij je code een ES-module is.
        es: En este ejercicio el primer argumento es process.argv[1], y no process.argv[2] como cuando ejecutas Node por tu cuenta, salvo que tu código sea un módulo ES.
    - source: '(?:^|[;({)]|\belse)\s*[\w$]+\s*=[^=>]|\bfor\s*\(\s*(?:[\w$]+|\[[^\]]*\])\s+(?:of|in)\b|^\s*\[[^\]]*\]\s*=[^=]'
      failure: 'ReferenceError: [\w$]+ is not defined'
      hint:
        en: In this exercise your code runs in strict mode. Declare each variable with let or const before you assign to it.
        nl: In deze oefening wordt je code in strict mode uitgevoerd. Declareer elke variabele met let of const voordat je er een waarde aan toekent.
        es: En este ejercicio tu código se ejecuta en modo estricto. Declara cada variable con let o const antes de asignarle un valor.
    - failure: '(?i)strict mode|Duplicate parameter name|Cannot assign to read only property|which has only a getter|object is not extensible|Cannot (?:create|delete) property'
      hint:
        en: In this exercise your code runs in strict mode, as if it started with "use strict". That refuses some things that Node otherwise allows or ignores.
        nl: In deze oefening wordt je code in strict mode uitgevoerd, alsof ze met "use strict" begint. Die weigert enkele zaken die Node anders toelaat of negeert.
        es: En este ejercicio tu código se ejecuta en modo estricto, como si empezara con "use strict". Ese modo rechaza algunas cosas que Node normalmente permite o ignora.
    - source: '^(?:console\.log|process\.stdout\.write|[\w$.]+\.(?:on|once|question))\([\s\S]*\brequire\.main\b|\brequire\.main\b[\s\S]*^(?:console\.log|process\.stdout\.write)\('
      hint:
        en: In this exercise require.main is not your module if your code also prints or waits for input at its top level. Put the whole program under that condition, or none of it.
        nl: In deze oefening is require.main niet jouw module als je code ook op het hoogste niveau iets uitschrijft of op invoer wacht. Zet het hele programma onder die voorwaarde, of niets ervan.
        es: En este ejercicio require.main no es tu módulo si tu código también imprime o espera datos en su nivel superior. Pon todo el programa bajo esa condición, o nada de él.
