package content

import (
	"bytes"
	"slices"
	"sort"
)

// regions are the stretches of a post that lie between an opening tag and its closing one.
// They are kept apart from goldmark's tree, since tags need not nest as its blocks do.
type regions struct {
	asides, quotes spanSet
	// free is where indentation does not make code.
	free spanSet

	closers map[element][]int // where each closing tag starts; filled when first asked about its syntax
	indexed [syntaxes]bool
	depth   map[element]int
}

// element is what an opening and a closing tag share.
type element struct {
	syntax syntax
	name   string
}

// spanSet is a union of spans, added in the order of their starts.
type spanSet []Span

func (s *spanSet) add(span Span) {
	if last := len(*s) - 1; last >= 0 && span.Start <= (*s)[last].End {
		(*s)[last].End = max((*s)[last].End, span.End)
		return
	}
	*s = append(*s, span)
}

func (s spanSet) has(offset int) bool {
	i := sort.Search(len(s), func(i int) bool { return s[i].End > offset })
	return i < len(s) && s[i].Start <= offset
}

func (s spanSet) covers(span Span) bool { return s.has(span.Start) && s.has(span.End-1) }

func (d *document) indentsFreely(offset int) bool { return d.mdx || d.free.has(offset) }

// closerAfter returns where the element's next closing tag starts, or 0.
func (d *document) closerAfter(e element, offset int) int {
	if !d.indexed[e.syntax] {
		d.indexClosers(e.syntax)
	}
	starts := d.closers[e]
	if i, _ := slices.BinarySearch(starts, offset); i < len(starts) {
		return starts[i]
	}
	return 0
}

func (d *document) indexClosers(of syntax) {
	if d.indexed[of] = true; d.closers == nil {
		d.closers, d.depth = map[element][]int{}, map[element]int{}
	}
	opener := [syntaxes]string{syntaxHTML: "</", syntaxShortcode: "{{", syntaxLiquid: "{%", syntaxDirective: ":::"}[of]
	for at := 0; ; {
		i := bytes.Index(d.src[at:], []byte(opener))
		if i < 0 {
			return
		}
		start := at + i
		at = start + max(len(opener), runOf(d.src[start:], ':'))
		if t := readTagHead(d.src, start); t.closing {
			d.countParts(1)
			d.closers[t.element] = append(d.closers[t.element], start)
		}
	}
}

// track notes the region that a tag at the start of a line opens, or that goes on after it because the element was nested.
func (d *document) track(t *tag) {
	if t.name == "" || t.selfClosing {
		return
	}
	if !t.closing { // those that close were counted with the index
		d.countParts(1)
	}
	if !d.indentsFreely(t.span.End) { // no code starts before the next blank line
		d.free.add(Span{Start: t.span.Start, End: blankLineAfter(d.src, t.span.End)})
	}
	region := Span{Start: t.span.Start, End: d.closerAfter(t.element, t.span.End)}
	if t.closing {
		d.depth[t.element] = max(0, d.depth[t.element]-1)
	} else {
		d.depth[t.element]++
	}
	if region.End == 0 || d.depth[t.element] == 0 {
		return
	}
	switch {
	case t.isQuotation():
		d.quotes.add(region)
	case t.isAside():
		d.asides.add(region)
	}
	if t.isComponent() || t.attribute(d.src, "className") != nil {
		d.jsx = true
	}
	if t.syntax == syntaxHTML && d.jsx {
		d.free.add(region)
	}
}

// blankLineAfter returns the end of the last line before the next blank one.
func blankLineAfter(src []byte, at int) int {
	for {
		at = lineEnd(src, at)
		if next := lineEnd(src, at); len(bytes.TrimSpace(src[at:next])) == 0 {
			return at
		}
	}
}
