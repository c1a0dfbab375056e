package content

import (
	"bytes"
	"html"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/util"
)

// flattener turns goldmark's tree into the post's prose, outline and citations.
// All blocks share one buffer of text and one of runs; the block at hand is the end of each.
type flattener struct {
	*document
	text []byte
	runs []run
	// firstByte and firstRun are where the block at hand starts.
	firstByte, firstRun int
	place               place
	// title collects a heading's text, code included.
	title []byte
}

// place is what the containers of a block say about it.
type place struct {
	kind          BlockKind
	quoted, aside bool
	// inQuoteTag is set between the tags of a quotation that opens in the middle of a paragraph.
	inQuoteTag bool
}

func (d *document) flatten(root ast.Node) {
	size, lines, blocks := measure(root)
	f := flattener{document: d, text: make([]byte, 0, size), runs: make([]run, 0, lines+size/64)}
	d.Prose = make([]Block, 0, blocks)
	f.blocks(root, place{})
}

// measure counts the bytes, lines and blocks of text below a block.
func measure(block ast.Node) (size, lines, blocks int) {
	if source := block.(ast.BlockNode).Source(); len(source) > 0 {
		return source[len(source)-1].Stop - source[0].Start, len(source), 1
	}
	for child := block.FirstChild(); child != nil; child = child.NextSibling() {
		s, l, b := measure(child)
		size, lines, blocks = size+s, lines+l, blocks+b
	}
	return size, lines, blocks
}

func (f *flattener) blocks(parent ast.Node, outer place) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		inner := outer
		switch node := node.(type) {
		case *ast.Heading:
			f.heading(node, outer)
			continue
		case *ast.Blockquote:
			if f.isAlert(node) {
				inner.aside = true
			} else {
				inner.quoted = true
			}
		case *ast.ListItem:
			if inner.kind != Footnote {
				inner.kind = ListItem
			}
		case *box:
			switch node.role {
			case boxNote:
				inner.kind = Footnote
			case boxAdmonition:
				inner.aside = true
			case boxCell:
				inner.kind = TableCell
			default:
			}
		}
		if len(node.(ast.BlockNode).Source()) == 0 {
			f.blocks(node, inner)
			continue
		}
		f.place = inner
		f.inlines(node)
		f.finish()
	}
}

// isAlert reports whether a block quote starts with a mark like [!NOTE], which makes it the author's own words.
func (f *flattener) isAlert(quote *ast.Blockquote) bool {
	first, is := quote.FirstChild().(*ast.Paragraph)
	return is && hasPrefix(f.src[first.Source()[0].Start:], "[!") && isLetter(byteAt(f.src, first.Source()[0].Start+2))
}

func (f *flattener) heading(node *ast.Heading, outer place) {
	lines := node.Source()
	if len(lines) == 0 {
		return
	}
	f.place, f.title = outer, f.title[:0]
	f.place.kind = Heading
	f.inlines(node)
	f.finish()
	span := f.trim(Span{Start: min(node.Pos(), lines[0].Start), End: lines[len(lines)-1].Stop})
	f.Outline = append(f.Outline, Section{
		Level: node.Level, Span: span, Title: strings.TrimSpace(string(f.title)),
		Nested: outer != place{} || f.quotes.has(span.Start),
	})
}

func (f *flattener) inlines(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			index := node.Value.Index()
			f.decode(Span{Start: index.Start, End: index.Stop})
			if node.SoftLineBreak() || node.HardLineBreak() {
				f.space(Span{Start: index.Stop, End: min(index.Stop+1, len(f.src))})
			}
		case *atom:
			f.atom(node)
		case *ast.Image: // its text is not on the page, unless the engine makes a caption of it
			for child := node.FirstChild(); child != nil; child = child.NextSibling() {
				if a, is := child.(*atom); is && a.role == atomCitation {
					f.citeIndirectly(a.span)
				}
			}
		default:
			f.inlines(node)
		}
	}
}

func (f *flattener) atom(a *atom) {
	switch a.role {
	case atomHidden:
	case atomSpace:
		f.space(a.span)
	case atomBoundary:
		f.finish()
	case atomQuoteStart, atomQuoteEnd:
		f.finish()
		f.place.inQuoteTag = a.role == atomQuoteStart
	case atomQuote:
		f.add(a.span, `"`)
	case atomCitation:
		label := a.span
		if f.src[label.Start] == '!' {
			f.verbatim(Span{Start: label.Start, End: label.Start + 1})
			label.Start++
		}
		f.Citations = append(f.Citations, Citation{ID: NoteID(string(label.Of(f.src))), Label: label})
	case atomCode, atomOpaque:
		f.takeBack(a.span.Start)
		title := len(f.title)
		f.add(a.span, string(Opaque))
		if f.place.kind == Heading && a.role == atomCode {
			f.title = append(f.title[:title], bytes.Trim(a.span.Of(f.src), "`")...)
		}
	}
}

// takeBack removes the text that came from an offset on. A URL is known to be one only after its scheme was taken for a word.
func (f *flattener) takeBack(offset int) {
	if len(f.runs) == f.firstRun {
		return
	}
	last := &f.runs[len(f.runs)-1]
	excess := min(int(last.end)-offset, int(last.end-last.start))
	if excess <= 0 || !f.endsVerbatim() {
		return
	}
	f.text, last.end = f.text[:len(f.text)-excess], last.end-int32(excess)
	if last.end == last.start {
		f.runs = f.runs[:len(f.runs)-1]
	}
}

// endsVerbatim reports whether the block's last run is as long as its source.
func (f *flattener) endsVerbatim() bool {
	last := f.runs[len(f.runs)-1]
	return len(f.text)-f.firstByte-int(last.text) == int(last.end-last.start)
}

// decode adds a span of text, with its escapes and entities resolved.
func (f *flattener) decode(span Span) {
	if text := span.Of(f.src); bytes.IndexByte(text, '\\') < 0 && bytes.IndexByte(text, '&') < 0 {
		f.verbatim(span)
		return
	}
	for at := span.Start; at < span.End; at++ {
		special, decoded := Span{Start: at}, ""
		switch rest := f.src[at:span.End]; {
		case rest[0] == '\\' && len(rest) > 1 && util.IsPunct(rest[1]):
			special.End, decoded = at+2, string(rest[1:2])
		case rest[0] == '&':
			const longestEntity = 33
			special.End = at + bytes.IndexByte(rest[:min(len(rest), longestEntity)], ';') + 1
			decoded = decodeEntity(special.Of(f.src))
		}
		if decoded != "" {
			f.verbatim(Span{Start: span.Start, End: at})
			f.add(special, decoded)
			span.Start, at = special.End, special.End-1
		}
	}
	f.verbatim(span)
}

// decodeEntity returns what an entity stands for, or nothing. The usual ones are spared the loading of a table of 2,000.
func decodeEntity(entity []byte) string {
	switch string(entity) {
	case "&nbsp;":
		return "\u00a0"
	case "&amp;":
		return "&"
	case "&lt;":
		return "<"
	case "&gt;":
		return ">"
	}
	if len(entity) < 3 || bytes.ContainsAny(entity[1:], " &\\") {
		return ""
	}
	if decoded := html.UnescapeString(string(entity)); !strings.HasSuffix(decoded, ";") {
		return decoded
	}
	return ""
}

func (f *flattener) space(span Span) {
	if len(f.text) > f.firstByte && f.text[len(f.text)-1] != ' ' {
		f.add(span, " ")
	}
}

// verbatim adds a span as it is, but for a space that hidden markup would leave doubled or in front.
func (f *flattener) verbatim(span Span) {
	if len(f.text) == f.firstByte || f.text[len(f.text)-1] == ' ' {
		span.Start = skipBlanks(f.src[:span.End], span.Start)
	}
	f.add(span, util.BytesToReadOnlyString(span.Of(f.src)))
}

func (f *flattener) add(span Span, text string) {
	if text == "" {
		return
	}
	if last := len(f.runs) - 1; last >= f.firstRun && len(text) == span.Len() && int(f.runs[last].end) == span.Start && f.endsVerbatim() {
		f.runs[last].end = int32(span.End)
	} else {
		f.runs = append(f.runs, run{int32(len(f.text) - f.firstByte), int32(span.Start), int32(span.End)})
	}
	f.text = append(f.text, text...)
	if f.place.kind == Heading {
		f.title = append(f.title, text...)
	}
}

// finish ends the block at hand.
func (f *flattener) finish() {
	block := Block{Kind: f.place.kind, Text: f.text[f.firstByte:len(f.text):len(f.text)], runs: f.runs[f.firstRun:]}
	f.firstByte, f.firstRun = len(f.text), len(f.runs)
	block.cut(leadingMark(block.Text, f.place))
	if len(block.Text) == 0 {
		return
	}
	span := Span{Start: int(block.runs[0].start), End: int(block.runs[len(block.runs)-1].end)}
	block.Quoted = f.place.quoted || f.place.inQuoteTag || f.quotes.covers(span)
	block.Aside = f.place.aside || f.asides.covers(span)
	f.Prose = append(f.Prose, block)
}

// leadingMark returns the length of the "[x] " of a task, or the "[!NOTE] " of an alert, that a block starts with.
func leadingMark(text []byte, at place) int {
	task := at.kind == ListItem && (hasPrefix(text, "[ ] ") || hasPrefix(text, "[x] ") || hasPrefix(text, "[X] "))
	if !task && (!at.aside || !hasPrefix(text, "[!")) {
		return 0
	}
	return skipBlanks(text, bytes.IndexByte(text, ']')+1)
}

// cut takes n bytes from the start of the block, and the spaces from its end.
func (b *Block) cut(n int) {
	for len(b.Text) > 0 && b.Text[len(b.Text)-1] == ' ' {
		last := &b.runs[len(b.runs)-1]
		if b.Text = b.Text[:len(b.Text)-1]; int(last.text) == len(b.Text) {
			b.runs = b.runs[:len(b.runs)-1]
		} else {
			last.end--
		}
	}
	if n > 0 {
		b.Text = b.Text[min(n, len(b.Text)):]
		for i := range b.runs {
			b.runs[i].text -= int32(n)
		}
	}
}
