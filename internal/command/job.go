package command

import (
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/glob"
)

// job is a command and the changed files that concern it.
type job struct {
	*config.Command
	files []git.Delta
	// memory is nil unless the command's passes are cached.
	memory *memory
}

// selectJobs returns a job for each of the commands that the change gives something to do.
func (r *Runner) selectJobs(commands []*config.Command, deltas []git.Delta) ([]*job, error) {
	var jobs []*job
	for _, command := range commands {
		j, due := newJob(command, deltas, r.Policy)
		if !due {
			continue
		}
		if r.isNested(command) {
			r.Result.Skipped = append(r.Result.Skipped, checks.Skipped{Path: string(command.ID()), Reason: "already running"})
			continue
		}
		jobs = append(jobs, j)
	}
	return r.dropCached(jobs)
}

func newJob(command *config.Command, deltas []git.Delta, policy *checks.Policy) (j *job, due bool) {
	j, due = &job{Command: command}, len(command.Files) == 0
	rule := policy.Rule(command.ID())
	concerns := func(path string) bool { return path != "" && j.concerns(path) && !policy.Ignored(rule, path, "") }
	for _, delta := range deltas {
		switch own := concerns(delta.Path); {
		case own && delta.New.IsRegular(): // a link is left out because a fixer would write through it
			j.files, due = append(j.files, delta), true
		case !command.TakesFiles() && (own || concerns(delta.From)): // deleting a file, or moving it away, can break a build
			due = true
		}
	}
	return j, due
}

// concerns takes globs from the root or from the command's dir: people write both, and a wrong guess would check nothing.
func (j *job) concerns(path string) bool {
	below, within := strings.CutPrefix(path, j.Dir+"/")
	matches := func(globs glob.Set) bool { return globs.MatchPath(path) || within && globs.MatchPath(below) }
	return (j.Dir == "" || within) && (len(j.Files) == 0 || matches(j.Files)) && !matches(j.Exclude)
}

func (j *job) paths() []string {
	paths := make([]string, len(j.files))
	for i, file := range j.files {
		paths[i] = file.Path
	}
	return paths
}

// pathsOf returns the files of all the jobs, sorted.
func pathsOf(jobs []*job) []string {
	var paths []string
	for _, j := range jobs {
		paths = append(paths, j.paths()...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func entriesOf(jobs []*job) []git.Entry {
	var entries []git.Entry
	for _, j := range jobs {
		for _, file := range j.files {
			entries = append(entries, git.Entry{Path: file.Path, Version: file.New})
		}
	}
	return entries
}

// overlaps reports whether two fixers might write the same file. One that is not told its files might write any.
func overlaps(a, b *job) bool {
	return !a.TakesFiles() || !b.TakesFiles() || len(a.files) == 0 || len(b.files) == 0 ||
		len(pathsOf([]*job{a, b})) < len(a.files)+len(b.files)
}
