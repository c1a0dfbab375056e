package content

import (
	"bytes"
	"html"
	"strings"

	"github.com/yuin/goldmark/v2/util"
)

// flattener turns leaves and their atoms into the post's prose, outline and citations.
// All blocks share one buffer of text and one of runs; the block at hand is the end of each.
type flattener struct {
	*document
	text []byte
	runs []run
	// firstByte and firstRun are where the block at hand starts.
	firstByte, firstRun int
	place               place
	// inQuoteTag is set between the tags of a quotation that opens in the middle of a paragraph.
	inQuoteTag bool
	// title collects a heading's text, code included.
	title []byte
}

func (d *document) newFlattener() flattener {
	d.Prose = make([]Block, 0, len(d.leaves)+len(d.leaves)/16)
	return flattener{document: d, text: make([]byte, 0, d.leafBytes), runs: make([]run, 0, len(d.lines)+d.leafBytes/64)}
}

// flatten adds the leaf whose atoms were just read.
func (f *flattener) flatten(l leaf, span Span) {
	f.place, f.inQuoteTag, f.title = l.place, false, f.title[:0]
	if l.level > 0 {
		f.place.kind = Heading
	}
	f.write(span)
	f.finish()
	if l.level > 0 {
		span = f.trim(Span{Start: min(int(l.start), span.Start), End: span.End})
		f.addSection(Section{
			Level: int(l.level), Span: span, Title: string(bytes.TrimSpace(f.title)), Nested: l.place != place{} || f.quotes.has(span.Start),
		})
	}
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
		f.countParts(1)
		f.finish()
	case atomQuoteStart, atomQuoteEnd:
		f.countParts(1)
		f.finish()
		f.inQuoteTag = a.role == atomQuoteStart
	case atomQuote:
		f.add(a.span, `"`)
	case atomCitation:
		label := a.span
		if f.src[label.Start] == '!' {
			f.verbatim(Span{Start: label.Start, End: label.Start + 1})
			label.Start++
		}
		f.cite(label, false)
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
	for len(f.text)-f.firstByte+span.Len() > longBlock {
		span.Start = f.endPiece(span)
	}
	if len(f.text) == f.firstByte || f.text[len(f.text)-1] == ' ' {
		span.Start = skipBlanks(f.src[:span.End], span.Start)
	}
	f.add(span, util.BytesToReadOnlyString(span.Of(f.src)))
}

// longBlock is the length past which a block's text is given in pieces. Its words take up to forty times as much memory.
const longBlock = 256 << 10

// endPiece fills the block at hand from a span, ends it between two words if it can, and returns where it did.
func (f *flattener) endPiece(span Span) int {
	const longestWord = 100
	end := span.Start + max(0, longBlock-(len(f.text)-f.firstByte))
	end += max(0, bytes.IndexByte(f.src[end:min(span.End, end+longestWord)], ' '))
	piece := Span{Start: span.Start, End: end}
	f.add(piece, util.BytesToReadOnlyString(piece.Of(f.src)))
	f.finish()
	return skipBlanks(f.src[:span.End], end)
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
	block.Quoted = f.place.quoted || f.inQuoteTag || f.quotes.covers(span)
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
