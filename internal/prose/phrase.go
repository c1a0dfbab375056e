package prose

import "strings"

// entry is wording to report. Its pattern is a series of terms, each matched against one token:
//
//	a|b     either word; apostrophes and hyphens split words, so "let's" is "let s"
//	a|b?    either word, or none
//	[a|b]   the anchor: the rare term by which the phrase is looked up; the first term, if none is marked
//	*       any word
//	...     up to a dozen tokens of the same sentence
//	^       the start of a sentence or clause
//	$       the end of one
type entry struct {
	kind    Kind
	pattern string
	advice  string
}

// anchorOf returns where a pattern's anchor starts and ends, within its brackets if it has any.
func anchorOf(pattern string) (start, end int) {
	closer := byte(' ')
	if start = strings.IndexByte(pattern, '[') + 1; start > 0 {
		closer = ']'
	}
	if end = start + strings.IndexByte(pattern[start:], closer); end < start {
		return start, len(pattern)
	}
	return start, end
}

// match returns the tokens that the phrase takes with its anchor at i. The anchor has so many bytes of pattern on each side.
func (p *entry) match(t tokens, i int, before, after uint8) (stretch, bool) {
	first, matches := t.matchTerms(p.pattern[:before], i, backwards)
	if !matches {
		return stretch{}, false
	}
	last, matches := t.matchTerms(p.pattern[len(p.pattern)-int(after):], i, forwards)
	return stretch{first, last}, matches && !t.isName(p, first, last)
}

// isName reports whether a one-word match is a product's name or part of an address: "with Delve", "tapestry.apache.org".
func (t tokens) isName(p *entry, first, last int) bool {
	if first != last || p.kind == Leftover {
		return false
	}
	return t[first].capital && !t.startsClause(first) && !t[first-1].capital ||
		t[first].gap != space && (t.at(first-1) == "/" || t.at(first-1) == ".") || t.joined(last+2, nothing) && t.at(last+1) == "."
}

type direction int

const (
	forwards  direction = 1
	backwards direction = -1
)

// matchTerms matches terms against the tokens on one side of token i, and returns the farthest token that they took.
func (t tokens) matchTerms(terms string, i int, way direction) (int, bool) {
	const longestGap = 12
	if terms == "" {
		return i, true
	}
	var term, rest string
	if way == forwards {
		term, rest, _ = strings.Cut(terms, " ")
	} else {
		cut := strings.LastIndexByte(terms, ' ')
		term, rest = terms[cut+1:], terms[:max(cut, 0)]
	}
	next := i + int(way)
	switch term {
	case "^":
		return i, t.startsClause(i)
	case "$":
		return i, !t.isWord(next)
	case "...":
		for n, taken := 0, i; n <= longestGap && (n == 0 || t.at(taken) != "" && !t.endsSentence(taken)); n, taken = n+1, taken+int(way) {
			if end, matches := t.matchTerms(rest, taken, way); matches {
				return end, true
			}
		}
		return i, false
	}
	choices, optional := term, false
	if term != "?" {
		choices, optional = strings.CutSuffix(term, "?")
	}
	if choices == "*" && t.isWord(next) || isAmong(t.at(next), choices) {
		if end, matches := t.matchTerms(rest, next, way); matches {
			return end, true
		}
	}
	if optional {
		return t.matchTerms(rest, i, way)
	}
	return i, false
}

func isAmong(word, choices string) bool {
	for at := 0; at+len(word) <= len(choices); at++ {
		if end := at + len(word); (end == len(choices) || choices[end] == '|') && choices[at:end] == word {
			return true
		}
		for at < len(choices) && choices[at] != '|' {
			at++
		}
	}
	return false
}
