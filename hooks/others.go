package hooks

import (
	"fmt"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/command"
	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/input"
	"jiro/internal/report"
	"jiro/internal/workcopy"
)

func wantsFiles(c *config.Command) bool { return len(c.Files) > 0 || c.TakesFiles() }

// runHookCommands runs the commands of a hook other than pre-commit and pre-push.
func (g *Gate) runHookCommands() error {
	commands := g.commandsAt(g.call.Hook)
	if len(commands) == 0 {
		return nil
	}
	switch g.call.Hook {
	case "pre-merge-commit", "pre-applypatch":
		return g.runOnIndex(commands, (*command.Runner).Check)
	case git.PrepareCommitMsg, git.CommitMsg:
		if slices.ContainsFunc(commands, wantsFiles) {
			return g.runOnIndex(commands, (*command.Runner).CheckInTurn)
		}
		// They read the message, which no copy would change.
		return g.withCommands(workcopy.Source{Unstaged: true}, command.Report, func(runner *command.Runner) error {
			return runner.CheckInTurn(commands, nil)
		})
	default:
		var (
			deltas []git.Delta
			err    error
		)
		if slices.ContainsFunc(commands, wantsFiles) {
			deltas, err = g.justChanged()
		}
		if err == nil {
			_, err = g.runInTree(commands, deltas)
		}
		return err
	}
}

// runOnIndex runs commands on a commit whose content git has settled already.
func (g *Gate) runOnIndex(commands []*config.Command, run func(*command.Runner, []*config.Command, []git.Delta) error) error {
	view := &indexView{repo: g.Repo, read: input.ReadStaged}
	if _, err := view.refresh(); err != nil {
		return err
	}
	err := g.withCommands(workcopy.Source{}, command.Report, func(runner *command.Runner) error { return run(runner, commands, view.Deltas) })
	if err != nil {
		return err
	}
	changed, err := view.refresh()
	if len(changed) > 0 {
		return fmt.Errorf("%s changed in the index during %s, too late to be checked and committed", report.List(changed), g.call.Hook)
	}
	return err
}

// justChanged returns the files that the operation before a post- hook has changed.
func (g *Gate) justChanged() ([]git.Delta, error) {
	before := "HEAD^"
	switch args := append(slices.Clone(g.call.Args), ""); g.call.Hook {
	case "post-checkout":
		before = args[0]
	case "post-merge":
		if before = "ORIG_HEAD"; args[0] == "1" { // a squash leaves its change in the index
			return g.Repo.DiffIndex(git.Head)
		}
	case "post-rewrite": // a line for each commit, the old one first
		lines := strings.Split(strings.TrimSpace(string(g.call.Stdin)), "\n")
		before, _, _ = strings.Cut(lines[len(lines)-1], " ")
	default:
	}
	base, err := g.Repo.Objects().Commit(before)
	if err != nil {
		return nil, err
	}
	if base == "" {
		return g.Repo.DiffTree(git.Head)
	}
	return g.Repo.DiffTree(git.Head, base)
}

// refusesRefs reports whether the push is lost whatever its content, and so not worth a test suite's time.
func (g *Gate) refusesRefs() bool {
	return len(g.Report.Failures) > 0 || slices.ContainsFunc(g.Report.Findings, func(f checks.Finding) bool {
		rule := g.Runner.Policy.Rule(f.Rule)
		return f.Severity == checks.Error && rule != nil && rule.Group == checks.GroupPush
	})
}

// runPushCommands runs the pre-push commands on each tip that has new commits. A push with none still gets the commands
// that always run: on a commit that it names, or in the working tree if it only deletes.
func (g *Gate) runPushCommands(nets []input.Net) error {
	commands := g.commandsAt(git.PrePush)
	if len(commands) == 0 {
		return nil
	}
	updates, err := parsePushLines(g.call.Stdin)
	if err != nil || len(updates) == 0 {
		return err
	}
	for i := 0; len(nets) == 0 && i < len(updates); i++ {
		tip, err := g.Repo.Objects().Commit(string(updates[i].after))
		if err != nil {
			return err
		}
		if tip != "" {
			nets = []input.Net{{Tip: tip}}
		}
	}
	if len(nets) == 0 {
		_, err := g.runInTree(commands, nil)
		return err
	}
	for _, net := range nets {
		if err := g.runOnCommit(commands, net, command.Report); err != nil {
			return err
		}
	}
	return nil
}
