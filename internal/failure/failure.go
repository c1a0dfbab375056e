// Package failure names the seven ways in which unattended work goes wrong, and what answers each.
package failure

import (
	"slices"
	"strings"
)

// Mode is a failure mode, by the name that `jiro explain` takes.
type Mode string

// The failure modes.
const (
	ShortcutSpiral      Mode = "shortcut-spiral"
	ConfidenceMirage    Mode = "confidence-mirage"
	GoodEnoughPlateau   Mode = "good-enough-plateau"
	TunnelVision        Mode = "tunnel-vision"
	PhantomVerification Mode = "phantom-verification"
	DeferredDebt        Mode = "deferred-debt"
	HollowReport        Mode = "hollow-report"
)

// Description is all that there is to say of a mode.
type Description struct {
	Mode    Mode
	Summary string // what the worker does
	Sign    string // how it shows
	Answer  string // the rules and gates that answer it
	Limit   string // what none of them can tell
}

var descriptions = [...]Description{
	{
		ShortcutSpiral, "skips review",
		"The first version that runs is handed in, and each check that objects is bypassed.",
		"`jiro guard` keeps the hooks on. `jiro gate` runs whatever was skipped, and a gate with `review` blocks until a reviewer's findings are resolved.",
		"No rule can tell whether the author read the change again. The pride check only asks.",
	},
	{
		ConfidenceMirage, "asserts without checking",
		`"This should work" and "I am confident" stand where a command's output belongs.`,
		"The rule `hedging`, in commit messages and in `jiro evidence`. `jiro gate` ends a loop on an exit code, never on a claim.",
		"No rule can catch a false statement made with no hedge, except that the tests pass.",
	},
	{
		GoodEnoughPlateau, "stops unpolished",
		"The code works, and its debug prints, dead code and empty error handlers are still there.",
		"The rules `debug-leftover`, `debug-print`, `commented-code` and `swallowed-error`. `jiro gate --strict` lets their warnings block.",
		"No rule or gate can judge a design or a name. That takes a reviewer.",
	},
	{
		TunnelVision, "breaks its neighbours",
		"The changed function is right, and its callers no longer are.",
		"A gate whose commands run the whole suite. `jiro evidence` asks what shows that there are no regressions.",
		"No rule or gate can see a break in code that has no test.",
	},
	{
		PhantomVerification, "claims unrun tests",
		"The report says that the tests pass. They ran before the last edit, or never.",
		"`jiro evidence` holds the claim to what `jiro gate` recorded for the present content. The rules `trivial-test` and `focused-test` catch tests that pass by doing nothing.",
		"No rule can tell whether the tests exercise the change.",
	},
	{
		DeferredDebt, "commits TODOs",
		"A comment promises the rest of the work, and nobody comes back to it.",
		"The rules `todo-later` and `elided-code` in code, and `hedging` in messages and reports.",
		"No rule can find work that was left out with no mark.",
	},
	{
		HollowReport, "gives no evidence",
		`The report says "done", with no path, command or output that a reader could check.`,
		"`jiro evidence` asks for something concrete under each of six criteria, and for three behaviours that the tests don't cover.",
		"No rule can tell whether what is cited supports the claim.",
	},
}

// All returns the description of every mode.
func All() []Description { return descriptions[:] }

// Find returns the mode that a name stands for, in any case and with spaces or hyphens.
func Find(name string) (Description, bool) {
	mode := Mode(strings.Join(strings.Fields(strings.ToLower(name)), "-"))
	i := slices.IndexFunc(descriptions[:], func(d Description) bool { return d.Mode == mode })
	return descriptions[max(i, 0)], i >= 0
}

// Name returns the mode as prose has it: "good-enough plateau".
func (m Mode) Name() string {
	last := strings.LastIndexByte(string(m), '-')
	return string(m[:last] + " " + m[last+1:])
}

// Details returns the lines by which a finding names the mode.
func (m Mode) Details() []string {
	return []string{"failure mode: " + m.Name() + " (jiro explain " + string(m) + ")"}
}
