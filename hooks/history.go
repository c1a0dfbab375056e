package hooks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"jiro/checks"
	"jiro/internal/background"
	"jiro/internal/command"
	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/input"
	"jiro/internal/report"
)

// CheckRange checks the commits of "A..B", as a push of them would be, and runs the commands of pre-commit and pre-push
// on the last. With fix, their edits go into the working files.
func (g *Gate) CheckRange(spec string, fix bool) error {
	history, err := input.ParseRange(g.Repo, spec)
	if err != nil {
		return err
	}
	commands := g.commandsAt(git.PreCommit, git.PrePush)
	var run func([]input.Net) error
	if len(commands) > 0 {
		run = func(nets []input.Net) error { return g.runOnRange(commands, nets, fix) }
	}
	commits, err := g.checkHistory(history, run)
	if commits == 0 && err == nil && len(g.Report.Failures) == 0 {
		g.note("there are no commits in", spec)
	}
	return err
}

func (g *Gate) runOnRange(commands []*config.Command, nets []input.Net, fix bool) error {
	if len(nets) == 0 {
		return nil
	}
	edits := command.Report
	if fix {
		if head, err := g.Repo.Objects().Commit(string(git.Head)); err != nil || head != nets[0].Tip || g.Repo.Root == "" {
			return cmp.Or(err, errors.New("--fix edits the working files, so the range must end at the commit that is checked out"))
		}
		edits = command.Offer
	}
	return g.runOnCommit(commands, nets[0], edits)
}

// checkHistory reads each commit for secrets and its message, and the net changes for the rest.
// Meanwhile it gives the net changes to commands, if that is set. It returns how many commits it read.
func (g *Gate) checkHistory(history input.History, commands func([]input.Net) error) (commits int64, err error) {
	if commands == nil && !g.Runner.Policy.ReadsNetChange() {
		history.Nets = nil
	}
	history.Read = new(atomic.Int64)
	nets := background.Start(func() ([]input.Net, error) { return history.NetChanges(g.Repo) })
	results := make(chan checks.Result)
	go func() { results <- g.Runner.Run(history.Input(g.Repo, nets)) }()
	if all, netsErr := nets(); netsErr == nil && commands != nil { // the input reports that error
		err = commands(all)
	}
	stop := report.ShowProgress(g.Stderr, func() string { return fmt.Sprintf("read %d commits", history.Read.Load()) })
	result := <-results
	stop()

	// Branches that share new commits share their findings.
	result.Findings = slices.CompactFunc(result.Findings, func(a, b checks.Finding) bool {
		return a.Path != checks.MessagePath && a.Path == b.Path && a.Line == b.Line && a.Column == b.Column &&
			a.Rule == b.Rule && a.Message == b.Message && a.Hint == b.Hint && a.Excerpt == b.Excerpt && a.Fingerprint == b.Fingerprint
	})
	g.Report.Add(result)
	return history.Read.Load(), err
}
