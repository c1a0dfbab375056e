package content

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// linkParser is goldmark's, watched: it notes where each link ends, and the references that lead nowhere.
type linkParser struct{ parser.InlineParser }

func (p linkParser) CloseBlock(block ast.Node, reader text.Reader, pc parser.Context) {
	documentOf(pc).brackets = 0
	p.InlineParser.(parser.CloseBlocker).CloseBlock(block, reader, pc)
}

func (p linkParser) Parse(block ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	s, start := inlineScanner(block, reader, pc)
	closesLabel := s.text[start] == ']' && pc.IsInLinkLabel()
	if closesLabel {
		s.brackets--
	}
	node := p.InlineParser.Parse(block, reader, pc)
	_, after := reader.Position()
	link := Link{Span: Span{End: min(after.Start, len(s.text))}}
	switch node := node.(type) {
	case *ast.Link:
		link.Target = target(node.Destination.Value(s.src))
	case *ast.Image:
		link.Image, link.Target = true, target(node.Destination.Value(s.src))
		label, isText := node.FirstChild().(*ast.Text)
		link.NoAlt = !node.HasChildren() || isText && label.NextSibling() == nil && util.IsBlank(label.Value.Bytes(s.src))
	default:
		if closesLabel {
			s.failedLink(start, pc)
		} else if node != nil {
			s.brackets++
		}
		return node
	}
	s.spend(s.brackets) // goldmark tells each that it now holds a link
	link.Span = s.trim(Span{Start: node.Pos(), End: max(node.Pos(), link.Span.End)})
	s.Links = append(s.Links, link)
	return node
}

// failedLink notes what was meant as a link and is none, given the bracket that ends its text.
func (s scanner) failedLink(closer int, pc parser.Context) {
	next := byteAt(s.text, closer+1)
	if next != '[' && next != '(' {
		return
	}
	from := max(s.within.(ast.BlockNode).Source()[0].Start, closer-maxLabel)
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
		s.Links = append(s.Links, link)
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
