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
	key := span(open, -name.Start) // no expression has this span
	found, isKnown := c.trails[key]
	if isKnown {
		return found
	}
	found = trail{origin: given}
	c.trails[key] = found
	if function := c.functionName(open); c.outer == nil && c.isGivenConstants(function, open, name) {
		if found.isPreset = true; c.isPrivate(function) {
			found = trail{}
		}
	}
	c.trails[key] = found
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

// isGivenConstants reports whether the file calls a function, uses it in no other way, and always gives a parameter a constant.
func (c *view) isGivenConstants(function checks.Span, open int, name checks.Span) bool {
	if c.at(open) != '(' || c.closer(open)-open > reach {
		return false
	}
	p, calls := c.parameterOf(name, open), 0
	for _, at := range c.mentionsOf(string(function.Of(c.bare))) {
		v := c.showing(at)
		bracket := v.nextOnLine(at + function.Len())
		switch {
		case at == function.Start, v.isDefinition(at, bracket), v.isExport(at):
			continue
		case v.at(bracket) != '(' || v.closer(bracket)-bracket > reach || c.places > maxFilePlaces:
			return false
		}
		c.places++
		argument, isKnown := v.argumentTo(p, v.arguments(v.inside(bracket)))
		if !isKnown || v.trace(argument).origin != fixed {
			return false
		}
		// What other files pass for a parameter is anyone's guess if this one leaves it out.
		if argument != p.fallback || c.isPrivate(function) {
			calls++
		}
	}
	return calls > 0
}

// isDefinition reports whether a name and the bracket after it define or declare a function, and don't call it.
func (c *code) isDefinition(name, bracket int) bool {
	if c.at(bracket) != '(' {
		return false
	}
	before, _ := c.wordBefore(name)
	switch {
	case list("|def|function|func|fn|fun|").has(before):
		return true
	case c.is(lex.Go):
		return c.sees(c.line(name).Start, "func (") && c.at(c.previous(name)) == ')'
	case c.is(lex.C) && c.sees(c.line(name).Start, "static ") && !bytes.ContainsAny(c.lead(name), "={("): // a prototype
		return true
	default:
		return c.is(lex.JavaScript|lex.Java|lex.CSharp|lex.C) && !c.in(c.previous(name), ".?=(,") && before != "case" && c.holdsParameters(bracket)
	}
}

// isExport reports whether a mention of a name only offers it to other modules.
func (c *view) isExport(mention int) bool {
	b := c.blockAt(mention)
	if b.parent != nil && b.parent.parent != nil && c.at(c.opener(mention)) == '{' {
		b = b.parent
	}
	isListed := c.sees(b.Start, "export {") || c.sees(b.Start, "module.exports") || c.sees(b.Start, "exports.")
	return isListed && c.is(lex.JavaScript) && b.function.parent == nil && !b.isFunction && c.at(c.wordEnd(mention)) != '('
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

// isPrivate reports whether a function is for its own file alone.
func (c *view) isPrivate(function checks.Span) bool {
	b, name := c.blockAt(function.Start), string(function.Of(c.bare))
	lead := c.lead(function.Start)
	above := c.line(c.previous(c.line(function.Start).Start))
	if first := c.nextOnLine(above.Start); c.at(first) == '@' && !list("|staticmethod|classmethod|SuppressWarnings|").has(c.word(first+1)) {
		return false // a framework may call it
	}
	isNested := b.function.parent != nil && b.parent == b.function
	switch {
	case c.isTest, mentions(lead, "private"), mentions(lead, "fileprivate"):
		return true
	case c.is(lex.C):
		isNamedBelow := len(lead) == 0 && c.word(above.Start) == "static"
		return b.indent == 0 && (mentions(lead, "static") || isNamedBelow)
	case c.is(lex.Python):
		return isNested || name[0] == '_' && !strings.HasSuffix(name, "__")
	case c.is(lex.PHP):
		return name[0] == '_' && !strings.HasPrefix(name, "__") && !list("|public|protected|").in(lead)
	case c.is(lex.Ruby):
		return c.followsPrivate(b)
	case c.is(lex.Rust):
		return !mentions(lead, "pub") && (b.parent == nil || !list("| for |trait |").in(c.line(b.parent.Start).Of(c.bare)))
	case c.is(lex.JavaScript):
		return c.isUnexported(function)
	default:
		return isNested && c.is(lex.Go|lex.Kotlin|lex.Swift|lex.CSharp)
	}
}

// isTestSuite reports whether a file holds tests, and not the helpers that other files' tests share.
func isTestSuite(file string) bool {
	isShared := isNamed(file, "|helper|helpers|util|utils|common|base|case|support|lib|")
	return (isNamed(file, "|test|tests|spec|specs|") || inFolder(file, "|__tests__|")) && !isShared
}

// isUnexported reports whether a JavaScript function is a private method, or a module's or another function's own.
func (c *view) isUnexported(function checks.Span) bool {
	if c.in(function.Start-1, "#") || c.at(function.Start) == '_' {
		return true
	}
	keyword, _ := c.wordBefore(function.Start)
	if !list("|function|const|let|var|").has(keyword) || list("|export|=|:|").in(c.lead(function.Start)) {
		return false
	}
	for _, at := range c.mentionsOf(string(function.Of(c.bare))) {
		if c.isExport(at) {
			return false
		}
	}
	isModule := list("|import |export |require(|exports|").in(c.bare[:min(len(c.bare), lookBack)])
	return isModule || c.blockAt(function.Start).function.parent != nil
}

// followsPrivate reports whether a Ruby method is below its class's `private`.
func (c *view) followsPrivate(method *block) bool {
	isPrivate := false
	for _, at := range c.mentionsOf("private") {
		b := c.blockAt(at)
		isPrivate = isPrivate || b.Start == at && at < method.Start && c.at(c.nextOnLine(c.wordEnd(at))) == '\n' && (b.parent == method.parent || b == method.parent)
	}
	return isPrivate
}

// returnsConstants reports whether the file defines a function, and all that it returns is constant, cast or escaped.
func (c *view) returnsConstants(name string) bool {
	returns := 0
	for _, at := range c.mentionsOf(name) {
		if c.places++; c.places > maxFilePlaces {
			return false
		}
		if !c.root.isDefinition(at, at+len(name)) {
			continue
		}
		function := c.blockAt(at)
		if function.Len() > reach {
			return false
		}
		body := span(at, min(function.End, len(c.bare)))
		for i := range occurrences(body.Of(c.root.bare), "return") {
			value := c.root.valueAt(c.root.nextOnLine(at + i + len("return")))
			if c.root.trace(value).origin != fixed {
				return false
			}
			if !c.root.isBlank(value) {
				returns++
			}
		}
	}
	// Ruby and Rust also return with no keyword.
	return returns > 0 && !c.is(lex.Ruby|lex.Rust)
}

// holdsConstants reports whether the file gives a field a text or a number, and nothing that is not constant.
func (c *view) holdsConstants(name string) bool {
	isSet := false
	for _, at := range c.mentionsOf(name) {
		end := at + len(name)
		if c.places++; c.places > maxFilePlaces || c.root.appendedValue(end) > 0 || c.root.partValue(end) > 0 {
			return false
		}
		start := c.root.assignedValue(end)
		if start == 0 {
			if c.root.at(end) == ',' && c.root.at(c.root.opener(at)) != '(' || c.root.sees(c.root.next(end), "||=") || c.root.sees(c.root.next(end), "??=") {
				return false // it may be one of several that are assigned
			}
			continue
		}
		value := c.root.valueAt(start)
		if c.root.at(c.root.opener(at)) == '(' || c.root.trace(value).origin != fixed {
			return false
		}
		isSet = isSet || !c.root.isBlank(value)
	}
	return isSet
}

// isBlank reports whether an expression only stands in for a value that comes later.
func (c *code) isBlank(e checks.Span) bool {
	return e.Len() <= 0 || list(`|""|''|0|-1|[]|{}|()|array()|None|nil|null|NULL|undefined|false|False|`).has(string(e.Of(c.text)))
}
