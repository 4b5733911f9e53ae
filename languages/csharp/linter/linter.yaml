title: .NET analysers
tools:
  dotnet:
    install: micromamba install -c conda-forge dotnet-sdk=8, or see https://dotnet.microsoft.com/download
env:
  DOTNET_EnableWriteXorExecute: "0"
  DOTNET_EnableDiagnostics: "0"
  DOTNET_gcConcurrent: "0"
  DOTNET_GCgen0size: "1000000"
  DOTNET_GCHeapHardLimit: "10000000"
options:
  analyzer_config: {default: rules.globalconfig, as: .globalconfig}
sources: ["**/*.cs"]
runtime: [tested-csc.sh, tested-usings.cs]
run: >-
  /bin/sh pack.d/tested-csc.sh {{.Tools.dotnet.Real}} -analyzers -analyzerconfig:.globalconfig -warn:8 -parallel-
  -out:linted.dll -target:exe -framework:* -recurse:*.cs
exit_codes: [0, 1]

findings:
  pattern: '^(?P<file>[^\n(]+)\((?P<line>\d+),(?P<column>\d+)\): (?P<severity>error|warning) (?P<rule>C[AS]\d+): (?P<text>.*?)(?: \(https://\S+\))?$'
  file: "{{.file}}"
  line: "{{.line}}"
  column: "{{.column}}"
  severity: "{{.severity}}"
  # An error whose rule starts with CS is for the compiler to tell.
  text: '{{if or (hasPrefix "CA" .rule) (eq .severity "warning")}}{{.text}}{{end}}'
  url: '{{if hasPrefix "CA" .rule}}https://learn.microsoft.com/dotnet/fundamentals/code-analysis/quality-rules/{{lower .rule}}{{end}}'
