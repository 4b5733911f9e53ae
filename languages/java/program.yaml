version: 1
# A public class must be in a file of its own name.
submission: '{{with .Source.Find `^public\s+(?:final\s+|abstract\s+)*class\s+(\w+)`}}{{.}}.java{{else}}{{or .Given "Main.java"}}{{end}}'
compile:
  - run: '{{template "javac" .}} {{.Submission}} {{words .Sources}}'
  - run: /bin/sh tested-main-class.sh {{.Submission}}
run: java {{words (data).jvm}} {{template "heap" .}} -Xss256m {{template "run options" .}} @{{.Dir}}/main-class
