version: 1
title: Bash
extensions: [sh, bash]
submission: "{{.Namespace}}"

constructs: [function_calls, assignments, global_variables, default_parameters]
types:
  supported: [text, string]
  reduced: [char]

naming: {constant: macro_case}
syntax:
  comment: "#"
  opaque: ['(?:^|\s)#.*']
  imports: ['(?:^|[;&|{(]|\b(?:then|do|else)\b)[ \t]*(?:source|\.)[ \t]']
  definitions: ['\bfunction\s+(?P<name>[\w-]+)', '(?P<name>[\w-]+)\s*\(\)']
quoting:
  word:
    delimiter: "'"
    bare: '[\w@%+=:,./-]+'
    escapes: {"'": "'\"'\"'"}
    keep: all

tools:
  bash:
    install: apt-get install bash

harness:
  - {file: tested-contexts.sh, template: contexts}
compile:
  - run: bash -n {{.Submission}}
run: bash {{.Dir}}/tested-contexts.sh
reused: true
piped_stdin: true
start_early: true
run_alone: '{{include "program" .}}'

diagnostics:
  message: '^(?P<file>\S+): line (?P<line>\d+): (?:(?P<severity>warning): )?(?P<text>[^`\n].*)'
  location: ': line (?P<line>\d+)'
  hide: ['^tested-contexts\.sh: (?:eval: )?line \d+: ']
  missing: ['(?P<name>[\w-]+): command not found']
  out_of_memory: 'x(?:m|re)alloc: .*cannot allocate'
