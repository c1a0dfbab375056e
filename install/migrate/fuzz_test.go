package migrate

import (
	"os"
	"path/filepath"
	"testing"
)

// FuzzReaders expects any config to end in an error, or in commands that jiro loads.
func FuzzReaders(f *testing.F) {
	names := []string{"lefthook.yml", ".pre-commit-config.yaml", ".lintstagedrc", "package.json", "lint-staged.config.js"}
	f.Add(uint8(0), "pre-commit:\n  piped: true\n  jobs:\n  - {run: 'a \"{1}\" {staged_files}', glob: '{a/*,b}.js', exclude: '^a$', root: x/}\n  - group: {jobs: [{script: s.sh}]}\n")
	f.Add(uint8(1), "repos:\n- repo: local\n  hooks:\n  - {id: a, entry: 'a \"b\"', files: '^(a|b)/.*$', types: [python], stages: [commit, manual]}\n")
	f.Add(uint8(2), "'!(*test).+(js|ts)': [eslint --fix, [git add]]\n")
	f.Add(uint8(3), `{"scripts": {"l": "cd a && lint-staged", "prepare": "husky && x"}, "husky": {"hooks": {"pre-commit": "if a; then npm run l; fi; (b) || c"}}, "lint-staged": {"*": "x"}}`)
	f.Add(uint8(2), "a: &a [*a]\n")
	f.Add(uint8(4), "// c\nexport default { '*.js': ['a'], };\n")
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		name := names[int(which)%len(names)]
		m := &migration{root: t.TempDir(), files: []string{name}}
		if err := os.WriteFile(filepath.Join(m.root, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		for _, read := range []func() error{m.readHusky4, m.readSimpleGitHooks, m.readLefthook, m.readPreCommit, m.readUncalledLintStaged} {
			if read() != nil {
				return
			}
		}
		if err := m.planConfig(); err != nil {
			t.Fatal(err)
		}
		if err := m.planPackages(); err != nil {
			t.Fatal(err)
		}
	})
}
