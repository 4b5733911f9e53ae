version: 1
submission: '{{or .Given "Main.cs"}}'
compile:
  - run: >-
      /bin/sh tested-csc.sh {{.Tools.dotnet.Real}} -out:program.dll -target:exe -optimize -framework:*
      {{.Submission}} {{words .Sources}} tested-usings.cs
run: dotnet exec --runtimeconfig {{.Dir}}/tested-host.runtimeconfig.json {{.Dir}}/program.dll
