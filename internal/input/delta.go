// Package input builds what the checks read, in three ways: from the index, from a range of commits, and from files on disk.
package input

import (
	"io"
	"io/fs"
	"slices"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"

	"jiro/checks"
	"jiro/internal/config"
	"jiro/internal/git"
)

// blob is content in git's object store.
type blob struct {
	objects *git.Objects
	id      git.ID
}

func (b blob) Open() (io.ReadCloser, int64, error) {
	object, err := b.objects.Open(string(b.id))
	if err != nil {
		return nil, 0, err
	}
	return object, object.Size, nil
}

// Changes turns git's deltas into changes, leaving out those that only change a mode.
func Changes(objects *git.Objects, deltas []git.Delta) []checks.Change {
	changes := make([]checks.Change, 0, len(deltas)+1)
	// A change to the config may move the posts' folder along with the posts, and only the new config is at hand.
	reconfigured := slices.ContainsFunc(deltas, func(delta git.Delta) bool {
		return delta.Path == config.Name && slices.ContainsFunc(delta.Old, git.Version.Exists)
	})
	for _, delta := range deltas {
		change := checks.Change{Path: delta.Path, From: delta.From, Kind: kindOf(delta.New.Mode), Status: checks.Added}
		if reconfigured {
			change.From = ""
		}
		if delta.New.HasBlob() {
			change.Content = blob{objects, delta.New.ID}
		}
		switch same := slices.ContainsFunc(delta.Old, func(old git.Version) bool { return old.ID == delta.New.ID }); {
		case !delta.New.Exists():
			change.Status = checks.Deleted
		case same && delta.Renamed:
			change.Status = checks.Moved
		case same:
			continue
		case slices.ContainsFunc(delta.Old, git.Version.Exists):
			change.Status = checks.Modified
		}
		for i, old := range delta.Old {
			if old.HasBlob() && change.Status != checks.Moved && !slices.Contains(delta.Old[:i], old) {
				change.Before = append(change.Before, blob{objects, old.ID})
			}
		}
		changes = append(changes, change)
	}
	return changes
}

func kindOf(mode filemode.FileMode) checks.Kind {
	switch mode {
	case filemode.Symlink:
		return checks.KindSymlink
	case filemode.Submodule:
		return checks.KindSubmodule
	default:
		return checks.KindFile
	}
}

// gitTree is the files of a commit or of the index.
type gitTree struct {
	objects *git.Objects
	prefix  string // what makes a path an object's name
}

// TreeOf returns the files of a commit.
func TreeOf(objects *git.Objects, commit git.ID) checks.Tree {
	return gitTree{objects, string(commit) + ":"}
}

func (t gitTree) Has(path string) (bool, error) {
	if !fs.ValidPath(path) {
		return false, nil
	}
	_, kind, err := t.objects.Resolve(t.prefix + path)
	return kind == plumbing.BlobObject, err
}

func (t gitTree) Read(path string) ([]byte, error) {
	if !fs.ValidPath(path) {
		return nil, fs.ErrNotExist
	}
	return t.objects.Read(t.prefix + path)
}
