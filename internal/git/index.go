package git

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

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

// unfiltered returns the index's entries for those of the paths that have no filter or encoding attribute, and perhaps for others.
// With a filter, as under LFS or git-crypt, the blob is not the text.
func (r *Repo) unfiltered(paths []string) (map[string]Entry, error) {
	if len(paths) > maxPathspecs {
		paths = []string{""}
	}
	args := []string{"ls-files", "-z", "--stage", "-v", "--"}
	for _, path := range paths {
		args = append(args, ":(top,literal,attr:!filter !working-tree-encoding)"+path, ":(top,literal,attr:-filter !working-tree-encoding)"+path)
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

// SetEntries puts the entries into the index that is being committed.
func (r *Repo) SetEntries(entries []Entry) error {
	info := make([]string, len(entries))
	for i, entry := range entries {
		info[i] = fmt.Sprintf("%o %s\t%s\x00", uint32(entry.Mode), entry.ID, entry.Path)
	}
	return r.inEachIndex(entries, func(env []string) error { return r.updateIndex(env, info, "--index-info") })
}

// inEachIndex replaces the entries in each index that a fix must reach, and gives them back their flags.
// The first has no environment of its own.
func (r *Repo) inEachIndex(entries []Entry, replace func(env []string) error) error {
	indexes := [][]string{nil}
	// `git commit PATH` commits a temporary index, and holds the next state of the real one in index.lock.
	// Left stale, that would revert the fix.
	if strings.HasPrefix(filepath.Base(os.Getenv("GIT_INDEX_FILE")), "next-index-") && r.hasFile("index.lock") {
		indexes = append(indexes, []string{"GIT_INDEX_FILE=" + filepath.Join(r.Dir, "index.lock")})
	}
	for _, env := range indexes {
		if err := replace(env); err != nil {
			return err
		}
		if err := r.restoreFlags(env, entries); err != nil {
			return err
		}
	}
	return nil
}

func (r *Repo) restoreFlags(env []string, entries []Entry) error {
	flagged := map[string][]string{}
	for _, entry := range entries {
		if entry.SkipWorktree {
			flagged["--skip-worktree"] = append(flagged["--skip-worktree"], entry.Path+"\x00")
		}
		if entry.AssumeUnchanged {
			flagged["--assume-unchanged"] = append(flagged["--assume-unchanged"], entry.Path+"\x00")
		}
	}
	for flag, paths := range flagged {
		if err := r.updateIndex(env, paths, flag, "--stdin"); err != nil {
			return err
		}
	}
	return nil
}

func (r *Repo) startIndexWriter(env []string, args ...string) (*process, error) {
	cmd := r.command(args...)
	cmd.Env = append(cmd.Env, env...)
	proc.Detach(cmd) // a signal to the commit must not kill it while it holds the index's lock
	return start(cmd)
}

func (r *Repo) updateIndex(env, records []string, args ...string) error {
	p, err := r.startIndexWriter(env, slices.Concat([]string{"update-index", "-z"}, args)...)
	if err != nil {
		return err
	}
	return p.feed(records...)
}

func parseIDs(out []byte) []ID {
	var ids []ID
	for word := range bytes.FieldsSeq(out) {
		ids = append(ids, ID(word))
	}
	return ids
}
