version: 1
title: Java
extensions: [java]
submission: "{{.Namespace}}.java"
sources: ["**/*.java"]

constructs:
  - function_calls
  - objects
  - exceptions
  - assignments
  - global_variables
  - default_parameters
  - heterogeneous_collections
  - heterogeneous_arguments
  - readable_fields
types:
  supported: [integer, int8, int16, int32, int64, bigint, real, single_precision, double_precision, fixed_precision, text, string, char, boolean, nothing, sequence, array, list, set, map, dictionary]
  reduced: [uint8, uint16, uint32, uint64, double_extended, undefined, "null", tuple, object]

naming:
  namespace: pascal_case
  function: camel_case
  variable: camel_case
  property: camel_case
  class: pascal_case
  constant: macro_case
syntax:
  imports: ['\bimport\b']
  comment: //
  opaque: ['//.*', '/\*[\s\S]*?\*/', '"""(?:\\[\s\S]|[^\\])*?"""', '"(?:\\.|[^"\\\n])*"', '''(?:\\.|[^''\\\n])*''']
  definitions:
    - '\b(?:class|record|enum|interface)\s+(?P<name>[\pL\w$]+)'
    - '[\w>\]]\s+(?P<name>[\pL\w$]+)\s*\([^()]*\)\s*(?:\{|throws\b)'
    - '\b(?:static|public|final)\s+[\w.<>\[\], ]+\s(?P<name>[\pL\w$]+)\s*[=;]'
  main: main
quoting:
  string:
    delimiter: '"'
    escapes: {"\\": '\\', "\n": '\n', "\r": '\r', "\t": '\t', "\b": '\b', "\f": '\f'}
    keep: ascii
    unit: utf16
    numeric: ['\u%04x']
  char:
    delimiter: "'"
    escapes: {"\\": '\\', "\n": '\n', "\r": '\r', "\t": '\t', "\b": '\b'}
    keep: printable
    unit: utf16
    numeric: ['\u%04x']

data:
  # Each context loads its class anew, so a class holds only a few.
  contexts_per_class: 32
  jvm: [-XX:+UseSerialGC, -XX:-UsePerfData, -XX:+DisableAttachMechanism, -Xlog:disable, -Xshare:auto, -XX:+UnlockDiagnosticVMOptions, -XX:-BytecodeVerificationRemote, -Dfile.encoding=UTF-8]
  # A compiler ends before the optimising JIT would pay off.
  short_lived: [-XX:TieredStopAtLevel=1, -Xss8m]
  javac: [-encoding, UTF-8, -proc:none, -Xdiags:verbose, -XDdiags.sourcePosition=bottom, -XDstringConcat=inline, -d, classes]
  junit_folder: /usr/share/java
  junit_jars: [junit-jupiter-api, junit-jupiter-engine, junit-jupiter-params, junit-platform-commons, junit-platform-engine, junit-platform-launcher, junit-vintage-engine, junit4, hamcrest, opentest4j, apiguardian-api, univocity-parsers]
  names: {integer: int, int8: byte, uint8: short, int16: short, uint16: int, int32: int, uint32: long, int64: long, uint64: BigInteger, bigint: BigInteger, real: double, single_precision: float, double_extended: BigDecimal, fixed_precision: BigDecimal, text: String, char: char, boolean: boolean, sequence: List, set: Set, map: Map}
  boxes: {int: Integer, byte: Byte, short: Short, long: Long, double: Double, float: Float, char: Character, boolean: Boolean}

read: ["{{(data).junit_folder}}"]
tools:
  java:
    install: apt-get install default-jdk-headless (17 or later)
  javac:
    install: apt-get install default-jdk-headless (17 or later)
env:
  MALLOC_ARENA_MAX: "2"

harness:
  - {file: TestedContexts.java, template: contexts}
cache:
  runtime:
    - run: '{{template "javac" .}} -cp . tested/Harness.java tested/Terms.java tested/TestedOperators.java tested/TestedBuiltins.java tested/javac/Resident.java tested/javac/Facts.java tested/javac/TestList.java'
    - run: java {{words (data).jvm (data).short_lived}} -XX:DumpLoadedClassList=javac.list -cp classes tested.javac.Driver {{words (data).javac}} -cp classes -- Sample.java
    - run: java {{words (data).jvm}} -XX:DumpLoadedClassList=sample.list -cp classes Sample
    # The archive holds only the JDK's own classes, so it suits any class path.
    - run: java -Xshare:dump -XX:-UsePerfData -XX:+UseG1GC -XX:ParallelGCThreads=2 -Xmx256m -XX:SharedClassListFile=javac.list -XX:SharedArchiveFile=javac.jsa
    - run: java -Xshare:dump -XX:-UsePerfData -XX:+UseG1GC -XX:ParallelGCThreads=2 -Xmx256m -XX:SharedClassListFile=sample.list -XX:SharedArchiveFile=run.jsa
      alongside: true
    - run: /bin/sh -c 'rm classes/Sample*.class'
compile:
  - run: >-
      {{template "driver" .}} {{.Submission}} {{words .Sources}} {{range .Evaluators}}{{words .File}}{{end}}{{if .Evaluators}}EvaluationResult.java{{end}}
      TestedContexts.java {{if not .Cached.runtime}}tested/Harness.java{{end}}
    resident: '{{if .Cached.runtime}}{{template "cached compiler jvm" .}}{{words "tested.javac.Resident"}}{{end}}'
run: >-
  /bin/sh -c 'exec "$0" -Djava.io.tmpdir="$TMPDIR" "$@"' {{.Tools.java.Path}} {{words (data).jvm}} {{template "heap" .}}
  -Xss4m -XX:-OmitStackTraceInFastThrow -Djdk.reflect.useNativeAccessorOnly=true {{if .Native}}-Dtested.native=true{{end}} {{template "run options" .}}
  tested.Harness {{.Dir}}/classes {{(data).contexts_per_class}} {{.Submission}} {{template "needs main" .}}
reused: true
piped_stdin: true
facts: '{{template "tool" (list . "Facts")}} {{words .Sources}}'
unit_tests:
  title: JUnit 5
  probe: /bin/sh -c 'test -f "$0/junit-platform-launcher.jar"' {{(data).junit_folder}}
  install: apt-get install junit5
  list: '{{template "tool" (list . "TestList")}} {{.Dir}}/{{.TestFile}}'
  compile:
    - run: '{{template "junit driver" .}} {{.Submission}} {{words .Sources}} {{.TestFile}} tested/JUnitHarness.java'
    # Only what stays in classes is loaded anew for each test.
    - run: /bin/sh -c 'mkdir -p harness/tested && mv classes/tested/JUnitHarness*.class harness/tested'
  run: >-
    /bin/sh -c 'exec "$0" -Djava.io.tmpdir="$TMPDIR" "$@"' {{.Tools.java.Path}} {{words (data).jvm}} {{template "heap" .}}
    -Xss4m -XX:-OmitStackTraceInFastThrow -cp {{template "junit"}}:{{.Dir}}/harness tested.JUnitHarness {{.Dir}}/classes {{.Dir}}/tested/tests.txt
  reused: true

diagnostics:
  message: '^(?P<file>\S.*?\.java):(?P<line>\d+): (?P<severity>error|warning): (?P<text>.*(?:\n  (?:symbol|location|required|found|reason): .*)*)'
  hide:
    - '^(?:\d+ (?:errors?|warnings?)|Note: .*|only showing the first .*)$\n?'
    - '^  location: class TestedContexts_\d+\n'
    - '^\t+(?:at (?:[\w.]+/|tested\.|[\w.]*TestedContexts).*|\.\.\. \d+ more)$\n?'
  missing: ['^  symbol: +(?:method|class|variable) (?P<name>[\pL\w$]+)', 'the program has no (?P<name>main) function']
  habits:
    - failure: '^(?:Exception in thread .*)?UnsupportedOperationException(?::\s*(?:null|remove)?)?$'
      hint:
        en: The lists, sets and maps that the tests pass cannot be changed. Make a copy first, as in new ArrayList<>(list).
        nl: De lijsten, verzamelingen en maps die de testen doorgeven, kan je niet wijzigen. Maak eerst een kopie, zoals new ArrayList<>(lijst).
        es: Las listas, los conjuntos y los mapas que pasan las pruebas no se pueden modificar. Haz antes una copia, como new ArrayList<>(lista).
  out_of_memory: '^(?:Exception in thread .*)?OutOfMemoryError: (?:Java heap|GC overhead|Requested array|Required array|Cannot reserve)'
