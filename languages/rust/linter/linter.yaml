title: Clippy
tools:
  clippy-driver:
    install: rustup component add clippy, or apt-get install rust-clippy
    locate: --print sysroot
    manager: rustup
options:
  clippy_config: {default: clippy.toml, as: clippy.toml}
sources: ["**/*.rs"]
runtime: [tested-rustc.sh]
# As a library, a submission needs no main.
run: >-
  /bin/sh -c 'exec /bin/sh pack.d/tested-rustc.sh "$@" 2>&1' sh {{(index .Tools "clippy-driver").Path}} {{.Options.edition | default "any"}}
  --crate-name submission --crate-type lib --emit metadata -A dead_code -A uncommon_codepoints -A mixed_script_confusables -A confusable_idents
  {{.Submission}}
exit_codes: [0, 1]

findings:
  pattern: '^(?P<severity>error|warning): (?P<text>.*)\n *--> (?P<file>[^:\n]+):(?P<line>\d+):(?P<column>\d+)\n(?:(?:.+\n)*? *= help: for further information visit (?P<url>\S+))?'
  file: "{{.file}}"
  line: "{{.line}}"
  column: "{{.column}}"
  severity: "{{.severity}}"
  # An error without Clippy's link is for the compiler to tell.
  text: '{{if or .url (eq .severity "warning")}}{{.text}}{{end}}'
  url: "{{.url}}"
