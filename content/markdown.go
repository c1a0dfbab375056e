package content

import (
	"bytes"
	"slices"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"
)

// Goldmark reads the CommonMark in a post. All that engines add to it is read by the parsers of this package,
// which goldmark calls only outside code, and which note what they find in a document.

// document is the state of one reading of a post's Markdown.
type document struct {
	*Post
	src []byte
	// mdx is set when the path says so; jsx also once the text has shown it, by an import or a component.
	mdx, jsx bool
	// These count towards the limits.
	waste, parts, marks int
	// searched holds, for a closing mark, the last stretch that was found to have none.
	searched map[string]Span

	regions
	defined map[string]bool // the notes' ids

	*scratch
	leafBytes int
}

var documentKey = parser.NewContextKey()

func documentOf(pc parser.Context) *document { return pc.Get(documentKey).(*document) }

var markdown struct {
	sync.Once
	parser.Parser
}

func newParser() parser.Parser {
	block := util.Prioritized[parser.BlockParser]
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(
			block(guardParser{starts: []byte("-+*>[{!?=0123456789#`~<$\\:%_")}, -1),
			block(guardParser{}, 0),
			block(markupParser{}, 1),
			block(parser.NewSetextHeadingParser(), 2),
			block(parser.NewThematicBreakParser(), 3),
			block(parser.NewListParser(), 4),
			block(parser.NewListItemParser(), 5),
			block(parser.NewATXHeadingParser(), 6),
			block(fenceParser{}, 7),
			block(quoteParser{parser.NewBlockquoteParser()}, 8),
			block(hangingParser{}, 9),
			block(indentParser{}, 10),
			block(paragraphParser{parser.NewParagraphParser()}, 11),
		),
		parser.WithParagraphTransformers(util.Prioritized[parser.ParagraphTransformer](paragraphTransformer{}, 0)),
	)
}

func readMarkdown(post *Post, text []byte, mdx bool) {
	markdown.Do(func() { markdown.Parser = newParser() })
	post.Links = make([]Link, 0, min(bytes.Count(text, []byte("](")), maxParts))
	d := &document{Post: post, src: maskTemplatedTargets(text), mdx: mdx, jsx: mdx, searched: map[string]Span{}}
	d.scratch = scratches.Get().(*scratch)
	defer scratches.Put(d.scratch)
	d.leaves, d.lines = d.leaves[:0], d.lines[:0]
	pc := parser.NewContext()
	pc.Set(documentKey, d)
	d.collect(markdown.Parse(d.src, parser.WithContext(pc)), place{})
	d.readLeaves(pc)
	slices.SortStableFunc(d.Outline, func(a, b Section) int { return a.Span.Start - b.Span.Start })
	slices.SortStableFunc(d.Links, func(a, b Link) int { return a.Span.Start - b.Span.Start })
	slices.SortStableFunc(d.Citations, func(a, b Citation) int { return a.Label.Start - b.Label.Start })
}

// maskTemplatedTargets hides the spaces of a template that stands in a link's target, as in [a]({{< ref "b" >}}).
// The engine expands it before Markdown is read, so the link is one. Offsets stay as they are.
func maskTemplatedTargets(text []byte) []byte {
	const reach = 400
	var masked []byte
	for at := 0; ; {
		i := bytes.IndexByte(text[at:], '{')
		if i < 0 {
			break
		}
		start := at + i
		at = start + 1
		closer := templateCloser(text[start:])
		if closer == "" {
			continue
		}
		seen := text
		if masked != nil {
			seen = masked
		}
		before := seen[max(0, start-reach):start]
		word := bytes.LastIndexAny(before, " \n)") + 1
		if !bytes.Contains(before[word:], []byte("](")) && !bytes.HasSuffix(before[:word], []byte("]: ")) {
			continue
		}
		if length := bytes.Index(text[start:min(len(text), start+reach)], []byte(closer)); length > 2 && bytes.IndexByte(text[start:start+length], '\n') < 0 {
			if masked == nil {
				masked = bytes.Clone(text)
			}
			at = start + length
			copy(masked[start+2:at], bytes.Repeat([]byte{'x'}, length))
		}
	}
	if masked == nil {
		return text
	}
	return masked
}

var kindBox = ast.NewNodeKind("Box")

// box is a block that CommonMark does not have, or whose content is not kept.
type box struct {
	ast.BaseBlock
	role boxRole
	// width is the indentation that a container takes from its lines, or that a fence's marker has.
	width int
	// end is where skipped markup ends.
	end int
	// index is the place of a fence in the post's list.
	index int
}

type boxRole uint8

const (
	boxSkipped boxRole = iota // markup
	boxFence
	boxCode // indented
	boxIndented
	boxNote
	boxAdmonition
	boxTable
)

func (d *document) newBox(role boxRole) *box {
	d.countParts(1)
	b := d.boxes.take()
	*b = box{role: role}
	b.Init(b)
	return b
}

func (*box) Kind() ast.NodeKind          { return kindBox }
func (b *box) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(b, nil) }
