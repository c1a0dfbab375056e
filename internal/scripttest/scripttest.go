// Package scripttest sets up the testscript scenarios, which drive the real binary through real git.
//
// A scenario starts in $WORK with a git identity and no other config. It has these variables:
//
//	$TOKEN, $TOKEN2   well-formed GitHub tokens, assembled here so that the repository holds none
//	$TODAY            the date, as YYYY-MM-DD; the time zone is UTC
//	$SOURCE           the project's root
//
// these commands:
//
//	repo [ARG...]         git init ARG... in $WORK/repo, go there, commit what it holds, and install jiro
//	remote                add a new bare $WORK/remote.git as origin, and push main to it with no hooks
//	write FILE [LINE...]  write the lines to a file, with the folders that it needs
//	append FILE LINE...   add lines to a file
//	commit MESSAGE        stage everything and commit with no hooks
//	status CODE CMD...    exec, expecting the exit code
//	clean                 expect `git status` to show nothing
//
// and the condition [git:2.54], for git of that version or later.
package scripttest

import (
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"jiro/internal/git"
)

// Params returns the settings for the scenarios in dir, a folder of testdata/script.
func Params(dir string) testscript.Params {
	return testscript.Params{
		Dir: dir, RequireExplicitExec: true, RequireUniqueNames: true, Condition: condition,
		Setup: func(env *testscript.Env) error { return setup(env, dir) },
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"repo": repo, "remote": remote, "write": write, "append": appendLines, "commit": commit, "status": status, "clean": clean,
		},
	}
}

const gitConfig = `[user]
	name = Ada
	email = ada@example.com
[init]
	defaultBranch = main
[protocol "file"]
	allow = always
[gc]
	auto = 0
[maintenance]
	auto = false
`

func setup(env *testscript.Env, dir string) error {
	source, err := filepath.Abs(filepath.Join(dir, "..", "..", ".."))
	if err != nil {
		return err
	}
	home := filepath.Join(env.WorkDir, ".home")
	env.Vars = append(env.Vars, "HOME="+home, "GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES="+filepath.Dir(env.WorkDir), "TZ=UTC",
		"TOKEN="+Token("k3Jx9QmT2vLp8RwZ5nYc7HdB4fGs6A"), "TOKEN2="+Token("Wq7Ne2Ky5Ub9Xh3Mr6Ct8Vz4Pd1LjF"),
		"TODAY="+time.Now().UTC().Format(time.DateOnly), "SOURCE="+source,
		"GORACE=atexit_sleep_ms=0") // the race detector otherwise adds a second to every run
	return errors.Join(os.Mkdir(home, 0o755), os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(gitConfig), 0o644))
}

// Token returns a GitHub token with a body of 30 characters and the right checksum.
func Token(body string) string {
	const digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	sum, tail := crc32.ChecksumIEEE([]byte(body)), make([]byte, 6)
	for i := len(tail) - 1; i >= 0; i-- {
		tail[i], sum = digits[sum%62], sum/62
	}
	return "ghp" + "_" + body + string(tail)
}

func condition(name string) (bool, error) {
	var major, minor int
	if _, err := fmt.Sscanf(name, "git:%d.%d", &major, &minor); err != nil {
		return false, fmt.Errorf("unknown condition %q", name)
	}
	return (&git.Repo{}).AtLeast(major, minor)
}

func repo(ts *testscript.TestScript, _ bool, args []string) {
	dir := filepath.Join(ts.Getenv("WORK"), "repo")
	ts.Check(os.MkdirAll(dir, 0o755))
	ts.Check(ts.Chdir(dir))
	ts.Check(ts.Exec("git", append([]string{"init", "-q"}, args...)...))
	commit(ts, false, []string{"start"})
	ts.Check(ts.Exec("jiro", "install"))
}

// unhooked runs git with no hooks.
func unhooked(ts *testscript.TestScript, args ...string) {
	ts.Check(ts.Exec("git", append([]string{"-c", "core.hooksPath=" + os.DevNull}, args...)...))
}

func remote(ts *testscript.TestScript, _ bool, args []string) {
	dir := filepath.Join(ts.Getenv("WORK"), "remote.git")
	unhooked(ts, append([]string{"init", "-q", "--bare", dir}, args...)...)
	unhooked(ts, "remote", "add", "origin", dir)
	unhooked(ts, "push", "-q", "-u", "origin", "main")
}

func commit(ts *testscript.TestScript, _ bool, args []string) {
	unhooked(ts, "add", "-A")
	unhooked(ts, "commit", "-q", "--allow-empty", "-m", strings.Join(args, " "))
}

func write(ts *testscript.TestScript, _ bool, args []string) { put(ts, args[0], "", args[1:]) }

func appendLines(ts *testscript.TestScript, _ bool, args []string) {
	put(ts, args[0], ts.ReadFile(args[0]), args[1:])
}

func put(ts *testscript.TestScript, name, text string, lines []string) {
	if len(lines) > 0 {
		text += strings.Join(lines, "\n") + "\n"
	}
	ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(name)), 0o755))
	ts.Check(os.WriteFile(ts.MkAbs(name), []byte(text), 0o644))
}

func status(ts *testscript.TestScript, _ bool, args []string) {
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, is := errors.AsType[*exec.ExitError](err); is {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func clean(ts *testscript.TestScript, _ bool, _ []string) {
	unhooked(ts, "status", "--porcelain")
	if out := ts.ReadFile("stdout"); out != "" {
		ts.Fatalf("git status shows:\n%s", out)
	}
}
