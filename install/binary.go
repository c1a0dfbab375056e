package install

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"jiro/internal/git"
	"jiro/internal/safefile"
)

// lastingBinary returns a path at which this binary will still be found tomorrow.
// A binary that `go run` or npx built or fetched for one run is copied into the git folder.
func lastingBinary(repo *git.Repo) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if !isTemporary(self) {
		// A package manager's link on PATH outlives the versioned file that it points to.
		if linked, err := exec.LookPath("jiro"); err == nil && filepath.IsAbs(linked) && sameFile(linked, self) {
			return linked, nil
		}
		return self, nil
	}
	data, err := os.ReadFile(self)
	if err != nil {
		return "", err
	}
	kept := filepath.Join(repo.StateDir(), "bin", "jiro"+filepath.Ext(self))
	if have, err := os.ReadFile(kept); err == nil && bytes.Equal(have, data) {
		return kept, nil
	}
	if err := os.MkdirAll(filepath.Dir(kept), 0o777); err != nil {
		return "", err
	}
	return kept, safefile.Write(kept, data, 0o755)
}

func isTemporary(binary string) bool {
	path, folder := filepath.ToSlash(binary), filepath.Base(filepath.Dir(binary))
	inBuildCache := len(folder) == 66 && strings.HasSuffix(folder, "-d") // a SHA-256 in hexadecimal, wherever GOCACHE is
	return inBuildCache || strings.Contains(path, "/go-build") || strings.Contains(path, "/_npx/")
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// pathFromShim makes the path of a binary inside the repository relative, so that the repository can be moved.
func pathFromShim(repo *git.Repo, folder, binary string) string {
	top := repo.CommonDir
	if filepath.Base(top) == ".git" {
		top = filepath.Dir(top)
	}
	inside, err := filepath.Rel(top, binary)
	if err == nil && filepath.IsLocal(inside) {
		if relative, err := filepath.Rel(folder, binary); err == nil {
			binary = relative
		}
	}
	return filepath.ToSlash(binary)
}
