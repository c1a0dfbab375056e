package finish

import (
	"fmt"
	"slices"

	"jiro/checks"
	"jiro/internal/git"
	"jiro/internal/input"
)

// work is all that was done since a starting point: the commits, the index, and the working tree as it is now.
type work struct {
	head    git.ID // empty before the first commit
	history input.History
	// pending is the change from HEAD to the working tree, and net the one from the starting point.
	pending, net []git.Delta
	// staged is what the next commit would record, though the working tree no longer has it.
	staged []git.Delta
	// unbounded is set when no starting point was found, and the whole history is the work.
	unbounded bool
}

func readWork(snapshot *git.Snapshot, since string) (*work, error) {
	repo, w := snapshot.Repo, &work{}
	operation, err := repo.Operation()
	if err != nil {
		return nil, err
	}
	if w.head, err = repo.Objects().Commit(string(git.Head)); err != nil {
		return nil, err
	}
	var bases, tips []git.ID
	if w.head != "" {
		tips = append([]git.ID{w.head}, operation.Others...)
		if w.history.Range, err = startingPoint(repo, since); err != nil {
			return nil, err
		}
		w.history.Tips = tips
		if bases, err = w.findBases(repo); err != nil {
			return nil, err
		}
	} else if since != "" {
		return nil, fmt.Errorf("--since %s: this branch has no commit yet", since)
	}
	if w.pending, err = repo.DiffTree(snapshot.Tree, tips...); err != nil {
		return nil, err
	}
	if w.staged, err = snapshot.StagedOnly(tips...); err != nil {
		return nil, err
	}
	w.net, err = repo.DiffTree(snapshot.Tree, bases...)
	return w, err
}

// startingPoint returns what is not part of the work: the given commit's history, else the upstream's, else every remote's.
func startingPoint(repo *git.Repo, since string) (git.Range, error) {
	if since != "" {
		id, err := repo.Objects().Commit(since)
		if err == nil && id == "" {
			err = fmt.Errorf("--since: %q is not a commit here\nfetch it first, or give a branch such as origin/main", since)
		}
		return git.Range{Known: []git.ID{id}}, err
	}
	if upstream := repo.Upstream(); upstream != "" {
		return git.Range{Known: []git.ID{upstream}}, nil
	}
	return git.Range{KnownRefs: "--remotes"}, nil
}

// findBases returns the commits that the work grew from. A tip that is not new is one of them.
func (w *work) findBases(repo *git.Repo) ([]git.ID, error) {
	var bases []git.ID
	for _, tip := range w.history.Tips {
		span := w.history.Range
		span.Tips = []git.ID{tip}
		outline, err := repo.Outline(span)
		switch {
		case err != nil:
			return nil, err
		case outline.Cut:
			return nil, fmt.Errorf("this shallow clone lacks the start of the work on %s\nfetch the history first: git fetch --unshallow", tip.Short())
		case outline.Commits == 0:
			bases = append(bases, tip)
		default:
			bases = append(bases, outline.Bases...)
		}
	}
	w.unbounded = len(bases) == 0
	slices.Sort(bases)
	return repo.Independent(slices.Compact(bases))
}

// input yields the work as a push of it would be read, were it committed now: each commit for secrets and its
// message, then the net change for the other rules.
func (w *work) input(snapshot *git.Snapshot) checks.Input {
	return func(yield func(checks.Changeset, error) bool) {
		repo := snapshot.Repo
		if w.head != "" {
			for set, err := range w.history.Input(repo, func() ([]input.Net, error) { return nil, nil }) {
				if !yield(set, err) {
					return
				}
			}
		}
		objects := repo.Objects()
		tree := input.TreeOf(objects, snapshot.Tree)
		net := checks.Changeset{Changes: input.Changes(objects, w.net), Tree: tree, View: checks.NetChange}
		for _, path := range snapshot.Nested {
			net.Skipped = append(net.Skipped, checks.Skipped{Path: path, Reason: "another repository"})
		}
		if yield(checks.Changeset{Changes: input.Changes(objects, w.pending), Tree: tree, View: checks.OneCommit}, nil) {
			yield(net, nil)
		}
	}
}

// stagedInput yields the staged versions. Each is compared with the file on disk too, so no finding is given twice.
func (w *work) stagedInput(snapshot *git.Snapshot) checks.Input {
	objects := snapshot.Repo.Objects()
	return checks.Only(checks.Changeset{Changes: input.Changes(objects, w.staged), Tree: input.TreeOf(objects, snapshot.Tree)})
}

// files returns the paths that the work added, changed or deleted.
func (w *work) files() []string {
	paths := make([]string, len(w.net))
	for i, delta := range w.net {
		paths[i] = delta.Path
	}
	return paths
}
