version: 1
title: Haskell
extensions: [hs]
submission: "{{.Namespace}}.hs"
sources: ["**/*.hs"]

constructs: [function_calls, exceptions, assignments, global_variables, heterogeneous_arguments]
types:
  supported: [integer, int8, uint8, int16, uint16, int32, uint32, int64, uint64, bigint, real, single_precision, double_precision,
    text, string, char, boolean, nothing, sequence, list, tuple]
  reduced: [undefined, "null"]

naming: {namespace: pascal_case, function: camel_case, variable: camel_case, constant: camel_case}
syntax:
  imports: ['(?:^|[;{])[ \t]*import\b']
  comment: "--"
  main: main
  highlight: haskell
  opaque:
    - '\A#!.*'
    - '--.*'
    # Block comments nest; this follows three levels.
    - '\{-(?:\{-(?:\{-[\s\S]*?-\}|[\s\S])*?-\}|[\s\S])*?-\}'
    - '''(?:\\.[^''\s]*|[^''\\\n])'''
    - '"(?:\\\s+\\|\\.|[^"\\\n])*"'
  definitions: ['^[ \t]*(?P<name>[a-z_][\w'']*)[^\n]*(?:::|=|\n\s+\|)']
quoting:
  string:
    delimiter: '"'
    escapes: &escapes {"\\": '\\', "\n": '\n', "\r": '\r', "\t": '\t', "\b": '\b', "\f": '\f'}
    keep: ascii
    numeric: ['\%d\&']
  shown: {delimiter: '"', escapes: *escapes, keep: printable, numeric: ['\%d\&']}
  char: {delimiter: "'", escapes: *escapes, keep: ascii, numeric: ['\%d']}
data:
  ample_memory: 400000000
  types:
    integer: Int
    int8: Data.Int.Int8
    int16: Data.Int.Int16
    int32: Data.Int.Int32
    int64: Data.Int.Int64
    uint8: Data.Word.Word8
    uint16: Data.Word.Word16
    uint32: Data.Word.Word32
    uint64: Data.Word.Word64
    bigint: Integer
    real: Double
    single_precision: Float
    double_precision: Double
    text: String
    string: String
    char: Char
    boolean: Bool
  # What a suite's variable must not be called in the harness.
  keywords: [case, class, data, default, deriving, do, else, foreign, if, import, in, infix, infixl, infixr, instance, let, module,
    newtype, of, then, type, where]

tools:
  ghc:
    install: apt-get install ghc, or see https://www.haskell.org/ghcup/
  # It needs less time and memory than the default linker.
  ld.gold: {install: apt-get install binutils, optional: true}
# Debian keeps the package database apart from the installation.
read: [/var/lib/ghc]

harness:
  - {file: TestedSubmission.hs, template: submission}
  - {file: TestedMain.hs, template: main}
  - {file: "contexts/{{.Context.Index}}", template: given, per_context: true}
cache:
  runtime:
    - run: '{{include "ghc linkable" .}} -no-link Tested.hs TestedValues.hs TestedOperators.hs'
compile:
  # GHC takes compiled modules only from where it writes them.
  - run: '{{with .Cached.runtime}}{{words "/bin/sh" "-c" `cp "$0"/*.hi "$0"/*.o .` .}}{{end}}'
  # Only the submission is worth optimising.
  - run: '{{if .Optimize}}{{include "ghc" .}}{{words "-O2" "-no-link" "TestedSubmission.hs"}}{{end}}'
  # Within a small limit, the linker has no room beside a GHC that has just compiled.
  - run: '{{if lt .MemoryLimit (int64 data.ample_memory)}}{{include "ghc harness" .}}{{words "-no-link"}}{{end}}'
  - run: '{{include "ghc harness" .}} -o harness {{if (index .Tools "ld.gold").Path}}-optl-fuse-ld=gold{{end}}'
# The heap is compacted from 30% of -M. Close to -M the collector all but stalls, so the judge's limit comes first.
run: "{{.Dir}}/harness +RTS -M{{div (mul .MemoryLimit 5) 4}} --RTS {{.Dir}}"
reused: true
piped_stdin: true

outline:
  # A signature, a type and a module's head hold names, but call nothing.
  strings: ['^[ \t]*[\w'', ]+::.*', '^(?:data|type|newtype|class|instance)\b.*', '^module\b[\s\S]*?\bwhere\b']
  keywords: if|then|else|case|of|let|in|where|do|import|qualified|as|hiding|otherwise|deriving|_
  functions: ['(?:^|\b(?:where|let)\b)[ \t]*(?:(?:where|let)[ \t]+)?(?P<name>[a-z_][\w'']*)(?P<parameters>(?:[ \t]+[\w''@]*(?:\([^\n=]*\)|\[[^\n=|]*\]|[\w'']))*)']
  body: '\s*(?:=[^=]|\|[^|])'
  calls: ['^import\b.*|(?P<qualifier>(?:\b[A-Z]\w*\.)*)\b(?P<name>[a-z_][\w'']*)']
  loops: ['\[[^\[\]|]*(?:\[[^\[\]]*\][^\[\]|]*)*\|[^|\]]*<-']
  imports: ['^import\s+(?:qualified\s+)?(?P<name>[\w.]+)(?:\s+qualified)?(?:\s+as\s+(?P<alias>\w+))?']
  libraries: Data|Control|Prelude|Text

diagnostics:
  message: '^(?P<file>\S+\.hs):\(?(?P<line>\d+)[:,](?P<column>\d+)\S*: (?P<severity>error|warning):(?: \[[^\]\n]*\])*\s+(?:• )?(?P<text>.*(?:\n {4,}[^•|\s].*)*)'
  location: ':\(?(?P<line>\d+)(?:,\d+\)-\(\d+,\d+\))?'
  hide:
    - '\n  \S+, called at (?:libraries/|Tested).*'
    - '\nCallStack \(from HasCallStack\):\z'
    - ' in main:[\w.]+$'
    - '\s+arising from a use of ‘Tested[\w.]+’'
  missing: ['[Nn]ot in scope:\s+‘?\p{Lu}\w*\.(?P<name>[\pL\pN_'']+)']
  out_of_memory: '^SomeAsyncException: (?:heap|stack) overflow|: (?:Heap exhausted|out of memory)'
