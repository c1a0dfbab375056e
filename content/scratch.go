package content

import (
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"
)

// scratch is the memory that a reading needs and its post does not keep. The next reading uses it again.
type scratch struct {
	paragraphs spares[ast.Paragraph]
	boxes      spares[box]
	leaves     []leaf
	lines      []line

	// Of the leaf at hand.
	segments []text.Segment
	atoms    []atom
	labels   []int // the numbers of the atoms that are brackets still open
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// spares holds nodes that have served.
type spares[T any] []*T

func (s *spares[T]) put(node *T) {
	const most = 64
	if len(*s) < most {
		*s = append(*s, node)
	}
}

// take returns a node, which may still hold what it did.
func (s *spares[T]) take() *T {
	last := len(*s) - 1
	if last < 0 {
		return new(T)
	}
	node := (*s)[last]
	*s = (*s)[:last]
	return node
}
