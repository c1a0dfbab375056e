package secret

import (
	"encoding/base64"
	"strings"

	"jiro/internal/source"
)

// decodeText returns the text that value holds in base64, if it does hold text.
func decodeText(value string) (string, bool) {
	decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(value, "="))
	text := strings.TrimSpace(string(decoded))
	return text, err == nil && len(text) >= 3 && (visible | space).covers(text) && isLatin(text)
}

// isLatin reports whether text is valid UTF-8 with nothing past the accented letters, as random bytes hardly ever are.
func isLatin(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > 0x7F && (r < 'À' || r > 'ſ') })
}

// readDecoded reports the span if the text that it decodes to holds a secret.
func (s *scanner) readDecoded(span source.Span, decoded string) bool {
	if s.nested {
		return false
	}
	inner := scanner{text: []byte(decoded), nested: true}
	found, _ := inner.scan()
	if len(found) == 0 {
		return false
	}
	best := found[0]
	for _, match := range found {
		if match.outranks(best) {
			best = match
		}
	}
	s.matches = append(s.matches, Match{Span: span, Kind: best.Kind + " in base64", Doubt: best.Doubt, Basis: max(best.Basis, ByPlace)})
	return true
}
