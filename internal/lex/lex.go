// Package lex tells a source file's code, comments and strings apart.
package lex

import (
	"bytes"
	"path"
	"slices"

	"jiro/internal/source"
)

// File is a lexed file.
type File struct{ Comments []source.Span }

// Lex returns the lexed form of a file, or nil if its language is not known.
func Lex(file string, text []byte) *File {
	if !slices.Contains([]string{".py", ".sh"}, path.Ext(file)) {
		return nil
	}
	lexed, at := &File{}, 0
	for line := range bytes.Lines(text) {
		if i := bytes.IndexByte(line, '#'); i >= 0 {
			lexed.Comments = append(lexed.Comments, source.Span{Start: at + i, End: at + len(bytes.TrimRight(line, "\r\n"))})
		}
		at += len(line)
	}
	return lexed
}

// InComment reports whether the offset is in a comment.
func (f *File) InComment(offset int) bool {
	return slices.ContainsFunc(f.Comments, func(s source.Span) bool { return s.Start <= offset && offset < s.End })
}

// NotHandwritten returns why a file is not its committer's own writing, such as "vendored", or "" if it is.
func NotHandwritten(file string, _ []byte) string {
	if bytes.Contains([]byte("/"+file), []byte("/vendor/")) {
		return "vendored"
	}
	return ""
}
