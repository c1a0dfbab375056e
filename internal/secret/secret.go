// Package secret finds secrets in text, and masks them.
//
// Scan makes one pass over the bytes in search of anchors: the fixed parts of tokens, and words such as "password".
// Each anchor has a reader that looks at a bounded stretch of text around it.
package secret

import (
	"bytes"
	"cmp"
	"slices"

	"jiro/internal/source"
)

// Match is one secret.
type Match struct {
	Span source.Span // the value alone; for a private key, from its header to its footer
	Kind string      // what it is, for people: "GitHub token"
	// Doubt says why the evidence is weak, and is empty when it is not.
	Doubt string
	Basis Basis

	shown int // how many of the first bytes are the same in every secret of the kind
}

// Basis is the way in which a secret was recognised. Where two overlap, the higher one stands.
type Basis uint8

// The bases.
const (
	Echo       Basis = iota // a copy of a secret, or the rest of one that another overlaps: it is masked, but is no finding
	ByName                  // a value given to a name such as "password"
	ByPlace                 // a value in a URL, a header, a command or a Kubernetes Secret
	ByShape                 // a provider's token
	PrivateKey              // a key file's content
)

// scanner holds the state of one Scan.
type scanner struct {
	text    []byte
	path    string
	matches []Match
	// nested is set when the text was decoded from base64, which is undone only once.
	nested bool

	syntax syntax     // read through is
	file   fileTraits // read through traits
	// These mark how far each reader has been, so that no input has it go over the same bytes again and again.
	nameEnd, bareEnd, tokenEnd, runEnd, manifestEnd int
	triesInRun                                      int
}

// Scan returns the secrets in a file's text, in order and not overlapping. The path tells its syntax, and may be empty.
func Scan(path string, text []byte) []Match {
	s := scanner{text: text, path: path}
	found, outranked := s.scan()
	if len(found) == 0 {
		return nil
	}
	return withEchoes(found, append(outranked, s.copiesOf(found)...))
}

// scan returns the secrets in order, and the spans of those that gave way to one that they overlap.
func (s *scanner) scan() (found []Match, outranked []source.Span) {
	s.visitAnchors()
	s.readPasswordFile()
	slices.SortStableFunc(s.matches, func(a, b Match) int { return a.Span.Start - b.Span.Start })
	found = s.matches[:0]
	for _, match := range s.matches {
		last := len(found) - 1
		if last < 0 || found[last].Span.End <= match.Span.Start {
			found = append(found, match)
			continue
		}
		if match.outranks(found[last]) {
			found[last], match = match, found[last]
		}
		outranked = append(outranked, match.Span)
	}
	return found, outranked
}

func (m Match) outranks(other Match) bool {
	return cmp.Or(cmp.Compare(m.Basis, other.Basis), len(other.Doubt)-len(m.Doubt), m.Span.Len()-other.Span.Len()) > 0
}

// Value returns what makes this secret the same as another. For a private key that leaves out how it is laid out.
func (m Match) Value(text []byte) []byte {
	if m.Basis == PrivateKey {
		if body := readKeyBody(text[:m.Span.End], m.Span.Start+m.shown); len(body.data) >= minKeyBody {
			return body.data
		}
	}
	return m.Span.Of(text)
}

// at returns the byte at an offset, or a line end outside the text.
func (s *scanner) at(i int) byte {
	if i < 0 || i >= len(s.text) {
		return '\n'
	}
	return s.text[i]
}

// has reports whether the text goes on with prefix at an offset.
func (s *scanner) has(i int, prefix string) bool {
	return i >= 0 && i+len(prefix) <= len(s.text) && string(s.text[i:i+len(prefix)]) == prefix
}

// skip returns the offset past the bytes of a class, at most limit of them.
func (s *scanner) skip(i int, c class, limit int) int {
	for end := min(len(s.text), i+limit); i < end && c.has(s.text[i]); {
		i++
	}
	return i
}

// skipBack is skip, leftwards.
func (s *scanner) skipBack(i int, c class, limit int) int {
	for start := max(0, i-limit); i > start && c.has(s.text[i-1]); {
		i--
	}
	return i
}

// lead returns what stands before an offset on its line, as far back as reach.
func (s *scanner) lead(i, reach int) []byte {
	before := s.text[max(0, i-reach):i]
	return before[bytes.LastIndexByte(before, '\n')+1:]
}

// near reports whether one of the words, given in lower case, is within reach of the span.
func (s *scanner) near(span source.Span, reach int, words wordList) bool {
	return words.within(string(bytes.ToLower(s.text[max(0, span.Start-reach):min(len(s.text), span.End+reach)])))
}
