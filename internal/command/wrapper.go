package command

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"jiro/internal/safefile"
	"jiro/internal/shellword"
)

// wrapperScript stands in for git. It gives the index being committed to git in the user's repository, and to no other.
const wrapperScript = `#!/bin/sh
# Written by jiro, for commands that run git during "git commit -a" or "git commit PATH".
ours() (
	while :; do
		case ${1-} in
		-C) cd "${2-}" && shift 2 || exit ;;
		-c) shift 2 || exit ;;
		--git-dir* | --work-tree* | --bare | init | clone | worktree) exit 1 ;;
		-*) shift ;;
		*) break ;;
		esac
	done
	[ "$("$git" rev-parse --absolute-git-dir)" -ef "$dir" ]
) 2>/dev/null
git=%s dir=%s
unset GIT_TRACE2
[ -z "${GIT_INDEX_FILE-}" ] && ours "$@" && export GIT_INDEX_FILE=%s
exec "$git" "$@"
`

// wrapGit returns a folder to put on the path if git has named an index of its own for this commit. Without GIT_INDEX_FILE,
// `git diff --cached` would show another change; with it, a test suite's git would overwrite that index.
func (r *Runner) wrapGit() (string, error) {
	if r.Repo.IndexFile() == filepath.Join(r.Repo.Dir, "index") {
		return "", nil
	}
	git, err := exec.LookPath("git")
	if err != nil {
		return "", err
	}
	folder := filepath.Join(r.Repo.Dir, "jiro", "wrapper")
	script := fmt.Appendf(nil, wrapperScript, shellword.Quote(git), shellword.Quote(r.Repo.Dir), shellword.Quote(r.Repo.IndexFile()))
	if filepath.Dir(git) == folder { // within a command, whose wrapper this would replace
		return "", nil
	}
	if err := os.RemoveAll(filepath.Join(folder, traceName)); err != nil {
		return "", err
	}
	if have, _ := os.ReadFile(filepath.Join(folder, "git")); bytes.Equal(have, script) {
		return folder, nil
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return "", err
	}
	return folder, safefile.Write(filepath.Join(folder, "git"), script, 0o755)
}

// traceName is the file, beside the wrapper, where each git that was started without it notes its repository.
const traceName = "trace"

// wasBypassed reports whether a tool found git by a path of its own, as lint-staged does, and so read the wrong index.
func (r *Runner) wasBypassed(wrapper string) bool {
	if wrapper == "" {
		return false
	}
	trace, _ := os.ReadFile(filepath.Join(wrapper, traceName))
	return bytes.Contains(trace, []byte("worktree "+filepath.ToSlash(r.Repo.Root)+"\n"))
}
