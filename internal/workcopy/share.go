package workcopy

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// The copy needs what git does not track: dependencies, generated code, .env files and submodules. They are copied, since
// some tools refuse links. Installed packages, and whatever is large, are linked, but not in a way that leads back to a tracked
// file of the user's: a monorepo's node_modules/@acme/lib must be the copy's own packages/lib.
const (
	// maxCopied is the most entries of an ignored folder that are copied, and maxCopiedSize the largest file.
	maxCopied, maxCopiedSize = 2000, 16 << 20
	// maxLinked is the most entries of a folder that are linked one by one.
	maxLinked = 10000
)

// shared is what the working tree has, and the copy needs, besides tracked files.
type shared struct{ ignored, submodules []string }

func (c *Copy) listShared() (shared, error) {
	if c.Of.Root == "" {
		return shared{}, nil
	}
	ignored, ignoredErr := c.Of.Dependencies()
	submodules, submodulesErr := c.Of.Submodules()
	return shared{outermost(ignored), submodules}, errors.Join(ignoredErr, submodulesErr)
}

// outermost drops the paths that are within another, and the slashes that end folders.
func outermost(paths []string) []string {
	slices.Sort(paths)
	var kept []string
	folder := "\x00"
	for _, name := range paths {
		if strings.HasPrefix(name, folder) {
			continue
		}
		if kept = append(kept, strings.TrimSuffix(name, "/")); strings.HasSuffix(name, "/") {
			folder = name
		}
	}
	return kept
}

// pathSet is a set of files and folders.
type pathSet map[string]bool

func newPathSet(paths []string) pathSet {
	set := pathSet{}
	for _, name := range paths {
		set[name] = true
	}
	return set
}

// covers reports whether the set has the path or a folder above it.
func (s pathSet) covers(name string) bool {
	for ; name != "." && name != "/"; name = path.Dir(name) {
		if s[name] {
			return true
		}
	}
	return false
}

// share makes what the copy has besides tracked files match the list, and returns what that leaves it with.
func (c *Copy) share(list shared, untracked []string) (kept []string, err error) {
	spare := newPathSet(outermost(untracked))
	ignored := c.besideTracked(list.ignored, spare)
	m := &mirror{from: c.Of.Root, to: c.Root, ignored: newPathSet(ignored)}
	for name := range spare {
		if !hasFolder(m.to, path.Dir(name)) {
			continue
		}
		if m.ignored.covers(name) || isCache(m.target(name)) {
			kept = append(kept, name)
		} else if err := os.RemoveAll(m.target(name)); err != nil {
			return nil, err
		}
	}
	for _, name := range ignored {
		if !hasFolder(m.to, path.Dir(name)) {
			continue
		}
		if err := m.top(name); err != nil {
			return nil, err
		}
		kept = append(kept, name)
	}
	for _, name := range list.submodules {
		_, kind, err := c.Of.Objects().Resolve(string(c.Tree) + ":" + name)
		if err == nil && kind != plumbing.TreeObject && hasFolder(m.to, name) {
			err = m.folder(name, true) // whole, since these are tracked files too
		}
		if err != nil {
			return nil, err
		}
	}
	if m.copied && !c.source.Unstaged {
		err = c.outdateBuilds()
	}
	slices.Sort(kept)
	return slices.Compact(kept), err
}

// outdateBuilds writes anew the files that differ in the working tree. The ignored files may have been built from those,
// and would otherwise pass for up to date with a tool that goes by dates, such as make.
func (c *Copy) outdateBuilds() error {
	paths, err := c.Of.Modified()
	if err != nil {
		return err
	}
	if c.source.Commit != "" {
		deltas, _ := c.Of.DiffIndex(c.source.Commit) // it fails on conflicts, which must not stop a push
		for _, delta := range deltas {
			paths = append(paths, cmp.Or(delta.From, delta.Path))
		}
	}
	var removed []string
	for _, name := range paths {
		file := filepath.Join(c.Root, name)
		if info, err := os.Lstat(file); err == nil && info.Mode().IsRegular() && hasFolder(c.Root, path.Dir(name)) && os.Remove(file) == nil {
			removed = append(removed, name)
		}
	}
	return c.CheckoutSome(nil, removed)
}

// besideTracked drops the ignored paths that the copy's content tracks. Of a folder, it keeps what the content lacks: one that only
// another branch has is left behind with its node_modules, and then counts as ignored whole.
func (c *Copy) besideTracked(ignored []string, untracked pathSet) []string {
	var kept []string
	for _, name := range ignored {
		if !has(c.Root, name) || untracked.covers(name) || !hasFolder(c.Root, path.Dir(name)) {
			kept = append(kept, name)
		} else if hasFolder(c.Root, name) && hasFolder(c.Of.Root, name) {
			children := slices.DeleteFunc(listNames(filepath.Join(c.Of.Root, name), -1), func(child string) bool { return child == ".git" })
			for i, child := range children {
				children[i] = name + "/" + child
			}
			kept = append(kept, c.besideTracked(children, untracked)...)
		}
	}
	return kept
}

// isCache reports whether a folder holds a tool's notes on the files around it. Each tree keeps its own:
// shared, they would make a build of one tree pass for a build of the other.
func isCache(dir string) bool {
	return filepath.Base(dir) == "__pycache__" || has(dir, "CACHEDIR.TAG") && !has(dir, "pyvenv.cfg")
}

func has(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

// mirror reproduces paths of the working tree in the copy. Paths are from the root, with slashes.
type mirror struct {
	from, to string
	ignored  pathSet
	// copied is set once any file has been.
	copied bool
}

func (m *mirror) source(name string) string { return filepath.Join(m.from, name) }
func (m *mirror) target(name string) string { return filepath.Join(m.to, name) }

// hasFolder reports whether root has a folder at a path with no link in it, which might lead anywhere.
func hasFolder(root, name string) bool {
	for ; name != "."; name = path.Dir(name) {
		if info, err := os.Lstat(filepath.Join(root, name)); err != nil || !info.IsDir() {
			return false
		}
	}
	return true
}

func (m *mirror) top(name string) error {
	info, err := os.Lstat(m.source(name))
	if err != nil || info.IsDir() && isCache(m.source(name)) {
		return nil // what has gone meanwhile is not needed
	}
	if !info.IsDir() {
		return m.file(name, info.Mode().Type())
	}
	packages := path.Base(name) == "node_modules" || has(m.source(name), "pyvenv.cfg")
	return m.folder(name, !packages && countEntries(m.source(name), maxCopied) <= maxCopied)
}

// folder makes a real folder, which a pattern such as "node_modules/" ignores where it would not ignore a link.
func (m *mirror) folder(name string, whole bool) error {
	entries := listEntries(m.source(name), maxLinked+1)
	if len(entries) > maxLinked {
		return link(m.source(name), m.target(name))
	}
	if err := makeFolder(m.target(name)); err != nil {
		return err
	}
	stale := newPathSet(listNames(m.target(name), -1))
	for _, entry := range entries {
		child := name + "/" + entry.Name()
		var err error
		switch {
		case entry.Name() == ".git":
			continue
		case !entry.IsDir():
			err = m.file(child, entry.Type())
		case whole || m.mayLeadBack(child):
			err = m.folder(child, whole)
		default:
			err = link(m.source(child), m.target(child))
		}
		if err != nil {
			return err
		}
		delete(stale, entry.Name())
	}
	for child := range stale {
		if err := os.RemoveAll(m.target(name + "/" + child)); err != nil {
			return err
		}
	}
	return nil
}

// mayLeadBack reports whether a folder is one where package managers put links to a monorepo's own packages, and has any.
func (m *mirror) mayLeadBack(name string) bool {
	base := path.Base(name)
	if base != ".bin" && base != "node_modules" && !strings.HasPrefix(base, "@") && path.Base(path.Dir(name)) != "vendor" && path.Dir(name) != "vendor" {
		return false
	}
	return slices.ContainsFunc(listEntries(m.source(name), maxLinked), func(entry fs.DirEntry) bool {
		child := name + "/" + entry.Name()
		if entry.IsDir() {
			return m.mayLeadBack(child)
		}
		return isLink(entry.Type()) && m.destination(child) != m.source(child)
	})
}

// isLink counts Windows's junctions, which are irregular files.
func isLink(kind fs.FileMode) bool { return kind&(fs.ModeSymlink|fs.ModeIrregular) != 0 }

// destination returns where the copy's version of a link leads: to the copy's own file if the link leads to one of the
// project's, and else to the link itself.
func (m *mirror) destination(name string) string {
	end, err := filepath.EvalSymlinks(m.source(name))
	if err != nil { // only the copy's content may have the package
		text, _ := os.Readlink(m.source(name))
		if text == "" {
			return m.source(name)
		}
		if end = text; !filepath.IsAbs(text) {
			end = filepath.Join(m.source(path.Dir(name)), text)
		}
	}
	within, err := filepath.Rel(m.from, end)
	if err != nil || !filepath.IsLocal(within) || m.ignored.covers(filepath.ToSlash(within)) {
		return m.source(name)
	}
	return m.target(within)
}

func (m *mirror) file(name string, kind fs.FileMode) error {
	if isLink(kind) {
		return link(m.destination(name), m.target(name))
	}
	info, err := os.Lstat(m.source(name))
	if err != nil {
		return nil
	}
	if !kind.IsRegular() || info.Size() > maxCopiedSize {
		return link(m.source(name), m.target(name))
	}
	if isCopyOf(m.target(name), info) {
		return nil
	}
	m.copied = true
	return copyFile(m.source(name), m.target(name), info)
}
