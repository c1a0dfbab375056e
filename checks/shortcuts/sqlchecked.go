package shortcuts

import (
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// isChecked reports whether code that must run before the offset turns away any value of a variable that is not in a fixed list.
func (c *code) isChecked(name string, before int) bool {
	if name == "" || name != leadingName(name) {
		return false
	}
	checked := false
	from := max(0, before-reach)
	for i := range occurrences(c.bare[from:before], name) {
		at := from + i
		if value := c.assignedValue(at + len(name)); value > 0 {
			checked = false
		} else if !checked {
			checked = c.guards(c.nextOnLine(c.line(at).Start), name, before)
		}
	}
	return checked
}

// guards reports whether the statement at start leaves unless the variable is in a fixed list, and is on the way to the use.
func (c *code) guards(start int, name string, use int) bool {
	if c.word(start) != "if" {
		return false
	}
	end := c.line(start).End
	if open := c.next(start + len("if")); c.at(open) == '(' && !c.is(lex.Python) {
		end = c.past(open)
	}
	condition := strings.TrimRight(c.compact(span(start+len("if"), end)), ":{")
	if !isFixedList(allowedValues(strings.ReplaceAll(condition, "$", ""), name)) || c.interpolatesIn(span(start, end)) {
		return false
	}
	body := c.next(end)
	if c.at(body) == '{' {
		body = c.next(body + 1)
	}
	return list("|raise|throw|return|continue|abort|die|exit|panic|").has(c.word(body)) &&
		c.statementEnd(body) <= use && c.dominates(start, use)
}

// dominates reports whether the block that holds a statement, by its indenting, also holds a later offset.
func (c *code) dominates(statement, later int) bool {
	width := c.indent(statement)
	for at := c.next(c.line(statement).End); at <= later && at < len(c.bare); at = c.next(max(at+1, c.line(at).End)) {
		if c.indent(at) < width && c.at(at) != lex.Quote {
			return false
		}
	}
	// At the top of a file, a function that follows has its own variables.
	return width > 0 || c.functionAround(later).Len() == 0
}

// allowedValues returns the list in a condition, written with no spaces, that holds when the variable is not in it, or "".
func allowedValues(condition, name string) string {
	forms := [...]struct{ before, after string }{
		{name + "notin", ""},
		{"(!in_array(" + name + ",", ",true))"},
		{"(!in_array(" + name + ",", "))"},
		{"(!", ".includes(" + name + "))"},
		{"(!", ".has(" + name + "))"},
		{"(!", ".contains(" + name + "))"},
		{"(!", ".Contains(" + name + "))"},
	}
	for _, form := range forms {
		if rest, found := strings.CutPrefix(condition, form.before); found && strings.HasSuffix(rest, form.after) {
			return strings.TrimSuffix(rest, form.after)
		}
	}
	return ""
}

// isFixedList reports whether code with no spaces is a constant's name, or a list of strings.
func isFixedList(items string) bool {
	if rest := strings.TrimPrefix(items, "array"); rest != "" && strings.IndexByte("([{", rest[0]) >= 0 {
		return strings.Trim(rest, `([{",}])`) == ""
	}
	for owner := range list("|self.|self::|cls.|this.|").all() {
		items = strings.TrimPrefix(items, owner)
	}
	return len(items) > 1 && items == leadingName(items) && items == strings.ToUpper(items)
}

// unpackedFrom returns the fields or methods of the object that a name was last unpacked from, as in `a, b = self.f()`, or an empty span.
func (c *code) unpackedFrom(name string, within checks.Span) checks.Span {
	var source checks.Span
	if name == "" || within.Start >= within.End {
		return source
	}
	from := max(within.Start, within.End-reach)
	for i := range occurrences(c.bare[from:within.End], name) {
		at := c.line(from + i).Start
		for lex.IsWord(c.at(at)) || c.in(at, ", \t") {
			at++
		}
		if at > from+i && c.at(at) == '=' && c.at(at+1) != '=' {
			start := c.next(at + 1)
			source = span(start, max(start, c.statementEnd(start)))
		}
	}
	for _, item := range c.arguments(source) {
		if !isOwnField(c.compact(item)) {
			return checks.Span{}
		}
	}
	return source
}
