package shortcuts

import (
	"bytes"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// builtText is a string as code puts it together, by interpolation, concatenation and formatting.
type builtText struct {
	checks.Span             // the expression
	extent      checks.Span // with the body of a heredoc
	text        string      // with a hole for each value
	values      []value
	buffer      string // the variable that it is written into, where that is not by assignment
}

// maxOperands bounds the parts of one built text that are read.
const maxOperands = 200

func (b *builtText) addValue(v value) {
	v.offset = len(b.text)
	b.values = append(b.values, v)
	b.text += hole
}

func (b *builtText) addLiteral(c *view, literal lex.Literal) {
	for kind, part := range literal.Parts() {
		switch {
		case len(b.text) > 4*reach || len(b.values) > maxOperands:
			return
		case kind == lex.String && c.is(lex.SQL):
			b.text += strings.ReplaceAll(string(part.Of(c.text)), "''", "'")
		case kind == lex.String:
			b.text += string(part.Of(c.text))
		default:
			b.addValue(value{Span: part, view: c, interpolated: true})
		}
	}
	b.extent.End = max(b.extent.End, literal.Body.End)
}

// extend reads the rest of the expression that a text starts.
func (c *view) extend(b builtText) builtText {
	for n := 0; n < maxOperands && (c.concatenate(&b) || c.formatAfter(&b) || c.formatAround(&b)); {
		n++
	}
	b.extent = span(b.Start, max(b.End, b.extent.End))
	return b
}

// following returns the offset of the next code, past Python's and Ruby's line continuations.
func (c *code) following(offset int) int {
	if offset = c.next(offset); c.at(offset) == '\\' {
		return c.next(offset + 1)
	}
	return offset
}

// concatenate adds the next operand, if there is one.
func (c *view) concatenate(b *builtText) bool {
	at := c.following(b.End)
	operand := at
	switch appended := c.next(at + 1); {
	case c.is(lex.Shell):
		if operand = b.End; !c.in(operand, `"$`) {
			return false
		}
	case c.at(at) == '+' && !c.in(at+1, "+=") && !c.is(lex.PHP), c.at(at) == '.' && c.is(lex.PHP) && c.at(at+1) != '=':
		operand = c.following(at + 1)
	case c.sees(at, "<<") && c.is(lex.C) && list("|?|$1|").in([]byte(b.text)) && !awaitsValue(b.text) && !strings.HasSuffix(b.text, " "):
		return false // the statement is whole, and the stream binds what follows
	case c.sees(at, "||") && c.is(lex.SQL), c.sees(at, "<<") && c.is(lex.C|lex.Ruby):
		operand = c.next(at + 2)
	case c.at(at) == ',' && c.is(lex.SQL) && strings.EqualFold(c.calleeAround(at), "concat"):
		operand = appended
	case c.at(at) == ')' && c.at(appended) == '.' && strings.EqualFold(c.word(appended+1), "append") && c.at(c.wordEnd(appended+1)) == '(':
		operand = c.next(c.wordEnd(appended+1) + 1)
	case c.at(at) == lex.Quote && c.joinsStrings(b.Span, at):
	case c.sees(at, ".concat("):
		operand = c.next(at + len(".concat("))
	default:
		if operand = c.appendedNext(b); operand == 0 {
			return false
		}
	}
	if literal, end, found := c.wrappedLiteral(operand); found {
		b.addLiteral(c, literal)
		b.End = end
		return true
	}
	if literal, found := c.LiteralAt(operand); found && (c.at(literal.Span.End) != '.' || c.is(lex.PHP) || c.word(literal.Span.End+1) != "join") {
		b.addLiteral(c, literal)
		b.End = literal.Span.End
		return true
	}
	end := c.operandEnd(operand)
	if end == operand {
		return false
	}
	if next := c.next(end); c.sees(next, "<<") && c.sees(end-len("::quote"), "::quote") { // it quotes the next one
		b.text, b.End = b.text+"x", c.operandEnd(c.next(next+len("<<")))
		return true
	}
	b.addValue(value{Span: span(operand, end), view: c})
	b.End = end
	return true
}

// stringTypes are the calls that make a string of a literal in C++ and Rust.
const stringTypes list = "|string|QString|QStringLiteral|QLatin1String|QLatin1Char|from|"

// wrappedLiteral reads an operand such as QStringLiteral("…"), and returns its end.
func (c *code) wrappedLiteral(at int) (lex.Literal, int, bool) {
	open := c.wordEnd(at)
	if c.at(open) != '(' || !stringTypes.has(c.word(at)) {
		return lex.Literal{}, 0, false
	}
	literal, found := c.LiteralAt(c.next(open + 1))
	if !found {
		return literal, 0, false
	}
	end := c.next(literal.Span.End) + 1
	return literal, end, c.at(end-1) == ')' && c.at(end) != '.'
}

// joinsStrings reports whether a text goes on with the string at the offset, with no operator between them.
func (c *code) joinsStrings(text checks.Span, at int) bool {
	isSameLine := c.nextOnLine(text.End) == at || c.at(c.next(text.End)) == '\\'
	isWrapped := c.is(lex.Python) && (c.indent(at) > c.indent(text.Start) || c.in(c.previous(text.Start), "([,"))
	return c.is(lex.C) || c.is(lex.Python|lex.Ruby) && (isSameLine || isWrapped)
}

// appendedNext returns the start of what the next statement appends to a text that stops where a value is due, or 0.
func (c *code) appendedNext(b *builtText) int {
	if !c.in(c.nextOnLine(b.End), ");\n") || !awaitsValue(b.text) {
		return 0
	}
	at := c.next(b.End)
	for c.in(at, ");$") && at < b.End+reach {
		at = c.next(at + 1)
	}
	name, _ := c.assignedName(b.Start)
	switch {
	case name == "":
		return 0
	case c.sees(at, "strcat("+name+","):
		return c.next(at + len("strcat("+name+","))
	case c.word(at) == name:
		return c.appendedValue(c.wordEnd(at))
	default:
		return 0
	}
}

func (c *code) calleeAround(at int) string {
	name, _ := c.calleeOf(max(0, c.opener(at)))
	return name
}

// operandEnd returns the end of the name, call or bracket at the offset, with its members.
func (c *code) operandEnd(at int) int {
	for start := at; at < len(c.bare); {
		switch {
		case at == start && c.isCast(at):
			at = c.next(c.past(at))
		case c.in(at, "([") || c.at(at) == '{' && (at == start || c.at(at-1) == '$' || c.is(lex.Go) && c.at(start) == '['):
			at = c.past(at)
		case c.sees(at, "->"), c.sees(at, "::"), c.sees(at, "?."):
			at += 2
		case c.sees(at-len("_cast"), "_cast<") && c.is(lex.C):
			at += max(1, bytes.IndexByte(c.bare[at:min(len(c.bare), at+reach/16)], '('))
		case c.at(at) == '\\' && c.is(lex.PHP): // of a namespace
			at++
		case lex.IsWord(c.at(at)), c.in(at, `$@"`), c.in(at, "&*") && at == start, c.at(at) == '.' && !c.is(lex.PHP), c.at(at) == '!' && c.at(at+1) != '=':
			at++
		case c.at(c.next(at)) == '.' && lex.IsWord(c.at(c.next(at)+1)) && !c.is(lex.PHP|lex.Shell): // a chain over several lines
			at = c.next(at)
		default:
			return at
		}
	}
	return len(c.bare)
}

// isCast reports whether the offset holds a cast such as (int).
func (c *code) isCast(open int) bool {
	name := c.word(c.next(open + 1))
	return c.at(open) == '(' && c.at(c.next(c.next(open+1)+len(name))) == ')' && c.is(lex.PHP|lex.Java|lex.CSharp|lex.C) &&
		list("|int|integer|long|float|double|bool|string|String|array|").has(name)
}
