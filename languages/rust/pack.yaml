version: 1
title: Rust
extensions: [rs]
submission: "{{.Namespace}}.rs"
sources: ["**/*.rs"]

constructs: [function_calls, objects, exceptions, assignments, global_variables, heterogeneous_arguments]
types:
  supported: [integer, int8, int16, int32, int64, uint8, uint16, uint32, uint64, real, single_precision, double_precision, text, string, char, boolean, nothing, sequence, list, tuple, set, map, dictionary]
  reduced: [double_extended, "null", undefined, array, object]
  keys:
    map: &hashable [integer, int8, int16, int32, int64, uint8, uint16, uint32, uint64, text, string, char, boolean, nothing, sequence, list, tuple]
    set: *hashable

naming: {class: pascal_case, constant: macro_case}
syntax:
  comment: //
  main: main
  opaque: ['//.*', '/\*[\s\S]*?\*/', '\bb?r"[^"]*"', '\bb?r#+"[\s\S]*?"#+', '"(?:\\[\s\S]|[^"\\])*"', '''(?:\\.[^''\n]*|[^''\\])''']
  definitions: ['\b(?:fn|struct|enum|const|static)\s+(?:mut\s+|fn\s+|r#)?(?P<name>\w+)']
  imports: ['\b(?:use|extern\s+crate)\s']
quoting:
  string:
    delimiter: '"'
    escapes: &escapes {"\\": '\\', "\n": '\n', "\r": '\r', "\t": '\t'}
    keep: printable
    numeric: ['\u{%x}']
  char: {delimiter: "'", escapes: *escapes, keep: printable, numeric: ['\u{%x}']}
data:
  numbers: {int8: i8, int16: i16, int32: i32, int64: i64, uint8: u8, uint16: u16, uint32: u32, uint64: u64, single_precision: f32, double_precision: f64}

tools:
  rustc:
    install: apt-get install rustc, or see https://rustup.rs/
    locate: --print sysroot
    manager: rustup
  cc:
    install: apt-get install gcc libc6-dev
env:
  TESTED_CONTEXT: "{{with .Context}}{{.Index}}{{end}}"

harness:
  - {file: "{{.Submission}}", template: submission}
  - {file: tested_contexts.rs, template: contexts}
compile:
  # Lints are capped, as a submission's #![forbid(…)] would also hold for the harness.
  # The tests may be what uses a function, and our mark on main is no fault of the student's.
  - run: >-
      /bin/sh tested-rustc.sh {{.Tools.rustc.Path}} {{.Options.edition | default "any"}} --crate-name submission --cap-lints warn
      -A dead_code -A uncommon_codepoints -A mixed_script_confusables -A confusable_idents
      -C opt-level={{if .Optimize}}2{{else}}0{{end}} -C debug-assertions=on -C codegen-units=2 -C strip=debuginfo
      -C linker={{.Tools.cc.Path}} -o program {{.Submission}}
run: "{{.Dir}}/program {{words (index .Context.Testcases 0).Arguments}}"

outline:
  keywords: if|else|for|while|loop|match|return|in|let|fn|pub|as|mut
  classes: ['\b(?:impl(?:<[^{}]*?>)?\s+(?:[^{};]*\sfor\s+)?|trait\s+)(?P<name>[A-Z]\w*)[^{};()=]*\{']
  functions: ['\bfn\s+(?P<name>\w+)(?:<[^{};]*?>)?\s*\(']
  body: '(?:\[[^\[\]]*\]|[^{;])*\{'
  calls: ['(?:(?P<type>\bfn)\s+)?(?P<qualifier>(?:\w*\??\s*(?:::|\.)\s*)*)(?P<name>\w+)(?:::<[^()]*>)?(?:!?\(|![\[{])']
  parameters: ['(?P<name>\w+)\s*:[^:]']
  loops: ['\b(?:while\b|loop\s*\{|for\s[^{};]*?(?:\{[^{};]*\}[\s)]*)?\bin\b)']
  imports: ['\b(?P<short>use|extern\s+crate)\s+(?P<name>\w+(?:::\w+)*)(?:\s+as\s+(?P<alias>\w+)|::\{(?P<items>[^;]*)\})?']
  libraries: std|core|alloc|Vec|VecDeque|String|Box|Rc|RefCell|Option|HashMap|HashSet|BTreeMap|BTreeSet|[iuf](?:8|16|32|64|128|size)
  library_methods: len|is_empty|push|pop|insert|remove|contains|get|iter|next|clear|clone|fmt|cmp|eq|map|max|min|sum|count|find|sort|reverse|to_string

diagnostics:
  message: '^(?P<severity>error|warning)(?:\[\w+\])?: (?P<text>.*)\n(?: +\S.*\n)*? *--> (?P<file>[^:\n]+):(?P<line>\d+):(?P<column>\d+)'
  hide:
    - '^(?:error: aborting due to|warning: \d+ warnings? emitted|For more information about|Some errors have detailed|note: run with `RUST_BACKTRACE).*\n?'
    - '(?:::std::)?include!\("tested\.rs"\);'
    - '\x{34f}'
    - '\btested_(?:runtime|contexts)::(?:arguments::|values::)?'
  missing:
    - 'cannot find \w+ `(?:r#)?(?P<name>\w+)\x{34f}?`'
    - '(?:could not find|no method named|no field) `(?:r#)?(?P<name>\w+)`'
  out_of_memory: '^memory allocation of \d+ bytes failed'
