package prose

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/unicode/norm"

	"jiro/content"
)

// tokenizer splits blocks into tokens. Most of a review's time goes here, so it reads eight bytes at a step.
type tokenizer struct {
	tokens tokens
	// marks holds the numbers of the tokens that are punctuation, but for commas and full stops.
	marks  []int
	buffer []byte
}

const (
	step       = 8
	eachByte   = 0x0101010101010101
	highBits   = 0x80 * eachByte
	softHyphen = '\u00AD'
)

// between returns the high bit of each of the eight bytes that is ASCII, and from low to high.
func between(bytes uint64, low, high byte) uint64 {
	seven := bytes &^ highBits
	return (seven + eachByte*uint64(0x80-low)) &^ (seven + eachByte*uint64(0x7F-high)) &^ bytes & highBits
}

// split returns the tokens of a text. They, and their strings, are good only until the next call.
func (z *tokenizer) split(text []byte) tokens {
	// The spaces at the end let every word be read in whole steps.
	lower := append(append(z.buffer[:0], text...), "        "...)
	for i := 0; i < len(text); i += step {
		bytes := binary.LittleEndian.Uint64(lower[i:])
		binary.LittleEndian.PutUint64(lower[i:], bytes|between(bytes, 'A', 'Z')>>2)
	}
	folded := unsafe.String(&lower[0], len(lower)) // a copy of every block would be most of what a review allocates

	t, before := z.tokens[:0], space
	z.marks = z.marks[:0]
	for i := 0; i < len(text); {
		start := i
		for {
			n := bits.TrailingZeros64(between(binary.LittleEndian.Uint64(lower[i:]), 'a', 'z')^highBits) / step
			if i += n; n < step {
				break
			}
		}
		word, capital := folded[start:i], text[start] != lower[start]
		if next := lower[i]; next >= '0' { // more than ASCII letters, perhaps
			word, i = readWord(folded, start, i)
			capital = capital || i > start && text[start] >= utf8.RuneSelf && startsWithCapital(folded[start:])
		}
		if i > start {
			t = append(t, token{})
			added := &t[len(t)-1]
			added.text, added.start, added.end, added.gap, added.isWord, added.capital = word, int32(start), int32(i), before, true, capital
			before = nothing
		}
		if lower[i] == ' ' {
			i, before = i+1, space
			continue
		}
		r, size := utf8.DecodeRuneInString(folded[i:])
		switch joint := jointOf(r); {
		case joint != nothing && i > start && startsWord(folded[i+size:]):
			before = joint
		case unicode.IsSpace(r) || r == '\u200B':
			before = space
		default:
			if r != ',' && r != '.' {
				z.marks = append(z.marks, len(t))
			}
			t = append(t, token{text: folded[i : i+size], start: int32(i), end: int32(i + size), gap: before})
			before = nothing
		}
		i += size
	}
	z.tokens, z.buffer = t, lower
	return t
}

// readWord returns the word at start, which may be empty, and its end. The text's ASCII is in lower case, and is letters up to i.
func readWord(text string, start, i int) (word string, end int) {
	var capital, decomposed bool
	for {
		c := text[i]
		if 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || c == '_' {
			i++
			continue
		}
		if c < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		combines := i > start && (r == softHyphen || '\u0300' <= r && r <= '\u036F')
		if !combines && !isLetter(r) {
			break
		}
		capital, decomposed = capital || r != content.Opaque && unicode.IsUpper(r), decomposed || combines
		i += size
	}
	word = text[start:i]
	if decomposed {
		word = norm.NFC.String(strings.ReplaceAll(word, string(softHyphen), ""))
	}
	if capital {
		word = strings.ToLower(word)
	}
	return word, i
}

func startsWithCapital(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return r != content.Opaque && unicode.IsUpper(r)
}

func isLetter(r rune) bool {
	const punctuationFirst, punctuationLast = '\u2000', '\u206F'
	return r == content.Opaque || (r < punctuationFirst || r > punctuationLast) && unicode.IsLetter(r)
}

func startsWord(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return isLetter(r) || '0' <= r && r <= '9'
}

// jointOf returns the gap that a character makes when it stands between two words.
func jointOf(r rune) gap {
	switch r {
	case '\'', '’', '´':
		return apostrophe
	case '-', '\u2010', '\u2011':
		return hyphen
	default:
		return nothing
	}
}
