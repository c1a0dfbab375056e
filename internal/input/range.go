package input

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"
	"sync/atomic"

	"jiro/checks"
	"jiro/internal/git"
)

// History is a range of commits, to be read commit by commit and as a net change.
type History struct {
	git.Range
	// Nets are the tips whose net change is judged.
	Nets []git.ID
	// Read, if set, counts the commits as they are read.
	Read *atomic.Int64
}

// ParseRange reads "A..B" as git does, and a lone "B" as all of B's history.
func ParseRange(repo *git.Repo, spec string) (History, error) {
	from, to, bounded := strings.Cut(strings.Replace(spec, "...", "..", 1), "..")
	if !bounded {
		to = spec
	}
	tip, err := resolve(repo, cmp.Or(to, string(git.Head)))
	if err != nil {
		return History{}, err
	}
	history := History{Tips: []git.ID{tip}, Nets: []git.ID{tip}}
	if bounded {
		base, err := resolve(repo, cmp.Or(from, string(git.Head)))
		if err != nil {
			return History{}, err
		}
		history.Known = []git.ID{base}
	}
	if repo.IsShallow() {
		outline, err := repo.Outline(history.Range)
		if err != nil {
			return History{}, err
		}
		if outline.Cut {
			return History{}, fmt.Errorf("this shallow clone lacks part of %s\n%s", spec, deepen)
		}
	}
	return history, nil
}

const deepen = "fetch the history first: git fetch --unshallow"

func resolve(repo *git.Repo, name string) (git.ID, error) {
	id, err := repo.Objects().Commit(name)
	switch {
	case err != nil || id != "":
		return id, err
	case repo.IsShallow():
		return "", fmt.Errorf("%q is not a commit in this shallow clone\n%s", name, deepen)
	default:
		return "", fmt.Errorf("%q is not a commit here\nfetch it first, or give a range such as origin/main..HEAD", name)
	}
}

// Net is the sum of the new commits below one tip.
type Net struct {
	Tip    git.ID
	Deltas []git.Delta
}

// NetChanges returns the net change of each tip in Nets that has new commits.
func (h History) NetChanges(repo *git.Repo) ([]Net, error) {
	var nets []Net
	for _, tip := range h.Nets {
		outline, err := repo.Outline(git.Range{Tips: []git.ID{tip}, Known: h.Known, KnownRefs: h.KnownRefs})
		if err != nil {
			return nil, err
		}
		if outline.Commits == 0 {
			continue
		}
		deltas, err := repo.DiffTree(tip, outline.Bases...)
		if err != nil {
			return nil, err
		}
		nets = append(nets, Net{tip, deltas})
	}
	return nets, nil
}

// Input yields each commit, oldest first, and then the net changes, which it asks for last
// so that they can be worked out meanwhile.
func (h History) Input(repo *git.Repo, nets func() ([]Net, error)) checks.Input {
	return func(yield func(checks.Changeset, error) bool) {
		objects, versions, judged := repo.Objects(), newSeen(), newSeen()
		for commit, err := range repo.Commits(h.Range) {
			if err != nil {
				yield(checks.Changeset{}, err)
				return
			}
			changes := append(Changes(objects, versions.unmet(commit.Deltas, false)), checks.Message([]byte(commit.Message)))
			if !yield(checks.Changeset{Changes: changes, Commit: string(commit.ID), Merge: commit.Merge, View: checks.OneCommit}, nil) {
				return
			}
			if h.Read != nil {
				h.Read.Add(1)
			}
		}
		all, err := nets()
		for _, net := range all {
			set := checks.Changeset{Changes: Changes(objects, judged.unmet(net.Deltas, true)), Commit: string(net.Tip), Tree: TreeOf(objects, net.Tip), View: checks.NetChange}
			if !yield(set, nil) {
				return
			}
		}
		if err != nil {
			yield(checks.Changeset{}, err)
		}
	}
}

// seenLimit bounds the memory of a long history. Past it, a version may be read a second time.
const seenLimit = 1 << 18

// seen is the versions of files that a history has had. The path counts, since rules and exceptions depend on it.
type seen struct {
	seed     maphash.Seed
	versions map[uint64]struct{}
}

func newSeen() *seen { return &seen{maphash.MakeSeed(), map[uint64]struct{}{}} }

// unmet returns the deltas with each version that was met before turned into a deletion: it is not read again,
// though what it replaces may still have moved elsewhere. With sameBase, it must also have replaced the same versions.
func (s *seen) unmet(deltas []git.Delta, sameBase bool) []git.Delta {
	deltas = slices.Clone(deltas)
	for i, delta := range deltas {
		name := string(delta.New.ID) + delta.Path
		if sameBase {
			name += fmt.Sprint(delta.Old)
		}
		if delta.New.HasBlob() && !s.add(name) {
			deltas[i].New = git.Version{}
		}
	}
	return deltas
}

// add reports whether the name is new.
func (s *seen) add(name string) bool {
	key := maphash.String(s.seed, name)
	if _, had := s.versions[key]; had {
		return false
	}
	if len(s.versions) == seenLimit {
		clear(s.versions)
	}
	s.versions[key] = struct{}{}
	return true
}
