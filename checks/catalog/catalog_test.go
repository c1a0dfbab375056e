package catalog_test

import (
	"slices"
	"testing"

	"jiro/checks"
	"jiro/checks/catalog"
)

// TestExamples holds each rule to what it says of itself.
func TestExamples(t *testing.T) {
	for _, rule := range catalog.Rules() {
		t.Run(string(rule.ID), func(t *testing.T) {
			if rule.Summary == "" || rule.Why == "" || !slices.Contains(checks.Groups(), rule.Group) {
				t.Error("a rule needs a summary, a reason and a known group")
			}
			for example, bad := range map[*checks.Example]bool{&rule.Bad: true, &rule.Good: false} {
				if example.Text == "" {
					t.Error("a rule needs a bad and a good example")
				}
				if example.Path == "" {
					continue
				}
				change := checks.Change{Path: example.Path, Status: checks.Added, Content: checks.Bytes(example.Text)}
				if example.Path == checks.MessagePath {
					change.Kind = checks.KindMessage
				}
				runner := checks.Runner{Policy: &checks.Policy{Rules: catalog.Rules(), Only: []checks.RuleID{rule.ID}}}
				result := runner.Run(checks.Only(checks.Changeset{Changes: []checks.Change{change}}))
				if len(result.Failures) > 0 || (len(result.Findings) > 0) != bad {
					t.Errorf("example %q: findings %v, failures %v", example.Text, result.Findings, result.Failures)
				}
			}
		})
	}
}
