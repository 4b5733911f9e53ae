# The programs in this folder are model-written. NODE_PATH must lead to @types/node.
compile:
  - >-
    sh -c 'tsc --skipLibCheck --target es2022 --module commonjs --esModuleInterop --types node
    --typeRoots "${NODE_PATH%%:*}/@types" "$0"' {{.Submission}}
run: node {{trimSuffix ".ts" .Submission}}.js
