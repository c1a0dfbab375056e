# Builds the archives and the Debian packages: goreleaser release --snapshot --clean
version: 2
project_name: jiro

before:
  hooks:
    - sh packaging/completions.sh

builds:
  - main: ./cmd/jiro
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README*
      - jiro.schema.json
      - src: packaging/completions/*
        dst: completions
        strip_parent: true

nfpms:
  - formats: [deb]
    description: Checks what git is about to record
    maintainer: The jiro authors
    license: MIT
    section: vcs
    dependencies: [git]
    contents:
      - { src: LICENSE, dst: /usr/share/doc/jiro/copyright }
      - { src: jiro.schema.json, dst: /usr/share/jiro/jiro.schema.json }
      - { src: packaging/completions/jiro.bash, dst: /usr/share/bash-completion/completions/jiro }
      - { src: packaging/completions/jiro.zsh, dst: /usr/share/zsh/vendor-completions/_jiro }
      - { src: packaging/completions/jiro.fish, dst: /usr/share/fish/vendor_completions.d/jiro.fish }

checksum:
  name_template: checksums.txt

changelog:
  disable: true

# The project has no public home to publish to.
release:
  disable: true
