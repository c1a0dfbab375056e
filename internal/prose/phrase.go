package prose

import (
	"strings"
	"sync"
)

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

// parts cuts the pattern around its anchor.
func (p *entry) parts() (before, anchor, after string) {
	if before, rest, marked := strings.Cut(p.pattern, "["); marked {
		anchor, after, _ = strings.Cut(rest, "]")
		return strings.TrimSuffix(before, " "), anchor, strings.TrimPrefix(after, " ")
	}
	anchor, after, _ = strings.Cut(p.pattern, " ")
	return "", anchor, after
}

const bucketBits = 12

// phrasebook is a language's phrases, and a hash table of their anchors that takes some microseconds to fill.
type phrasebook struct {
	phrases []entry
	once    sync.Once
	buckets [1 << bucketBits]uint16 // each the number of its first link, counting from 1
	links   []link
}

type link struct {
	word         string
	phrase, next uint16
}

// bucket hashes a word by its length and three of its bytes, which is enough to pass over most words at once.
func bucket(word string) uint32 {
	n := len(word)
	return (uint32(word[0]) | uint32(word[n/2])<<8 | uint32(word[n-1])<<16 | uint32(n)<<24) * 0x9E3779B1 >> (32 - bucketBits)
}

func (b *phrasebook) indexed() *phrasebook {
	b.once.Do(func() {
		b.links = make([]link, 0, 3*len(b.phrases))
		for i := len(b.phrases) - 1; i >= 0; i-- { // so that the earlier phrase is tried first
			_, anchor, _ := b.phrases[i].parts()
			for word := range strings.SplitSeq(anchor, "|") {
				head := &b.buckets[bucket(word)]
				b.links = append(b.links, link{word, uint16(i), *head})
				*head = uint16(len(b.links))
			}
		}
	})
	return b
}

func (b *phrasebook) mayAnchor(word string) bool { return b.buckets[bucket(word)] != 0 }

// match returns the first phrase that has its anchor at token i, or nil.
func (b *phrasebook) match(t tokens, i int) (*entry, stretch) {
	for n := b.buckets[bucket(t[i].text)]; n != 0; n = b.links[n-1].next {
		if b.links[n-1].word != t[i].text {
			continue
		}
		p := &b.phrases[b.links[n-1].phrase]
		before, _, after := p.parts()
		if last, matches := t.matchTerms(after, i, forwards); matches {
			if first, matches := t.matchTerms(before, i, backwards); matches && !t.isName(p, first, last) {
				return p, stretch{first, last}
			}
		}
	}
	return nil, stretch{}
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
	term, rest, _ := strings.Cut(terms, " ")
	if way == backwards {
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
		for n := 0; n < longestGap && t.at(next) != "" && !t.endsSentence(next); n, next = n+1, next+int(way) {
			if end, matches := t.matchTerms(rest, next, way); matches {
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
	for choices != "" {
		var choice string
		if choice, choices, _ = strings.Cut(choices, "|"); choice == word {
			return true
		}
	}
	return false
}
