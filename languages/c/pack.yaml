version: 1
title: C
extensions: [c]
submission: "{{.Namespace}}.c"
sources: ["**/*.c", "**/*.h"]

constructs: [function_calls, assignments, global_variables]
types:
  # Existing suites expect reals as Python TESTed rounded them.
  rounding: "%.6f"
  supported: [integer, int16, uint16, int32, uint32, int64, uint64, real, single_precision, double_precision, double_extended, text, string, char, boolean, nothing]
  reduced: [int8, uint8, undefined, "null"]

naming: {constant: macro_case}
syntax:
  imports: ['^[ \t]*#[ \t]*(?:include|import)']
  comment: //
  opaque: ['//.*', '/\*[\s\S]*?\*/', '\b(?:u8|[uUL])?R"\w*\([\s\S]*?\)\w*"', '"(?:\\[\s\S]|[^"\\\n])*"', '''(?:\\.[^''\n]*|[^''\\\n])''']
  definitions:
    - '\b(?P<name>\w+)\s*\([^(){};]*\)[\s\w]*(?:->[^(){};]*)?\{'
    - '\b(?:class|struct|define)\s+(?P<name>\w+)'
    - '^\w[\w:<> \t*]*[ \t*](?P<name>\w+)(?:\[\w*\])?\s*[=;]'
  main: main
quoting:
  shown:
    delimiter: '"'
    escapes: {"\\": '\\', "\n": '\n', "\r": '\r', "\t": '\t', "\b": '\b', "\f": '\f'}
    keep: ascii
    numeric: ['\u%04x', '\u%04x', '\U%08x']
  string:
    delimiter: '"'
    # Two question marks may start a trigraph.
    escapes: {"\\": '\\', "\n": '\n', "?": '\?'}
    keep: ascii
    numeric: ['\%03o']
    unit: utf8
  char:
    delimiter: "'"
    escapes: {"\\": '\\', "\n": '\n', "\r": '\r', "\t": '\t'}
    keep: printable
    numeric: ['\x%02x']

data:
  compiler: gcc
  extension: c
  flags:
    # From version 14, gcc refuses these by default.
    - -Wno-error=implicit-function-declaration
    - -Wno-error=implicit-int
    - -Wno-error=int-conversion
    - -Wno-error=incompatible-pointer-types
  standards: [gnu17, c11]
  # The harness needs these words, so a submission's macros of these names end with the submission.
  harness_words: [char, const, double, float, int, long, return, short, signed, sizeof, static, struct, unsigned, void]
  check_names: [Message, EvaluationResult, create_message, create_result, free_message, free_result]
  # A program that has one of these can tell when its output is written.
  sees_buffering: '(?:^|[^.>\w])(?:v?fork|system|popen|exec[lv]p?e?|write|dprintf|dup2?|syscall|_exit|_Exit|quick_exit)\s*\(|\bsync_with_stdio\b'
  main_without_status: '\bvoid\s+main\s*\([\s\S]*\breturn\s*;'
  type_names:
    integer: long long
    int8: signed char
    uint8: unsigned char
    int16: short int
    uint16: unsigned short int
    int32: int
    uint32: unsigned int
    int64: long
    uint64: unsigned long
    real: double
    single_precision: float
    double_extended: long double
    text: char*
    char: char
    boolean: bool
    nothing: void*

tools:
  gcc:
    install: apt-get install gcc libc6-dev
  ld.gold:
    install: apt-get install binutils (binutils-gold where that is a package); it links faster
    optional: true
  sh:
    install: apt-get install dash
  awk:
    install: apt-get install mawk

harness:
  - {file: "{{.Submission}}", template: submission}
  - {file: '{{include "harness file" .}}', template: harness}
cache:
  runtime:
    - run: '{{include "compile runtime" .}}'
compile:
  # To read private fields, a C++ harness is built without access checks. The submission must pass them first.
  - run: '{{if .FieldNames}}{{template "compile harness" .}}{{words "-fsyntax-only"}}{{end}}'
  - run: '{{template "compile harness" .}} {{if .FieldNames}}-fno-access-control{{end}}'
  - run: '{{if not .Cached.runtime}}{{include "compile runtime" .}}{{end}}'
    alongside: true
  - run: >-
      sh tested-link.sh {{.Submission}} '{{join " " (data).standards}}' {{include "runtime object" .}}
      {{include "flags" .}} {{include "linker" .}}
run: "{{.Dir}}/tested_harness"
reused: true
piped_stdin: true

outline:
  strings:
    # Code that is switched off, and the end of a block that only looks like a loop.
    - '^[ \t]*#[ \t]*if[ \t]+(?:0|false)[ \t\r]*(?:/[/*].*)?\n(?:[ \t]*#[ \t]*if.*\n(?:.*\n)*?[ \t]*#[ \t]*endif.*\n|.*\n)*?[ \t]*#[ \t]*(?:else|elif|endif)'
    - '\bwhile\s*\(\s*(?:0|false)\s*\)'
  keywords: if|else|for|while|do|switch|case|return|goto|sizeof|defined|_Static_assert|_Generic
  functions: ['(?P<name>\w+)\s*\(']
  body: '\s*\{'
  calls: ['(?:(?P<type>\w+)[ \t]+)?(?P<qualifier>\.|->)?(?P<name>\w+)\s*\(']
  loops: ['\b(?:for|while)\s*\(']
  macros: ['^[ \t]*#[ \t]*define[ \t]+(?P<name>\w+)(?:\([^()\n]*\))?(?P<body>(?:\\\r?\n|.)*)']
  passed: ['[(,{]\s*&?(?P<name>\w+)\s*[,)}]', '[^=!<>]=\s*&?(?P<name>\w+)\s*;']
  parameters: ['\(\s*\*\s*(?P<name>\w+)\s*\)\s*\(', '[\w>][\s*&]+(?P<name>\w+)\s*[,)]']
  before_outer_call: '='
  imports: ['^[ \t]*#[ \t]*include[ \t]*[<"](?P<name>[^>"\n]+)']

diagnostics:
  message: '^(?P<file>[^:\n]+):(?P<line>\d+):(?:(?P<column>\d+):)? (?:fatal )?(?P<severity>error|warning): (?P<text>.*)'
  missing:
    - 'undefined reference to [`''‘](?:__real_)?(?P<name>\w+)'
    - 'hidden symbol [`''‘](?P<name>\w+)'
    - 'error: [''‘](?P<name>\w+)[''’] undeclared'
    - 'error: unknown type name [''‘](?P<name>\w+)'
