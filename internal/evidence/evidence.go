// Package evidence is `jiro evidence`: it checks a completion report for hedges, gaps and claims that no gate backs.
package evidence

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"jiro/checks"
	"jiro/checks/message"
	"jiro/internal/config"
	"jiro/internal/failure"
	"jiro/internal/finish"
	"jiro/internal/report"
	"jiro/internal/source"
)

const group checks.Group = "evidence"

// Missing finds the criteria that a report does not answer.
var Missing = checks.Rule{
	ID: "evidence-missing", Group: group, Severity: checks.Error, Scope: checks.Messages,
	Summary: "Answer each criterion with a path, a command or its output",
	Why: "A report is worth what its reader can check. `jiro evidence` looks for six criteria, each with something concrete, " +
		"and for three behaviours that the tests don't cover. `jiro evidence --template` prints the form.",
	Check: checkCriteria,
}

// Unverified finds a claim that the tests pass which no gate's record backs. Runner gives it its check.
var Unverified = checks.Rule{
	ID: "evidence-unverified", Group: group, Severity: checks.Error, Scope: checks.Messages,
	Summary: "Run jiro gate on the final content before you say that the tests pass",
	Why: "`jiro gate` records which commands passed on which exact content. `jiro evidence` accepts that the tests pass only if " +
		"a test command passed on the files as they are now, and none failed. Committing, and writing the report itself, change nothing.",
}

// Runner returns a runner for reports, which it takes as messages. It asks for the standing only if one claims a pass.
func Runner(cfg *config.Config, standing func() (finish.Standing, error)) *checks.Runner {
	hedging, unverified := message.Hedging, Unverified
	hedging.Severity = checks.Error // it is off by default for commit messages only
	unverified.Check = func(p *checks.Pass) {
		claim, made := claimOfPass(p.Text)
		if !made {
			return
		}
		if known, err := standing(); err != nil {
			p.Fail(err)
		} else if fault, hint := verify(cfg, known); fault != "" {
			p.Report(checks.Diagnostic{Span: claim, Message: fault, Hint: hint, Details: failure.PhantomVerification.Details()})
		}
	}
	return &checks.Runner{Policy: &checks.Policy{Rules: []*checks.Rule{&hedging, &Missing, &unverified}}}
}

// Input returns a report as its Runner reads it. Its jiro:allow comments are disarmed: whoever writes a report must
// not also be the one who waives its findings.
func Input(name string, raw []byte) (checks.Input, error) {
	text, err := source.Decode(raw)
	change := checks.Message(bytes.ReplaceAll(text, []byte("jiro:allow"), []byte("jiro allow")))
	change.Name = name
	return checks.Only(checks.Changeset{Changes: []checks.Change{change}}), err
}

func checkCriteria(p *checks.Pass) {
	found := sections(p.Text)
	for _, c := range criteria {
		d := checks.Diagnostic{Hint: c.ask, Details: c.mode.Details()}
		switch s := found[c]; {
		case s == nil:
			d.Message, d.Hint = fmt.Sprintf("the report has no section %q", c.title), c.ask+"; the form is at: jiro evidence --template"
		case c == &untested && s.items() < wantedGaps:
			d.Span, d.Message = s.label, fmt.Sprintf("%q lists %d of %d behaviours", c.title, s.items(), wantedGaps)
		case c != &untested && !s.isConcrete():
			d.Span, d.Message = s.label, fmt.Sprintf("%q has no path, command or output", c.title)
		default:
			continue
		}
		p.Report(d)
	}
}

var passClaim = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(` ((?:tests?|specs?|suite)(?: (?:all|now|still|are|is|were|sont|tous))* (?:pass(?:es|ed|ing|ent)?|green|succeed(?:ed)?|verts|au vert|reussissent)|\d+ passed) `)
})

// claimOfPass returns where a report first says that the tests pass: by answering that criterion, or in so many words.
func claimOfPass(text []byte) (checks.Span, bool) {
	if s := sections(text)[&testsPass]; s != nil {
		return s.label, len(bytes.TrimSpace(s.body)) > 0
	}
	for sentence := range message.Sentences(text) {
		if at := passClaim().FindStringSubmatchIndex(sentence.Text); at != nil {
			return sentence.Span(at[2], at[3]), true
		}
	}
	return checks.Span{}, false
}

// verify returns why the standing does not show that the tests pass, and what to do, or nothing if it does.
func verify(cfg *config.Config, standing finish.Standing) (fault, hint string) {
	tests := testCommands(cfg)
	isTest := func(id checks.RuleID) bool { return slices.Contains(tests, id) }
	switch failed := slices.IndexFunc(standing.Failed, isTest); {
	case len(tests) == 0:
		return "no gate runs the tests, so nothing shows that they pass", "add a [[command]] for them to a [gate.done] in " + config.Name + ", then run: jiro gate done"
	case failed >= 0:
		return fmt.Sprintf("the command %q did not pass on this content", standing.Failed[failed]), "fix what it reports, and run jiro gate again"
	case slices.ContainsFunc(standing.Passed, isTest):
		return "", ""
	case len(standing.Changed) > 0:
		return "the content has changed since a gate last ran: " + report.List(standing.Changed), "run jiro gate again"
	default:
		return fmt.Sprintf("no gate has seen the command %q pass on this content", tests[0]), "run jiro gate"
	}
}

// testCommands returns the gates' commands that say "test" or "spec" in their name or text. If none does, it returns
// all but those named as linters and formatters, since `make check` may well be the tests.
func testCommands(cfg *config.Config) []checks.RuleID {
	mentions := func(text string, cues ...string) bool {
		text = strings.NewReplacer("latest", "", "inspect", "").Replace(strings.ToLower(text))
		return slices.ContainsFunc(cues, func(cue string) bool { return strings.Contains(text, cue) })
	}
	var named, possible []checks.RuleID
	for _, gate := range cfg.Gates {
		for _, id := range gate.Commands {
			switch command := cfg.Command(id); {
			case mentions(command.Name, "test"):
				named = append(named, id)
			case command.Fix || mentions(command.Name, "lint", "format", "fmt", "vet", "type", "style"):
			case mentions(command.Name+" "+command.Run, "test", "spec", "jest"):
				named = append(named, id)
			default:
				possible = append(possible, id)
			}
		}
	}
	if len(named) == 0 {
		named = possible
	}
	slices.Sort(named)
	return named
}
