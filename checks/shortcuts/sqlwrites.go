package shortcuts

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// write is a place where a variable gets its value, or a part of it.
type write struct {
	value   checks.Span // what it is given, if the code shows it
	from    trail       // the least that it may be, whatever the value
	isEmpty bool        // it only declares the variable, or makes it an empty list
	settles bool        // nothing earlier is left in the variable
}

const (
	lookBack      = 4 * reach // how far above its use a variable is traced, besides the top of the file
	maxPlaces     = 100       // how many of a variable's mentions are read
	maxFilePlaces = 100_000   // and how many in all, after which any variable counts as a parameter
)

// writesTo yields what may be in a variable where it is used, latest first.
func (c *view) writesTo(name string, use int) iter.Seq[write] {
	return func(yield func(write) bool) {
		if name == "" {
			return
		}
		if c.places > maxFilePlaces {
			yield(write{from: trail{origin: given}, settles: true})
			return
		}
		near := max(0, use-lookBack)
		windows := []checks.Span{span(near, use), span(0, min(near, 2*reach))}
		if c.outer != nil {
			windows = []checks.Span{span(max(0, use-reach/4), use)}
		}
		if w, found := c.comprehended(name, use); found {
			yield(w)
			return
		}
		for _, window := range windows {
			places := slices.Collect(occurrences(window.Of(c.bare), name))
			for _, i := range slices.Backward(places[max(0, len(places)-maxPlaces):]) {
				at := window.Start + i
				c.places++
				if c.outer != nil && c.outer.sees(at, name) { // that view reads it
					continue
				}
				// An assignment that is still being read, as in x = "(%s)" % x, has not given the name its value yet.
				if w, found := c.writeAt(span(at, at+len(name)), use); found && w.value.End <= use && (!yield(w) || w.settles) {
					return
				}
			}
		}
	}
}

// writesToPart yields the assignments and checks of a field or an item, such as $_GET['id'], just before its use, latest first.
func (c *view) writesToPart(part checks.Span) iter.Seq[write] {
	return func(yield func(write) bool) {
		from := max(0, part.Start-reach, c.blockAt(part.Start).function.Start)
		if from > part.Start || c.places > maxFilePlaces {
			return
		}
		places := slices.Collect(occurrences(c.text[from:part.Start], string(part.Of(c.text))))
		for _, i := range slices.Backward(places[max(0, len(places)-maxPlaces):]) {
			name := span(from+i, from+i+part.Len())
			if c.places++; c.at(name.Start) != c.text[name.Start] { // in a comment or a string
				continue
			}
			w, found := c.assignmentAt(name, c.opener(name.Start), part.Start)
			if start := c.appendedValue(name.End); start > 0 {
				w, found = write{value: c.valueAt(start)}, true
			} else if c.isChecked(name, part.Start) {
				w, found = write{settles: true}, true
			}
			if found && w.value.End <= part.Start && !yield(w) {
				return
			}
		}
	}
}

// writeAt reads one mention of a variable.
func (c *view) writeAt(name checks.Span, use int) (write, bool) {
	if c.at(name.Start-1) == '$' {
		name.Start--
	} else if c.is(lex.PHP) {
		return write{}, false
	}
	b := c.blockAt(name.Start)
	if c.isMember(name.Start) && c.at(name.Start) != '$' || !b.function.holds(use) {
		return write{}, false
	}
	// The brackets of a pattern, as in ({a, b}) or [a, b] =, are part of the name.
	pattern, open := name, c.opener(name.Start)
	for n := 0; n < 2 && c.isPattern(open); n++ {
		pattern, open = span(open, c.past(open)), c.opener(open)
	}
	if start, isParameter := c.parameterAt(pattern, open); isParameter {
		if !c.isInScope(start, use) {
			return write{}, false
		}
		return c.parameterWrite(name, start), true
	}
	if source := c.loopedOver(pattern, b); source.Len() > 0 {
		if c.isLoopIndex(name, source) {
			return write{settles: true}, b.holds(use)
		}
		return c.writeOf(source, true), b.holds(use)
	}
	if c.outer != nil {
		return write{}, false
	}
	if body := c.next(name.End + 1); c.is(lex.Ruby) && c.sees(b.Start, "let") && c.sees(name.Start-2, "(:") && c.at(body) == '{' { // RSpec
		return write{value: c.inside(body), settles: true}, b.parent.holds(use)
	}
	if c.isChecked(name, use) {
		return write{settles: true}, true
	}
	if start := c.appendedValue(name.End); start > 0 {
		// A loop over the list that sets each of its items leaves nothing of the old ones.
		loop := b.parent
		setsAll := c.at(name.End) == '[' && c.at(name.End+1) != ']' && b.Start == name.Start && strings.HasPrefix(c.word(loop.Start), "for") &&
			mentions(c.line(loop.Start).Of(c.bare), string(name.Of(c.bare))) && c.precedes(loop.Start, use)
		return write{value: c.valueAt(start), settles: setsAll}, true
	}
	if start := c.partValue(name.End); start > 0 {
		return write{value: c.valueAt(start)}, !c.setsOtherField(name.End, use)
	}
	if c.is(lex.C) && c.sees(c.previous(name.Start)-1, ">>") || c.is(lex.Shell) && c.at(name.Start) != '$' && mentions(c.lead(name.Start), "read") {
		return write{from: trail{origin: outside}}, true
	}
	if w, found := c.writeByCall(name, open); found {
		return w, true
	}
	return c.assignmentAt(pattern, open, use)
}

// isInScope reports whether a use is in the function whose parameters start at the offset.
func (c *view) isInScope(parameters, use int) bool {
	around, body := c.opener(parameters), c.next(c.past(parameters))
	hasEnded := c.at(parameters) == '(' && c.at(body) == '{' && c.closer(body) < use
	return c.blockAt(parameters).holds(use) && (around < 0 || c.closer(around) > use) && !hasEnded
}

// parameterWrite returns what a function is given for one of the parameters that start at the offset.
func (c *view) parameterWrite(name checks.Span, start int) write {
	isReceiver := c.is(lex.Go) && c.sees(start-len("func "), "func (") && start == c.blockAt(start).Start+len("func ")
	isChoice := c.is(lex.JavaScript) && c.sees(name.End, `: "`) // its type is a choice of strings
	switch items := c.iterated(start); {
	case isReceiver:
		return write{from: trail{origin: unknown}, settles: true}
	case c.is(lex.Go) && isNumberType(c.declaredType(name)): // it warns with any verb, as it does with %d
		from := c.traceParameter(name, start)
		from.isPreset = from.origin != fixed
		return write{from: from, settles: true}
	case isChoice, isNumberType(c.declaredType(name)), c.isSetByDecorator(name, start):
		return write{settles: true}
	case items.Len() > 0 && c.is(lex.JavaScript) && c.opener(name.Start) == start && c.at(c.previous(name.Start)) == ',' && list("|i|j|idx|index|").has(c.word(name.Start)): // the item's place
		return write{settles: true}
	case items.Len() > 0:
		return write{value: items, settles: true}
	default:
		return write{from: c.traceParameter(name, start), settles: true}
	}
}

// isPattern reports whether a bracket may unpack a value into names.
func (c *code) isPattern(open int) bool {
	before, _ := c.wordBefore(max(0, open))
	declares := list("|const|let|var|val|list|for|as|").has(before)
	return c.in(open, "([{") && declares && c.in(c.next(c.past(open)), "=oi:)") && !c.in(c.next(c.past(open))+1, ">") && (before != "for" || c.is(lex.Python|lex.Rust|lex.Swift)) ||
		c.is(lex.JavaScript) && c.in(open, "[{") && c.in(c.previous(open), "(,") ||
		c.in(open, "[(") && len(c.lead(open)) == 0 && c.at(c.next(c.past(open))) == '=' && !c.sees(c.next(c.past(open)), "=>")
}

// parameterAt returns the start of the parameters that a name is one of.
func (c *code) parameterAt(name checks.Span, open int) (int, bool) {
	after := c.next(name.End)
	if c.sees(after, "=>") && c.is(lex.JavaScript|lex.CSharp) || c.sees(after, "->") && c.is(lex.Java|lex.Kotlin) || c.word(after) == "in" && c.is(lex.Swift) && c.previous(name.Start) == open {
		return name.Start, true
	}
	if lead := c.lead(name.Start); c.is(lex.Ruby|lex.Rust) && c.in(after, "|,") && bytes.Count(lead, []byte("|"))%2 == 1 {
		return c.previous(name.Start) - (len(lead) - 1 - bytes.LastIndexByte(lead, '|')), true
	}
	if word, _ := c.wordBefore(name.Start); word == "lambda" {
		return name.Start, true
	}
	if c.at(open) != '(' || c.at(c.previous(name.Start)) == '=' {
		return 0, false
	}
	callee, _ := c.calleeOf(open)
	return open, callee != "use" && c.holdsParameters(open)
}

// appendedValue returns the start of what is added to the text or list whose name ends at the offset, or 0.
func (c *code) appendedValue(end int) int {
	at := c.nextOnLine(end)
	if c.at(end) == '[' {
		if at = c.nextOnLine(c.past(end)); c.at(at) == '=' && !c.in(at+1, "=>") {
			return c.next(at + 1)
		}
	}
	if c.sees(at, "+=") || c.sees(at, ".=") || c.sees(at, "<<") {
		return c.next(at + 2)
	}
	if method := c.word(at + 1); c.at(at) == '.' && appenders.has(method) && c.at(at+1+len(method)) == '(' {
		return c.next(at + 2 + len(method))
	}
	return 0
}

// partValue returns the start of what a field or an entry of the object whose name ends at the offset is set to, or 0.
func (c *code) partValue(end int) int {
	if c.at(end) != '.' || c.is(lex.PHP) {
		return 0
	}
	after := c.wordEnd(end + 1)
	if c.at(after) == '(' && list("|update|put|set|insert|addAll|AddRange|").has(c.word(end+1)) {
		return c.next(after + 1)
	}
	if c.sees(after, " = ") {
		return c.next(after + len(" = "))
	}
	return 0
}

// setsOtherField reports whether a write to the object whose name ends at the offset is to another field than the one that is used.
func (c *view) setsOtherField(end, use int) bool {
	fieldAt := func(v *view, dot int) string {
		if v.at(dot) != '.' || v.at(v.wordEnd(dot+1)) == '(' || passesOn(v.word(dot+1)) {
			return ""
		}
		return v.word(dot + 1)
	}
	user := c.showing(use)
	set, used := fieldAt(c, end), fieldAt(user, user.wordEnd(use))
	return set != "" && used != "" && set != used
}

const appenders list = "|append|Append|AppendLine|AppendFormat|appendLine|push|push_back|push_str|WriteString|add|Add|extend|unshift|"

// writeByCall reads a call that writes to its argument, such as strcat(name, …) or rows.Scan(&name).
func (c *code) writeByCall(name checks.Span, open int) (write, bool) {
	if c.at(open) != '(' {
		return write{}, false
	}
	callee, start := c.calleeOf(open)
	isFirst := c.next(open+1) >= name.Start-1 && c.at(c.next(name.End)) == ','
	switch call := span(start, c.past(open)); {
	case c.is(lex.C) && isQuoting(callee), callee == "array_walk" && isQuoting(string(c.inside(open).Of(c.text))),
		isFirst && callee == "settype" && list("|'int|\"int|'float|").in(c.inside(open).Of(c.text)):
		return write{settles: true}, true
	case isFirst && list("|sprintf|snprintf|").has(callee) && c.is(lex.C) && c.formatsNumbers(call):
		return write{}, true
	case isFirst && (callee == "array_push" || callee == "Fprintf" || c.is(lex.C) && list("|strcat|strcpy|sprintf|snprintf|").has(callee)):
		return write{value: span(c.next(c.next(name.End)+1), call.End-1)}, true
	case c.is(lex.C) && list("|fgets|gets|getline|scanf|fscanf|").has(callee), c.at(name.Start-1) == '&' && nameHas(callee, "|bind|"):
		return write{from: trail{origin: outside}}, true
	default:
		return write{from: trail{origin: unknown}}, c.at(name.Start-1) == '&' && c.in(c.previous(name.Start-1), "(,") || c.is(lex.PHP) && nameHas(callee, "|match|")
	}
}

// formatsNumbers reports whether a call of C's printf family has a format with no field for a text.
func (c *code) formatsNumbers(call checks.Span) bool {
	literal, found := c.LiteralAt(call.Start + bytes.IndexByte(call.Of(c.bare), lex.Quote))
	return found && call.Len() < reach && !bytes.ContainsAny(literal.Body.Of(c.text), "sc") && c.in(c.next(literal.Span.End), ",)")
}

// writeOf returns the write of a whole value.
func (c *code) writeOf(value checks.Span, settles bool) write {
	if c.is(lex.Shell) {
		rest := bytes.TrimSuffix(bytes.TrimSpace(c.text[value.Start:max(value.End, c.line(value.Start).End)]), []byte("; do"))
		if isText := !bytes.ContainsAny(rest, "$`*"); isText || isShellNumber(rest) {
			return write{settles: settles}
		}
	}
	open := c.previous(value.End - 1)
	isEmpty := c.in(open, "[{") || c.at(open) == '(' && (c.word(value.Start) == "new" || passesOn(c.word(value.Start)) && c.wordEnd(value.Start) == open)
	return write{value: value, isEmpty: isEmpty && open >= value.Start && c.past(open) == value.End, settles: settles}
}

// valueAt returns the expression that runs from the offset to the end of its statement, over lines that an operator joins.
func (c *code) valueAt(start int) checks.Span {
	if literal, found := c.LiteralAt(start); found && literal.Span.Len() > reach {
		return literal.Span
	}
	end := c.statementEnd(start)
	for end < start+reach && !c.is(lex.Python|lex.Shell) && c.at(c.nextOnLine(end)) == '\n' && (c.in(c.next(end), "?:+|") || c.in(end-1, "?:") && !c.is(lex.Ruby)) {
		end = max(c.next(end)+1, c.statementEnd(c.next(end)))
	}
	return span(start, min(max(start, end), len(c.bare)))
}
