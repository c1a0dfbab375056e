// Package secret finds secrets in text, and masks them.
package secret

import (
	"regexp"
	"strings"
	"sync"

	"jiro/internal/source"
)

// Match is one secret.
type Match struct {
	Span source.Span // the value alone
	Kind string      // what it is, for people: "GitHub token"
}

var token = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`gh[pousr]_[0-9A-Za-z]{36}`) })

// Scan returns the secrets in a file's text, in order and not overlapping. The path tells its syntax, and may be empty.
func Scan(_ string, text []byte) []Match {
	var matches []Match
	for _, at := range token().FindAllIndex(text, -1) {
		matches = append(matches, Match{source.Span{Start: at[0], End: at[1]}, "GitHub token"})
	}
	return matches
}

// Mask returns what output shows in place of the secret: one short line that gives none of it away.
func (m Match) Mask(text []byte) string { return string(m.Span.Of(text)[:4]) + "********" }

// Redact returns text with every secret in it masked.
func Redact(text string) string {
	var out strings.Builder
	at := 0
	for _, match := range Scan("", []byte(text)) {
		out.WriteString(text[at:match.Span.Start] + match.Mask([]byte(text)))
		at = match.Span.End
	}
	return out.String() + text[at:]
}
