package content

import (
	"cmp"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// A block's text can be read only once all the definitions are known. Goldmark's nodes take up to thirty times
// the text that they stand for, so each block that it has closed is taken out of its tree, and waits as a leaf.

// leaf is a paragraph, a heading or a cell.
type leaf struct {
	place
	level uint8 // of a heading
	start int32 // of a heading's marks
	lines int32 // how many of the document's are its own
}

// line is the part of one that the containers leave to a leaf.
type line struct{ start, end int32 }

// place is what the containers of a block say about it.
type place struct {
	kind          BlockKind
	quoted, aside bool
	// depth counts the block quotes, alerts included.
	depth uint8
}

// prune takes the closed blocks below a node, given the open ones. It leaves those that goldmark still looks at:
// a container's last, and the paragraph that an open heading underlines.
func (d *document) prune(parent ast.Node, at place, open []parser.Block) {
	var first ast.Node
	if len(open) > 0 {
		first = open[0].Node
	}
	for child := parent.FirstChild(); child != nil; {
		if child == first {
			d.prune(child, d.enter(child, at), open[1:])
			return
		}
		next := child.NextSibling()
		if next == nil || next == first && next.Kind() == ast.KindHeading {
			return
		}
		parent.RemoveChild(child)
		d.collect(child, at)
		child = next
	}
}

// enter returns the place of what a block holds.
func (d *document) enter(block ast.Node, at place) place {
	switch block := block.(type) {
	case *ast.Blockquote:
		// A mark like [!NOTE] makes it the author's own words.
		const reach = 100
		at.depth++
		words := d.src[d.scanner(int(at.depth), min(len(d.src), block.Pos()+reach)).skipSpace(block.Pos()+1):]
		alert := hasPrefix(words, "[!") && isLetter(byteAt(words, 2))
		at.aside, at.quoted = at.aside || alert, at.quoted || !alert
	case *ast.ListItem:
		at.kind = cmp.Or(at.kind, ListItem)
	case *box:
		if at.aside = at.aside || block.role == boxAdmonition; block.role == boxNote {
			at.kind = Footnote
		}
	}
	return at
}

// collect lists the leaves of a closed block. Its nodes are not to be used again.
func (d *document) collect(block ast.Node, at place) {
	switch block := block.(type) {
	case *ast.Paragraph:
		d.addLeaf(leaf{place: at}, block.Source()...)
		d.paragraphs.put(block)
		return
	case *ast.Heading:
		d.addLeaf(leaf{place: at, level: uint8(block.Level), start: int32(block.Pos())}, block.Source()...)
		return
	case *box:
		defer d.boxes.put(block)
		if block.role == boxTable {
			d.collectCells(block.Source(), at)
			return
		}
	}
	at = d.enter(block, at)
	for child := block.FirstChild(); child != nil; child = child.NextSibling() {
		d.collect(child, at)
	}
}

// collectCells splits the lines of a table, of which the second is the ruler.
func (d *document) collectCells(rows []text.Segment, table place) {
	table.kind = TableCell
	for i, row := range rows {
		for start, at := row.Start, row.Start; i != 1 && at <= row.Stop; at++ {
			if at < row.Stop && (d.src[at] != '|' || byteAt(d.src, at-1) == '\\') {
				continue
			}
			if cell := d.trim(Span{Start: start, End: at}); cell.Len() > 0 {
				d.addLeaf(leaf{place: table}, text.NewSegment(cell.Start, cell.End))
			}
			start = at + 1
		}
	}
}

func (d *document) addLeaf(l leaf, lines ...text.Segment) {
	if len(lines) == 0 {
		return
	}
	d.countParts(1)
	for _, segment := range lines {
		d.lines = append(d.lines, line{int32(segment.Start), int32(segment.Stop)})
		d.leafBytes += segment.Stop - segment.Start
	}
	l.lines = int32(len(lines))
	d.leaves = append(d.leaves, l)
}

// quoteDepth counts the block quotes that a node is in, itself included.
func quoteDepth(node ast.Node) (depth int) {
	for ; node != nil; node = node.Parent() {
		if node.Kind() == ast.KindBlockquote {
			depth++
		}
	}
	return depth
}
