package workcopy

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"

	"jiro/internal/git"
	"jiro/internal/safefile"
)

// In a large repository, looking at every file of the copy takes longer than the rest of the commit. So the copy is watched
// while commands run, and a run that ends in order leaves a seal that says what they touched. The next run breaks the seal
// before it writes anything, and mends only those paths. With no seal, or any doubt, it compares everything.

// seal is what is known of a copy, besides that its other files match its index.
type seal struct {
	// folders are those that hold tracked files, and loose the paths that may be anything.
	folders, loose []string
}

func (c *Copy) sealFile() string { return filepath.Join(c.Dir, "seal") }

// writeSeal ends the watch. Without the seal, the next run only takes longer.
func (c *Copy) writeSeal() {
	if touched, known := c.watcher.changes(); known {
		loose := slices.Concat(c.known.loose, slices.Collect(maps.Keys(touched)))
		text := c.Root + "\x00\x00" + strings.Join(c.known.folders, "\x00") + "\x00\x00" + strings.Join(loose, "\x00")
		_ = safefile.Write(c.sealFile(), []byte(text), 0o666)
	}
	c.watcher.close()
	c.watcher = nil
}

// breakSeal removes the seal, and returns it unless a file has been added to or removed from any folder since.
func (c *Copy) breakSeal() (*seal, error) {
	info, err := os.Stat(c.sealFile())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	text, readErr := os.ReadFile(c.sealFile())
	if err := errors.Join(err, readErr, os.Remove(c.sealFile())); err != nil {
		return nil, err
	}
	parts := strings.SplitN(string(text), "\x00\x00", 3)
	if len(parts) != 3 || parts[0] != c.Root {
		return nil, nil
	}
	split := func(list string) []string { return strings.FieldsFunc(list, func(r rune) bool { return r == 0 }) }
	known := &seal{split(parts[1]), split(parts[2])}
	for _, name := range known.folders {
		if folder, err := os.Lstat(filepath.Join(c.Root, name)); err != nil || folder.ModTime().After(info.ModTime()) {
			return nil, nil
		}
	}
	return known, nil
}

var errNotSimple = errors.New("the change is more than edits to regular files")

// mend makes a sealed copy's tracked files those of the tree, and returns its folders and its untracked paths.
// After an error, the whole copy must be compared.
func (c *Copy) mend(known *seal) (seal, error) {
	deltas, err := c.Staged(c.Tree)
	if err != nil {
		return seal{}, err
	}
	var (
		untracked, written []string
		folders            = newPathSet(known.folders)
	)
	for name := range newPathSet(known.loose) {
		_, kind, err := c.Of.Objects().Resolve(string(c.Tree) + ":" + name)
		switch {
		case err != nil, kind == plumbing.TreeObject, strings.ContainsAny(name, "\r\n"):
			return seal{}, errNotSimple
		case kind == plumbing.BlobObject:
			written = append(written, name)
		default:
			untracked = append(untracked, name)
		}
	}
	entries := make([]git.Entry, len(deltas))
	for i, delta := range deltas {
		from, to := delta.New, delta.Old[0] // the diff is from the tree to the copy
		if from.Exists() && !from.IsRegular() || to.Exists() && !to.IsRegular() || folders[delta.Path] {
			return seal{}, errNotSimple
		}
		entries[i] = git.Entry{Path: delta.Path, Version: to}
		if !to.Exists() {
			entries[i].ID = from.ID // with no mode, the entry is removed
			if err := c.removeFile(delta.Path, folders); err != nil {
				return seal{}, err
			}
			continue
		}
		written = append(written, delta.Path)
		for folder := path.Dir(delta.Path); !folders[folder]; folder = path.Dir(folder) {
			folders[folder] = true
		}
	}
	return seal{slices.Collect(maps.Keys(folders)), untracked}, c.CheckoutSome(entries, written)
}

// removeFile removes a file, and the folders above it that the tree does not have.
func (c *Copy) removeFile(name string, folders pathSet) error {
	if !hasFolder(c.Root, path.Dir(name)) { // it has gone with another file
		return nil
	}
	if err := os.RemoveAll(filepath.Join(c.Root, name)); err != nil {
		return err
	}
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if _, kind, err := c.Of.Objects().Resolve(string(c.Tree) + ":" + folder); err != nil || kind == plumbing.TreeObject {
			return err
		}
		if err := os.RemoveAll(filepath.Join(c.Root, folder)); err != nil {
			return err
		}
		maps.DeleteFunc(folders, func(other string, _ bool) bool { return other == folder || strings.HasPrefix(other, folder+"/") })
	}
	return nil
}

// Strays returns the files that commands have edited, added or removed and not staged, ignored ones aside.
// Those that are expected have been staged if they still exist.
func (c *Copy) Strays(expected func(path string) bool) ([]string, error) {
	touched, quiet := c.watcher.changes()
	ignored := newPathSet(c.ignored)
	for name := range touched {
		if _, err := os.Lstat(filepath.Join(c.Root, name)); err == nil {
			quiet = quiet && (expected(name) || ignored[name])
		} else if quiet { // a temporary file is no matter
			id, _, err := c.Of.Objects().Resolve(string(c.Tree) + ":" + name)
			quiet = err == nil && id == ""
		}
	}
	if quiet {
		return nil, nil
	}
	edited, err := c.Edited()
	return slices.DeleteFunc(edited, ignored.covers), err
}
