package content

import "sort"

// BlockKind is the sort of block that prose stands in.
type BlockKind uint8

// The kinds of block.
const (
	Paragraph BlockKind = iota
	Heading
	ListItem
	TableCell
	Footnote
)

// Opaque stands in a block's text for each thing that is read as a word but is not prose:
// inline code, math, an expression, a bare URL.
const Opaque = '\uFFFC'

// Block is one paragraph, heading or cell as a reader sees it: markup taken out, escapes and entities decoded,
// line breaks turned into spaces. Its text is never empty. A very long one is given as several.
type Block struct {
	Kind BlockKind
	// Quoted is set inside a block quote.
	Quoted bool
	// Aside is set inside a component, admonition or shortcode.
	Aside bool
	Text  []byte

	runs []run
}

// run says that the text from an offset up to the next run's came from a span of the source.
// Where the two are equally long, they match byte for byte.
type run struct{ text, start, end int32 }

// Source returns the span of the source that Text[start:end] came from.
func (b *Block) Source(start, end int) Span {
	return Span{Start: b.origin(start).Start, End: b.origin(end - 1).End}
}

// origin returns the source of one byte of the text.
func (b *Block) origin(offset int) Span {
	next := max(1, sort.Search(len(b.runs), func(i int) bool { return int(b.runs[i].text) > offset }))
	r, limit := b.runs[next-1], len(b.Text)
	if next < len(b.runs) {
		limit = int(b.runs[next].text)
	}
	if limit-int(r.text) != int(r.end-r.start) {
		return Span{Start: int(r.start), End: int(r.end)}
	}
	at := int(r.start) + offset - int(r.text)
	return Span{Start: at, End: at + 1}
}
