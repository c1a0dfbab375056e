package secret

import (
	"bytes"
	"strings"

	"jiro/internal/source"
)

const (
	maxName  = 80
	nameByte = word | dash | dot | nonASCII
)

// readAssignment reads the name around an anchor, and the value that it is given, if any.
func (s *scanner) readAssignment(anchor source.Span) {
	if !nameByte.has(s.at(anchor.End - 1)) { // "pw" is too short for an anchor without the byte after it
		anchor.End--
	}
	if anchor.End <= s.nameEnd {
		return
	}
	name := source.Span{End: s.skip(anchor.End, nameByte, maxName)}
	s.nameEnd = name.End
	// Most anchors are in code that assigns no literal, so this is settled before the name is read.
	switch s.at(name.End) {
	case '"', '\'', '`', '\\', ' ', '\t', '=', ':', '>', '<', '(', '{', '[', ']', '?', ',', '\n', '\r':
	default:
		return
	}
	name.Start = s.skipBack(anchor.Start, nameByte, maxName)
	if s.at(name.Start-1) == '\\' && name.Start < anchor.Start { // the n of \n
		name.Start++
	}
	v, found := s.valueOf(name)
	if !found || v.Len() < minPassword {
		return
	}
	text := string(name.Of(s.text))
	r := roleOf(text)
	if r == vagueRole && isVariableName(text[strings.LastIndexByte(text, '.')+1:]) {
		r = tokenRole // MAILGUN_KEY
	}
	if value := string(v.Of(s.text)); r == vagueRole && len(text) > len("_key") && len(value) >= 24 && alnum.covers(value) && isScrambled(value) {
		r = tokenRole // weatherKey, with a value that is neither a digest nor base64
	}
	if r != noRole && !s.isReference(name) {
		s.judge(v, r, r.kind(), ByName)
	}
}

// isVariableName reports whether a name has the style of an environment variable with an owner.
func isVariableName(name string) bool {
	return (upper | digit | underscore).covers(name) && strings.Contains(strings.Trim(name, "_"), "_")
}

// isReference reports whether the name is part of a path or of a longer value, as in "arn:aws:…:secret:db-1aB2c3".
func (s *scanner) isReference(name source.Span) bool {
	if s.has(name.Start-len(`name="`), `name="_token"`) {
		return true // a form's guard against forgery
	}
	if s.has(name.Start-len("checksum/"), "checksum/") || s.has(name.Start-len("alt=media&"), "alt=media&") {
		return true // Helm's digest of a Secret, and the public link to a file in Firebase
	}
	if s.at(name.End) != ':' || !alnum.has(s.at(name.End+1)) {
		return false
	}
	return s.at(name.Start-1) == ':' || s.at(name.Start-1) == '/' || s.at(name.Start-1) == '@'
}

// valueOf finds the value that a name is given, in any of the ways that languages and formats have.
func (s *scanner) valueOf(name source.Span) (value, bool) {
	at := s.skipQuote(name.End)
	inSection := s.at(name.Start-1) == ':' && s.at(name.Start-2) != ':' // "Smtp:Password", but not the type "AWS::AppSync::ApiKey"
	quoted := at > name.End && (quote.has(s.at(name.Start-1)) || inSection && s.at(at) == ':')
	if !quoted {
		at = name.End
	}
	if s.at(at) == ']' {
		at++
	}
	if s.at(at) == '>' && !quoted {
		return s.elementText(at + 1)
	}
	if s.has(at, "</") {
		return s.siblingText(at)
	}
	if quoted {
		if v, found := s.valueOfQuoted(name, at); found {
			return v, true
		}
	}
	if s.at(at) == '{' && !quoted { // C++
		return s.inBraces(at)
	}
	if s.at(at) == '(' && !quoted {
		return s.soleArgument(name, at+1)
	}
	next := s.skip(at, blank, 80)
	if end, found := s.skipOperator(next); found {
		if s.at(name.End) == '=' && !s.is(code) && (s.at(name.Start-1) == ';' || isVariableName(string(name.Of(s.text)))) {
			end = next + 1 // a second = is the value's
		}
		return s.valueAfter(name, next, end)
	}
	if v, found := s.pairedValue(name, at); found {
		return v, true
	}
	if quoted {
		return value{}, false
	}
	if v, found := s.fallback(next); found {
		return v, true
	}
	if end, found := s.skipType(next); found {
		if v, found := s.quotedValue(s.skip(end, space, 80)); found {
			return v, true
		}
	}
	if next > at && s.takesValueAfterSpace(name, next) {
		return s.readValue(next, inCommand)
	}
	return value{}, false
}

func (s *scanner) skipQuote(at int) int {
	if s.at(at) == '\\' && quote.has(s.at(at+1)) {
		return at + 2
	}
	if quote.has(s.at(at)) {
		return at + 1
	}
	return at
}

// skipOperator passes a sign of assignment or of equality.
func (s *scanner) skipOperator(at int) (int, bool) {
	switch s.at(at) {
	case '=', ':', '?', '<', '|', '!':
	default:
		return at, false
	}
	for _, operator := range [...]string{"===", "!==", "||=", "==", "!=", ":=", "=>", "?=", "<-", "=", ":"} {
		if s.has(at, operator) {
			return at + len(operator), !s.has(at, "::")
		}
	}
	return at, false
}

// skipType passes a type and the = after it: `string =`, `[32] =`, `&'static str =`.
func (s *scanner) skipType(at int) (int, bool) {
	for _, accessors := range [...]string{"{ get; set; } ", "{ get; } ", "{ get; init; } "} { // C#
		if s.has(at, accessors) {
			at += len(accessors)
		}
	}
	spaces := 0
	for end := at + 32; at < end; at++ {
		switch b := s.at(at); {
		case b == '=':
			return at + 1, s.at(at-1) == ' ' || s.at(at-1) == ']' // not the next attribute, as in <input password id="…">
		case b == ' ' && spaces < 3:
			spaces++
		case !(word | dot).has(b) && strings.IndexByte("[]&?|<>()", b) < 0 && !s.has(at, "'static"):
			return at, false
		}
	}
	return at, false
}

// valueAfter reads what follows the operator at [from, to).
func (s *scanner) valueAfter(name source.Span, from, to int) (value, bool) {
	colon := to == from+1 && s.at(from) == ':'
	if s.has(name.Start-len("${"), "${") { // ${NAME:-default}, but not ${NAME:?message}
		v, found := s.readValue(s.skip(to, dash, 1), inBraces)
		return v, found && s.at(from) != '?' && s.at(to) != '?' && s.at(to) != '+'
	}
	at := s.skip(to, blank, 80)
	if colon {
		if end, found := s.skipType(at); found {
			return s.quotedValue(s.skip(end, space, 80))
		}
		// In `ok ? "password" : "text"` the colon belongs to the question mark.
		if from > name.End && blank.has(s.at(from-1)) && bytes.Contains(s.lead(name.Start, 60), []byte("? ")) {
			return value{}, false
		}
	}
	if marker := s.skip(at, symbol|dash, 2); colon && marker > at && (s.at(at) == '|' || s.at(at) == '>') && lineEnd.has(s.at(marker)) {
		return s.readValue(s.skip(marker, space, 80), inLine) // a YAML block
	}
	if colon {
		at = s.skipYAMLProperty(at)
	}
	if s.at(at) == '{' {
		if v, found := s.valueField(s.skip(at+1, space, 80)); found {
			return v, true
		}
		if v, found := s.inBraces(at); found { // JSX
			return v, true
		}
	}
	if s.at(at) == '(' && lineEnd.has(s.at(at+1)) {
		at++
	}
	if lineEnd.has(s.at(at)) { // a formatter has moved a long string to the next line
		at = s.skip(at, space, 80)
		v, found := s.quotedValue(at)
		if !found && colon {
			return s.valueBelow(name, at)
		}
		_, isName := s.skipOperator(s.skip(s.skipQuote(v.End), blank, 2))
		return v, found && !isName
	}
	if position := s.placeInTuple(name); position > 0 && !colon {
		return s.argument(at, position)
	}
	if v, found := s.quotedValue(at); found {
		if schemes.has(strings.ToLower(strings.TrimSpace(string(v.Of(s.text))))) { // "Bearer " + "…"
			return s.quotedValue(s.skip(s.skipQuote(v.End), blank|plusSlash, 3))
		}
		return v, true
	}
	if v, found := s.defaultOfLookUp(at); found {
		return v, true
	}
	if to-from > 1 && s.at(from) != ':' && s.at(from) != '?' { // a comparison, or an arrow
		return value{}, false
	}
	return s.bareValue(name, at)
}

// bareValue reads a value with no quotes. What is around the name tells where it ends.
func (s *scanner) bareValue(name source.Span, at int) (value, bool) {
	before, tight := s.at(name.Start-1), s.at(name.End) == '=' && at == name.End+1
	place := inLine
	switch {
	case tight && (before == '?' || before == '&' || before == '#' || s.has(name.Start-len("&amp;"), "&amp;")):
		place = inQuery
	case tight && !s.startsLine(name.Start), before == '\'': // curl -H 'Token: …'
		place = inCommand
	case s.has(name.Start, "pass:") && at == name.End+1: // OpenSSL
		place = inCommand
	}
	v, found := s.readValue(at, place)
	if tight && !s.is(code) && (upper | digit | underscore).covers(string(name.Of(s.text))) {
		v.unsure = false // the words after it are a command, not a sentence: PGPASSWORD=… psql
	}
	return v, found
}

// placeInTuple returns how many names come before this one in `user, password = …`.
func (s *scanner) placeInTuple(name source.Span) int {
	if !s.has(name.Start-2, ", ") || !s.is(code) {
		return 0
	}
	start := s.skipBack(name.Start, word|dot|comma|blank, 80)
	names := string(s.text[start:name.Start])
	// `let user, password = "…"` gives the one value to the last name.
	if !lineEnd.has(s.at(start-1)) || len(strings.Fields(names)) != strings.Count(names, ",") {
		return 0
	}
	return strings.Count(names, ",")
}

// startsLine reports whether only an indent, a list's dash or `export` is before an offset on its line.
func (s *scanner) startsLine(at int) bool {
	at = s.skipBack(at, blank|dash, 80)
	return lineEnd.has(s.at(at-1)) || s.has(at-len("export"), "export")
}

// takesValueAfterSpace reports whether the name is an option, a directive or a keyword whose value follows with no sign.
func (s *scanner) takesValueAfterSpace(name source.Span, next int) bool {
	text := name.Of(s.text)
	if bytes.HasPrefix(text, []byte("--")) || string(text) == "-storepass" || string(text) == "-keypass" {
		return s.at(next) != '-'
	}
	if s.at(name.Start-1) == ':' && s.at(next) == '"' && !alnum.has(s.at(name.Start-2)) {
		return true // Clojure
	}
	previous := s.skipBack(name.Start, blank, 8)
	switch string(s.text[s.skipBack(previous, letter, 10):previous]) {
	case "ENV", "header": // the second is nginx's proxy_set_header
		return previous < name.Start
	case "define", "setenv", "setx", "set", "x", "gx": // the last two are fish's `set -x`
		return previous < name.Start && (len(text) >= 16 || !s.is(prose)) && bytes.ContainsAny(text, "_.")
	}
	if s.at(next) == '\'' && bytes.EqualFold(text, []byte("password")) {
		return true // SQL
	}
	if !s.is(settings) {
		return quote.has(s.at(next)) && s.startsLine(name.Start) && s.is(code) // Gradle's `storePassword "…"`
	}
	end := s.skip(next, visible, 200)
	return lineEnd.has(s.at(end)) && (s.startsLine(name.Start) || bytes.Contains(s.lead(name.Start, 200), []byte("login ")))
}
