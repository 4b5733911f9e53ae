version: 1
submission: '{{or .Given "Main.hs"}}'
compile:
  - run: ghc --make -v0 -O2 -package-env - -o program {{.Submission}}
run: "{{.Dir}}/program"
