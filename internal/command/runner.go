// Package command runs a repository's own formatters, linters and tests on what git is about to record.
//
// It hides nothing and puts nothing back. A command runs in the working tree if that is the content to check,
// and otherwise in a copy. A fixer always runs in the copy, since a tool that is killed can leave a file half written.
package command

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"jiro/checks"
	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/report"
	"jiro/internal/workcopy"
)

// Runner runs commands on one content. It must be started, and then closed.
type Runner struct {
	Repo   *git.Repo
	Policy *checks.Policy
	Source workcopy.Source
	// Args and Stdin are the hook's. FileArgument is set when the first argument is a path.
	Args         []string
	Stdin        []byte
	FileArgument bool
	// Edits says what becomes of the edits of fixers, and of what any command stages in the copy.
	Edits EditMode

	// Result, Notes and Applied are what the commands have led to so far.
	Result  checks.Result
	Notes   []string
	Applied []checks.Fix
	// Passed are the commands that ran and passed.
	Passed []checks.RuleID

	ctx          context.Context
	copy         *workcopy.Copy
	synced       bool
	syncedIndex  git.Stamp // the user's, when the copy was made from it
	stopProgress func()

	mu     sync.Mutex
	active []string
}

// Start has the runner end its commands when ctx is done, and show its progress on a terminal.
func (r *Runner) Start(ctx context.Context, progress io.Writer) {
	r.ctx = ctx
	r.stopProgress = report.ShowProgress(progress, func() string {
		r.mu.Lock()
		defer r.mu.Unlock()
		if len(r.active) == 0 {
			return "checking"
		}
		return "waiting for " + strings.Join(r.active, ", ")
	})
}

// Close frees the copy.
func (r *Runner) Close() error {
	r.stopProgress()
	return r.closeCopy()
}

func (r *Runner) closeCopy() error {
	held := r.copy
	if r.copy, r.synced = nil, false; held == nil {
		return nil
	}
	return held.Close()
}

// announce shows a piece of work in the progress line, until the returned function is called.
func (r *Runner) announce(name string) (done func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.active = append(r.active, name)
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.active = slices.DeleteFunc(r.active, func(other string) bool { return other == name })
	}
}

// Check runs those of the commands that are not fixers, all at once.
func (r *Runner) Check(commands []*config.Command, deltas []git.Delta) error {
	return r.check(only(commands, isCheck), deltas, never)
}

// Recheck is Check for an index that has changed since. One of the commands may have changed it, as with a new version number,
// and must not do so twice, nor rewrite a file while another reads it. So they run in the copy, in turn, and what they stage is dropped.
func (r *Runner) Recheck(commands []*config.Command, deltas []git.Delta) error {
	jobs, err := r.selectJobs(only(commands, isCheck), deltas)
	for _, j := range jobs {
		r.Result.Findings = slices.DeleteFunc(r.Result.Findings, func(f checks.Finding) bool { return f.Rule == j.ID() })
		if err := r.checkInCopy([]*job{j}, never, false); err != nil {
			return err
		}
	}
	return err
}

func isCheck(c *config.Command) bool { return !c.Fix }

func only(commands []*config.Command, wanted func(*config.Command) bool) []*config.Command {
	return slices.DeleteFunc(slices.Clone(commands), func(c *config.Command) bool { return !wanted(c) })
}

// CheckInTurn runs the commands one after another, as those must that may edit one message.
func (r *Runner) CheckInTurn(commands []*config.Command, deltas []git.Delta) error {
	return r.check(commands, deltas, always)
}

func never(_, _ *job) bool  { return false }
func always(_, _ *job) bool { return true }

func (r *Runner) check(commands []*config.Command, deltas []git.Delta, waits func(a, b *job) bool) error {
	jobs, err := r.selectJobs(commands, deltas)
	if err != nil || len(jobs) == 0 {
		return err
	}
	next, err := r.checkInPlace(jobs, waits)
	if next == finished || err != nil {
		return err
	}
	return r.checkInCopy(jobs, waits, next == runInCopy && r.Edits == Stage)
}

// checkInCopy runs the jobs in the copy. With keepStaged, what they stage there joins the commit, if they all pass.
func (r *Runner) checkInCopy(jobs []*job, waits func(a, b *job) bool, keepStaged bool) error {
	at, err := r.syncCopy(jobs)
	if err != nil {
		return err
	}
	index := git.StampOf(r.copy.IndexFile())
	var stager atomic.Pointer[config.Command] // the first to end after something was staged
	outcomes := schedule(jobs, waits, func(j *job) outcome {
		result := r.execute(j, at)
		if !index.Equal(git.StampOf(r.copy.IndexFile())) {
			stager.CompareAndSwap(nil, j.Command)
		}
		return result
	})
	r.conclude(outcomes, at, true)
	r.synced = stager.Load() == nil
	// A command that failed may have stopped halfway, as between `git stash` and `git stash pop`.
	if !keepStaged || stager.Load() == nil || !allPassed(outcomes) {
		return nil
	}
	edits, err := r.harvest(stager.Load(), nil)
	if err != nil {
		return err
	}
	return r.apply(edits)
}

// conclude records how the jobs went. With remember, the passes go into the cache.
func (r *Runner) conclude(outcomes []outcome, at place, remember bool) {
	r.record(outcomes, at)
	for _, o := range outcomes {
		if !o.passed() || o.absent {
			continue
		}
		r.Passed = append(r.Passed, o.job.ID())
		if remember {
			o.job.remember(nil)
		}
	}
}

// schedule runs the jobs at once, except that each waits for the earlier ones that waits names.
func schedule(jobs []*job, waits func(a, b *job) bool, run func(*job) outcome) []outcome {
	outcomes, done := make([]outcome, len(jobs)), make([]chan struct{}, len(jobs))
	for i, j := range jobs {
		done[i] = make(chan struct{})
		go func() {
			defer close(done[i])
			for earlier := range i {
				if waits(jobs[earlier], j) {
					<-done[earlier]
				}
			}
			outcomes[i] = run(j)
		}()
	}
	for _, ended := range done {
		<-ended
	}
	return outcomes
}

// syncCopy returns the copy, holding the content to check.
func (r *Runner) syncCopy(jobs []*job) (place, error) {
	defer r.announce("a copy of the content")()
	var err error
	if r.copy == nil {
		r.copy, err = workcopy.Open(r.Repo, r.Source)
	}
	if index := git.StampOf(r.Repo.IndexFile()); err == nil && (!r.synced || !index.Equal(r.syncedIndex)) {
		r.syncedIndex, err = index, r.copy.Sync()
	}
	if err == nil && r.Repo.IsSparse() && !r.Source.Unstaged {
		err = r.copy.CheckoutSome(entriesOf(jobs), pathsOf(jobs)) // the sparse patterns may have left some out
	}
	if r.synced = err == nil; err != nil {
		return place{}, fmt.Errorf("cannot make a copy for the commands to run in: %w", err)
	}
	return place{root: r.copy.Root, copy: r.copy}, nil
}
