package install

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jiro/internal/git"
)

// EarlierFolder keeps the hooks that were there before jiro's. It stands beside the hooks folder and links to
// the rest of it, so that a hook that looks at its own path finds its own name, its neighbours and its way up.
const EarlierFolder = "hooks-before-jiro"

func earlierPath(repo *git.Repo, name string) string {
	return filepath.Join(repo.CommonDir, EarlierFolder, name)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func neighbourTarget(name string) string { return filepath.Join("..", "hooks", name) }

func isNeighbourLink(path string) bool {
	target, err := os.Readlink(path)
	return err == nil && target == neighbourTarget(filepath.Base(path))
}

func hasEarlier(repo *git.Repo, hook git.Hook) bool {
	path := earlierPath(repo, string(hook))
	return exists(path) && !isNeighbourLink(path)
}

// keepEarlier moves someone else's hook out of the shim's way. If another was kept before, and so has been
// replaced by this one, it is set aside under a new name, which is returned.
func keepEarlier(repo *git.Repo, hook git.Hook) (setAside string, err error) {
	path, kept := filepath.Join(hooksFolder(repo), string(hook)), earlierPath(repo, string(hook))
	if err := os.MkdirAll(filepath.Dir(kept), 0o777); err != nil {
		return "", err
	}
	if hasEarlier(repo, hook) && !sameBytes(path, kept) {
		setAside = freeName(kept + ".replaced")
		if err := os.Rename(kept, setAside); err != nil {
			return "", err
		}
	}
	return setAside, os.Rename(path, kept)
}

func freeName(stem string) string {
	for n := 1; ; n++ {
		if name := fmt.Sprintf("%s-%d", stem, n); !exists(name) {
			return name
		}
	}
}

// saveEdits copies the shim at path, if someone has edited it, and returns the words that say where to.
func saveEdits(path string) (string, error) {
	script, _ := os.ReadFile(path)
	if !isEdited(script) {
		return "", nil
	}
	saved := freeName(path + ".edited")
	return "; the edited shim is kept as " + saved, os.WriteFile(saved, script, 0o644)
}

func sameBytes(a, b string) bool {
	first, firstErr := os.ReadFile(a)
	second, secondErr := os.ReadFile(b)
	return firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}

// linkNeighbours makes the links of the earlier hooks' folder match the hooks folder, and removes the folder once it keeps nothing.
// No link leads to a shim, which a hook that chains its own neighbours would run without end.
func linkNeighbours(repo *git.Repo) error {
	folder := earlierPath(repo, "")
	present, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	neighbours, neighboursErr := os.ReadDir(hooksFolder(repo))
	if err = errors.Join(err, neighboursErr); err != nil {
		return err
	}
	var names []string
	if slices.ContainsFunc(allHooks(), func(hook git.Hook) bool { return hasEarlier(repo, hook) }) {
		for _, entry := range neighbours {
			script, _ := os.ReadFile(filepath.Join(hooksFolder(repo), entry.Name()))
			if !IsShim(script) && !strings.HasSuffix(entry.Name(), ".sample") {
				names = append(names, entry.Name())
			}
		}
	}
	for _, entry := range present {
		if path := filepath.Join(folder, entry.Name()); isNeighbourLink(path) && !slices.Contains(names, entry.Name()) {
			err = errors.Join(err, os.Remove(path))
		}
	}
	for _, name := range names {
		_ = os.Symlink(neighbourTarget(name), filepath.Join(folder, name)) // it is there already, or the system has no links
	}
	_ = os.Remove(folder) // only if empty
	return err
}
