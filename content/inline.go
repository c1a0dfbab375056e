package content

import (
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// inlineReader lists the atoms of a leaf, and asks goldmark's parsers about each bracket and each mark of emphasis.
// The text is what lies between the atoms, so it needs no nodes, which would be most of the time that a post takes.
type inlineReader struct {
	scanner
	links, emphasis parser.InlineParser
	reader          text.BlockReader
	pc              parser.Context
	// parent holds the brackets and marks that goldmark has yet to match.
	parent ast.Node
	line   int // the number of the segment in hand
	// marksBefore is how many marks the document had before this leaf.
	marksBefore int
}

// stepwise hides a context's type from goldmark's parsers. They would otherwise read a short link or emphasis at once,
// with no regard for the atoms in it.
type stepwise struct{ parser.Context }

// readLeaves reads the text of all the leaves.
func (d *document) readLeaves(pc parser.Context) {
	r := inlineReader{
		links: parser.NewLinkParser(), emphasis: parser.NewEmphasisParser(),
		reader: text.NewBlockReader(d.src, nil, text.NewDecoder()), pc: stepwise{pc}, parent: ast.NewParagraph(),
	}
	f, lines := d.newFlattener(), d.lines
	for _, leaf := range d.leaves {
		d.segments, d.atoms, d.labels = d.segments[:0], d.atoms[:0], d.labels[:0]
		for _, line := range lines[:leaf.lines] {
			d.segments = append(d.segments, text.NewSegment(int(line.start), int(line.end)))
		}
		span := Span{Start: int(lines[0].start), End: int(lines[leaf.lines-1].end)}
		r.scanner, r.line, lines = d.scanner(int(leaf.depth), span.End), 0, lines[leaf.lines:]
		r.inHeading, r.marksBefore = leaf.level > 0, d.marks
		r.reader.Reset(d.segments)
		if r.read(); r.parent.HasChildren() {
			parser.ProcessDelimiters(nil, pc)
			r.links.(parser.CloseBlocker).CloseBlock(r.parent, r.reader, pc)
			r.parent.RemoveChildren()
		}
		f.flatten(leaf, span)
	}
	d.said = f.text
}

// startsMarkup has a 1 for each byte that may be more than text.
var startsMarkup = [256]uint8{
	'`': 1, '<': 1, '{': 1, '$': 1, '\\': 1, ':': 1, '/': 1, '[': 1, ']': 1, '!': 1, '~': 1, '*': 1, '_': 1, '&': 1, '%': 1,
}

// skipPlain returns the first offset from at on that may start markup, or the length of the text.
func skipPlain(text []byte, at int) int {
	for is := &startsMarkup; at+8 <= len(text); at += 8 {
		if b := (*[8]byte)(text[at:]); is[b[0]]|is[b[1]]|is[b[2]]|is[b[3]]|is[b[4]]|is[b[5]]|is[b[6]]|is[b[7]] != 0 {
			break
		}
	}
	for at < len(text) && startsMarkup[text[at]] == 0 {
		at++
	}
	return at
}

func (r *inlineReader) read() {
	for at := 0; r.line < len(r.segments); {
		line := r.segments[r.line]
		if at = max(at, line.Start); at >= line.Stop { // an atom took the line's end
			r.line++
			continue
		}
		if next := skipPlain(r.text[:line.Stop], at); next < line.Stop {
			at = r.readMarkup(next)
			continue
		}
		end := line.Stop
		for end > at && isSpace(r.text[end-1]) {
			end--
		}
		at = r.breakLine(end)
	}
}

// breakLine notes that the line in hand ends at an offset, and returns the start of the next.
func (r *inlineReader) breakLine(end int) int {
	next := len(r.text)
	if r.line++; r.line < len(r.segments) {
		next = r.segments[r.line].Start
	}
	r.atoms = append(r.atoms, atom{role: atomLineEnd, span: Span{Start: end, End: next}})
	return next
}

// add adds an atom that is a mark, as all are but a line's end.
func (r *inlineReader) add(role atomRole, span Span) {
	r.countMarks(1)
	limitBlock(r.marks - r.marksBefore)
	r.atoms = append(r.atoms, atom{role: role, span: span})
}

// readMarkup reads what may start at an offset, and returns the offset at which to go on.
func (r *inlineReader) readMarkup(start int) int {
	if role, span := r.atom(start); span.End > 0 {
		r.add(role, span)
		return span.End
	}
	switch c, next := r.text[start], byteAt(r.text, start+1); {
	case c == '\\' && (next == '\n' || next == '\r' && byteAt(r.text, start+2) == '\n'):
		return r.breakLine(start)
	case c == '*', c == '_':
		return r.readEmphasis(start)
	case c == '[', c == '!' && next == '[':
		return r.openLabel(start)
	case c == ']' && len(r.labels) > 0:
		return r.closeLabel(start)
	default:
		return start + 1
	}
}

// ask returns what one of goldmark's parsers reads at an offset, and where that ends.
func (r *inlineReader) ask(p parser.InlineParser, start int) (node ast.Node, end int) {
	r.reader.SetPosition(r.line, text.NewSegment(start, r.segments[r.line].Stop))
	node = p.Parse(r.parent, r.reader, r.pc)
	_, after := r.reader.Position()
	return node, min(after.Start, len(r.text))
}

func (r *inlineReader) readEmphasis(start int) int {
	node, _ := r.ask(r.emphasis, start)
	span := Span{Start: start, End: start + runOf(r.text[start:], r.text[start])}
	if delimiter, is := node.(*parser.Delimiter); is {
		r.parent.AppendChild(delimiter)
		r.add(atomEmphasis, span)
		r.atoms[len(r.atoms)-1].delimiter = delimiter
	}
	return span.End
}

// atom is a piece of a block that is not plain text.
type atom struct {
	role atomRole
	span Span
	// delimiter tells, once the block is read, how many marks of emphasis found no match and so are text.
	delimiter *parser.Delimiter
}

type atomRole uint8

const (
	atomHidden     atomRole = iota // a tag, a comment or a link's syntax, which a reader does not see
	atomOpaque                     // read as a word
	atomCode                       // the same, but part of a heading's anchor
	atomSpace                      // a tag that breaks the line
	atomBoundary                   // a tag that starts or ends a block
	atomQuote                      // the tag of an inline quotation
	atomQuoteStart                 // the tags of a block quotation
	atomQuoteEnd
	atomCitation
	atomLineEnd // with the spaces before it, and the marks of the containers that the next line is in
	atomEmphasis
	atomEscape
	atomEntity
	atomText // a bracket that opens no link
)
