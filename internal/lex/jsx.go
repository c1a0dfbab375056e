package lex

import "strings"

// jsx reads an element, if one starts here. Its text and attribute values are strings.
// What looked like one and never closes was a type's parameters, and is read again as code.
func (l *lexer) jsx() bool {
	if next := l.peek(1); !isLetter(next) && next != '>' || l.misses >= maxMisses || !l.expectsValue() {
		return false
	}
	if after := l.wordEnd(l.at + 1); l.byteAt(after) == '>' && l.byteAt(after+1) == '(' && after == l.at+2 && l.peek(1) <= 'Z' {
		return false // <T>(x: T) => T
	}
	at, comments, pieces := l.at, len(l.Comments), len(l.pieces)
	if l.element() {
		return true
	}
	if l.at-at > 200 {
		l.misses++
	}
	l.at, l.Comments, l.pieces = at, l.Comments[:comments], l.pieces[:pieces]
	return false
}

func (l *lexer) element() bool {
	// With no closing tag ahead, what looks deep is a long run of types such as Array<string>.
	if l.nesting > MaxNesting && l.find(l.at, "</") == len(l.src) || !l.mayNest() {
		return false
	}
	l.nesting++
	defer func() { l.nesting-- }()
	if !l.openingTag() {
		return false
	}
	if l.peek(-2) == '/' && l.floor() < l.at-1 {
		return true
	}
	for l.at < len(l.src) && l.misses < maxMisses {
		switch b := l.src[l.at]; {
		case l.sees("</"):
			l.at = min(len(l.src), l.find(l.at, ">")+1)
			return true
		case b == '<':
			if !l.element() {
				return false
			}
		case b == '{':
			l.braces()
		case b == '}' || b == '>':
			return false
		case IsSpace(b):
			l.at++
		default:
			end := l.at
			for end < len(l.src) && strings.IndexByte("<{}", l.src[end]) < 0 {
				end++
			}
			l.addString(end, 0)
		}
	}
	return false
}

func (l *lexer) openingTag() bool {
	l.at++
	for typeArguments := 0; l.at < len(l.src) && l.misses < maxMisses; {
		switch b := l.src[l.at]; {
		case b == '{':
			l.braces()
		case b == '"' || b == '\'':
			end := l.find(l.at+1, string(b))
			if end == len(l.src) {
				l.misses++
				return false
			}
			l.addString(end+1, 1)
		case b == '/' && l.comment():
		case b == '<':
			typeArguments, l.at = typeArguments+1, l.at+1
		case b == '>':
			if typeArguments, l.at = typeArguments-1, l.at+1; typeArguments < 0 {
				return true
			}
		case typeArguments > 0 || IsWord(b) || IsSpace(b) || strings.IndexByte("=-.:/$", b) >= 0:
			l.at++
		default:
			return false
		}
	}
	return false
}

func (l *lexer) braces() {
	l.at++
	l.code('}')
	l.at = min(len(l.src), l.at+1)
}
