package git

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Range is the commits that can be reached from its tips, and from nothing that is already known.
type Range struct {
	Tips  []ID
	Known []ID // ids that are missing here are passed over
	// KnownRefs is a rev-list option that names more of what is known: "--remotes=origin" or "--all".
	KnownRefs string
}

// revList returns the arguments and stdin of a rev-list over the range.
func (g Range) revList(options ...string) (io.Reader, []string) {
	var stdin bytes.Buffer
	for _, id := range g.Tips {
		stdin.WriteString(string(id) + "\n")
	}
	for _, id := range g.Known {
		stdin.WriteString("^" + string(id) + "\n")
	}
	args := slices.Concat([]string{"rev-list", "--ignore-missing"}, options, []string{"--stdin"})
	if g.KnownRefs != "" {
		args = append(args, "--not", g.KnownRefs)
	}
	return &stdin, append(args, "--")
}

// Commit is a commit's message and its own changes. A merge's own changes are those that no parent has.
type Commit struct {
	ID      ID
	Merge   bool
	Message string
	Deltas  []Delta
}

// Commits streams the range's commits, parents first.
func (r *Repo) Commits(g Range) iter.Seq2[Commit, error] {
	return func(yield func(Commit, error) bool) {
		if len(g.Tips) == 0 {
			return
		}
		stdin, args := g.revList("--topo-order", "--reverse")
		var listErr bytes.Buffer
		list := r.command(args...)
		list.Stdin, list.Stderr = stdin, &listErr
		ids, err := list.StdoutPipe()
		if err == nil {
			err = failure(list, list.Start(), &listErr)
		}
		if err != nil {
			yield(Commit{}, err)
			return
		}
		diff := r.command(leanly("diff-tree", "--stdin", "--always", "--root", "-r", "-c", "-z", "--raw", "--no-abbrev", "-M", renameLimit,
			"--ignore-submodules=none", "--encoding=UTF-8", "--format=%H %P%x00%B")...)
		diff.Stdin, diff.Env = ids, append(diff.Env, "GIT_FLUSH=0")
		p, err := start(diff)
		wanted := true
		if err == nil {
			if wanted, err = readCommits(p, yield); wanted && err == nil {
				err = p.wait()
			} else {
				p.abandon()
			}
		}
		_ = ids.Close() // so that a rev-list that nobody reads ends
		if err = errors.Join(err, failure(list, list.Wait(), &listErr)); err != nil && wanted {
			yield(Commit{}, err)
		}
	}
}

// readCommits parses diff-tree's output, and reports whether yield wants more.
func readCommits(p *process, yield func(Commit, error) bool) (bool, error) {
	var commit Commit
	for {
		field, err := readField(p.stdout)
		if errors.Is(err, io.EOF) {
			return commit.ID == "" || yield(commit, nil), nil
		}
		switch field = strings.TrimLeft(field, "\n"); {
		case err != nil, field == "":
		case field[0] == ':':
			var delta Delta
			delta, err = readDelta(field, p.stdout)
			commit.Deltas = append(commit.Deltas, delta)
		case commit.ID != "" && !yield(commit, nil):
			return false, nil
		default:
			ids := strings.Fields(field)
			commit = Commit{ID: ID(ids[0]), Merge: len(ids) > 2}
			commit.Message, err = readField(p.stdout)
		}
		if err != nil {
			return true, err
		}
	}
}

// Outline is the shape of a range.
type Outline struct {
	Commits int
	// Bases are the newest known commits that the range grows from.
	Bases []ID
	// Cut is set when the range runs into the end of a shallow clone's history.
	Cut bool
}

// Outline measures a range.
func (r *Repo) Outline(g Range) (Outline, error) {
	stdin, args := g.revList("--boundary")
	out, err := r.Feed(stdin, args...)
	if err != nil {
		return Outline{}, err
	}
	ends, err := os.ReadFile(filepath.Join(r.CommonDir, "shallow"))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return Outline{}, err
	}
	var outline Outline
	for line := range bytes.FieldsSeq(out) {
		if base, isBase := bytes.CutPrefix(line, []byte("-")); isBase {
			outline.Bases = append(outline.Bases, ID(base))
		} else {
			outline.Commits++
			outline.Cut = outline.Cut || bytes.Contains(ends, line)
		}
	}
	outline.Bases, err = r.Independent(outline.Bases)
	return outline, err
}

// IsShallow reports whether the repository is a shallow clone.
func (r *Repo) IsShallow() bool {
	_, err := os.Stat(filepath.Join(r.CommonDir, "shallow"))
	return err == nil
}

// Independent returns those of the commits that no other of them contains.
func (r *Repo) Independent(commits []ID) ([]ID, error) {
	if len(commits) < 2 {
		return commits, nil
	}
	// A commit is contained in another exactly when one of the others' parents reaches it.
	var stdin bytes.Buffer
	for _, id := range commits {
		stdin.WriteString(string(id) + "\n" + string(id) + "^!\n")
	}
	out, err := r.Feed(&stdin, "rev-list", "--stdin", "--")
	return parseIDs(out), err
}

// IsAncestor reports whether commit contains ancestor.
func (r *Repo) IsAncestor(ancestor, commit ID) (bool, error) {
	_, err := r.Output("merge-base", "--is-ancestor", string(ancestor), string(commit))
	if saidNo(err) {
		return false, nil
	}
	return err == nil, err
}

// Dropped is a commit that a rewrite leaves out.
type Dropped struct {
	ID                     ID
	Author, Email, Subject string
	// Kept is set when the new history makes the same change in another commit.
	Kept bool
}

// Dropped returns the commits that before has and after lacks, newest first.
func (r *Repo) Dropped(before, after ID) ([]Dropped, error) {
	out, err := r.Output("rev-list", "--left-only", "--cherry-mark", "--encoding=UTF-8", "--format=%m%x00%H%x00%aN%x00%aE%x00%s", string(before+"..."+after), "--")
	var dropped []Dropped
	for line := range strings.Lines(string(out)) {
		if f := strings.Split(strings.TrimSuffix(line, "\n"), "\x00"); len(f) == 5 {
			dropped = append(dropped, Dropped{Kept: f[0] == "=", ID: ID(f[1]), Author: f[2], Email: f[3], Subject: f[4]})
		}
	}
	return dropped, err
}

// AuthorEmail returns the address that commits made here would carry, after the mailmap, or "" if none is set.
func (r *Repo) AuthorEmail() string {
	ident, err := r.Line("var", "GIT_AUTHOR_IDENT")
	if err != nil {
		return ""
	}
	mapped, err := r.Line("check-mailmap", "--", ident[:strings.LastIndexByte(ident, '>')+1])
	if err != nil {
		return ""
	}
	return strings.TrimSuffix(mapped[strings.LastIndexByte(mapped, '<')+1:], ">")
}

// CommitterEmail returns the address of a commit's committer, after the mailmap.
func (r *Repo) CommitterEmail(commit ID) (string, error) {
	out, err := r.Line("rev-list", "--max-count=1", "--format=%cE", string(commit), "--")
	return out[strings.IndexByte(out, '\n')+1:], err
}
