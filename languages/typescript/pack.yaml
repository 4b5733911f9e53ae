version: 1
extends: javascript
title: TypeScript
extensions: [ts]
submission: "{{.Namespace}}.ts"
sources: ["**/*.ts"]

syntax:
  imports: ['(?:^|[^.\w$])(?:import\b|require\s*\()', '\b(?:module\.require|getBuiltinModule)\b']
  comment: //
  opaque: ['//.*', '/\*[\s\S]*?\*/', '"(?:\\.|[^"\\\n])*"', '''(?:\\.|[^''\\\n])*''', '`(?:\\.|[^`\\])*`']
  definitions:
    - '\b(?:function\*?|class|enum|const|let|var)\s+(?P<name>[\w$]+)'
    - '^\s+(?:(?:public|private|protected|static|async|get) )*(?P<name>[\w$]+)(?:<[^()]*>)?\([^()]*\)\s*(?::[^;{}=]+)?\{'
data:
  compiler_flags: [--min-semi-space-size=16, --max-semi-space-size=16]
  types: {integer: number, real: number, text: string, boolean: boolean, nothing: "null", undefined: undefined, map: object}

tools:
  tsc:
    install: npm install --global typescript@5 @types/node
read: ["{{dir .Tools.tsc.Home}}/@types"]

harness:
  - {file: tested-contexts.cjs, template: typescript contexts}
cache:
  compiler:
    - run: node {{words (data).compiler_flags}} tested-warm.cjs {{.Tools.tsc.Home}}
compile:
  - &compile
    run: >-
      node {{words (data).compiler_flags}} tested-compile.cjs {{.Tools.tsc.Home}}
      {{with .Cached.compiler}}--cache={{.}}/compiler.bin{{end}} {{.Submission}} {{template "other files" .}}
    resident: >-
      node {{words (data).compiler_flags}} --stack-size=300 tested-tsc.cjs {{.Tools.tsc.Home}}
      {{with .Cached.compiler}}{{.}}/compiler.bin{{end}}
run: >-
  node --enable-source-maps '{{template "node options" .}}' {{.Dir}}/tested-harness.cjs "{{if .Native}}native{{else}}tested{{end}}"
  {{.Submission}} tested-submission.cjs
start_early: false
facts: >-
  node --expose-internals {{words (data).compiler_flags}} {{.Dir}}/tested-typed-facts.cjs {{.Tools.tsc.Home}}
  {{with .Cached.compiler}}--cache={{.}}/compiler.bin{{end}} {{words .Sources}}
unit_tests:
  title: node:test
  probe: node -e "process.exit(Number(!require('node:module').registerHooks))"
  install: get Node 22.15 or later from https://nodejs.org/
  list: node {{words (data).compiler_flags}} {{.Dir}}/tested-node-typed-test.cjs list {{template "test compiler" .}}
  compile:
    - *compile
    - run: node {{words (data).compiler_flags}} tested-node-typed-test.cjs compile {{template "test compiler" .}}
  run: >-
    node --no-warnings --enable-source-maps --test-reporter={{.Dir}}/tested-node-reporter.cjs {{.Dir}}/tested-node-typed-test.cjs run
    {{.Dir}}/{{.TestFile}} {{.Submission}} {{.Dir}}/tested/tests.txt {{.Context.Index}}

diagnostics:
  message: '^(?P<file>[^\n(:]+\.ts)[(:](?P<line>\d+)[,:](?P<column>\d+)\)?: (?:error )?(?P<text>.*)'
  location: '[(:](?P<line>\d+)(?:,\d+\))?'
  missing: ['\.(?P<name>[\w$]+) is not a (?:function|constructor)']
  out_of_memory: 'JavaScript heap out of memory|Fatal process out of memory|^RangeError: Array buffer allocation failed'
  habits:
    - source: '\bargv\s*(?:\.(?:slice|splice|at)\(\s*[2-9]|\[\s*[2-9])|\[\s*,\s*,[^\]]*\]\s*=\s*process\.argv\b'
      hint:
        en: In this exercise the first argument is process.argv[1], and not process.argv[2] as when you run Node yourself, unless your code is an ES module.
        nl: In deze oefening is het eerste argument process.argv[1], en niet process.argv[2] zoals wanneer je Node zelf uitvoert, tenzij je code een ES-module is.
        es: En este ejercicio el primer argumento es process.argv[1], y no process.argv[2] como cuando ejecutas Node por tu cuenta, salvo que tu código sea un módulo ES.
    - source: '^(?:console\.log|process\.stdout\.write|[\w$.]+\.(?:on|once|question))\([\s\S]*\brequire\.main\b|\brequire\.main\b[\s\S]*^(?:console\.log|process\.stdout\.write)\('
      hint:
        en: In this exercise require.main is not your module if your code also prints or waits for input at its top level. Put the whole program under that condition, or none of it.
        nl: In deze oefening is require.main niet jouw module als je code ook op het hoogste niveau iets uitschrijft of op invoer wacht. Zet het hele programma onder die voorwaarde, of niets ervan.
        es: En este ejercicio require.main no es tu módulo si tu código también imprime o espera datos en su nivel superior. Pon todo el programa bajo esa condición, o nada de él.
