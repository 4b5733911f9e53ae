version: 1
submission: '{{or .Given "main.sh"}}'
sources: ["*.sh"]
run: bash {{.Dir}}/{{.Submission}}
