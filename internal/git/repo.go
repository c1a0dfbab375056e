// Package git is the one place that starts git. It uses plumbing only, whose output no setting changes.
package git

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// ErrNoRepository is returned outside a repository.
var ErrNoRepository = errors.New("not in a git repository")

// Repo is a repository. All of its paths are absolute.
type Repo struct {
	Root      string // the top of the working tree; empty in a bare repository
	Dir       string // this working tree's git folder
	CommonDir string // the git folder that all working trees share
	// Env is added to the environment of each git process.
	Env []string

	objects     *Objects
	objectsOnce sync.Once
}

// Discover asks git for the repository around the current folder.
func Discover() (*Repo, error) {
	// --show-toplevel comes last because it fails where there is no working tree, after the others have printed.
	out, err := (&Repo{}).Output("rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir", "--show-toplevel")
	lines := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n")
	switch {
	case len(lines) == 3 && err == nil:
		return pinned(lines[2], lines[0], lines[1]), nil
	case len(lines) == 2:
		return pinned("", lines[0], lines[1]), nil
	case err != nil && strings.Contains(err.Error(), "not a git repository"):
		return nil, ErrNoRepository
	case err != nil:
		return nil, err
	default:
		return nil, errors.New("the repository's path holds a line break")
	}
}

// ForHook is Discover for a client hook, and usually starts no process: git runs hooks at the top of the working tree,
// with GIT_DIR set unless it is ".git".
func ForHook() (*Repo, error) {
	root, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	if root, err = filepath.EvalSymlinks(root); err != nil {
		return nil, err
	}
	dir := absolute(root, os.Getenv("GIT_DIR"))
	if dir == root {
		dir = filepath.Join(root, ".git")
	}
	if _, err := os.Stat(filepath.Join(dir, "HEAD")); err != nil || os.Getenv("GIT_COMMON_DIR") != "" {
		return Discover()
	}
	common, err := os.ReadFile(filepath.Join(dir, "commondir"))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	return &Repo{Root: root, Dir: dir, CommonDir: absolute(dir, strings.TrimRight(string(common), "\r\n"))}, nil
}

// pinned returns a repository whose git processes find it from its root, though the environment's paths are relative.
func pinned(root, dir, common string) *Repo {
	repo := &Repo{Root: filepath.FromSlash(root), Dir: filepath.FromSlash(dir), CommonDir: filepath.FromSlash(common)}
	if os.Getenv("GIT_DIR") != "" {
		repo.Env = []string{"GIT_DIR=" + dir}
		if root != "" {
			repo.Env = append(repo.Env, "GIT_WORK_TREE="+root)
		}
	}
	return repo
}

func absolute(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}

// WithEnv returns the same repository with more in its git processes' environment, and an object reader of its own.
func (r *Repo) WithEnv(env ...string) *Repo {
	return &Repo{Root: r.Root, Dir: r.Dir, CommonDir: r.CommonDir, Env: slices.Concat(r.Env, env)}
}

// StateDir returns the folder for jiro's own files that belong to the whole repository.
func (r *Repo) StateDir() string { return filepath.Join(r.CommonDir, "jiro") }

// hasFile reports whether the git folder holds a file or folder of this name.
func (r *Repo) hasFile(name string) bool {
	_, err := os.Stat(filepath.Join(r.Dir, name))
	return err == nil
}

var program = sync.OnceValues(func() (string, error) { return exec.LookPath("git") })

// command is the one constructor of git processes.
func (r *Repo) command(args ...string) *exec.Cmd {
	path, err := program()
	return &exec.Cmd{
		Path: path, Err: err, Dir: r.Root, Args: append([]string{"git"}, args...),
		// Replacements would hide what is really pushed, and the pathspec switches would change what our pathspecs mean.
		Env: append(append(os.Environ(), "GIT_NO_REPLACE_OBJECTS=1", "GIT_OPTIONAL_LOCKS=0", "LC_ALL=C",
			"GIT_LITERAL_PATHSPECS=0", "GIT_ICASE_PATHSPECS=0", "GIT_GLOB_PATHSPECS=0", "GIT_NOGLOB_PATHSPECS=0"), r.Env...),
	}
}

// Output runs git and returns what it printed, also when it fails.
func (r *Repo) Output(args ...string) ([]byte, error) { return r.Feed(nil, args...) }

// Feed is Output with stdin.
func (r *Repo) Feed(stdin io.Reader, args ...string) ([]byte, error) {
	cmd := r.command(args...)
	cmd.Stdin = stdin
	p, err := start(cmd)
	if err != nil {
		return nil, err
	}
	return p.finish()
}

// Line runs git and returns the one line that it printed.
func (r *Repo) Line(args ...string) (string, error) {
	out, err := r.Output(args...)
	return strings.TrimSuffix(string(out), "\n"), err
}

// failure gives a process's error git's own words for it.
func failure(cmd *exec.Cmd, err error, stderr *bytes.Buffer) error {
	if err == nil {
		return nil
	}
	name := cmd.Args[1]
	for i := 1; name == "-c"; name = cmd.Args[i] {
		i += 2
	}
	if said := strings.TrimSpace(stderr.String()); said != "" {
		return fmt.Errorf("git %s: %s (%w)", name, said, err)
	}
	return fmt.Errorf("git %s: %w", name, err)
}

// saidNo reports whether git exited with 1, which its queries use for "no" and "not found".
func saidNo(err error) bool {
	var exit *exec.ExitError
	return errors.As(err, &exit) && exit.ExitCode() == 1
}
