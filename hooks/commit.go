package hooks

import (
	"errors"
	"os"
	"slices"

	"jiro/checks"
	"jiro/internal/git"
	"jiro/internal/input"
	"jiro/internal/ticket"
)

func (g *Gate) preCommit(call Call) error {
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
	message, _, err := readMessage(call.Args[0])
	if err != nil {
		return err
	}
	// commit-msg, which runs for a merge, may yet mend the message; under --no-verify the push reads it.
	g.Runner.Policy.Skip = append(g.Runner.Policy.Skip, g.messageRules()...)
	g.Check(checks.Only(staged.Changeset(), checks.Changeset{Changes: []checks.Change{message}}))
	if g.Verdict() != checks.Passed {
		return nil
	}
	return g.runHookCommands()
}

// isSequencer reports whether git itself is replaying a commit, and not a person committing while it is paused.
// `git commit` exports the author; git's own runs of it name their reflog action.
func isSequencer() bool {
	return os.Getenv("GIT_AUTHOR_DATE") == "" || os.Getenv("GIT_REFLOG_ACTION") != ""
}

// forgetSkips keeps the later hooks of a commit from repeating what the first has said.
func (g *Gate) forgetSkips() { g.Report.Skipped = nil }

// messageRules returns the enabled rules that read messages only.
func (g *Gate) messageRules() []checks.RuleID {
	var ids []checks.RuleID
	for _, rule := range g.Runner.Policy.Rules {
		if rule.Group == checks.GroupMessage && g.Runner.Policy.Enabled(rule) {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}

// issueTicket tells the commit's later shims that its content passed, and which of them still have work.
// Without a ticket they only take longer, so failing to write one is not an error.
func (g *Gate) issueTicket(call Call) {
	var idle []git.Hook
	busy := g.Config.CommandHooks()
	if !slices.Contains(busy, git.PrepareCommitMsg) {
		idle = append(idle, git.PrepareCommitMsg)
	}
	if !slices.Contains(busy, git.CommitMsg) && len(g.messageRules()) == 0 {
		idle = append(idle, git.CommitMsg)
	}
	_ = ticket.Issue(g.Repo, call.Caller, idle)
}
