package migrate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jiro/internal/config"
	"jiro/internal/git"
)

func TestLintStagedIsCutOutOfScripts(t *testing.T) {
	root := t.TempDir()
	manifest := `{"scripts": {"staged": "cross-env A=1 lint-staged", "both": "lint-staged && tsc", "loop": "npm run loop"}, "lint-staged": {"*": "task"}}`
	if err := os.WriteFile(filepath.Join(root, "package.json"), []byte(manifest), 0o644); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"npx --no-install lint-staged":                   "task {files}",
		"echo checking\npnpm exec lint-staged -r":        "task {files}",
		"./node_modules/.bin/lint-staged || exit 1":      "task {files}",
		"bun x lint-staged":                              "task {files}",
		"yarn staged":                                    "task {files}",
		"npm run -s both":                                "task {files} | tsc",
		"bunx lint-staged@15; a; b":                      "task {files} | a\nb",
		"[ -z \"$CI\" ] && lint-staged\nnpm test":        "task {files} | npm test",
		"[ -n \"$CI\" ] && exit 0\nlint-staged":          "task {files} | [ -n \"$CI\" ] && exit 0\ntrue",
		"if a; then\n  lint-staged\nfi":                  "task {files} | if a; then\n  true\nfi",
		"npm run loop":                                   "npm run loop",
		"echo lint-staged":                               "echo lint-staged",
		"a; b":                                           "set -e; a; b",
		"jiro check --staged\n# nothing else is left.\n": "",
	} {
		m := &migration{root: root, files: []string{"package.json"}}
		if err := m.carryScript(script{stopOnError: true}, config.Command{Hook: git.PreCommit, Run: text}); err != nil {
			t.Fatal(err)
		}
		var runs []string
		for _, entry := range m.entries {
			runs = append(runs, entry.Run)
		}
		if got := strings.Join(runs, " | "); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestInstallersAreReplaced(t *testing.T) {
	m := &migration{found: []manager{husky, lefthook}}
	for line, want := range map[string]string{
		"husky":                               "jiro install || true",
		"husky || true":                       "jiro install || true",
		"is-ci || husky install":              "is-ci || (jiro install || true)",
		"cd .. && husky install web/.husky":   "cd .. && (jiro install || true)",
		"node .husky/install.mjs":             "jiro install || true",
		"npx lefthook install -f":             "jiro install || true",
		"lefthook run build && echo no husky": "lefthook run build && echo no husky",
	} {
		if got := m.withJiroInstall(line, false); got != want {
			t.Errorf("%q became %q, want %q", line, got, want)
		}
	}
}
