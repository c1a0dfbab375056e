package prose

import (
	"slices"
	"sort"
	"strings"
)

// place is an offset in a post's prose, with its blocks laid end to end.
type place int

type quotation struct{ from, to place }

// family is a kind of quotation mark. Straight and curly marks are of one family, since people mix them.
type family uint8

const (
	double family = iota
	single
	angle
	families
)

// role is what a mark can do, going by its shape and the spaces around it.
type role uint8

const (
	opens role = 1 << iota
	closes
	// closesNearby is for a mark that may mean inches or a possessive, which can't end an earlier paragraph's quotation.
	closesNearby
)

// quotationReach is how many blocks past its last opening mark a quotation may end. A mark left open longer is a stray one.
const quotationReach = 5

type openMark struct {
	at    place
	block int
}

// quotes finds quoted speech, block by block. Only a mark that is closed makes a quotation.
type quotes struct {
	open  [families][]openMark
	block int
	found []quotation // in order, and apart
}

// read takes in the punctuation marks of the next block, which starts at base.
func (q *quotes) read(t tokens, marks []int, base place) {
	q.block++
	for f, open := range q.open {
		if len(open) > 0 {
			q.open[f] = slices.DeleteFunc(open, func(m openMark) bool { return q.block-m.block > quotationReach })
		}
	}
	for _, i := range marks {
		f, can := t.quoteMark(i)
		if can == 0 {
			continue
		}
		here := openMark{base + place(t[i].start), q.block}
		last := len(q.open[f]) - 1
		switch {
		case i == 0 && len(t) > 1 && last >= 0 && q.open[f][last].block == q.block-1:
			q.open[f][last].block = q.block // a long quotation repeats its mark at the head of each paragraph
		case last >= 0 && q.open[f][last].block == q.block && can&(closes|closesNearby) != 0,
			last >= 0 && can&closes != 0:
			q.add(quotation{q.open[f][last].at, here.at})
			if f != single || can != closesNearby || !t.closesLater(i) {
				q.open[f] = q.open[f][:last]
			}
		case can&opens != 0:
			q.open[f] = append(q.open[f], here)
		}
	}
}

// interrupt forgets the open marks: no quotation runs over a heading.
func (q *quotes) interrupt() {
	for f := range q.open {
		q.open[f] = q.open[f][:0]
	}
}

func (q *quotes) add(next quotation) {
	for n := len(q.found); n > 0 && q.found[n-1].to >= next.from; n-- {
		next.from = min(next.from, q.found[n-1].from)
		q.found = q.found[:n-1]
	}
	q.found = append(q.found, next)
}

func (q *quotes) cover(at place) bool {
	i := sort.Search(len(q.found), func(i int) bool { return q.found[i].to >= at })
	return i < len(q.found) && q.found[i].from <= at
}

// quoteMark tells what punctuation mark i can do to a quotation, if anything.
func (t tokens) quoteMark(i int) (family, role) {
	switch t[i].text {
	case "«", "‹":
		return angle, opens
	case "»", "›":
		return angle, closes
	case "“", "„":
		return double, opens
	case "”":
		return double, closes
	case "‘":
		return single, opens
	case `"`:
		return double, t.straightRole(i)
	case "'", "’":
		can := t.straightRole(i)
		switch {
		case can == opens && (t[i].text == "’" || isClipped(t.at(i+1))), can == opens|closesNearby:
			return single, 0
		case can == closes && t.isWord(i-1):
			return single, closesNearby
		}
		return single, can
	default:
		return 0, 0
	}
}

func (t tokens) straightRole(i int) role {
	touchesBefore, touchesAfter := t.joined(i, nothing), t.joined(i+1, nothing)
	switch {
	case !touchesBefore && !touchesAfter:
		return opens | closesNearby
	case !touchesBefore && (t.isWord(i+1) || !strings.ContainsAny(t.at(i+1), ".,;:!?)") || t.at(i+2) == "."),
		touchesAfter && t.isWord(i+1) && !t.isWord(i-1):
		return opens
	case t.isNumber(i - 1):
		return closesNearby
	default:
		return closes
	}
}

// isClipped reports whether the apostrophe before a word stands for letters left out: '90s, 'em.
func isClipped(word string) bool {
	switch word {
	case "bout", "cause", "em", "n", "til", "till", "tis", "twas":
		return true
	default:
		return word != "" && '0' <= word[0] && word[0] <= '9'
	}
}

func (t tokens) mayBePossessive(i int) bool {
	return strings.HasSuffix(t.at(i-1), "s") && t.isWord(i+1)
}

// closesLater reports whether the single mark at i is a possessive inside a quotation, whose real end is still to come.
func (t tokens) closesLater(i int) bool {
	const reach = 100
	if !t.mayBePossessive(i) {
		return false
	}
	for j := i + 1; j < min(len(t), i+reach); j++ {
		if f, can := t.quoteMark(j); f == single && can != 0 {
			return can == closes || can == closesNearby && !t.mayBePossessive(j)
		}
	}
	return false
}
