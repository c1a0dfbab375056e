package prose

import (
	"encoding/binary"
	"slices"
	"strings"
	"sync"
)

// auxiliary is a form of "be", "get" or "être". Some forms are better evidence of an action than others.
type auxiliary uint8

const (
	notAuxiliary auxiliary = iota
	ongoing                // is, est, était: a state as often as an action
	bounded                // was, fut, sera
	infinitive             // be, être
	eventive               // been, being, été
	gets
	isOrHas // 's
)

type conjugation struct {
	form  auxiliary
	words string
}

// A word's hash picks one of the filter's bits, and one of the fewer buckets.
const hashBits, bucketBits = 15, 10

// lexicon holds the words of a language that call for a closer look: auxiliaries, and the anchors of phrases.
// Its hash table takes some microseconds to fill.
type lexicon struct {
	auxiliaries []conjugation
	phrases     []entry
	// passive returns the passive construction that the auxiliary at i makes, if it makes one.
	passive func(t tokens, i int, heading bool) (stretch, bool)

	once    sync.Once
	filter  [1 << hashBits / 64]uint64 // passes over nearly all the words that it lacks
	buckets [1 << bucketBits]uint16    // each the number of its first link, counting from 1
	links   []link
}

// link is an auxiliary or, with no form, the anchor of a phrase. It is kept small, since each page that it takes costs every commit.
type link struct {
	// source is the number of the conjugation or the phrase, in whose text the word lies.
	source, next  uint16
	start, length uint8
	before, after uint8 // the lengths of the pattern on each side of the anchor
	form          auxiliary
}

// hashOf hashes a word, given its length and the eight bytes that start with it.
func hashOf(head uint64, length int) uint16 {
	own := head << (uint(64-8*min(length, step)) % 64)
	return uint16(own * 0x9E3779B97F4A7C15 >> (64 - hashBits))
}

func hash(word string) uint16 {
	var head [step]byte
	copy(head[:], word)
	return hashOf(binary.LittleEndian.Uint64(head[:]), len(word))
}

func (l *lexicon) indexed() *lexicon {
	l.once.Do(func() {
		l.links = make([]link, 0, 3*len(l.phrases))
		for i, phrase := range slices.Backward(l.phrases) { // so that the earlier phrase is tried first
			pattern := phrase.pattern
			start, end := anchorOf(pattern)
			before, after := max(0, start-len(" [")), max(0, len(pattern)-end-len(" ")-min(start, len("]")))
			l.add(pattern[:end], start, '|', link{source: uint16(i), before: uint8(before), after: uint8(after)})
		}
		for i, c := range l.auxiliaries {
			l.add(c.words, 0, ' ', link{source: uint16(i), form: c.form})
		}
	})
	return l
}

// add links the words of a list, from an offset on.
func (l *lexicon) add(list string, start int, separator byte, as link) {
	for start < len(list) {
		end := start + strings.IndexByte(list[start:], separator)
		if end < start {
			end = len(list)
		}
		h := hash(list[start:end])
		l.filter[h/64] |= 1 << (h % 64)
		head := &l.buckets[h>>(hashBits-bucketBits)]
		as.start, as.length, as.next = uint8(start), uint8(end-start), *head
		l.links = append(l.links, as)
		*head, start = uint16(len(l.links)), end+1
	}
}

// cue is a token that the lexicon has, and the first link that is that word.
type cue struct {
	token int32
	link  uint16
}

// cues finds the tokens that the lexicon has, and sets their forms. It reuses the memory of found.
func (l *lexicon) cues(found []cue, t tokens) []cue {
	found = found[:0]
	for i := range t {
		if h := t[i].hash % (1 << hashBits); l.filter[h/64]&(1<<(h%64)) != 0 {
			if n := l.find(t[i].text, l.buckets[h>>(hashBits-bucketBits)]); n != 0 {
				t[i].form = l.links[n-1].form
				found = append(found, cue{int32(i), n})
			}
		}
	}
	return found
}

// find returns the first link, from number n on, that is the word.
func (l *lexicon) find(word string, n uint16) uint16 {
	for ; n != 0; n = l.links[n-1].next {
		if link := &l.links[n-1]; int(link.length) == len(word) && l.word(link) == word {
			break
		}
	}
	return n
}

func (l *lexicon) word(link *link) string {
	if link.form != notAuxiliary {
		return l.auxiliaries[link.source].words[link.start:][:link.length]
	}
	return l.phrases[link.source].pattern[link.start:][:link.length]
}

// phrase returns the first phrase that has its anchor at the cue, or nil.
func (l *lexicon) phrase(t tokens, c cue) (*entry, stretch) {
	for n := c.link; n != 0; n = l.find(t[c.token].text, l.links[n-1].next) {
		link := &l.links[n-1]
		phrase := &l.phrases[link.source]
		if at, matches := phrase.match(t, int(c.token), link.before, link.after); matches {
			return phrase, at
		}
	}
	return nil, stretch{}
}
