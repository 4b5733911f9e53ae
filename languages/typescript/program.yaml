version: 1
submission: '{{or .Given "main.ts"}}'
sources: ["*.ts"]
compile:
  - run: >-
      node {{.Tools.tsc.Real}} --pretty false --skipLibCheck --target es2022 --module commonjs --esModuleInterop
      --types node --typeRoots {{dir .Tools.tsc.Home}}/@types {{.Submission}} {{words .Sources}}
run: node {{.Dir}}/{{trimSuffix ".ts" .Submission}}.js
