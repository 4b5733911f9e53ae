# goreleaser release --snapshot --clean   builds everything into dist, and publishes nothing
# goreleaser release --clean              does so for the current tag, and publishes it
version: 2
project_name: tested

before:
  hooks:
    - go generate ./internal/server/web
    - scripts/release-files {{ .Version }}

builds:
  - &program
    id: tested
    binary: tested
    main: ./cmd/tested
    env: [CGO_ENABLED=0]
    goos: [linux, darwin]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -X tested/cmd/internal/program.release={{ .Version }}"]
  - <<: *program
    id: tested-server
    binary: tested-server
    main: ./cmd/tested-server

archives:
  - name_template: "tested_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    wrap_in_directory: true
    files:
      - LICENSE
      - README.md
      - docs/**/*
      - docs/*.md
      - exercise/**/*
      - scripts/install-toolchains
      - {src: .release/completions/*, dst: completions, strip_parent: true}
      - {src: .release/man/*, dst: man, strip_parent: true}

nfpms:
  - formats: [deb]
    description: A judge for programming exercises
    maintainer: The tested maintainers
    license: MIT
    section: education
    recommends: [python3]
    contents:
      - {src: .release/man/*, dst: /usr/share/man/man1/}
      - {src: .release/completions/tested, dst: /usr/share/bash-completion/completions/}
      - {src: .release/completions/tested-server, dst: /usr/share/bash-completion/completions/}
      - {src: .release/completions/_*, dst: /usr/share/zsh/vendor-completions/}
      - {src: .release/completions/*.fish, dst: /usr/share/fish/vendor_completions.d/}
      - {src: LICENSE, dst: /usr/share/doc/tested/copyright}
      - {src: docs, dst: /usr/share/doc/tested/docs, type: tree}
      - {src: exercise, dst: /usr/share/doc/tested/exercise, type: tree}

changelog:
  disable: true
