package content

import (
	"errors"
	"fmt"
)

const (
	// maxDepth bounds how deep blocks nest. A list counts twice, once for itself and once for its item.
	maxDepth = 200
	// Looking for the end of something that never ends costs the rest of the text, each time.
	// Such work may add up to wasteFactor times the post's size, plus wasteAllowance bytes.
	wasteFactor    = 8
	wasteAllowance = 8 << 20

	// Markup takes up to 200 times its size in memory, so it is counted.
	maxParts      = 400_000
	maxMarks      = 1_000_000
	maxBlockMarks = 100_000
	// definitionParts is how many parts a line of a link's definition counts for, since goldmark keeps a node for each.
	definitionParts = 10
)

// ErrLimit is wrapped by the errors for a post that is past a limit.
var ErrLimit = errors.New("the post is past a limit")

// refusal unwinds goldmark, which has no other way to be stopped.
type refusal string

// refusable runs a reading, and returns its refusal as an error.
func refusable(read func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			err = fmt.Errorf("%w: %s", ErrLimit, string(cause))
		default:
			panic(cause)
		}
	}()
	read()
	return nil
}

// spend counts bytes that were read in vain, and refuses the post when there are too many.
func (d *document) spend(n int) {
	if d.waste += n; d.waste > wasteFactor*len(d.src)+wasteAllowance {
		panic(refusal(fmt.Sprintf("so many brackets, tags or marks are left open that looking for their ends reads over %d MB plus %d times its size",
			wasteAllowance>>20, wasteFactor)))
	}
}

// countParts counts what is kept until the post is checked, and refuses the post when there is too much.
func (d *document) countParts(n int) {
	if d.parts += n; d.parts > maxParts {
		panic(refusal(fmt.Sprintf("it has more than %d lines of text, cells, links, tags and other parts", maxParts)))
	}
}

// countMarks does the same for the smaller things within a line.
func (d *document) countMarks(n int) {
	if d.marks += n; d.marks > maxMarks {
		panic(refusal(fmt.Sprintf("it has more than %d brackets, attributes and other marks", maxMarks)))
	}
}

// limitBlock refuses the post if one block has too many marks.
func limitBlock(marks int) {
	if marks > maxBlockMarks {
		panic(refusal(fmt.Sprintf("one paragraph has more than %d brackets, tags and other marks", maxBlockMarks)))
	}
}

func (d *document) addLink(link Link) {
	d.countParts(1)
	d.Links = append(d.Links, link)
}

func (d *document) addAnchor(id string) {
	d.countParts(1)
	d.Anchors = append(d.Anchors, id)
}

func (d *document) addSection(section Section) {
	d.countParts(1)
	d.Outline = append(d.Outline, section)
}

func (d *document) cite(label Span, indirect bool) {
	d.countParts(1)
	d.Citations = append(d.Citations, Citation{ID: NoteID(string(label.Of(d.src))), Label: label, Indirect: indirect})
}
