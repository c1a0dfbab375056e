package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"jiro/checks"
)

// addRule adds a rule that the config defines, at the given key.
func (c *Config) addRule(v *validator, at key, rule *checks.Rule) {
	switch {
	case rule.ID == "":
		v.check(at, fmt.Errorf("%s is required", at.last()))
	case !slices.Equal(checks.ParseRuleIDs(string(rule.ID)), []checks.RuleID{rule.ID}):
		v.check(at, fmt.Errorf("%q can't name a rule: leave out spaces and commas", rule.ID))
	case c.policy.Known(rule.ID) == nil:
		v.check(at, fmt.Errorf("%q already names a rule or group", rule.ID))
	default:
		c.policy.Rules = append(c.policy.Rules, rule)
	}
}

// RuleID returns a name from the config as a rule's id. Names are read in any case.
func RuleID(name string) checks.RuleID { return checks.RuleID(strings.ToLower(name)) }

func (c *Config) setSeverities(v *validator) {
	c.policy.Severities = map[checks.RuleID]checks.Severity{}
	for _, name := range slices.Sorted(maps.Keys(c.Rules)) {
		at, id := key("rules").field(name), RuleID(name)
		severity, err := checks.ParseSeverity(c.Rules[name])
		v.check(at, c.policy.Known(id))
		v.check(at, err)
		if _, twice := c.policy.Severities[id]; twice {
			v.check(at, fmt.Errorf("%q is set twice", id))
		}
		c.policy.Severities[id] = severity
	}
}

func (c *Config) setIgnores(v *validator) {
	for i, entry := range c.Ignores {
		at := key("ignore").item(i)
		if len(entry.Paths) == 0 && len(entry.Fingerprints) == 0 {
			v.check(at, errors.New("an [[ignore]] needs paths or fingerprints; to turn a rule off everywhere, use [rules]"))
		}
		if slices.Contains(entry.Fingerprints, "") {
			v.check(at.field("fingerprints"), errors.New("a fingerprint is empty"))
		}
		v.globs(at.field("paths"), entry.Paths)
		for j, name := range entry.Rules {
			entry.Rules[j] = RuleID(string(name))
			v.check(at.field("rules"), c.policy.Known(entry.Rules[j]))
		}
	}
	c.policy.Ignores = c.Ignores
}
