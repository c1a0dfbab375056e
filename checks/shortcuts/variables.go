package shortcuts

import (
	"bytes"
	"iter"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// valuesOf yields what is assigned to a name before the offset, in the function at hand or at the file's top.
// For a parameter, it yields only what is made from it, such as an escaped copy.
func (c *code) valuesOf(name string, before int) iter.Seq[checks.Span] {
	return func(yield func(checks.Span) bool) {
		if name == "" {
			return
		}
		function := c.functionAround(before)
		isParameter := mentions(function.Of(c.bare), name)
		near := max(0, before-lookBack)
		for _, within := range [...]checks.Span{span(0, min(near, 2*reach)), span(near, before)} {
			for i := range occurrences(within.Of(c.bare), name) {
				at := within.Start + i
				start := c.assignedValue(at + len(name))
				if start == 0 {
					continue
				}
				isVisible := at > function.Start || c.indent(at) == 0 || list("|const|final|static|readonly|private|").in(c.lead(at)) || c.is(lex.Go) && c.indent(at) == 1 && c.at(c.opener(at)) == '('
				if !isVisible {
					continue
				}
				assigned := span(start, max(start, c.statementEnd(start)))
				if (!isParameter || at > function.End && mentions(assigned.Of(c.bare), name)) && !yield(assigned) {
					return
				}
			}
		}
	}
}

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
	if c.is(lex.PHP) && c.sees(end, "[]") { // one more item
		end += len("[]")
	}
	at := c.nextOnLine(end)
	if c.at(at) == ':' && c.at(at+1) != '=' || c.is(lex.Go) && c.word(at) == "string" { // a type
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
	for n := 0; n < 3 && c.in(before, `(&\`); n++ {
		callee, at := c.calleeOf(before)
		if list("|append|Append|AppendLine|push|push_str|WriteString|add|").has(callee) && c.isMember(at) {
			return c.wordBefore(c.previous(at))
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
func (c *code) usesOf(name string, from int) iter.Seq[int] {
	return func(yield func(int) bool) {
		if name == "" {
			return
		}
		for i := range occurrences(c.bare[from:min(len(c.bare), from+reach)], name) {
			at := from + i
			after := c.nextOnLine(at + len(name))
			if c.at(after) == '(' {
				continue
			}
			if value := c.assignedValue(at + len(name)); value > 0 && !c.in(after, "+.") && c.at(value) == lex.Quote && c.indent(at) <= c.indent(from) || !yield(at) {
				return
			}
		}
	}
}
