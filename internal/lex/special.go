package lex

import (
	"bytes"
	"strings"

	"jiro/internal/source"
)

// special reads one of the language's features, if one starts here.
func (l *lexer) special() bool {
	switch b := l.src[l.at]; {
	case b == '\n':
		l.heredocBodies()
		return true
	case b == '\\' && l.row.has(backslashes):
		l.at += 2
		return true
	case b == '\'' && l.row.has(characters):
		return l.character()
	case b == '/' && l.row.has(regexes):
		return l.regex()
	case b == '<' && l.row.has(jsx):
		return l.jsx()
	case b == '<' && l.row.has(heredocs):
		return l.heredocMarker()
	case (b == '|' || b == '>') && l.row.has(yamlScalars):
		return l.blockScalar()
	default:
		return l.row.has(rubyLiterals) && l.rubyLiteral()
	}
}

// expectsValue reports whether a value may start here, so that / < % and ? are not operators.
func (l *lexer) expectsValue() bool {
	at := l.previous()
	if at < 0 || l.row.language == Ruby && bytes.IndexByte(l.src[at:l.at], '\n') >= 0 {
		return true
	}
	if n := len(l.pieces); n > 0 && int(l.pieces[n-1].end) > at {
		return l.pieces[n-1].continues
	}
	switch b := l.src[at]; {
	case IsWord(b):
		start := l.wordStart(at)
		if l.byteAt(start-1) != '.' && listed(valueKeywords, string(l.src[start:at+1])) {
			return true
		}
		if l.row.language == Ruby && listed(" def alias undef ", string(l.src[start:at+1])) { // an operator's own definition
			return false
		}
		// Ruby calls need no brackets: `split /,/` has a space before the slash and none after.
		return l.row.language == Ruby && at < l.at-1 && !IsSpace(l.peek(1)) && l.peek(1) != '='
	case b == '+' || b == '-':
		return l.byteAt(at-1) != b
	case b == '!' && l.row.language == JavaScript: // TypeScript's x!
		return !IsWord(l.byteAt(at-1)) && l.byteAt(at-1) != ')' && l.byteAt(at-1) != ']'
	case b == '}':
		return l.row.language == JavaScript
	case b == '<': // Ruby appends with <<, where JavaScript has </ to close a tag
		return l.row.language == Ruby
	default:
		return b != ')' && b != ']' && b != '.' && b != '$'
	}
}

const valueKeywords = " return typeof case in of yield await void throw else default if elsif unless when while until and or not then "

func (l *lexer) regex() bool {
	if l.at < l.noRegexBefore || !l.expectsValue() {
		return false
	}
	if l.row.language == Ruby {
		if l.peek(-1) == ':' { // the symbol :/
			return false
		}
		l.at++
		l.body(l.at-1, quote{"/", "/", "#{", escapes | multiline})
		return true
	}
	at := l.at + 1
	for inClass := false; l.byteAt(at) != '\n'; at++ {
		switch l.src[at] {
		case '\\':
			at++
		case '[', ']':
			inClass = l.src[at] == '['
		case '/':
			if !inClass {
				l.addString(at+1, 1)
				return true
			}
		}
	}
	l.noRegexBefore = at
	return false
}

func (l *lexer) rubyLiteral() bool {
	switch b, next := l.src[l.at], l.peek(1); {
	case b == '$' && strings.IndexByte("'\"`/?", next) >= 0,
		b == '?' && strings.IndexByte("'\"`/#()[]{}", next) >= 0 && !IsWord(l.peek(-1)) && !IsWord(l.peek(2)) && l.expectsValue():
		l.at += 2
	case b == '=' && l.peek(-1) == '\n' && l.sees("=begin"):
		l.addComment(min(len(l.src), l.find(l.at, "\n=end")+len("\n=end")))
	case b == '_' && l.peek(-1) == '\n' && l.sees("__END__"):
		l.addString(len(l.src), 0)
	case b == '%':
		return l.percentLiteral()
	default:
		return false
	}
	return true
}

func (l *lexer) percentLiteral() bool {
	length, q := 1, quote{hole: "#{", style: escapes | multiline}
	if kind := l.peek(1); strings.IndexByte("qQwWiIrsx", kind) >= 0 {
		if length++; strings.IndexByte("qwis", kind) >= 0 {
			q.hole = ""
		}
	}
	const openers, closers = `([{<|!/"'~^@%#`, `)]}>|!/"'~^@%#`
	i := strings.IndexByte(openers, l.peek(length))
	if i < 0 || length == 1 && openers[i] == '#' || !l.expectsValue() {
		return false
	}
	q.open, q.close = openers[i:i+1], closers[i:i+1]
	start := l.at
	l.at += length + 1
	l.body(start, q)
	return true
}

// heredoc ties a marker in the code to the offset of its body.
type heredoc struct {
	marker source.Span
	body   int
}

// pendingHeredoc is a marker whose body starts on the next line.
type pendingHeredoc struct {
	marker source.Span
	word   string
	raw    bool
}

func (l *lexer) heredocMarker() bool {
	if !l.sees("<<") || l.peek(-1) == '<' || (l.peek(2) == '<') != (l.row.language == PHP) || l.depth > 0 && l.row.language != Shell {
		return false
	}
	at := l.at + 2
	if strings.IndexByte("<-~", l.byteAt(at)) >= 0 {
		at++
	}
	if l.row.language.Is(Shell | PHP) {
		at = l.blanksEnd(at)
	}
	mark := l.byteAt(at)
	if mark == '\'' || mark == '"' || mark == '\\' {
		at++
	}
	end := l.wordEnd(at)
	word := l.src[at:end]
	if mark == '\'' || mark == '"' {
		if end = at + bytes.IndexByte(l.src[at:min(len(l.src), at+64)], mark) + 1; end == at {
			return false
		}
		word = l.src[at : end-1]
	}
	if len(word) == 0 || word[0]-'0' < 10 || l.misses >= maxMisses {
		return false
	}
	l.pending = append(l.pending, pendingHeredoc{source.Span{Start: l.at, End: end}, string(word), mark == '\'' || mark == '\\' || mark == '"' && l.row.language == Shell})
	l.stops['\n'], l.at = stopAlways, end
	return true
}

// heredocBodies reads the bodies that follow the line end at hand. A marker with no terminator was a shift.
func (l *lexer) heredocBodies() {
	pending, src := l.pending, l.src
	l.pending, l.stops['\n'] = nil, 0
	for _, h := range pending {
		if l.misses >= maxMisses {
			return
		}
		start := l.lineEnd(l.at) + 1
		end := l.terminator(start, h.word)
		if end < 0 {
			l.misses++
			continue
		}
		q := quote{style: multiline}
		if !h.raw {
			q.hole, q.style = l.row.quotes[0].hole, l.row.quotes[0].style|multiline
		}
		if l.depth == 0 {
			l.heredocs = append(l.heredocs, heredoc{h.marker, start})
		}
		l.src, l.at = src[:end], start
		l.body(start, q)
		l.src, l.at = src, end+len(h.word)
		last := &l.pieces[len(l.pieces)-1]
		last.end, last.close = int32(l.at), uint8(min(len(h.word), 255))
	}
}

// terminator returns the offset of the word that ends a heredoc, or -1.
func (l *lexer) terminator(from int, word string) int {
	for ; from < len(l.src); from = l.lineEnd(from) + 1 {
		at := l.blanksEnd(from)
		if !bytes.HasPrefix(l.src[at:], []byte(word)) {
			continue
		}
		if next := l.byteAt(at + len(word)); next == '\n' || next == '\r' || l.row.language == PHP && !IsWord(next) {
			return at
		}
	}
	return -1
}

// startsScalar reports whether a YAML value starts here, as opposed to the apostrophe of an unquoted "don't".
func (l *lexer) startsScalar() bool {
	before := l.blanksStart(l.at)
	switch l.byteAt(before - 1) {
	case '[', '{':
		return true
	case '\n', ',': // perhaps the middle of an unquoted text, so the quote must close nearby
		rest := l.src[l.at+1 : min(len(l.src), l.at+1000)]
		i := bytes.IndexAny(rest, string(l.src[l.at])+"\n")
		return i >= 0 && rest[i] != '\n'
	case '-':
		return before < l.at && strings.IndexByte("\n-", l.byteAt(l.blanksStart(before-1)-1)) >= 0
	default:
		return l.byteAt(before-1) == ':' && before < l.at
	}
}

// blockScalar reads the lines under | or >. Those of a key such as "run" are a script, whose comments are comments.
func (l *lexer) blockScalar() bool {
	after := l.at + 1
	for strings.IndexByte("+-123456789", l.byteAt(after)) >= 0 {
		after++
	}
	key := l.blanksStart(l.at) - 1
	if after = l.blanksEnd(after); strings.IndexByte("\r\n#", l.byteAt(after)) < 0 || l.byteAt(key) != ':' && l.byteAt(key) != '-' {
		return false
	}
	line := bytes.LastIndexByte(l.src[:l.at], '\n') + 1
	indent := key - line
	if l.src[key] == ':' {
		indent = len(l.src[line:key]) - len(bytes.TrimLeft(l.src[line:key], " -"))
	}
	isScript := l.src[key] == '-' || listed(" run script command cmd shell ", string(l.src[l.wordStart(key):key]))
	l.at = after
	l.comment()
	l.at = l.lineEnd(l.at)
	end := l.at
	for end < len(l.src) {
		if first := l.blanksEnd(end + 1); first-end-1 <= indent && !IsSpace(l.byteAt(first)) {
			break
		}
		end = l.lineEnd(end + 1)
	}
	if isScript {
		l.embedded("sh", end)
	} else {
		l.addString(end, 0)
	}
	return true
}
