package content

import "bytes"

// markupLines reads the markup that a line starts with. It returns the end of what holds no prose,
// or 0 where the line is a paragraph's, whose markup is read with its text.
func (s scanner) markupLines(line Span, inParagraph bool) int {
	var tags []tag
	at, wordsOnly := line.Start, true
	for byteAt(s.text, at) == '<' || byteAt(s.text, at) == '{' {
		m := s.markup(at)
		if m.end == 0 {
			break
		}
		tags = append(tags, m.tag)
		limitBlock(len(tags))
		wordsOnly = wordsOnly && (m.role == atomOpaque || m.role == atomCode || m.role == atomSpace || m.isPhrasing())
		at = skipBlanks(s.text, m.end)
	}
	if len(tags) == 0 {
		return 0
	}
	whole, long := endsLine(s.text, at), blankLineAfter(s.text[:at], line.Start) < at
	if inParagraph && wordsOnly && !long { // a wrapped sentence that happens to have a tag alone on a line
		s.spend(at - line.Start)
		return 0
	}
	for i := range tags {
		s.track(&tags[i])
	}
	if !whole && !long && (wordsOnly || at <= line.End) {
		return 0
	}
	for i := range tags {
		s.record(&tags[i])
	}
	if whole {
		return lineEnd(s.text, at)
	}
	return at
}

// isPhrasing reports whether the tag is one of those that HTML puts around words.
func (t *tag) isPhrasing() bool {
	switch t.name {
	case "a", "b", "i", "em", "strong", "span", "sup", "sub", "mark", "abbr":
		return t.syntax == syntaxHTML
	default:
		return false
	}
}

// directiveLine reads the line that opens or closes a container directive (:::note), or a leaf one (::video{id=1}).
func (s scanner) directiveLine(line Span) int {
	rest := line.Of(s.text)
	colons := runOf(rest, ':')
	if colons < 2 || colons == 2 && (!isLetter(byteAt(rest, 2)) || nameEnd(rest, 2) < len(rest) && !bytes.ContainsAny(rest[len(rest)-1:], "]}")) {
		return 0
	}
	if colons > 2 {
		t := readTagHead(s.text, line.Start)
		t.selfClosing = !t.closing && bytes.HasSuffix(rest, []byte(":::"))
		s.track(&t)
	}
	if brace := bytes.LastIndexByte(rest, '{'); brace >= 0 {
		s.attributeList(line.Start + brace)
	}
	return lineEnd(s.text, line.Start)
}
