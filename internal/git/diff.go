package git

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// Version is a file as a tree or the index has it. The zero Version is no file.
type Version struct {
	Mode filemode.FileMode
	ID   ID
}

func parseVersion(octalMode, id string) (Version, error) {
	mode, err := filemode.New(octalMode)
	if err != nil || mode == filemode.Empty {
		return Version{}, err
	}
	return Version{mode, ID(id)}, nil
}

// Exists reports whether there is a file.
func (v Version) Exists() bool { return v.Mode != filemode.Empty }

// HasBlob reports whether there is a file or symlink, and not a submodule.
func (v Version) HasBlob() bool { return v.Exists() && v.Mode != filemode.Submodule }

// Delta is one path that differs from every version that it is compared with.
type Delta struct {
	Path    string
	New     Version
	Old     []Version // one for each base
	Renamed bool
	From    string // its path in the first base, if it was renamed and git says from where
}

// renameLimit is how many added or deleted files git will pair up by likeness, which takes the square of their number.
const renameLimit = "-l3000"

// DiffIndex compares the index with each of the bases, and returns the paths that differ from them all.
// With no base, every file is new.
func (r *Repo) DiffIndex(bases ...ID) ([]Delta, error) {
	return r.diffAll(bases, func(base ID) []string {
		return []string{"diff-index", "--cached", "-z", "--raw", "-M", renameLimit, "--ita-invisible-in-index", "--ignore-submodules=none", string(base), "--"}
	})
}

// DiffTree is DiffIndex for a commit or tree.
func (r *Repo) DiffTree(tip ID, bases ...ID) ([]Delta, error) {
	return r.diffAll(bases, func(base ID) []string {
		return []string{"diff-tree", "-r", "-z", "--raw", "-M", renameLimit, "--ignore-submodules=none", string(base), string(tip), "--"}
	})
}

func (r *Repo) diffAll(bases []ID, args func(base ID) []string) ([]Delta, error) {
	if len(bases) == 0 {
		empty, err := r.Line("hash-object", "-t", "tree", "--stdin")
		if err != nil {
			return nil, err
		}
		bases = []ID{ID(empty)}
	}
	var common []Delta
	for i, base := range bases {
		out, err := r.Output(args(base)...)
		if err != nil {
			return nil, err
		}
		deltas, err := parseDeltas(out)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			deltas = intersect(common, deltas)
		}
		common = deltas
	}
	return common, nil
}

func intersect(first, second []Delta) []Delta {
	old := make(map[string][]Version, len(second))
	for _, delta := range second {
		old[delta.Path] = delta.Old
	}
	var both []Delta
	for _, delta := range first {
		if versions, differs := old[delta.Path]; differs {
			delta.Old = append(delta.Old, versions...)
			both = append(both, delta)
		}
	}
	return both
}

func parseDeltas(out []byte) ([]Delta, error) {
	var deltas []Delta
	fields := bufio.NewReader(bytes.NewReader(out))
	for {
		header, err := readField(fields)
		if errors.Is(err, io.EOF) {
			return deltas, nil
		}
		delta, err := readDelta(header, fields)
		if err != nil {
			return nil, err
		}
		deltas = append(deltas, delta)
	}
}

func readField(r *bufio.Reader) (string, error) {
	field, err := r.ReadString(0)
	return strings.TrimSuffix(field, "\x00"), err
}

// readDelta reads the paths that follow a raw header: a colon for each base, then the modes, the ids and the status.
func readDelta(header string, r *bufio.Reader) (Delta, error) {
	words := strings.Fields(strings.TrimLeft(header, ":"))
	versions := make([]Version, len(words)/2)
	if len(versions) < 2 {
		return Delta{}, fmt.Errorf("unexpected output from git: %q", header)
	}
	for i := range versions {
		var err error
		if versions[i], err = parseVersion(words[i], words[len(versions)+i]); err != nil {
			return Delta{}, err
		}
	}
	last, status := len(versions)-1, words[len(words)-1]
	delta := Delta{New: versions[last], Old: versions[:last:last], Renamed: status[0] == 'R'}
	var err error
	delta.Path, err = readField(r)
	if err == nil && delta.Renamed && last == 1 { // the old path came first
		delta.From = delta.Path
		delta.Path, err = readField(r)
	}
	if status == "U" {
		err = fmt.Errorf("%s has unresolved conflicts; resolve them and stage it", delta.Path)
	}
	return delta, err
}
