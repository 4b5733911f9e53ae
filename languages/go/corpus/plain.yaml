compile:
  - sh -c 'test -f go.mod || go mod init program'
  - go build -o program .
run: ./program
