package git

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"jiro/internal/proc"
)

// Entry is a file in the index.
type Entry struct {
	Path string
	Version
	// SkipWorktree and AssumeUnchanged are the flags that replacing an entry would otherwise clear.
	SkipWorktree, AssumeUnchanged bool
}

// maxPathspecs is the most paths worth naming to git, which compares each with every entry.
const maxPathspecs = 50

// Unfiltered returns the index's entries for those of the paths that have no filter attribute, and perhaps for others.
// With a filter, as under LFS or git-crypt, the blob is not the text.
func (r *Repo) Unfiltered(paths []string) (map[string]Entry, error) {
	if len(paths) > maxPathspecs {
		paths = []string{""}
	}
	args := []string{"ls-files", "-z", "--stage", "-v", "--"}
	for _, path := range paths {
		args = append(args, ":(top,literal,attr:!filter)"+path, ":(top,literal,attr:-filter)"+path)
	}
	return r.listEntries(args, func(string) bool { return true })
}

// listEntries runs `ls-files -z --stage -v` or `ls-tree -z`, and returns the wanted entries by path.
func (r *Repo) listEntries(args []string, wanted func(path string) bool) (map[string]Entry, error) {
	out, err := r.Output(args...)
	if err != nil {
		return nil, err
	}
	entries := map[string]Entry{}
	for record := range strings.SplitSeq(string(out), "\x00") {
		header, path, found := strings.Cut(record, "\t")
		if !found || !wanted(path) {
			continue
		}
		words := strings.Fields(header) // a tree's: mode, type, id; the index's: tag, mode, id, stage
		entry, mode := Entry{Path: path}, words[0]
		if len(words) == 4 {
			mode, entry.SkipWorktree, entry.AssumeUnchanged = words[1], strings.EqualFold(words[0], "s"), words[0][0] >= 'a'
		}
		if entry.Version, err = parseVersion(mode, words[2]); err != nil {
			return nil, err
		}
		entries[path] = entry
	}
	return entries, nil
}

// WriteBlobs stores each text as it is, and returns the ids in order.
func (r *Repo) WriteBlobs(texts [][]byte) (ids []ID, err error) {
	dir, err := os.MkdirTemp(r.Dir, "jiro-blobs-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	var list bytes.Buffer
	for i, text := range texts {
		path := filepath.Join(dir, strconv.Itoa(i))
		if err := os.WriteFile(path, text, 0o600); err != nil {
			return nil, err
		}
		list.WriteString(path + "\n")
	}
	out, err := r.Feed(&list, "hash-object", "-w", "--no-filters", "--stdin-paths")
	if err != nil {
		return nil, err
	}
	return parseIDs(out), nil
}

// SetEntries puts the entries into the index that is being committed.
func (r *Repo) SetEntries(entries []Entry) error {
	return r.SetEntriesFrom(func() ([]Entry, error) { return entries, nil })
}

// SetEntriesFrom is SetEntries for entries that are still being worked out: git starts and reads the index meanwhile.
func (r *Repo) SetEntriesFrom(work func() ([]Entry, error)) error {
	entries := sync.OnceValues(work)
	go func() { _, _ = entries() }() // its error is returned below
	info := func(yield func(string) bool) {
		all, err := entries()
		for _, entry := range all {
			if err != nil || !yield(fmt.Sprintf("%o %s\t%s", uint32(entry.Mode), entry.ID, entry.Path)) {
				return
			}
		}
	}
	for _, env := range r.indexesOfCommit() {
		updateErr := r.updateIndex(env, info, "--index-info")
		all, err := entries()
		if err = errors.Join(err, updateErr); err != nil {
			return err
		}
		if err := r.restoreFlags(env, all); err != nil {
			return err
		}
	}
	return nil
}

func (r *Repo) restoreFlags(env []string, entries []Entry) error {
	flagged := map[string][]string{}
	for _, entry := range entries {
		if entry.SkipWorktree {
			flagged["--skip-worktree"] = append(flagged["--skip-worktree"], entry.Path)
		}
		if entry.AssumeUnchanged {
			flagged["--assume-unchanged"] = append(flagged["--assume-unchanged"], entry.Path)
		}
	}
	for flag, paths := range flagged {
		if err := r.updateIndex(env, slices.Values(paths), flag, "--stdin"); err != nil {
			return err
		}
	}
	return nil
}

// indexesOfCommit returns the environment for each index that a fix must reach. `git commit PATH` commits
// a temporary index, and holds the next state of the real one in index.lock; left stale, that would revert the fix.
func (r *Repo) indexesOfCommit() [][]string {
	if strings.HasPrefix(filepath.Base(os.Getenv("GIT_INDEX_FILE")), "next-index-") && r.hasFile("index.lock") {
		return [][]string{nil, {"GIT_INDEX_FILE=" + filepath.Join(r.Dir, "index.lock")}}
	}
	return [][]string{nil}
}

func (r *Repo) updateIndex(env []string, records iter.Seq[string], args ...string) error {
	cmd := r.command(slices.Concat([]string{"update-index", "-z"}, args)...)
	cmd.Env = append(cmd.Env, env...)
	proc.Detach(cmd) // a signal to the commit must not kill it while it holds the index's lock
	p, err := start(cmd)
	if err != nil {
		return err
	}
	for record := range records {
		// A pipe takes each short write whole, so if jiro is killed, git never reads half of a path.
		if _, err := io.WriteString(p.stdin, record+"\x00"); err != nil {
			return errors.Join(p.wait(), err)
		}
	}
	return p.wait()
}

func parseIDs(out []byte) []ID {
	var ids []ID
	for word := range bytes.FieldsSeq(out) {
		ids = append(ids, ID(word))
	}
	return ids
}
