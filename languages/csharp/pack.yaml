version: 1
title: C#
extensions: [cs]
submission: "{{.Namespace}}.cs"
sources: ["**/*.cs"]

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
  supported: [integer, int8, uint8, int16, uint16, int32, uint32, int64, uint64, bigint, real, single_precision, double_precision,
    text, string, boolean, nothing, sequence, array, list, tuple, set, map, dictionary]
  reduced: [char, object, undefined, "null"]

naming:
  namespace: pascal_case
  function: pascal_case
  variable: pascal_case
  property: pascal_case
  class: pascal_case
  constant: macro_case
syntax:
  imports: ['\busing\s+(?:static\s+)?[\w.]+\s*[;=]']
  comment: //
  main: Main
  opaque: ['//.*', '/\*[\s\S]*?\*/', '"{3,}[\s\S]*?"{3,}', '@\$?"(?:""|[^"])*"', '"(?:\\.|[^"\\\n])*"', '''(?:\\.|[^''\\\n])+''']
  definitions:
    - '\b(?:class|struct|record|interface|enum)\s+(?P<name>\w+)'
    - '\b(?:public|internal|protected|private|static|const)\s[^=;{}]*?\s(?P<name>\w+)(?:<[\w, ]+>)?\s*[({=;]'
quoting:
  string:
    delimiter: '"'
    escapes: {"\\": '\\', "\n": '\n', "\r": '\r', "\t": '\t', "\b": '\b', "\f": '\f'}
    keep: ascii
    unit: utf16
    numeric: ['\u%04x']
data:
  symbols: TRACE;DEBUG;NET;NET8_0;NETCOREAPP;NET5_0_OR_GREATER;NET6_0_OR_GREATER;NET7_0_OR_GREATER;NET8_0_OR_GREATER
  special: {nan: NaN, inf: PositiveInfinity, -inf: NegativeInfinity}
  types:
    int8: SByte
    uint8: Byte
    int16: Int16
    uint16: UInt16
    int32: Int32
    uint32: UInt32
    int64: Int64
    uint64: UInt64
    real: Double
    single_precision: Single
    text: string
    boolean: Boolean

tools:
  dotnet:
    install: micromamba install -c conda-forge dotnet-sdk=8, or see https://dotnet.microsoft.com/download
env:
  DOTNET_EnableWriteXorExecute: "0"
  DOTNET_EnableDiagnostics: "0"
  DOTNET_gcConcurrent: "0"
  DOTNET_GCgen0size: "1000000"
  # In hexadecimal; the rest is for the runtime itself.
  DOTNET_GCHeapHardLimit: '{{max (sub .MemoryLimit 50000000) 33554432 | printf "%x"}}'

harness:
  - {file: tested-contexts.cs, template: contexts}
cache:
  host:
    - run: '{{template "compile host" .}}'
    - run: /bin/sh tested-build.sh {{.Tools.dotnet.Real}} driver
    - run: >-
        /bin/sh tested-csc.sh {{.Tools.dotnet.Real}} -out:tested-resident.dll -main:TestedDriver.Resident -optimize -roslyn -framework:*
        tested-resident.cs tested-driver.cs tested-fitter.cs tested-roslyn.cs
      alongside: true
    - run: /bin/sh tested-facts.sh {{.Tools.dotnet.Real}} build
compile:
  - run: >-
      /bin/sh tested-build.sh {{.Tools.dotnet.Real}} {{template "driver" .}} {{.Namespace}}
      -out:tested-program.dll -target:exe -debug:portable -warn:8 -framework:* {{if .Optimize}}-optimize{{end}}
      -define:{{(data).symbols}}
      {{template "source files" .}} tested-usings.cs tested-contexts.cs
    resident: '{{template "resident csc" .}}'
  - run: '{{if not .Cached.host}}{{template "compile host" .}}{{end}}'
    alongside: true
run: dotnet exec {{or .Cached.host .Dir}}/tested-host.dll {{.Dir}}/tested-program.dll {{.Namespace}}
reused: true
piped_stdin: true
facts: >-
  /bin/sh {{.Dir}}/tested-facts.sh {{.Tools.dotnet.Real}} {{or .Cached.host "none"}} -define:{{(data).symbols}}
  {{range .Sources}}{{words (print "./" .)}}{{end}}

diagnostics:
  message: '^(?P<file>[^\n(]+)\((?P<line>\d+),(?P<column>\d+)\): (?P<severity>error|warning) (?P<text>.*)'
  location: '(?:\(|:line )(?P<line>\d+)(?:,\d+\))?'
  hide:
    - '^ +at (?:__Tested\.|TestedHost\.|System\.|InvokeStub_|[\w.]+\.<Main>\().*\n?'
    - '^--- End of stack trace from previous location ---\n?'
  missing:
    - "The (?:type or namespace )?name '(?P<name>\\w+)' (?:does not exist|could not be found)"
    - "does not contain a definition for '(?P<name>\\w+)'"
    - "(?:has no static method|does not contain a static) '(?P<name>Main)'"
  open_ended: true
  out_of_memory: '^OutOfMemoryException:|^Out of memory\.|System\.OutOfMemoryException'
