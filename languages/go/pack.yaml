version: 1
title: Go
extensions: [go]
submission: "{{.Namespace}}.go"
sources: ["**/*.go", go.mod]

constructs:
  - function_calls
  - objects
  - exceptions
  - assignments
  - global_variables
  - heterogeneous_collections
  - heterogeneous_arguments
  - readable_fields
types:
  supported: [integer, bigint, int8, int16, int32, int64, uint8, uint16, uint32, uint64, real, single_precision, double_precision, text, string, boolean, nothing, sequence, list, set, map, dictionary]
  # A rune is an int32, so a char can only be told from a number as a string.
  reduced: [char, double_extended, "null", undefined, array, tuple, object]
  keys:
    map: &comparable [integer, int8, int16, int32, int64, uint8, uint16, uint32, uint64, real, single_precision, double_precision, text, string, boolean, nothing]
    set: *comparable

naming:
  # Go leaves out a file whose name ends in _test or _windows.
  namespace: flat_case
  function: pascal_case
  variable: camel_case
  property: pascal_case
  class: pascal_case
  constant: pascal_case
syntax:
  comment: //
  main: main
  opaque: ['//.*', '/\*[\s\S]*?\*/', '"(?:\\.|[^"\\\n])*"', '''(?:\\.|[^''\\\n])+''', '`[^`]*`']
  definitions: ['\bfunc\s*(?:\([^()]*\)\s*)?(?P<name>\w+)\s*[(\[]', '\b(?:type|var|const)\s+(?P<name>\w+)']
  imports: ['\bimport\b']
quoting:
  string:
    delimiter: '"'
    escapes: {"\\": '\\', "\n": '\n', "\r": '\r', "\t": '\t'}
    keep: printable
    numeric: ['\u%04x', '\u%04x', '\U%08x']
data:
  scalars: {integer: int, bigint: "*big.Int", real: float64, single_precision: float32, text: string, boolean: bool, int8: int8, int16: int16, int32: int32, int64: int64, uint8: uint8, uint16: uint16, uint32: uint32, uint64: uint64}
  keywords: [break, case, chan, const, continue, default, defer, else, fallthrough, for, func, go, goto, if, import, interface, map, package, range, return, select, struct, switch, type, var, int, string, bool, any, nil, new, big, math]
  # What the tests may use without an import, each with a name that keeps the import in use.
  imports: {errors: New, fmt: Sprint, math: Abs, math/big: NewInt, os: Exit, sort: Ints, strings: Cut, time: Now}
  cached: [bufio, bytes, container/heap, container/list, errors, fmt, io, math/big, math/rand, os, regexp, runtime/debug, sort, strconv, strings, sync, time]

tools:
  go:
    install: see https://go.dev/dl/
    locate: env GOROOT
  sh:
    install: apt-get install dash
env:
  TESTED_CONTEXT: "{{with .Context}}{{.Index}}{{end}}"
  # Threads count as processes.
  GOMAXPROCS: "4"

harness:
  - {file: "{{.Submission}}", template: submission}
  # Its init function comes last.
  - {file: zzz_tested.go, template: contexts}
cache:
  library:
    - run: sh build.sh {{.Tools.go.Path}} {{.MemoryLimit}} library {{words (data).cached}}
  parser:
    - run: sh build.sh {{.Tools.go.Path}} {{.MemoryLimit}} facts {{.Cached.library}}
compile:
  - run: sh build.sh {{.Tools.go.Path}} {{.MemoryLimit}} {{if or .Operates .UsesBuiltins}}operating{{else}}program{{end}} {{.Cached.library}}
run: "{{.Dir}}/program {{words (index .Context.Testcases 0).Arguments}}"
facts: >-
  sh {{.Dir}}/facts.sh {{.Tools.go.Path}} {{.Tools.go.Home}} {{.MemoryLimit}}
  {{or .Cached.parser "none"}} {{or .Cached.library "none"}} {{words .Sources}}

diagnostics:
  message: '^(?:\./)?(?P<file>[^\s:]+\.go):(?P<line>\d+)(?::(?P<column>\d+))?: (?P<text>.*)'
  location: ':(?P<line>\d+)(?: \+0x.*)?'
  hide:
    - '^# tested\b.*\n'
    # The frames of a crash that are ours or the runtime's.
    - '^.*\n\t(?:tested/harness/|tested/zzz_|runtime/|reflect/|internal/).*\n'
    - '^(?:goroutine \d+ .*|runtime stack:)\n(?:\n|\z)'
    - '^runtime: sp=.*\n| (?:gp|m|mp|fp|sp|pc)=\w+'
    - '\btested/'
    - '\btested_\.\w+'
    - ' \(/.*/src/[^()]*\)'
  missing: ['undefined: (?P<name>\w+)', 'has no field or method (?P<name>\w+)']
  out_of_memory: '^fatal error: (?:runtime: )?(?:out of memory|cannot allocate memory)'
