package secret

import (
	"bytes"

	"jiro/internal/source"
)

// This file reads the values that code passes to a call, or falls back on.

// inBraces reads the string in {"…"}.
func (s *scanner) inBraces(at int) (value, bool) {
	v, found := s.quotedValue(s.skip(at+1, blank, 1))
	return v, found && s.at(at) == '{' && s.at(s.skip(v.End+1, blank, 1)) == '}'
}

// soleArgument reads the string in setPassword("…") or .apiKey("…").
func (s *scanner) soleArgument(name source.Span, at int) (value, bool) {
	v, found := s.quotedValue(at)
	if !found || s.at(v.End+1) != ')' {
		return v, false
	}
	if s.has(name.Start-len("string "), "string ") { // C++
		return v, true
	}
	call := name.Of(s.text)
	call = call[bytes.LastIndexByte(call, '.')+1:]
	for verb := range pieces(string(call)) {
		// getSecret("db/prod-1") and hashPassword("…") are not given the secret that they name.
		return v, wordList("set Set with With use Use password api secret token access client auth").has(verb)
	}
	return v, false
}

// valueOfQuoted reads the value of a name that is itself a string.
func (s *scanner) valueOfQuoted(name source.Span, at int) (value, bool) {
	switch s.at(at) {
	case ',': // define("DB_PASSWORD", "…"), getenv("TOKEN", "…")
		next := s.skip(at+1, space, 80)
		if s.has(next, "default=") {
			next += len("default=")
		}
		if s.has(name.Start, "--") { // ["--password", "…"], add_argument("--password", default="…")
			return s.quotedValue(next)
		}
		if s.has(name.Start-len(`"String", "`), `"String", "`) && s.has(next, `"\"`) { // Gradle's buildConfigField
			return s.quotedValue(next + 1)
		}
		opener := s.skipBack(name.Start-1, blank, 2)
		if s.at(opener-1) != '(' {
			break
		}
		v, found := s.quotedValue(next)
		v.unsure = !isVariableName(string(name.Of(s.text))) &&
			!wordList("set put add define env").within(string(bytes.ToLower(s.text[s.skipBack(opener-1, word, 24):opener])))
		return v, found && s.at(s.skip(v.End+1, space, 80)) == ')'
	case ')':
		if v, found := s.inBraces(s.skip(at+1, blank, 1)); found { // Ruby's fetch("TOKEN") { "…" }
			return v, true
		}
		return s.fallback(s.skip(at+1, blank, 2))
	case '>': // <string name="api_key">…</string>
		if s.has(name.Start-len(`for="`), "for=") || s.has(name.Start-len(`class="`), "class=") {
			return value{}, false // a label in HTML
		}
		return s.elementText(at + 1)
	}
	if next := s.skip(at, blank, 2); s.at(next) == '{' && s.has(name.Start-len(`variable "`), "variable ") {
		block, _, _ := bytes.Cut(s.text[next:min(len(s.text), next+400)], []byte("}"))
		if i := bytes.Index(block, []byte(" default ")); i >= 0 { // Terraform
			return s.quotedValue(s.skip(next+i+len(" default "), blank|equals, 40))
		}
	}
	return s.fallback(s.skip(at, blank, 2))
}

// defaultOfLookUp reads the last string in `env.A ?? "…"`, `os.getenv("A", "…")` or `flag.String("a", "…", …)`.
func (s *scanner) defaultOfLookUp(at int) (value, bool) {
	end := s.skip(at, word|dot, maxName)
	if s.at(end) == '(' && quote.has(s.at(end+1)) &&
		wordList("env environ.get flag.string getproperty").ends(string(bytes.ToLower(s.text[at:end]))) {
		return s.argument(end+1, 1)
	}
	return s.fallback(s.skip(end, blank, 1))
}

// fallback reads the string in `env.TOKEN || "…"`.
func (s *scanner) fallback(at int) (value, bool) {
	for _, operator := range [...]string{"||", "??", "?:", "or "} {
		if s.has(at, operator) {
			return s.quotedValue(s.skip(at+len(operator), space, 80))
		}
	}
	return value{}, false
}

// argument reads the string at a position in a list, counted from zero: smtp.login(user, "…").
func (s *scanner) argument(at, position int) (value, bool) {
	for depth, limit := 0, at+300; position > 0; at++ {
		if text, found := s.quotedValue(at); found {
			at = s.skipQuote(text.End)
		}
		switch s.at(at) {
		case '(', '{', '[':
			depth++
		case ')', '}', ']':
			depth--
		case ',':
			if depth == 0 {
				position--
			}
		}
		if depth < 0 || at >= limit {
			return value{}, false
		}
	}
	return s.quotedValue(s.skip(at, space, 80))
}
