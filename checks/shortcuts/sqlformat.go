package shortcuts

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// formatAfter reads what follows a text and formats it, or leaves it as it is.
func (c *view) formatAfter(b *builtText) bool {
	at := c.following(b.End)
	method := c.word(at + 1)
	open := at + 1 + len(method)
	switch before := c.previous(b.Start); {
	case c.at(at) == '%' && c.is(lex.Python|lex.Ruby) && c.at(at+1) != '=':
		operand := c.following(at + 1)
		b.End = max(b.End, c.operandEnd(operand))
		arguments := []checks.Span{span(operand, max(operand, b.End))}
		if c.in(operand, "([{") && c.past(operand) == b.End {
			arguments = c.arguments(c.inside(operand))
		} else if strings.Contains(b.text, "%(") && c.wordEnd(operand) == b.End {
			for w := range c.writesTo(c.word(operand), operand) { // a dictionary that is kept in a variable
				if w.settles && c.at(w.value.Start) == '{' && !w.isEmpty && c.past(w.value.Start) == w.value.End {
					arguments = c.arguments(c.inside(w.value.Start))
				}
				break
			}
		}
		c.fill(b, arguments, true, false)
		return b.End > at
	case c.at(at) == '.' && list("|format|formatted|format_map|").has(method) && c.at(open) == '(':
		c.fill(b, c.arguments(c.inside(open)), !c.is(lex.Python), c.is(lex.Python))
		b.End = c.past(open)
	case c.at(at) == '.' && list("|strip|trim|trimIndent|trimMargin|squish|to_string|to_owned|freeze|").has(method):
		if b.End = open; c.at(open) == '(' {
			b.End = c.past(open)
		}
	case c.at(at) == '.' && list("|replace|replaceAll|Replace|gsub|sub|").has(method) && c.at(open) == '(' && c.replaceMark(b, c.arguments(c.inside(open))):
		b.End = c.past(open)
	case c.at(at) == '.' && method == "arg" && c.at(open) == '(': // Qt
		b.text = strings.Replace(b.text, "%"+strconv.Itoa(len(b.values)+1), "%s", 1)
		c.fill(b, c.arguments(c.inside(open)), true, false)
		b.End = c.past(open)
	case c.at(at) == ')' && c.at(before) == '(' && c.is(lex.C|lex.Rust) && stringTypes.has(c.calleeAround(at)):
		b.Span = span(c.chainStart(before), at+1)
	case c.at(at) == ')' && c.at(before) == '(' && c.isGrouping(before):
		b.Span = span(before, at+1)
	default:
		return false
	}
	return true
}

// isGrouping reports whether a bracket only groups, and calls nothing.
func (c *code) isGrouping(open int) bool {
	name, _ := c.wordBefore(open)
	return name == "return" || name == "" && !c.in(open-1, ">!)]")
}

// formatAround reads the call that takes the text as its format, such as fmt.Sprintf.
func (c *view) formatAround(b *builtText) bool {
	next := c.next(b.End)
	if !c.in(next, ",)") || c.is(lex.Python) || !strings.ContainsAny(b.text, "%{") {
		return false
	}
	open := c.opener(b.Start)
	if c.at(open) != '(' {
		return false
	}
	name, start := c.calleeOf(open)
	writes := list("|snprintf|asprintf|Fprintf|write|sprintf_s|").has(name) && (name != "write" || c.is(lex.Rust)) || name == "sprintf" && c.is(lex.C)
	if !writes && (!list("|Sprintf|sprintf|format|Format|FORMAT|AppendFormat|sqlite3_mprintf|stringWithFormat|").has(name) && (name != "String" || !c.is(lex.Swift))) {
		return false
	}
	arguments := c.arguments(span(min(next+1, c.closer(open)), c.closer(open)))
	c.fill(b, arguments, !c.is(lex.Rust|lex.CSharp), c.is(lex.Rust|lex.CSharp) || name == "format" && (c.is(lex.C) || c.sees(start-len("MessageFormat."), "MessageFormat.")))
	if writes {
		b.buffer = strings.Trim(c.compact(c.arguments(c.inside(open))[0]), "&")
	} else if name == "AppendFormat" {
		b.buffer, _ = c.wordBefore(c.previous(start))
	}
	for c.isMember(start) && c.at(start-1) != '$' {
		_, owner := c.wordBefore(start - len(".") - bytes.Count(c.bare[max(0, start-2):start], []byte(":"))/2)
		if owner >= start || !lex.IsWord(c.at(owner)) {
			break
		}
		start = owner
	}
	b.Span = span(start, c.past(open))
	return true
}

// fill turns a text's %s or {} fields into values.
func (c *view) fill(b *builtText, arguments []checks.Span, percents, braces bool) {
	format, earlier, next := b.text, b.values, 0
	b.text, b.values = "", nil
	for len(format) > 0 && len(b.values) < maxOperands {
		i := strings.IndexAny(format, hole+"%{")
		if i < 0 {
			break
		}
		b.text, format = b.text+format[:i], format[i:]
		length, key, verb := fieldAt(format, percents, braces)
		switch {
		case format[0] == hole[0] && len(earlier) > 0:
			b.addValue(earlier[0])
			earlier = earlier[1:]
		case verb == 0:
			b.text += format[:1]
		case strings.IndexByte("LI", verb) >= 0 || strings.IndexByte("qQw", verb) >= 0 && c.is(lex.C), strings.Contains(key, ".") && isSafeName(key): // these quote
			b.text, next = b.text+"x", next+1
		default:
			if argument := c.argumentFor(b, key, next, arguments); argument.Len() > 0 {
				b.addValue(value{Span: argument, view: c, numeric: strings.IndexByte("dfFiuxX", verb) >= 0})
			}
			next++
		}
		format = format[length:]
	}
	b.text += format
}

// replaceMark reads the arguments of a call such as .replace("{name}", name), and reports whether it fills a mark in the text.
func (c *view) replaceMark(b *builtText, arguments []checks.Span) bool {
	if len(arguments) != 2 || len(b.values) >= maxOperands {
		return false
	}
	literal, found := c.LiteralAt(arguments[0].Start)
	if !found || literal.Span.End != arguments[0].End || literal.Interpolates() {
		return false
	}
	mark := string(literal.Body.Of(c.text))
	name := strings.Trim(mark, "{}<>[]%$@:#_")
	at := strings.Index(b.text, mark)
	if at < 0 || name == mark || len(name) < 2 || leadingName(name) != name {
		return false
	}
	place := strings.Count(b.text[:at], hole)
	if place > len(b.values) {
		return false
	}
	b.text = b.text[:at] + hole + b.text[at+len(mark):]
	b.values = slices.Insert(b.values, place, value{Span: arguments[1], view: c, offset: at})
	for i := place + 1; i < len(b.values); i++ {
		b.values[i].offset -= len(mark) - len(hole)
	}
	return true
}

// fieldAt reads the field that a format starts with. Its verb is 0 if there is none.
func fieldAt(format string, percents, braces bool) (length int, key string, verb byte) {
	head := format[:min(len(format), 60)]
	switch {
	case head[0] == hole[0] || len(head) == 1:
	case head[1] == head[0]:
		return 2, "", 0
	case head[0] == '{' && braces:
		if field, _, closed := strings.Cut(head[1:], "}"); closed {
			key, spec, _ := strings.Cut(field, ":")
			return len(field) + 2, key, ("s" + spec)[len(spec)] | 0x20
		}
	case head[0] == '%' && percents:
		rest := head[1:]
		if named, after, closed := strings.Cut(rest, ")"); closed && rest[0] == '(' {
			key, rest = named[1:], after
		}
		if place, after, _ := strings.Cut(strings.Replace(strings.TrimPrefix(rest, "["), "]", "$", 1), "$"); len(place) == 1 && place[0]-'1' < 9 && after != "" {
			key = string(place[0] - 1) // %[2]s and %2$s count from one
		}
		if rest = strings.TrimLeft(rest, "0123456789.+-#$[]l"); rest != "" && (isLower(rest[0]|0x20) || rest[0] == '@') {
			return len(head) - len(rest) + 1, key, rest[0]
		}
	}
	return 1, "", 0
}

// argumentFor finds a field's argument by number, by name, or by its turn.
func (c *code) argumentFor(b *builtText, key string, turn int, arguments []checks.Span) checks.Span {
	if n, err := strconv.Atoi(key); err == nil && n >= 0 {
		turn = n
	} else if key != "" {
		for _, argument := range arguments {
			written := bytes.TrimLeft(argument.Of(c.text), `"'`)
			if rest, found := bytes.CutPrefix(written, []byte(key)); found && len(rest) > 0 && !lex.IsWord(rest[0]) {
				return span(argument.End-len(bytes.TrimLeft(rest[1:], ` =:`)), argument.End)
			}
		}
		// Rust takes the variable of that name.
		if i := bytes.Index(b.Of(c.text), []byte("{"+key)); i >= 0 && c.is(lex.Rust) {
			return span(b.Start+i+1, b.Start+i+1+len(key))
		}
	}
	if len(arguments) == 0 {
		return checks.Span{}
	}
	return arguments[min(turn, len(arguments)-1)]
}
