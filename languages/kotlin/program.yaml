version: 1
submission: '{{or .Given "Main.kt"}}'
compile:
  - run: '{{template "kotlinc" (dict "Unit" .)}} {{.Submission}} {{words .Sources}}'
  - run: /bin/sh tested-main-class.sh {{.Submission}}
