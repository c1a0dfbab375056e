package lex

import (
	"bytes"

	"jiro/internal/source"
)

const (
	// MaxNesting bounds strings within strings and elements within elements.
	MaxNesting = 100
	// maxMisses bounds the searches ahead that find no end, each of which may read the rest of the file.
	maxMisses = 32
)

// Why a byte needs a closer look.
const (
	stopAlways = 1 << iota
	stopInHole
)

type lexer struct {
	*File
	src []byte // the text, cut short while a part of it is being read
	at  int
	row *syntax

	stops   [256]uint8
	depth   uint8 // of strings
	nesting int   // of calls to code and element
	misses  int
	// noRegexBefore is the end of a line on which a regex failed to close.
	noRegexBefore int
	pending       []pendingHeredoc
}

// use switches to a language.
func (l *lexer) use(row *syntax) {
	l.row, l.stops = row, [256]uint8{}
	for _, b := range []byte("()[]{}:") {
		l.stops[b] = stopInHole
	}
	for _, opener := range row.lines {
		l.stops[opener[0]] |= stopAlways
	}
	for _, b := range row.blocks {
		l.stops[b.open[0]] |= stopAlways
	}
	for _, q := range row.quotes {
		l.stops[q.open[0]] |= stopAlways
	}
	for _, trigger := range [...]struct {
		features feature
		bytes    string
	}{
		{backslashes, `\`}, {characters, `'`}, {regexes, "/"}, {jsx | heredocs, "<"}, {rubyLiterals, "%?$=_"}, {yamlScalars, "|>"}, {phpTags, "?"},
	} {
		if row.has(trigger.features) {
			for i := range len(trigger.bytes) {
				l.stops[trigger.bytes[i]] |= stopAlways
			}
		}
	}
}

// embedded reads code in another language, up to end.
func (l *lexer) embedded(extension string, end int) {
	row, src := l.row, l.src
	l.use(byExtension(extension))
	l.src = src[:end]
	l.code(0)
	l.use(row)
	l.src, l.at = src, end
}

// code reads up to the closer that no bracket has opened, and leaves it unread. With no closer, it reads to the end.
// A colon as the closer means a colon or a brace, as in an f-string.
func (l *lexer) code(closer byte) {
	l.nesting++
	defer func() { l.nesting-- }()
	wanted := uint8(stopAlways)
	if closer != 0 {
		wanted |= stopInHole
	}
	for open := 0; ; {
		at, src := l.at, l.src
		for at < len(src) && l.stops[src[at]]&wanted == 0 {
			at++
		}
		if l.at = min(at, len(src)); at >= len(src) {
			return
		}
		switch b := src[at]; {
		case b == '?' && l.row.has(phpTags) && l.peek(1) == '>':
			return
		case l.comment() || l.special() || l.quoted():
			continue
		case open == 0 && closer != 0 && (b == closer || closer == ':' && b == '}'):
			return
		case b == '(' || b == '[' || b == '{':
			open++
		case b == ')' || b == ']' || b == '}':
			open = max(0, open-1)
		}
		l.at++
	}
}

// mayNest reports whether there is room for one more level, and records it if not.
func (l *lexer) mayNest() bool {
	l.TooDeep = l.TooDeep || l.nesting > MaxNesting
	return l.nesting <= MaxNesting
}

// peek returns the byte at a distance from the current one, or a line end outside the text.
func (l *lexer) peek(distance int) byte { return l.byteAt(l.at + distance) }

func (l *lexer) byteAt(offset int) byte {
	if offset < 0 || offset >= len(l.src) {
		return '\n'
	}
	return l.src[offset]
}

func (l *lexer) sees(text string) bool {
	return len(l.src)-l.at >= len(text) && (text == "" || l.src[l.at] == text[0] && string(l.src[l.at:l.at+len(text)]) == text)
}

// find returns the offset of the next text from an offset, or the end.
func (l *lexer) find(from int, text string) int {
	if from < len(l.src) {
		if i := bytes.Index(l.src[from:], []byte(text)); i >= 0 {
			return from + i
		}
	}
	return len(l.src)
}

func (l *lexer) lineEnd(from int) int { return l.find(from, "\n") }

func (l *lexer) wordEnd(from int) int {
	for IsWord(l.byteAt(from)) {
		from++
	}
	return from
}

func (l *lexer) wordStart(end int) int {
	for IsWord(l.byteAt(end - 1)) {
		end--
	}
	return end
}

// blanksEnd returns the first offset from the given one that holds no space or tab.
func (l *lexer) blanksEnd(from int) int {
	for l.byteAt(from) == ' ' || l.byteAt(from) == '\t' {
		from++
	}
	return from
}

// blanksStart returns where the spaces and tabs before the offset start.
func (l *lexer) blanksStart(end int) int {
	for l.byteAt(end-1) == ' ' || l.byteAt(end-1) == '\t' {
		end--
	}
	return end
}

// comment reads a comment, if one starts here.
func (l *lexer) comment() bool {
	for _, b := range l.row.blocks {
		if l.sees(b.open) {
			l.addComment(l.blockEnd(b))
			return true
		}
	}
	for _, opener := range l.row.lines {
		if l.sees(opener) && l.mayComment() {
			l.addComment(l.lineCommentEnd())
			return true
		}
	}
	return false
}

func (l *lexer) mayComment() bool {
	switch {
	case l.row.has(spacedComments):
		return IsSpace(l.peek(-1)) || l.peek(-1) == ';' && l.row.language == Shell
	case l.row.has(leadingComments):
		return l.byteAt(l.blanksStart(l.at)-1) == '\n'
	default:
		return !l.row.has(phpTags) || !l.sees("#[")
	}
}

func (l *lexer) lineCommentEnd() int {
	end := l.at
	if l.row.has(phpTags) {
		for l.byteAt(end) != '\n' && (l.src[end] != '?' || l.byteAt(end+1) != '>') {
			end++
		}
	} else {
		end = l.lineEnd(end)
	}
	if l.src[end-1] == '\r' {
		end--
	}
	return end
}

func (l *lexer) blockEnd(b block) int {
	if !l.row.has(nestedComments) {
		return min(len(l.src), l.find(l.at+len(b.open), b.close)+len(b.close))
	}
	for at, open := l.at, 0; at+1 < len(l.src); at++ {
		switch string(l.src[at : at+2]) {
		case b.open:
			open, at = open+1, at+1
		case b.close:
			if open, at = open-1, at+1; open == 0 {
				return at + 1
			}
		}
	}
	return len(l.src)
}

func (l *lexer) addComment(end int) {
	l.Comments = append(l.Comments, source.Span{Start: l.at, End: end})
	l.at = end
}

// addPiece records the text from start to here as a string.
func (l *lexer) addPiece(start, open, closing int, continues bool) {
	if l.pieces == nil {
		l.pieces = make([]piece, 0, len(l.text)/128+8)
	}
	l.pieces = append(l.pieces, piece{int32(start), int32(l.at), uint8(min(open, 255)), uint8(min(closing, 255)), l.depth, continues})
}

// addString records a string that runs from here to end, with delimiters of the given length.
func (l *lexer) addString(end, delimiter int) {
	start := l.at
	l.at = end
	l.addPiece(start, delimiter, delimiter, false)
}

// previous returns the offset of the last byte before here that is neither white space nor in a comment, or -1.
func (l *lexer) previous() int {
	at, comment := l.at-1, len(l.Comments)-1
	for at >= 0 {
		switch {
		case comment >= 0 && l.Comments[comment].End > at:
			at, comment = min(at, l.Comments[comment].Start-1), comment-1
		case IsSpace(l.src[at]):
			at--
		default:
			return at
		}
	}
	return at
}

// floor returns the offset before which everything is already in a string or a comment, or is past looking at.
func (l *lexer) floor() int {
	floor := 0
	if n := len(l.pieces); n > 0 {
		floor = int(l.pieces[n-1].end)
	}
	if n := len(l.Comments); n > 0 {
		floor = max(floor, l.Comments[n-1].End)
	}
	return floor
}
