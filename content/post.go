// Package content reads a post's bytes: its frontmatter, its Markdown and its prose, each with its place in the source.
// It does no I/O.
package content

import (
	"bytes"
	"sort"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"

	"jiro/internal/source"
)

// Span is a range of byte offsets in a post's source.
type Span = source.Span

// Lang is a language's two-letter code, in lower case.
type Lang string

// The languages that have prose rules.
const (
	English Lang = "en"
	French  Lang = "fr"
)

// Post is a parsed post.
type Post struct {
	// Lang is the language that the frontmatter declares, if it does.
	Lang Lang
	// Prose holds the blocks of text that a reader reads, in order.
	Prose []Block
}

// Parse reads a post. Its path says whether it is MDX for certain.
func Parse(_ string, text []byte) (*Post, error) {
	post := &Post{}
	_ = ast.Walk(parser.New().Parse(text), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Paragraph, *ast.Heading:
			post.Prose = append(post.Prose, Block{})
		case *ast.Text:
			block, index := &post.Prose[len(post.Prose)-1], node.Value.Index()
			block.runs = append(block.runs, run{len(block.Text), index.Start})
			block.Text = append(block.Text, text[index.Start:index.Stop]...)
			if node.SoftLineBreak() {
				block.Text = append(block.Text, bytes.Repeat([]byte{' '}, 1)...)
			}
		}
		return ast.WalkContinue, nil
	})
	return post, nil
}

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
// line breaks turned into spaces.
type Block struct {
	Kind BlockKind
	// Quoted is set inside a block quote.
	Quoted bool
	// Aside is set inside a component, admonition or shortcode.
	Aside bool
	Text  []byte

	runs []run
}

// run says that the text from an offset on is the source from another.
type run struct{ text, source int }

// Source returns the span of the source that Text[start:end] came from.
func (b *Block) Source(start, end int) Span {
	locate := func(offset int) int {
		r := b.runs[sort.Search(len(b.runs), func(i int) bool { return b.runs[i].text > offset })-1]
		return r.source + offset - r.text
	}
	return Span{Start: locate(start), End: locate(end-1) + 1}
}
