package migrate

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"jiro/internal/config"
	"jiro/internal/git"
)

func TestTasksFollowHowLintStagedIsStarted(t *testing.T) {
	for _, c := range []struct{ call, file, tasks, want string }{
		{"lint-staged", "web/.lintstagedrc", `{"web/src/*.js": "a"}`, `a {files} on [web/src/*.js] in ""`},
		{"lint-staged", "web/.lintstagedrc", `{"*.js": "a"}`, `a {files} on [web/**/*.js] in "web"`},
		{"cd web && lint-staged", ".lintstagedrc", `{"src/*.js": "a"}`, `a {files} on [web/src/*.js] in "web"`},
		{"lint-staged --cwd web", "web/.lintstagedrc", `{"src/*.js": "a"}`, `a {files} on [web/src/*.js] in "web"`},
		{`cd "$top" && lint-staged`, ".lintstagedrc", `{"src/*.js": "a"}`, `a {files} on [src/*.js] in ""`},
		{"lint-staged", ".lintstagedrc", `{"*": "a && b"}`, `a '&&' b {files} on [*] in ""`},
		{"lint-staged --shell", ".lintstagedrc", `{"*": "a && b"}`, `a && b {files} on [*] in ""`},
	} {
		m := &migration{root: t.TempDir(), files: []string{c.file}}
		if err := os.Mkdir(filepath.Join(m.root, "web"), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(m.abs(c.file), []byte(c.tasks), 0o644); err != nil {
			t.Fatal(err)
		}
		if err := m.carryScript(script{}, config.Command{Hook: git.PreCommit, Run: c.call}); err != nil || len(m.entries) != 1 {
			t.Fatalf("%s with %s gave %v, %v", c.call, c.file, m.entries, err)
		}
		if got := fmt.Sprintf("%s on %v in %q", m.entries[0].Run, m.entries[0].Files, m.entries[0].Dir); got != c.want {
			t.Errorf("%s with %s became %s, want %s", c.call, c.file, got, c.want)
		}
	}
}
