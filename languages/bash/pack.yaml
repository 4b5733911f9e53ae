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
  - run: bash '{{include "syntax check" .}}'
run: bash {{.Dir}}/tested-contexts.sh
reused: true
piped_stdin: true
start_early: true
run_alone: '{{include "program" .}}'

outline:
  strings: ['(?P<code>)<<-?[ \t]*[''"]?[A-Z_]+[''"]?(?:[ \t].*)?\n(?:.*\n)*?\t*[A-Z_]+$', '\\.', "'[^']*'", '(?P<code>)"(?:\\[\s\S]|\$\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|[^"\\])*"']
  # A substitution, with up to four levels of brackets inside.
  embedded: '\$\((?:[^()]|\((?:[^()]|\((?:[^()]|\((?:[^()]|\((?:[^()])*\))*\))*\))*\))*\)|`[^`]*`'
  keywords: if|then|else|elif|fi|for|while|until|do|done|case|esac|select|function|in
  functions: ['\bfunction\s+(?P<name>[\w:-]+)(?:\s*\(\s*\))?', '^[ \t]*(?P<name>[\w:-]+)\s*\(\s*\)']
  body: '\s*[{(]'
  calls:
    - '(?:^|[;&|`]|\{\s|\$\(|<\(|[^($]\(|\))[ \t]*(?:(?:if|then|else|elif|while|until|do|command|time|exec|!|\w+=[^\s$(`]*)[ \t]+)*(?:[\w./]*/)?(?P<name>[A-Za-z_][\w:.-]*)(?P<parameters>[ \t]+[^=\s;&|`$<(){]|[ \t]*$|[ \t]+|\b[<>])'
    - '(?:[;&|`]|\$\()[ \t]*(?P<name>[A-Za-z_][\w-]*)[;|)`]'
  loops: ['(?:^|[;&|{`]|(?:^|[^=])\(|\b(?:then|else|do))[ \t]*(?P<name>for|while|until|select)\b']
  imports: ['^[ \t]*(?:source|\.)[ \t]+"?(?:\./)?(?P<name>[^\s";]+)']

diagnostics:
  message: '^(?P<file>\S+): line (?P<line>\d+): (?:(?P<severity>warning): )?(?P<text>[^`\n].*)'
  location: ': line (?P<line>\d+)'
  hide: ['^tested-[a-z]+\.sh: (?:eval: )?line \d+: ']
  missing: ['(?P<name>[\w-]+): command not found']
  out_of_memory: 'x(?:m|re)alloc: .*cannot allocate'
  habits:
    - source: '^(?:set +(?:-[a-zA-Z]*e|-o errexit)|trap\b.*\bERR\b)[\s\S]*^(?:function\s|[\w-]+\s*\(\))'
      failure: '\S'
      hint:
        en: >-
          When a test calls one of your functions, a `set -e` or an ERR trap outside that function has no effect.
          Put it inside the function, or check the status of each command yourself.
        nl: >-
          Als een test een van je functies aanroept, heeft een `set -e` of ERR-trap buiten die functie geen effect.
          Zet die in de functie, of controleer zelf de exitstatus van elk commando.
        es: >-
          Cuando una prueba llama a una de tus funciones, un `set -e` o un trap de ERR fuera de ella no tiene efecto.
          Ponlo dentro de la función, o comprueba el estado de cada comando.
