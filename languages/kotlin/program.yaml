version: 1
submission: '{{or .Given "Main.kt"}}'
compile:
  - run: '{{template "kotlinc" (dict "Unit" .)}} {{.Submission}} {{template "sources" .}}'
  - run: '{{template "javac" .}} -cp . tested/Program.java'
    alongside: true
  - run: '{{template "find main" .}}'
