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
			s.undefinedReference(start, pc)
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

// undefinedReference notes [text][label] or [label][], given the first closing bracket, if the label has no definition.
func (s scanner) undefinedReference(closer int, pc parser.Context) {
	if byteAt(s.text, closer+1) != '[' {
		return
	}
	after := s.text[closer+2 : min(len(s.text), closer+2+maxLabel)]
	from := max(s.within.(ast.BlockNode).Source()[0].Start, closer-maxLabel)
	length, opener := bytes.IndexAny(after, "[]"), from+bytes.LastIndexByte(s.text[from:closer], '[')
	if length < 0 || after[length] != ']' || opener < from {
		return
	}
	words, label, end := s.text[opener+1:closer], after[:length], closer+2+length+1
	if len(label) == 0 {
		label = words
	}
	if _, defined := pc.LinkDefinition(util.ToLinkReference(label)); defined || util.IsBlank(label) || label[0] == '^' {
		return
	}
	// Brackets also index arrays, as in a[i][j] and [][]int, and number sources, as in [1][2].
	before, next := byteAt(s.text, opener-1), byteAt(s.text, end)
	image := before == '!'
	inCode := isLetter(before) || isDigit(before) || before == ']' || before == ')' || isLetter(next) || next == '(' || next == '['
	if !image && (inCode || !hasWord(words) && !hasWord(label)) {
		return
	}
	if image {
		opener--
	}
	s.Links = append(s.Links, Link{Span: Span{Start: opener, End: end}, Image: image, Undefined: strings.Join(strings.Fields(string(label)), " ")})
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
