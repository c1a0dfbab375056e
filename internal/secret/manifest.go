package secret

import (
	"bytes"
	"strings"

	"jiro/internal/source"
)

// manifestReach is how far from its kind the data of a Kubernetes Secret is looked for.
const manifestReach = 60 << 10

// readManifest reads the data of a Kubernetes Secret, in YAML or JSON, given the word "kind".
// There a value is a secret whatever its name, unless the name says otherwise.
func (s *scanner) readManifest(anchor source.Span) {
	colon := s.skipQuote(anchor.End)
	if s.at(colon) != ':' || anchor.Start < s.manifestEnd {
		return
	}
	if kind := s.skipQuote(s.skip(colon+1, blank, 8)); !s.has(kind, "Secret") || alnum.has(s.at(kind+len("Secret"))) {
		return
	}
	start := max(s.manifestEnd, anchor.Start-manifestReach)
	start += bytes.LastIndex(s.text[start:anchor.Start], []byte("\n---")) + 1
	document, _, _ := bytes.Cut(s.text[start:min(len(s.text), anchor.End+manifestReach)], []byte("\n---"))
	s.manifestEnd = start + len(document)

	indent, inBase64 := -1, false // of the data block that the line is in
	for line := range bytes.Lines(document) {
		at := start
		start += len(line)
		first := s.skip(at, blank, len(line))
		name := source.Span{Start: s.skipQuote(first)}
		name.End = s.skip(name.Start, nameByte, maxName)
		colon := s.skipQuote(name.End)
		if s.at(colon) != ':' {
			continue
		}
		if text := string(name.Of(s.text)); first-at > indent && indent >= 0 {
			s.readManifestEntry(text, s.skip(colon+1, blank, 80), inBase64)
		} else if indent, inBase64 = -1, text == "data"; inBase64 || text == "stringData" {
			indent = first - at
		}
	}
}

func (s *scanner) readManifestEntry(name string, at int, inBase64 bool) {
	if s.at(at) == '|' || s.at(at) == '>' {
		if !inBase64 {
			return // a file, which is read like any other text
		}
		at = s.skip(s.skip(at+1, dash, 1), space, 80)
	}
	v, found := s.readValue(at, inLine)
	if !found {
		return
	}
	const kind = "value in a Kubernetes Secret"
	text := string(v.Of(s.text))
	decoded, isText := decodeText(text)
	if isText && inBase64 {
		if s.readDecoded(v.Span, decoded) {
			return
		}
		text, v.bare = decoded, false
	}
	r := roleOf(name)
	if r == noRole {
		for piece := range pieces(name) {
			if word := strings.ToLower(piece); otherThing.has(word) || harmless.has(word) ||
				wordList("crt ca public port database db region bucket namespace login release server tenant env").has(word) {
				return
			}
		}
	}
	v.certain = r != noRole
	if r = max(r, secretRole); v.certain {
		r = passwordRole
	}
	if sure, doubt := s.weigh(text, v, r); sure != unlikely {
		s.matches = append(s.matches, Match{Span: v.Span, Kind: kind, Doubt: doubt, Basis: ByPlace})
	}
}
