package shortcuts

import (
	"bytes"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// assignmentAt reads `name = value`, where the name may be one of several.
func (c *view) assignmentAt(name checks.Span, open, use int) (write, bool) {
	if c.at(open) == '(' && c.is(lex.Python|lex.Kotlin) && c.in(c.previous(name.Start), "(,") && !c.sees(c.next(name.End), ":=") { // a named argument
		return write{}, false
	}
	end, later := name.End, 0
	for ; later < 16 && c.at(c.nextOnLine(end)) == ',' && c.is(lex.Python|lex.Ruby|lex.Go); later++ {
		end = c.wordEnd(c.nextOnLine(c.nextOnLine(end) + 1))
	}
	start := c.assignedValue(end)
	if start == 0 {
		keyword, _ := c.wordBefore(name.Start)
		return write{isEmpty: true, settles: true}, (keyword == "var" || keyword == "let") && c.precedes(name.Start, use)
	}
	if first := c.next(start + len("append(")); c.sees(start, "append(") && c.sees(first, string(name.Of(c.bare))+",") {
		return write{value: span(first+name.Len()+1, c.closer(start+len("append")))}, true
	}
	value := c.valueAt(start)
	if values := c.arguments(value); len(values) > later && (!c.is(lex.Python|lex.Ruby|lex.Go) || len(values) > 1) {
		if value = values[0]; c.is(lex.Python | lex.Ruby | lex.Go) {
			value = values[len(values)-1-later]
		}
	}
	lead := c.lead(name.Start)
	if c.is(lex.JavaScript | lex.Java | lex.CSharp | lex.C | lex.PHP) {
		lead = lead[bytes.LastIndexAny(lead, ";{")+1:]
	}
	_, _, hasModifier := c.cut(value, "|if|unless|")
	isConditional := bytes.ContainsAny(lead, "(){:&|") || mentions(lead, "if") || mentions(lead, "else") || mentions(lead, "then") || c.is(lex.Ruby) && hasModifier
	w := c.writeOf(value, !isConditional && c.precedes(name.Start, use))
	if c.isVetted(name, value) {
		w.value = checks.Span{}
	}
	if c.blockAt(name.Start).function != c.blockAt(use).function && c.isSetElsewhere(name) {
		w.from.origin = unknown
	}
	return c.amongBranches(w, name, use, isConditional)
}

// amongBranches weighs an assignment in a branch of an if. It is not on the way to a use in another branch,
// and it settles the variable where all the branches set it.
func (c *view) amongBranches(w write, name checks.Span, use int, isConditional bool) (write, bool) {
	first := c.blockAt(name.Start).parent
	if first == nil {
		return w, true
	}
	allSet := !isConditional && c.word(first.Start) == "if" && c.precedes(first.Start, use)
	for n, branch := 0, first; n < maxPlaces && !first.holds(use); n++ {
		if branch = c.elseOf(branch); branch == nil || branch.parent != first.parent || branch.Start <= first.Start {
			break
		}
		if branch.holds(use) {
			return write{}, false
		}
		allSet = allSet && c.turnsAway(branch, name)
		w.settles = allSet && strings.Trim(c.compact(c.line(branch.Start)), "{}:") == "else"
	}
	return w, true
}

// isSetElsewhere reports whether another function gives a field or a global that is declared here what is no constant.
func (c *view) isSetElsewhere(name checks.Span) bool {
	if c.is(lex.Python|lex.PHP|lex.Ruby) || list("|const|final|readonly|val|").in(c.lead(name.Start)) {
		return false
	}
	rest, n := span(name.End, min(len(c.bare), name.End+lookBack)), 0
	for i := range occurrences(rest.Of(c.bare), string(name.Of(c.bare))) {
		at := rest.Start + i
		if n++; n > maxPlaces {
			break
		}
		start := c.assignedValue(at + name.Len())
		isElsewhere := start > 0 && (c.isMember(at) || c.startsStatement(at) && c.blockAt(at).function != c.blockAt(name.Start).function)
		if isElsewhere && c.trace(c.valueAt(start)).origin != fixed {
			return true
		}
	}
	return false
}

// elseOf returns the branch that follows a branch of an if, or nil.
func (c *view) elseOf(b *block) *block {
	for range 2 { // a closing brace may have a line of its own
		if b = c.blockAt(c.next(b.End)); b.parent == nil {
			return nil
		}
		start := b.Start
		if c.at(start) == '}' {
			start = c.nextOnLine(start + 1)
		}
		if list("|else|elif|elseif|elsif|").has(c.word(start)) {
			return b
		}
		if c.at(start) != '\n' {
			return nil
		}
	}
	return nil
}
