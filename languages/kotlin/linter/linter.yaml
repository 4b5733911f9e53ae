title: ktlint
tools:
  ktlint:
    install: micromamba install -c conda-forge ktlint, or see https://github.com/pinterest/ktlint
  java:
    install: apt-get install default-jre-headless
env:
  # conda-forge's launcher needs both.
  JAVA_HOME: "{{.Tools.java.Home}}"
  CONDA_PREFIX: "{{.Tools.ktlint.Home}}"
  # A small, quick JVM beside the tests' own. This variable outranks a launcher's flags.
  _JAVA_OPTIONS: >-
    -Xms32m -Xmx128m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -XX:ActiveProcessorCount=1
    -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote -Djava.io.tmpdir=. -Duser.home=. -Dfile.encoding=UTF-8
    -Xlog:disable {{with .Cached.ktlint}}"-XX:SharedArchiveFile={{.}}/classes.jsa"{{end}}
cache:
  ktlint:
    - run: >-
        /bin/sh -c 'cp root.editorconfig .editorconfig; JAVA_TOOL_OPTIONS=-XX:ArchiveClassesAtExit=classes.jsa "$@"; exit 0' sh
        {{.Tools.ktlint.Path}} --reporter=json --log-level=error --editorconfig=ktlint.editorconfig Sample.kt
beside: {.editorconfig: root.editorconfig}
options:
  editorconfig: {default: ktlint.editorconfig}
  ktlint_ruleset: {binary: true}
run: >-
  ktlint --reporter=json --log-level=error --editorconfig={{.Files.editorconfig}}
  "{{with .Files.ktlint_ruleset}}--ruleset={{.}}{{end}}" {{.Submission}}
exit_codes: [0, 1]

findings:
  json: "*.errors.*"
  file: "{{.file}}"
  line: "{{.line}}"
  column: "{{.column}}"
  severity: info
  text: '{{.message}}{{with .rule}} ({{splitList ":" . | last}}){{end}}'
  url: '{{if hasPrefix "standard:" .rule}}https://pinterest.github.io/ktlint/latest/rules/standard/#{{trimPrefix "standard:" .rule}}{{end}}'
  syntax_error: '{{hasPrefix "Not a valid Kotlin file" .message}}'
