package shortcuts

import (
	"bytes"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// verdict is what an assertion rests on.
type verdict uint8

const (
	depends  verdict = iota // on the code under test, or it always fails
	restates                // a constant, or that one equals itself
	computes                // with constants alone
	mirrors                 // a variable, which it compares with itself
)

// judge returns what the assertion that starts a statement rests on.
func (c *code) judge(statement checks.Span, known []string) verdict {
	word := c.word(statement.Start)
	switch {
	case c.assertsTuple(statement.Start), word == "SUCCEED", c.sees(statement.Start, "t.pass("), c.sees(statement.Start, "Assert.Pass("):
		return restates
	case strings.HasPrefix(strings.ToLower(word), "should"):
		return c.judgeFluent(statement)
	case c.isHelper(statement.Start, word):
		return depends
	}
	operands, names := c.operandsOf(statement)
	if endsWithWord(names, "|test|") || len(operands) == 1 && c.takesInput(names, operands[0]) {
		return depends
	}
	if c.comparesWithItself(operands, names) && !c.isConstant(operands[0], known) {
		return mirrors
	}
	if len(operands) == 0 || !c.isConstant(operands[0], known) && !list("|true|True|").in(operands[0].Of(c.bare)) || nameHas(names, "|fail|raise|raises|throw|throws|panic|unreachable|fatal|fatalf|errorf|error|xctfail|flunk|called|assertions|count|status|response|"+
		"select|text|selector|content|template|redirected|output|match|") || !nameHas(names, "|assert|xctassert|expect|require|refute|check|t|should|") || !isStandardAssertion(names) {
		return depends
	}
	negated := nameHas(names, "|false|falsy|falsey|not|refute|nil|null|none|undefined|")
	compares := nameHas(names, "|equal|equals|eq|eql|is|same|be|ne|that|in|greater|less|length|len|size|contains|contain|include|")
	first := strings.ToLower(c.compact(operands[0]))
	if !compares && !negated && len(operands) <= 2 && (len(operands) == 1 || names != " expect") {
		// What follows the condition is a message.
		if first == "true" || strings.HasSuffix(first, "||true") || bytes.HasSuffix(operands[0].Of(c.bare), []byte(" or True")) {
			return restates
		}
		if c.is(lex.Python) {
			operands = operands[:1]
		}
	}
	isFalse := func(operand checks.Span) bool {
		return list("|false|0|none|nil|null|").has(strings.ToLower(c.compact(operand)))
	}
	if !negated && !compares && slices.ContainsFunc(operands, isFalse) {
		return depends
	}
	if slices.ContainsFunc(operands, func(operand checks.Span) bool { return !c.isConstant(operand, known) }) || c.alwaysFails(operands, names) {
		return depends
	}
	left, right, _ := strings.Cut(first, "==")
	if len(operands) > 1 {
		left, right = string(operands[0].Of(c.text)), string(operands[1].Of(c.text))
	}
	if left == right || right == "" && len(first) <= len("false") {
		return restates
	}
	// Unusual literals and operators are there to test the language.
	for _, operand := range operands[:min(2, len(operands))] {
		for _, word := range c.words(operand) {
			if isDigit(word[0]) && len(bytes.Trim(word, "0123456789")) > 0 {
				return depends
			}
		}
		if operand.Len() > 40 || bytes.ContainsAny(operand.Of(c.text), `\^~:`) ||
			list("|/|**|<<|>>|%|..| in {|] is |").in(operand.Of(c.bare)) || len(known) > 2 {
			return depends
		}
	}
	return computes
}

// takesInput reports whether a call's one literal is no claim, but tells a helper what to check: expect(2), assertSize(0).
func (c *code) takesInput(names string, operand checks.Span) bool {
	const wantTwo list = "|int|str|string|list|dict|contain|contains|include|size|length|len|equal|equals|eq|same|"
	isLiteral := c.at(operand.Start) == lex.Quote || isDigit(c.at(operand.Start))
	if !isLiteral || c.is(lex.Shell) { // whose operands have no commas between them
		return false
	}
	return endsWithWord(names, wantTwo) && !strings.Contains(names[1:], " to") || isDigit(c.at(operand.Start)) && names == " expect" && !c.is(lex.Swift)
}

// alwaysFails reports whether an assertion on plain literals is false, and so marks what must not be reached:
// assertFalse(true), expect(1).toBe(2), assert(!"unreachable").
func (c *code) alwaysFails(operands []checks.Span, names string) bool {
	negated := nameHas(names, "|not|refute|")
	plain := strings.NewReplacer("not", "", "Not", "", "NOT", "", "refute", "assert").Replace(names)
	if len(operands) >= 2 && isEquality(plain) && nameHas(plain, "|be|is|eq|equal|equals|same|") {
		same, known := areSame(string(operands[0].Of(c.text)), string(operands[1].Of(c.text)))
		if !same && len(operands) == 3 && c.is(lex.Java|lex.Kotlin) { // the message may come first
			same, known = areSame(string(operands[1].Of(c.text)), string(operands[2].Of(c.text)))
		}
		return known && same == negated
	}
	if nameHas(names, "|none|null|nil|false|") && !negated && len(operands) == 1 && c.at(operands[0].Start) == lex.Quote && operands[0].Len() > len(`""`) {
		return true // assertIsNone("why it failed")
	}
	if !nameHas(names, "|true|truthy|ok|false|falsy|falsey|") && !list("|assert|require|check|expect|").has(strings.ToLower(strings.TrimSpace(plain))) {
		return false
	}
	for _, operand := range operands { // a message may come first
		if truth, known := truthOf(strings.TrimSpace(string(operand.Of(c.text)))); known {
			return truth == (negated != nameHas(names, "|false|falsy|falsey|"))
		}
	}
	return false
}

// truthOf returns the value of a condition that is a boolean, its negation, or a comparison of two literals.
func truthOf(condition string) (truth, known bool) {
	if left, right, found := strings.Cut(condition, "=="); found && !strings.HasSuffix(left, "!") {
		return areSame(strings.TrimSpace(left), strings.Trim(right, "= "))
	}
	operand := strings.TrimPrefix(strings.TrimPrefix(condition, "!"), "not ")
	isNegated := operand != condition
	switch strings.ToLower(operand) {
	case "true", "1":
		return !isNegated, true
	case "false", "0":
		return isNegated, true
	default:
		return false, isNegated && len(operand) > len(`""`) && operand[0] == '"' && operand[len(operand)-1] == '"'
	}
}

// areSame compares two literals, if both are booleans, whole numbers or strings.
func areSame(left, right string) (same, known bool) {
	isString := func(text string) bool {
		return len(text) > 1 && strings.IndexAny(text, `"'`) == 0 && strings.IndexAny(text[1:], `"'\`) == len(text)-2
	}
	switch {
	case left == "" || right == "":
		return false, false
	case isString(left) && isString(right):
		return left[1:len(left)-1] == right[1:len(right)-1], true
	case list("|true|false|").has(strings.ToLower(left)) && list("|true|false|").has(strings.ToLower(right)):
		return strings.EqualFold(left, right), true
	default:
		return left == right, strings.Trim(left+right, "0123456789") == ""
	}
}

// judgeFluent judges an assertion that follows its subject: true.Should().BeTrue(), or 1 shouldBe 1.
func (c *code) judgeFluent(statement checks.Span) verdict {
	end := statement.Start
	if c.at(end-1) == '.' {
		end--
	}
	subject, start := c.wordBefore(end)
	if subject == "" || subject != "true" && !isDigit(subject[0]) || !c.startsStatement(start) {
		return depends
	}
	claim := strings.Trim(strings.ToLower(c.compact(statement)), "()")
	claim = strings.NewReplacer(".", "", "(", "", ")", "", "==", "be", "equal", "be", "eq", "be").Replace(claim)
	if claim != "shouldbe"+subject {
		return depends
	}
	return restates
}

// comparesWithItself reports whether an assertion says that a plain variable equals itself.
// A call or an attribute may give another value each time.
func (c *code) comparesWithItself(operands []checks.Span, names string) bool {
	if len(operands) == 0 || !lex.IsWord(c.at(operands[0].Start)) || c.at(operands[0].Start-1) == ':' {
		return false
	}
	name, first := c.word(operands[0].Start), c.compact(operands[0])
	isPair := len(operands) > 1 && first == name && c.compact(operands[1]) == name
	if len(operands) == 3 && c.is(lex.Java|lex.Kotlin) && c.at(operands[2].Start) != lex.Quote { // the first is the message
		return false
	}
	isSpelt := first == name+"=="+name || first == name+"==="+name || string(operands[0].Of(c.bare)) == name+" is "+name
	return (isPair || isSpelt) && isEquality(names)
}

// isEquality reports whether the names of an assertion say no more than that two values are equal.
func isEquality(names string) bool {
	const equality list = "|assert|assertions|xct|expect|require|t|to|be|are|is|that|eq|equal|equals|same|strict|deep|"
	return !nameAny(strings.Replace(names, "XCTAssert", "assert", 1), func(word string) bool { return !equality.has(word) })
}

// isStandardAssertion tells a framework's assertion, which judges its arguments, from a helper that takes them as input.
func isStandardAssertion(names string) bool {
	const vocabulary list = "|assert|assertions|xct|expect|require|refute|check|boost|test|ck|t|should|to|be|been|that|is|are|not|ok|true|false|truthy|falsy|falsey|" +
		"equal|equals|eq|eql|ne|gt|lt|ge|le|streq|same|strict|deep|nil|null|none|undefined|defined|greater|less|than|or|in|empty|have|has|length|len|size|" +
		"contain|contains|include|int|str|string|list|dict|almost|close|zero|debug|"
	return !nameAny(names, func(word string) bool { return !vocabulary.has(word) })
}

// operandsOf splits an assertion into the values that it is given and the names in its chain of calls.
func (c *code) operandsOf(statement checks.Span) (operands []checks.Span, names string) {
	for at := statement.Start; at < statement.End; {
		switch end := c.wordEnd(at); {
		case c.at(at) == '(' && !lex.IsSpace(c.at(at-1)) || c.at(at) == '(' && c.past(at) >= statement.End:
			operands, at = append(operands, c.arguments(c.inside(at))...), c.past(at)
		case end > at && (at == statement.Start || c.isMember(at) || c.is(lex.Ruby) && len(operands) > 0):
			names, at = names+" "+string(c.bare[at:end]), end
		case lex.IsSpace(c.at(at)) || c.in(at, ".!:") || c.sees(at, "->") || c.sees(at-1, "->"):
			at++
		default: // arguments with no brackets
			operands, at = append(operands, c.arguments(span(at, statement.End))...), statement.End
		}
	}
	if c.is(lex.Go) && len(operands) > 0 && c.compact(operands[0]) == "t" {
		operands = operands[1:]
	}
	return operands, names
}

// isConstant reports whether an expression has only literals, operators, lengths and the known names in it.
func (c *code) isConstant(expression checks.Span, known []string) bool {
	for at, word := range c.words(expression) {
		name, after := string(word), c.at(at+len(word))
		switch {
		case isDigit(word[0]), slices.Contains(known, name), c.isLiteralWord(name) && !c.isMember(at):
		case c.at(at-1) == '.' && list("|length|len|size|count|Length|Count|isEmpty|is_empty|EqualTo|").has(name):
		case (after == '(' || after == '!') && !c.is(lex.JavaScript|lex.C) && list("|len|bool|vec|listOf|equalTo|is|").has(name), name == "count" && after == '(' && c.is(lex.PHP):
		case c.is(lex.Python) && (after == '(' && list("|isinstance|sum|").has(name) || after == ')' && list("|int|str|list|dict|bool|").has(name) && c.at(c.previous(at)) == ','):
		case name == "Is" && after == '.', c.is(lex.JavaScript) && after == ':' && c.in(c.previous(at), "{,"):
		default:
			return false
		}
	}
	runsCommand := c.is(lex.Shell|lex.Ruby) && bytes.ContainsAny(expression.Of(c.text), "$`")
	callsDollar := c.is(lex.JavaScript) && bytes.ContainsAny(expression.Of(c.bare), "$") // as jQuery and browser drivers do
	return expression.Len() > 0 && !runsCommand && !callsDollar && !c.interpolatesIn(expression)
}

// isLiteralWord reports whether a word is a value or an operator in this language, and so no variable's name.
func (c *code) isLiteralWord(word string) bool {
	switch word {
	case "True", "False", "None", "true", "false", "nil", "NULL", "nullptr", "TRUE", "FALSE":
		return true
	case "null":
		return !c.is(lex.C | lex.Python | lex.Ruby)
	case "undefined":
		return c.is(lex.JavaScript)
	default:
		return c.is(lex.Python|lex.Ruby) && list("|not|and|or|is|in|").has(word)
	}
}

// isTrueInShell reports whether a body, without white space, is `true` or a test of a number against itself.
func isTrueInShell(body string) bool {
	left, right, _ := strings.Cut(strings.NewReplacer("-eq", "=", "==", "=").Replace(strings.Trim(body, "[];")), "=")
	return left == "true" && right == "" || left == right && left != "" && isDigit(left[0])
}
