package hooks

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"jiro/checks"
	"jiro/internal/command"
	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/input"
	"jiro/internal/proc"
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

// repeatable returns the commands that judge files. Any other may be the one that staged something, such as a new
// version number, and must not do so twice.
func repeatable(commands []*config.Command) []*config.Command {
	return slices.DeleteFunc(slices.Clone(commands), func(c *config.Command) bool { return !wantsFiles(c) || strings.Contains(c.Run, "git add") })
}

func differingPaths(before, after []git.Delta) []string {
	versions := map[string]git.Version{}
	for _, delta := range before {
		versions[delta.Path] = delta.New
	}
	var paths []string
	for _, delta := range after {
		if version, had := versions[delta.Path]; !had || version != delta.New {
			paths = append(paths, delta.Path)
		}
		delete(versions, delta.Path)
	}
	for path := range versions {
		paths = append(paths, path)
	}
	slices.Sort(paths)
	return paths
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
	// Git commits the index as it is when the hook ends, so the rules read it until it holds still.
	settle := func() error {
		for {
			result := rules(view.Staged)
			if changed, err := view.refresh(); err != nil || len(changed) == 0 {
				g.Report.Add(result)
				return err
			}
		}
	}
	commands := g.commandsAt(git.PreCommit)
	if len(commands) == 0 {
		return settle()
	}
	if fix {
		edits = command.Stage
	}
	hadChanges := len(view.Deltas) > 0
	err := g.withCommands(workcopy.Source{}, edits, func(runner *command.Runner) error {
		if err := runner.Fix(commands, view.Deltas); err != nil {
			return err
		}
		if _, err := view.refresh(); err != nil {
			return err
		}
		checked := make(chan error)
		go func() { checked <- runner.Check(commands, view.Deltas) }()
		result := rules(view.Staged)
		checkErr := <-checked
		changed, err := view.refresh()
		if len(changed) == 0 {
			g.Report.Add(result)
			return errors.Join(checkErr, err)
		}
		g.note(report.List(changed), "changed in the index while the commands ran, so the commit was checked again")
		if checkErr == nil && runner.Result.Verdict(true) == checks.Passed {
			checkErr = runner.Recheck(repeatable(commands), view.among(changed))
		}
		return errors.Join(checkErr, settle())
	})
	if err == nil && hadChanges && len(view.Deltas) == 0 {
		g.refuseEmpty(view.Operation, commands[0])
	}
	return err
}

// refuseEmpty stops a commit whose change the commands have undone, which git would make all the same.
func (g *Gate) refuseEmpty(operation git.Operation, anyone *config.Command) {
	if g.call.Hook == "" || len(operation.Others) > 0 && !operation.Picking || g.Verdict() != checks.Passed {
		return
	}
	pid, _ := strconv.Atoi(g.call.Caller)
	if slices.ContainsFunc(proc.Arguments(pid), func(arg string) bool {
		return arg == "--allow-empty" || strings.HasPrefix(arg, "--am") // --amend, which git lets one shorten
	}) {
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
