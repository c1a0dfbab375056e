package content

import (
	"bytes"
	"cmp"
	"html"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/util"
)

// flattener turns blocks and their atoms into the post's prose, outline and citations.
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

// flatten adds the block whose atoms were just read.
func (d *document) flatten(block ast.Node, span Span) {
	f := &d.flat
	if f.document == nil {
		size, lines, blocks := measure(block.OwnerDocument())
		*f = flattener{document: d, text: make([]byte, 0, size), runs: make([]run, 0, lines+size/64)}
		d.Prose = make([]Block, 0, blocks)
	}
	outer := f.placeOf(block)
	f.place, f.title = outer, f.title[:0]
	heading, isHeading := block.(*ast.Heading)
	if isHeading {
		f.place.kind = Heading
	}
	f.write(span)
	f.finish()
	if isHeading {
		span = f.trim(Span{Start: min(heading.Pos(), span.Start), End: span.End})
		f.Outline = append(f.Outline, Section{
			Level: heading.Level, Span: span, Title: string(bytes.TrimSpace(f.title)), Nested: outer != place{} || f.quotes.has(span.Start),
		})
	}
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

// placeOf returns what a block and those around it say about its text. The innermost gives the kind, but a list in a note is a note.
func (f *flattener) placeOf(block ast.Node) (at place) {
	for ; block != nil; block = block.Parent() {
		switch block := block.(type) {
		case *ast.Blockquote:
			alert := f.isAlert(block)
			at.aside, at.quoted = at.aside || alert, at.quoted || !alert
		case *ast.ListItem:
			at.kind = cmp.Or(at.kind, ListItem)
		case *box:
			switch {
			case block.role == boxCell:
				at.kind = TableCell
			case block.role == boxNote && at.kind != TableCell:
				at.kind = Footnote
			case block.role == boxAdmonition:
				at.aside = true
			}
		}
	}
	return at
}

// isAlert reports whether a block quote starts with a mark like [!NOTE], which makes it the author's own words.
func (f *flattener) isAlert(quote *ast.Blockquote) bool {
	first, is := quote.FirstChild().(*ast.Paragraph)
	return is && hasPrefix(f.src[first.Source()[0].Start:], "[!") && isLetter(byteAt(f.src, first.Source()[0].Start+2))
}

// write adds the atoms of a span, and the text between them.
func (f *flattener) write(span Span) {
	at := span.Start
	for i := range f.atoms {
		a := &f.atoms[i]
		a.span.Start = max(a.span.Start, at) // a URL is known to be one only after its scheme, which may reach into an atom
		f.verbatim(Span{Start: at, End: a.span.Start})
		f.atom(a)
		at = a.span.End
	}
	f.verbatim(Span{Start: at, End: span.End})
}

func (f *flattener) atom(a *atom) {
	switch a.role {
	case atomHidden:
	case atomText:
		f.verbatim(a.span)
	case atomEmphasis:
		f.verbatim(Span{Start: a.span.Start, End: a.span.Start + a.delimiter.Length})
	case atomEscape:
		f.add(a.span, util.BytesToReadOnlyString(a.span.Of(f.src)[1:]))
	case atomEntity:
		f.add(a.span, decodeEntity(a.span.Of(f.src)))
	case atomLineEnd:
		if a.span.Len() > 0 {
			f.space(Span{Start: a.span.Start, End: a.span.Start + 1})
		}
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
		title := len(f.title)
		f.add(a.span, string(Opaque))
		if f.place.kind == Heading && a.role == atomCode {
			f.title = append(f.title[:title], bytes.Trim(a.span.Of(f.src), "`")...)
		}
	}
}

// endsVerbatim reports whether the block's last run is as long as its source.
func (f *flattener) endsVerbatim() bool {
	last := f.runs[len(f.runs)-1]
	return len(f.text)-f.firstByte-int(last.text) == int(last.end-last.start)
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
