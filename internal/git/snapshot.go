package git

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Snapshot is the working tree, untracked files included, as `git add --all` would record it.
// Its index and objects are in a temporary folder, so taking one leaves the repository as it was.
type Snapshot struct {
	// Repo is the repository with the snapshot's objects added.
	Repo *Repo
	Tree ID
	// Nested are the untracked folders that were left out for being repositories of their own.
	Nested []string

	dir    string
	staged *Repo // Repo with the repository's own index
}

// Snapshot takes a snapshot, which must be closed.
func (r *Repo) Snapshot() (*Snapshot, error) {
	paths, err := r.Line("rev-parse", "--path-format=absolute", "--git-path", "objects", "--git-path", "index")
	if err != nil {
		return nil, err
	}
	objects, index, _ := strings.Cut(paths, "\n")
	dir, err := os.MkdirTemp("", "jiro-snapshot-")
	if err != nil {
		return nil, err
	}
	ownIndex, info := filepath.Join(dir, "index"), filepath.Join(dir, "objects", "info")
	s := &Snapshot{dir: dir, staged: r.WithEnv("GIT_OBJECT_DIRECTORY=" + filepath.Dir(info))}
	s.Repo = s.staged.WithEnv("GIT_INDEX_FILE=" + ownIndex)
	err = errors.Join(os.MkdirAll(info, 0o700), os.WriteFile(filepath.Join(info, "alternates"), []byte(objects+"\n"), 0o600), duplicate(index, ownIndex))
	if err == nil {
		err = s.fill()
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// run runs git with what would write to the repository's own folder turned off.
func (s *Snapshot) run(stdin []string, args ...string) ([]string, error) {
	settings := []string{"-c", "core.splitIndex=false", "-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=", "-c", "core.safecrlf=false"}
	out, err := s.Repo.Feed(strings.NewReader(strings.Join(append(stdin, ""), "\x00")), append(settings, args...)...)
	return splitPaths(out), err
}

func (s *Snapshot) fill() error {
	statuses, err := s.run(nil, "diff-files", "-z", "--name-status", "--no-renames", "--ignore-submodules=dirty")
	if err != nil {
		return err
	}
	var gone, present []string
	for pair := range slices.Chunk(statuses, 2) {
		if path := pair[len(pair)-1]; pair[0] == "D" {
			gone = append(gone, path)
		} else {
			present = append(present, path)
		}
	}
	if len(gone) > 0 {
		if _, err := s.run(gone, "update-index", "-z", "--force-remove", "--stdin"); err != nil {
			return err
		}
	}
	untracked, err := s.run(nil, "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return err
	}
	for _, path := range untracked {
		if nested, is := strings.CutSuffix(path, "/"); is {
			s.Nested = append(s.Nested, nested)
		} else {
			present = append(present, path)
		}
	}
	if _, err := s.run(present, "update-index", "-z", "--add", "--remove", "--replace", "--stdin"); err != nil {
		return err
	}
	tree, err := s.run(nil, "write-tree", "--missing-ok")
	s.Tree = ID(strings.TrimSpace(strings.Join(tree, "")))
	return err
}

// Differences returns the snapshot's version of each path where it differs from a commit, or of every path if commit is empty.
func (s *Snapshot) Differences(commit ID) (map[string]Version, error) {
	var bases []ID
	if commit != "" {
		bases = []ID{commit}
	}
	deltas, err := s.Repo.diffAll(bases, func(base ID) []string {
		return []string{"diff-tree", "-r", "-z", "--raw", "--no-renames", "--ignore-submodules=none", string(base), string(s.Tree), "--"}
	})
	versions := make(map[string]Version, len(deltas))
	for _, delta := range deltas {
		versions[delta.Path] = delta.New
	}
	return versions, err
}

// StagedOnly returns what the repository's own index holds that is neither in the snapshot nor in any of the commits.
// It leaves out conflicts, which git won't commit.
func (s *Snapshot) StagedOnly(commits ...ID) ([]Delta, error) {
	return s.staged.diffAll(slices.Concat(commits, []ID{s.Tree}), func(base ID) []string {
		return []string{"diff-index", "--cached", "-z", "--raw", "-M", renameLimit, "--ita-invisible-in-index", "--diff-filter=du", string(base), "--"}
	})
}

// Close removes the snapshot. What can't be removed is left to the system, with its other temporary files.
func (s *Snapshot) Close() { _ = os.RemoveAll(s.dir) }

// Upstream returns the commit of the current branch's upstream, or "" if it has none.
func (r *Repo) Upstream() ID {
	id, err := r.Line("rev-parse", "--quiet", "--verify", "@{upstream}^{commit}")
	if err != nil { // git fails alike for no upstream, no branch and an upstream that is gone
		return ""
	}
	return ID(id)
}
