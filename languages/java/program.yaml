version: 1
# The driver takes any name, but a file that is named after its public class does not need it.
submission: '{{with .Source.Find `^public\s+(?:final\s+|abstract\s+)*class\s+(\w+)`}}{{.}}.java{{else}}{{or .Given "Main.java"}}{{end}}'
compile:
  - run: '{{template "driver" .}} {{.Submission}} {{words .Sources}} tested/Program.java'
  - run: '{{template "find main" .}}'
run: java {{words (data).jvm}} {{template "heap" .}} -Xss256m {{template "run options" .}} @{{.Dir}}/main-class
