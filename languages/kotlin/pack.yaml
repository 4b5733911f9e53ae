version: 1
extends: java
title: Kotlin
extensions: [kt]
submission: "{{.Namespace}}.kt"
sources: ["**/*.kt"]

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
  supported: [integer, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bigint, real, single_precision, double_precision, fixed_precision, text, string, char, boolean, nothing, sequence, array, list, set, map, dictionary]
  reduced: [double_extended, undefined, "null", tuple, object]

syntax:
  imports: ['(?:^|;)[ \t]*import\b']
  comment: //
  opaque: ['//.*', '/\*[\s\S]*?\*/', '"""[\s\S]*?"""+', '"(?:\\.|\$\{[^{}\n]*\}|[^"\\\n])*"', '''(?:\\.|[^''\\\n])*''']
  definitions: ['\b(?:fun|class|object|interface|val|var)\s+(?:<[^>]*>\s*)?(?P<name>[\pL\w]+)']
  main: main
quoting:
  code:
    delimiter: '"'
    escapes: {"\\": '\\', "\n": '\n', "$": '\$'}
    keep: ascii
    unit: utf16
    numeric: ['\u%04x']

data:
  kotlinc: [org.jetbrains.kotlin.cli.jvm.K2JVMCompiler, -jvm-target, "11", -Xdisable-default-scripting-plugin, -Xstring-concat=inline, -d, classes]
  # The functions that every file sees and that an exercise may ask for.
  library_functions: [kotlin.comparisons.maxOf, kotlin.comparisons.minOf, kotlin.comparisons.compareValues, kotlin.repeat, kotlin.check, kotlin.require]
  frugal: [-Xms24m, -Xmn8m, -XX:MinHeapFreeRatio=10, -XX:Tier3InvocationThreshold=1000, -XX:Tier3MinInvocationThreshold=500, -XX:Tier3CompileThreshold=8000]
  names: {integer: Int, int8: Byte, int16: Short, int64: Long, uint8: UByte, uint16: UShort, uint32: UInt, uint64: ULong, bigint: BigInteger, real: Double, single_precision: Float, double_extended: BigDecimal, fixed_precision: BigDecimal, text: String, char: Char, boolean: Boolean, sequence: List, array: Array, set: Set, map: Map}

tools:
  kotlinc:
    install: see https://kotlinlang.org/docs/command-line.html

harness:
  - {file: TestedContexts.kt, template: contexts}
cache:
  runtime:
    - run: '{{template "kotlinc" (dict "Unit" . "Archive" "-XX:ArchiveClassesAtExit=kotlinc.jsa")}} Sample.kt'
    - run: /bin/sh -c 'rm -r classes'
    - run: '{{template "javac" .}} -cp .:{{template "compiler jar" .}} tested/Harness.java tested/kotlinc/Resident.java tested/kotlinc/Facts.java'
compile:
  - run: >-
      /bin/sh tested/kotlinc/compile.sh {{template "kotlinc" (dict "Unit" .)}} {{.Submission}} {{template "sources" .}}
      {{if .Operates}}tested/Operators.kt{{end}} {{if .UsesBuiltins}}tested/Builtins.kt{{end}}
      {{range .Evaluators}}{{words .File}}{{end}}{{if .Evaluators}}EvaluationResult.kt{{end}} TestedContexts.kt
    resident: '{{template "resident kotlinc" .}}'
  - run: '{{if not .Cached.runtime}}{{template "javac" .}}{{words "-cp" "." "tested/Harness.java"}}{{end}}'
    alongside: true
facts: '{{template "facts" .}} {{words .Sources}}'

diagnostics:
  message: '^(?P<file>\S.*?\.kt):(?P<line>\d+):(?P<column>\d+): (?P<severity>error|warning): (?P<text>.*)'
  hide:
    - '^\t+(?:at (?:[\w.]+/|tested\.|kotlin\.|TestedContexts).*|\.\.\. \d+ more)$\n?'
  missing: ['(?i)error: unresolved reference:? ''?(?P<name>[\pL\w]+)', 'the program has no (?P<name>main) function']
  out_of_memory: '^(?:Exception in thread .*)?OutOfMemoryError: (?:Java heap|GC overhead|Requested array|Required array|Cannot reserve)'
