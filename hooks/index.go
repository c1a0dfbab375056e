package hooks

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"jiro/checks"
	"jiro/internal/command"
	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/input"
	"jiro/internal/report"
	"jiro/internal/workcopy"
)

// indexView is the index as last read. Commands, and people, may change the index while a hook runs.
type indexView struct {
	*input.Staged
	repo  *git.Repo
	read  func(*git.Repo) (*input.Staged, error)
	stamp git.Stamp
}

// refresh reads the index again if it has been written, and returns the paths that are staged differently.
func (v *indexView) refresh() (changed []string, err error) {
	stamp := git.StampOf(v.repo.IndexFile())
	if v.Staged != nil && stamp.Equal(v.stamp) {
		return nil, nil
	}
	staged, err := v.read(v.repo)
	if err != nil {
		return nil, err
	}
	if v.Staged != nil {
		changed = differingPaths(v.Deltas, staged.Deltas)
	}
	v.Staged, v.stamp = staged, stamp
	return changed, nil
}

// among returns the deltas of some paths, which are sorted.
func (v *indexView) among(paths []string) []git.Delta {
	return slices.DeleteFunc(slices.Clone(v.Deltas), func(delta git.Delta) bool {
		_, found := slices.BinarySearch(paths, delta.Path)
		return !found
	})
}

func differingPaths(before, after []git.Delta) []string {
	old, now := versionsOf(before), versionsOf(after)
	var paths []string
	for path, version := range now {
		if earlier, had := old[path]; !had || earlier != version {
			paths = append(paths, path)
		}
		delete(old, path)
	}
	return slices.Sorted(slices.Values(slices.AppendSeq(paths, maps.Keys(old))))
}

// versionsOf counts a rename as a deletion and an addition, since a fix may change whether git takes the two for one.
func versionsOf(deltas []git.Delta) map[string]git.Version {
	versions := map[string]git.Version{}
	for _, delta := range deltas {
		if versions[delta.Path] = delta.New; delta.From != "" {
			versions[delta.From] = git.Version{}
		}
	}
	return versions
}

// checkIndex runs the fixers on what read finds in the index, and then the other commands and the rules side by side.
// With fix, the commands' edits are staged, and with builtIn the rules are asked for theirs.
func (g *Gate) checkIndex(read func(*git.Repo) (*input.Staged, error), fix, builtIn bool) error {
	rules := func(staged *input.Staged) checks.Result {
		g.Runner.Fix, g.Runner.Options.Now = builtIn && !staged.Operation.Replay, git.Now()
		return g.Runner.Run(checks.Only(staged.Changeset()))
	}
	view, edits := &indexView{repo: g.Repo, read: read}, command.Report
	if _, err := view.refresh(); err != nil {
		return err
	}
	commands := g.commandsAt(git.PreCommit)
	// Git commits the index as it is when the hook ends, so it is read until it holds still.
	for len(commands) == 0 {
		if builtIn {
			g.expectFixes(view.Deltas)
		}
		result := rules(view.Staged)
		if changed, err := view.refresh(); err != nil || len(changed) == 0 {
			g.Report.Add(result)
			return err
		}
	}
	if fix {
		edits = command.Stage
	}
	hadChanges := len(view.Deltas) > 0
	err := g.withCommands(workcopy.Source{}, edits, func(runner *command.Runner) error { return g.checkUntilStill(runner, commands, view, rules) })
	if err == nil && hadChanges && len(view.Deltas) == 0 {
		g.refuseEmpty(view.Operation, commands[0])
	}
	return err
}

// maxRounds is how many times the commands run on an index that keeps changing.
const maxRounds = 4

// checkUntilStill runs the commands and the rules, and does so again if a command or a person stages something meanwhile.
func (g *Gate) checkUntilStill(runner *command.Runner, commands []*config.Command, view *indexView, rules func(*input.Staged) checks.Result) error {
	var late []string
	fix, check, unfixed := runner.Fix, runner.Check, view.Deltas
	for range maxRounds {
		applied := len(runner.Applied)
		if err := fix(commands, unfixed); err != nil {
			return err
		}
		changed, err := view.refresh()
		if err != nil {
			return err
		}
		fixed := map[string]bool{}
		for _, edit := range runner.Applied[applied:] {
			fixed[edit.Path] = true
		}
		late = slices.DeleteFunc(changed, func(path string) bool { return fixed[path] })

		checked := make(chan error)
		go func() { checked <- check(commands, view.Deltas) }()
		result := rules(view.Staged)
		checkErr := <-checked
		changed, err = view.refresh()
		late = slices.Compact(slices.Sorted(slices.Values(append(late, changed...))))
		if err = errors.Join(checkErr, err); err != nil || len(late) == 0 || runner.Result.Verdict(g.Report.Strict) != checks.Passed {
			g.Report.Add(result)
			return err
		}
		g.note(report.List(late), "changed in the index while the commands ran, so the commit was checked again")
		fix, check, unfixed = runner.Refix, runner.Recheck, view.among(late)
	}
	return fmt.Errorf("%s keeps changing in the index while the commands run\ntry again", report.List(late))
}

// refuseEmpty stops a commit whose change the commands have undone, which git would make all the same.
func (g *Gate) refuseEmpty(operation git.Operation, anyone *config.Command) {
	if g.call.Hook == "" || len(operation.Others) > 0 && !operation.Picking || g.Verdict() != checks.Passed {
		return
	}
	if callerHas(g.call.Caller, "--allow-empty", "--allow-empty") || callerHas(g.call.Caller, "--amend", "--am") {
		return
	}
	rule := anyone.ID()
	if len(g.applied) > 0 {
		rule = g.applied[0].Rule
	}
	g.Report.Findings = append(g.Report.Findings, checks.Finding{
		Rule: rule, Severity: checks.Error, Path: config.Name, Placeless: true, Line: 1, Column: 1, EndLine: 1, EndColumn: 1,
		Message: "its edits undid the whole change, so there is nothing to commit", Hint: "to make an empty commit, add --allow-empty",
	})
}
