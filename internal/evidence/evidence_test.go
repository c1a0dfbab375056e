package evidence

import (
	"fmt"
	"strings"
	"testing"

	"jiro/checks"
	"jiro/internal/config"
	"jiro/internal/finish"
)

func check(t testing.TB, report string) []string {
	cfg, err := config.Parse([]byte("[[command]]\nname = 'test'\nrun = 'true'\n[gate.done]\ncommands = ['test']"))
	if err != nil {
		t.Fatal(err)
	}
	runner := Runner(cfg, func() (finish.Standing, error) { return finish.Standing{Passed: []checks.RuleID{"test"}}, nil })
	result := runner.Run(checks.Only(checks.Changeset{Changes: []checks.Change{checks.Message([]byte(report))}}))
	if len(result.Failures) > 0 {
		t.Fatal(result.Failures)
	}
	var messages []string
	for _, f := range result.Findings {
		messages = append(messages, f.Message)
	}
	return messages
}

var (
	english = []string{"Follows codebase patterns", "Simplest solution", "Edge cases handled", "Tests", "No regressions", "Solves the actual problem", "What the tests don’t cover"}
	french  = []string{"Respecte les conventions", "Solution la plus simple", "Cas limites", "Les tests passent", "Pas de régression", "Résout le vrai problème", "Non couvert par les tests"}
	layouts = []string{
		"## %s\n%s\n\n", "%s\n---\n%s\n\n", "# %s\r\n## Detail\r\n%s\r\n", "%s: %s\n", "- [x] **%s**: %s\n", "1. **%s:** %s\n", "**%s**\n%s\n",
		"| %s | %s |\n", "* %s — %s\n",
	}
)

func fill(layout string, titles []string, answers map[int]string) string {
	var report strings.Builder
	for i, title := range titles {
		answer, given := answers[i]
		if !given {
			answer = "see src/a.go; big files; slow disks"
		}
		fmt.Fprintf(&report, layout, title, answer)
	}
	return report.String()
}

func TestLayouts(t *testing.T) {
	for _, layout := range layouts {
		for _, titles := range [][]string{english, french} {
			if got := check(t, "\ufeff"+fill(layout, titles, nil)); len(got) > 0 {
				t.Errorf("%q in %q: %q", layout, titles[0], got)
			}
			for i, c := range criteria {
				if got := check(t, fill(layout, titles, map[int]string{i: "Yes, all of it"})); len(got) != 1 || !strings.Contains(got[0], c.title) {
					t.Errorf("%q with no evidence for %q: %q", layout, titles[i], got)
				}
			}
		}
	}
}

func TestAnswers(t *testing.T) {
	for _, tc := range []struct {
		criterion int
		answer    string
		passes    bool
	}{
		{2, "- Test: empty input\n- Regression of last year: `TestOld`", true},
		{3, "```\n# Edge cases\nok\n```", true},
		{3, "All 42 tests passed", true},
		{3, "```\n```", false},
		{0, "<!-- like a.go -->", false},
		{0, "Yes, e.g. naming and/or layout", false},
		{6, "These:\n1. Edge cases: big files\n2. slow disks,\n   over NFS\n3. Windows", true},
		{6, "These:\n- big files\n- slow disks,\n  over NFS", false},
		{6, "- none\n- n/a\n- big files\n- Big files.", false},
	} {
		if got := check(t, fill(layouts[0], english, map[int]string{tc.criterion: tc.answer})); (len(got) == 0) != tc.passes {
			t.Errorf("%q: %q", tc.answer, got)
		}
	}
}

func FuzzReport(f *testing.F) {
	f.Add(Template())
	f.Add(fill(layouts[4], french, nil))
	f.Fuzz(func(t *testing.T, report string) {
		if got := check(t, report); len(got) == 0 && len(sections([]byte(report))) < len(criteria) {
			t.Fatalf("%q passed without every section", report)
		}
	})
}
