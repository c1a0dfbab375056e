package hooks

import (
	"fmt"
	"io"
	"os"
	"slices"

	"jiro/checks"
	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/input"
	"jiro/internal/journal"
	"jiro/internal/report"
)

// Call is git's call of a hook.
type Call struct {
	Hook  git.Hook
	Args  []string
	Stdin []byte
	// Caller is the id of the git process, as the shim saw it.
	Caller string
	// Earlier is the path of the hook that the shim runs next, if there is one.
	Earlier string
}

// Run does a hook's work. It writes only to stderr, as git expects of hooks.
func Run(call Call, stderr io.Writer) (checks.Verdict, error) {
	if !slices.Contains(git.ClientHooks(), call.Hook) && call.Hook != git.PreReceive {
		return checks.Failed, fmt.Errorf("unknown hook %q", call.Hook)
	}
	gate, err := open(call.Hook, stderr)
	if err != nil {
		return checks.Failed, err
	}
	gate.call, gate.parent, gate.Report.Refusal = call, os.Getppid(), "commit refused"
	switch call.Hook {
	case git.PreCommit:
		err = gate.preCommit(call)
	case git.PrepareCommitMsg:
		err = gate.prepareCommitMsg(call)
	case git.CommitMsg:
		err = gate.commitMsg(call)
	case git.PrePush:
		gate.Report.Refusal = "push refused"
		err = gate.prePush(call)
	case git.PreReceive:
		gate.Report.Refusal = "push refused"
		err = gate.preReceive(call)
	default:
		gate.Report.Refusal = string(call.Hook) + " failed"
		err = gate.runHookCommands()
	}
	gate.Fail(err)
	gate.log(call.Hook)
	return gate.Conclude(stderr, report.Text), nil
}

func (g *Gate) prePush(call Call) error {
	g.reclaimHooks()
	g.noteMissingShims()
	err := g.checkOutgoing(call, func(nets []input.Net) error {
		if g.refusesRefs() { // no test suite can change that
			return nil
		}
		return g.runPushCommands(nets)
	})
	if err != nil || g.Verdict() != checks.Passed {
		return err
	}
	return g.uploadLFS(call)
}

func open(hook git.Hook, stderr io.Writer) (*Gate, error) {
	if hook == git.PreReceive {
		return openServer(stderr)
	}
	repo, err := git.ForHook()
	if err != nil {
		return nil, err
	}
	cfg, err := config.Load(repo.Root)
	if err != nil {
		return nil, err
	}
	gate := NewGate(repo, cfg, stderr)
	return gate, gate.HonourSkip()
}

// log records what the hook blocked, fixed and skipped. A log that can't be written is no reason to block.
func (g *Gate) log(hook git.Hook) {
	var entries []journal.Entry
	for _, f := range g.Report.Findings {
		if f.Severity == checks.Error {
			entry := journal.Entry{Action: journal.Blocked, Rule: f.Rule, Path: f.Path, Commit: f.Commit, Message: f.Message}
			if !f.Placeless {
				entry.Line = f.Line
			}
			entries = append(entries, entry)
		}
	}
	for _, fix := range g.applied {
		entries = append(entries, journal.Entry{Action: journal.Fixed, Rule: fix.Rule, Path: fix.Path, Message: fix.Message})
	}
	for _, skip := range g.Report.Skipped {
		entry := journal.Entry{Action: journal.Skipped, Path: skip.Path, Message: skip.Reason}
		if skip.Reason == SkipVariable || skip.Reason == noPreCommit {
			entry.Rule, entry.Path = checks.RuleID(skip.Path), ""
		}
		entries = append(entries, entry)
	}
	for _, failure := range g.Report.Failures {
		entries = append(entries, journal.Entry{Action: journal.Failed, Message: failure.Error()})
	}
	if err := journal.Append(g.Repo.StateDir(), string(hook), entries...); err != nil {
		g.note("could not write the log:", err.Error())
	}
}
