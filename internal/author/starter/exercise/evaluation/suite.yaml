# yaml-language-server: $schema=suite.schema.json
- tab: Greeting
  testcases:
[[- if .Calls]]
    - expression: greet("Ada")
      return: "Hello, Ada!"
      example: true
    - expression: greet("Alan Turing")
      return: "Hello, Alan Turing!"
[[- else]]
    - stdin: "Ada"
      stdout: "Hello, Ada!"
      example: true
    - stdin: "Alan Turing"
      stdout: "Hello, Alan Turing!"
[[- end]]
