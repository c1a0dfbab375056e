package content

import (
	"sync"

	"github.com/yuin/goldmark/v2/ast"
)

// scratch is the memory that a reading needs and its post does not keep. The next reading uses it again.
type scratch struct {
	paragraphs slab[ast.Paragraph]
	boxes      slab[box]
	atoms      []atom // of the block at hand
	labels     []int  // the numbers of those that are brackets still open
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func (s *scratch) release() {
	s.paragraphs.reset()
	s.boxes.reset()
	scratches.Put(s)
}

const chunkSize = 16

// slab hands out zero values, which it allocates several at a time.
type slab[T any] struct {
	chunks []*[chunkSize]T
	taken  int
}

func (s *slab[T]) take() *T {
	if s.taken == len(s.chunks)*chunkSize {
		s.chunks = append(s.chunks, new([chunkSize]T))
	}
	s.taken++
	return &s.chunks[(s.taken-1)/chunkSize][(s.taken-1)%chunkSize]
}

// reset takes all the values back.
func (s *slab[T]) reset() {
	for _, chunk := range s.chunks[:(s.taken+chunkSize-1)/chunkSize] {
		clear(chunk[:])
	}
	s.taken = 0
}
