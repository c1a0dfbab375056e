package shortcuts

import (
	"bytes"
	"sort"

	"jiro/checks"
	"jiro/internal/lex"
)

// view is a file's skeleton in which the code that strings interpolate shows, down to some depth. All views share their offsets.
type view struct {
	*code
	*tracer
	outer, inner *view
	literals     []lex.Literal // the strings that this view has closed, if it has an outer one
}

// maxViews bounds how deep strings within strings are read.
const maxViews = 4

// opened returns the view that shows what this one's strings interpolate, or nil past maxViews.
func (c *view) opened() *view {
	if c.inner != nil || c.views == maxViews {
		return c.inner
	}
	c.views++
	c.inner = &view{code: &code{File: c.File, text: c.text, bare: bytes.Clone(c.bare)}, tracer: c.tracer, outer: c}
	if c.outer == nil {
		for literal := range c.Literals() {
			c.inner.open(literal)
		}
	}
	for _, literal := range c.literals {
		c.inner.open(literal)
	}
	return c.inner
}

// open shows the code in a string, and turns its text into semicolons, at which every expression stops.
func (c *view) open(literal lex.Literal) {
	if !literal.Interpolates() {
		return
	}
	set := func(within checks.Span, b byte) {
		for at := within.Start; at < within.End; at++ {
			c.bare[at] = b
		}
	}
	set(literal.Body, ';')
	for kind, part := range literal.Parts() {
		for at := part.Start; kind == lex.Code && at < part.End; at++ {
			c.bare[at] = c.text[at]
			if nested, found := c.LiteralAt(at); found && nested.Span.Start == at && nested.Span.End <= part.End {
				set(nested.Span, lex.Quote)
				c.literals = append(c.literals, nested)
				at = max(at, nested.Span.End-1)
			}
		}
	}
}

// block is a line of code with the lines that are indented under it.
type block struct {
	checks.Span
	indent     int
	parent     *block // the file's block has none
	function   *block // the innermost one around it, or the file's block
	isFunction bool
}

func (b *block) holds(at int) bool { return b.Start <= at && at < b.End }

// blockAt returns the block of the line that holds the offset.
func (t *tracer) blockAt(at int) *block {
	if t.blocks == nil {
		t.outline()
	}
	return t.blocks[max(0, sort.Search(len(t.blocks), func(i int) bool { return t.blocks[i].Start > at })-1)]
}

func (t *tracer) outline() {
	c := t.root
	file := &block{Span: span(0, len(c.bare)+1), indent: -1, isFunction: true}
	file.function = file
	t.blocks = []*block{file}
	start := 0
	for line := range bytes.Lines(c.bare) {
		first, last := c.nextOnLine(start), t.blocks[len(t.blocks)-1]
		// A brace or a shell's `do` on its own line, or the bracket that ends a signature, goes on from the line above,
		// and so does a string that is moved to the margin.
		if !c.in(first, "\n{)#") && (!c.is(lex.Shell) || !list("|do|then|").has(c.word(first))) && (c.at(first) != lex.Quote || first > start) {
			parent := last
			for ; parent.indent >= first-start && !c.isInBody(parent, first); parent = parent.parent {
				parent.End = start
			}
			if parent == last && parent != file {
				parent.isFunction = c.startsFunction(parent.Start)
			}
			b := &block{Span: span(first, file.End), indent: first - start, parent: parent, function: parent.function}
			if parent.isFunction {
				b.function = parent
			}
			t.blocks = append(t.blocks, b)
		}
		start += len(line)
	}
}

// isInBody reports whether a line is between a function's braces, however it is indented: old code mixes tabs and spaces.
func (c *code) isInBody(function *block, line int) bool {
	if !function.isFunction || c.is(lex.Python|lex.Ruby|lex.Go) || c.at(line) == '}' {
		return false
	}
	open := c.opener(line)
	return open >= function.Start && c.at(open) == '{' && c.closer(open) < len(c.bare)
}

func (c *code) startsFunction(start int) bool {
	for at, end := start, min(c.line(start).End, start+reach/16); at < end; at++ {
		if c.at(at) == '(' && c.holdsParameters(at) {
			return true
		}
	}
	return c.word(start) == "def"
}

const functionWords list = "|def|function|func|fn|fun|"

// holdsParameters reports whether a round bracket is that of a function's parameters.
func (c *code) holdsParameters(open int) bool {
	lead := c.bare[max(c.line(open).Start, open-reach/16):open]
	lead = lead[bytes.LastIndexAny(lead, "{=;")+1:]
	for keyword := range functionWords.all() {
		if mentions(lead, keyword) && (!c.is(lex.JavaScript) || keyword == "function") {
			return true
		}
	}
	after := c.next(c.past(open))
	callee, _ := c.calleeOf(open)
	if c.sees(after, "=>") && !c.is(lex.PHP|lex.Rust|lex.Ruby) || c.sees(after, "->") && c.is(lex.Java) {
		return true
	}
	return c.is(lex.JavaScript|lex.Java|lex.CSharp|lex.C) && !list("|if|for|foreach|while|switch|using|try|lock|synchronized|").has(callee) &&
		(c.at(after) == '{' || list("|throws|const|").has(c.word(after)) && c.nextOnLine(c.past(open)) == after || c.at(c.past(open)) == ':' && c.is(lex.JavaScript))
}

// precedes reports whether the statement at the offset must have run before a later use.
func (c *view) precedes(statement, use int) bool {
	b, open := c.blockAt(statement), c.opener(statement)
	return b.parent != nil && b.parent.holds(use) && (open < 0 || c.closer(open) > use)
}
