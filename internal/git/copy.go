package git

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"jiro/internal/proc"
)

// Copy is a working tree elsewhere, with an index of its own. Git does not list it among the repository's working trees.
type Copy struct {
	Root string
	// Dir is the git folder that programs run in the copy find. It holds the copy's index and HEAD.
	Dir string
	// Lock is held by whoever uses the copy. Git processes inherit it, so that it outlasts a jiro that is killed.
	Lock *os.File
	Of   *Repo
}

// run runs git on the copy's files and index, but with the repository's own git folder,
// so that filters, line ends and sparse checkout work as they do for the user.
func (c *Copy) run(stdin []byte, args ...string) ([]byte, error) {
	return c.runWith(c.Root, c.IndexFile(), stdin, args...)
}

func (c *Copy) runWith(root, index string, stdin []byte, args ...string) ([]byte, error) {
	var settings []string
	for _, setting := range []string{
		"core.hooksPath=" + os.DevNull, "core.fsmonitor=", "core.untrackedCache=false", "core.splitIndex=false", "core.safecrlf=false",
		"core.ignoreStat=false", "core.checkStat=default", "submodule.recurse=false",
	} {
		settings = append(settings, "-c", setting)
	}
	var stdout, stderr bytes.Buffer
	cmd := c.Of.command(append(settings, args...)...)
	cmd.Env = append(cmd.Env, "GIT_DIR="+c.Of.Dir, "GIT_WORK_TREE="+root, "GIT_INDEX_FILE="+index)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = root, bytes.NewReader(stdin), &stdout, &stderr
	proc.Inherit(cmd, c.Lock)
	err := cmd.Run()
	return stdout.Bytes(), failure(cmd, err, &stderr)
}

// IndexFile returns the path of the copy's index.
func (c *Copy) IndexFile() string { return filepath.Join(c.Dir, "index") }

// TreeOfIndex stores the repository's index as a tree. With unstaged, it stores the working tree instead.
// It works on a second name for the index, and so neither locks nor changes the user's.
func (c *Copy) TreeOfIndex(unstaged bool) (ID, error) {
	index := filepath.Join(c.Dir, "source-index")
	if err := errors.Join(os.RemoveAll(index), os.RemoveAll(index+".lock"), duplicate(c.Of.IndexFile(), index)); err != nil {
		return "", err
	}
	if unstaged {
		if _, err := c.runWith(c.Of.Root, index, nil, "add", "--all"); err != nil {
			return "", err
		}
	}
	out, err := c.runWith(c.Root, index, nil, "-c", "index.skipHash=true", "write-tree", "--missing-ok")
	return ID(bytes.TrimSpace(out)), errors.Join(err, os.RemoveAll(index))
}

// duplicate gives a file that git only ever replaces whole, if there is one, a second name.
func duplicate(from, to string) error {
	if err := os.Link(from, to); err == nil || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	// A copy keeps the time, by which git knows that a file edited in the same instant as its index needs a closer look.
	info, statErr := os.Stat(from)
	data, readErr := os.ReadFile(from)
	if err := errors.Join(statErr, readErr); err != nil {
		return err
	}
	return errors.Join(os.WriteFile(to, data, 0o666), os.Chtimes(to, info.ModTime(), info.ModTime()))
}

// Checkout makes the copy's index and tracked files those of a tree, and writes only the files that differ.
func (c *Copy) Checkout(tree ID) error {
	if err := os.RemoveAll(c.IndexFile() + ".lock"); err != nil { // a killed run's
		return err
	}
	_, err := c.run(nil, "read-tree", "--reset", "-u", string(tree))
	return err
}

// CheckoutSettings returns what decides, besides a tree's own attributes, how git writes a blob as a file.
func (r *Repo) CheckoutSettings() (string, error) {
	out, err := r.Output("config", "-z", "--get-regexp", `^(core\.(autocrlf|eol|symlinks)$|filter\.)`)
	if saidNo(err) {
		err = nil
	}
	attributes, _ := os.ReadFile(filepath.Join(r.CommonDir, "info", "attributes"))
	return string(out) + string(attributes), err
}

// SameAttributes reports whether two trees or commits surely have the same .gitattributes files.
func (c *Copy) SameAttributes(a, b ID) bool {
	if a == b {
		return true
	}
	noIndex := filepath.Join(c.Dir, "none") // git would read one for nothing
	_, err := c.runWith(c.Root, noIndex, nil, "diff-tree", "-r", "--quiet", string(a), string(b), "--", ":(top,glob)**/.gitattributes")
	return err == nil
}

// CheckoutSome puts the entries into the copy's index, where one with no mode is a removal, and then writes the paths anew.
func (c *Copy) CheckoutSome(entries []Entry, paths []string) error {
	records := make([]string, len(entries))
	for i, entry := range entries {
		records[i] = fmt.Sprintf("%o %s\t%s", uint32(entry.Mode), entry.ID, entry.Path)
	}
	if err := c.feed(records, "update-index", "-z", "--index-info"); err != nil {
		return err
	}
	return c.feed(paths, "checkout-index", "--force", "--index", "-z", "--stdin")
}

// feed runs git on the records, if there are any.
func (c *Copy) feed(records []string, args ...string) error {
	if len(records) == 0 {
		return nil
	}
	_, err := c.run([]byte(strings.Join(records, "\x00")+"\x00"), args...)
	return err
}

// Untracked returns what the copy holds besides its tracked files, ignored or not. Folders end in a slash.
func (c *Copy) Untracked() ([]string, error) {
	out, err := c.run(nil, "ls-files", "-z", "--others", "--directory")
	return splitPaths(out), err
}

// Edited returns the files that differ from the copy's index, or are neither in it nor ignored.
func (c *Copy) Edited() ([]string, error) {
	out, err := c.run(nil, "ls-files", "-z", "--modified", "--others", "--exclude-standard")
	return splitPaths(out), err
}

// Stage puts files into the copy's index, through the repository's filters.
func (c *Copy) Stage(paths []string) error {
	return c.feed(paths, "update-index", "-z", "--add", "--stdin")
}

// Staged returns how the copy's index differs from a tree.
func (c *Copy) Staged(tree ID) ([]Delta, error) {
	out, err := c.run(nil, "diff-index", "--cached", "-z", "--raw", "--ita-invisible-in-index", string(tree), "--")
	if err != nil {
		return nil, err
	}
	return parseDeltas(out)
}

// AsCheckedOut returns a blob as git would write it at path.
func (c *Copy) AsCheckedOut(path string, id ID) ([]byte, error) {
	return c.run(nil, "cat-file", "--filters", "--path="+path, string(id))
}

// Merge returns ours with the changes from base to theirs, or false if they conflict.
func (c *Copy) Merge(base, ours, theirs []byte) ([]byte, bool, error) {
	args := []string{"merge-file", "--stdout", "--quiet"}
	for i, text := range [][]byte{ours, base, theirs} {
		if bytes.IndexByte(text, 0) >= 0 { // git merges no binary file
			return nil, false, nil
		}
		path := filepath.Join(c.Dir, "merge-"+string(rune('a'+i)))
		defer func() { _ = os.Remove(path) }() // the next merge replaces a leftover
		if err := os.WriteFile(path, text, 0o600); err != nil {
			return nil, false, err
		}
		args = append(args, path)
	}
	out, err := c.run(nil, args...)
	if exit, is := errors.AsType[*exec.ExitError](err); is && exit.ExitCode() > 0 && exit.ExitCode() < 128 { // the number of conflicts
		return nil, false, nil
	}
	return out, err == nil, err
}

// Attach makes the copy a working tree for any program that runs git there. Its HEAD is the repository's,
// unless detached names a commit.
func (c *Copy) Attach(detached ID) error {
	files := map[string][]byte{
		filepath.Join(c.Root, ".git"):     []byte("gitdir: " + filepath.ToSlash(c.Dir) + "\n"),
		filepath.Join(c.Dir, "commondir"): []byte(filepath.ToSlash(c.Of.CommonDir) + "\n"),
	}
	for _, name := range []string{"HEAD", "MERGE_HEAD"} {
		files[filepath.Join(c.Dir, name)], _ = os.ReadFile(filepath.Join(c.Of.Dir, name))
	}
	reftable := c.Of.hasFile("reftable")
	if detached != "" && !reftable {
		files[filepath.Join(c.Dir, "HEAD")] = []byte(detached + "\n")
	}
	for path, text := range files {
		if have, _ := os.ReadFile(path); bytes.Equal(have, text) {
			continue
		}
		err := os.RemoveAll(path)
		if err == nil && text != nil {
			err = os.WriteFile(path, text, 0o666)
		}
		if err != nil {
			return err
		}
	}
	if reftable {
		return c.attachReftable(detached)
	}
	return nil
}

// attachReftable sets HEAD where its file is only a stand-in.
func (c *Copy) attachReftable(detached ID) error {
	branch, err := c.Of.SymbolicRef(RefName(Head))
	tables := filepath.Join(c.Dir, "reftable")
	if err = errors.Join(err, os.RemoveAll(tables), os.Mkdir(tables, 0o777)); err != nil {
		return err
	}
	args := []string{"symbolic-ref", string(Head), string(branch)}
	if detached != "" || branch == "" {
		commit, err := c.Of.Objects().Commit(string(cmp.Or(detached, Head)))
		if err != nil {
			return err
		}
		args = []string{"update-ref", "--no-deref", string(Head), string(commit)}
	}
	own := &Repo{Root: c.Root, Env: []string{"GIT_DIR=" + c.Dir, "GIT_WORK_TREE=" + c.Root}}
	_, err = own.Output(slices.Concat([]string{"-c", "core.hooksPath=" + os.DevNull}, args)...)
	return err
}
