package content

import (
	"bytes"
	"slices"
	"strings"
)

// MDX holds JavaScript. Only its brackets matter here, so this file knows just what can hide one: strings, comments
// and regular expressions.

// expression reads a balanced {...}.
func (s scanner) expression(start int) int {
	depth := 0
	for at := start; at < len(s.text); at = s.scriptToken(at) {
		switch s.text[at] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	s.spend(len(s.text) - start)
	return 0
}

// scriptToken returns the end of the string or comment at an offset, or else of its byte.
// A quote may be an apostrophe in JSX's text, so one that follows a letter, or that its line does not close, is only a byte.
func (s scanner) scriptToken(at int) int {
	switch c, rest := s.text[at], s.text[at:]; {
	case c == '\\':
		return at + 2
	case c == '`', (c == '"' || c == '\'') && !isWord(byteAt(s.text, at-1)):
		end := at + 1
		for ; end < len(s.text) && (c == '`' || s.text[end] != '\n'); end++ {
			switch s.text[end] {
			case c:
				return end + 1
			case '\\':
				end++
			}
		}
		s.spend(end - at)
	case hasPrefix(rest, "/*") && !isWord(byteAt(s.text, at-1)):
		return max(at+1, s.past(at+2, "*/"))
	case hasPrefix(rest, "//") && byteAt(s.text, at-1) != ':':
		return max(at+1, lineEnd(s.text, at)-1)
	case c == '/':
		return s.regularExpression(at)
	}
	return at + 1
}

// regularExpression returns the end of a /literal/, or else of its first slash. Only an operator comes before one.
func (s scanner) regularExpression(start int) int {
	const longest = 200
	before := bytes.TrimRight(s.text[:start], " ")
	if strings.IndexByte("(,=:[!&|?{", byteAt(before, len(before)-1)) < 0 || strings.IndexByte("/>", byteAt(s.text, start+1)) >= 0 {
		return start + 1
	}
	for at := start + 1; at < min(len(s.text), start+longest) && s.text[at] != '\n' && !hasPrefix(s.text[at:], "</"); at++ {
		switch s.text[at] {
		case '/':
			return at + 1
		case '\\':
			at++
		}
	}
	return start + 1
}

// module reads a run of imports and exports. It ends at the first blank line that is in no bracket.
func (s scanner) module(line Span) int {
	rest := line.Of(s.text)
	if !hasPrefix(rest, "import ") && !hasPrefix(rest, "export ") {
		return 0
	}
	head := string(s.text[line.Start:min(blankLineAfter(s.text, line.Start), line.Start+2000)])
	if !isImport(head) && !isExport(head) {
		return 0
	}
	at := line.Start
	for depth := 0; ; at = s.scriptToken(at) {
		if at >= len(s.text) {
			if depth <= 0 {
				at = len(s.text)
				break
			}
			s.spend(at - line.Start)
			return blankLineAfter(s.text, line.Start)
		}
		if depth += nesting(s.text[at]); s.text[at] == '\n' && depth <= 0 && endsLine(s.text, at+1) {
			at++
			break
		}
	}
	code := s.text[line.Start:at]
	s.jsx = true
	s.Includes = s.Includes || bytes.Contains(code, []byte(".md"))
	s.document.scanner(s.quoteDepth, at).exportedFields(line.Start)
	return at
}

// isImport tells `import X from "x"` from a sentence that starts with the word.
func isImport(code string) bool {
	rest, is := strings.CutPrefix(code, "import ")
	quote := strings.IndexAny(rest, `"'`)
	if !is || quote < 0 {
		return false
	}
	names, from := strings.CutSuffix(strings.TrimSpace(rest[:quote]), "from")
	if quote == 0 {
		return strings.ContainsAny(strings.Fields(rest)[0], "./")
	}
	return from && (strings.ContainsAny(names, "{*") || len(strings.Fields(names)) == 1)
}

func isExport(code string) bool {
	words := strings.Fields(code)
	if len(words) < 3 || words[0] != "export" {
		return false
	}
	keywords := []string{"const", "let", "var", "function", "async", "class", "default"}
	return words[1][0] == '{' || words[1] == "*" || slices.Contains(keywords, words[1]) && (len(words) == 3 || strings.ContainsAny(code, "={("))
}

// exportedFields reads `export const metadata = {...}`, which stands for frontmatter in Next.js and its like.
func (s scanner) exportedFields(at int) {
	for _, name := range []string{"metadata", "meta", "frontmatter", "article", "post"} {
		opener := "export const " + name + " ="
		i := bytes.Index(s.text[at:], []byte(opener))
		if i < 0 {
			continue
		}
		brace := bytes.IndexByte(s.text[at+i:], '{')
		if brace < 0 {
			continue
		}
		if end := s.expression(at + i + brace); end > 0 {
			s.document.scanner(s.quoteDepth, end).objectFields(at + i + brace)
		}
	}
}

// readScript reads frontmatter in JavaScript. What it can't follow is no fault, since only running it would tell.
func (f *Frontmatter) readScript(text []byte, data Span) {
	d := &document{Post: new(Post), src: text[:data.End], searched: map[string]Span{}}
	if err := refusable(func() { d.scanner(0, data.End).scriptFields(data.Start) }); err != nil {
		f.Fault = &Fault{Span: lineAt(text, f.Span.Start), Message: err.Error(), Hint: "close the strings and comments in the frontmatter"}
	}
	f.Fields = d.Frontmatter.Fields
}

// scriptFields adds the properties of an object, or else the variables that are declared, whose values are unknown.
func (s scanner) scriptFields(at int) {
	if byteAt(s.text, s.skipSpace(at)) == '{' {
		s.objectFields(at)
		return
	}
	for ; at < len(s.text); at = lineEnd(s.text, at) {
		if rest := s.text[at:]; hasPrefix(rest, "const ") || hasPrefix(rest, "let ") || hasPrefix(rest, "var ") {
			key := Span{Start: at + bytes.IndexByte(rest, ' ') + 1}
			key.End = nameEnd(s.text, key.Start)
			s.Frontmatter.Fields = append(s.Frontmatter.Fields, Field{Key: string(key.Of(s.text)), KeySpan: key, Span: key, Kind: Compound})
		}
	}
}

// objectFields adds an object's own properties to the frontmatter. One that is not a plain string is there, but unknown.
func (s scanner) objectFields(at int) {
	for depth := 0; at < len(s.text); at = s.scriptToken(at) {
		if depth += nesting(s.text[at]); depth != 1 || s.text[at] != '{' && s.text[at] != ',' {
			continue
		}
		key := Span{Start: s.skipSpace(at + 1)}
		key.Start += runOf(s.text[key.Start:], '"')
		for key.End = key.Start; isWord(byteAt(s.text, key.End)); {
			key.End++
		}
		field := Field{Key: string(key.Of(s.text)), KeySpan: key, Span: key, Kind: Compound, exported: true}
		if colon := key.End + runOf(s.text[key.End:], '"'); byteAt(s.text, colon) == ':' {
			if start := s.skipSpace(colon + 1); isQuote(byteAt(s.text, start)) {
				if end := s.scriptToken(start); end > start+1 && byteAt(s.text, s.skipSpace(end)) != '+' {
					field.Kind, field.Span, field.Text = Scalar, Span{Start: start, End: end}, string(s.text[start+1:end-1])
				}
			}
		}
		s.countParts(1)
		s.Frontmatter.Fields = append(s.Frontmatter.Fields, field)
	}
}

// nesting returns 1 for a bracket that opens, and -1 for one that closes.
func nesting(c byte) int {
	switch c {
	case '{', '[', '(':
		return 1
	case '}', ']', ')':
		return -1
	default:
		return 0
	}
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }
