package shortcuts

import (
	"bytes"
	"iter"
	"strings"
	"unicode"

	"jiro/internal/lex"
)

// list is a set of words or phrases with a bar on each side of each. As a constant, it costs nothing at start-up.
type list string

func (l list) has(word string) bool {
	for rest := string(l); word != ""; {
		i := strings.Index(rest, word)
		if i < 0 || i+len(word) == len(rest) {
			return false
		}
		if i > 0 && rest[i-1] == '|' && rest[i+len(word)] == '|' {
			return true
		}
		rest = rest[i+1:]
	}
	return false
}

func (l list) all() iter.Seq[string] { return strings.SplitSeq(string(l[1:len(l)-1]), "|") }

// in reports whether the text holds one of the list, even inside a word. It is the cheap test that spares a file the lexer.
func (l list) in(text []byte) bool {
	for item := range l.all() {
		if index(text, item) >= 0 {
			return true
		}
	}
	return false
}

// index is bytes.Index for source code. It looks for the word's rarest byte, where bytes.Index would stop at every first letter.
func index(text []byte, word string) int {
	const (
		commonFirst = " et\nsrnaiolf.c()d_,pu'm\"=hgb:10yvxwk"
		shortText   = 256
	)
	if len(text) < shortText || word == "" {
		return bytes.Index(text, []byte(word))
	}
	rarest, best := 0, uint(0)
	for i := range len(word) {
		if rank := uint(strings.IndexByte(commonFirst, word[i])); rank > best { // absent is rarest
			rarest, best = i, rank
		}
	}
	for start := 0; start+len(word) <= len(text); start++ {
		i := bytes.IndexByte(text[start+rarest:len(text)-len(word)+rarest+1], word[rarest])
		if i < 0 {
			break
		}
		if start += i; text[start] == word[0] && string(text[start:start+len(word)]) == word {
			return start
		}
	}
	return -1
}

// prose is text as lower-case words, with one space between them and at each end.
type prose string

func proseOf(text []byte) prose {
	words := strings.FieldsFunc(strings.ToLower(string(text)), func(r rune) bool {
		return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return proseFrom(words)
}

func proseFrom(words []string) prose { return prose(" " + strings.Join(words, " ") + " ") }

// says returns the first of the phrases that the prose holds as whole words, or "".
func (p prose) says(phrases list) string {
	for phrase := range phrases.all() {
		if strings.Contains(string(p), " "+phrase+" ") {
			return phrase
		}
	}
	return ""
}

func (p prose) words() []string { return strings.Fields(string(p)) }

// occurrences yields the offsets of a text that is not part of a longer name.
func occurrences(text []byte, word string) iter.Seq[int] { return matches(text, word, false) }

// matches is occurrences, where the text may also be the start of a name if asPrefix is set.
func matches(text []byte, word string, asPrefix bool) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; ; {
			i := index(text[from:], word)
			if i < 0 {
				return
			}
			start := from + i
			from = start + len(word)
			joinsLeft := lex.IsWord(word[0]) && start > 0 && lex.IsWord(text[start-1])
			joinsRight := !asPrefix && lex.IsWord(word[len(word)-1]) && from < len(text) && lex.IsWord(text[from])
			if !joinsLeft && !joinsRight && !yield(start) {
				return
			}
		}
	}
}

func mentions(text []byte, word string) bool {
	for range occurrences(text, word) {
		return true
	}
	return false
}

func isUpper(b byte) bool { return b-'A' < 26 }
func isLower(b byte) bool { return b-'a' < 26 }
func isDigit(b byte) bool { return b-'0' < 10 }
