package hooks

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"jiro/checks"
	"jiro/install"
	"jiro/internal/git"
	"jiro/internal/input"
	"jiro/internal/ticket"
)

func (g *Gate) preCommit(call Call) error {
	g.reclaimHooks()
	g.noteMissingShims()
	if err := g.CheckStaged(true); err != nil || g.Verdict() != checks.Passed {
		return err
	}
	g.issueTicket(call)
	return nil
}

// CheckStaged checks the index against HEAD. With fix, the commands' edits are staged before the checks read it,
// and the built-in fixers' are made once the checks have passed.
func (g *Gate) CheckStaged(fix bool) error {
	defer g.abandonFixes()
	if err := g.checkIndex(input.ReadStaged, fix, fix); err != nil || g.Verdict() != checks.Passed {
		return err
	}
	return g.applyFixes(g.Report.Fixes)
}

// CheckAll checks every file in the index, whole. With fix, the commands' edits are staged first.
func (g *Gate) CheckAll(fix bool) error { return g.checkIndex(input.ReadAll, fix, false) }

// prepareCommitMsg is the hook that --no-verify does not skip, and the one that sees a clean merge.
// It checks any commit that pre-commit has not, with none of its commands and no fixers.
func (g *Gate) prepareCommitMsg(call Call) error {
	if len(call.Args) == 0 {
		return errors.New("git gave no message file")
	}
	if ticket.Valid(g.Repo, call.Caller) {
		g.forgetSkips()
		return g.runHookCommands()
	}
	staged, err := input.ReadStaged(g.Repo)
	if err != nil {
		return err
	}
	if staged.Operation.Picking && isSequencer() {
		g.forgetSkips()
		return nil
	}
	g.reclaimHooks()
	for _, c := range g.commandsAt(git.PreCommit) {
		g.Report.Skipped = append(g.Report.Skipped, checks.Skipped{Path: string(c.ID()), Reason: noPreCommit})
	}
	g.Check(checks.Only(staged.Changeset()))
	// A message that an editor has yet to show is left to commit-msg or, under --no-verify, to the push. So are its fixes.
	if !opensEditor() {
		if _, _, err := g.checkMessage(call.Args[0]); err != nil {
			return err
		}
	}
	if g.Verdict() != checks.Passed {
		return nil
	}
	return g.runHookCommands()
}

// noPreCommit is the reason for skipping a command under --no-verify, or in a merge.
const noPreCommit = "pre-commit did not run"

// reclaimHooks puts back the shims that a chained hook has displaced.
func (g *Gate) reclaimHooks() {
	if done, err := install.Reclaim(g.Repo, g.Config); err != nil {
		g.Fail(fmt.Errorf("another tool has replaced jiro's hooks: %w", err))
	} else if done {
		g.note("another tool had taken jiro's place, so jiro installed the hooks again (jiro migrate retires that tool)")
	}
}

// isSequencer reports whether git itself is replaying a commit, and not a person committing while it is paused.
// `git commit` exports the author; git's own runs of it name their reflog action.
func isSequencer() bool {
	return os.Getenv("GIT_AUTHOR_DATE") == "" || os.Getenv("GIT_REFLOG_ACTION") != ""
}

// forgetSkips keeps the later hooks of a commit from repeating what the first has said.
func (g *Gate) forgetSkips() { g.Report.Skipped = nil }

func (g *Gate) hasMessageRules() bool {
	policy := g.Runner.Policy
	return slices.ContainsFunc(policy.Rules, func(rule *checks.Rule) bool { return rule.Group == checks.GroupMessage && policy.Enabled(rule) })
}

// issueTicket tells the commit's later shims that its content passed, and which of them still have work.
// Without a ticket they only take longer, so failing to write one is not an error.
func (g *Gate) issueTicket(call Call) {
	var idle []git.Hook
	busy := g.Config.CommandHooks()
	if !slices.Contains(busy, git.PrepareCommitMsg) {
		idle = append(idle, git.PrepareCommitMsg)
	}
	if !slices.Contains(busy, git.CommitMsg) && !g.hasMessageRules() {
		idle = append(idle, git.CommitMsg)
	}
	_ = ticket.Issue(g.Repo, call.Caller, idle)
}
