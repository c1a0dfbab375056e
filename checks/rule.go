// Package checks holds the core types and the parallel runner. It knows nothing of git, and prints nothing.
// The rules live in its sub-packages, one per group, and are listed in checks/catalog.
package checks

import (
	"strings"

	"jiro/internal/nearest"
)

// RuleID names a rule. Where users select rules, it may also name a Group.
type RuleID string

// Group is a family of rules.
type Group string

// The groups.
const (
	GroupContent   Group = "content"
	GroupSecrets   Group = "secrets"
	GroupShortcuts Group = "shortcuts"
	GroupRepo      Group = "repo"
	GroupMessage   Group = "message"
	GroupPush      Group = "push"
	GroupPatterns  Group = "patterns"
	GroupCommands  Group = "commands"
)

// Groups returns every group, in the order that listings use.
func Groups() []Group {
	return []Group{GroupContent, GroupSecrets, GroupShortcuts, GroupRepo, GroupMessage, GroupPush, GroupPatterns, GroupCommands}
}

// Severity says what a finding does to a commit or push.
type Severity string

// The severities. Only errors block, unless the run is strict.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Off     Severity = "off"
)

// ParseSeverity reads a severity as users write it, in any case.
func ParseSeverity(text string) (Severity, error) {
	switch severity := Severity(strings.ToLower(text)); severity {
	case Error, Warning, Off:
		return severity, nil
	default:
		return "", nearest.Unknown("severity", Severity(text), []Severity{Error, Warning, Off})
	}
}

// Scope is the set of things that a rule reads.
type Scope uint8

// The scopes.
const (
	// Posts are the files that count as posts. Pass.Post is set.
	Posts Scope = 1 << iota
	// Sources are text files that people wrote: not generated, not vendored, and no larger than MaxWhole.
	Sources
	// Texts are all text files. One larger than MaxWhole comes as a series of overlapping windows.
	Texts
	// Entries are all files, binaries too, for rules that judge a name or a size. Pass.Text is not to be read.
	Entries
	// Messages are commit messages.
	Messages
	// Refs are the ref updates of a push. Pass.Change.Ref is set.
	Refs
)

// Rule is a check as a plain value. The same value feeds the runner, `jiro rules`, `jiro explain`, SARIF and the manual.
type Rule struct {
	ID       RuleID
	Group    Group
	Severity Severity // by default
	Summary  string   // one line, as an instruction: "Write in the active voice"
	Why      string   // a paragraph: why the rule exists, and what it leaves alone
	Bad      Example
	Good     Example

	Scope Scope
	// Applies narrows the scope by path. Nil means every path.
	Applies func(path string) bool
	// EveryCommit has the rule read each commit of a range, where other rules judge only the net change.
	EveryCommit bool
	// Fixer marks a rule that only ever edits, and so runs only when edits are wanted.
	Fixer bool
	// Last has the rule run after the others, so that it can ask what they found.
	Last bool
	// Check reports what it finds through the pass. It is nil for a command, which package hooks runs.
	Check func(*Pass)
}

// Example is a file or message that shows a rule at work. Tests run every example that has a path.
type Example struct {
	Path string // MessagePath for a commit message; empty for what no single file can show
	Text string
}

// Is reports whether name is the rule's id or its group.
func (r *Rule) Is(name RuleID) bool { return name == r.ID || name == RuleID(r.Group) }

// ParseRuleIDs splits a list of rules or groups on commas and spaces.
func ParseRuleIDs(list string) []RuleID {
	var ids []RuleID
	for id := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(list, ",", " "))) {
		ids = append(ids, RuleID(id))
	}
	return ids
}
