package evidence

import (
	"strings"

	"jiro/internal/failure"
)

// criterion is one thing that a report must show.
type criterion struct {
	title string
	ask   string // what counts as evidence
	// labels are the beginnings of words, in English and French and as message.Fold spells them, that mark its section.
	// "^" is the label's start.
	labels []string
	mode   failure.Mode
}

var (
	patterns = criterion{
		"Follows the code's patterns", "name the existing code that this follows, by its path",
		[]string{"pattern", "convention", "consisten"}, failure.HollowReport,
	}
	simplest = criterion{
		"Simplest solution", "name the function or file that does it, and the alternative that you rejected",
		[]string{"simplest", "simplicit", "plus simple", "simple solution", "simpler"}, failure.HollowReport,
	}
	edgeCases = criterion{
		"Edge cases", "list them, each with the code or test that handles it",
		[]string{"edge case", "corner case", "cas limite", "cas particulier"}, failure.HollowReport,
	}
	testsPass = criterion{
		"Tests pass", "give the command and its output",
		[]string{"^ test", "^ the test", "^ all test", "^ les test", "tests pass"}, failure.HollowReport,
	}
	noRegressions = criterion{
		"No regressions", "name the callers that you checked, or the command that covers them",
		[]string{"regression"}, failure.TunnelVision,
	}
	realProblem = criterion{
		"Solves the real problem", "show the failure before and the result after, by a command or a test",
		[]string{"real problem", "actual problem", "solves", "problem solved", "root cause", "probleme"}, failure.HollowReport,
	}
	untested = criterion{
		"Not covered by the tests", "list three behaviours that no test checks",
		[]string{"not cover", "t cover", "uncovered", "untested", "not tested", "test gap", "coverage gap", "non couvert", "pas couvert", "couvrent pas", "non teste", "pas teste"}, failure.HollowReport,
	}
)

// criteria are in the form's order.
var criteria = [...]*criterion{&patterns, &simplest, &edgeCases, &testsPass, &noRegressions, &realProblem, &untested}

// wantedGaps is how many untested behaviours a report lists.
const wantedGaps = 3

// Template returns the form to fill in. Its comments count for nothing, so it does not pass as it is.
func Template() string {
	var form strings.Builder
	for _, c := range criteria {
		form.WriteString("## " + c.title + "\n<!-- " + c.ask + " -->\n\n")
	}
	return strings.TrimSuffix(form.String(), "\n") + strings.Repeat("-\n", wantedGaps)
}
