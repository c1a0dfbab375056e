package secret

import (
	"encoding/binary"
	"strings"
	"sync"

	"jiro/internal/source"
)

// The prefilter hashes every three bytes of the text, with case folded, into a table of the anchors' last three bytes.
// The table gives a bit for each byte that may come before those three, which rules out most words that merely end alike.
//
// It is not an Aho-Corasick automaton, for two reasons. Building one over some 300 anchors would take much of the time
// that a whole commit has, where this table takes one store for each. And each of an automaton's steps waits for the
// load before it, while these look-ups are independent, so the processor overlaps them.

const (
	slotBits = 14
	// slotsPerChain slots share one list of anchors, since few places get as far as the list.
	slotsPerChain = 16
	foldCase      = 0x2020202020202020
)

// anchor is a piece of text that is worth a closer look.
type anchor struct {
	text   string
	format *format // for a token
	reader reader
	next   uint16 // the next anchor in the same chain, or zero
}

// reader names the code that looks around an anchor. A function value would move every scanner to the heap.
type reader uint8

const (
	tokenReader reader = iota
	nameReader
	keyReader
	puttyReader
	encodedKeyReader
	urlReader
	schemeReader
	commandReader
	pipeReader
	manifestReader
)

var (
	setUp   sync.Once
	anchors []anchor                           // the first is unused
	slots   [1 << slotBits]uint8               // the bytes that may come before, as leadsAt gives them
	chains  [len(slots) / slotsPerChain]uint16 // the first anchor of each, or zero
)

// slotOf hashes three bytes whose case is folded.
func slotOf(threeBytes uint32) uint32 {
	return threeBytes * (0x9E3779B1 << 8 & 0xFFFFFFFF) >> (32 - slotBits) // the shift drops a fourth byte
}

func buildAnchors() {
	fillClasses()
	anchors = make([]anchor, 1, 2*len(formats))
	add := func(texts string, r reader, f *format) {
		for text := range strings.SplitSeq(texts, "|") {
			slot := slotAt(text, len(text)-3)
			slots[slot] |= leadsAt(text, len(text)-3)
			chain := &chains[slot/slotsPerChain]
			anchors = append(anchors, anchor{text: text, format: f, reader: r, next: *chain})
			*chain = uint16(len(anchors) - 1)
		}
	}
	add(nameAnchors, nameReader, nil)
	add("PRIVATE KEY", keyReader, nil)
	add(puttyAnchor, puttyReader, nil)
	add(encodedKeyAnchor, encodedKeyReader, nil)
	add(urlAnchors, urlReader, nil)
	add(schemeAnchors, schemeReader, nil)
	add(commandAnchors, commandReader, nil)
	add(pipeAnchors, pipeReader, nil)
	add("kind", manifestReader, nil)
	for i := range formats {
		add(formats[i].anchors, tokenReader, &formats[i])
	}
}

func (s *scanner) visitAnchors() {
	setUp.Do(buildAnchors)
	for i := nextCandidate(s.text, 0); i >= 0; i = nextCandidate(s.text, i+1) {
		for n := chains[slotAt(s.text, i)/slotsPerChain]; n != 0; n = anchors[n].next {
			a := &anchors[n]
			if span := (source.Span{Start: i + 3 - len(a.text), End: i + 3}); span.Start >= 0 && foldsTo(span.Of(s.text), a.text) {
				s.read(a, span)
			}
		}
	}
}

// nextCandidate returns the first offset from i whose three bytes may end an anchor, or -1.
func nextCandidate(text []byte, i int) int {
	for ; i+3 <= len(text); i++ {
		if slots[slotAt(text, i)]&leadsAt(text, i) != 0 {
			return i
		}
		for ; i+8 <= len(text); i += 4 { // over the next four, as long as none passes
			w := binary.LittleEndian.Uint64(text[i:i+8]) | foldCase
			if (passes(w)|passes(w>>8)|passes(w>>16)|passes(w>>24))&1 != 0 {
				break
			}
		}
	}
	return -1
}

// passes has its lowest bit set if the first four of some bytes may end an anchor.
func passes(w uint64) uint32 { return uint32(slots[slotOf(uint32(w>>8))]) >> (w & 7) }

// leadsAt returns the bit of the byte before an offset, or every bit if there is none.
func leadsAt[Text string | []byte](text Text, i int) uint8 {
	if i == 0 {
		return 0xFF
	}
	return 1 << (text[i-1] & 7)
}

// slotAt returns the slot of the three bytes at an offset.
func slotAt[Text string | []byte](text Text, i int) uint32 {
	return slotOf(uint32(text[i]) | uint32(text[i+1])<<8 | uint32(text[i+2])<<16 | foldCase&0xFFFFFF)
}

func foldsTo(text []byte, anchor string) bool {
	for i, b := range text {
		if b|0x20 != anchor[i]|0x20 {
			return false
		}
	}
	return true
}

func (s *scanner) read(a *anchor, span source.Span) {
	switch a.reader {
	case tokenReader:
		if s.has(span.Start, a.text) {
			s.readToken(a.format, span)
		}
	case nameReader:
		s.readAssignment(span)
	case keyReader:
		s.readPEM(span)
	case puttyReader:
		s.readPuTTY(span)
	case encodedKeyReader:
		s.readEncodedKey(span)
	case urlReader:
		s.readURL(span)
	case schemeReader:
		s.readScheme(span)
	case commandReader:
		s.readCommand(a.text, span)
	case pipeReader:
		s.readPiped(span)
	case manifestReader:
		s.readManifest(span)
	}
}
