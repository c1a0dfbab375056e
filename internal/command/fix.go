package command

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/report"
)

// EditMode is what becomes of the edits that commands make in the copy.
type EditMode int

// The modes.
const (
	// Report changes nothing: a fixer that would edit a file has failed.
	Report EditMode = iota
	// Stage puts the edits into the index, and merges them into the working files.
	Stage
	// Offer is Report, but also merges them into the working files. It is for commits that are made already.
	Offer
)

// digest stands for a file's bytes and whether it can be run. The zero digest is no regular file.
type digest struct {
	sum        [sha256.Size]byte
	executable bool
}

func digestOf(path string) digest {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return digest{}
	}
	file, err := os.Open(path)
	if err != nil {
		return digest{}
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, io.LimitReader(file, info.Size())); err != nil {
		return digest{}
	}
	return digest{[sha256.Size]byte(hash.Sum(nil)), info.Mode()&0o100 != 0}
}

// history is what is known of a file that fixers were given.
type history struct {
	// working is the user's file and before the copy's, when the fixers began. latest is the copy's since.
	working, before, latest digest
	editors                 []*config.Command
}

// edit is a new version of a file.
type edit struct {
	git.Delta
	*history
}

// Fix runs those of the commands that are fixers: in the config's order where they share files, and else at once.
// If one fails, no edit is kept.
func (r *Runner) Fix(commands []*config.Command, deltas []git.Delta) error {
	jobs, err := r.selectJobs(only(commands, func(c *config.Command) bool { return c.Fix }), deltas)
	if err != nil || len(jobs) == 0 {
		return err
	}
	files := map[string]*history{}
	for _, path := range pathsOf(jobs) {
		if files[path] = new(history); r.Edits != Report {
			files[path].working = digestOf(filepath.Join(r.Repo.Root, path))
		}
	}
	at, err := r.syncCopy(jobs)
	if err != nil {
		return err
	}
	for path, file := range files {
		file.before = digestOf(filepath.Join(at.root, path))
		file.latest = file.before
	}
	index := git.StampOf(r.copy.IndexFile())
	outcomes := schedule(jobs, overlaps, func(j *job) outcome {
		result := r.execute(j, at)
		// Some fixers fail to say that they have edited. A second run tells whether anything is still wrong.
		if noteEdits(j, at, files) && result.status > 0 && result.err == nil {
			result = r.execute(j, at)
			noteEdits(j, at, files)
		}
		return result
	})
	r.record(outcomes, at)
	if !allPassed(outcomes) {
		r.synced = false
		return nil
	}
	edits, err := r.collect(jobs, files, index)
	if err != nil {
		return err
	}
	r.concludeFixers(outcomes, edits)
	return r.apply(edits)
}

// Refix is Fix for files that were staged late. A fixer that is not told its files has done its work, and must not do it twice.
func (r *Runner) Refix(commands []*config.Command, deltas []git.Delta) error {
	return r.Fix(only(commands, func(c *config.Command) bool {
		j, _ := newJob(c, deltas, r.Policy)
		return c.TakesFiles() && len(j.files) > 0
	}), deltas)
}

// noteEdits reports whether a job has changed any of its files. No job that shares a file runs meanwhile.
func noteEdits(j *job, at place, files map[string]*history) (edited bool) {
	for _, path := range j.paths() {
		file := files[path]
		if now := digestOf(filepath.Join(at.root, path)); now != file.latest {
			file.latest, file.editors, edited = now, slices.Compact(append(file.editors, j.Command)), true
		}
	}
	return edited
}

// collect returns the fixers' edits to the files that they were given, and to those that they staged. It names the rest.
func (r *Runner) collect(jobs []*job, files map[string]*history, index git.Stamp) ([]edit, error) {
	var edited []string
	for path, file := range files {
		// A fixer that is not told its files may have had the last word on another's.
		if file.latest = digestOf(filepath.Join(r.copy.Root, path)); file.latest != file.before && file.latest != (digest{}) {
			edited = append(edited, path)
		}
	}
	if err := r.copy.Stage(edited); err != nil {
		return nil, err
	}
	var (
		edits []edit
		err   error
	)
	if !index.Equal(git.StampOf(r.copy.IndexFile())) {
		edits, err = r.harvest(jobs[0].Command, files)
	}
	left, straysErr := r.copy.Strays(func(path string) bool { return files[path] != nil })
	if len(left) > 0 {
		r.synced = false
		r.Notes = append(r.Notes, "left out the edits to "+report.List(left)+", since a fixer may only rewrite its own files or `git add` others")
	}
	return edits, errors.Join(err, straysErr)
}

// harvest returns what has been staged in the copy. An edit whose maker is not known goes under the name of anyone.
func (r *Runner) harvest(anyone *config.Command, files map[string]*history) ([]edit, error) {
	deltas, err := r.copy.Staged(r.copy.Tree)
	var (
		edits []edit
		left  []string
	)
	for _, delta := range deltas {
		r.synced = false
		if !delta.New.IsRegular() || delta.Old[0].Exists() && !delta.Old[0].IsRegular() {
			left = append(left, delta.Path)
			continue
		}
		file := cmp.Or(files[delta.Path], new(history))
		if len(file.editors) == 0 {
			file.editors = []*config.Command{anyone}
		}
		edits = append(edits, edit{delta, file})
	}
	if len(left) > 0 {
		r.Notes = append(r.Notes, "left out a command's changes to "+report.List(left)+", since it may delete no file and change no link")
	}
	return edits, err
}

// concludeFixers says which fixers have passed, or would have to edit.
func (r *Runner) concludeFixers(outcomes []outcome, edits []edit) {
	for _, o := range outcomes {
		var own, all []string
		for _, e := range edits {
			if all = append(all, e.Path); slices.Contains(e.editors, o.job.Command) {
				own = append(own, e.Path)
			}
		}
		o.job.remember(all)
		switch {
		case o.absent:
		case len(own) == 0 || r.Edits == Stage:
			r.Passed = append(r.Passed, o.job.ID())
		case r.Edits == Offer:
			r.report(o.job.Command, "would change "+report.List(own), "commit its edits, which are now in the working files", nil)
		case r.Source.Unstaged:
			r.report(o.job.Command, "would change "+report.List(own), "stage the files, then run: jiro check --fix --only "+string(o.job.ID()), nil)
		default:
			r.report(o.job.Command, "would change "+report.List(own), "run jiro check again with --fix", nil)
		}
	}
}
