package secret

import (
	"strings"

	"jiro/internal/source"
)

// format is one kind of token.
type format struct {
	kind    string
	before  shape  // what precedes the anchor, where that is not the start
	anchors string // fixed text of three bytes or more, with | between alternatives
	after   shape
	// loose marks a shape that other things have by chance. It must stand alone, and look random.
	loose bool
	// needs holds words of which one must be near, for a shape that is too common to say much.
	needs wordList
	check check
}

const (
	// maxTriesInRun bounds the failed matches in one unbroken run of a token's characters.
	maxTriesInRun = 16
	keywordReach  = 200
)

func (s *scanner) readToken(f *format, anchor source.Span) {
	start := s.matchBack(f.before, anchor.Start)
	if start < 0 || anchor.End <= s.tokenEnd {
		return
	}
	// A long prefix or a checksum speaks for itself, even where the token is glued to the word before it.
	alone := s.startsWord(start) || !alnum.has(s.at(start)) || f.before != "" && (!f.loose || s.has(start-len("bot"), "bot"))
	if !alone && (f.loose || anchor.Len() < 6 && !f.check.isChecksum()) || s.givenUpOnRun(anchor.End) {
		return
	}
	end, last := s.match(f.after, anchor.End)
	if end < 0 {
		return
	}
	match := Match{Span: source.Span{Start: start, End: end}, Kind: f.kind, Basis: ByShape}
	if f.before == "" {
		match.shown = anchor.Len()
	}
	if !f.check.isChecksum() || !f.check.sumHolds(string(match.Span.Of(s.text)), anchor.Len()) {
		if !s.plausible(f, &match, anchor, last) || !s.refine(f.check, &match) {
			return
		}
	}
	if knownSamples.within(strings.ToLower(string(match.Span.Of(s.text)))) {
		return
	}
	s.matches = append(s.matches, match)
	s.tokenEnd, s.triesInRun = match.Span.End, 0
}

func (s *scanner) givenUpOnRun(at int) bool {
	if at >= s.runEnd {
		s.runEnd, s.triesInRun = s.skip(at, encoded|dot|tilde, maxValue), 0
	}
	s.triesInRun++
	return s.triesInRun > maxTriesInRun && s.runEnd-at > 256
}

// startsWord reports whether no letter or digit precedes the offset, other than as part of \n, %3D or \u0022.
func (s *scanner) startsWord(i int) bool {
	return !alnum.has(s.at(i-1)) || s.at(i-2) == '\\' || s.at(i-3) == '%' || s.has(i-6, `\u`) || s.has(i-4, `\x`)
}

// plausible judges a token that no checksum vouches for. It widens the match over what may be more of the token.
func (s *scanner) plausible(f *format, match *Match, anchor source.Span, last class) bool {
	span := &match.Span
	overlong, body := alnum.has(s.at(span.End)), string(s.text[anchor.End:span.End])
	if f.loose && (overlong || s.noiseAfter(span.End) || wordShare(body) > 0.75) {
		return false
	}
	if (f.loose || anchor.Len() < 6) && s.noiseBefore(span.Start) {
		return false
	}
	if isFiller(body) || f.needs != "" && !s.near(*span, keywordReach, f.needs) {
		return false
	}
	if overlong {
		span.End = s.skip(span.End, last|alnum, maxValue)
	}
	span.End = s.skipBack(span.End, dot|comma, 1) // a sentence's punctuation
	return true
}

// A short anchor turns up by chance in a long stretch of base64, such as an image.
const noiseReach = 48

func (s *scanner) noiseBefore(at int) bool {
	return s.at(at-2) != '\\' && isNoise(s.text[s.skipBack(at, base64Std|base64URL, noiseReach):at])
}

func (s *scanner) noiseAfter(at int) bool {
	return isNoise(s.text[at:s.skip(at, base64Std|base64URL, noiseReach)])
}

// isNoise reports whether text is base64 of random bytes. A path is not, even one that holds a digest.
func isNoise(text []byte) bool {
	return len(text) >= noiseReach/2 && isScrambled(string(text))
}
