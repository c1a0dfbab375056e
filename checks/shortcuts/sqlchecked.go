package shortcuts

import (
	"bytes"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// isChecked reports whether a mention of a variable is a test that lets only a number, or one of a fixed list, reach the use.
func (c *view) isChecked(name checks.Span, use int) bool {
	b := c.blockAt(name.Start)
	if c.word(b.Start) == "switch" && c.is(lex.Go) && c.next(b.Start+len("switch")) == name.Start {
		return c.switchTurnsAway(name, use)
	}
	keyword, condition := c.conditionAround(name.Start)
	if callee := c.calleeAround(name.Start); isValidating(callee) && c.isSubjectOf(callee, name) && (keyword == "" || c.is(lex.Go) && c.sees(condition.Start, "err ")) {
		// It raises an error, or returns one that is handled. A test whose answer is only kept checks nothing.
		isHeeded := keyword == "" && !bytes.Contains(c.lead(name.Start), []byte("=")) || keyword != "" && c.turnsAway(b, name)
		return isHeeded && !nameHas(callee, "|is|") && b.parent != nil && b.parent.holds(use)
	}
	if keyword == "" {
		return c.checksItems(name, use)
	}
	entered := keyword != "unless" // what the condition is where the block runs
	switch {
	case keyword == "guard" || keyword == "assert" || keyword == "require":
		condition, _, _ = c.cut(condition, "|,|")
		return c.precedes(b.Start, use) && c.proves(condition, true, name)
	case b.holds(use):
		return condition.End <= use && c.proves(condition, entered, name)
	default:
		return !strings.HasPrefix(keyword, "el") && c.precedes(b.Start, use) && c.proves(condition, !entered, name) && c.turnsAway(b, name)
	}
}

// isVetted reports whether a variable is given the result of a call such as safe_host(…), and the next statement gives up if that failed.
func (c *view) isVetted(name, value checks.Span) bool {
	if c.at(value.End-1) != ')' || c.operandEnd(value.Start) != value.End {
		return false
	}
	callee := c.calleeAround(value.End - 1)
	if !strings.HasPrefix(callee, "safe") || nameAny(callee, passesOn) || isOutside(callee) || nameHas(callee, "|get|load|read|parse|json|decode|text|html|") {
		return false
	}
	guard := c.blockAt(c.next(c.line(value.End).End))
	header := c.line(guard.Start).Of(c.bare)
	return list("|if|unless|").has(c.word(guard.Start)) && mentions(header, string(name.Of(c.bare))) && c.turnsAway(guard, name)
}

// isSubjectOf reports whether an argument is a call's first, or the one that the call is named for: validate_column(model, column).
func (c *code) isSubjectOf(callee string, e checks.Span) bool {
	isNamed := strings.HasSuffix(strings.ToLower(callee), strings.ToLower(strings.TrimPrefix(string(e.Of(c.bare)), "$")))
	return c.isFirstArgument(e) || isNamed && c.at(c.previous(e.Start)) == ',' && c.in(c.next(e.End), ",)")
}

func (c *code) isFirstArgument(e checks.Span) bool {
	return c.at(c.previous(e.Start)) == '(' && c.in(c.next(e.End), ",)")
}

// conditionAround returns the condition that a mention of a variable is in, and the keyword before it, or "".
func (c *view) conditionAround(mention int) (keyword string, condition checks.Span) {
	start := 0
	for at, word := range c.words(span(max(c.blockAt(mention).Start, mention-reach/16), mention)) {
		if list("|if|elif|elseif|unless|guard|assert|require|").has(string(word)) {
			keyword, start = string(word), c.next(at+len(word))
		}
	}
	if keyword == "" {
		return "", condition
	}
	condition, _, _ = c.cut(span(start, max(start, c.line(mention).End)), "|:|else|then|")
	if c.at(condition.End-1) == '{' {
		condition.End--
	}
	if c.at(start) == '(' && c.closer(start) > mention && !c.is(lex.Python|lex.Ruby|lex.Go) {
		condition = c.inside(start)
	}
	return keyword, condition
}

// checksItems reports whether a mention of a list is a loop over it that starts by giving up at any item that is not allowed.
func (c *view) checksItems(items checks.Span, use int) bool {
	loop := c.blockAt(items.Start)
	if !strings.HasPrefix(c.word(loop.Start), "for") || loop.holds(use) || loop.Len() > reach || !c.precedes(loop.Start, use) {
		return false
	}
	header := c.line(loop.Start)
	first := c.blockAt(c.next(header.End))
	if first.parent != loop || list("|continue|break|").in(c.bare[loop.Start:min(loop.End, len(c.bare))]) {
		return false
	}
	for at, word := range c.words(span(loop.Start, min(header.End, loop.Start+reach/16))) {
		item := span(at, at+len(word))
		if c.at(at-1) == '$' {
			item.Start--
		}
		if c.loopedOver(item, loop) == items {
			keyword, condition := c.conditionAround(c.wordEnd(first.Start))
			if keyword == "if" && c.proves(condition, false, item) && c.turnsAway(first, items) {
				return true
			}
		}
	}
	return false
}

// proves reports whether a condition with this outcome leaves a value no freedom: it is empty, a number, or in a fixed list.
func (c *view) proves(condition checks.Span, outcome bool, value checks.Span) bool {
	condition = trimmed(c.bare, condition)
	if condition.Len() <= 0 || condition.Len() > reach/8 || value.Len() <= 0 {
		return false
	}
	for _, operators := range [...]list{"|or|", "|and|&&|"} {
		if left, right, found := c.cut(condition, operators); found {
			if needsBoth := outcome == (operators == "|or|"); needsBoth {
				return c.proves(left, outcome, value) && c.proves(right, outcome, value)
			}
			return c.proves(left, outcome, value) || c.proves(right, outcome, value)
		}
	}
	isValue := func(e checks.Span) bool { return bytes.Equal(e.Of(c.text), value.Of(c.text)) }
	switch {
	case c.at(condition.Start) == '!':
		return c.proves(span(condition.Start+1, condition.End), !outcome, value)
	case c.word(condition.Start) == "not":
		return c.proves(span(condition.Start+len("not"), condition.End), !outcome, value)
	case c.at(condition.Start) == '(' && c.past(condition.Start) == condition.End:
		return c.proves(c.inside(condition.Start), outcome, value)
	case isValue(condition):
		return !outcome
	}
	if left, right, found := c.cut(condition, "|==|===|!=|!==|"); found {
		isEqual := outcome == (c.at(c.next(left.End)) == '=')
		isNumber := c.sees(left.Start, "typeof ") && isValue(span(left.Start+len("typeof "), left.End)) && mentions(right.Of(c.text), "number")
		return isEqual && (isNumber || isValue(left) && c.trace(right).origin == fixed || isValue(right) && c.trace(left).origin == fixed)
	}
	for i := range occurrences(condition.Of(c.text), string(value.Of(c.text))) {
		if passes, isTest := c.testOf(span(condition.Start+i, condition.Start+i+value.Len())); isTest {
			return passes == outcome
		}
	}
	return false
}

// testOf reads the test that a mention of a variable is in, and returns whether it holds for the values that are allowed.
func (c *view) testOf(name checks.Span) (passes, isTest bool) {
	after, open := c.next(name.End), c.opener(name.Start)
	callee, start := c.calleeOf(max(0, open))
	if c.at(open-1) == '?' {
		callee, start = c.wordBefore(open - 1)
	}
	if word := c.word(after); word == "in" || word == "not" || c.sees(after, "!in ") {
		items := c.next(c.wordEnd(after + 1))
		if word == "not" {
			items = c.next(items + len("in"))
		}
		return word == "in", c.isFixedList(span(items, c.operandEnd(items)))
	}
	switch arguments := c.arguments(c.inside(max(0, open))); {
	case c.at(after) == '.' && list("|isdigit|isnumeric|isdecimal|isidentifier|isalnum|").has(c.word(after+1)):
		isTest = true
	case open < 0 || c.closer(open)-open > reach || len(arguments) == 0 || !c.in(after, ",)]") || !c.in(c.previous(name.Start), "([,&"):
	case c.at(open) == '[': // a set, as Go and PHP write it
		isTest = c.isFixedList(span(c.chainStart(open), open))
		if semicolon := c.past(open); c.at(semicolon) == ';' { // if _, ok := set[name]; !ok
			return c.at(c.next(semicolon+1)) != '!', isTest
		}
	case list("|in_array|array_key_exists|").has(callee) && len(arguments) > 1:
		isTest = c.isFixedList(arguments[1])
	case callee == "isNaN" && !c.isMember(start): // Number.isNaN lets any text through
		return false, true
	case callee == "isinstance" && len(arguments) == 2:
		isTest = isNumberType(arguments[1].Of(c.bare))
	case callee == "Contains" && len(arguments) == 2:
		isTest = c.isFixedList(arguments[0])
	case list("|includes|include|has|contains|Contains|containsKey|ContainsKey|key|").has(callee) && c.isMember(start):
		isTest = c.isFixedList(span(c.chainStart(c.previous(start)), c.previous(start)))
	case list("|test|match|fullmatch|preg_match|MatchString|IsMatch|").has(callee): // against a pattern for the whole value
		call, pattern := span(c.chainStart(start), c.past(open)).Of(c.text), c.chainStart(start)
		if len(arguments) > 1 {
			pattern = arguments[0].Start
		}
		for w := range c.writesTo(c.word(pattern+strings.Count(string(c.at(pattern)), "$")), pattern) { // it is kept in a variable
			call = w.value.Of(c.text)
			break
		}
		isTest = bytes.Contains(call, []byte("^")) && list(`|+$|*$|)$|}$|+\Z|`).in(call) && !list("|.*|.+|[^|").in(call) || callee == "fullmatch"
	default:
		isTest = list("|is_numeric|is_int|ctype_digit|ctype_alnum|isInteger|isSafeInteger|").has(callee) || isValidating(callee)
	}
	return true, isTest
}

// isFixedList reports whether a list holds only constants, or is the program's own and named as a list of what is allowed.
func (c *view) isFixedList(items checks.Span) bool {
	if items.Len() <= 0 {
		return false
	}
	items.End = items.Start + len(bytes.TrimRight(items.Of(c.bare), ": \t\r"))
	from := c.trace(items).origin
	return items.Len() > 0 && (from == fixed || from == unknown && nameHas(string(items.Of(c.bare)), "|allowed|valid|whitelist|allowlist|sortable|columns|fields|tables|keys|"))
}

// turnsAway reports whether a block ends the function, or gives the variable another value.
func (c *view) turnsAway(b *block, name checks.Span) bool {
	const leaves list = "|raise|throw|return|continue|next|abort|die|exit|panic|"
	variable := bytes.TrimPrefix(name.Of(c.bare), []byte("$"))
	for at, word := range c.words(span(b.Start, min(b.End, b.Start+reach, len(c.bare)))) {
		if leaves.has(string(word)) || bytes.Equal(word, variable) && c.assignedValue(at+len(word)) > 0 {
			if statement := c.blockAt(at); statement == b || statement.parent == b {
				return true
			}
		}
	}
	return false
}

// switchTurnsAway reports whether Go's `switch name {` has only constant cases, and a default that turns other values away.
func (c *view) switchTurnsAway(name checks.Span, use int) bool {
	open := c.next(name.End)
	if c.at(open) != '{' || c.closer(open) > use || c.closer(open)-open > reach || !c.precedes(name.Start, use) {
		return false
	}
	for at, word := range c.words(c.inside(open)) {
		switch {
		case c.opener(at) != open:
		case string(word) == "case" && !c.isFixedList(span(at+len(word), c.line(at).End)):
			return false
		case string(word) == "default":
			return c.turnsAway(c.blockAt(at), name)
		}
	}
	return false
}
