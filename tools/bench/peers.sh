#!/bin/sh
# Installs the benchmark's peers as native binaries in FOLDER/bin. Needs Go, npm and micromamba.
#
#	tools/bench/peers.sh ~/peers && PATH=~/peers/bin:$PATH go run ./tools/bench
set -eu
mkdir -p "${1:?give a folder}/bin"
cd "$1"
GOBIN=$PWD/bin go install github.com/betterleaks/betterleaks@v1.10.1
npm install --prefix . --ignore-scripts lefthook @j178/prek rumdl
micromamba create -y -q -p "$PWD/conda" -c conda-forge vale ruff
ln -sf "$PWD/conda/bin/vale" "$PWD/conda/bin/ruff" bin/
for name in lefthook prek rumdl; do
	ln -sf "$(find "$PWD/node_modules" -type f -name "$name" -size +1000k ! -path '*musl*' | head -n 1)" bin/
done
