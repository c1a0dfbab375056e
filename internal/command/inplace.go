package command

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/report"
)

// sequel is what is left to do after a try in the working tree.
type sequel int

const (
	finished sequel = iota
	runInCopy
	// repeatInCopy is for commands that have had their effect, but whose verdict may be on other text than the content's.
	repeatInCopy
)

// checkInPlace runs the jobs in the working tree, if that is the content to check.
func (r *Runner) checkInPlace(jobs []*job, waits func(a, b *job) bool) (sequel, error) {
	paths, began := pathsOf(jobs), time.Now()
	index, before := git.StampOf(r.Repo.IndexFile()), r.look(paths)
	if !r.Source.Unstaged && slices.Contains(before, glance{}) {
		return runInCopy, nil
	}
	same, err := r.isCheckedOut(jobs[0].files)
	if !same {
		return runInCopy, err
	}
	comparing := time.Since(began)
	at := place{root: r.Repo.Root}
	at.gitWrapper, err = r.wrapGit()
	if err = errors.Join(err, r.closeCopy()); err != nil { // a command may call jiro, which would wait for the copy
		return finished, err
	}
	outcomes := schedule(jobs, waits, func(j *job) outcome { return r.execute(j, at) })
	if r.Source.Unstaged {
		r.conclude(outcomes, at, false)
		return finished, nil
	}
	if r.wasBypassed(at.gitWrapper) {
		return runInCopy, nil
	}
	var saved []string
	for i, now := range r.look(paths) {
		if now != before[i] {
			saved = append(saved, paths[i])
		}
	}
	// A build reads other files too. A look at them all costs as much as the first did, so it is for runs long enough to dwarf that.
	if len(saved) == 0 && time.Since(began) > 5*comparing {
		if saved, err = r.Repo.Modified(); err != nil {
			return finished, err
		}
	}
	// What was also staged has changed the commit, which is then checked again as a whole.
	if len(saved) > 0 && (r.Source.Commit != "" || index.Equal(git.StampOf(r.Repo.IndexFile())) || !r.isRestaged(jobs)) {
		r.Notes = append(r.Notes, report.List(saved)+" changed while the commands ran, so they ran again in a copy (one that edits needs fix = true)")
		return repeatInCopy, nil
	}
	r.conclude(outcomes, at, len(saved) == 0)
	return finished, nil
}

// isCheckedOut reports whether the working tree is the content to check. An untracked file makes it something else,
// since a build that passes only with that file is broken.
func (r *Runner) isCheckedOut(files []git.Delta) (bool, error) {
	if r.Source.Unstaged || r.Repo.Root == "" {
		return r.Source.Unstaged, nil
	}
	if r.Source.Commit != "" {
		// Conflicts in the index are an error to the diff, and one more way to differ.
		if deltas, err := r.Repo.DiffIndex(r.Source.Commit); err != nil || len(deltas) > 0 {
			return false, nil
		}
	}
	return r.Repo.MatchesIndex(r.suspects(files), config.Name)
}

// suspects returns those of the first few files whose size on disk is not their blob's, if there are many others to look at.
func (r *Runner) suspects(files []git.Delta) []string {
	if !git.IsLarge(r.Repo.IndexFile()) {
		return nil
	}
	var paths []string
	for _, file := range files[:min(len(files), 20)] {
		blob, err := r.Repo.Objects().Open(string(file.New.ID))
		if err != nil || blob.Close() != nil || blob.Size != r.look([]string{file.Path})[0].size {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

// isRestaged reports whether the index has other content for any of the jobs' files. If it can't tell, it says no.
func (r *Runner) isRestaged(jobs []*job) bool {
	entries, err := r.Repo.Entries("", func(string) bool { return true })
	return err == nil && slices.ContainsFunc(jobs, func(j *job) bool {
		return slices.ContainsFunc(j.files, func(file git.Delta) bool { return entries[file.Path].Version != file.New })
	})
}

// glance is what changes when a file is saved. It is zero where there is none.
type glance struct{ size, modified int64 }

func (r *Runner) look(paths []string) []glance {
	glances := make([]glance, len(paths))
	for i, path := range paths {
		if info, err := os.Lstat(filepath.Join(r.Repo.Root, path)); err == nil {
			glances[i] = glance{info.Size(), info.ModTime().UnixNano()}
		}
	}
	return glances
}
