version: 1
submission: '{{or .Given "main.py"}}'
sources: ["*.py"]
run: python3 -B {{.Dir}}/{{.Submission}}
