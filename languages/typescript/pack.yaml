version: 1
extends: javascript
title: TypeScript
extensions: [ts]
submission: "{{.Namespace}}.ts"
sources: ["*.ts"]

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
  - run: >-
      node {{words (data).compiler_flags}} tested-compile.cjs {{.Tools.tsc.Home}}
      {{with .Cached.compiler}}--cache={{.}}/compiler.bin{{end}} {{.Submission}} {{template "other files" .}}
run: node --enable-source-maps {{.Dir}}/tested-harness.cjs {{.Submission}} tested-submission.cjs
start_early: false

diagnostics:
  message: '^(?P<file>[^\n(:]+\.ts)[(:](?P<line>\d+)[,:](?P<column>\d+)\)?: (?:error )?(?P<text>.*)'
  location: '[(:](?P<line>\d+)(?:,\d+\))?'
  missing: ['\.(?P<name>[\w$]+) is not a (?:function|constructor)']
  out_of_memory: 'JavaScript heap out of memory|Fatal process out of memory|^RangeError: Array buffer allocation failed'
