package secret

import (
	"slices"
	"strings"

	"jiro/internal/source"
)

// Mask returns what output shows in place of the secret: one short line that gives none of it away, not even its length.
func (m Match) Mask(text []byte) string {
	return string(m.Span.Of(text)[:m.shown]) + "********"
}

// Redact returns text with every secret in it masked.
func Redact(text string) string {
	raw := []byte(text)
	matches := Scan("", raw)
	if len(matches) == 0 {
		return text
	}
	var out strings.Builder
	at := 0
	for _, match := range matches {
		out.WriteString(text[at:match.Span.Start])
		out.WriteString(match.Mask(raw))
		at = match.Span.End
	}
	return out.String() + text[at:]
}

// withEchoes adds an Echo for each part of the spans that no match covers. The matches are in order, and so is the result.
func withEchoes(matches []Match, spans []source.Span) []Match {
	if len(spans) == 0 {
		return matches
	}
	slices.SortFunc(spans, func(a, b source.Span) int { return a.Start - b.Start })
	var all []Match
	done := 0 // all before this offset is in all
	for _, span := range spans {
		for at := max(done, span.Start); at < span.End; at = max(done, at) {
			next := Match{Span: source.Span{Start: at, End: span.End}, Basis: Echo}
			switch {
			case len(matches) == 0:
			case matches[0].Span.Start <= at:
				next, matches = matches[0], matches[1:]
			default:
				next.Span.End = min(span.End, matches[0].Span.Start)
			}
			all, done = append(all, next), next.Span.End
		}
	}
	return append(all, matches...)
}

// copiesOf finds each place where the text holds a value that only a name or a place gave away. A token is found anywhere.
func (s *scanner) copiesOf(matches []Match) []source.Span {
	// A long value is told by its head, which bounds the work at each offset.
	const maxHead = 64
	type opening [minPassword]byte
	var (
		firstPairs [256][4]uint64        // a bit for each two bytes that start a value, to spare most offsets a look-up
		headSizes  = map[opening][]int{} // of the values that start so
		sizes      = map[string]int{}    // of the value with this head
	)
	for _, match := range matches {
		if value := match.Span.Of(s.text); match.shown == 0 && len(value) >= minPassword {
			head := value[:min(len(value), maxHead)]
			firstPairs[head[0]][head[1]/64] |= 1 << (head[1] % 64)
			if known := headSizes[opening(head)]; !slices.Contains(known, len(head)) {
				headSizes[opening(head)] = append(known, len(head))
			}
			sizes[string(head)] = max(sizes[string(head)], len(value))
		}
	}
	var copies []source.Span
	for at := 0; len(sizes) > 0 && at+minPassword <= len(s.text); at++ {
		rest := s.text[at:]
		if firstPairs[rest[0]][rest[1]/64]&(1<<(rest[1]%64)) == 0 {
			continue
		}
		for _, n := range headSizes[opening(rest)] {
			if size := sizes[string(rest[:min(n, len(rest))])]; size > 0 {
				copies = append(copies, source.Span{Start: at, End: at + min(size, len(rest))})
			}
		}
	}
	return copies
}
