package shortcuts

import (
	"bytes"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

const (
	maxNames    = 100  // how many functions and fields are looked for through a whole file
	maxMentions = 1000 // of each
)

// mentionsOf returns the offsets of a name in the file's code and in what its strings interpolate, or nil past the limits.
func (t *tracer) mentionsOf(name string) []int {
	found, isKnown := t.mentions[name]
	if isKnown || name == "" || len(t.mentions) == maxNames {
		return found
	}
	for at := range occurrences(t.root.text, name) {
		if t.root.at(at) == name[0] || t.root.at(at) == lex.Quote && t.root.opened().at(at) == name[0] {
			if found = append(found, at); len(found) > maxMentions {
				found = nil
				break
			}
		}
	}
	t.mentions[name] = found
	return found
}

// showing returns the view in which one of a name's mentions is code.
func (t *tracer) showing(mention int) *view {
	if t.root.at(mention) == lex.Quote {
		return t.root.opened()
	}
	return t.root
}

// traceParameter traces a parameter, one of those in the bracket at open, to what the file's own calls give it.
func (c *view) traceParameter(name checks.Span, open int) trail {
	found, isKnown := c.parameters[name]
	if isKnown {
		return found
	}
	found = trail{origin: given}
	c.parameters[name] = found
	function := c.functionName(open)
	if calls := c.constantCalls(function, open, name); calls > 0 && c.isPrivate(function) {
		found = trail{}
	} else {
		found.isPreset, found.isShared = calls > 0, calls > 1 && !c.isDecorated(function)
	}
	c.parameters[name] = found
	return found
}

// functionName returns the name of the function whose parameters start at the offset, or an empty span.
func (c *code) functionName(parameters int) checks.Span {
	name, start := c.calleeOf(parameters)
	if name == "" || list("|function|func|async|").has(name) { // it may be a variable's value
		if word, at := c.wordBefore(start); word == "async" {
			start = at
		}
		if c.at(c.previous(start)) != '=' {
			return checks.Span{}
		}
		name, start = c.assignedName(start)
	}
	return span(start, start+len(name))
}

// constantCalls counts the file's calls of a function, if it uses it in no other way and always gives a parameter a constant.
func (c *view) constantCalls(function checks.Span, open int, name checks.Span) int {
	if c.outer != nil || c.at(open) != '(' || c.closer(open)-open > reach {
		return 0
	}
	p, calls := c.parameterOf(name, open), 0
	isPrivate := function.Len() > 0 && c.isPrivate(function)
	for _, at := range c.mentionsOf(string(function.Of(c.bare))) {
		v := c.showing(at)
		after := v.nextOnLine(at + function.Len())
		if at == function.Start || v.isDefinition(at, after) || v.isExport(at) {
			continue
		}
		arguments, isCall := v.argumentsAt(after)
		if c.places++; !isCall || c.places > maxFilePlaces {
			return 0
		}
		argument, isKnown := v.argumentTo(p, arguments)
		if isKnown && c.blockAt(at).function == c.blockAt(function.Start) && bytes.Equal(argument.Of(c.text), name.Of(c.text)) {
			continue // it hands the parameter on to itself
		}
		if !isKnown || v.trace(argument).origin != fixed {
			return 0
		}
		// What other files pass for a parameter is anyone's guess if this one leaves it out.
		if argument != p.fallback || isPrivate {
			calls++
		}
	}
	return calls
}

// argumentsAt reads the arguments that follow a function's name, if it is called there.
func (c *code) argumentsAt(at int) ([]checks.Span, bool) {
	switch {
	case c.at(at) == '(' && c.closer(at)-at <= reach:
		return c.arguments(c.inside(at)), true
	case c.is(lex.Ruby) && c.at(at-1) == ' ' && c.in(at, `":`):
		return c.arguments(c.valueAt(at)), true
	default:
		return nil, false
	}
}

// isDefinition reports whether a name and the bracket after it define or declare a function, and don't call it.
func (c *code) isDefinition(name, bracket int) bool {
	if c.at(bracket) != '(' {
		return false
	}
	before, _ := c.wordBefore(name)
	switch {
	case functionWords.has(before):
		return true
	case c.is(lex.Go):
		return c.sees(c.line(name).Start, "func (") && c.at(c.previous(name)) == ')'
	case c.is(lex.C) && c.sees(c.line(name).Start, "static ") && !bytes.ContainsAny(c.lead(name), "={("): // a prototype
		return true
	default:
		return c.is(lex.JavaScript|lex.Java|lex.CSharp|lex.C) && !c.in(c.previous(name), ".?=(,") && before != "case" && c.holdsParameters(bracket)
	}
}

// parameter is what a call needs to know of one.
type parameter struct {
	name     string
	place    int
	fallback checks.Span // its default value
	isRest   bool        // it takes all further arguments
}

func (c *code) parameterOf(name checks.Span, open int) parameter {
	p := parameter{name: strings.TrimPrefix(string(name.Of(c.bare)), "$")}
	angles := 0 // a comma within Map<K, V> starts no parameter
	for _, written := range c.arguments(c.inside(open)) {
		text := written.Of(c.bare)
		if written.Start <= name.Start && name.End <= written.End {
			_, p.fallback, _ = c.cut(written, "|=|")
			p.isRest = bytes.Contains(text, []byte("...")) || text[0] == '*' || list("|params|vararg|").has(c.word(written.Start))
			break
		}
		angles += bytes.Count(text, []byte("<")) - bytes.Count(text, []byte(">")) + bytes.Count(text, []byte("=>")) + bytes.Count(text, []byte("->"))
		isReceiver := p.place == 0 && c.is(lex.Python|lex.Rust) && (bytes.HasSuffix(text, []byte("self")) || string(text) == "cls")
		if angles <= 0 && !isReceiver {
			p.place++
		}
	}
	return p
}

// argumentTo returns what a call gives a parameter, by name, by place or by default.
func (c *code) argumentTo(p parameter, arguments []checks.Span) (argument checks.Span, isKnown bool) {
	argument = p.fallback
	for place, written := range arguments {
		if c.sees(written.Start, "...") || c.sees(written.End-len("..."), "...") || c.at(written.Start) == '*' && c.is(lex.Python|lex.Ruby|lex.Kotlin) {
			return argument, false
		}
		after := c.next(c.wordEnd(written.Start))
		isNamed := after > written.Start && c.in(after, "=:") && !c.in(after+1, "=:>")
		switch {
		case isNamed && c.word(written.Start) == p.name:
			return span(after+1, written.End), true
		case place == p.place && p.isRest:
			return span(written.Start, arguments[len(arguments)-1].End), true
		case place == p.place && (!isNamed || c.is(lex.Swift)):
			argument = written
		}
	}
	return argument, true
}

// returnsConstants reports whether the file defines a function, and all that it returns is constant, cast or escaped.
func (t *tracer) returnsConstants(name string) bool {
	c, returns := t.root, false
	for _, at := range c.mentionsOf(name) {
		if c.places++; c.places > maxFilePlaces {
			return false
		}
		if keyword, _ := c.wordBefore(at); keyword != "def" && !c.isDefinition(at, at+len(name)) {
			continue
		}
		body := span(at, max(at, min(c.blockAt(at).End, len(c.bare))))
		if body.Len() > reach {
			return false
		}
		var values []checks.Span
		for i := range occurrences(body.Of(c.bare), "return") {
			values = append(values, c.valueAt(c.nextOnLine(at+i+len("return"))))
		}
		if c.is(lex.Ruby | lex.Rust) { // these return their last expression, which is read if it is the only one
			only := c.valueAt(c.next(c.line(at).End))
			startsBody := c.in(c.previous(only.Start), "{)") || c.previous(only.Start) == at+len(name)-1
			if !startsBody || only.Start >= body.End || c.next(only.End) < body.End {
				return false
			}
			values = append(values, only)
		}
		for _, value := range values {
			if c.places++; c.trace(value).origin != fixed {
				return false
			}
			returns = returns || !c.isBlank(value)
		}
	}
	return returns
}

// holdsConstants reports whether the file gives a field a text or a number, and nothing that is not constant.
func (t *tracer) holdsConstants(name string) bool {
	c, isSet := t.root, false
	for _, at := range c.mentionsOf(name) {
		if c.places++; c.places > maxFilePlaces || c.mayChange(span(at, at+len(name))) {
			return false
		}
		if start := c.assignedValue(at + len(name)); start > 0 {
			value := c.valueAt(start)
			if isDefault := c.at(c.opener(at)) == '('; isDefault || c.trace(value).origin != fixed {
				return false
			}
			isSet = isSet || !c.isBlank(value)
		}
	}
	return isSet
}

// mayChange reports whether a mention of a name may change its value in another way than by a plain assignment.
func (c *code) mayChange(name checks.Span) bool {
	isOneOfSeveral := c.at(name.End) == ',' && c.at(c.opener(name.Start)) != '('
	isFallback := c.sees(c.next(name.End), "||=") || c.sees(c.next(name.End), "??=")
	return isOneOfSeveral || isFallback || c.at(name.Start-1) == '&' || c.appendedValue(name.End) > 0 || c.partValue(name.End) > 0
}

// isBlank reports whether an expression only stands in for a value that comes later.
func (c *code) isBlank(e checks.Span) bool {
	return e.Len() <= 0 || list(`|""|''|0|-1|[]|{}|()|array()|None|nil|null|NULL|undefined|false|False|`).has(string(e.Of(c.text)))
}
