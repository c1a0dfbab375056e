package shortcuts

import (
	"bytes"
	"slices"
	"sync"

	"jiro/checks"
	"jiro/internal/lex"
)

// DebugPrint finds prints that were added to watch the code run.
var DebugPrint = checks.Rule{
	ID: "debug-print", Group: checks.GroupShortcuts, Severity: checks.Warning, Scope: checks.Sources, Applies: mayBeProgram,
	Summary: "Remove the prints that you debugged with",
	Why: "Prints added to watch the code run end up in its users' output, sometimes with their data. This rule finds prints shaped " +
		`for debugging, such as "DEBUG" or "got here", and three or more new prints in library code. ` +
		"Scripts, examples, the output of command-line programs, and prints behind a debug or verbose switch pass.",
	Bad:   checks.Example{Path: "cart.py", Text: "def total(cart):\n    print(\"DEBUG\", cart)\n    return sum(cart)\n"},
	Good:  checks.Example{Path: "cart.py", Text: "def total(cart):\n    log.debug(\"adding up %s\", cart)\n    return sum(cart)\n"},
	Check: checkPrints,
}

const (
	// severalPrints is how many new plain prints make a finding.
	severalPrints = 3
	// youngFile is the number of lines up to which a file with no history is taken to be new.
	youngFile = 80
)

// printSign is what a print shows of having been written to debug. The plainer the sign, the less excuses it.
type printSign uint8

const (
	unsigned printSign = iota
	shaped             // it labels a value with its name, as output may too
	hinted             // it is a dump, or its text is a scribble such as ">>>"
	marked             // its text or its comment says so: "DEBUG", "got here"
)

func (c *code) signOf(call printCall, isTest bool) printSign {
	switch sign := c.signInText(call, isTest); {
	case sign == marked || c.isNotedAsDebug(call):
		return marked
	case sign == hinted || call.use == forDumps:
		return hinted
	case call.use == forValues || c.labelsItself(call) || c.flagsValue(call):
		return shaped
	default:
		return unsigned
	}
}

func checkPrints(p *checks.Pass) {
	if !mayPrint(languageOf(p), p.Text) || isScript(p.Path, p.Text) {
		return
	}
	c := codeOf(p)
	calls := c.prints()
	if len(calls) == 0 {
		return
	}
	isTest := isTestPath(p.Path)
	// These search the whole file many times.
	isProgram := sync.OnceValue(func() bool { return c.isProgram(p.Path) })
	isEntryPoint := sync.OnceValue(c.hasMain)
	isSample := sync.OnceValue(func() bool { return c.isTestInput(p.Path) })
	// A logger of the file's own has a print for each level.
	hasLevels := sync.OnceValue(func() bool {
		return slices.ContainsFunc(calls, func(call printCall) bool { return list("|info|warn|warning|").has(c.levelOf(call)) })
	})
	// Where marks set off the steps of a run, they are the file's style, and no longer make a captioned line stand out.
	hasSteps := sync.OnceValue(func() bool { return slices.ContainsFunc(calls, c.announcesStep) })
	var plain []printCall
	messages := 0
	for _, call := range calls {
		sign := c.signOf(call, isTest)
		if sign == hinted && call.use < forValues && (c.caption(call) != nil && hasSteps() || c.is(lex.C) && isEntryPoint()) {
			sign = shaped
		}
		// Tests and programs have things to show, and alerts have things to say.
		mayBeOutput := call.use == forAlerts || isTest && call.use != forValues
		switch {
		case sign <= shaped && (mayBeOutput || isProgram() || isSample()), sign < marked && isTest && c.isBoundToThrow(call):
		case c.isDeliberate(call, sign), sign < marked && (c.precedesFailure(call) || c.isOwnOutput(call, sign)):
		case sign == marked && c.levelOf(call) == "debug" && hasLevels(), isTest && c.isCaptured(call), isSample() && isEntryPoint():
		case sign > unsigned:
			p.Report(checks.Diagnostic{Span: call.Span, Message: "this print looks left over from debugging", Hint: "remove it, or use a logger"})
		case c.isMessage(call):
			messages++
		case !c.is(lex.PHP | lex.Shell):
			plain = append(plain, call)
		}
	}
	// With no history, nothing says that a print is new. Those that a grown library has kept are mostly its output,
	// and a file that prints outside any function is a script.
	atTop := func(call printCall) bool { return c.is(lex.Python|lex.JavaScript) && c.runsOnLoad(call) }
	if p.Change.Status == checks.Present && (bytes.Count(p.Text, []byte("\n")) > youngFile || slices.ContainsFunc(plain, atTop)) {
		return
	}
	// Where a good part of the prints address the user, the file is an interface and the rest do too.
	if 2*messages < len(plain) && hasSeveralNew(p, calls, plain) {
		for _, call := range plain {
			p.Report(checks.Diagnostic{Span: call.Span, Message: "one of several new prints in library code", Hint: "remove them, or use a logger"})
		}
	}
}

// hasSeveralNew reports whether enough of the plain prints are in no earlier version of the file. It also holds for an
// earlier version itself, so that the runner has its prints to subtract, here or in the file that they moved to.
func hasSeveralNew(p *checks.Pass, all, plain []printCall) bool {
	if p.Earlier() {
		return true
	}
	had, total := map[string]int{}, 0
	for _, version := range p.Change.Before {
		text, err := checks.ReadText(version)
		if err != nil {
			continue // the runner reports it
		}
		if lexed := lex.Lex(p.Path, text); lexed != nil {
			for _, call := range newCode(lexed, text).prints() {
				had[string(proseOf(call.Of(text)))]++
				total += call.weight()
			}
		}
	}
	fresh := 0
	for _, call := range plain {
		key := string(proseOf(call.Of(p.Text)))
		if had[key]--; had[key] < 0 {
			fresh++
		}
	}
	// Rewording prints adds none.
	added := -total
	for _, call := range all {
		added += call.weight()
	}
	return min(fresh, added) >= severalPrints
}

// weight is what a call adds to the count of a file's prints.
func (call printCall) weight() int {
	if call.use == forAlerts {
		return 0
	}
	return 1
}
