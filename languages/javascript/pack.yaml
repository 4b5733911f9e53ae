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
types:
  supported: [integer, bigint, real, text, string, boolean, nothing, undefined, "null", sequence, set, map, dictionary, object]
  reduced: [int8, uint8, int16, uint16, int32, uint32, int64, uint64, single_precision, double_precision, double_extended, char, array, list, tuple]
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
  definitions: ['\b(?:function\*?|class|const|let|var)\s+(?P<name>[\w$]+)', '^\s+(?:static |async |get )*(?P<name>[\w$]+)\([^()]*\)\s*\{']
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
run: node {{.Dir}}/tested-harness.cjs {{.Submission}}
reused: true
piped_stdin: true

diagnostics:
  message: '^(?P<file>\S+js):(?P<line>\d+):(?P<column>\d+): (?P<text>.*)'
  missing: ['\.(?P<name>[\w$]+) is not a (?:function|constructor)']
  out_of_memory: 'JavaScript heap out of memory|Fatal process out of memory|^RangeError: Array buffer allocation failed'
