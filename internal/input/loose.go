package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"jiro/checks"
	"jiro/internal/git"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Loose is files on disk, each judged whole.
type Loose struct {
	Paths []string // files, folders or Stdin
	Root  string   // the absolute folder that rules and the config see paths from
	// Posts has named files read as posts, and takes only Markdown files from folders.
	Posts bool
	Stdin io.Reader
}

// batchSize is how many files make a changeset, so that checking starts while folders are still being listed.
const batchSize = 64

// errStopped ends a walk whose files are no longer wanted.
var errStopped = errors.New("stopped")

// Input walks the paths. In folders, it passes over what git ignores, and names it.
func (l Loose) Input() checks.Input {
	return func(yield func(checks.Changeset, error) bool) {
		w := walk{Loose: l, yield: yield, met: map[string]bool{}, ignored: sync.OnceValues(l.ignored)}
		for _, path := range l.Paths {
			if err := w.named(path); errors.Is(err, errStopped) || err != nil && !yield(checks.Changeset{}, err) {
				return
			}
		}
		_ = w.flush()
	}
}

func (l Loose) ignored() (map[string]bool, error) {
	if _, err := os.Stat(filepath.Join(l.Root, ".git")); err != nil {
		return nil, nil
	}
	paths, err := (&git.Repo{Root: l.Root}).Ignored()
	ignored := map[string]bool{}
	for _, path := range paths {
		ignored[filepath.ToSlash(filepath.Clean(path))] = true
	}
	return ignored, err
}

type walk struct {
	Loose
	yield   func(checks.Changeset, error) bool
	ignored func() (map[string]bool, error)
	met     map[string]bool // kept only when paths could overlap
	set     checks.Changeset
}

func (w *walk) flush() error {
	set := w.set
	set.Tree, w.set = DiskTree(w.Root), checks.Changeset{}
	if !w.yield(set, nil) {
		return errStopped
	}
	return nil
}

func (w *walk) add(change checks.Change) error {
	if len(w.Paths) > 1 {
		if w.met[change.Path] {
			return nil
		}
		w.met[change.Path] = true
	}
	if w.Posts {
		change.Kind = checks.KindPost
	}
	if w.set.Changes = append(w.set.Changes, change); len(w.set.Changes) == batchSize {
		return w.flush()
	}
	return nil
}

func (w *walk) skip(name, reason string) {
	w.set.Skipped = append(w.set.Skipped, checks.Skipped{Path: filepath.ToSlash(name), Reason: reason})
}

// named takes a path that the user gave, which is read whatever its name.
func (w *walk) named(name string) error {
	if name == Stdin {
		return w.stream(name, w.Stdin)
	}
	info, err := os.Stat(name)
	if err != nil {
		return fmt.Errorf("%s: %w", name, errors.Unwrap(err))
	}
	path, err := w.fromRoot(name)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return w.folder(name, path)
	case info.Mode().IsRegular():
		return w.add(checks.Change{Path: path, Name: filepath.ToSlash(name), Content: DiskFile(name)})
	}
	pipe, err := os.Open(name)
	if err != nil {
		return err
	}
	return errors.Join(w.stream(name, pipe), pipe.Close())
}

func (w *walk) stream(name string, r io.Reader) error {
	text, err := io.ReadAll(io.LimitReader(r, checks.MaxWhole+1))
	if err != nil {
		return err
	}
	if len(text) > checks.MaxWhole {
		return fmt.Errorf("%s: a stream is limited to %d MB; give a file", name, checks.MaxWhole>>20)
	}
	return w.add(checks.Change{Path: name, Content: checks.Bytes(text)})
}

// fromRoot returns a path as the rules see it: from the root if it is below it, and otherwise as it was given.
func (w *walk) fromRoot(name string) (string, error) {
	abs, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	if rel, err := filepath.Rel(w.Root, abs); err == nil && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel), nil
	}
	return filepath.ToSlash(filepath.Clean(name)), nil
}

func (w *walk) folder(name, path string) error {
	entries, err := os.ReadDir(name)
	if err != nil {
		w.yield(checks.Changeset{}, err)
	}
	ignored, err := w.ignored()
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name, path := filepath.Join(name, entry.Name()), filepath.ToSlash(filepath.Join(path, entry.Name()))
		switch {
		case entry.Name() == ".git", w.Posts && !entry.IsDir() && !checks.IsMarkdown(path):
		case ignored[path]:
			w.skip(name, "ignored by git")
		case entry.IsDir():
			err = w.folder(name, path)
		default:
			err = w.file(name, path, entry.Type())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *walk) file(name, path string, mode fs.FileMode) error {
	change := checks.Change{Path: path, Name: filepath.ToSlash(name), Content: DiskFile(name)}
	switch {
	case w.Posts && checks.IsIndex(path):
		w.skip(name, "a README or section index")
	case mode.IsRegular():
		return w.add(change)
	case mode&fs.ModeSymlink != 0:
		w.skip(name, "symlink")
	default:
		w.skip(name, "not a regular file")
	}
	return nil
}
