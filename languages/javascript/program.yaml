version: 1
submission: '{{or .Given "main.js"}}'
sources: ["*.js"]
run: node {{.Dir}}/{{.Submission}}
