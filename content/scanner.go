package content

import (
	"bytes"
	"strings"
)

// scanner finds the ends of the things that are not Markdown. Its methods take the offset at which one starts,
// and return the offset just past it, or 0 if none starts there or it does not end.
type scanner struct {
	*document
	// text is the source up to where the search must stop.
	text []byte
	// quoteDepth counts the block quotes that the text is in.
	quoteDepth int
	inHeading  bool
}

func (d *document) scanner(quoteDepth, limit int) scanner {
	return scanner{document: d, text: d.src[:limit], quoteDepth: quoteDepth}
}

// past returns the offset just past the next closer.
func (s scanner) past(at int, closer string) int {
	// The last search is remembered, so that many openers with no closer cost no more than one.
	without, known := s.searched[closer]
	if !known || at < without.Start || at > without.End {
		without = Span{Start: at, End: len(s.src)}
		if i := bytes.Index(s.src[at:], []byte(closer)); i >= 0 {
			without.End = at + i
		}
		if s.searched[closer] = without; without.End+len(closer) > len(s.text) {
			s.spend(without.Len())
		}
	}
	if end := without.End + len(closer); end <= len(s.text) {
		return end
	}
	return 0
}

// skipSpace passes over white space, and over the marks of the block quotes that a new line starts with.
func (s scanner) skipSpace(at int) int {
	for at < len(s.text) && isSpace(s.text[at]) {
		if at++; s.text[at-1] != '\n' {
			continue
		}
		for range s.quoteDepth {
			if next := skipBlanks(s.text, at); byteAt(s.text, next) == '>' {
				at = next + 1
			}
		}
	}
	return at
}

// markup is a tag, a comment, a template or an expression, with all that it holds if that is verbatim.
type markup struct {
	tag
	role atomRole
	end  int
}

// markup reads what starts with '<' or '{'. Its end is 0 if that is just text.
func (s scanner) markup(start int) markup {
	rest := s.text[start:]
	switch {
	case hasPrefix(rest, "<!--"):
		return markup{end: s.past(start+2, "-->")}
	case hasPrefix(rest, "<?"):
		return markup{end: s.past(start+2, "?>")}
	case hasPrefix(rest, "<!") && (isLetter(byteAt(rest, 2)) || byteAt(rest, 2) == '['):
		return markup{end: s.past(start+2, ">")}
	case rest[0] == '<':
		return s.element(s.htmlTag(start))
	case hasPrefix(rest, "{{<"), hasPrefix(rest, "{{%"), hasPrefix(rest, "{%"):
		return s.element(s.templateTag(start))
	case hasPrefix(rest, "{::comment}"):
		return markup{end: s.past(start, "{:/")}
	case hasPrefix(rest, "{# "):
		return markup{end: s.past(start, "#}")}
	case hasPrefix(rest, "{:"), hasPrefix(rest, "{#"), hasPrefix(rest, "{."), hasPrefix(rest, "{ #"), hasPrefix(rest, "{ ."):
		return markup{end: s.attributeList(start)}
	case hasPrefix(rest[skipBlanks(rest, 1):], "/*"):
		return markup{end: s.expression(start)}
	case start > 0 && (s.text[start-1] == ')' || s.text[start-1] == ']') && hasPrefix(rest[nameEnd(rest, 1):], "=") && !s.mdx:
		return markup{end: s.attributeList(start)} // as in ![a](b.png){width=300}
	case s.jsx:
		return markup{role: atomOpaque, end: s.expression(start)}
	case hasPrefix(rest, "{{"):
		return markup{role: atomOpaque, end: s.inParagraph(start, s.past(start, "}}"))}
	default:
		return markup{}
	}
}

// inParagraph returns end, or 0 if a blank line comes first: then two unrelated marks have met.
func (s scanner) inParagraph(start, end int) int {
	if end == 0 {
		return 0
	}
	if blank := blankLineAfter(s.text[:end], start); blank < end {
		s.spend(blank - start)
		return 0
	}
	return end
}

// element completes a tag with the part that it plays in a line.
func (s scanner) element(t tag) markup {
	m := markup{tag: t, end: t.span.End}
	switch {
	case m.end == 0:
	case !t.closing && !t.selfClosing && t.isVerbatim():
		if end := s.verbatimEnd(&t); end > 0 {
			m.role, m.end, m.selfClosing = atomCode, end, true
		}
	case t.name == "br":
		m.role = atomSpace
	case t.name == "q":
		m.role = atomQuote
	case t.isQuotation() && t.closing:
		m.role = atomQuoteEnd
	case t.isQuotation() && !t.selfClosing && s.closerAfter(t.element, m.end) > 0:
		m.role = atomQuoteStart
	case t.syntax == syntaxHTML && isBlockElement(t.name):
		m.role = atomBoundary
	case t.isComponent() && t.selfClosing, t.syntax == syntaxShortcode && !t.closing && s.closerAfter(t.element, m.end) == 0:
		m.role = atomOpaque
	}
	return m
}

// verbatimEnd returns the end of the tag that closes an element of code. To take another's for it would hide the text between.
func (s scanner) verbatimEnd(t *tag) int {
	closer := s.closerAfter(t.element, t.span.End)
	if closer == 0 || closer >= len(s.text) {
		return 0
	}
	inner, ending := s.text[t.span.End:closer], ">"
	var foreign bool
	switch t.syntax {
	case syntaxHTML: // the closer is only spoken of, in code
		foreign = byteAt(inner, len(inner)-1) == '`' && bytes.Count(inner, []byte("`"))%2 == 1
	default: // a shortcode may be used both with a closer and without
		head := s.text[t.span.Start : readTagHead(s.text, t.span.Start).span.End+1]
		foreign, ending = bytes.Contains(inner, head), templateCloser(head)
	}
	if foreign {
		s.spend(len(inner))
		return 0
	}
	return s.past(closer, ending)
}

// htmlTag reads a tag of HTML or JSX. Its span is zero if there is none.
func (s scanner) htmlTag(start int) tag {
	t := readTagHead(s.text, start)
	if t.name == "" && (byteAt(s.text, t.span.End) != '>' || !s.jsx) || strings.ContainsRune(t.name, '@') {
		return tag{}
	}
	at := s.attributes(&t, t.span.End)
	if t.selfClosing = byteAt(s.text, at) == '/'; t.selfClosing {
		at++
	}
	// Only a tag of JSX with props crosses a blank line: "a <b" is no reason to hide the text up to a later ">".
	mayCross := (s.jsx || t.isComponent()) && bytes.ContainsAny(s.text[start:at], "={")
	if byteAt(s.text, at) != '>' || !mayCross && s.inParagraph(start, at+1) == 0 {
		s.spend(at - start)
		return tag{}
	}
	t.span.End = at + 1
	return t
}

// endsInTag reports whether the text's last byte ends a tag that starts after an offset. "a <b" is too little to go by.
func (s scanner) endsInTag(from int) bool {
	const longest = 2000
	from = max(from, len(s.text)-longest)
	for at := len(s.text); ; {
		i := bytes.LastIndexByte(s.text[from:at], '<')
		if i < 0 {
			return false
		}
		at = from + i
		t := s.htmlTag(at)
		if t.span.End == len(s.text) && (t.closing || t.isComponent() || bytes.ContainsAny(t.span.Of(s.text), "={")) {
			return true
		}
		s.spend(t.span.Len())
	}
}

// attributes reads as many attributes as follow, and returns the offset of what comes after them.
func (s scanner) attributes(t *tag, at int) int {
	for {
		at = s.skipSpace(at)
		if byteAt(s.text, at) == '{' {
			end := s.expression(at)
			if end == 0 {
				return at
			}
			t.spread, at = true, end
			continue
		}
		a := attribute{name: Span{Start: at, End: nameEnd(s.text, at)}}
		if a.name.Len() == 0 {
			return at
		}
		if at = s.skipSpace(a.name.End); byteAt(s.text, at) == '=' {
			end := s.attributeValue(&a, s.skipSpace(at+1))
			if end == 0 {
				return at
			}
			at = end
		}
		t.attributes = append(t.attributes, a)
		s.countMarks(1)
		limitBlock(len(t.attributes))
	}
}

func (s scanner) attributeValue(a *attribute, start int) int {
	switch first := byteAt(s.text, start); first {
	case '"', '\'':
		at := start + 1
		for at < len(s.text) && s.text[at] != first {
			if closer := templateCloser(s.text[at:]); closer != "" { // it may have quotes of its own
				at = max(at, s.past(at, closer)-1)
			}
			at++
		}
		if at >= len(s.text) {
			s.spend(at - start)
			return 0
		}
		a.value = Span{Start: start + 1, End: at}
		return at + 1
	case '{':
		a.computed = true
		return s.expression(start)
	default:
		at := start
		for at < len(s.text) && !isSpace(s.text[at]) && s.text[at] != '>' && s.text[at] != '<' {
			at++
		}
		a.value = Span{Start: start, End: at}
		return at
	}
}

// templateTag reads a shortcode or a Liquid tag.
func (s scanner) templateTag(start int) tag {
	t, closer := readTagHead(s.text, start), "%}"
	if hasPrefix(s.text[start:], "{{<") {
		closer = ">}}"
	} else if t.syntax == syntaxShortcode {
		closer = "%}}"
	}
	end := s.past(t.span.End, closer)
	if end == 0 {
		return tag{}
	}
	if bytes.Contains(s.text[t.span.End:end], append([]byte{'\n'}, s.text[start:start+2]...)) { // that closer is a later tag's
		s.spend(end - start)
		return tag{}
	}
	s.document.scanner(s.quoteDepth, end).attributes(&t, t.span.End)
	t.selfClosing = bytes.HasSuffix(bytes.TrimRight(s.text[start:end-len(closer)], " "), []byte("/"))
	t.span.End = end
	return t
}

// attributeList reads {#id .class} or kramdown's {: #id}, and notes the ids.
func (s scanner) attributeList(start int) int {
	const reach = 500
	list := s.text[start:min(len(s.text), start+reach)]
	length := bytes.IndexAny(list, "}\n")
	if length < 0 || list[length] != '}' {
		s.spend(reach)
		return 0
	}
	for word := range strings.FieldsSeq(strings.Trim(string(list[:length]), `{:\`)) {
		if id, is := strings.CutPrefix(word, "#"); is {
			s.addAnchor(id)
		} else if id, is := strings.CutPrefix(word, "id="); is {
			s.addAnchor(strings.Trim(id, `"'`))
		}
	}
	return start + length + 1
}
