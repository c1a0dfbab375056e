package shortcuts

import (
	"jiro/checks"
	"jiro/internal/lex"
)

// iterated returns the list whose items go to the function with these parameters, as in list.map(x => …), or an empty span.
func (c *code) iterated(parameters int) checks.Span {
	at := parameters
	for word, start := c.wordBefore(at); list("|async|function|do|").has(word); word, start = c.wordBefore(at) {
		at = start
	}
	if c.in(c.previous(at), "({") {
		at = c.previous(at)
	}
	method, start := c.wordBefore(at)
	if !c.isMember(start) || !nameHas(method, "|each|map|collect|select|times|upto|") {
		return checks.Span{}
	}
	dot := c.previous(start)
	return span(c.chainStart(dot), c.previous(dot)+1)
}

// chainStart returns the start of the operand, with its members and calls, that ends at the offset.
func (c *code) chainStart(end int) int {
	at := end
	for at > end-reach {
		before := at - 1
		if c.at(at) == '.' {
			before = c.previous(at)
		}
		switch {
		case c.in(before, ")]") && c.opener(before) >= 0:
			at = c.opener(before)
		case lex.IsWord(c.at(before)) || c.in(before, `.$@":`):
			at = before
		default:
			return at
		}
	}
	return at
}

// loopedOver returns the list that a loop takes a name's values from, or an empty span.
func (c *code) loopedOver(name checks.Span, b *block) checks.Span {
	keyword := c.word(b.Start)
	if keyword != "for" && keyword != "foreach" || name.Start-b.Start > reach/16 {
		return checks.Span{}
	}
	if c.is(lex.PHP) {
		open := c.next(b.Start + len(keyword))
		if source, names, found := c.cut(c.inside(open), "|as|"); found && c.at(open) == '(' && names.Start <= name.Start && name.End <= names.End {
			return source
		}
		return checks.Span{}
	}
	at := name.End
	for c.in(c.next(at), ",") {
		at = c.wordEnd(c.next(c.next(at) + 1))
	}
	at = c.next(at)
	switch {
	case c.word(at) == "in" || c.word(at) == "of":
		at += len("in")
	case c.sees(at, ":= range "):
		at += len(":= range ")
	case c.at(at) == ':' && c.is(lex.Java|lex.C):
		at++
	default:
		return checks.Span{}
	}
	at = c.next(at)
	return span(at, c.operandEnd(at))
}

// isLoopIndex reports whether a loop's variable counts the items of the list that it goes over.
func (c *code) isLoopIndex(name, source checks.Span) bool {
	keyword, _ := c.wordBefore(name.Start)
	return keyword == "for" && (c.sees(source.Start, "enumerate(") && c.at(name.End) == ',' || c.is(lex.Go) && list("|i|j|idx|").has(c.word(name.Start)))
}

// comprehended reads the comprehension around the use that gives a name its values.
func (c *view) comprehended(name string, use int) (write, bool) {
	for n, open := 0, c.opener(use); n < 3 && open >= 0 && c.is(lex.Python) && c.closer(open)-open < reach; n, open = n+1, c.opener(open) {
		for rest := c.inside(open); rest.Len() > 0; {
			var names checks.Span
			_, rest, _ = c.cut(rest, "|for|")
			names, rest, _ = c.cut(rest, "|in|")
			if rest.Start > use && mentions(names.Of(c.bare), name) && (c.outer == nil || !c.outer.sees(names.Start, string(names.Of(c.bare)))) {
				source, filter, _ := c.cut(rest, "|if|for|")
				if c.proves(filter, true, span(use, use+len(name))) {
					source = checks.Span{}
				}
				return write{value: source, settles: true}, true
			}
		}
	}
	return write{}, false
}
