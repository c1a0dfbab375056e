package shortcuts

import (
	"bytes"
	"iter"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// testCase is a test function or block.
type testCase struct {
	start int // of its header
	body  checks.Span
	end   int
}

// testForms lists what starts a test in each language, and how to find its body.
var testForms = [...]struct {
	languages lex.Language
	openers   list // one that ends in a star is the start of a name
	anywhere  bool // it marks a test in any file
	read      func(c *code, at int) (testCase, bool)
}{
	{lex.Python, "|def test*|", false, pythonTest},
	{lex.Ruby, "|def test_*|it|test|specify|scenario|", false, rubyTest},
	{lex.JavaScript | lex.PHP, "|it|test|specify|", false, callbackTest},
	{lex.Kotlin | lex.Swift, "|it|test|should|", false, titledTest},
	{lex.Go, "|func Test*|", false, bracedTest},
	{lex.Swift, "|func test*|", false, namedTest},
	{lex.PHP, "|function test*|", false, namedTest},
	{lex.PHP, "|public function|", false, annotatedTest},
	{lex.C | lex.Java, "|void test*|", false, namedTest},
	{lex.Shell, "|@test|\ntest*|function test*|", false, bracedTest},
	{lex.Rust, "|#[test]|::test]|::test(|#[rstest]|", true, bracedTest},
	{lex.Java | lex.Kotlin | lex.Swift, "|@Test|@ParameterizedTest|@org.junit.Test|", true, bracedTest},
	{lex.CSharp | lex.PHP, "|[Test]|[Test,|[Fact|[Theory|[TestMethod|", true, bracedTest},
	{lex.C, "|TEST|TEST_F|TEST_P|TEST_CASE|BOOST_AUTO_TEST_CASE|START_TEST|", true, macroTest},
}

// testsOf yields the file's tests. One that two forms match comes twice.
func testsOf(p *checks.Pass) iter.Seq[testCase] {
	return func(yield func(testCase) bool) {
		for _, form := range testForms {
			if !languageOf(p).Is(form.languages) || !form.anywhere && !holdsTests(p) {
				continue
			}
			for opener := range form.openers.all() {
				opener, isPrefix := strings.CutSuffix(opener, "*")
				for at := range matches(p.Text, opener, isPrefix) {
					if c := codeOf(p); c.sees(at, opener) {
						if test, found := form.read(c, c.next(at)); found && !yield(test) {
							return
						}
					}
				}
			}
		}
	}
}

func holdsTests(p *checks.Pass) bool {
	head := p.Text[:min(len(p.Text), reach/2)]
	return isTestPath(p.Path) || list("|import pytest|TestCase|vitest|node:test|@jest/|XCTest|RSpec.|minitest|").in(head)
}

func pythonTest(c *code, at int) (testCase, bool) {
	open := c.wordEnd(at + len("def "))
	if c.at(open) != '(' {
		return testCase{}, false
	}
	colon := c.past(open)
	for !c.in(colon, ":\n") {
		colon++
	}
	if c.at(colon) != ':' {
		return testCase{}, false
	}
	end := max(colon+1, c.indentedEnd(colon, c.indent(at)))
	return testCase{at, span(colon+1, end), end}, true
}

func rubyTest(c *code, at int) (testCase, bool) {
	if len(c.lead(at)) > 0 {
		return testCase{}, false
	}
	line := c.line(at)
	start := c.wordEnd(at + len("def "))
	if c.word(at) != "def" {
		if c.at(c.wordEnd(at)) == '.' {
			return testCase{}, false
		}
		for start = c.wordEnd(at); start < line.End && c.at(start) != '{' && !c.sees(start, " do"); start++ {
			if c.at(start) == '(' {
				start = c.closer(start)
			}
		}
		if c.at(start) == '{' {
			return c.testFrom(at, start)
		}
		if start += len(" do"); start > line.End || lex.IsWord(c.at(start)) {
			return testCase{}, false
		}
	}
	if last := c.previous(line.End) + 1 - len("end"); last >= start && c.sees(last-1, " end") {
		return testCase{at, span(start, last), last + len("end")}, true
	}
	end := max(start, c.indentedEnd(start, c.indent(at)))
	return testCase{at, span(start, end), c.wordEnd(c.next(end))}, c.word(c.next(end)) == "end"
}

func (c *code) testFrom(start, brace int) (testCase, bool) {
	if c.at(brace) != '{' {
		return testCase{}, false
	}
	return testCase{start, c.inside(brace), c.past(brace)}, true
}

// callbackTest reads it("title", () => {…}), with any modifiers that leave it running.
func callbackTest(c *code, at int) (testCase, bool) {
	if owner, _ := c.wordBefore(at - 1); c.isMember(at) && owner != "Deno" && owner != "QUnit" && owner != "t" {
		return testCase{}, false
	}
	open := c.wordEnd(at)
	for c.at(open) == '.' && list("|only|each|concurrent|serial|").has(c.word(open+1)) {
		modifier := c.word(open + 1)
		if open = c.wordEnd(open + 1); modifier == "each" && c.at(open) == '(' {
			open = c.past(open)
		}
	}
	if open = c.next(open); c.at(open) != '(' || c.at(c.next(open+1)) != lex.Quote && c.at(c.wordEnd(open+1)) != ',' {
		return testCase{}, false
	}
	for _, argument := range c.arguments(c.inside(open)) {
		for body := argument.Start; body < argument.End && c.at(argument.Start) != '{'; body++ {
			switch {
			case c.in(body, "(["):
				body = c.closer(body)
			case c.at(body) == '{':
				return testCase{at, c.inside(body), c.past(open)}, !c.sees(c.past(open), "->")
			case c.sees(body, "=>") && c.at(c.next(body+len("=>"))) != '{':
				return testCase{at, span(body+len("=>"), argument.End), c.past(open)}, true
			}
		}
	}
	return testCase{}, false
}

// titledTest reads it("title") {…}.
func titledTest(c *code, at int) (testCase, bool) {
	if open := c.wordEnd(at); c.at(open) == '(' && c.at(open+1) == lex.Quote && !c.isMember(at) {
		return c.testFrom(at, c.next(c.past(open)))
	}
	return testCase{}, false
}

// bracedTest reads the function that follows a marker.
func bracedTest(c *code, at int) (testCase, bool) {
	for brace := at; brace < min(len(c.bare), at+reach/4) && !c.in(brace, ";}"); brace++ {
		switch {
		case c.at(brace) == '(':
			brace = c.closer(brace)
		case c.at(brace) == '{':
			header := c.bare[at:brace]
			if c.is(lex.Go) && !bytes.Contains(header, []byte("testing.T")) || c.is(lex.Shell) && !list("|@test|()|").in(header) || list("| class | struct |").in(header) ||
				c.is(lex.Rust) && !mentions(header, "fn") {
				return testCase{}, false
			}
			return c.testFrom(at, brace)
		case c.sees(brace, "=>"), c.sees(brace, "= assert"): // a body that is one expression
			end := max(brace+2, c.statementEnd(c.next(brace+2)))
			return testCase{at, span(brace+2, end), end}, true
		}
	}
	return testCase{}, false
}

// namedTest reads a function that only its name makes a test. No runner calls one that is private or that wants arguments
// which nothing supplies, so that is a helper or a listener's callback.
func namedTest(c *code, at int) (testCase, bool) {
	test, found := bracedTest(c, at)
	if !found || !c.is(lex.C) && nameHas(string(c.lead(at)), "|private|fileprivate|protected|") || c.is(lex.Java|lex.Swift) && mentions(c.lead(at), "static") {
		return testCase{}, false
	}
	_, parameters, _ := strings.Cut(c.compact(span(at, test.body.Start)), "(")
	if parameters, _, _ = strings.Cut(parameters, ")"); parameters == "" || parameters == "void" {
		return test, true
	}
	if c.is(lex.C) { // its harness hands it a context
		return test, nameHas(parameters, "|state|tc|test|fixture|ctx|context|data|") || strings.Contains(parameters, "pointer")
	}
	above := c.bare[max(0, at-reach/4):at]
	preamble := c.text[at-len(above)+bytes.LastIndexAny(above, "{};")+1 : at]
	return test, c.is(lex.PHP) && (list("|ataProvider|epends|estWith|").in(preamble) || strings.Contains(parameters, "Tester$"))
}

// annotatedTest reads a method whose doc comment says @test.
func annotatedTest(c *code, at int) (testCase, bool) {
	if !mentions(c.text[c.previous(at)+1:at], "@test") {
		return testCase{}, false
	}
	return bracedTest(c, at)
}

func macroTest(c *code, at int) (testCase, bool) {
	if open := c.nextOnLine(c.wordEnd(at)); c.at(open) == '(' && len(c.lead(at)) == 0 {
		return c.testFrom(at, c.next(c.past(open)))
	}
	return testCase{}, false
}

// isSample reports whether a function that only its name makes a test is where no runner looks: in another function,
// or in a class that is there for the real tests to work on.
func (c *code) isSample(test testCase) bool {
	if !c.is(lex.Python) && (!c.is(lex.Java) || c.word(test.start) != "void") {
		return false
	}
	classes, inherits := 0, false
	for header := range c.headers(test.start) {
		line := header.Of(c.bare)
		switch word := c.word(header.Start); {
		case word == "def", word == "async", c.is(lex.Java) && mentions(line, "new"):
			return true
		case !mentions(line, "class"):
		case c.is(lex.Java):
			return c.indent(header.Start) > 0 && !mentions(line, "extends") && !nameHas(string(line), testClasses)
		default: // pytest looks in the classes within a plain class, and unittest in none
			hasBases := bytes.IndexByte(line, '(') >= 0
			inherits = inherits || hasBases && !bytes.Contains(line, []byte("(object)"))
			if classes++; classes > 1 {
				return hasBases && inherits
			}
		}
	}
	return false
}

// testClasses are the words that a class of tests has in its name or in its bases.
const testClasses list = "|test|tests|testcase|case|cases|suite|spec|describe|mixin|base|"
