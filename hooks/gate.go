// Package hooks is what each git hook does: build the input, run the rules, apply the fixes, and say how it went.
// `jiro check` goes through the same Gate.
package hooks

import (
	"fmt"
	"io"
	"os"
	"strings"

	"jiro/checks"
	"jiro/internal/config"
	"jiro/internal/git"
	"jiro/internal/report"
)

// SkipVariable names rules or groups to leave out, once.
const SkipVariable = "JIRO_SKIP"

// Gate is one run of the checks. Its methods add to its Report.
type Gate struct {
	Repo   *git.Repo // nil for files outside any repository
	Config *config.Config
	Runner *checks.Runner
	Report report.Report
	// Stderr takes progress.
	Stderr io.Writer

	restage *git.Restage // started ahead of the fixes, if they are likely
	applied []checks.Fix // the fixes that were made
	call    Call         // zero outside a hook
	parent  int          // the process that started the hook
}

// NewGate returns a gate with the config's policy.
func NewGate(repo *git.Repo, cfg *config.Config, stderr io.Writer) *Gate {
	gate := &Gate{Repo: repo, Config: cfg, Runner: cfg.Runner(), Stderr: stderr}
	gate.Report.Rules = gate.Runner.Policy.Rules
	return gate
}

// HonourSkip leaves out the rules that the environment names, and says so.
func (g *Gate) HonourSkip() error {
	policy := g.Runner.Policy
	policy.Skip = checks.ParseRuleIDs(os.Getenv(SkipVariable))
	if err := policy.Known(policy.Skip...); err != nil {
		return fmt.Errorf("%s: %w", SkipVariable, err)
	}
	for _, id := range policy.Skip {
		g.Report.Skipped = append(g.Report.Skipped, checks.Skipped{Path: string(id), Reason: SkipVariable})
	}
	return nil
}

// Only narrows the run to some rules or groups, and names those among them that the config turns off.
func (g *Gate) Only(ids []checks.RuleID) error {
	policy := g.Runner.Policy
	if err := policy.Known(ids...); err != nil {
		return fmt.Errorf("--only: %w", err)
	}
	policy.Only = ids
	for _, id := range ids {
		if rule := policy.Rule(id); rule != nil && policy.Severity(rule) == checks.Off {
			g.Report.Skipped = append(g.Report.Skipped, checks.Skipped{Path: string(id), Reason: "off in " + config.Name})
		}
	}
	return nil
}

// Check runs the built-in rules and the patterns over an input.
func (g *Gate) Check(in checks.Input) { g.Report.Add(g.Runner.Run(in)) }

// Verdict judges the run so far.
func (g *Gate) Verdict() checks.Verdict { return g.Report.Verdict(g.Report.Strict) }

// Fail records an error, if there is one, as a reason why the run could not check.
func (g *Gate) Fail(err error) {
	if err != nil {
		g.Report.Failures = append(g.Report.Failures, err)
	}
}

func (g *Gate) note(parts ...string) {
	g.Report.Notes = append(g.Report.Notes, strings.Join(parts, " "))
}

// Conclude writes the report to out, and the failures to Stderr.
func (g *Gate) Conclude(out io.Writer, format report.Format) checks.Verdict {
	g.Report.Sort()
	report.WriteErrors(g.Stderr, g.Report.Failures...)
	if err := g.Report.Write(out, format); err != nil {
		report.WriteErrors(g.Stderr, err)
		return checks.Failed
	}
	return g.Verdict()
}
