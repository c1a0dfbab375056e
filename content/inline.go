package content

import (
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// inlineParser reads a whole block when goldmark first calls it. It lists the block's atoms, and asks goldmark's parsers
// about each bracket and each mark of emphasis. The text is what lies between the atoms, so it needs no nodes,
// which would be most of the time and memory that a post takes.
type inlineParser struct{ links, emphasis parser.InlineParser }

// Trigger returns all that a block can start with. The space stands for whatever is not punctuation.
func (inlineParser) Trigger() []byte { return []byte(" !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~") }

func (p *inlineParser) Parse(block ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	d, lines := documentOf(pc), block.(ast.BlockNode).Source()
	r := inlineReader{inlineParser: p, scanner: d.scanner(block, lines[len(lines)-1].Stop), reader: reader, pc: pc, lines: lines}
	d.atoms, d.labels = d.atoms[:0], d.labels[:0]
	r.read()
	parser.ProcessDelimiters(nil, pc)
	p.links.(parser.CloseBlocker).CloseBlock(block, reader, pc)
	block.RemoveChildren()
	d.flatten(block, Span{Start: lines[0].Start, End: len(r.text)})
	reader.SetPosition(len(lines), text.NewSegment(len(r.text), len(r.text)))
	return parser.Nil
}

// inlineReader is the state of the reading of one block.
type inlineReader struct {
	*inlineParser
	scanner
	reader text.Reader
	pc     parser.Context
	lines  []text.Segment
	line   int // the one in hand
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
	for at := 0; r.line < len(r.lines); {
		line := r.lines[r.line]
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
	if r.line++; r.line < len(r.lines) {
		next = r.lines[r.line].Start
	}
	r.add(atomLineEnd, Span{Start: end, End: next})
	return next
}

func (r *inlineReader) add(role atomRole, span Span) {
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
	r.reader.SetPosition(r.line, text.NewSegment(start, r.lines[r.line].Stop))
	node = p.Parse(r.within, r.reader, r.pc)
	_, after := r.reader.Position()
	return node, min(after.Start, len(r.text))
}

func (r *inlineReader) readEmphasis(start int) int {
	node, _ := r.ask(r.emphasis, start)
	span := Span{Start: start, End: start + runOf(r.text[start:], r.text[start])}
	if delimiter, is := node.(*parser.Delimiter); is {
		r.within.AppendChild(delimiter)
		r.atoms = append(r.atoms, atom{role: atomEmphasis, span: span, delimiter: delimiter})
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
