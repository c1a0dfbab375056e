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
		if lines := len(piece.Source()); d.src[piece.Source()[0].Start] == '[' {
			parser.LinkReferenceParagraphTransformer.Transform(piece, reader, pc)
			if piece.Parent() != nil { // it had more than definitions
				lines -= len(piece.Source())
			}
			d.countParts(lines * definitionParts)
		}
	}
	if paragraph = d.cutTable(paragraph); paragraph == nil {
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

// cutTable sets the rows of a table apart, and returns the paragraph that is left, if any. Goldmark's own tables are
// in a package that builds HTML renderers as the program starts, which every commit would pay for.
func (d *document) cutTable(paragraph *ast.Paragraph) *ast.Paragraph {
	lines := paragraph.Source()
	ruler := 1
	for ruler < len(lines) && !isRuler(lines[ruler].Bytes(d.src)) {
		ruler++
	}
	if ruler >= len(lines) {
		return paragraph
	}
	parent, table := paragraph.Parent(), d.newBox(boxTable)
	table.SetSource(lines[ruler-1:])
	parent.ReplaceChild(paragraph, table) // so that dashes below the table underline nothing
	if ruler == 1 {
		return nil
	}
	lines[ruler-2] = lines[ruler-2].TrimRightSpace(d.src)
	above := ast.NewParagraph()
	above.SetSource(slices.Clip(lines[:ruler-1]))
	parent.InsertBefore(table, above)
	return above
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
