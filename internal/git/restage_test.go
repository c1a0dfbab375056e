//go:build unix

package git

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Whatever the bytes, the name and the settings, a restage stores exactly the new text, and keeps the entry's mode and flags.
func TestRestage(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	repo := &Repo{Root: t.TempDir()}
	repo.Dir = filepath.Join(repo.Root, ".git")
	run := func(stdin string, args ...string) string {
		t.Helper()
		out, err := repo.Feed(strings.NewReader(stdin), args...)
		if err != nil {
			t.Fatal(err)
		}
		return string(out)
	}
	run("", "init", "-q")
	for _, setting := range []string{"core.autocrlf true", "apply.whitespace fix", "apply.ignoreWhitespace change"} {
		run("", append([]string{"config"}, strings.Fields(setting)...)...)
	}
	piece := rapid.SampledFrom([]string{"\n", "\r\n", "\r", " ", "\t", "\x00", "\xef\xbb\xbf", "\xff", "---", "+++ b", "@@", "\\ No newline", "text"})
	text := rapid.Map(rapid.SliceOfN(piece, 1, 12), func(pieces []string) string { return strings.Join(pieces, "") })
	names := []string{"a.md", "é/with space.md", "-\"quoted\"\\\t\n.md", ":*.md"}
	for seed := range 40 {
		path, before, after := names[seed%len(names)], text.Example(seed), text.Example(seed+1000)
		if tail := text.Example(seed + 2000); seed%3 > 0 {
			before, after = before+"\n"+tail, after+"\n"+tail
		}
		id := strings.TrimSpace(run(before, "hash-object", "-w", "--stdin"))
		run(fmt.Sprintf("100755 %s\t%s\x00", id, path), "update-index", "-z", "--index-info")
		run(path+"\x00", "update-index", "-z", "--skip-worktree", "--stdin")
		if _, err := repo.StartRestage([]string{path}).Finish([]Rewrite{NewRewrite(path, []byte(before), []byte(after))}); err != nil {
			t.Fatalf("%q to %q: %v", before, after, err)
		}
		entries, err := repo.unfiltered([]string{path})
		if err != nil {
			t.Fatal(err)
		}
		entry := entries[path]
		if got := run("", "cat-file", "blob", string(entry.ID)); got != after || entry.Mode != 0o100755 || !entry.SkipWorktree {
			t.Fatalf("%q to %q: got %q, %+v", before, after, got, entry)
		}
		stale := NewRewrite(path, bytes.Repeat([]byte("other\n"), 2), []byte("x\n"))
		if _, err := repo.StartRestage([]string{path}).Finish([]Rewrite{stale}); err == nil {
			t.Fatal("a text that is no longer staged was replaced")
		}
	}
}
