package input

import (
	"errors"

	"jiro/checks"
	"jiro/internal/git"
)

// Staged is the change from HEAD to the index.
type Staged struct {
	// Deltas are the paths that differ from HEAD and from every commit that the operation brings along.
	Deltas    []git.Delta
	Operation git.Operation

	objects *git.Objects
}

// ReadStaged reads the index, the one being committed if git has named one.
func ReadStaged(repo *git.Repo) (*Staged, error) {
	staged := &Staged{objects: repo.Objects()} // its process starts while the diff runs
	var err error
	if staged.Operation, err = repo.Operation(); err != nil {
		return nil, err
	}
	if staged.Deltas, err = repo.DiffIndex(append([]git.ID{git.Head}, staged.Operation.Others...)...); err == nil {
		return staged, nil
	}
	// Asking first whether the branch has a commit yet would cost every other commit a process.
	if _, headErr := repo.Line("rev-parse", "--quiet", "--verify", string(git.Head)); headErr == nil {
		return nil, err
	}
	var unbornErr error
	if staged.Deltas, unbornErr = repo.DiffIndex(); unbornErr != nil {
		return nil, errors.Join(err, unbornErr)
	}
	return staged, nil
}

// ReadAll reads every file in the index, as if none had been there before.
func ReadAll(repo *git.Repo) (*Staged, error) {
	staged := &Staged{objects: repo.Objects()}
	var err error
	staged.Deltas, err = repo.DiffIndex()
	return staged, err
}

// Changeset returns the staged change as the checks read it.
func (s *Staged) Changeset() checks.Changeset {
	return checks.Changeset{Changes: Changes(s.objects, s.Deltas), Tree: gitTree{s.objects, ":0:"}, Resolves: len(s.Operation.Others) > 0}
}
