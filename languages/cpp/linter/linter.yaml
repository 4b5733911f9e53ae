title: Cppcheck
tools:
  cppcheck:
    install: apt-get install cppcheck
run: >-
  cppcheck --quiet --verbose --language=c++ --enable=warning,style
  --template=finding|{file}|{line}|{column}|{severity}|{id}|{message}|end ./{{.Submission}}
exit_codes: [0]

findings:
  stream: stderr
  pattern: '^finding\|(?P<file>[^|]*)\|(?P<line>\d+)\|(?P<column>\d+)\|(?P<severity>\w+)\|(?P<id>\w+)\|(?P<message>(?s:.*?))\|end$'
  file: "{{.file}}"
  line: "{{.line}}"
  column: "{{.column}}"
  severity: "{{.severity}}"
  severities: {style: info, performance: info, portability: info, information: info}
  text: "{{.message}}"
  syntax_error: '{{has .id (list "syntaxError" "internalAstError" "unknownMacro" "preprocessorErrorDirective")}}'
