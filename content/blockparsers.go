package content

import (
	"bytes"
	"fmt"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// codeIndent is the indentation that makes a line code in CommonMark, and that a note's later lines need.
const codeIndent = 4

// blockDefaults has the answers that most of the block parsers share.
type blockDefaults struct{}

func (blockDefaults) Close(ast.Node, text.Reader, parser.Context) {}
func (blockDefaults) CanInterruptParagraph() bool                 { return true }
func (blockDefaults) CanAcceptIndentedLine() bool                 { return true }

// opening returns the span of the rest of the reader's line, without the white space around it.
// It reports false if the line is indented as code, in a place where there is such a thing.
func (d *document) opening(reader text.Reader, pc parser.Context) (Span, bool) {
	_, segment := reader.PeekLine()
	line := d.trim(Span{Start: segment.Start, End: segment.Stop})
	return line, line.Len() > 0 && (pc.BlockIndent() < codeIndent || d.indentsFreely(line.Start))
}

func (d *document) trim(s Span) Span {
	for s.Start < s.End && isSpace(d.src[s.Start]) {
		s.Start++
	}
	for s.Start < s.End && isSpace(d.src[s.End-1]) {
		s.End--
	}
	return s
}

// dedent takes up to width columns from the reader's line, and reports whether it had them all or is blank.
func dedent(reader text.Reader, width int, partly bool) bool {
	line, _ := reader.PeekLine()
	if util.IsBlank(line) {
		return true
	}
	indent, _ := util.IndentWidth(line, reader.LineOffset())
	if indent < width && !partly {
		return false
	}
	reader.AdvanceAndSetPadding(util.IndentPosition(line, reader.LineOffset(), min(indent, width)))
	return true
}

// guardParser sees each line that could open a block before the others do. It passes over the frontmatter,
// bounds the nesting, since goldmark visits every open block on every line, and prunes the tree.
type guardParser struct {
	markupParser
	// starts are the bytes that it is called for. With none, it is called for plain text, which a header starts with.
	starts []byte
}

func (g guardParser) Trigger() []byte             { return g.starts }
func (g guardParser) CanInterruptParagraph() bool { return g.starts != nil }

func (guardParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	d := documentOf(pc)
	if _, segment := reader.PeekLine(); segment.Start < d.Frontmatter.Span.End {
		return d.skipTo(reader, d.Frontmatter.Span.End)
	}
	if len(pc.OpenedBlocks()) > maxDepth {
		panic(refusal(fmt.Sprintf("lists, quotations or notes nest more than %d deep", maxDepth/2)))
	}
	for parent.Parent() != nil {
		parent = parent.Parent()
	}
	d.prune(parent, place{}, pc.OpenedBlocks())
	return nil, parser.NoChildren
}

// markupParser passes over lines that hold nothing for a reader: tags, comments, imports, math, directives.
// What lies between two tags stays Markdown.
type markupParser struct{ blockDefaults }

func (markupParser) Trigger() []byte { return []byte("<{$\\:%ie") }

func (markupParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	d := documentOf(pc)
	line, ok := d.opening(reader, pc)
	if !ok {
		return nil, parser.NoChildren
	}
	s := d.scanner(quoteDepth(parent), len(d.src))
	inParagraph := ast.IsParagraph(pc.LastOpenedBlock().Node)
	end := 0
	switch d.src[line.Start] {
	case '<', '{':
		end = s.markupLines(line, inParagraph)
	case '$', '\\':
		end = s.displayMath(line)
	case '%':
		end = s.commentLines(line, pc.LastOpenedBlock().Node)
	case ':':
		end = s.directiveLine(line)
	default:
		if !inParagraph && parent.Parent() == nil {
			end = s.module(line)
		}
	}
	if end == 0 {
		return nil, parser.NoChildren
	}
	return d.skipTo(reader, end)
}

func (d *document) skipTo(reader text.Reader, end int) (ast.Node, parser.State) {
	skipped := d.newBox(boxSkipped)
	skipped.end = end
	reader.AdvanceToEOL()
	return skipped, parser.NoChildren
}

func (markupParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	_, segment := reader.PeekLine()
	end := node.(*box).end
	if end >= segment.Stop {
		passLines(node, reader, end)
		return parser.Continue | parser.NoChildren
	}
	if end > segment.Start { // what is left of the line starts a block
		reader.Advance(end - segment.Start + segment.Padding)
	}
	return parser.Close
}

// passLines takes the reader's line. Outside containers, which have a say in each line, it also takes all those that end by an offset.
// It returns the end of what it took.
func passLines(block ast.Node, reader text.Reader, limit int) int {
	number, line := reader.Position()
	if block.Parent().Parent() != nil || limit <= line.Stop {
		reader.AdvanceToEOL()
		return line.Stop
	}
	if limit < len(reader.Source()) {
		limit = lineStart(reader.Source(), limit)
	}
	reader.SetPosition(number, text.NewSegment(limit, limit))
	return limit
}

// paragraphParser is goldmark's, with nodes that are used again.
type paragraphParser struct{ parser.BlockParser }

func (paragraphParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	d := documentOf(pc)
	_, line := reader.Position()
	if line = line.TrimLeftSpace(d.src); line.IsEmpty() {
		return nil, parser.NoChildren
	}
	paragraph := d.paragraphs.take()
	lines := paragraph.Source()[:0]
	*paragraph = ast.Paragraph{}
	paragraph.Init(paragraph)
	paragraph.SetSource(lines)
	paragraph.AppendSource(line)
	reader.AdvanceToEOL()
	return paragraph, parser.NoChildren
}

func (p paragraphParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	state := p.BlockParser.Continue(node, reader, pc)
	if state&parser.Continue != 0 {
		documentOf(pc).countParts(1)
	}
	return state
}

// quoteParser is goldmark's, but for a ">" that ends a tag: formatters put that of a long one at the start of a line.
type quoteParser struct{ parser.BlockParser }

func (p quoteParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if paragraph, is := pc.LastOpenedBlock().Node.(*ast.Paragraph); is {
		d := documentOf(pc)
		line, ok := d.opening(reader, pc)
		if ok && (hasPrefix(line.Of(d.src), ">}}") || d.scanner(quoteDepth(paragraph), line.Start+1).endsInTag(paragraph.Source()[0].Start)) {
			return nil, parser.NoChildren
		}
	}
	return p.BlockParser.Open(parent, reader, pc)
}

// fenceParser reads fenced code. Unlike goldmark's, it tells how a fence ended, and keeps no list of lines.
type fenceParser struct{ blockDefaults }

func (fenceParser) Trigger() []byte { return []byte("`~{:") }

func (fenceParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	d := documentOf(pc)
	line, ok := d.opening(reader, pc)
	if !ok {
		return nil, parser.NoChildren
	}
	switch rest := line.Of(d.src); {
	case hasPrefix(rest, "{%"), hasPrefix(rest, "{{<"), hasPrefix(rest, "{{%"): // a template's tag is gone before Markdown is read
		if end := bytes.IndexByte(rest, '}'); end > 0 {
			line.Start = skipBlanks(d.src, line.Start+end+runOf(rest[end:], '}'))
		}
	case hasPrefix(rest, ": "): // in a list of definitions
		line.Start += len(": ")
	}
	mark := byteAt(d.src, line.Start)
	if mark != '`' && mark != '~' {
		return nil, parser.NoChildren
	}
	marker := Span{Start: line.Start, End: line.Start + runOf(line.Of(d.src), mark)}
	info := d.trim(Span{Start: marker.End, End: line.End})
	if marker.Len() < 3 || mark == '`' && bytes.IndexByte(info.Of(d.src), mark) >= 0 {
		return nil, parser.NoChildren
	}
	fence := d.newBox(boxFence)
	fence.index, fence.width = len(d.Fences), pc.BlockIndent()
	d.Fences = append(d.Fences, Fence{Opener: line, Marker: marker, Info: info, Code: Span{Start: line.End, End: line.End}})
	reader.AdvanceToEOL()
	return fence, parser.NoChildren
}

func (fenceParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	d := documentOf(pc)
	fence := &d.Fences[node.(*box).index]
	line, segment := reader.PeekLine()
	mark := d.src[fence.Marker.Start]
	first := skipBlanks(line, 0)
	if length := runOf(line[first:], mark); length >= fence.Marker.Len() {
		indent, _ := util.IndentWidth(line, reader.LineOffset())
		rest := bytes.Trim(line[first+length:], " \t\r\n")
		switch {
		case (len(rest) == 0 || rest[0] == '{' && readTagHead(rest, 0).closing) &&
			(indent < codeIndent || d.indentsFreely(fence.Marker.Start)):
			fence.End = ClosingMarker
			reader.AdvanceToEOL()
			return parser.Close
		case len(rest) > 0 && isLetter(rest[0]) && bytes.IndexByte(rest, mark) < 0 && indent == node.(*box).width && fence.Swallowed.Len() == 0:
			fence.Swallowed = d.trim(Span{Start: segment.Start, End: segment.Stop})
		}
	}
	next := segment.Stop // of the lines that could end the fence
	if node.Parent().Parent() == nil {
		if next += bytes.Index(d.src[next:], fence.Marker.Of(d.src)[:3]); next < segment.Stop {
			next = len(d.src)
		}
	}
	fence.Code.End = passLines(node, reader, next)
	return parser.Continue | parser.NoChildren
}

func (fenceParser) Close(node ast.Node, _ text.Reader, pc parser.Context) {
	d := documentOf(pc)
	if fence := &d.Fences[node.(*box).index]; fence.End != ClosingMarker && !util.IsBlank(d.src[fence.Code.End:]) {
		fence.End = EndOfContainer
	}
}

// indentParser reads indented lines: as code in CommonMark, and as more Markdown in MDX or inside a component.
type indentParser struct{ blockDefaults }

func (indentParser) Trigger() []byte             { return nil }
func (indentParser) CanInterruptParagraph() bool { return false }

func (indentParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if pc.BlockIndent() < codeIndent {
		return nil, parser.NoChildren
	}
	d := documentOf(pc)
	line, free := d.opening(reader, pc)
	if line.Len() == 0 {
		return nil, parser.NoChildren
	}
	if !free {
		reader.AdvanceToEOL()
		return d.newBox(boxCode), parser.NoChildren
	}
	indented := d.newBox(boxIndented)
	indented.width = pc.BlockIndent()
	dedent(reader, indented.width, true)
	return indented, parser.HasChildren
}

func (indentParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	b := node.(*box)
	if b.role == boxCode {
		if !dedent(reader, codeIndent, false) {
			return parser.Close
		}
		reader.AdvanceToEOL()
		return parser.Continue | parser.NoChildren
	}
	// The indentation means nothing, so a fence or a long tag may go on with less of it.
	last, _ := pc.LastOpenedBlock().Node.(*box)
	_, segment := reader.PeekLine()
	unfinished := last != nil && (last.role == boxFence || last.role == boxSkipped && last.end > segment.Start)
	if !unfinished && !documentOf(pc).indentsFreely(segment.Start) || !dedent(reader, b.width, unfinished) {
		return parser.Close
	}
	return parser.Continue | parser.HasChildren
}

// hangingParser reads the containers whose later lines are indented: footnotes, and admonitions as MkDocs writes them.
type hangingParser struct{ blockDefaults }

func (hangingParser) Trigger() []byte { return []byte("[!?=") }

func (hangingParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	d := documentOf(pc)
	line, ok := d.opening(reader, pc)
	if !ok {
		return nil, parser.NoChildren
	}
	rest := line.Of(d.src)
	if isAdmonition(rest) {
		reader.AdvanceToEOL()
		return d.newBox(boxAdmonition), parser.NoChildren
	}
	length := noteLabel(rest)
	if length == 0 || !hasPrefix(rest[length:], ":") {
		return nil, parser.NoChildren
	}
	label := Span{Start: line.Start, End: line.Start + length}
	id := NoteID(string(label.Of(d.src)))
	d.Notes = append(d.Notes, Note{ID: id, Label: label})
	if d.defined == nil {
		d.defined = map[string]bool{}
	}
	d.defined[id] = true
	body := d.trim(Span{Start: label.End + 1, End: line.End})
	_, segment := reader.PeekLine()
	reader.Advance(body.Start - segment.Start + segment.Padding)
	return d.newBox(boxNote), parser.HasChildren
}

func (hangingParser) Continue(_ ast.Node, reader text.Reader, _ parser.Context) parser.State {
	if !dedent(reader, codeIndent, false) {
		return parser.Close
	}
	return parser.Continue | parser.HasChildren
}

// isAdmonition reports whether a line is like `!!! note "Title"`, `???+ tip` or `=== "Tab"`.
func isAdmonition(line []byte) bool {
	if hasPrefix(line, `=== "`) {
		return true
	}
	if !hasPrefix(line, "!!!") && !hasPrefix(line, "???") {
		return false
	}
	head, _, _ := bytes.Cut(bytes.TrimLeft(line[3:], "+ "), []byte{'"'})
	return len(head) > 0 && isLetter(head[0]) && len(bytes.Fields(head)) <= 3 && !bytes.ContainsAny(head, "!?.,")
}
