//go:build unix

package main

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// slowFixer empties each file before it writes it again, as real formatters do.
const slowFixer = `[[command]]
name = "upper"
run = 'for f in {files}; do text=$(tr a-z A-Z <"$f"); : >"$f"; sleep 0.005; echo "$text" >"$f"; done'
files = ["*.txt"]
fix = true

[[command]]
name = "is-upper"
run = "! grep '[a-z]' {files}"
files = ["*.txt"]
`

// scratch is a working tree with jiro installed.
type scratch struct {
	*testing.T
	root, home string
}

func newScratch(t *testing.T, config string) scratch {
	t.Parallel()
	s := scratch{t, filepath.Join(t.TempDir(), "repo"), t.TempDir()}
	if err := os.Mkdir(s.root, 0o755); err != nil {
		t.Fatal(err)
	}
	s.write("jiro.toml", config)
	s.sh("git init -q && git config user.name Ada && git config user.email ada@example.com && git config maintenance.auto false && " +
		"git add . && git commit -qm start && jiro install")
	return s
}

// start returns a script that is to run in a process group of its own.
func (s scratch) start(script string) *exec.Cmd {
	cmd := exec.Command("sh", "-c", script)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.home, "GIT_CONFIG_NOSYSTEM=1", "GORACE=atexit_sleep_ms=0"}
	cmd.Dir, cmd.SysProcAttr = s.root, &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

func (s scratch) sh(script string) string {
	s.Helper()
	out, err := s.start(script).CombinedOutput()
	if err != nil {
		s.Errorf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

func (s scratch) write(name, text string) {
	if err := os.WriteFile(filepath.Join(s.root, name), []byte(text), 0o644); err != nil {
		s.Error(err)
	}
}

const unstagedLine = "unstaged\n"

// stagePartly stages two files, and adds to the first a line that must never be committed or lost.
func (s scratch) stagePartly(label string) (staged string) {
	staged = label + "\n1\n2\n3\n4\n"
	s.write("a.txt", staged)
	s.write("b.txt", staged)
	s.sh("git add a.txt b.txt")
	s.write("a.txt", staged+unstagedLine)
	return staged
}

// expectWhole checks that each working file is as it was, or fixed.
func (s scratch) expectWhole(staged string) {
	s.Helper()
	for name, rest := range map[string]string{"a.txt": unstagedLine, "b.txt": ""} {
		text, err := os.ReadFile(filepath.Join(s.root, name))
		if got := string(text); err != nil || got != staged+rest && got != strings.ToUpper(staged)+rest {
			s.Errorf("%s holds %q (%v)", name, got, err)
		}
	}
}

func (s scratch) expectCommitted(staged string) {
	s.Helper()
	if got, want := s.sh("git show HEAD:a.txt HEAD:b.txt; git ls-files --others"), strings.ToUpper(staged+staged); got != want {
		s.Errorf("committed %q, want %q", got, want)
	}
	s.expectWhole(staged)
}

func TestKillsLoseNothing(t *testing.T) {
	s, random := newScratch(t, slowFixer), rand.New(rand.NewPCG(3, 4))
	s.stagePartly("first")
	began := time.Now()
	s.sh("git commit -qm first")
	span := time.Since(began)
	for round := range 16 {
		staged := s.stagePartly(fmt.Sprint("round ", round))
		withGit := round/4%2 == 0
		cmd := s.start("exec git commit -qm killed")
		if !withGit {
			cmd = s.start("exec jiro hook pre-commit")
		}
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Duration(random.Int64N(int64(span))))
		signal := []syscall.Signal{syscall.SIGKILL, syscall.SIGINT, syscall.SIGKILL, syscall.SIGTERM}[round%4]
		_ = syscall.Kill(-cmd.Process.Pid, signal) // it may have ended
		_ = cmd.Wait()
		s.expectWhole(staged)
		// The git that updates the index for jiro outlives the kill by a moment.
		s.sh(`for i in $(seq 200); do [ -e .git/index.lock ] || break; sleep 0.01; done`)
		if withGit && signal == syscall.SIGKILL { // git commit can leave locks of its own, with or without hooks
			s.sh("rm -f .git/*.lock .git/refs/heads/*.lock")
		}
		s.sh("git commit -qm next --allow-empty")
		s.expectCommitted(staged)
	}
}

func TestWorktreesCommitAtOnce(t *testing.T) {
	first := newScratch(t, slowFixer)
	first.sh("git worktree add -q ../second")
	var trees sync.WaitGroup
	for _, s := range []scratch{first, {t, filepath.Join(first.root, "..", "second"), first.home}} {
		trees.Go(func() {
			for round := range 5 {
				staged := s.stagePartly(fmt.Sprint(filepath.Base(s.root), round))
				s.sh("git commit -qm together")
				s.expectCommitted(staged)
			}
		})
	}
	trees.Wait()
}

// The command's grandchild ignores SIGTERM and holds a pipe, which closes only when it has been killed.
func TestTheWholeGroupEnds(t *testing.T) {
	const config = "[[command]]\nname = 'hang'\nrun = '''(trap '' TERM; exec 5>\"$HOME/pipe\"; sleep 600) & wait'''\n"
	for name, end := range map[string]struct {
		timeout string
		signal  syscall.Signal
		group   int
	}{"timeout": {timeout: "timeout = '1s'"}, "Ctrl-C": {"", syscall.SIGINT, -1}, "kill -9": {"", syscall.SIGKILL, -1}, "git alone": {"", syscall.SIGKILL, 1}} {
		t.Run(name, func(t *testing.T) {
			s := newScratch(t, config+end.timeout)
			s.sh(`mkfifo "$HOME/pipe"`)
			cmd := s.start("exec git commit -qm hang --allow-empty")
			cmd.Stderr = io.Discard // a pipe, so that Wait also waits for a jiro that outlives git
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			pipe, err := os.Open(filepath.Join(s.home, "pipe"))
			if err == nil && end.signal != 0 {
				err = syscall.Kill(end.group*cmd.Process.Pid, end.signal)
			}
			if err != nil {
				t.Fatal(err)
			}
			watchdog := time.AfterFunc(time.Minute, func() { panic("the command's process is still running") })
			_, err = io.ReadAll(pipe)
			watchdog.Stop()
			if err = errors.Join(err, pipe.Close()); err != nil {
				t.Error(err)
			}
			if cmd.Wait() == nil {
				t.Error("the commit was made")
			}
		})
	}
}
