package posts

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jiro/checks"
)

// reading is what a label like [^abc] means where it has no definition.
type reading uint8

const (
	asNote  reading = iota
	asClass         // of characters, in a regular expression that is written outside code
	asEither
)

// readLabel goes by what the label holds, by what touches it, and by whether its line speaks of patterns.
func readLabel(text []byte, label checks.Span) reading {
	set := string(text[label.Start+len("[^") : label.End-len("]")])
	if isNumber(set) && !strings.HasPrefix(set, "012") {
		return asNote
	}
	set = strings.ReplaceAll(set, `\_`, "_") // as formatters write it
	before, after := text[:label.Start], text[label.End:]
	spoken := speaksOfPatterns(label.Lines(text, 200).Of(text))
	switch {
	case isRanges(set), strings.Contains(set, `\`), !strings.ContainsFunc(set, isNoteMark), strings.TrimSuffix(strings.ToLower(set), "y") == "aeiou":
		if !spoken && leansOnWord(before, after) {
			return asEither
		}
		return asClass
	case isInPattern(before, after):
		if !spoken && isName(set) && !strings.ContainsFunc(set, isPatternMark) {
			return asEither
		}
		return asClass
	case isName(set):
		return asNote
	}
	// A citation leans on the word or the mark before it, while a class stands in the sentence as a word does.
	previous, size := utf8.DecodeLastRune(before)
	next, _ := utf8.DecodeRune(after)
	apart := size == 0 || unicode.IsSpace(previous) || strings.ContainsRune("(“«", previous) || previous == next && strings.ContainsRune(`"'`, next)
	switch {
	case apart && isRun(set) && spoken:
		return asClass
	case apart && (spoken || isRun(set) || strings.ContainsRune("*$", next) || next == ' ' && startsSmall(after[1:])),
		spoken && (isRun(set) || startsSmall(after)):
		return asEither
	default:
		return asNote
	}
}

// leansOnWord reports whether a label stands where citations usually do: at the end of a word, or of its sentence.
func leansOnWord(before, after []byte) bool {
	last, _ := utf8.DecodeLastRune(bytes.TrimRight(before, ".!?"))
	next, size := utf8.DecodeRune(bytes.TrimLeft(after[:min(len(after), 8)], ".,"))
	return unicode.IsLetter(last) && (size == 0 || unicode.IsSpace(next))
}

// isPatternMark reports whether a character would be odd in a note's name.
func isPatternMark(r rune) bool { return !isNoteMark(r) && r != '-' && r != '_' }

func startsSmall(text []byte) bool {
	first, _ := utf8.DecodeRune(text)
	return unicode.IsLower(first)
}

// isNoteMark reports whether a note's label could be that character alone, as in [^*] or [^†].
func isNoteMark(r rune) bool { return !strings.ContainsRune(`/"',;:<>()=&.|{}?@%_-`, r) }

// isInPattern reports whether what touches a label is the syntax of a regular expression.
func isInPattern(before, after []byte) bool {
	between := func(opener, closer string) bool {
		return bytes.HasSuffix(before, []byte(opener)) && bytes.HasPrefix(after, []byte(closer))
	}
	return between("", "+") || between("", "{") && len(after) > 1 && isNumber(string(after[1:2])) || between("/", "/") || between("^", "")
}

// isRanges reports whether a label is ranges and punctuation, like a-z0-9_. Notes are numbered 1-2 too,
// so a range of digits counts only if it starts at 0.
func isRanges(set string) bool {
	ranged, onlyNumbers := false, true
	for rest := []rune(set); len(rest) > 0; {
		switch {
		case len(rest) >= 3 && rest[1] == '-' && rest[0] < rest[2] && isRange(rest[0], rest[2]):
			ranged, onlyNumbers, rest = true, onlyNumbers && '1' <= rest[0] && rest[0] <= '9', rest[3:]
		case unicode.IsDigit(rest[0]), unicode.IsLetter(rest[0]) && (!ranged || rest[0] < utf8.RuneSelf): // as in a-zéèà
			return false
		default:
			rest = rest[1:]
		}
	}
	return !onlyNumbers
}

func isRange(low, high rune) bool {
	return unicode.IsDigit(low) && unicode.IsDigit(high) || unicode.IsLetter(low) && unicode.IsLetter(high)
}

// isRun reports whether a label is three or more characters in the order of the alphabet, like abc, or only vowels.
func isRun(set string) bool {
	ordered := true
	for i := 1; i < len(set); i++ {
		ordered = ordered && set[i] == set[i-1]+1
	}
	return len(set) >= 3 && (ordered || strings.Trim(strings.ToLower(set), "aeiouy") == "")
}

// isName reports whether a label reads as a word or a key. A class has no reason to hold a character twice.
func isName(set string) bool {
	for i, r := range set {
		if r != '-' && strings.ContainsRune(set[:i], r) {
			return true
		}
	}
	lower := strings.ToLower(set)
	return !isRun(set) && (len(set) > 3 && strings.ContainsAny(lower, "aeiouy") || slices.Contains([]string{"fn", "nb", "ref", "src"}, strings.TrimRight(lower, "0123456789-_")))
}

func speaksOfPatterns(line []byte) bool {
	lower := strings.ToLower(string(line))
	return slices.ContainsFunc([]string{
		"regex", "regular expression", "pattern", "match", "character", "class ", "negat", "grep", "glob ", "régulière", "rationnelle", "motif", "caractère",
	}, func(word string) bool { return strings.Contains(lower, word) })
}
