package prose

import "strings"

// endsSentence reports whether token i is the mark at the end of a sentence.
func (t tokens) endsSentence(i int) bool {
	if t[i].isWord || t.isWord(i+1) && t.joined(i+1, nothing) { // "Node.js", "3.5"
		return false
	}
	switch t[i].text {
	case "!", "?":
		return true
	case "…":
		return !t.isWord(i+1) || t[i+1].capital
	case ".":
		if i == len(t)-1 {
			return true
		}
		if t.at(i+1) == "." || t.at(i+1) == "," || t.at(i+1) == "?" {
			return false
		}
		if t.at(i-1) == "." || t.at(i-1) == "etc" {
			return !t.isWord(i+1) || t[i+1].capital
		}
		return !t.isAbbreviation(i - 1)
	default:
		return false
	}
}

func (t tokens) isAbbreviation(i int) bool {
	switch word := t.at(i); word {
	case "approx", "cf", "dr", "env", "ex", "fig", "inc", "jr", "mlle", "mm", "mme", "mr", "mrs", "ms", "prof", "sr", "st",
		"vs":
		return true
	default: // an initial, or the end of "e.g."
		return len(word) == 1 && 'a' <= word[0] && word[0] <= 'z' &&
			(t.at(i-1) == "." || word == "m" && t[i].capital || t[i].capital && (i == 0 || t[i-1].capital))
	}
}

// startsClause reports whether token i comes first in a sentence, or after a colon, a dash or a bracket.
func (t tokens) startsClause(i int) bool { return !t.isWord(i-1) && t.at(i-1) != "," }

// inQuestion reports whether a question mark ends the sentence, not far past token i.
func (t tokens) inQuestion(i int) bool {
	const reach = 40
	for j := i; j < min(len(t), i+reach); j++ {
		if t.endsSentence(j) {
			return t[j].text == "?"
		}
	}
	return false
}

// pastAside returns the token after the short aside, in commas, brackets or dashes, that opens at i. With none, it returns i.
func (t tokens) pastAside(i int) int {
	const longest = 9
	closer := t.at(i)
	switch closer {
	case "(":
		closer = ")"
	case ",", "—", "–":
	default:
		return i
	}
	for j := i + 2; j < min(len(t), i+longest) && !t.endsSentence(j); j++ {
		if t[j].text == closer {
			return j + 1
		}
	}
	return i
}

// key returns the words of a stretch and the few that lead up to it in its sentence.
// They tell one finding from another, whatever happens to the rest of the paragraph.
func (t tokens) key(s stretch) string {
	const lead = 3
	first := s.first
	for first > max(0, s.first-lead) && !t.endsSentence(first-1) && t[first-1].isWord {
		first--
	}
	var key strings.Builder
	key.Grow(int(t[s.last].end - t[first].start))
	for _, token := range t[first : s.last+1] {
		key.WriteString(token.text)
	}
	return key.String()
}

// stretch is a run of tokens, both ends included.
type stretch struct{ first, last int }
