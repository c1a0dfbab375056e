package checks

import (
	"jiro/content"
	"jiro/internal/lex"
	"jiro/internal/secret"
)

// File is one version of a file, with the views of it that rules share. Each is computed once, when first asked for.
type File struct {
	Path string
	Text []byte // UTF-8, with no byte-order mark, and with a line feed at each line's end; spans are offsets into it
	Size int64  // of the whole file, as stored
	// Post is set for rules whose scope is Posts.
	Post *content.Post

	window  window
	lexed   lazy[*lex.File]
	secrets lazy[[]secret.Match]
	allows  lazy[[]*Allow]
	derived []any
}

// Lexed returns the file split into code, comments and strings, or nil if its language is not known.
func (f *File) Lexed() *lex.File {
	return f.lexed.get(func() *lex.File { return lex.Lex(f.Path, f.Text) })
}

// Secrets returns the secrets in the file, in order.
func (f *File) Secrets() []secret.Match {
	return f.secrets.get(func() []secret.Match { return secret.Scan(f.Path, f.Text) })
}

// Derived returns the file's one value of type T, for a view that a package's own rules share. The first call computes it.
func Derived[T any](f *File, compute func() T) T {
	for _, view := range f.derived {
		if value, is := view.(T); is {
			return value
		}
	}
	value := compute()
	f.derived = append(f.derived, value)
	return value
}

// lazy is a value computed on first use. A File belongs to one goroutine, so it needs no lock.
type lazy[T any] struct {
	done  bool
	value T
}

func (l *lazy[T]) get(compute func() T) T {
	if !l.done {
		l.value, l.done = compute(), true
	}
	return l.value
}
