package secret

import (
	"bytes"
	"strings"

	"jiro/internal/source"
)

const (
	minKeyBody = 40       // a PuTTY Ed25519 key has 48 characters, and a PEM one 64
	maxKeySize = 60 << 10 // within the margin of a large file's window

	puttyAnchor      = "Private-Lines:"
	encodedKeyAnchor = "LS0tLS1CRUdJTi" // "-----BEGIN" in base64
)

// readPEM reads a PEM, OpenSSH or PGP key, given the words PRIVATE KEY in its header.
func (s *scanner) readPEM(anchor source.Span) {
	lead := s.lead(anchor.Start, 40)
	begin := bytes.LastIndex(lead, []byte("BEGIN "))
	if begin < 0 || !(upper | digit | blank).covers(string(lead[begin:])) {
		return
	}
	label := strings.TrimSpace(string(lead[begin+len("BEGIN "):]))
	start, dashes := s.skipBack(anchor.Start-len(lead)+begin, dash, 5), s.skip(anchor.End, upper|blank, len(" BLOCK"))
	headerEnd := s.skip(dashes, dash, 5)
	if headerEnd-dashes < 4 {
		return
	}
	body := readKeyBody(s.text, headerEnd)
	if len(body.data) < 60 || !body.isKey() {
		return
	}
	match := Match{Span: source.Span{Start: start, End: body.end}, Kind: keyKind(label), Basis: PrivateKey, shown: headerEnd - start}
	if body.elided {
		if len(body.data) < 200 {
			return // the first lines of a key hold its public half
		}
		match.Doubt = "part of it is left out"
	}
	s.matches = append(s.matches, match)
}

func keyKind(label string) string {
	switch label {
	case "RSA", "DSA", "EC", "PGP":
		return label + " private key"
	case "OPENSSH":
		return "OpenSSH private key"
	case "ENCRYPTED":
		return "private key with a passphrase"
	default:
		return "private key"
	}
}

func (s *scanner) readPuTTY(anchor source.Span) {
	count := s.skip(anchor.End, blank|digit, 5)
	if body := readKeyBody(s.text, count); count > anchor.End && len(body.data) >= minKeyBody && body.isKey() {
		span := source.Span{Start: anchor.Start, End: body.end}
		s.matches = append(s.matches, Match{Span: span, Kind: "PuTTY private key", Basis: PrivateKey, shown: count - anchor.Start})
	}
}

// readEncodedKey reads a PEM file that was put through base64 again, as in a kubeconfig.
func (s *scanner) readEncodedKey(anchor source.Span) {
	if anchor.Start < s.tokenEnd {
		return
	}
	end := s.skip(anchor.Start, base64Std|equals, maxKeySize)
	if width := end - anchor.Start; width == 64 || width == 76 { // as base64 and openssl wrap it
		end = max(end, readKeyBody(s.text, anchor.Start).end)
	}
	span := source.Span{Start: anchor.Start, End: end}
	s.tokenEnd = end
	if decoded, ok := decodeText(string(readKeyBody(s.text[:end], span.Start).data)); ok {
		s.readDecoded(span, decoded)
	}
}

// keyBody is the base64 of a key, without the line ends, indents, quotes and escapes that it was written with.
type keyBody struct {
	data   []byte
	end    int  // past the footer, or past the last of the data if there is none
	elided bool // dots stand for some of it
}

func (b keyBody) isKey() bool {
	sample := string(b.data[:min(len(b.data), 1024)])
	var seen [256]bool
	distinct := 0
	for i := range len(sample) {
		if !seen[sample[i]] {
			seen[sample[i]] = true
			distinct++
		}
	}
	return distinct >= 20 && wordShare(sample) < 0.6
}

// readKeyBody gathers the lines of base64 that follow an offset, whatever a language has put between them.
func readKeyBody(text []byte, at int) keyBody {
	// A line of data is long, but for the last. Between two, there is room for an indent and `\n" + "` or `key.append("`.
	const minLine, maxGap, maxWordsInGap = 20, 160, 3
	s := scanner{text: text[:min(len(text), at+maxKeySize)]}
	body := keyBody{end: at}
	var short []byte
	for gapStart, words := at, 0; at < len(s.text) && at-gapStart <= maxGap && words <= maxWordsInGap; {
		end := s.endOfKeyLine(at)
		switch {
		case s.has(at, "--") && (s.has(s.skip(at, dash|blank, 6), "END ") || s.has(s.skip(at, dash|blank, 6), "BEGIN ")):
			if label := s.skip(at, dash|blank, 6); s.has(label, "END ") {
				body.data, body.end = append(body.data, short...), s.skip(s.skip(label, upper|digit|blank, 50), dash, 5)
			}
			return body
		case s.has(at, "Private-MAC"):
			body.data = append(body.data, short...)
			body.end = s.skip(at+len("Private-MAC: "), hex, 64)
			body.end = min(body.end, len(s.text))
			return body
		case s.has(at, "...") || s.has(at, "…"):
			body.elided = true
			at += 3
		case s.isArmorHeader(at):
			at = s.endOfArmorHeader(at)
			gapStart = at
		case end-at >= minLine:
			body.data = append(body.data, bytes.ReplaceAll(s.text[at:end], []byte(`\`), nil)...)
			body.end, gapStart, at, short, words = end, end, end, nil, 0
		case end > at:
			if classesOf(string(s.text[at:end]))&alnum != 0 {
				if words++; short == nil {
					short = s.text[at:end]
				}
			}
			at = end
		case s.has(at, `\n`) || s.has(at, `\r`) || s.has(at, `\t`):
			at += 2
		case s.has(at, "&#") || s.has(at, "<br"):
			at = s.skip(at+2, alnum, 3)
		default:
			at++
		}
	}
	return body
}

// endOfKeyLine returns the end of the base64 at an offset. Some JSON writers put a backslash before each slash.
func (s *scanner) endOfKeyLine(at int) int {
	for {
		at = s.skip(at, base64Std|equals, maxKeySize)
		if !s.has(at, `\/`) {
			return at
		}
		at++
	}
}

func (s *scanner) isArmorHeader(at int) bool {
	end := s.skip(at, letter|dash, 10)
	return s.at(end) == ':' && wordList("Proc-Type DEK-Info Version Comment Charset Hash Subject").has(string(s.text[at:end]))
}

// endOfArmorHeader returns the end of a header's line, which may be escaped, or be only a space before the data.
func (s *scanner) endOfArmorHeader(at int) int {
	end := at
	for end < at+200 && !lineEnd.has(s.at(end)) && s.at(end) != '\\' && s.skip(end, base64Std, 60) < end+60 {
		end = max(end+1, s.skip(end, base64Std, 60))
	}
	return end
}
