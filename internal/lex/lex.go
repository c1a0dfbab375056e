// Package lex tells a source file's code, comments and strings apart.
//
// It is not a parser: it knows only what opens and closes a comment or a string in each language, so it reads
// broken and half-written files too, in time that grows with their size alone.
package lex

import (
	"iter"
	"sort"

	"jiro/internal/source"
)

// Kind is what a byte of a file belongs to.
type Kind uint8

// The kinds. Delimiters belong to their comment or string. What a string interpolates is code.
const (
	Code Kind = iota
	Comment
	String
)

// File is a lexed file.
type File struct {
	// Language is that of the file's code. For a page, it is that of its scripts.
	Language Language
	// Comments are in order. A line comment stops before its line end.
	Comments []source.Span
	// TooDeep is set if the file nests past MaxNesting, so that its code, comments and strings may be mixed up.
	TooDeep bool

	text     []byte
	pieces   []piece
	heredocs []heredoc
	markup   []source.Span // the parts of a page that are not its scripts
	skeleton []byte
}

// piece is a string, or the part of one that lies between two interpolations.
type piece struct {
	start, end  int32
	open, close uint8 // the lengths of its delimiters
	depth       uint8 // how many strings it is interpolated in
	continues   bool  // an interpolation follows
}

// Lex returns the lexed form of a file, or nil if its language is not known.
func Lex(path string, text []byte) *File {
	row := syntaxOf(path, text)
	if row == nil {
		return nil
	}
	l := lexer{File: &File{Language: row.language, text: text}, src: text}
	l.use(row)
	switch {
	case row.has(phpTags):
		l.php()
	case row.has(page):
		l.page()
	case row.has(markdown):
		l.markdown()
	default:
		l.code(0)
	}
	return l.File
}

// KindAt returns what the byte at the offset belongs to.
func (f *File) KindAt(offset int) Kind {
	if f.InComment(offset) {
		return Comment
	}
	if i := f.pieceFrom(offset); i < len(f.pieces) && int(f.pieces[i].start) <= offset {
		return String
	}
	return Code
}

// InComment reports whether the offset is in a comment.
func (f *File) InComment(offset int) bool {
	i := f.CommentFrom(offset)
	return i < len(f.Comments) && f.Comments[i].Start <= offset
}

// CommentFrom returns the index of the first comment that ends after the offset, or len(f.Comments).
func (f *File) CommentFrom(offset int) int {
	return sort.Search(len(f.Comments), func(i int) bool { return f.Comments[i].End > offset })
}

func (f *File) pieceFrom(offset int) int {
	return sort.Search(len(f.pieces), func(i int) bool { return int(f.pieces[i].end) > offset })
}

// Literal is a whole string, with what it interpolates.
type Literal struct {
	// Span is where it stands in the code, prefix and quotes included. For a heredoc, that is the marker, such as <<SQL.
	Span source.Span
	// Body is its text, without delimiters.
	Body source.Span

	pieces []piece
}

// Literals yields the strings that are not inside another, in the order of their bodies.
func (f *File) Literals() iter.Seq[Literal] {
	return func(yield func(Literal) bool) {
		for i := 0; i < len(f.pieces); {
			literal := f.literal(i)
			if !yield(literal) {
				return
			}
			i += len(literal.pieces)
		}
	}
}

// LiteralAt returns the string whose span starts at the offset.
func (f *File) LiteralAt(offset int) (Literal, bool) {
	h := sort.Search(len(f.heredocs), func(i int) bool { return f.heredocs[i].marker.Start >= offset })
	if h < len(f.heredocs) && f.heredocs[h].marker.Start == offset {
		offset = f.heredocs[h].body
	}
	if i := f.pieceFrom(offset); i < len(f.pieces) && int(f.pieces[i].start) == offset {
		return f.literal(i), true
	}
	return Literal{}, false
}

func (f *File) literal(first int) Literal {
	head, last := f.pieces[first], first
	for last+1 < len(f.pieces) && (f.pieces[last].continues || f.pieces[last].depth > head.depth) {
		last++
	}
	tail := f.pieces[last]
	literal := Literal{
		Span:   source.Span{Start: int(head.start), End: int(tail.end)},
		Body:   source.Span{Start: int(head.start) + int(head.open), End: int(tail.end) - int(tail.close)},
		pieces: f.pieces[first : last+1],
	}
	if len(f.heredocs) > 0 {
		h := sort.Search(len(f.heredocs), func(i int) bool { return f.heredocs[i].body >= literal.Span.Start })
		if h < len(f.heredocs) && f.heredocs[h].body == literal.Span.Start {
			literal.Span = f.heredocs[h].marker
		}
	}
	return literal
}

// Interpolates reports whether the string has code in it.
func (l Literal) Interpolates() bool { return len(l.pieces) > 1 }

// Parts yields the string's texts and the code between them in turn, each with its kind and without delimiters.
func (l Literal) Parts() iter.Seq2[Kind, source.Span] {
	return func(yield func(Kind, source.Span) bool) {
		previous := -1
		for _, p := range l.pieces {
			if p.depth != l.pieces[0].depth {
				continue
			}
			if previous >= 0 && !yield(Code, source.Span{Start: previous, End: int(p.start)}) {
				return
			}
			if !yield(String, source.Span{Start: int(p.start) + int(p.open), End: int(p.end) - int(p.close)}) {
				return
			}
			previous = int(p.end)
		}
	}
}

// Quote is what every byte of a string becomes in a skeleton.
const Quote = '"'

// quotes fills a skeleton a block at a time.
const quotes = `""""""""""""""""""""""""""""""""""""""""""""""""""""""""""""""""`

// Skeleton returns a copy of the text, of the same length, in which only code is left to match: each string is a run of
// Quote, and comments, the bodies of heredocs and the markup around scripts are spaces that keep their line ends.
func (f *File) Skeleton() []byte {
	if f.skeleton != nil {
		return f.skeleton
	}
	f.skeleton = append([]byte{}, f.text...)
	for _, comment := range f.Comments {
		blank(comment.Of(f.skeleton))
	}
	for literal := range f.Literals() {
		if literal.Span.End <= int(literal.pieces[0].start) {
			blank(f.skeleton[literal.Body.Start:literal.pieces[len(literal.pieces)-1].end])
		}
		for quoted := literal.Span.Of(f.skeleton); len(quoted) > 0; {
			quoted = quoted[copy(quoted, quotes):]
		}
	}
	for _, span := range f.markup {
		blank(span.Of(f.skeleton))
	}
	return f.skeleton
}

func blank(text []byte) {
	for i, b := range text {
		if b != '\n' {
			text[i] = ' '
		}
	}
}

// IsWord reports whether the byte can be part of a name or a number.
func IsWord(b byte) bool { return isLetter(b) || b-'0' < 10 || b == '_' || b >= 0x80 }

// IsSpace reports whether the byte is white space.
func IsSpace(b byte) bool { return b == ' ' || b-'\t' < 5 }

func isLetter(b byte) bool { return (b|0x20)-'a' < 26 }
