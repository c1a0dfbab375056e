package shortcuts

import (
	"bytes"

	"jiro/checks"
	"jiro/internal/lex"
)

// plainlyDepends is the quick way out for most Python tests: it has no assertion that could be constant,
// or one that calls a function or reads an attribute.
func (c *code) plainlyDepends(body checks.Span) bool {
	if !c.is(lex.Python) {
		return false
	}
	asserts := false
	for i := range matches(body.Of(c.bare), "assert", true) {
		if asserts = true; c.sees(body.Start+i, "assertRaises") || c.assertsOnCall(body.Start+i) && !c.assertsTuple(body.Start+i) {
			return true
		}
	}
	return !asserts
}

// assertsOnCall reports whether the first line of the assertion at the offset has a call or an attribute in its condition.
func (c *code) assertsOnCall(start int) bool {
	// After a comma in `assert x, y`, that is only the message.
	at := c.wordEnd(start)
	condition := c.bare[at:max(at, c.line(at).End)]
	if c.at(at) != '(' || c.sees(start, "assertTrue") {
		condition, _, _ = bytes.Cut(condition, []byte(","))
	}
	for i := 1; i < len(condition); i++ {
		if (condition[i] == '.' || condition[i] == '(') && isLower(condition[i-1]|0x20) {
			return !list("|or True|len(|bool(|sum(|isinstance(|not(|").in(condition)
		}
	}
	return false
}

// assertsTuple reports whether the offset starts Python's `assert (condition, "message")`, which is always true.
func (c *code) assertsTuple(at int) bool {
	open := c.nextOnLine(at + len("assert"))
	return c.is(lex.Python) && c.at(open) == '(' && c.sees(at, "assert") && c.at(c.nextOnLine(c.past(open))) == '\n' &&
		c.inside(open).Len() < reach && len(c.arguments(c.inside(open))) > 1
}

// basisOf returns what a body's assertions rest on, taken together. With none, that is the code under test.
func (c *code) basisOf(body checks.Span) verdict {
	if c.plainlyDepends(body) {
		return depends
	}
	// Many constant assertions that are not plain tautologies test the language itself.
	const maxComputed = 2
	basis, computed, from := depends, 0, body.Start
	var known []string // locals that hold constants
	onlyLocals := true
	for at, word := range c.words(body) {
		if at < from {
			continue
		}
		if !c.isAssertion(at, word) && !c.isConstantCheck(at, word) {
			if onlyLocals {
				known, from, onlyLocals = c.readLocal(at, known)
			}
			continue
		}
		statement := span(at, min(body.End, max(at+len(word), c.statementEnd(at))))
		if c.is(lex.Rust) && c.sees(at+len(word), "!(") { // it may be one arm of several
			statement.End = min(statement.End, c.past(at+len(word)+1))
		}
		if c.is(lex.Go) && string(word) == "if" {
			brace := at + bytes.IndexByte(statement.Of(c.bare), '{')
			basis, from = max(basis, restates), c.past(brace)
			continue
		}
		// These only say how many assertions are to come.
		if c.sees(at, "expect.assertions") || c.sees(at, "expect.hasAssertions") || c.sees(at, "assert.expect(") ||
			c.is(lex.JavaScript) && c.sees(at, "expect(") && c.past(at+len("expect")) == statement.End && isDigit(c.at(at+len("expect("))) {
			from = statement.End
			continue
		}
		if !onlyLocals {
			known = nil // the code between may have changed them
		}
		verdict := c.judge(statement, known)
		if verdict == computes {
			computed++
		}
		if verdict == depends || computed > maxComputed {
			return depends
		}
		basis, from = max(basis, verdict), statement.End
	}
	if c.is(lex.Shell) && isTrueInShell(c.compact(body)) {
		return restates
	}
	return basis
}

// isHelper reports whether what is named like an assertion takes its constants as input: check("a"), or another object's method.
func (c *code) isHelper(at int, word string) bool {
	if c.in(c.next(at+len(word)), ",)") {
		return true // handed to a callback, which supplies the value
	}
	if word == "expect" && c.is(lex.JavaScript) && c.in(c.previous(at), "(,") && c.in(c.past(at+len(word)), ",)") {
		return true // with no matcher, it makes a callback: then(expect("b"))
	}
	if c.at(at-1) == '$' {
		return !c.sees(at+len(word), "->assert") // an object that holds what is tested
	}
	if c.isMember(at) {
		owner, _ := c.wordBefore(c.previous(at) - bytes.Count(c.bare[max(0, at-2):at], []byte(":"))/2 - bytes.Count(c.bare[max(0, at-2):at], []byte("->")))
		if owner == "test" && word == "expect" || !list("|self|this|static|chai|t|tap|QUnit|junit|api|test|").has(owner) && !nameHas(owner, "|assert|assertions|") {
			return true
		}
	}
	return nameHas(word, "|check|require|") && !isUpper(word[0]) && c.at(at+len(word)) != '.'
}

// readLocal reads a word of a test that has so far only set constants. It reports whether that is still so.
func (c *code) readLocal(at int, known []string) (locals []string, next int, only bool) {
	word, after := c.word(at), c.nextOnLine(c.wordEnd(at))
	if list("|const|let|var|val|int|bool|boolean|String|string|self|this|").has(word) {
		return known, at, true
	}
	if c.sees(after, ":=") && c.is(lex.Go) {
		after++
	}
	value := span(after+1, max(after+1, c.statementEnd(after)))
	if c.at(after) != '=' || c.isMember(at) && c.at(at-1) != '$' || !c.isConstant(value, known) || bytes.ContainsAny(value.Of(c.bare), `([{,%\`) {
		return nil, at, false
	}
	return append(known, word), value.End, true
}

// isAssertion reports whether a word checks something or can fail the test. Helpers count by their names.
func (c *code) isAssertion(at int, word []byte) bool {
	if len(word) < len("fail") || string(word) == "self" {
		return false
	}
	after := c.nextOnLine(at + len(word))
	if c.at(after) == '=' && c.at(after+1) != '=' {
		return false // a variable or a keyword argument
	}
	if bytes.HasPrefix(word, []byte("assert")) || bytes.HasPrefix(word, []byte("test_")) && !c.in(after, ",.)]") ||
		bytes.HasPrefix(word, []byte("test")) && isUpper(c.at(at+len("test"))) && c.at(after) == '(' && c.startsStatement(at) || string(word) == "SUCCEED" {
		return true
	}
	name := string(word)
	if nameAny(name, namesCheck) {
		// These name the code under test as often as a helper, which belongs to the test or is handed it.
		return !isLower(word[0]) || c.sees(at-len("self."), "self.") || c.sees(at-len("this."), "this.") || c.at(at-1) == '#' ||
			c.is(lex.Go) && (c.sees(at+len(word), "(t") || c.at(at+len(word)) == '.')
	}
	return nameAny(name, namesAssertion)
}

// namesCheck and namesAssertion are asked of most words of most tests, for which a list would be too slow.
func namesCheck(word string) bool {
	return word == "check" || word == "require" || word == "validate" || word == "ensure"
}

func namesAssertion(word string) bool {
	switch word {
	case "assert", "asserts", "xctassert", "expect", "expects", "should", "must", "refute", "verify", "fail", "raise", "raises", "throw",
		"throws", "warns", "panic", "unwrap", "unreachable", "fatal", "fatalf", "errorf", "xctfail", "flunk":
		return true
	}
	return false
}

// isConstantCheck reports whether the word starts a check that is not named as one: Go's `if 1 != 1 {`, or t.is(1, 1).
func (c *code) isConstantCheck(at int, word []byte) bool {
	if c.is(lex.JavaScript) {
		return string(word) == "t" && c.at(at+1) == '.' && c.at(c.wordEnd(at+2)) == '(' && !list("|plan|end|log|comment|diagnostic|teardown|timeout|timeoutAfter|").has(c.word(at+2))
	}
	if !c.is(lex.Go) {
		return false
	}
	if string(word) != "if" {
		return string(word) == "Error" && c.isMember(at)
	}
	condition := c.bare[at+len("if") : max(at+len("if"), c.line(at).End)]
	brace := bytes.IndexByte(condition, '{')
	return brace > 0 && c.isConstant(span(at+len("if"), at+len("if")+brace), nil) && c.sees(c.next(at+len("if")+brace+1), "t.")
}
