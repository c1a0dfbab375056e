package secret

import (
	"bytes"
	"strings"

	"jiro/internal/source"
)

// value is a literal that may be a secret.
type value struct {
	source.Span
	bare bool // it has no quotes, so may be code or prose
	// unsure is set where the syntax may not be an assignment at all.
	unsure bool
	// certain is set where the syntax leaves no doubt that this is a password, as in a URL.
	certain bool
}

// place is where a value with no quotes stands, which decides where it ends.
type place uint8

const (
	inLine    place = iota // alone on its line
	inCommand              // among other words, or in a connection string
	inQuery                // in a URL
	inBraces               // in ${NAME:-default}
)

func (s *scanner) readValue(at int, where place) (value, bool) {
	if v, found := s.quotedValue(at); found {
		return v, true
	}
	// A value that starts inside the last one is read again only if it is short.
	if at < s.bareEnd-200 {
		return value{}, false
	}
	// In code it is an expression, unless it is too long and random for one, as in a string of many lines.
	inCode := s.is(code) && !s.inStringOrComment(at) && !s.inLongString(at)
	if inCode && s.skip(at, encoded, 16) < at+16 {
		return value{}, false
	}
	end := s.endOfBare(at, where)
	s.bareEnd = max(s.bareEnd, end)
	for end > at && strings.IndexByte(",;.", s.text[end-1]) >= 0 {
		end--
	}
	for _, pair := range [...]string{"()", "{}", "[]"} {
		if end > at && s.text[end-1] == pair[1] && bytes.IndexByte(s.text[at:end], pair[0]) < 0 {
			end--
		}
	}
	v := value{Start: at, End: end, bare: true, unsure: inCode}
	if next := s.skip(end, blank, 40); next > end && where == inLine && !lineEnd.has(s.at(next)) &&
		strings.IndexByte(`#;/\&`, s.at(next)) < 0 {
		if schemes.has(string(bytes.ToLower(v.Of(s.text)))) {
			return v, false
		}
		v.unsure = true // the first word of a sentence
	}
	return v, end > at
}

// inStringOrComment guesses, from its line alone, whether an offset in code is in a string or a comment.
func (s *scanner) inStringOrComment(at int) bool {
	lead := s.lead(at, 200)
	start := bytes.TrimLeft(lead, " \t")
	return bytes.Count(lead, []byte{'"'})%2 == 1 || bytes.Count(lead, []byte{'\''})%2 == 1 || bytes.Count(lead, []byte{'`'})%2 == 1 ||
		bytes.HasPrefix(start, []byte("//")) || bytes.HasPrefix(start, []byte("# "))
}

// inLongString guesses whether a value with a digit, last on its line, is in a string of many lines that opened not far above.
func (s *scanner) inLongString(at int) bool {
	end := s.skip(at, visible, 64)
	if !lineEnd.has(s.at(end)) || s.at(end-1) == ',' || s.skip(at, visible&^digit, 64) == end {
		return false
	}
	start := max(0, at-1024)
	mark := start + max(bytes.LastIndex(s.text[start:at], []byte(`"""`)), bytes.LastIndex(s.text[start:at], []byte("`\n")),
		bytes.LastIndex(s.text[start:at], []byte("`\r\n")))
	before := s.at(s.skipBack(mark, blank, 1) - 1)
	return mark >= start && (before == '=' || before == '(')
}

func (s *scanner) endOfBare(at int, where place) int {
	stops := [...]string{inLine: "\"`\\", inCommand: "\"`\\';<", inQuery: "\"`\\';<>&#)", inBraces: "\"`\\'}"}[where]
	end := at
	for end < min(len(s.text), at+maxValue) && visible.has(s.text[end]) {
		// A quote that closes a string has no letter after it.
		if strings.IndexByte(stops, s.text[end]) >= 0 && (where != inLine || end == at || s.text[end] == '\\' || !alnum.has(s.at(end+1))) {
			break
		}
		if s.has(end, "</") || (s.text[end] == ';' || s.text[end] == ',' && where == inCommand) && s.at(s.skip(end+1, word|dot|blank, 30)) == '=' {
			break // the next element, or the next setting of a connection string
		}
		end++
	}
	return end
}

// quotedValue reads a string. Its quotes may be escaped, as in a notebook, and it may have a prefix such as b or []byte(.
func (s *scanner) quotedValue(at int) (value, bool) {
	if !quote.has(s.at(at)) {
		at = s.skipStringPrefix(at)
	}
	start := s.skipQuote(at)
	if start == at {
		return value{}, false
	}
	mark, escaped := s.text[start-1], start-at == 2
	if s.at(start) == mark && s.at(start+1) == mark {
		start += 2
	}
	for end := start; end < min(len(s.text), start+maxValue) && !lineEnd.has(s.text[end]); end++ {
		switch {
		case escaped && s.text[end] == '\\' && s.at(end+1) == mark, s.text[end] == mark:
			// In `"password: " + x + "…"` the first quote closes a string, and what is between the two is code.
			after := s.skipQuote(end)
			isPart := s.at(s.skip(after, blank, 1)) == '+' || s.at(start) == '+' && s.at(end-1) == '+'
			return value{Start: start, End: end, unsure: isPart}, !alnum.has(s.at(after))
		case s.text[end] == '\\':
			end++
		}
	}
	return value{}, false
}

func (s *scanner) skipStringPrefix(at int) int {
	if s.at(at) == '[' && quote.has(s.at(at+1)) {
		return at + 1
	}
	if end := s.skip(at, letter, 2); quote.has(s.at(end)) && wordList("b r u f L N br rb").has(string(s.text[at:end])) {
		return end
	}
	if s.at(at) == '@' {
		return at + 1
	}
	for _, wrapper := range [...]string{"String::from(", "Field(default=", "Field(", "ConvertTo-SecureString -String ", "ConvertTo-SecureString "} {
		if s.has(at, wrapper) {
			return at + len(wrapper)
		}
	}
	open := s.skip(at, word|dot, 24)
	if s.has(at, "[]byte(") {
		open = at + len("[]byte")
	}
	if s.at(open) == '(' && quote.has(s.at(open+1)) &&
		wordList("[]byte Buffer.from SecretStr Secret Some aws.String String bytes.fromhex").has(string(s.text[at:open])) {
		return open + 1
	}
	return at
}
