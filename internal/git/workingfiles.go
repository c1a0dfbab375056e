package git

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"jiro/internal/background"
)

// IsLarge reports whether an index has so many files, about 5,000, that a few more processes cost less than a look at each.
func IsLarge(index string) bool {
	info, err := os.Stat(index)
	return err == nil && info.Size() > 512<<10
}

// IsSparse reports whether the working tree has, or has had, a sparse checkout.
func (r *Repo) IsSparse() bool { return r.hasFile("info/sparse-checkout") }

// IsRegular reports whether there is a file that is neither a link nor a submodule.
func (v Version) IsRegular() bool { return v.Mode.IsFile() && v.Mode != filemode.Symlink }

// Folders returns the folders of a tree or commit, with "." for its top.
func (r *Repo) Folders(tree ID) ([]string, error) {
	out, err := r.Output("ls-tree", "-r", "-d", "-z", "--name-only", "--full-tree", string(tree))
	return append(splitPaths(out), "."), err
}

// IndexFile returns the path of the index: the one being committed, if git has named one.
func (r *Repo) IndexFile() string {
	if named := os.Getenv("GIT_INDEX_FILE"); named != "" {
		return absolute(r.Root, named)
	}
	return filepath.Join(r.Dir, "index")
}

// Stamp tells one state of an index file from the next.
type Stamp struct {
	info     os.FileInfo
	checksum [20]byte
}

// StampOf returns the stamp of an index file, which need not exist.
func StampOf(index string) (stamp Stamp) {
	file, err := os.Open(index)
	if err != nil {
		return stamp
	}
	defer func() { _ = file.Close() }()
	if stamp.info, err = file.Stat(); err == nil {
		_, _ = file.ReadAt(stamp.checksum[:], stamp.info.Size()-int64(len(stamp.checksum)))
	}
	return stamp
}

// Equal reports whether the index is surely as it was. The checksum alone won't do, since index.skipHash leaves it out.
func (s Stamp) Equal(other Stamp) bool {
	if s.info == nil || other.info == nil {
		return s.info == other.info
	}
	return s.checksum == other.checksum && os.SameFile(s.info, other.info) && s.info.ModTime().Equal(other.info.ModTime())
}

// untracked lists what is not in the index. Dependencies count as ignored even where no pattern says so,
// as when node_modules is a link and the pattern ends in a slash.
func (r *Repo) untracked(options ...string) ([]byte, error) {
	return r.Output(append([]string{"ls-files", "-z", "--others", "--directory", "--exclude-standard", "--exclude=node_modules", "--exclude=.venv"}, options...)...)
}

// Dependencies returns the ignored files and folders, and the installed packages. Folders end in a slash.
func (r *Repo) Dependencies() ([]string, error) {
	out, err := r.untracked("--ignored")
	return splitPaths(out), err
}

// MatchesIndex reports whether the working tree holds what the index does and, Dependencies and the one path aside,
// nothing more. The suspects are files that probably differ.
func (r *Repo) MatchesIndex(suspects []string, aside string) (bool, error) {
	if !IsLarge(r.IndexFile()) {
		return r.listsNoChange(aside, "--modified")
	}
	// diff-files is quicker, as it takes pathspecs and uses threads. It may take a file that was only touched for an edited one.
	untouched := func(paths []string) (bool, error) {
		args := []string{"diff-files", "--name-only", "--ignore-submodules=dirty", "--"}
		for _, path := range paths[:min(len(paths), maxPathspecs)] {
			args = append(args, ":(top,literal)"+path)
		}
		out, err := r.Output(args...)
		return len(out) == 0 && err == nil, err
	}
	if len(suspects) > 0 {
		if same, err := untouched(suspects); !same {
			return false, err
		}
	}
	tracked := background.Start(func() (bool, error) { return untouched(nil) })
	if same, err := r.listsNoChange(aside); !same {
		return false, err
	}
	return tracked()
}

// Modified returns the tracked files that differ from the index.
func (r *Repo) Modified() ([]string, error) {
	out, err := r.Output("ls-files", "-z", "--modified")
	return splitPaths(out), err
}

// listsNoChange reports whether git lists only ordinary tracked files.
func (r *Repo) listsNoChange(aside string, options ...string) (bool, error) {
	out, err := r.untracked(append(options, "-v", "--cached", "--no-empty-directory")...)
	for record := range bytes.SplitSeq(out, []byte{0}) {
		switch {
		case len(record) < 3, record[0] == 'H', record[0] == '?' && string(record[2:]) == aside:
		case record[0] == 'S':
			// Git does not look at such a file, which is as it should be only if a sparse checkout has left it out.
			if _, err := os.Lstat(filepath.Join(r.Root, string(record[2:]))); err == nil {
				return false, nil
			}
		default:
			return false, err
		}
	}
	return err == nil, err
}

// Entries returns the wanted files of a commit, or of the index if commit is empty. If they are known to be among a few paths,
// naming those saves time.
func (r *Repo) Entries(commit ID, wanted func(path string) bool, among ...string) (map[string]Entry, error) {
	args := []string{"ls-files", "-z", "--stage", "-v", "--"}
	if commit != "" {
		args = []string{"ls-tree", "-r", "-z", "--full-tree", string(commit), "--"}
	}
	if len(among) <= maxPathspecs {
		for _, path := range among {
			args = append(args, ":(top,literal)"+path)
		}
	}
	return r.listEntries(args, wanted)
}

// Submodules returns the paths that .gitmodules names.
func (r *Repo) Submodules() ([]string, error) {
	file := filepath.Join(r.Root, ".gitmodules")
	if _, err := os.Stat(file); err != nil {
		return nil, nil
	}
	out, err := r.Output("config", "-z", "--file", file, "--get-regexp", `^submodule\..*\.path$`)
	if saidNo(err) {
		return nil, nil
	}
	var paths []string
	for _, record := range splitPaths(out) {
		if _, path, _ := strings.Cut(record, "\n"); filepath.IsLocal(path) {
			paths = append(paths, path)
		}
	}
	return paths, err
}

func splitPaths(out []byte) []string {
	return strings.FieldsFunc(string(out), func(c rune) bool { return c == 0 })
}
