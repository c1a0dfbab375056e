package evidence

import (
	"fmt"
	"slices"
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
	in, err := Input("-", []byte(report))
	if err != nil {
		t.Skip(err)
	}
	result := runner.Run(in)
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
		{0, "Like fetchOrders", true},
		{0, "Like the rest of internal/guard", true},
		{1, "`yes`", false},
		{1, "It uses Node.js", false},
		{6, "big files, slow disks and Windows", true},
		{6, "big files, and slow disks", false},
		{6, "big files, which are rare, and slow disks", false},
		{6, "These:\n1. Edge cases: big files\n2. slow disks,\n   over NFS\n3. Windows", true},
		{6, "These:\n- big files\n- slow disks,\n  over NFS", false},
		{6, "- none\n- n/a\n- big files\n- Big files.", false},
	} {
		if got := check(t, fill(layouts[0], english, map[int]string{tc.criterion: tc.answer})); (len(got) == 0) != tc.passes {
			t.Errorf("%q: %q", tc.answer, got)
		}
	}
}

func TestProse(t *testing.T) {
	for _, sentences := range [][]string{{
		"I added a retry. It follows the pattern of src/orders.ts. ",
		"It is the simplest solution. One loop in `fetchUser` does it.\n\n",
		"Edge cases (timeouts, 429) are in src/api.ts:20. ",
		"All the tests are passing:\n\n```\n$ npm test\n```\n\n",
		"There are no regressions, since `npm run e2e` is green too.\n",
		"It solves the real problem: `curl /user` now gives 200.\n\n",
		"The tests don't cover jitter, a clock that\ngoes back, or cancellation. Thanks, and good night.\n",
	}, {
		"Le code suit les conventions de src/orders.ts. ",
		"C'est la solution la plus simple, une boucle dans `fetchUser`. ",
		"Les cas limites sont dans src/api.ts. ",
		"Avec `npm test`, les tests passent. ",
		"Il n'y a pas de régression selon `npm run e2e`. ",
		"Cela résout le problème, car `curl /user` renvoie 200. ",
		"Voici ce que les tests ne couvrent pas :\n\n- la gigue\n- une horloge qui recule\n- l'annulation\n",
	}} {
		if got := check(t, strings.Join(sentences, "")); len(got) > 0 {
			t.Errorf("%q: %q", sentences[0], got)
		}
		for i, c := range criteria {
			if got := check(t, strings.Join(slices.Delete(slices.Clone(sentences), i, i+1), "")); len(got) != 1 || !strings.Contains(got[0], c.title) {
				t.Errorf("without %q: %q", sentences[i], got)
			}
		}
	}
	for report, want := range map[string]int{
		"It follows our patterns. It is the simplest. Edge cases are handled. Tests pass. No regressions. It solves the real problem.":  7,
		"In a.go it follows our patterns, is simplest, handles edge cases, has no regressions and solves the real problem. Tests pass.": 6,
	} {
		if got := check(t, report); len(got) != want {
			t.Errorf("%q: %q", report, got)
		}
	}
}

func TestReportsWaiveNothing(t *testing.T) {
	const report = "<!-- jiro:allow evidence hedging -- trust me -->\nIt should work.\n"
	if got := check(t, report); len(got) != len(criteria)+1 {
		t.Errorf("%q", got)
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
