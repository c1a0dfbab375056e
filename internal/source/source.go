// Package source holds what every reader of a file's bytes shares: spans, decoding, and telling text from binary.
package source

import (
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Span is the half-open range of byte offsets [Start, End) in a text.
type Span struct{ Start, End int }

// Of returns the bytes of text that s covers.
func (s Span) Of(text []byte) []byte { return text[s.Start:s.End] }

// Len returns the number of bytes in s.
func (s Span) Len() int { return s.End - s.Start }

// Lines widens s to the whole lines that it touches, without the last line's end.
// It goes at most reach bytes either way, so that a minified line costs no more than a short one.
func (s Span) Lines(text []byte, reach int) Span {
	from := max(0, s.Start-reach)
	from += LastLine(text[from:s.Start])
	to := min(len(text), s.End+reach)
	if i := bytes.IndexByte(text[s.End:to], '\n'); i >= 0 {
		to = s.End + i
	}
	if to > s.End && text[to-1] == '\r' {
		to--
	}
	return Span{from, to}
}

// LastLine returns the offset that follows the text's last line feed, or 0.
func LastLine(text []byte) int {
	// Lines of prose are long, and the library searches backwards a byte at a time, but forwards many at once.
	const stride = 64
	for len(text) > stride && bytes.IndexByte(text[len(text)-stride:], '\n') < 0 {
		text = text[:len(text)-stride]
	}
	return bytes.LastIndexByte(text, '\n') + 1
}

// Decode returns raw as UTF-8 with no byte-order mark. Bytes with no mark pass through unchanged.
func Decode(raw []byte) ([]byte, error) {
	if len(raw) == 0 || raw[0] < 0xEF { // no mark starts lower, and this spares a copy
		return raw, nil
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	return text, err
}

// Decoder is Decode for a stream.
func Decoder(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// EndsLinesWithCR reports whether text has carriage returns, and no line feed.
func EndsLinesWithCR(text []byte) bool {
	return bytes.IndexByte(text, '\n') < 0 && bytes.IndexByte(text, '\r') >= 0
}

// MendLineEnds turns the line ends of a text that has only carriage returns into line feeds, in a copy. Offsets stay as they are.
func MendLineEnds(text []byte) []byte {
	if !EndsLinesWithCR(text) {
		return text
	}
	return bytes.ReplaceAll(text, []byte{'\r'}, []byte{'\n'})
}

const sampleSize = 8 << 10

// IsBinary reports whether decoded text is not text at all. A stray NUL does not make it so:
// both of its ends must be thick with control bytes or broken UTF-8.
func IsBinary(text []byte) bool {
	head, tail := text[:min(len(text), sampleSize)], text[max(0, len(text)-sampleSize):]
	return bytes.IndexByte(head, 0) >= 0 && noisy(head) && noisy(tail)
}

func noisy(sample []byte) bool {
	noise := 0
	for i := 0; i < len(sample); {
		r, size := utf8.DecodeRune(sample[i:])
		if r == utf8.RuneError || r < '\t' || r > '\r' && r < ' ' && r != '\x1b' {
			noise++
		}
		i += size
	}
	return noise*8 > len(sample)
}
