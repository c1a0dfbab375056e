package shortcuts

import (
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// TrivialTest finds tests that check no result.
var TrivialTest = checks.Rule{
	ID: "trivial-test", Group: checks.GroupShortcuts, Severity: checks.Error, Scope: checks.Sources, Applies: mayBeProgram,
	Summary: "Make the test assert something about the code",
	Why: "A test that checks no result still passes when the code gives a wrong one. One whose only assertions are constant, such as assert True " +
		"or expect(1).toBe(1), is an error, and one that is empty or only compares a value with itself is a warning. " +
		"assert False, to mark what must not be reached, passes.",
	Bad:   checks.Example{Path: "test_cart.py", Text: "def test_total():\n    total([1, 2])\n    assert True\n"},
	Good:  checks.Example{Path: "test_cart.py", Text: "def test_total():\n    assert total([1, 2]) == 3\n"},
	Check: checkTests,
}

// maxTestBody is the size of the largest test that is judged.
const maxTestBody = 4 * reach

func checkTests(p *checks.Pass) {
	var reported map[int]bool
	helpers := checkers{}
	for test := range testsOf(p) {
		c := codeOf(p)
		if test.body.Len() > maxTestBody || reported[test.body.Start] {
			continue
		}
		d := checks.Diagnostic{Span: span(test.start, test.end), Hint: "assert on what the code returns or does, or delete the test"}
		switch basis := c.basisOf(test.body); {
		case c.isEmptyBody(test.body) && !c.isExcused(test) && !c.isSample(test) && !c.isHarness(test, p.Path) && !isFixture(p.Path):
			d.Message, d.Doubtful = "this test has an empty body", true
		case basis == depends || c.isSample(test) || c.expectsMore(test) || helpers.checkFor(c, test.body), basis == mirrors && c.testsEquality(test):
			continue
		case basis == mirrors:
			d.Message, d.Doubtful = "this test only compares a value with itself", true
		default:
			d.Message = "this test asserts only constants, so it checks no result"
		}
		if reported == nil {
			reported = map[int]bool{}
		}
		reported[test.body.Start] = true
		p.Report(d)
	}
}

// testsEquality reports whether a test, or a group around it, is named for comparing, so that x == x is its point.
func (c *code) testsEquality(test testCase) bool {
	const comparing list = "|eq|ne|equal|equals|equality|equatable|cmp|compare|compares|comparison|comparisons|richcompare|identity|identical|same|" +
		"reflexive|reflexivity|self|itself|nan|hash|operator|operators|singleton|memoized|memoizes|cached|caches|égal|égalité|"
	for _, header := range slices.AppendSeq([]checks.Span{span(test.start, test.body.Start)}, c.headers(test.start)) {
		if nameHas(strings.ReplaceAll(string(header.Of(c.text)), "(self", ""), comparing) {
			return true
		}
	}
	return false
}

// expectsMore reports whether a test can fail by what it asks of its runner: that the code throws, or that
// a number of assertions run, when one is in a callback or a branch that the code may never get to.
func (c *code) expectsMore(test testCase) bool {
	body := test.body
	if !c.isEmptyBody(body) && list("|(expected|should_panic|ExpectedException|").in(c.marksOf(test)) {
		return true
	}
	// AVA fails a test in which no assertion runs, and tape one that never ends.
	if !c.is(lex.JavaScript) || !list("|.plan(|expect.assertions(|expect.hasAssertions(|assert.expect(|t.pass(|t.end(|").in(body.Of(c.bare)) {
		return false
	}
	for at, word := range c.words(body) {
		if (c.isAssertion(at, word) || c.isConstantCheck(at, word)) && c.opener(at) >= body.Start {
			return true
		}
	}
	return false
}

func (c *code) isEmptyBody(body checks.Span) bool {
	for at := body.Start; at < body.End; at++ {
		switch {
		case lex.IsSpace(c.bare[at]), c.bare[at] == ';', c.is(lex.Python) && c.in(at, `".`), c.is(lex.Shell) && c.at(at) == ':':
		case c.is(lex.Python) && (c.sees(at, "pass") || c.sees(at, "return")) && c.in(c.nextOnLine(c.wordEnd(at)), "\n;"):
			at = c.wordEnd(at)
		default:
			return false
		}
	}
	return true
}

// marksOf returns the code that marks a test: its header, and the annotations above it.
func (c *code) marksOf(test testCase) []byte {
	header := span(c.line(test.start).Start, test.body.Start)
	for n := 0; n < 5 && header.Start > 0; n++ {
		above := c.line(c.previous(header.Start))
		if !c.in(c.nextOnLine(above.Start), "@[#") {
			break
		}
		header.Start = above.Start
	}
	if c.sees(test.start, "def ") || c.sees(test.start, "func ") {
		header.End = test.start // its name may speak of skipping too
	}
	return header.Of(c.bare)
}

// isHarness reports whether an empty function that only its name makes a test is rather a stub, a hook or a sample.
func (c *code) isHarness(test testCase, file string) bool {
	name, _, _ := strings.Cut(string(c.bare[test.start:test.body.Start]), "(")
	switch {
	case c.is(lex.Python): // pytest collects no other files
		return strings.HasSuffix(file, ".pyi") || c.indent(test.start) == 0 && !isNamed(file, "|test|tests|") && !list("|pytest|assert|").in(c.bare)
	case c.is(lex.Java) && c.word(test.start) == "void": // JUnit runs it by its name only in a TestCase
		return !mentions(c.bare[:min(test.start, lookBack)], "extends") && !list("|@Test|").in(c.marksOf(test))
	case c.is(lex.Ruby):
		header := c.headerOf(test.start)
		return c.word(test.start) == "def" && list("|Module.new|let(|").in(header.Of(c.bare))
	case c.is(lex.C) && strings.Trim(name, "0123456789") == "void test":
		return true
	case c.is(lex.C) && c.word(test.start) == "void", c.is(lex.Shell) && c.at(test.start) != '@':
		return nameHas(string(c.lead(test.start)), "|inline|virtual|") || strings.Contains(name, "::") && !nameHas(name[strings.LastIndexByte(name, ':'):], "|test|") ||
			endsWithWord(name, "|teardown|deinit|hook|")
	default:
		return c.sees(test.start, "function test") && c.is(lex.PHP) && len(c.lead(test.start)) == 0 && (c.indent(test.start) == 0 || c.functionAround(test.start).Len() > 0)
	}
}

// isExcused reports whether an empty test is skipped, is abstract, turns off one that its class inherits, or is a fake's method.
func (c *code) isExcused(test testCase) bool {
	if list("|skip|Skip|SKIP|xfail|@Disabled|@Ignore|[Ignore|[ignore|ignore)|.disabled|DISABLED_|abstract|fixture|Override|override|contextLoads|expectedFailure|").in(c.marksOf(test)) ||
		list("|>>> |In [1]: |").in(test.body.Of(c.text)) {
		return true
	}
	if !c.is(lex.Python | lex.Ruby | lex.C) {
		return false
	}
	for outer := range c.headers(test.start) {
		if list("|class|struct|").has(c.word(outer.Start)) && !c.isTestClass(outer) {
			return true
		}
		_, bases, _ := strings.Cut(c.compact(outer), "(")
		if c.word(outer.Start) == "class" && bases != "" && (strings.Contains(bases, ",") || !list("|TestCase|object|IsolatedAsyncioTestCase|APITestCase|").has(strings.TrimRight(bases[strings.LastIndexByte(bases, '.')+1:], "):"))) {
			return true
		}
	}
	return c.is(lex.Python) && c.indent(test.start) > 0 && c.leadsNowhere(test)
}

// isTestClass reports whether a class's header is that of a class of tests. Ruby's runners know those by what they inherit.
func (c *code) isTestClass(header checks.Span) bool {
	line := string(header.Of(c.bare))
	if c.is(lex.Ruby) {
		_, line, _ = strings.Cut(strings.TrimSuffix(strings.TrimSpace(line), "::Base"), "<")
	}
	return nameHas(line, testClasses)
}

// leadsNowhere reports whether a method's class is too far above it to be seen, so that its bases are unknown.
func (c *code) leadsNowhere(test testCase) bool {
	for range c.headers(test.start) {
		return false
	}
	return true
}
