package shortcuts

import (
	"bytes"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// origin is where a value comes from, from the safest to the least safe.
type origin uint8

const (
	fixed    origin = iota // a constant, a number, a placeholder, or an escaped value
	rendered               // SQL that the driver made, which is safe with no quotes around it
	unknown                // a function's result, or the object's own field
	composed               // a text that has a parameter in it as a name, or a parameter's keys
	derived                // a parameter's field
	free                   // a name that nothing in the file gives a value
	given                  // a parameter
	outside                // a request, or the command line
	spliced                // a piece of SQL that has a value pasted into it
)

// trail is what tracing an expression finds.
type trail struct {
	origin   origin
	pieces   []piece
	isPreset bool // the file gives it only constants, but other files may give it anything
	isShared bool // and several calls do so
}

// piece is SQL, built apart from its query, that has a value pasted into it.
type piece struct {
	checks.Span
	value checks.Span
}

// and returns the trail of a value that may come from either.
func (t trail) and(other trail) trail {
	const maxPieces = 32
	t.isShared = t.isShared && (other.isShared || other.origin <= rendered) || other.isShared && t.origin <= rendered
	t.isPreset = t.isPreset && other.isSettled() || other.isPreset && t.isSettled()
	t.origin = max(t.origin, other.origin)
	for _, p := range other.pieces {
		if len(t.pieces) < maxPieces && !slices.Contains(t.pieces, p) {
			t.pieces = append(slices.Clip(t.pieces), p)
		}
	}
	return t
}

func (t trail) isSettled() bool { return t.isPreset || t.origin <= rendered }

// tracer holds what the views of a file share.
type tracer struct {
	root       *view
	isTest     bool // the file is a suite of tests
	isScript   bool // it is run, not imported
	views      int
	blocks     []*block
	trails     map[checks.Span]trail // each expression is traced once
	parameters map[checks.Span]trail // and so is each parameter
	mentions   map[string][]int      // of the functions and fields that have been looked for
	depth      int
	places     int // how many mentions of variables have been read
}

func newView(c *code, path string) *view {
	shared := &tracer{isTest: c.isTestSuite(path), isScript: isStandalone(path, c.text), views: 1, trails: map[checks.Span]trail{}, parameters: map[checks.Span]trail{}, mentions: map[string][]int{}}
	shared.root = &view{code: c, tracer: shared}
	return shared.root
}

// maxDepth bounds the expressions and variables that are traced, one within the other.
const maxDepth = 64

// trace follows an expression back to where its value comes from.
func (c *view) trace(e checks.Span) trail {
	if e.Len() <= 0 {
		return trail{}
	}
	e = trimmed(c.bare, e)
	found, isKnown := c.trails[e]
	if isKnown || e.Len() <= 0 {
		return found
	}
	found = trail{origin: unknown}
	if c.depth < maxDepth && (e.Len() < reach || c.at(e.Start) == lex.Quote && e.Len() < lookBack) {
		c.trails[e] = found
		c.depth++
		found = c.traceOperators(e)
		c.depth--
		c.trails[e] = found
	}
	return found
}

func (c *view) traceAll(expressions ...checks.Span) (found trail) {
	for _, e := range expressions {
		found = found.and(c.trace(e))
	}
	return found
}

// traceOperators splits an expression at its loosest operator.
func (c *view) traceOperators(e checks.Span) trail {
	if item, _, found := c.cut(e, "|for|"); found && c.is(lex.Python) {
		return c.trace(item)
	}
	if items := c.arguments(e); len(items) != 1 || items[0] != e {
		return c.traceAll(items...)
	}
	if condition, yes, no, found := c.choice(e); found {
		if c.proves(condition, true, yes) {
			yes = checks.Span{}
		} else if c.proves(condition, false, no) {
			no = checks.Span{}
		}
		return c.traceAll(yes, no)
	}
	if key, item, found := c.cut(e, "|=>|:|=|"); found && !c.is(lex.Shell) && key.Len() > 0 { // of a map, or a named argument
		if _, _, isElvis := c.cut(e, "|?:|"); !isElvis {
			return c.trace(item)
		}
	}
	for _, operators := range [...]list{"|??|?:|or|", "|and|&&|"} {
		if left, right, found := c.cut(e, operators); found {
			return c.traceAll(left, right)
		}
	}
	if c.is(lex.Ruby) {
		if from, to, found := c.cut(e, "|..|"); found {
			return c.traceAll(from, to)
		}
	}
	if built, isBuilt := c.builtAt(e); isBuilt {
		return c.traceText(built)
	}
	if left, right, found := c.cut(e, "|+|.|%|<<|"); found && left.Len() > 0 {
		addsNumber := c.is(lex.Python|lex.Ruby) && c.at(c.next(left.End)) == '+' && isDigit(c.at(right.Start)) // which fails on a text
		if addsNumber || c.is(lex.PHP) && c.at(c.next(left.End)) != '.' {
			return trail{}
		}
		return c.traceAll(left, right)
	}
	if left, _, found := c.cut(e, "|==|===|!=|!==|<=|>=|-|*|/|"); found && left.Len() > 0 && !c.is(lex.Shell) {
		if c.in(left.Start, `["`) { // repeated, as in ["?"] * n
			return c.trace(left)
		}
		return trail{} // a number or a truth value
	}
	return c.traceOperand(e)
}

// cut splits a span at the first of the operators that is outside brackets. With "or" goes ||, which a list can't hold.
func (c *code) cut(e checks.Span, operators list) (left, right checks.Span, found bool) {
	const long list = "|===|!==|...|..|==|!=|<=|>=|=>|->|::|:=|?.|?:|??|&&|<<|"
	for at := e.Start; at < e.End; {
		end := max(at+1, c.wordEnd(at))
		switch b := c.bare[at]; {
		case b == '(' || b == '[' || b == '{':
			at = c.past(at)
			continue
		case b == lex.Quote || lex.IsSpace(b) || b == '.' && !c.is(lex.PHP) && c.at(at+1) != '.' || b == '?' && c.is(lex.Ruby|lex.Rust|lex.Swift) && !lex.IsSpace(c.at(at-1)):
			at++
			continue
		case !lex.IsWord(b):
			for n := 2; n <= 3 && at+n <= e.End && !lex.IsSpace(c.bare[at+n-1]); n++ {
				if long.has(string(c.bare[at:at+n])) || n == 2 && c.sees(at, "||") {
					end = at + n
				}
			}
		}
		operator := string(c.bare[at:end])
		if operator == "||" {
			operator = "or"
		}
		if operators.has(operator) && end <= e.End && (!lex.IsWord(c.bare[at]) || !c.isMember(at)) {
			return trimmed(c.bare, span(e.Start, at)), trimmed(c.bare, span(end, e.End)), true
		}
		at = end
	}
	return e, checks.Span{}, false
}

// choice reads a conditional expression, or Ruby's `value if condition`.
func (c *code) choice(e checks.Span) (condition, yes, no checks.Span, found bool) {
	if yes, rest, found := c.cut(e, "|if|unless|"); found {
		condition, no, _ = c.cut(rest, "|else|")
		if c.word(c.next(yes.End)) == "unless" {
			return condition, no, yes, true
		}
		if open := c.opener(condition.End - 1); yes.Len() == 0 && c.at(condition.End-1) == '}' && open >= condition.Start { // if a { b }
			condition, yes = span(condition.Start, open), span(open, condition.End)
		} else if yes.Len() == 0 && c.at(condition.Start) == '(' && c.past(condition.Start) <= condition.End { // if (a) b
			condition, yes = c.inside(condition.Start), span(c.past(condition.Start), condition.End)
		}
		return condition, trimmed(c.bare, yes), no, true
	}
	condition, rest, _ := c.cut(e, "|?|")
	yes, no, found = c.cut(rest, "|:|")
	return condition, yes, no, found
}

// builtAt reads an expression that is all one built text, such as a + "=" + b or Sprintf("%s", a).
func (c *view) builtAt(e checks.Span) (builtText, bool) {
	i := bytes.IndexByte(e.Of(c.bare), lex.Quote)
	literal, found := c.LiteralAt(e.Start + i)
	if i < 0 || !found {
		return builtText{}, false
	}
	b := builtText{Span: literal.Span}
	if before := c.previous(literal.Span.Start); before > e.Start && c.in(before, "+.") && c.opener(before) < e.Start {
		b.Start = e.Start
		b.addValue(value{Span: span(e.Start, before), view: c})
	}
	b.addLiteral(c, literal)
	b = c.extend(b)
	return b, b.Start <= e.Start && b.End >= e.End
}

// traceText judges a text by the values in it.
func (c *view) traceText(built builtText) (found trail) {
	for _, v := range built.values {
		r, from := v.risk(built.text)
		switch where := v.position(built.text); {
		case v.numeric || v.isPlaceholder(built.text):
			continue
		case r == unlimited && from.origin != spliced && (where >= asOrder || from.origin == outside && where == asName):
			from = trail{origin: spliced, pieces: []piece{{built.extent, v.Span}}, isPreset: from.isPreset}
		case from.origin > composed && from.origin < outside && strings.Trim(built.text, hole+"%_") != "":
			from.origin = composed
		}
		found = found.and(from)
	}
	return found
}
