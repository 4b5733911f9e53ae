version: 1
submission: '{{or .Given "main.rs"}}'
compile:
  - run: >-
      /bin/sh tested-rustc.sh {{.Tools.rustc.Path}} {{.Options.edition | default "any"}} --crate-name program --cap-lints allow -C opt-level=3
      -C strip=debuginfo -C linker={{.Tools.cc.Path}} -o program {{.Submission}}
run: "{{.Dir}}/program"
