package checks

import (
	"slices"
	"strings"

	"jiro/internal/glob"
	"jiro/internal/nearest"
)

// Policy decides which rules run where, and how hard. Every kind of rule goes through it, commands and fixers too.
type Policy struct {
	Rules      []*Rule             // every known rule, on or off
	Severities map[RuleID]Severity // by rule or group
	Ignores    []Ignore
	Only       []RuleID // if not empty, just these rules or groups
	Skip       []RuleID // rules or groups left out this once
}

// Ignore is an [[ignore]] entry. It lets past the findings that meet all of the conditions that it sets.
type Ignore struct {
	Paths        glob.Set `toml:"paths" doc:"Files, folders or full ref names. Default: all."`
	Rules        []RuleID `toml:"rules" doc:"Rules or groups. Default: all."`
	Fingerprints []string `toml:"fingerprints" doc:"Fingerprints of secrets, as findings show them."`
	Reason       string   `toml:"reason" doc:"Why, for the next reader."`
}

// Rule returns the rule with the given id, or nil.
func (p *Policy) Rule(id RuleID) *Rule {
	if i := slices.IndexFunc(p.Rules, func(r *Rule) bool { return r.ID == id }); i >= 0 {
		return p.Rules[i]
	}
	return nil
}

// Known returns an error, with the nearest valid name, if any of names is neither a rule nor a group.
func (p *Policy) Known(names ...RuleID) error {
	for _, name := range names {
		if p.Rule(name) != nil || slices.Contains(Groups(), Group(name)) {
			continue
		}
		var valid []RuleID
		for _, rule := range p.Rules {
			valid = append(valid, rule.ID)
		}
		for _, group := range Groups() {
			valid = append(valid, RuleID(group))
		}
		return nearest.Unknown("rule", name, valid)
	}
	return nil
}

// Severity returns the rule's severity under the config. A rule that is off by default comes on when Only names it.
func (p *Policy) Severity(rule *Rule) Severity {
	if severity, set := p.configured(rule); set {
		return severity
	}
	if rule.Severity == Off && slices.ContainsFunc(p.Only, func(name RuleID) bool { return name == rule.ID }) {
		return Error
	}
	return rule.Severity
}

func (p *Policy) configured(rule *Rule) (Severity, bool) {
	if severity, set := p.Severities[rule.ID]; set {
		return severity, true
	}
	severity, set := p.Severities[RuleID(rule.Group)]
	return severity, set
}

// Enabled reports whether the rule runs at all.
func (p *Policy) Enabled(rule *Rule) bool {
	return p.Severity(rule) != Off &&
		(len(p.Only) == 0 || slices.ContainsFunc(p.Only, rule.Is)) &&
		!slices.ContainsFunc(p.Skip, rule.Is)
}

// ReadsNetChange reports whether any enabled rule judges a range by its sum.
func (p *Policy) ReadsNetChange() bool {
	return slices.ContainsFunc(p.Rules, func(rule *Rule) bool {
		return rule.Check != nil && rule.Scope&^(Messages|Refs) != 0 && !rule.EveryCommit && p.Enabled(rule)
	})
}

// Ignored reports whether an [[ignore]] entry covers the rule at path. With no fingerprint, only entries that list none do.
func (p *Policy) Ignored(rule *Rule, path, fingerprint string) bool {
	return slices.ContainsFunc(p.Ignores, func(entry Ignore) bool {
		return (len(entry.Rules) == 0 || slices.ContainsFunc(entry.Rules, rule.Is)) &&
			(len(entry.Fingerprints) == 0 || slices.Contains(entry.Fingerprints, fingerprint)) &&
			(len(entry.Paths) == 0 || entry.covers(rule, path))
	})
}

// covers matches the entry's paths. A ref counts only under a glob that starts with "refs/":
// ignoring the folder "release" must not leave the branch release/1.0 unguarded.
func (i Ignore) covers(rule *Rule, path string) bool {
	return slices.ContainsFunc(i.Paths, func(pattern glob.Pattern) bool {
		return (rule.Scope != Refs || strings.HasPrefix(string(pattern), "refs/")) && pattern.MatchPath(path)
	})
}

func (p *Policy) grade(rule *Rule, doubtful bool) Severity {
	if _, set := p.configured(rule); doubtful && !set {
		return Warning
	}
	return p.Severity(rule)
}
