package secret

import (
	"iter"
	"strings"
)

// Entropy can't tell "ErrInvalidSessionToken" from a key, as both use many characters. Spelling can.

// followers lists, for each letter from a to z, those that commonly follow it in an English or French word.
var followers = [26]string{
	"bcdfgiklmnprstuvwxyz", "aeijlorsuy", "acehiklorstuy", "abdegilmorsuvy", "abcdefgilmnopqrstuvwxyz", "aefilortuy",
	"aeghilnorsu", "aeimortuy", "abcdefgklmnopqrstvxz", "aeosu", "aeinsuy", "abdefilostuvy", "abeilmopsuy",
	"acdefgiklnopstuvy", "abcdfgiklmnoprstuvwxy", "aehiloprstuy", "lu", "abcdefgiklmnoprstuvy", "acehiklmopqstuwy",
	"acehiloprstuwy", "abcdefgilmnprstvx", "aeior", "aehinors", "aceipt", "aeilmnopst", "aeio",
}

// pieces splits text as a programmer reads a name: at each symbol, digit and change of case. Symbols are left out.
func pieces(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for text != "" {
			n := digit.prefix(text)
			if n == 0 {
				n = upper.prefix(text)
				if tail := lower.prefix(text[n:]); n <= 1 {
					n += tail
				} else if tail > 0 {
					n-- // the last capital of "APIKey" starts the next word
				}
			}
			if n > 0 && !yield(text[:n]) {
				return
			}
			text = text[max(n, 1):]
		}
	}
}

// isWord reports whether a piece could be a word, or a few run together.
func isWord(piece string) bool {
	if len(piece) < 3 || digit.has(piece[0]) {
		return false
	}
	odd, vowels := 0, 0
	for i := range len(piece) {
		b := piece[i] | 0x20
		if strings.IndexByte("aeiouy", b) >= 0 {
			vowels++
		}
		if i > 0 && strings.IndexByte(followers[piece[i-1]|0x20-'a'], b) < 0 {
			odd++
		}
	}
	return vowels*6 >= len(piece) && odd*6 <= len(piece)
}

// wordShare returns the part of text's letters and digits that is in words.
func wordShare(text string) float64 {
	inWords, all := 0.0, 0
	for piece := range pieces(text) {
		all += len(piece)
		switch {
		case !isWord(piece):
		case len(piece) == 3 || hex.covers(piece): // these come by chance
			inWords += float64(len(piece)) / 2
		default:
			inWords += float64(len(piece))
		}
	}
	return inWords / float64(max(all, 1))
}

// isRandom reports whether a machine seems to have drawn text by lot.
func isRandom(text string) bool {
	if isPatterned(text) || classesOf(text)&letter == 0 {
		return false
	}
	if (hex | dash).covers(text) || isGrouped(text) {
		return true
	}
	// Short words and abbreviations escape wordShare, but names have separators between them, and keep to one case in each.
	separators, share := len(text)-len(without(text, "_-. ")), wordShare(text)
	if countChanges(text)*6 >= len(text) {
		return share < 0.55
	}
	return share < 0.35 && separators*10 <= len(text)
}

// countChanges counts the steps between a letter and a digit, and from lower case to upper. Fingerprints depend on it.
func countChanges(text string) int {
	n := 0
	for i := 1; i < len(text); i++ {
		before, now := text[i-1], text[i]
		if alnum.has(before) && alnum.has(now) && (digit.has(before) != digit.has(now) || lower.has(before) && upper.has(now)) {
			n++
		}
	}
	return n
}

// isGrouped reports whether text is capitals and digits in groups of one length, as a licence key is.
func isGrouped(text string) bool {
	width := (upper | digit).prefix(text)
	if width < 4 || len(text) < 4*width || (len(text)+1)%(width+1) != 0 || classesOf(text) != classesOf(text)&(upper|digit|dash) {
		return false
	}
	return strings.Count(text, "-") == len(text)/(width+1) && classesOf(text)&digit != 0
}

const (
	counting  = "1234567890"
	sequences = "abcdefghijklmnopqrstuvwxyz 0" + counting
)

// isCounting reports whether each piece of text runs up the alphabet or the digits: "abc123def456".
func isCounting(text string) bool {
	for piece := range pieces(text) {
		if len(piece) < 3 || !strings.Contains(sequences, strings.ToLower(piece)) {
			return false
		}
	}
	return true
}

// hasRandomRun reports whether a long stretch of text between separators was drawn by lot.
func hasRandomRun(text string) bool {
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r > 0x7F || !base64Std.has(byte(r)) }) {
		if len(part) >= 16 && isRandom(part) {
			return true
		}
	}
	return false
}

// spelledOut returns text in lower case, with letters for the signs that people put in their place.
func spelledOut(text string) string {
	return strings.Map(func(r rune) rune {
		if i := strings.IndexRune("@403$5", r); i >= 0 {
			return rune("aaoess"[i])
		}
		return r
	}, strings.ToLower(text))
}

// isLeet reports whether digits stand for letters inside text's words, as they do in no identifier.
func isLeet(text string) bool {
	n := 0
	for i := 1; i+1 < len(text); i++ {
		if strings.IndexByte("01345", text[i]) >= 0 && letter.has(text[i-1]) && lower.has(text[i+1]) {
			n++
		}
	}
	return n >= 2
}

// isPatterned reports whether much of text is one character again and again, a count, the alphabet or a repeat.
func isPatterned(text string) bool {
	text = text[:min(len(text), 256)]
	foreseen, streak := 0, 0
	for i := 1; i < len(text); i++ {
		follows := func(back int) bool { return i >= back && (text[i]|0x20)-(text[i-back]|0x20) <= 1 }
		if follows(1) || text[i-1] == '9' && text[i] == '0' || follows(2) && i > 2 && (text[i-1]|0x20)-(text[i-3]|0x20) <= 1 ||
			i >= 3 && strings.Contains(text[:i], text[i-3:i+1]) {
			streak++
		} else {
			streak = 0
		}
		switch {
		case streak == 3:
			foreseen += 4
		case streak > 3:
			foreseen++
		}
	}
	return foreseen*5 >= len(text)*3
}

// isFiller reports whether the body of a token is something that a person typed in place of one.
// A word inside an otherwise random body does not make it so.
func isFiller(body string) bool {
	lowered := strings.ToLower(body)
	if isPatterned(body) || isPatterned(body[len(body)/2:]) && len(body) >= 32 || strings.Contains(lowered, "xxxxxxxx") {
		return true
	}
	share := wordShare(body)
	return share > 0.85 && len(body) >= 20 || share > 0.6 && placeholderWords.within(lowered)
}
