package hooks

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"jiro/checks"
	"jiro/internal/config"
	"jiro/internal/git"
)

func TestRunInWorktreeReadsUnstagedFilesAndEditsNone(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	cfg, configErr := config.Parse([]byte(`command = [
		{name = "reads", hook = "none", run = "grep draft {files}"},
		{name = "edits", fix = true, run = "grep draft {files} && echo fixed >{files}"},
		{name = "idle", files = ["*.go"], run = "true"},
	]`))
	root := t.TempDir()
	repo, file := &git.Repo{Root: root, Dir: filepath.Join(root, ".git"), CommonDir: filepath.Join(root, ".git")}, filepath.Join(root, "new.txt")
	_, initErr := repo.Output("init", "-q")
	if err := errors.Join(configErr, initErr, os.WriteFile(file, []byte("draft\n"), 0o644)); err != nil {
		t.Fatal(err)
	}

	gate := NewGate(repo, cfg, io.Discard)
	passed, err := gate.RunInWorktree([]checks.RuleID{"reads", "edits", "idle"}, []string{"new.txt", "deleted.txt"})
	if err != nil || !slices.Equal(passed, []checks.RuleID{"reads"}) {
		t.Errorf("passed %v (%v), want only reads", passed, err)
	}
	if found := gate.Report.Findings; len(found) != 1 || found[0].Rule != "edits" || found[0].Message != "would change new.txt" {
		t.Errorf("found %+v", found)
	}
	if text, _ := os.ReadFile(file); string(text) != "draft\n" {
		t.Errorf("the working file holds %q", text)
	}
}
