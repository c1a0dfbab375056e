// Package workcopy keeps a copy of a repository's content away from the user's files, for commands to run in.
//
// The copy lasts from one run to the next, so that only what differs is written. A kill at any moment does it no harm:
// the next run compares it with what it should hold.
package workcopy

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"

	"jiro/internal/background"
	"jiro/internal/git"
)

// Source is the content that a copy is to hold. The zero Source is the index.
type Source struct {
	Commit git.ID
	// Unstaged asks for the working tree as it is.
	Unstaged bool
}

// Copy is a locked copy. It must be closed.
type Copy struct {
	git.Copy
	// Tree is what the copy held when Sync last returned.
	Tree git.ID

	source Source
	lock   *lockedfile.File
	// ignored are the files and folders that the copy shares with the working tree.
	ignored []string

	worthWatching func() bool
	watcher       *watcher
	known         seal
}

// stateName is the folder, in a working tree's git folder, for its copies' own git folders.
const stateName = "jiro-copies"

// Open locks the working tree's copy for a source, and waits for whoever is using it.
// Commits have a copy of their own, so that a long run before a push holds up no commit.
func Open(repo *git.Repo, source Source) (*Copy, error) {
	kind := "index"
	if source.Commit != "" {
		kind = "commit"
	}
	dir := filepath.Join(repo.Dir, stateName, kind)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	lock, err := lockedfile.OpenFile(filepath.Join(dir, "lock"), os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	home, err := makeHome(repo)
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	// Some tools take a project's name from its folder.
	root := filepath.Join(home, kind, filepath.Base(workingRoot(repo)))
	c := &Copy{Root: root, Dir: dir, Lock: lock.File, Of: repo, source: source, lock: lock}
	c.worthWatching = func() bool { return git.IsLarge(c.IndexFile()) && !repo.IsSparse() }
	return c, nil
}

// Close frees the copy for the next run.
func (c *Copy) Close() error {
	c.writeSeal()
	return c.lock.Close()
}

func workingRoot(repo *git.Repo) string {
	if repo.Root == "" {
		return repo.Dir
	}
	return repo.Root
}

// Sync makes the copy hold its source, and the working tree's ignored files.
func (c *Copy) Sync() error {
	c.writeSeal()
	shared, settings := background.Start(c.listShared), background.Start(c.Of.CheckoutSettings)
	sealed, err := c.breakSeal()
	if err = errors.Join(err, makeFolder(c.Root)); err != nil {
		return err
	}
	detached, err := c.resolve()
	if err != nil {
		return err
	}
	if kept, err := c.keepIndex(settings); err != nil {
		return err
	} else if !kept {
		sealed = nil
	}
	known, fillErr := c.fill(sealed, shared)
	list, err := shared()
	if err == nil && fillErr != nil { // whatever is wrong with the copy, such as a folder made read-only, a new one is free of
		if err = errors.Join(discard(c.Root), makeFolder(c.Root), os.RemoveAll(c.IndexFile())); err == nil {
			known, err = c.fill(nil, shared)
		}
	}
	if err != nil {
		return err
	}
	if err := errors.Join(c.Attach(detached), c.linkSiblings()); err != nil {
		return err
	}
	if c.known, c.ignored = known, list.ignored; len(known.folders) > 0 {
		c.watcher = watch(c.Root, known.folders)
	}
	return nil
}

// keepIndex drops the copy's index, so that every file is written anew, if git would now write the same blob differently.
func (c *Copy) keepIndex(checkoutSettings func() (string, error)) (kept bool, err error) {
	settings, err := checkoutSettings()
	if err != nil {
		return false, err
	}
	file := filepath.Join(c.Dir, "written-with")
	text, _ := os.ReadFile(file)
	tree, earlier, found := strings.Cut(string(text), "\n")
	if kept = found && earlier == settings && c.SameAttributes(git.ID(tree), c.Tree); !kept {
		if err := os.RemoveAll(c.IndexFile()); err != nil {
			return false, err
		}
	}
	return kept, os.WriteFile(file, []byte(string(c.Tree)+"\n"+settings), 0o600)
}

// fill writes the tracked files, and then those that are shared.
func (c *Copy) fill(sealed *seal, listShared func() (shared, error)) (seal, error) {
	known, checkoutErr := c.checkout(sealed)
	list, err := listShared()
	if err = errors.Join(checkoutErr, err); err == nil {
		known.loose, err = c.share(list, known.loose)
	}
	return known, err
}

// checkout makes the copy's tracked files those of the tree. It returns its untracked paths and, if it is worth watching, its folders.
func (c *Copy) checkout(sealed *seal) (known seal, err error) {
	if sealed != nil && !c.Of.IsSparse() {
		if known, err = c.mend(sealed); err == nil {
			return known, nil
		}
	}
	if err := c.Checkout(c.Tree); err != nil {
		return seal{}, err
	}
	if known.loose, err = c.Untracked(); err == nil && c.worthWatching() {
		known.folders, err = c.Of.Folders(c.Tree)
	}
	return known, err
}

// resolve sets Tree, and returns the source's commit if it is not the one checked out.
func (c *Copy) resolve() (detached git.ID, err error) {
	if c.Tree = c.source.Commit; c.Tree == "" {
		c.Tree, err = c.TreeOfIndex(c.source.Unstaged)
		return "", err
	}
	head, err := c.Of.Objects().Commit(string(git.Head))
	if head == c.source.Commit {
		return "", err
	}
	return c.source.Commit, err
}

// maxSiblings is the most entries that the folder above the working tree may have, if they are to be in reach.
const maxSiblings = 500

// linkSiblings makes a path such as ../lib, as in a go.mod or package.json, lead where it does from the working tree.
func (c *Copy) linkSiblings() error {
	from, to := filepath.Dir(workingRoot(c.Of)), filepath.Dir(c.Root)
	names := listNames(from, maxSiblings+1)
	if len(names) > maxSiblings {
		names = nil
	}
	have := listNames(to, -1)
	for _, name := range have {
		if name != filepath.Base(c.Root) && !slices.Contains(names, name) {
			if err := os.RemoveAll(filepath.Join(to, name)); err != nil {
				return err
			}
		}
	}
	for _, name := range names {
		if name != ".git" && !slices.Contains(have, name) {
			_ = link(filepath.Join(from, name), filepath.Join(to, name)) // few commands need any of them
		}
	}
	return nil
}
