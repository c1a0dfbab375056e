package lex

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

// quoted reads a string, if a quote opens one here.
func (l *lexer) quoted() bool {
	for _, q := range l.row.quotes {
		if !l.sees(q.open) {
			continue
		}
		if l.row.has(yamlScalars) && !l.startsScalar() {
			return false
		}
		start := l.at
		if l.row.has(pythonPrefixes | rustRaw | cppRaw | swiftRaw | csharpPrefixes) {
			start = l.prefixed(&q)
		}
		l.at += len(q.open)
		l.body(start, q)
		return true
	}
	return false
}

// prefixed adapts a quote to what stands before it, and returns where the string starts.
func (l *lexer) prefixed(q *quote) int {
	floor := l.floor()
	marks := func(set string) int {
		at := l.at
		for at > floor && strings.IndexByte(set, l.src[at-1]) >= 0 {
			at--
		}
		return at
	}
	start := max(floor, l.wordStart(l.at))
	word := l.src[start:l.at]
	switch {
	case l.row.has(pythonPrefixes) && len(word) > 0 && len(word) <= 2 && start == marks("rRbBuUfFtT"):
		if bytes.ContainsAny(word, "fFtT") {
			q.hole, q.style = "{", q.style|formats
		}
		return start
	case l.row.has(rustRaw):
		hashes := marks("#")
		if start = max(floor, l.wordStart(hashes)); listed(" r br cr ", string(l.src[start:hashes])) {
			q.close, q.style = `"`+string(l.src[hashes:l.at]), multiline
			return start
		}
	case l.row.has(cppRaw) && listed(" R LR uR UR u8R ", string(word)):
		if tag, _, ok := bytes.Cut(l.src[l.at+1:min(len(l.src), l.at+18)], []byte("(")); ok {
			*q = quote{open: `"` + string(tag) + "(", close: ")" + string(tag) + `"`, style: multiline}
			return start
		}
	case l.row.has(swiftRaw) && l.peek(-1) == '#':
		start = marks("#")
		hashes := string(l.src[start:l.at])
		q.close, q.hole, q.style = q.close+hashes, `\`+hashes+"(", q.style&^escapes
		return start
	case l.row.has(csharpPrefixes):
		start = marks("$@")
		l.csharpQuote(q, l.src[start:l.at])
		return start
	}
	return l.at
}

func (l *lexer) csharpQuote(q *quote, prefix []byte) {
	switch {
	case bytes.IndexByte(prefix, '@') >= 0:
		q.style = multiline | doubling
	case l.sees(`"""`):
		run := 3
		for l.peek(run) == '"' {
			run++
		}
		fence := strings.Repeat(`"`, min(run, MaxNesting))
		*q = quote{open: fence, close: fence, style: multiline}
	}
	if q.hole = strings.Repeat("{", min(bytes.Count(prefix, []byte("$")), MaxNesting)); q.hole == "{" {
		q.style |= formats
	}
}

// body reads the rest of a string that began at start. With no closing delimiter, it reads to the end.
// Where the delimiters are a pair of brackets, inner pairs nest.
func (l *lexer) body(start int, q quote) {
	opening, closer, hole, nested := l.at-start, byte('\n'), byte('\n'), byte('\n')
	if q.close != "" {
		closer = q.close[0]
	}
	if q.hole != "" {
		hole = q.hole[0]
	}
	if len(q.open) == 1 && len(q.close) == 1 && q.open != q.close {
		nested = q.open[0]
	}
	for open := 0; l.at < len(l.src); {
		at, src := l.at, l.src
		for ; at < len(src); at++ {
			if b := src[at]; b == closer || b == '\n' || b == '\\' || b == hole || b == '$' || b == nested {
				break
			}
		}
		if l.at = at; at == len(src) {
			break
		}
		switch b := src[at]; {
		case b == '\n' && q.style&multiline == 0:
			l.addPiece(start, opening, 0, false)
			return
		case b == '\n':
			l.at++
		case b == closer && q.style&doubling != 0 && l.peek(1) == b, b == '{' && q.style&formats != 0 && l.peek(1) == b:
			l.at += 2
		case b == closer && open > 0:
			open, l.at = open-1, at+1
		case b == closer && l.sees(q.close):
			l.at += len(q.close)
			l.addPiece(start, opening, len(q.close), false)
			return
		case b == hole && l.sees(q.hole) && l.mayNest():
			start, opening = l.interpolation(start, opening, q)
		case b == '$' && q.style&variables != 0 && l.variableEnd() > at:
			end := l.variableEnd()
			l.addPiece(start, opening, 0, true)
			start, opening, l.at = end, 0, end
		case b == '\\':
			l.at += l.escapeLength(q)
		case b == nested:
			open, l.at = open+1, at+1
		default:
			l.at++
		}
	}
	l.at = len(l.src)
	l.addPiece(start, opening, 0, false)
}

func (l *lexer) escapeLength(q quote) int {
	switch {
	case l.row.language == SQL && l.peek(1) == '\'' && isLetter(l.peek(2)): // MySQL's 'it\'s', where standard SQL has '\'
		return 2
	case q.style&escapes == 0, q.style&formats != 0 && l.peek(1) == '{':
		return 1
	case l.peek(1) == '\r' && l.peek(2) == '\n':
		return 3
	default:
		return 2
	}
}

// interpolation ends the piece at hand and reads the code after it. It returns the next piece's start and opening length.
func (l *lexer) interpolation(start, opening int, q quote) (int, int) {
	delimiter, closer := len(q.hole), byte('}')
	switch {
	case q.hole == "{$": // the dollar is PHP's, and part of the code
		delimiter = 1
	case q.hole[delimiter-1] == '(':
		closer = ')'
	case q.style&formats != 0:
		closer = ':'
	}
	l.at += delimiter
	l.addPiece(start, opening, delimiter, true)
	l.depth++
	l.code(closer)
	l.depth--
	start, l.at = l.at, min(l.at+1, len(l.src))
	return start, l.at - start
}

// variableEnd returns the end of the $name or ${name} that starts here, or here if there is none.
func (l *lexer) variableEnd() int {
	next := l.peek(1)
	if next == '{' {
		if i := bytes.IndexAny(l.src[l.at:min(len(l.src), l.at+100)], "}\n"); i >= 0 && l.peek(i) == '}' {
			return l.at + i + 1
		}
	}
	if !IsWord(next) || next <= '9' && l.row.language != Shell {
		return l.at
	}
	end := l.wordEnd(l.at + 1)
	if l.row.language == PHP && l.byteAt(end) == '-' && l.byteAt(end+1) == '>' && IsWord(l.byteAt(end+2)) {
		return l.wordEnd(end + 2)
	}
	if l.row.language == PHP && l.byteAt(end) == '[' && l.byteAt(l.wordEnd(end+1)) == ']' {
		return l.wordEnd(end+1) + 1
	}
	return end
}

// character reads 'x' or '\x…', and leaves alone a lifetime, a label or a digit separator.
func (l *lexer) character() bool {
	_, size := utf8.DecodeRune(l.src[l.at+1:])
	end := l.at + 1 + size
	if l.peek(1) == '\\' {
		for end++; end < l.at+12 && l.byteAt(end) != '\'' && l.byteAt(end) != '\n'; {
			end++
		}
	}
	if l.byteAt(end) != '\'' {
		return false
	}
	l.addString(end+1, 1)
	return true
}
