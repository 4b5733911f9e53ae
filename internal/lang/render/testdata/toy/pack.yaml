# A language that is never run, and whose templates print what they are given.
version: 1
title: Toy
extensions: [toy]
submission: "{{.Namespace}}.toy"
run: toy
constructs: [function_calls, assignments]
types:
  supported: [integer, int8, real, text, sequence, tuple, set]
  reduced: [list]
  keys: {set: [integer, sequence]}
naming: {namespace: pascal_case, function: camel_case, variable: dash_case, class: pascal_case, constant: macro_case}
syntax:
  opaque: ['#.*', '"[^"]*"']
  definitions: ['def (?P<name>\w+)']
quoting:
  plain: {delimiter: '"', keep: all}
data: {flags: [-a, 2]}
harness:
  - {file: "{{if .Context.Index}}{{.Options.folder}}context-{{.Context.Index}}{{end}}", template: context, per_context: true}
