package content

import (
	"bytes"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// tableTransformer cuts the rows of a table into cells. Goldmark's own is in a package that builds
// HTML renderers as the program starts, which every commit would pay for.
type tableTransformer struct{}

func (tableTransformer) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines, d := paragraph.Source(), documentOf(pc)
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
				cell := newBox(boxCell)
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
	lines[ruler-2] = lines[ruler-2].TrimRightSpace(reader.Source())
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
