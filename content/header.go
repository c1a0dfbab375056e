package content

import (
	"bytes"
	"strings"
)

// readHeader reads frontmatter that has no delimiters, as Pelican writes it: "Key: value" lines up to a blank one.
// They must give a title, or they are taken for text.
func readHeader(text []byte, start int) Frontmatter {
	f := Frontmatter{Format: Header, Span: Span{Start: start, End: start}}
	for at := start; at < len(text) && !endsLine(text, at) && at-start < maxFrontmatter; at = f.Span.End {
		line := lineAt(text, at)
		f.Span.End = lineEnd(text, at)
		if line.Start > at && len(f.Fields) > 0 { // an indented line goes on with the value
			last := &f.Fields[len(f.Fields)-1]
			if last.Span = last.KeySpan; len(last.Text) < maxLabel {
				last.Kind, last.Text = Scalar, strings.TrimSpace(last.Text+" "+string(line.Of(text)))
			}
			continue
		}
		key, _, found := bytes.Cut(line.Of(text), []byte(":"))
		if !found || !startsWithKey(line.Of(text)) || bytes.ContainsAny(key, " =") {
			return Frontmatter{}
		}
		field := Field{Key: string(key), KeySpan: Span{Start: line.Start, End: line.Start + len(key)}}
		field.Span = field.KeySpan
		if value := (Span{Start: skipBlanks(text, field.KeySpan.End+1), End: line.End}); value.Len() > 0 {
			field.Kind, field.Span, field.Text = Scalar, value, string(value.Of(text))
		}
		f.Fields = append(f.Fields, field)
	}
	if len(f.Fields) < 2 || f.Find("title") == nil {
		return Frontmatter{}
	}
	return f
}
