package content

import (
	"bytes"
	"slices"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// paragraphTransformer takes a table and link definitions out of a paragraph.
type paragraphTransformer struct{}

// longParagraph is the number of lines past which a paragraph is read in pieces. For each bracket and each definition,
// goldmark goes through all the lines of its paragraph.
const longParagraph = 256

func (paragraphTransformer) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	d := documentOf(pc)
	define := func(piece *ast.Paragraph) {
		if d.src[piece.Source()[0].Start] == '[' {
			parser.LinkReferenceParagraphTransformer.Transform(piece, reader, pc)
		}
	}
	if d.cutTable(paragraph); paragraph.Parent() == nil {
		return
	}
	for lines := paragraph.Source(); len(lines) > 2*longParagraph; lines = paragraph.Source() {
		// A line that starts with a bracket is not the middle of a definition.
		cut := longParagraph + max(0, slices.IndexFunc(lines[longParagraph:2*longParagraph], func(line text.Segment) bool { return d.src[line.Start] == '[' }))
		piece := ast.NewParagraph()
		piece.SetSource(lines[:cut:cut])
		paragraph.SetSource(lines[cut:])
		paragraph.Parent().InsertBefore(paragraph, piece)
		define(piece)
	}
	define(paragraph)
}

// cutTable turns the rows of a table into cells. Goldmark's own tables are in a package that builds
// HTML renderers as the program starts, which every commit would pay for.
func (d *document) cutTable(paragraph *ast.Paragraph) {
	lines := paragraph.Source()
	ruler := 1
	for ruler < len(lines) && !isRuler(lines[ruler].Bytes(d.src)) {
		ruler++
	}
	if ruler >= len(lines) {
		return
	}
	parent, last := paragraph.Parent(), ast.Node(paragraph)
	for i := ruler - 1; i < len(lines); i++ {
		for start, at := lines[i].Start, lines[i].Start; i != ruler && at <= lines[i].Stop; at++ {
			if at < lines[i].Stop && (d.src[at] != '|' || byteAt(d.src, at-1) == '\\') {
				continue
			}
			if span := d.trim(Span{Start: start, End: at}); span.Len() > 0 {
				cell := d.newBox(boxCell)
				cell.AppendSource(text.NewSegment(span.Start, span.End))
				parent.InsertAfter(last, cell)
				last = cell
			}
			start = at + 1
		}
	}
	if ruler == 1 {
		parent.RemoveChild(paragraph)
		return
	}
	lines[ruler-2] = lines[ruler-2].TrimRightSpace(d.src)
	paragraph.SetSource(lines[:ruler-1])
}

// isRuler reports whether a line is like "| --- | :-: |".
func isRuler(line []byte) bool {
	for _, c := range line {
		if c != '|' && c != '-' && c != ':' && !isSpace(c) {
			return false
		}
	}
	return bytes.IndexByte(line, '|') >= 0 && bytes.IndexByte(line, '-') >= 0
}
