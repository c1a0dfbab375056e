// Package ticket is how pre-commit tells the later hooks of the same commit that its content has passed,
// so that their shims can answer without starting jiro again.
//
// A ticket is a file of two lines: what identifies the commit, and the hooks that have nothing left to do.
// One left by an aborted commit is of no use to another: it names git's process and the second that the commit began,
// and it is void once the index is newer than it.
package ticket

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"

	"jiro/internal/git"
)

const name = "jiro-ticket"

// Shell returns the condition, in sh, under which a message hook has nothing to do. $1 is the message's file,
// which is in the git folder.
func Shell(hook git.Hook) string {
	return `ticket=${1%/*}/` + name + `
[ -f "$ticket" ] && { read -r commit; read -r idle; } <"$ticket" &&
	[ "$commit" = "$PPID,${GIT_AUTHOR_DATE-},${GIT_INDEX_FILE-},${JIRO_SKIP-}." ] && [ ! "$GIT_INDEX_FILE" -nt "$ticket" ] &&
	[ "${idle#*,` + string(hook) + `,}" != "$idle" ]`
}

func identity(caller string) string {
	return strings.Join([]string{caller, os.Getenv("GIT_AUTHOR_DATE"), os.Getenv("GIT_INDEX_FILE"), os.Getenv("JIRO_SKIP")}, ",") + ".\n"
}

// Issue writes the ticket for the commit that the git process caller is making.
func Issue(repo *git.Repo, caller string, idle []git.Hook) error {
	var text strings.Builder
	text.WriteString(identity(caller) + ",")
	for _, hook := range idle {
		text.WriteString(string(hook) + ",")
	}
	// Truncating a file that has data makes some file systems flush it, which would cost more than the checks.
	path := filepath.Join(repo.Dir, name)
	_ = os.Remove(path)
	return os.WriteFile(path, []byte(text.String()+"\n"), 0o666)
}

// Valid reports whether the commit that the git process caller is making has a ticket.
func Valid(repo *git.Repo, caller string) bool {
	path := filepath.Join(repo.Dir, name)
	text, readErr := os.ReadFile(path)
	issued, ticketErr := os.Stat(path)
	index, indexErr := os.Stat(os.Getenv("GIT_INDEX_FILE"))
	return readErr == nil && ticketErr == nil && indexErr == nil &&
		bytes.HasPrefix(text, []byte(identity(caller))) && !index.ModTime().After(issued.ModTime())
}

// Remove deletes the ticket, if there is one.
func Remove(repo *git.Repo) error { return os.RemoveAll(filepath.Join(repo.Dir, name)) }
