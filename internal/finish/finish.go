// Package finish is `jiro gate`: the finish line of a loop, and the record of what passed there.
package finish

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/hooks"
	"jiro/internal/config"
	"jiro/internal/report"
)

// defaultGate is the gate that is meant when none is named. With no gates in the config, it is the rules alone.
const defaultGate = "done"

// prideFiles is how many changed files call for the pride check.
const prideFiles = 3

// PrideCheck returns the review questions that follow a larger change.
func PrideCheck() []string {
	return []string{
		"Pride check. These don't block; answer them before you call it done:",
		"  1. Would a senior engineer respect this change?",
		"  2. Does the code explain itself?",
		"  3. Are the edge cases handled?",
		"  4. Is this the simplest solution that is right?",
		"  5. Is the codebase better than you found it?",
		"  6. Would you put your name on it?",
	}
}

// Steps returns the gates to run for a name, which may be empty.
func Steps(cfg *config.Config, name string) ([]string, error) {
	names := slices.Sorted(maps.Keys(cfg.Gates))
	switch name = strings.ToLower(name); {
	case len(names) == 0 && (name == "" || name == defaultGate):
		return nil, nil
	case name != "":
		return cfg.Pipeline(name)
	case len(names) == 1:
		return names, nil
	case slices.Contains(names, defaultGate):
		return cfg.Pipeline(defaultGate)
	default:
		return nil, fmt.Errorf("name a gate: %s", strings.Join(names, ", "))
	}
}

// Run checks all work since a commit, or since the upstream branch if that is empty, and then takes the steps as far as
// the first that blocks. It reports whether the work is large enough for the pride check.
func Run(gate *hooks.Gate, steps []string, since string) (large bool, err error) {
	work, record, err := checkWork(gate, since)
	if err != nil {
		return false, err
	}
	if work.unbounded && since == "" {
		note(gate, "no upstream branch, so all history counts as work (see --since)")
	}
	return len(work.net) >= prideFiles, takeSteps(gate, steps, work.files(), record)
}

// checkWork runs the rules, and returns a record of the content that they read. Its snapshot is gone before any
// command starts, so that interrupting a long test leaves nothing behind.
func checkWork(gate *hooks.Gate, since string) (*work, Record, error) {
	snapshot, err := gate.Repo.Snapshot()
	if err != nil {
		return nil, Record{}, err
	}
	defer snapshot.Close()
	work, err := readWork(snapshot, since)
	if err != nil {
		return nil, Record{}, err
	}
	gate.Check(work.input(snapshot))
	if len(work.staged) > 0 {
		checkStaged(gate, work.stagedInput(snapshot))
	}
	changes, err := snapshot.Differences(work.head)
	return work, Record{Head: work.head, Changes: changes}, err
}

// checkStaged says which findings are about the index, since whoever opens the file won't see them.
func checkStaged(gate *hooks.Gate, staged checks.Input) {
	result := gate.Runner.Run(staged)
	for i := range result.Findings {
		result.Findings[i].Hint = "this is in the staged version, and not on disk: git add the file as it is now"
	}
	result.Skipped = nil // the working tree's versions have been named
	gate.Report.Add(result)
}

func takeSteps(gate *hooks.Gate, steps, files []string, record Record) error {
	var err error
	for _, name := range steps {
		if gate.Verdict() != checks.Passed || err != nil {
			break
		}
		if len(steps) > 1 {
			gate.Report.Refusal = "stopped at gate " + name
		}
		err = takeStep(gate, gate.Config.Gates[name], files, &record)
	}
	if len(record.Passed)+len(record.Failed) > 0 {
		err = errors.Join(err, keep(gate, record))
	}
	return err
}

func takeStep(gate *hooks.Gate, step config.Gate, files []string, record *Record) error {
	// A command that an earlier step has passed would only pass again.
	names := slices.DeleteFunc(slices.Clone(step.Commands), func(id checks.RuleID) bool { return slices.Contains(record.Passed, id) })
	if len(names) > 0 {
		passed, err := gate.RunInWorktree(names, files)
		record.Passed = append(record.Passed, passed...)
		if err != nil || gate.Verdict() != checks.Passed {
			record.Failed = slices.DeleteFunc(names, func(id checks.RuleID) bool { return slices.Contains(passed, id) })
			return err
		}
	}
	if step.Review == "" {
		return nil
	}
	findings, err := readReview(gate.Repo.Root, step.Review)
	gate.Report.Findings = append(gate.Report.Findings, findings...)
	gate.Report.Rules = append(slices.Clip(gate.Report.Rules), &Review)
	return err
}

// keep saves the record, unless the content changed while the commands ran: then nobody knows which they saw.
func keep(gate *hooks.Gate, record Record) error {
	after, err := gate.Repo.Snapshot()
	if err != nil {
		return err
	}
	defer after.Close()
	changed, err := record.changedIn(after, gate.Config)
	if err != nil {
		return err
	}
	if len(changed) > 0 {
		note(gate, report.List(changed)+" changed while the commands ran, so no pass is recorded: run the gate again, or have git ignore what they write")
		record.Passed = nil
	}
	return save(gate.Repo, record)
}

func note(gate *hooks.Gate, text string) { gate.Report.Notes = append(gate.Report.Notes, text) }
