package content

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/util"
)

// maxLabel is the length of the longest label of a note or a link, as in CommonMark.
const maxLabel = 999

// NoteID returns the form of a footnote's label, with or without its brackets, in which its spellings are equal.
func NoteID(label string) string {
	label = strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(label, "["), "^"), "]")
	return util.ToLinkReference([]byte(label))
}

// noteLabel returns the length of the [^label] that text starts with, or 0.
func noteLabel(text []byte) int {
	if !hasPrefix(text, "[^") || isSpace(byteAt(text, 2)) {
		return 0
	}
	for i := 2; i < min(len(text), maxLabel); i++ {
		switch text[i] {
		case '[', '\n':
			return 0
		case ']':
			if i == 2 {
				return 0
			}
			return i + 1
		}
	}
	return 0
}

// atom reads the atom that the byte at start belongs to. Its span ends at 0 if there is none.
func (s scanner) atom(start int) (atomRole, Span) {
	role, span := atomOpaque, Span{Start: start}
	switch rest := s.text[start:]; rest[0] {
	case '`':
		role, span.End = atomCode, s.codeSpan(start)
	case '$':
		span.End = s.dollarMath(start)
	case '\\':
		if span.End = s.bracketMath(start); hasPrefix(rest, `\{#`) { // how MDX spells a heading's id
			role, span.End = atomHidden, s.attributeList(start)
		}
		if span.End == 0 && util.IsPunct(byteAt(rest, 1)) {
			role, span.End = atomEscape, start+2
		}
	case '&':
		const longestEntity = 33
		if length := bytes.IndexByte(rest[:min(len(rest), longestEntity)], ';') + 1; decodeEntity(rest[:length]) != "" {
			role, span.End = atomEntity, start+length
		}
	case '%':
		role, span.End = atomHidden, s.comment(start)
	case '~':
		if hasPrefix(rest, "~~") {
			role, span.End = atomHidden, start+runOf(rest, '~')
		}
	case ':':
		return s.afterColon(start)
	case '/':
		return atomOpaque, s.webAddress(start)
	case '!': // "wow![^1]" is no image
		if s.citation(start+1) > 0 {
			return atomCitation, Span{Start: start, End: s.citation(start + 1)}
		}
	case '[':
		role, span.End = atomCitation, s.citation(start)
	case '<', '{':
		if span.End = s.autolink(start); span.End == 0 {
			m := s.markup(start)
			s.record(&m.tag)
			role, span.End = m.role, m.end
			if m.end > 0 && hasPrefix(rest, "{/*") && s.inHeading { // an id, as react.dev gives them
				s.addAnchor(strings.Trim(string(s.text[start:m.end]), "{/*} #"))
			}
		}
	}
	return role, span
}

func (s scanner) codeSpan(start int) int {
	if byteAt(s.text, start-1) == '`' && byteAt(s.text, start-2) != '\\' { // the rest of a run that had no match
		return 0
	}
	length := runOf(s.text[start:], '`')
	for at := start + length; ; {
		i := bytes.IndexByte(s.text[at:], '`')
		if i < 0 {
			s.spend(len(s.text) - start)
			return 0
		}
		found := runOf(s.text[at+i:], '`')
		if at += i + found; found == length {
			return at
		}
	}
}

// citation reads a footnote's label. Without a definition, one with a space in it is text, and one with a target is a link.
func (s scanner) citation(start int) int {
	length := noteLabel(s.text[start:])
	if length == 0 {
		return 0
	}
	label := s.text[start : start+length]
	if (byteAt(s.text, start+length) == '(' || bytes.ContainsAny(label, " \t")) && !s.defined[NoteID(string(label))] {
		return 0
	}
	return start + length
}

// autolink reads <https://example.com> or <me@example.com>.
func (s scanner) autolink(start int) int {
	if s.text[start] != '<' || !isWord(byteAt(s.text, start+1)) {
		return 0
	}
	length := bytes.IndexAny(s.text[start+1:], "<> \t\r\n") + 1
	if length == 0 || s.text[start+length] != '>' || !bytes.ContainsAny(s.text[start:start+length], ":@") {
		return 0
	}
	return start + length + 1
}

// afterColon reads what a colon shows to be no prose: a bare URL, which starts before it, :name[label]{attributes} or :emoji:.
func (s scanner) afterColon(colon int) (atomRole, Span) {
	if hasPrefix(s.text[colon:], "://") {
		span := Span{Start: colon, End: s.urlEnd(colon + len("://"))}
		for isLetter(byteAt(s.text, span.Start-1)) {
			span.Start--
		}
		return atomOpaque, span
	}
	if isWord(byteAt(s.text, colon-1)) || !isLetter(byteAt(s.text, colon+1)) {
		return atomOpaque, Span{}
	}
	name := colon + 1
	for isWord(byteAt(s.text, name)) || byteAt(s.text, name) == '-' {
		name++
	}
	if string(s.text[colon+1:name]) == "contentReference" { // a chat's citation, which is published as text
		return atomOpaque, Span{}
	}
	end := 0
	switch byteAt(s.text, name) {
	case ':':
		if !isWord(byteAt(s.text, name+1)) {
			return atomHidden, Span{Start: colon, End: name + 1}
		}
	case '[':
		if end = s.past(name, "]"); byteAt(s.text, end) == '(' || noteLabel(s.text[name:]) > 0 { // a link or a citation
			s.spend(end - name)
			return atomOpaque, Span{}
		}
		if end > 0 && byteAt(s.text, end) == '{' {
			end = max(end, s.attributeList(end))
		}
	case '{':
		end = s.attributeList(name)
	}
	return atomOpaque, Span{Start: colon, End: end}
}

// webAddress reads a URL like www.example.com/a, given its first slash.
func (s scanner) webAddress(slash int) Span {
	start := slash
	for c := byteAt(s.text, start-1); isLetter(c) || isDigit(c) || c == '.' || c == '-'; c = byteAt(s.text, start-1) {
		start--
	}
	if !hasPrefix(s.text[start:], "www.") {
		return Span{}
	}
	return Span{Start: start, End: s.urlEnd(slash + 1)}
}

// urlEnd finds where a bare URL stops: before a space, a bracket that it did not open, or the punctuation that follows it.
func (s scanner) urlEnd(start int) int {
	end := start
	for depth := 0; end < len(s.text) && !isSpace(s.text[end]) && strings.IndexByte("<>[]`\"\xc2", s.text[end]) < 0; end++ {
		if s.text[end] == '(' {
			depth++
		} else if s.text[end] == ')' {
			if depth--; depth < 0 {
				break
			}
		}
	}
	return start + len(bytes.TrimRight(s.text[start:end], ".,;:!?*_~'”’"))
}
