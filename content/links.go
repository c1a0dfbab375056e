package content

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"
)

// openLabel reads the bracket that may open a link's text, or an image's.
func (r *inlineReader) openLabel(start int) int {
	node, _ := r.ask(r.links, start)
	end := start + bytes.IndexByte(r.text[start:], '[') + 1
	r.parent.AppendChild(node)
	r.labels = append(r.labels, len(r.atoms))
	r.add(atomText, Span{Start: start, End: end})
	return end
}

// closeLabel reads the bracket that closes the last one opened, and the target that follows if there is one.
func (r *inlineReader) closeLabel(start int) int {
	node, end := r.ask(r.links, start)
	if node == nil {
		r.labels = r.labels[:len(r.labels)-1]
		r.failedLink(start, r.pc)
		return start + 1
	}
	r.endLink(node, Span{Start: start, End: end})
	return end
}

// endLink notes a link or an image that the last label opened, given all that follows its text.
func (r *inlineReader) endLink(node ast.Node, tail Span) {
	first := r.labels[len(r.labels)-1]
	r.labels = r.labels[:len(r.labels)-1]
	r.spend(len(r.labels)) // goldmark tells each that it now holds a link
	opener := r.atoms[first].span
	link := Link{Span: r.trim(Span{Start: opener.Start, End: tail.End})}
	switch node := node.(type) {
	case *ast.Link:
		link.Target, r.atoms[first].role = target(node.Destination.Value(r.src)), atomHidden
	case *ast.Image: // its text is not on the page, unless the engine makes a caption of it
		link.Image, link.Target, link.NoAlt = true, target(node.Destination.Value(r.src)), util.IsBlank(r.text[opener.End:tail.Start])
		for _, a := range r.atoms[first:] {
			if a.role == atomCitation {
				r.citeIndirectly(a.span)
			}
		}
		r.atoms, tail.Start = r.atoms[:first], opener.Start
	}
	r.add(atomHidden, tail)
	r.addLink(link)
}

// failedLink notes what was meant as a link and is none, given the bracket that ends its text.
func (s scanner) failedLink(closer int, pc parser.Context) {
	next := byteAt(s.text, closer+1)
	if next != '[' && next != '(' {
		return
	}
	from := max(s.segments[0].Start, closer-maxLabel)
	opener := from + bytes.LastIndexByte(s.text[from:closer], '[')
	if opener < from {
		return
	}
	link := Link{Span: Span{Start: opener}, Image: byteAt(s.text, opener-1) == '!'}
	if tail := s.text[closer+2 : min(len(s.text), closer+2+maxLabel)]; next == '(' {
		link.Target = malformedTarget(tail, link.Image)
		link.Malformed, link.Span.End = link.Target != "", closer+2+len(link.Target)
	} else if length := bytes.IndexAny(tail, "[]"); length >= 0 && tail[length] == ']' {
		link.Span.End = closer + 2 + length + 1
		link.Undefined = s.undefinedLabel(link, s.text[opener+1:closer], tail[:length], pc)
	}
	if link.Image {
		link.Span.Start--
	}
	if link.Malformed || link.Undefined != "" {
		s.addLink(link)
	}
}

// malformedTarget returns the address that tail starts with, with its closing parenthesis, if it is plainly meant as one.
// What usually spoils it is a space.
func malformedTarget(tail []byte, image bool) string {
	tail = bytes.TrimRight(tail[:lineEnd(tail, 0)], "\r\n")
	if end := bytes.IndexByte(tail, ')'); end >= 0 {
		tail = tail[:end+1]
	}
	address := bytes.TrimLeft(tail, "( ")
	meant := image || hasPrefix(address, "http") || hasPrefix(address, "/") || hasPrefix(address, "./") || hasPrefix(address, "#")
	// Engines have forms of their own, with templates and with sizes, as in "a.png =100x".
	if !meant || bytes.ContainsAny(tail, "{<$") || bytes.Contains(tail, []byte(" =")) || !bytes.ContainsAny(tail, " (") && bytes.HasSuffix(tail, []byte(")")) {
		return ""
	}
	return string(tail)
}

// undefinedLabel returns the label of [words][label] or [words][], if it has no definition.
func (s scanner) undefinedLabel(link Link, words, label []byte, pc parser.Context) string {
	if len(label) == 0 {
		label = words
	}
	if _, defined := pc.LinkDefinition(util.ToLinkReference(label)); defined || hasPrefix(label, "^") {
		return ""
	}
	// Brackets also index arrays, as in a[i][j] and [][]int, and number sources, as in [1][2].
	before, after := byteAt(s.text, link.Span.Start-1), byteAt(s.text, link.Span.End)
	inCode := isLetter(before) || isDigit(before) || before == ']' || before == ')' || isLetter(after) || after == '(' || after == '['
	if !link.Image && (inCode || !hasWord(words) && !hasWord(label)) {
		return ""
	}
	return strings.Join(strings.Fields(string(label)), " ")
}

// hasWord reports whether text has two letters in a row.
func hasWord(text []byte) bool {
	for i := 1; i < len(text); i++ {
		if isLetter(text[i]) && isLetter(text[i-1]) || text[i] >= 0x80 {
			return true
		}
	}
	return false
}
