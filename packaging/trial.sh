#!/bin/sh
# Installs the committed jiro each way, outside the checkout, and expects it to refuse a bad commit.
#
# usage: packaging/trial.sh [go] [release] [npm] [pre-commit]     (default: all)
# release needs goreleaser and dpkg-deb, on Linux; npm needs goreleaser and npm; pre-commit needs prek or pre-commit.
# DIST, if set, is the absolute path of a snapshot to use in the place of a new one.
set -eu
source=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap '[ $? = 0 ] || echo "the trials stopped early" >&2; rm -rf "$scratch"' EXIT

export GIT_CONFIG_NOSYSTEM=1 GIT_CONFIG_GLOBAL="$scratch/gitconfig" GIT_CEILING_DIRECTORIES="$scratch"
export npm_config_cache="$scratch/npm-cache" npm_config_offline=true npm_config_audit=false npm_config_fund=false npm_config_update_notifier=false
export PREK_HOME="$scratch/prek" PRE_COMMIT_HOME="$scratch/pre-commit"
git config --global user.name Ada
git config --global user.email ada@example.com
git config --global init.defaultBranch main
git clone -q "file://$source" "$scratch/jiro"

fail() {
	echo "FAIL  $*" >&2
	exit 1
}

# new_repo NAME goes to a new, empty repository.
new_repo() {
	git init -q "$scratch/repos/$1"
	cd "$scratch/repos/$1"
}

# expect_gate NAME expects the hooks here to pass a good commit and refuse a bad one.
expect_gate() {
	echo good >good.txt
	git add good.txt
	git commit -q -m good >"$scratch/said" 2>&1 || fail "$1 refused a good commit: $(cat "$scratch/said")"
	printf '# TO%s: fix later\n' DO >bad.py
	git add bad.py
	if git commit -q -m bad >"$scratch/said" 2>&1; then fail "$1 passed a bad commit"; fi
	grep -q todo-later "$scratch/said" || fail "$1 refused for another reason: $(cat "$scratch/said")"
	echo "ok    $1"
}

try_binary() {
	new_repo "$1"
	"$2" install >/dev/null
	expect_gate "$1"
}

snapshot() {
	dist=$scratch/jiro/dist
	[ -d "$dist" ] || [ -z "${DIST-}" ] || cp -R "$DIST" "$dist"
	[ -d "$dist" ] || (cd "$scratch/jiro" && goreleaser release --snapshot --clean >"$scratch/said" 2>&1) || fail "goreleaser: $(cat "$scratch/said")"
}

try_go() {
	(cd "$scratch/jiro" && GOBIN="$scratch/gobin" go install ./cmd/jiro)
	try_binary go-install "$scratch/gobin/jiro"
}

try_release() {
	snapshot
	for target in linux_amd64.tar.gz linux_arm64.tar.gz darwin_amd64.tar.gz darwin_arm64.tar.gz \
		windows_amd64.zip windows_arm64.zip linux_amd64.deb linux_arm64.deb; do
		[ -s "$dist"/jiro_*_$target ] || fail "nothing was built for $target"
	done
	mkdir "$scratch/archive"
	tar -xzf "$dist"/jiro_*_linux_"$(go env GOARCH)".tar.gz -C "$scratch/archive"
	"$scratch/archive/jiro" version | grep -q SNAPSHOT || fail "the archive's binary does not know its version"
	try_binary archive "$scratch/archive/jiro"
	dpkg-deb --extract "$dist"/jiro_*_linux_"$(go env GOARCH)".deb "$scratch/deb"
	[ -s "$scratch/deb/usr/share/bash-completion/completions/jiro" ] || fail "the Debian package has no completion"
	try_binary deb "$scratch/deb/usr/bin/jiro"
}

try_npm() {
	snapshot
	(cd "$scratch/jiro" && node packaging/npm/pack.js >/dev/null)
	mkdir "$scratch/site"
	cd "$scratch/site"
	cp -R "$dist/npm" vendor
	echo '{"name": "site"}' >package.json
	npm install --save-optional ./vendor/jiro-[a-z]*.tgz >/dev/null
	npm install --save-dev ./vendor/jiro-[0-9]*.tgz >/dev/null
	npm pkg set scripts.prepare="jiro install"
	if grep -q '"scripts"' node_modules/jiro*/package.json; then fail "an npm package has scripts"; fi

	said=$(npm run --silent prepare 2>&1) && [ -z "$said" ] || fail "prepare, with no repository: $said"
	said=$(PATH=/nowhere npm_lifecycle_event=prepare "$(node -p process.execPath)" node_modules/.bin/jiro install 2>&1) && [ -z "$said" ] ||
		fail "prepare, with no git: $said"
	npx jiro install 2>/dev/null && code=0 || code=$?
	[ $code = 2 ] || fail "a plain install, with no repository, exited with $code"

	new_repo npm
	cp -R "$scratch"/site/package*.json "$scratch/site/vendor" .
	npm ci >/dev/null
	# A node that only fails shows that the hooks do without it.
	mkdir "$scratch/no-node"
	printf '#!/bin/sh\nexit 1\n' >"$scratch/no-node/node"
	chmod +x "$scratch/no-node/node"
	(PATH="$scratch/no-node:$PATH" && expect_gate npm)
}

try_pre_commit() {
	manager=$(command -v prek || command -v pre-commit) || fail "neither prek nor pre-commit is on PATH"
	for id in jiro jiro-files; do
		new_repo "pre-commit-$id"
		printf 'repos:\n- repo: file://%s\n  rev: %s\n  hooks:\n  - id: %s\n' "$scratch/jiro" "$(git -C "$scratch/jiro" rev-parse HEAD)" $id >.pre-commit-config.yaml
		git add .
		"$manager" install >/dev/null
		GOMODCACHE=$(go env GOMODCACHE) GOCACHE=$(go env GOCACHE) expect_gate "${manager##*/}, hook $id"
	done
}

[ $# -gt 0 ] || set -- go release npm pre-commit
for way; do
	case $way in
	go | release | npm) "try_$way" ;;
	pre-commit) try_pre_commit ;;
	*) fail "no such trial: $way" ;;
	esac
done
