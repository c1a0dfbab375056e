package hooks

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"jiro/checks"
	"jiro/install"
	"jiro/internal/command"
	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/input"
	"jiro/internal/workcopy"
)

// commandsAt returns the enabled commands of some hooks, and those of any hook that --only names.
func (g *Gate) commandsAt(hooks ...git.Hook) []*config.Command {
	var commands []*config.Command
	policy := g.Runner.Policy
	for i := range g.Config.Commands {
		c := &g.Config.Commands[i]
		if (slices.Contains(hooks, c.Hook) || slices.Contains(policy.Only, c.ID())) && policy.Enabled(policy.Rule(c.ID())) {
			commands = append(commands, c)
		}
	}
	return commands
}

// noteMissingShims says so if the config has commands for a hook that git would not call jiro for.
func (g *Gate) noteMissingShims() {
	for _, hook := range install.Missing(g.Repo, g.Config) {
		if hook != g.call.Hook {
			g.note("the commands for", string(hook), "will not run until you run: jiro install")
		}
	}
}

// withCommands gives work a runner for one content, and then adds what it has led to to the report.
func (g *Gate) withCommands(source workcopy.Source, edits command.EditMode, work func(*command.Runner) error) error {
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	if g.call.Hook != "" {
		go watchParent(ctx, cancel, g.parent)
	}
	runner := &command.Runner{
		Repo: g.Repo, Policy: g.Runner.Policy, Source: source, Edits: edits, Args: g.call.Args, Stdin: g.call.Stdin,
		FileArgument: slices.Contains([]git.Hook{git.PrepareCommitMsg, git.CommitMsg, "applypatch-msg", "sendemail-validate"}, g.call.Hook),
	}
	runner.Start(ctx, g.Stderr)
	err := errors.Join(work(runner), runner.Close())
	g.Report.Add(runner.Result)
	g.recordFixes(runner.Applied)
	g.Report.Notes = append(g.Report.Notes, runner.Notes...)
	return err
}

// watchParent ends the commands if git is killed, since their edits would then have no commit to join.
func watchParent(ctx context.Context, cancel context.CancelCauseFunc, parent int) {
	for os.Getppid() == parent {
		select {
		case <-ctx.Done():
			return
		case <-time.After(50 * time.Millisecond):
		}
	}
	cancel(errors.New("git has gone"))
}

// runOnCommit runs the commands on a commit's net change.
func (g *Gate) runOnCommit(commands []*config.Command, net input.Net, edits command.EditMode) error {
	return g.withCommands(workcopy.Source{Commit: net.Tip}, edits, func(runner *command.Runner) error {
		if err := runner.Fix(commands, net.Deltas); err != nil {
			return err
		}
		return runner.Check(commands, net.Deltas)
	})
}

// runInTree runs the commands in the working tree as it is, and returns those that passed.
func (g *Gate) runInTree(commands []*config.Command, deltas []git.Delta) (passed []checks.RuleID, err error) {
	err = g.withCommands(workcopy.Source{Unstaged: true}, command.Report, func(runner *command.Runner) error {
		defer func() { passed = runner.Passed }()
		if err := runner.Fix(commands, deltas); err != nil {
			return err
		}
		return runner.Check(commands, deltas)
	})
	return passed, err
}

// RunInWorktree runs the named commands, of any hook, on the working tree as it is. The files are the changed ones,
// by their paths from the root. It changes nothing: a fixer runs in a copy, and fails if it would edit.
// It returns the commands that ran and passed.
func (g *Gate) RunInWorktree(names []checks.RuleID, files []string) (passed []checks.RuleID, err error) {
	var commands []*config.Command
	for _, name := range names {
		c := g.Config.Command(name)
		if c == nil {
			return nil, fmt.Errorf("%s has no command %q", config.Name, name)
		}
		if policy := g.Runner.Policy; policy.Enabled(policy.Rule(name)) && !slices.Contains(commands, c) {
			commands = append(commands, c)
		}
	}
	deltas := make([]git.Delta, len(files))
	for i, path := range files {
		deltas[i].Path = path
		if info, err := os.Lstat(filepath.Join(g.Repo.Root, path)); err == nil && info.Mode().IsRegular() {
			deltas[i].New.Mode = filemode.Regular
		}
	}
	return g.runInTree(commands, deltas)
}
