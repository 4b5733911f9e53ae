title: Checkstyle
tools:
  checkstyle:
    install: apt-get install checkstyle
  java:
    install: apt-get install default-jre-headless
env:
  JAVA_HOME: "{{.Tools.java.Home}}"
  # A small, quick JVM beside the tests' own. This variable outranks a launcher's flags.
  _JAVA_OPTIONS: >-
    -Xms16m -Xmx128m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -XX:ActiveProcessorCount=1
    -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote -Djava.io.tmpdir=. -Duser.home=. -Dfile.encoding=UTF-8
    -Xlog:disable {{with .Cached.checkstyle}}"-XX:SharedArchiveFile={{.}}/classes.jsa"{{end}}
cache:
  checkstyle:
    # Its exit code counts the remarks.
    - run: >-
        /bin/sh -c 'JAVA_TOOL_OPTIONS=-XX:ArchiveClassesAtExit=classes.jsa "$@"; exit 0' sh
        {{.Tools.checkstyle.Path}} -f xml -c checkstyle.xml Sample.java
options:
  checkstyle_config: {default: checkstyle.xml}
run: checkstyle -f xml -c {{.Files.checkstyle_config}} {{.Submission}}
resident: /bin/sh tested/checkstyle/start.sh {{.Tools.checkstyle.Path}} {{.Tools.java.Path}}

findings:
  # The exit code counts the errors, so it cannot tell of a failure.
  complete: </checkstyle>
  pattern: '<error line="(?P<line>\d+)"(?: column="(?P<column>\d+)")? severity="(?P<severity>\w+)" message="(?P<message>[^"]*)" source="(?:com\.puppycrawl\.tools\.checkstyle\.checks\.(?:(?P<group>[a-z]+)\.)?(?P<check>\w+)Check|[^"]*)"'
  line: "{{.line}}"
  column: "{{.column}}"
  severity: "{{.severity}}"
  severities: {ignore: info}
  text: '{{.message | replace "&apos;" "''" | replace "&quot;" "\"" | replace "&lt;" "<" | replace "&gt;" ">" | replace "&#10;" "\n" | replace "&amp;" "&"}}'
  url: '{{if .check}}https://checkstyle.org/checks/{{.group | default "misc" | replace "indentation" "misc"}}/{{lower .check}}.html{{end}}'
