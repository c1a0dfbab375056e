package shortcuts

import (
	"bytes"
	"strings"
	"unicode"

	"jiro/internal/lex"
)

// todoMarker returns the marker that a comment's line has, in capitals, and its offset.
func todoMarker(line []byte) (string, int) {
	if marker := frenchMarker(line); marker != "" {
		return marker, 0
	}
	for _, spelling := range [...]string{"TO DO", "TO-DO", "TODOs:", "TODOS:", "FIX ME"} {
		if len(line) > len(spelling) && string(line[:len(spelling)]) == spelling && !lex.IsWord(line[len(spelling)]) {
			return strings.TrimSuffix(spelling, ":"), 0
		}
	}
	var end int
	for at := 0; at < len(line); at = end + 1 {
		for end = at; end < len(line) && lex.IsWord(line[end]); {
			end++
		}
		for _, marker := range [...]string{"TODO", "FIXME", "HACK", "XXX"} {
			if end-at == len(marker) && line[at]&^0x20 == marker[0] && strings.EqualFold(string(line[at:end]), marker) && isMarker(line, at, end, marker) {
				return marker, at
			}
		}
	}
	return "", 0
}

// frenchMarker returns the marker, such as "À FAIRE", that a line starts with, or "".
func frenchMarker(line []byte) string {
	for _, start := range [...]string{"À ", "à ", "A ", "a "} {
		rest, found := bytes.CutPrefix(line, []byte(start))
		if !found {
			continue
		}
		after := bytes.TrimLeftFunc(rest, unicode.IsLetter)
		verb := string(rest[:len(rest)-len(after)])
		capitals := strings.ToUpper(verb)
		// In lower case and with no colon, the words may be the middle of a sentence.
		labels := verb == capitals || start == "À " || bytes.HasPrefix(bytes.TrimLeftFunc(after, unicode.IsSpace), []byte(":"))
		if labels && list("|FAIRE|CORRIGER|REVOIR|").has(capitals) {
			return "À " + capitals
		}
	}
	return ""
}

// isMarker tells a word that labels a note from the same word in a sentence or in code.
func isMarker(line []byte, start, end int, marker string) bool {
	rest := bytes.TrimLeft(line[end:], " ")
	lead := bytes.TrimRight(line[:start], " \t@[(*-!#/\\")
	capitals := string(line[start:end]) == marker
	labels := bytes.HasPrefix(rest, []byte(":")) || bytes.HasPrefix(line[end:], []byte("(")) && !bytes.HasPrefix(rest, []byte("()"))
	switch {
	case start > 0 && line[start-1] == '.', bytes.HasPrefix(rest, []byte("()")), isQuoted(line, start):
		return false
	case !capitals && labels && startsTypedField(line[start:]):
		return false
	case marker == "HACK" || marker == "XXX" && len(lead) > 0:
		return marker == "HACK" && (capitals && len(lead) == 0 || labels && (capitals || len(lead) == 0 && rest[0] == ':'))
	case len(lead) == 0 && capitals:
		// "XXX HACK" is a hack, and "TODO comments are…" is about notes.
		return (marker != "XXX" || !bytes.HasPrefix(bytes.TrimLeft(rest, ": "), []byte("HACK"))) && !startsWithNoun(rest)
	case len(lead) == 0:
		return labels || marker != "XXX" && !startsWithNoun(rest)
	case !capitals && (bytes.HasSuffix(line[:start], []byte("# ")) || bytes.HasPrefix(bytes.TrimLeft(lead, "@"), []byte("ts-")) && !bytes.Contains(lead, []byte(" "))):
		return !startsWithNoun(rest) // a note of its own after a pragma
	default:
		return capitals && (labels || !isInSentence(line[:start], rest)) || labels && rest[0] == ':' && !lex.IsWord(lead[len(lead)-1])
	}
}

// startsTypedField reports whether a text starts with a member of a type, as in JSDoc's {hack: string}.
func startsTypedField(text []byte) bool {
	text = text[:min(len(text), reach/16)]
	if end := bytes.IndexAny(text, ",;}"); end >= 0 {
		text = text[:end]
	}
	return isTypedField(bytes.TrimSpace(text))
}

// isInSentence reports whether the words on each side of a marker make it a name: "the TODO", "return TODO for now".
func isInSentence(before, after []byte) bool {
	const takesObject list = "|return|returns|returning|uses|using|emit|emits|prints|writes|shows|says|into|"
	if startsWithNoun(after) || bytes.HasPrefix(after, []byte("in ")) {
		return true
	}
	before = bytes.TrimRight(before, " @")
	next, _, _ := bytes.Cut(after, []byte(" "))
	return endsWithArticle(before) || takesObject.has(lastWord(before)) && !bytes.HasSuffix(before, []byte("to return")) && !work.has(strings.ToLower(string(next)))
}

// lastWord returns what follows the last space, in lower case.
func lastWord(text []byte) string {
	return strings.ToLower(string(text[bytes.LastIndexByte(text, ' ')+1:]))
}

func endsWithArticle(lead []byte) bool {
	return list("|a|an|the|this|that|any|each|every|no|or|of|as|with|like|un|le|").has(lastWord(lead))
}

func startsWithNoun(rest []byte) bool {
	word, _, _ := bytes.Cut(rest, []byte(" "))
	return list("|list|lists|item|items|comments|app|marker|markers|entries|is|are|was|or|above|below|el|la|los|lo|").has(string(word))
}
