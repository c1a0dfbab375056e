#!/bin/sh
# Writes the completion scripts that the archives and the Debian packages carry. Run it from the project's root.
set -eu
mkdir -p packaging/completions
for shell in bash zsh fish powershell; do
	CGO_ENABLED=0 go run -trimpath ./cmd/jiro completion $shell >packaging/completions/jiro.$shell
done
mv packaging/completions/jiro.powershell packaging/completions/jiro.ps1
