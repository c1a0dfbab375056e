package shortcuts

import (
	"bytes"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// FocusedTest finds tests marked to run alone.
var FocusedTest = checks.Rule{
	ID: "focused-test", Group: checks.GroupShortcuts, Severity: checks.Error, Scope: checks.Sources, Applies: mayBeProgram,
	Summary: "Take the focus off a test before you commit",
	Why: "One focused test turns the others off, and the suite still reports success. This rule finds it.only, describe.only, " +
		"fit and their like in test files. A model's fit() and an ORM's only() pass.",
	Bad:   checks.Example{Path: "cart.test.js", Text: "it.only('adds an item', () => {\n  expect(add([], 1)).toEqual([1])\n})\n"},
	Good:  checks.Example{Path: "cart.test.js", Text: "it('adds an item', () => {\n  expect(add([], 1)).toEqual([1])\n})\n"},
	Check: checkFocus,
}

// focusForms lists the words that may focus a test in each language, and how to tell. An empty span is no focus.
var focusForms = [...]struct {
	languages lex.Language
	words     list
	anywhere  bool // its shape is enough to tell that the file holds tests
	read      func(c *code, at int) checks.Span
}{
	{lex.JavaScript, "|only|", true, onlyInScript},
	{lex.JavaScript | lex.Ruby | lex.Swift, "|fit|fdescribe|fcontext|ftest|fspecify|fexample|fscenario|ffeature|", false, focusedBlock},
	{lex.Ruby, "|focus|", false, focusTag},
	{lex.Go, "|FIt|FDescribe|FContext|FWhen|FSpecify|FEntry|FDescribeTable|FocusConvey|", false, focusedBlock},
	{lex.Go, "|Focus|", false, ginkgoFocus},
	{lex.JavaScript, `|['only']|["only"]|` + "[`only`]|", false, onlyByIndex},
	{lex.Python, "|mark.only|mark.focus|", false, func(c *code, at int) checks.Span { return span(at, c.wordEnd(at+len("mark."))) }},
	{lex.PHP, "|only|", false, pestOnly},
	{lex.Kotlin, `|"f:|`, false, kotestFocus},
	{lex.Shell, "|bats:focus|", false, batsFocus},
}

func checkFocus(p *checks.Pass) {
	for _, form := range focusForms {
		if !languageOf(p).Is(form.languages) || !form.anywhere && !isTestPath(p.Path) {
			continue
		}
		for word := range form.words.all() {
			for at := range occurrences(p.Text, strings.TrimSuffix(word, ":")) {
				c := codeOf(p)
				if !c.sees(at, word) && word[0] != '[' && !c.is(lex.Kotlin|lex.Shell) {
					continue
				}
				if found := form.read(c, at); found.Len() > 0 && !c.definesFocus(at) && !bytes.HasPrefix(c.lead(at), []byte("expectType")) && (isTestPath(p.Path) || c.isNamedTest(c.next(found.End)) && (holdsTests(p) || c.assertsSoon(found.End))) {
					p.Report(checks.Diagnostic{Span: found, Message: "this focus turns the other tests off", Hint: "remove the focus"})
				}
			}
		}
	}
}

// definesFocus reports whether the offset is in the function that gives a helper its own `only`.
func (c *code) definesFocus(at int) bool {
	return bytes.Contains(c.headerOf(at).Of(c.bare), []byte(".only = ")) || bytes.Contains(c.lead(at), []byte(".only = "))
}

// isNamedTest reports whether the offset opens arguments that are a title and a function.
func (c *code) isNamedTest(open int) bool {
	if c.at(open) != '(' || c.at(c.next(open+1)) != lex.Quote {
		return false
	}
	head := c.bare[open:min(c.closer(open), open+reach/8)]
	return list("|=>|function|").in(head)
}

// assertsSoon reports whether an assertion follows the offset, which makes a test file of one that is not named so.
func (c *code) assertsSoon(at int) bool {
	return list("|expect|assert|should|cy.|").in(c.bare[at:min(len(c.bare), at+reach)])
}

// chainRoot returns the first name of a chain such as test.describe.serial, given the offset of a later one.
func (c *code) chainRoot(at int) (string, int) {
	for steps := 0; steps < 5 && c.at(c.previous(at)) == '.'; steps++ {
		dot := c.previous(at)
		if end := c.previous(dot); c.at(end) == ')' {
			dot = max(0, c.opener(end))
			if name, _ := c.wordBefore(dot); !list("|each|skipIf|runIf|").has(name) {
				return "", at
			}
		}
		_, at = c.wordBefore(dot)
	}
	return c.word(at), at
}

const runners list = "|it|test|describe|context|suite|specify|bench|fixture|Scenario|Feature|QUnit|Deno|tap|tape|ava|lab|experiment|"

// onlyByIndex reads it["only"], which linters miss.
func onlyByIndex(c *code, at int) checks.Span {
	_, last := c.wordBefore(at)
	if root, start := c.chainRoot(last); c.at(at) == '[' && runners.has(root) && c.in(c.past(at), "(.") {
		return span(start, c.past(at))
	}
	return checks.Span{}
}

// ginkgoFocus reads the decorator in It("title", Focus, func() {…}).
func ginkgoFocus(c *code, at int) checks.Span {
	if c.at(c.previous(at)) != ',' || c.at(c.next(c.wordEnd(at))) != ',' {
		return checks.Span{}
	}
	if name, _ := c.wordBefore(max(0, c.opener(at))); !list("|It|Describe|Context|When|Specify|Entry|DescribeTable|").has(name) {
		return checks.Span{}
	}
	return span(at, c.wordEnd(at))
}

// takesTestBody reports whether the call that opens at the offset has a second argument that is a function with no input.
func (c *code) takesTestBody(open int) bool {
	arguments := c.arguments(span(open+1, max(open+1, min(c.closer(open), open+reach/8))))
	if c.at(open) != '(' || len(arguments) < 2 {
		return false
	}
	body := strings.TrimPrefix(c.compact(arguments[1]), "async")
	return strings.HasPrefix(body, "()=>") || strings.HasPrefix(body, "function()")
}

func onlyInScript(c *code, at int) checks.Span {
	end := at + len("only")
	if c.isMember(at) {
		// A runner may be extended under another name, as Playwright's fixtures are.
		root, start := c.chainRoot(at)
		if runners.has(root) && c.in(c.next(end), `(."<`) || nameHas(root, "|t|it|test|setup|spec|suite|describe|") && c.isNamedTest(c.next(end)) {
			return span(start, end)
		}
		return checks.Span{}
	}
	// The option of node:test and Deno: test("title", {only: true}, …)
	value := c.next(c.next(end) + 1)
	if c.at(c.next(end)) != ':' || c.word(value) != "true" {
		return checks.Span{}
	}
	if open := c.opener(c.opener(at)); c.at(open) == '(' {
		if name, _ := c.wordBefore(open); list("|it|test|describe|suite|").has(name) {
			return span(at, c.wordEnd(value))
		}
	}
	return checks.Span{}
}

func focusedBlock(c *code, at int) checks.Span {
	end := c.wordEnd(at)
	after := c.nextOnLine(end)
	owner, _ := c.wordBefore(at - 1)
	if c.at(at-1) == ':' || c.isMember(at) && owner != "RSpec" && owner != "ginkgo" || !c.isMember(at) && !c.is(lex.Go) && !c.startsStatement(at) && !bytes.HasSuffix(c.lead(at), []byte("=>")) {
		return checks.Span{}
	}
	title := after
	if c.at(after) == '(' {
		title = c.next(after + 1)
	}
	switch {
	case c.is(lex.JavaScript) && (c.sees(after, ".each") || c.at(after) == '(' && c.at(title) == lex.Quote && len(c.arguments(c.inside(after))) > 1 && (c.isNamedTest(after) || !c.hasOwnFit())),
		c.is(lex.JavaScript) && c.at(after) == '(' && (c.word(at) != "fit" || c.takesTestBody(after)) && c.at(c.next(c.past(after))) != '{',
		c.is(lex.Go|lex.Swift) && c.at(title) == lex.Quote,
		c.is(lex.Ruby) && (c.at(after) == '{' || c.endsInBlock(at)):
		return span(at, end)
	default:
		return checks.Span{}
	}
}

// hasOwnFit reports whether the file defines fit, or imports it from the project, as the function under test.
func (c *code) hasOwnFit() bool {
	head := c.text[:min(len(c.text), reach)]
	for at := range occurrences(head, "fit") {
		line := c.line(at).Of(c.text)
		if keyword, _ := c.wordBefore(at); c.sees(at, "fit") && (list("|function|const|let|var|").has(keyword) || list(`|from '.|from ".|require('.|require(".|`).in(line)) {
			return true
		}
	}
	return false
}

// endsInBlock reports whether the offset's line opens a Ruby block.
func (c *code) endsInBlock(at int) bool {
	rest := c.bare[at:max(at, c.line(at).End)]
	return bytes.HasSuffix(bytes.TrimSpace(rest), []byte(" do")) || list(`| do |) {|" {|`).in(rest)
}

// focusTag reads RSpec's `it "works", :focus do` and `focus: true`.
func focusTag(c *code, at int) checks.Span {
	first := c.nextOnLine(c.line(at).Start)
	if c.sees(first, "RSpec.") {
		first += len("RSpec.")
	}
	end := at + len("focus")
	rest := c.compact(span(end, max(end, c.line(at).End)))
	switch {
	case first == at && c.at(c.nextOnLine(end)) == lex.Quote && c.endsInBlock(at):
	case !list("|it|describe|context|specify|example|scenario|feature|").has(c.word(first)):
		return checks.Span{}
	case strings.HasPrefix(rest, ":true"):
	case c.at(at-1) != ':' || c.at(c.previous(at-1)) != ',' || strings.HasPrefix(rest, "=>") && !strings.HasPrefix(rest, "=>true"):
		return checks.Span{}
	}
	return span(at, end)
}

func pestOnly(c *code, at int) checks.Span {
	if !c.sees(at-len("->"), "->only()") {
		return checks.Span{}
	}
	if root := c.previous(at - len("->")); c.at(root) == ')' {
		if name, _ := c.wordBefore(max(0, c.opener(root))); list("|it|test|describe|with|group|").has(name) {
			return span(at, at+len("only()"))
		}
	}
	return checks.Span{}
}

func kotestFocus(c *code, at int) checks.Span {
	title, found := c.LiteralAt(at)
	if !found || !bytes.HasPrefix(title.Body.Of(c.text), []byte("f:")) {
		return checks.Span{}
	}
	if after := c.next(title.Span.End); c.at(after) == '{' || c.at(after) == ')' && c.at(c.next(after+1)) == '{' {
		return title.Span
	}
	return checks.Span{}
}

func batsFocus(c *code, at int) checks.Span {
	if c.InComment(at) && bytes.Contains(c.text[c.line(at).Start:at], []byte("_tags=")) {
		return span(at, at+len("bats:focus"))
	}
	return checks.Span{}
}
