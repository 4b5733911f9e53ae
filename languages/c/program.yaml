version: 1
submission: '{{or .Given "main.c"}}'
sources: ["*.c"]
compile:
  - run: gcc -O2 -std=gnu17 -pthread -o program {{.Submission}} {{words .Sources}} -lm
run: "{{.Dir}}/program"
