version: 1
submission: '{{or .Given "main.js"}}'
sources: ["*.js"]
compile:
  - run: node --check {{.Submission}}
run: node {{.Dir}}/{{.Submission}}
