# A pack for @NAME@. docs/packs.md describes every key, and `tested schema pack` prints a schema for your editor.
# `tested pack test` lists what is left of the notes in this folder; delete each one when it is done.
version: 1
title: "@NAME@"
# TO DO: give the language's title and its file extensions, the usual one first.
extensions: ["@NAME@"]
submission: "{{.Namespace}}.@NAME@"

# Start small, since only what is declared gets tested. Once the table passes, add
# assignments, global_variables, exceptions, objects and further types, one at a time.
constructs: [function_calls]
types:
  supported: [text]
  # A reduced type is one that the language has only as its basic type.
  reduced: [string, char]

# Suites write names in snake_case. Others are camel_case, pascal_case, macro_case, dash_case and flat_case.
naming: {function: snake_case, class: pascal_case, constant: macro_case}
# TO DO: describe comments, strings and definitions, for "did you mean".
syntax:
  comment: "#"
  opaque: ['#.*', '"(?:\\.|[^"\\\n])*"']
  definitions: ['\bfunction\s+(?P<name>\w+)']
# TO DO: describe a string literal.
quoting:
  string:
    delimiter: '"'
    escapes: {"\\": '\\', "\n": '\n', "\r": '\r', "\t": '\t'}
    keep: non_control
    numeric: ['\x%02x']

# TO DO: name each program that the commands below start, and say how to install it.
tools:
  "@NAME@":
    install: see the language's website

# The files in runtime/, if you make that folder, are copied beside these.
harness:
  - {file: "tested_harness.@NAME@", template: harness}
# TO DO: compile the harness, or else check the submission's syntax.
compile:
  - run: "@NAME@ --check {{.Submission}}"
# TO DO: start the harness. Each context gets a process of its own.
run: "@NAME@ {{.Dir}}/tested_harness.@NAME@ {{.Context.Index}}"

# TO DO: match the compiler's messages, and its complaint about a function that does not exist.
diagnostics:
  message: '^(?P<file>[^\s:]+):(?P<line>\d+): (?P<text>.*)'
  missing: ['undefined function (?P<name>\w+)']
