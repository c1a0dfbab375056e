package hooks

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"jiro/internal/config"
	"jiro/internal/git"
)

// openServer takes its policy from the repository's own folder, or else from the default branch, which has not moved yet.
// It does not honour JIRO_SKIP: over a local path, the pusher's environment reaches the hook.
func openServer(stderr io.Writer) (*Gate, error) {
	repo, err := git.Discover()
	if err != nil {
		return nil, err
	}
	repo.Root = ""
	raw, err := os.ReadFile(filepath.Join(repo.CommonDir, config.Name))
	if errors.Is(err, fs.ErrNotExist) {
		raw, err = repo.ReadThroughLinks(git.Head, config.Name)
	}
	if err != nil {
		return nil, err
	}
	cfg, err := config.Parse(raw)
	if err != nil {
		return nil, fmt.Errorf("%w\nthe server's policy is broken: put a valid %s in the bare repository's folder", err, config.Name)
	}
	return NewGate(repo, cfg, stderr), nil
}

// preReceive applies the ref and content rules. It never runs a repository's commands.
func (g *Gate) preReceive(call Call) error {
	p := push{
		repo: g.Repo, known: git.Range{KnownRefs: "--all"}, pusher: g.Repo.CommitterEmail,
		defaultBranch: sync.OnceValues(func() (git.RefName, error) { return g.Repo.SymbolicRef("HEAD") }),
	}
	for line := range strings.Lines(string(call.Stdin)) {
		words := strings.SplitN(strings.TrimRight(line, "\r\n"), " ", 3)
		if len(words) != 3 {
			return fmt.Errorf("unexpected line from git: %q", line)
		}
		p.updates = append(p.updates, update{before: git.ID(words[0]), after: git.ID(words[1]), ref: git.RefName(words[2])})
	}
	if err := g.checkPush(p); err != nil {
		return err
	}
	return g.checkNextPolicy(p)
}

// checkNextPolicy refuses a broken config for the default branch, which would block every later push, its own repair included.
func (g *Gate) checkNextPolicy(p push) error {
	head, err := p.defaultBranch()
	for _, u := range p.updates {
		if err != nil || u.ref != head || u.after.IsZero() {
			continue
		}
		var raw []byte
		if raw, err = g.Repo.ReadThroughLinks(u.after, config.Name); err == nil {
			_, err = config.Parse(raw)
		}
	}
	return err
}
