package report

import (
	"fmt"
	"strings"

	"jiro/checks"
	"jiro/internal/secret"
)

// RuleTable returns a line for each rule: its id, group, severity under the policy, and summary.
func RuleTable(policy *checks.Policy, rules []*checks.Rule) []string {
	widest := 0
	for _, rule := range rules {
		widest = max(widest, len(rule.ID))
	}
	var lines []string
	for _, rule := range rules {
		lines = append(lines, fmt.Sprintf("%-*s  %-9s  %-7s  %s", widest, rule.ID, rule.Group, Level(policy, rule), rule.Summary))
	}
	return lines
}

// Level returns a rule's severity under the policy, or "fix" for a fixer that is on.
func Level(policy *checks.Policy, rule *checks.Rule) string {
	if severity := policy.Severity(rule); !rule.Fixer || severity == checks.Off {
		return string(severity)
	}
	return "fix"
}

// Explain returns all that a rule says of itself.
func Explain(policy *checks.Policy, rule *checks.Rule) string {
	parts := []string{fmt.Sprintf("%s (%s, %s)\n%s.", rule.ID, rule.Group, Level(policy, rule), strings.TrimSuffix(rule.Summary, "."))}
	if rule.Why != "" {
		parts = append(parts, Wrap(rule.Why))
	}
	for _, shown := range []struct {
		title string
		checks.Example
	}{{"Bad", rule.Bad}, {"Good", rule.Good}} {
		if shown.Text != "" {
			parts = append(parts, shown.title+":\n    "+strings.ReplaceAll(strings.TrimRight(secret.Redact(shown.Text), "\n"), "\n", "\n    "))
		}
	}
	return strings.Join(parts, "\n\n")
}

const wrapWidth = 100

// Wrap breaks a paragraph into lines for a terminal.
func Wrap(paragraph string) string {
	var out strings.Builder
	column := 0
	for word := range strings.FieldsSeq(paragraph) {
		if column > 0 && column+1+cells(word) > wrapWidth {
			out.WriteByte('\n')
			column = 0
		} else if column > 0 {
			out.WriteByte(' ')
			column++
		}
		out.WriteString(word)
		column += cells(word)
	}
	return out.String()
}
