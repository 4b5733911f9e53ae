version: 1
submission: main.go
cache:
  library:
    - run: sh build.sh {{.Tools.go.Path}} {{.MemoryLimit}} library {{words (data).cached}}
compile:
  - run: sh build.sh {{.Tools.go.Path}} {{.MemoryLimit}} program {{.Cached.library}}
run: "{{.Dir}}/program"
