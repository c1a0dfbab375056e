package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"jiro/content"
)

// gap is what stands between a token and the one before it.
type gap uint8

const (
	space      gap = iota // or the start of the block
	nothing               // "word," and "(word"
	apostrophe            // "it's" is "it" and "s"; "l'été" is "l" and "été"
	hyphen
)

// token is a word or a punctuation mark.
type token struct {
	// text is in lower case, with composed accents.
	text       string
	start, end int32
	gap        gap
	isWord     bool
	// capital is set for a word with a capital letter anywhere in it.
	capital bool
}

// tokens is one block's text.
type tokens []token

// at returns the text of a token, or "" past either end.
func (t tokens) at(i int) string {
	if uint(i) >= uint(len(t)) {
		return ""
	}
	return t[i].text
}

func (t tokens) isWord(i int) bool { return uint(i) < uint(len(t)) && t[i].isWord }

// joined reports whether there is a token i, and it follows the given gap.
func (t tokens) joined(i int, by gap) bool { return uint(i) < uint(len(t)) && t[i].gap == by }

// compoundEnd returns the last part of the hyphenated word that starts at i.
func (t tokens) compoundEnd(i int) int {
	const longest = 4
	for limit := i + longest; i < limit && t.joined(i+1, hyphen); {
		i++
	}
	return i
}

// plain holds 1 for each byte that is part of a word and needs no folding. It is a string so that it needs no set-up.
const plain = "" +
	"00000000000000000000000000000000" + "00000000000000001111111111000000" +
	"00000000000000000000000000000001" + "01111111111111111111111111100000" +
	"00000000000000000000000000000000" + "00000000000000000000000000000000" +
	"00000000000000000000000000000000" + "00000000000000000000000000000000"

const softHyphen = '\u00AD'

// tokenize splits text, reusing the memory of t.
func tokenize(t tokens, text string) tokens {
	t = t[:0]
	before := space
	for i := 0; i < len(text); {
		start := i
		for i < len(text) && plain[text[i]] == '1' {
			i++
		}
		// Most words are lower-case ASCII before a space.
		if i < len(text) && text[i] == ' ' {
			if i > start {
				t = append(t, token{text: text[start:i], start: int32(start), end: int32(i), gap: before, isWord: true})
			}
			i, before = i+1, space
			continue
		}
		if word := readWord(text, start, i); word.end > word.start {
			word.gap = before
			t = append(t, word)
			i, before = int(word.end), nothing
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		i += size
		if unicode.IsSpace(r) {
			before = space
		} else if link := linkOf(r); link != nothing && before == nothing && t[len(t)-1].isWord && startsWord(text[i:]) {
			before = link
		} else {
			t = append(t, token{text: text[start:i], start: int32(start), end: int32(i), gap: before})
			before = nothing
		}
	}
	return t
}

// readWord reads the word at start, which may be empty. Up to i it is known to be plain.
func readWord(text string, start, i int) token {
	var capital, decomposed bool
	for i < len(text) {
		if c := text[i]; c < utf8.RuneSelf {
			if 'A' <= c && c <= 'Z' {
				capital = true
			} else if plain[c] != '1' {
				break
			}
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if isLetter(r) {
			capital = capital || unicode.IsUpper(r)
		} else if i > start && (r == softHyphen || '\u0300' <= r && r <= '\u036F') {
			decomposed = true
		} else {
			break
		}
		i += size
	}
	word := text[start:i]
	if decomposed {
		word = norm.NFC.String(strings.ReplaceAll(word, string(softHyphen), ""))
	}
	if capital {
		word = strings.ToLower(word)
	}
	return token{text: word, start: int32(start), end: int32(i), isWord: true, capital: capital}
}

func isLetter(r rune) bool {
	const punctuationFirst, punctuationLast = '\u2000', '\u206F'
	return r == content.Opaque || (r < punctuationFirst || r > punctuationLast) && unicode.IsLetter(r)
}

func startsWord(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return isLetter(r) || '0' <= r && r <= '9'
}

// linkOf returns the gap that a character makes when it stands between two words.
func linkOf(r rune) gap {
	switch r {
	case '\'', '’', '´':
		return apostrophe
	case '-', '\u2010', '\u2011':
		return hyphen
	default:
		return nothing
	}
}
