version: 1
submission: '{{or .Given "main.rs"}}'
compile:
  - run: >-
      rustc --edition {{.Options.edition | default 2021}} --crate-name program --cap-lints allow -C opt-level=3
      -C strip=debuginfo -C linker={{.Tools.cc.Path}} -o program {{.Submission}}
run: "{{.Dir}}/program"
