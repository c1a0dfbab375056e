package prose

import (
	"errors"
	"slices"
)

// Phrase is wording from the config. It matches whole words in any case, with either apostrophe, and a hyphen as a space.
type Phrase string

// Validate refuses a phrase with nothing in it to match.
func (p Phrase) Validate() error {
	if len(new(tokenizer).split([]byte(p))) == 0 {
		return errors.New("a phrase is empty")
	}
	return nil
}

// phraseSet holds the user's phrases, which are taken word for word, by their first token.
type phraseSet map[string][]tokens

func newPhraseSet(phrases []Phrase) phraseSet {
	if len(phrases) == 0 {
		return nil
	}
	set := phraseSet{}
	for _, phrase := range phrases {
		if t := new(tokenizer).split([]byte(phrase)); len(t) > 0 {
			set[t[0].text] = append(set[t[0].text], t)
		}
	}
	return set
}

// match returns the last token of the longest phrase that starts at token i.
func (s phraseSet) match(t tokens, i int) (last int, found bool) {
	for _, phrase := range s[t[i].text] {
		n := 1
		for n < len(phrase) && phrase[n].text == t.at(i+n) {
			n++
		}
		if n == len(phrase) {
			last, found = max(last, i+n-1), true
		}
	}
	return last, found
}

// coverage tells of each token whether it is part of a phrase.
type coverage []bool

func (c coverage) touches(s stretch) bool {
	return c != nil && slices.Contains(c[s.first:s.last+1], true)
}

// cover marks the tokens that are part of a phrase, reusing the memory of marks. An empty set returns no marks at all.
func (s phraseSet) cover(marks coverage, t tokens) coverage {
	if s == nil {
		return nil
	}
	marks = marks[:0]
	until := -1
	for i := range t {
		if last, found := s.match(t, i); found {
			until = max(until, last)
		}
		marks = append(marks, i <= until)
	}
	return marks
}
