package secret

import (
	"bytes"
	"strings"

	"jiro/internal/source"
)

// This file reads the values that XML, JSON and YAML set apart from their names.

// elementText reads the text of an XML element.
func (s *scanner) elementText(at int) (value, bool) {
	at = s.skip(at, space, 80)
	closer := "</"
	if s.has(at, "<![CDATA[") {
		at, closer = at+len("<![CDATA["), "]]>"
	}
	rest := s.text[min(at, len(s.text)):min(len(s.text), at+1024)]
	n := bytes.IndexByte(rest, closer[0])
	if n < 0 || !s.has(at+n, closer) {
		return value{}, false
	}
	return value{Start: at, End: s.skipBack(at+n, space, n)}, true
}

// siblingText reads the element after one that holds a name, as in a property list or Hadoop's settings.
func (s *scanner) siblingText(at int) (value, bool) {
	for _, tags := range [...][2]string{{"</key>", "<string>"}, {"</name>", "<value>"}, {"</key>", "<value>"}, {"</param-name>", "<param-value>"}} {
		if next := s.skip(at+len(tags[0]), space, 80); s.has(at, tags[0]) && s.has(next, tags[1]) {
			return s.elementText(next + len(tags[1]))
		}
	}
	return value{}, false
}

// pairedValue reads the value where name and value are two fields: key="Password" value="…", or a Kubernetes env entry.
func (s *scanner) pairedValue(name source.Span, at int) (value, bool) {
	label := s.skipBack(name.Start, blank|quote|equals, 6)
	if s.at(label-1) == ':' {
		label = s.skipBack(label-1, quote, 1)
	}
	if last := s.at(label-1) | 0x20; last != 'e' && last != 'y' { // spares most words of prose the look-up
		return value{}, false
	}
	labelStart := s.skipBack(label, letter, 20)
	if !wordList("name key").ends(string(bytes.ToLower(s.text[labelStart:label]))) {
		return value{}, false
	}
	if v, found := s.valueField(s.skip(at, comma|space, 80)); found {
		return v, true
	}
	if tag, _, found := bytes.Cut(s.text[at:min(len(s.text), at+80)], []byte(">")); found {
		if next := s.skip(at+len(tag)+1, space, 80); s.has(next, "<value>") {
			return s.elementText(next + len("<value>"))
		}
	}
	// XML's attributes come in any order.
	lead := s.lead(labelStart, 200)
	if i := bytes.LastIndex(lead, []byte(" value=")); i >= 0 && !bytes.ContainsAny(lead[i:], "<>") {
		return s.quotedValue(labelStart - len(lead) + i + len(" value="))
	}
	return value{}, false
}

// valueField reads a field at an offset if it is named "value", "ParameterValue" or the like.
func (s *scanner) valueField(at int) (value, bool) {
	start := s.skipQuote(at)
	if s.has(start, "android:") {
		start += len("android:")
	}
	end := s.skip(start, letter, 20)
	if end == start || !wordList("value parametervalue defaultvalue").has(string(bytes.ToLower(s.text[start:end]))) {
		return value{}, false
	}
	end, found := s.skipOperator(s.skip(s.skipQuote(end), blank, 20))
	if !found {
		return value{}, false
	}
	return s.readValue(s.skip(end, blank, 20), inLine)
}

// skipYAMLProperty passes an anchor or a standard tag before a value: &name or !!str.
func (s *scanner) skipYAMLProperty(at int) int {
	if s.is(code) || s.at(at) != '&' && !s.has(at, "!!str ") {
		return at
	}
	end := s.skip(at+2, word|dash, 40)
	if next := s.skip(end, blank, 8); next > end && s.at(next) != '#' {
		return next
	}
	return at
}

// valueBelow reads a YAML value that is alone on the line below its name, perhaps as the first of a list.
func (s *scanner) valueBelow(name source.Span, at int) (value, bool) {
	if !s.is(settings) || s.at(at-1) != ' ' && !s.has(at, "- ") {
		return value{}, false
	}
	listed := s.has(at, "- ")
	if listed {
		at += len("- ")
	}
	v, found := s.readValue(at, inLine)
	// A list under "secrets" names them, so only a random item counts.
	v.unsure = v.unsure || listed
	return v, found && s.startsLine(name.Start) && lineEnd.has(s.at(s.skipQuote(v.End))) && !strings.Contains(string(v.Of(s.text)), ":")
}
