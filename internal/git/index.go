package git

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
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
	out, err := r.Output(args...)
	if err != nil {
		return nil, err
	}
	entries := map[string]Entry{}
	for record := range bytes.SplitSeq(out, []byte{0}) {
		header, path, _ := strings.Cut(string(record), "\t")
		if words := strings.Fields(header); len(words) == 4 { // tag, mode, id, stage
			entry := Entry{Path: path, SkipWorktree: strings.EqualFold(words[0], "s"), AssumeUnchanged: words[0][0] >= 'a'}
			if entry.Version, err = parseVersion(words[1], words[2]); err != nil {
				return nil, err
			}
			entries[path] = entry
		}
	}
	return entries, nil
}

// WriteBlobs stores each text as it is, and returns the ids in order.
func (r *Repo) WriteBlobs(texts [][]byte) (ids []ID, err error) {
	dir, err := os.MkdirTemp("", "jiro-")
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
	var info, skipped, assumed bytes.Buffer
	for _, entry := range entries {
		fmt.Fprintf(&info, "%o %s\t%s\x00", uint32(entry.Mode), entry.ID, entry.Path)
		if entry.SkipWorktree {
			skipped.WriteString(entry.Path + "\x00")
		}
		if entry.AssumeUnchanged {
			assumed.WriteString(entry.Path + "\x00")
		}
	}
	for _, env := range r.indexesOfCommit() {
		err := errors.Join(
			r.updateIndex(env, info.Bytes(), "--index-info"),
			r.updateIndex(env, skipped.Bytes(), "--skip-worktree", "--stdin"),
			r.updateIndex(env, assumed.Bytes(), "--assume-unchanged", "--stdin"),
		)
		if err != nil {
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

func (r *Repo) updateIndex(env []string, input []byte, args ...string) error {
	if len(input) == 0 {
		return nil
	}
	var stderr bytes.Buffer
	cmd := r.command(slices.Concat([]string{"update-index", "-z"}, args)...)
	cmd.Env, cmd.Stdin, cmd.Stderr = append(cmd.Env, env...), bytes.NewReader(input), &stderr
	proc.Detach(cmd) // a signal to the commit must not kill it while it holds the index's lock
	return failure(cmd, cmd.Run(), &stderr)
}

func parseIDs(out []byte) []ID {
	var ids []ID
	for word := range bytes.FieldsSeq(out) {
		ids = append(ids, ID(word))
	}
	return ids
}
