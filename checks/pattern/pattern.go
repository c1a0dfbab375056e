// Package pattern makes a rule of a team's own regular expression.
package pattern

import (
	"bytes"
	"regexp"
	"sort"

	"jiro/checks"
	"jiro/internal/lex"
)

// Place is the part of a source file in which a match must start.
type Place string

// The places. A file in a language that jiro does not know is all code.
const (
	Any     Place = "any"
	Code    Place = "code"
	Comment Place = "comment"
	String  Place = "string"
)

// Places returns every place.
func Places() []Place { return []Place{Any, Code, Comment, String} }

// holds reports whether the offset is in the place, or may be, in a file that nests too deep to tell.
func (in Place) holds(file *checks.File, offset int) bool {
	switch {
	case in == Any:
		return true
	case file.Lexed() == nil:
		return in == Code
	case file.Lexed().TooDeep:
		return true
	}
	switch file.Lexed().KindAt(offset) {
	case lex.Comment:
		return in == Comment
	case lex.String:
		return in == String
	default:
		return in == Code
	}
}

// Check returns the function of a rule that reports each match in the place.
func Check(match *regexp.Regexp, in Place, message, hint string) func(*checks.Pass) {
	return func(p *checks.Pass) {
		text, source := withoutCR(p.Text)
		for _, at := range match.FindAllIndex(text, -1) {
			span := checks.Span{Start: source(at[0]), End: source(at[1])}
			if span.Len() > 0 && in.holds(p.File, span.Start) {
				p.Report(checks.Diagnostic{Span: span, Message: message, Hint: hint})
			}
		}
	}
}

// withoutCR returns text with LF line ends, so that "$" and "\n" match whichever way it was saved,
// and the function that takes its offsets back to the source's.
func withoutCR(text []byte) ([]byte, func(offset int) int) {
	var breaks []int // where each CRLF's LF is in the result
	for at := 0; ; at += 2 {
		i := bytes.Index(text[at:], []byte("\r\n"))
		if i < 0 {
			break
		}
		at += i
		breaks = append(breaks, at-len(breaks))
	}
	if len(breaks) > 0 {
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	}
	return text, func(offset int) int { return offset + sort.SearchInts(breaks, offset) }
}
