package guard

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"jiro/checks"
	"jiro/internal/config"
	"jiro/internal/shellword"
)

// project returns the policy and root of a pnpm project that holds an npm one and a uv one.
func project(t testing.TB) (*Policy, string) {
	root := t.TempDir()
	for _, file := range []string{".git/none", "pnpm-lock.yaml", "packages/a/package.json", "site/package-lock.json", "api/uv.lock"} {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(root, file)), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(root, file), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	policy := NewPolicy(root, &config.Config{Denies: []config.Deny{{Command: "terraform apply"}, {Command: "rm -rf"}, {Command: "git reset --hard"}}})
	return &policy, root
}

func TestGitArguments(t *testing.T) {
	policy, root := project(t)
	for given, want := range map[string]string{
		"commit --no-verify -m x": "commit -m x",
		"commit -m x --no-veri":   "commit -m x",
		"commit -anm x":           "commit -am x",
		"commit -nmn":             "commit -mn",
		"commit -n -a":            "commit -a",
		"-C . -c Core.HooksPath=/dev/null -c a.b=c commit":               "-C . -c a.b=c commit",
		"--config-env=core.hooksPath=X revert HEAD":                      "revert HEAD",
		"-c hook.pre-commit.enabled=false commit":                        "commit",
		"merge -n --no-verify topic":                                     "merge -n topic",
		"push -fu origin main":                                           "push -u origin main",
		"push -n --no-verify --force-with-lease=main:abc":                "push -n",
		"push origin +main +a:b -o +c":                                   "push origin main a:b -o +c",
		"-c remote.origin.push=+main:main push":                          "-c remote.origin.push=main:main push",
		"-c remote.origin.mirror=false -c remote.origin.fetch=+a:b push": "",
		"push origin -- +main":                                           "push origin -- main",
		"push --force-w --force-if-includes":                             "push",
		"-c alias.a=b -c 'alias.b=commit -nm \"x y\"' a -s":              "-c alias.a=b -c 'alias.b=commit -nm \"x y\"' commit -m 'x y' -s",
		"-c 'alias.a=-c core.hooksPath=x commit' a":                      "-c 'alias.a=-c core.hooksPath=x commit' commit",
		"commit -m --no-verify":                                          "",
		"commit --mess -n":                                               "",
		"commit -uno -Sn -mnew -- -n":                                    "",
		"commit --no-verbose":                                            "",
		"merge --no-verify-signatures topic":                             "",
		"cherry-pick -n HEAD":                                            "",
		"log -n 3":                                                       "",
		"push -of --follow-tags":                                         "",
		"checkout -f":                                                    "",
		"pull -f":                                                        "",
		"-c core.hooksPath=/dev/null status":                             "",
		"-c hook.lint.enabled=true commit":                               "",
		"-c 'alias.lg=log --format=%C(red)%h' lg -n 1":                   "",
		"-c alias.loop=loop loop":                                        "",
		"-C":                                                             "",
	} {
		ruling, err := policy.Judge(Call{Dir: root, Args: splitQuoted("git " + given)})
		if (len(ruling.Objections) > 0) != (want != "") || ruling.Refused() || err != nil {
			t.Errorf("git %s: objections %v, error %v", given, ruling.Objections, err)
		}
		if want == "" {
			want = given
		}
		if got := ruling.Call.Args[1:]; !slices.Equal(got, splitQuoted(want)) {
			t.Errorf("git %s became %q, want %s", given, got, want)
		}
	}
}

func TestCommandLines(t *testing.T) {
	policy, root := project(t)
	for rule, lines := range map[checks.RuleID][]string{
		ruleNoVerify: {
			"git add . && git commit -nm x", "true | (cd site; /usr/bin/git commit --no-verify)", `echo "$(git commit -n)"`,
			`bash -euo pipefail -lc 'sh -c "git commit --no-verify"'`, `g\it commit '--no'-"verify"`, "F='-a -n'; git commit $F",
			"if true; then timeout -k 1 5 env A=b nice -n 3 git commit -n; fi", "sh <<EOF\ngit commit -n\nEOF", "eval git commit -n",
			`sh -c 'git commit "$@"' sh -n`, "git -c 'alias.c=!git commit' c -n", "git commit \\\r\n -n\r\n", "jiro guard -- git commit -n",
			"git commit -m \"$(cat <<'EOF'\nIt's done\nEOF\n)\" --no-verify",
			"echo 'git commit -n' | sh", "cat <<'EOF' | bash\ngit commit -n\nEOF", "true | true | git commit -n", "git commit -n | tee log | tail",
			"git rebase -x 'git commit --amend -n' main", "git rebase --exec='git commit -n' main", "uv run git commit -n", "pnpm exec git commit -n",
			`find . -name a -exec git commit -n \;`,
		},
		ruleForce: {
			"git push -f", "for b in a b; do git push origin +$b; done", "git push --mirror", "ls | xargs -n 1 git push --force origin",
			"git -c remote.origin.mirror=true push", "git submodule foreach 'git push -f'", "git submodule foreach --recursive git push -f",
		},
		ruleHooksOff: {
			"jiro uninstall", "npx jiro uninstall", "git config core.hooksPath /dev/null", "git config set --global core.hooksPath ''", "HUSKY=0 git commit",
			"git config --remove-section hook.jiro-pre-commit", "export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=x; git push",
		},
		ruleSkip:   {"JIRO_SKIP=secret git commit", "export JIRO_SKIP=secret", "env JIRO_SKIP=secret make"},
		ruleDeny:   {"terraform -chdir=x apply", "sudo -u ops terraform apply -auto-approve", "rm -f -r x", "rm x -vfr", "git -C . reset -q --hard"},
		"pr-merge": {"gh pr merge 1", "gh -R a/b pr merge", "gh pr --repo a/b merge --auto"},
		"package-manager": {
			"npm install", "npm i -D x", "yarn", "yarn --frozen-lockfile", "bun add x", "cd packages/a && npm ci", "(cd site); npm install",
			"pnpm -C site install", "cd site; cd -; npm install", "cd api && pip install x", "poetry --directory=api add x",
			"cd api && python3 -m pip install x",
		},
		"": {
			"", "# git push -f", `echo "git commit --no-verify"`, "git commit -m 'drop --no-verify and JIRO_SKIP=x'", "grep -r 'gh pr merge' .",
			"cat <<EOF\ngit push -f\nEOF", "cat <<'EOF'\n$(git push -f)\nEOF", "echo JIRO_SKIP=x", "JIRO_SKIP= git commit", "command -v yarn",
			"gh pr create --title merge", "gh pr merge --help", "terraform plan -out apply", "rm -r x", "rm -- -rf", "git reset --soft",
			"git config core.hooksPath", "git config --get core.hooksPath x", "git config --unset core.hooksPath", "sh script.sh -c 'git push -f'",
			"pnpm install", "npm run install", "npm test -- install", "npm install -g x", "yarn --version", "yarn build", "cd site && npm install",
			"npm --prefix site ci", "cd api; uv add x; pip install uv", "pip install x", "cd node_modules/x && npm install", "echo ${(U)x}",
			"ls **/*.ts(N)", "echo 'git push -f' | grep push", "echo 'git push -f' | sh script.sh", "gh pr merge --disable-auto", "python -m pytest",
			"cd api; uv run pytest", "git submodule foreach git commit -m 'a; git push -f'", "git rebase -x 'go test' main",
			`find . -exec git commit {} \; -name a`,
		},
	} {
		for _, line := range lines {
			got, err := policy.Inspect(root, line)
			var rules []checks.RuleID
			for _, objection := range got.Objections {
				rules = append(rules, objection.Rule)
			}
			if err != nil || rule == "" && len(rules) > 0 || rule != "" && !slices.Equal(rules, []checks.RuleID{rule}) {
				t.Errorf("%q: got %v, %v; want %q", line, rules, err, rule)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	policy, root := project(t)
	for line, want := range map[string]string{
		"X=" + strings.Repeat("x", 4000) + "; echo " + strings.Repeat("$X", 2000): "expands past",
		"echo 'open":                          "cannot parse",
		strings.Repeat("eval ", 40) + "true":  "nested deeper",
		`X='eval "$X"; eval "$X"'; eval "$X"`: "nested deeper",
		strings.Repeat("( ", 20000):           "nesting is deeper",
		strings.Repeat("x", MaxLine+1):        "longer than the limit",
	} {
		if _, err := policy.Inspect(root, line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", line, err, want)
		}
	}
}

// What the guard lets through, it lets through unchanged a second time.
func TestMendedCallsAreAccepted(t *testing.T) {
	policy, root := project(t)
	word := rapid.SampledFrom(strings.Fields("-n -nm -m -an -f -uf -o -- --no-verify --message --force +main ++main origin x -"))
	rapid.Check(t, func(t *rapid.T) {
		command := rapid.SampledFrom([]string{"commit", "commit", "merge", "am", "push"}).Draw(t, "command")
		first, _ := policy.Judge(Call{Dir: root, Args: append([]string{"git", command}, rapid.SliceOfN(word, 0, 6).Draw(t, "words")...)})
		second, _ := policy.Judge(first.Call)
		if len(second.Objections) > 0 || !slices.Equal(first.Call.Args, second.Call.Args) {
			t.Fatalf("%q became %q: %v", first.Call.Args, second.Call.Args, second.Objections)
		}
	})
}

func FuzzWords(f *testing.F) {
	f.Add(`-anm "a b" --mess '' -- \-n`)
	f.Fuzz(func(t *testing.T, text string) {
		words := splitQuoted(text)
		for _, word := range words {
			if again := splitQuoted(shellword.Quote(word)); !slices.Equal(again, []string{word}) {
				t.Fatalf("%q was quoted and read as %q", word, again)
			}
		}
		for _, g := range grammars {
			if again := join(g.parse(words)); !slices.Equal(again, words) {
				t.Fatalf("%s: %q was parsed and joined as %q", g.command, words, again)
			}
		}
	})
}

func FuzzInspect(f *testing.F) {
	policy, root := project(f)
	f.Add(`A=b; (cd ~/x && env -C y sh -c "git commit $A \"\$@\"" z -n) | xargs npm i <<< $'a\n'`)
	f.Fuzz(func(t *testing.T, line string) {
		if got, err := policy.Inspect(root, "gh pr merge\n"+line); err == nil && len(got.Objections) == 0 {
			t.Fatalf("%q hid the command before it", line)
		}
	})
}
