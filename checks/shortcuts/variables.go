package shortcuts

import (
	"bytes"
	"iter"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// functionAround returns the header of the function that holds the offset, or an empty span.
func (c *code) functionAround(at int) checks.Span {
	for header := range c.headers(at) {
		first := strings.TrimLeft(string(header.Of(c.bare)), "} ")
		isControl := list("|if|else|elif|for|foreach|while|with|try|switch|using|catch|except|match|when|").has(c.word(header.End - len(first)))
		opens := c.in(c.previous(header.End), "{:)") || list("|def|function|public|private|protected|").has(c.word(header.Start))
		isCall := c.at(c.previous(header.End)) == ')' && c.at(c.next(header.End)) != '{' && c.word(header.Start) != "def"
		if !isControl && !isCall && opens && (bytes.ContainsAny(header.Of(c.bare), "(") || c.word(header.Start) == "def") {
			return header
		}
	}
	return checks.Span{}
}

// assignedValue returns the start of the value that the name ending at the offset is given, or 0.
func (c *code) assignedValue(end int) int {
	at := c.nextOnLine(end)
	if c.at(at) == ':' && c.at(at+1) != '=' || c.is(lex.Go) && list("|string|int|").has(c.word(at)) { // a type
		for limit := at + 30; at < limit && !c.in(at, "=\n,)("); {
			at++
		}
	}
	if c.in(at, ":+.") {
		at++
	}
	if c.at(at) != '=' || c.in(at+1, "=>") {
		return 0
	}
	return c.next(at + 1)
}

// assignedName returns the variable that the expression at the offset is assigned or appended to, and its offset.
func (c *code) assignedName(start int) (string, int) {
	before := c.previous(start)
	if c.is(lex.SQL) && c.at(start-1) == 'N' { // N'…'
		before = c.previous(start - 1)
	}
	if c.at(before) == ',' && c.is(lex.C) && list("|strcpy|strcat|").has(c.calleeAround(start)) {
		return c.wordBefore(before)
	}
	for n := 0; n < 3 && c.in(before, `(&\`); n++ {
		callee, at := c.calleeOf(before)
		if appenders.has(callee) && c.isMember(at) {
			return c.wordBefore(c.previous(at))
		}
		if c.is(lex.Kotlin) && appenders.has(callee) && c.at(c.opener(before)) == '{' { // buildString { append(…) }
			_, at = c.wordBefore(c.opener(before))
		}
		if c.at(before) != '(' {
			at = before
		}
		for c.isMember(at) && at > 1 && lex.IsWord(c.at(at-2)) {
			_, at = c.wordBefore(at - 1)
		}
		if word, keyword := c.wordBefore(at); word == "new" {
			at = keyword
		}
		before = c.previous(at)
	}
	if c.sees(before-1, "<<") {
		return c.wordBefore(before - 1)
	}
	if name, at := c.wordBefore(before); c.in(before, "+.") && name != "" { // sql = sql + "…"
		before = c.previous(at - bytes.Count(c.bare[max(0, at-1):at], []byte("$")))
	}
	if c.at(before) != '=' || c.in(before-1, "=!<>") {
		return "", 0
	}
	if c.in(before-1, ":+.") {
		before--
	}
	lead := c.bare[c.line(before).Start:before]
	if colon := bytes.IndexByte(lead, ':'); colon > 0 && !bytes.Contains(lead, []byte("::")) && c.is(lex.Python|lex.JavaScript|lex.Kotlin|lex.Swift|lex.Rust) {
		before -= len(lead) - colon // a type
	}
	name, at := c.wordBefore(before)
	if c.is(lex.Go) && name == "string" {
		return c.wordBefore(at)
	}
	return name, at
}

// usesOf yields the offsets at which a variable is read soon after the given one, up to where it is given a new value.
func (c *view) usesOf(name string, from int) iter.Seq[int] {
	return func(yield func(int) bool) {
		if name == "" {
			return
		}
		function := c.blockAt(from - 1).function
		for i := range occurrences(c.bare[from:min(len(c.bare), from+reach)], name) {
			at := from + i
			after := c.nextOnLine(at + len(name))
			isField := c.in(at-1, ".>@")
			if c.at(after) == '(' || !function.holds(at) && !isField { // another function's variable is its own
				continue
			}
			if value := c.assignedValue(at + len(name)); value > 0 && !c.in(after, "+.") && c.at(value) == lex.Quote && c.indent(at) <= c.indent(from) || !yield(at) {
				return
			}
		}
	}
}
