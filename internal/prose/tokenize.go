package prose

import (
	"encoding/binary"
	"math/bits"
	"slices"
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
	marks []int
	// lower is the text with its ASCII in lower case, and spaces at the end that let every word be read in whole steps.
	lower []byte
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
	z.lower = append(append(z.lower[:0], text...), "        "...)
	for rest := z.lower; len(rest) > step; rest = rest[step:] {
		bytes := binary.LittleEndian.Uint64(rest)
		binary.LittleEndian.PutUint64(rest, bytes|between(bytes, 'A', 'Z')>>2)
	}
	z.tokens, z.marks = z.tokens[:0], z.marks[:0]
	for i, before := 0, space; i < len(text); {
		first := len(z.tokens)
		if cap(z.tokens)-first <= wordsAtOnce { // doubling leaves less behind than append's small steps
			z.tokens = slices.Grow(z.tokens, first+2*wordsAtOnce)
		}
		n := readLetters((*[wordsAtOnce]token)(z.tokens[first:first+wordsAtOnce]), text, z.lower, i)
		z.tokens = z.tokens[:first+n]
		z.tokens[first].gap = before
		i, before = z.endWord()
	}
	return z.tokens
}

const wordsAtOnce = 16

// readLetters fills words with the runs of ASCII letters that start at i, for as long as one space parts them,
// and returns their number. The last may be empty, or only the start of a word. It calls nothing, so that its state stays in registers.
func readLetters(words *[wordsAtOnce]token, text, lower []byte, i int) int {
	for n := range words {
		word := &words[n]
		head := binary.LittleEndian.Uint64(lower[i : i+step])
		end := i + leadingLetters(head)
		for more := end - i; more == step; end += more {
			more = leadingLetters(binary.LittleEndian.Uint64(lower[end : end+step]))
		}
		word.text = unsafe.String(&lower[i], end-i) // a copy of every block would be most of what a review allocates
		word.start, word.end, word.hash = int32(i), int32(end), hashOf(head, end-i)
		word.gap, word.isWord, word.capital, word.form = space, true, text[i] != byte(head), notAuxiliary
		if end == i || lower[end] != ' ' || end+1 >= len(text) {
			return n + 1
		}
		i = end + 1
	}
	return len(words)
}

// leadingLetters returns how many of eight bytes come before the first that is not a small ASCII letter.
func leadingLetters(bytes uint64) int {
	return int(uint(bits.TrailingZeros64(between(bytes, 'a', 'z')^highBits)) / step)
}

// endWord completes the last token, or drops it if it is empty, and reads the character after it.
// It returns where the next token may start, and the gap before that.
func (z *tokenizer) endWord() (int, gap) {
	folded, word := unsafe.String(&z.lower[0], len(z.lower)), &z.tokens[len(z.tokens)-1]
	start, i, before := int(word.start), int(word.end), nothing
	if folded[i] >= '0' { // more than ASCII letters, perhaps
		word.text, i = readWord(folded, start, i)
		word.end, word.hash = int32(i), hash(word.text)
		word.capital = word.capital || folded[start] >= utf8.RuneSelf && startsWithCapital(folded[start:])
	}
	if i == start {
		z.tokens, before = z.tokens[:len(z.tokens)-1], word.gap
	}
	r, size := utf8.DecodeRuneInString(folded[i:])
	if joint := jointOf(r); joint != nothing && i > start && startsWord(folded[i+size:]) {
		return i + size, joint
	}
	if unicode.IsSpace(r) || r == '\u200B' {
		return i + size, space
	}
	if r != ',' && r != '.' {
		z.marks = append(z.marks, len(z.tokens))
	}
	end := i + size
	z.tokens = append(z.tokens, token{
		text: folded[i:end], start: int32(i), end: int32(end), gap: before, hash: hashOf(binary.LittleEndian.Uint64(z.lower[i:]), size),
	})
	if folded[end] == ' ' {
		return end + 1, space
	}
	return end, nothing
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
