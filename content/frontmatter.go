package content

import (
	"bytes"
	"fmt"
	"strings"

	"jiro/internal/source"
)

// maxFrontmatter bounds the size of the frontmatter, whose parsers are slow on some shapes.
const maxFrontmatter = 128 << 10

// Format is the language that frontmatter is written in.
type Format string

// The formats.
const (
	YAML Format = "YAML"
	TOML Format = "TOML"
	JSON Format = "JSON"
	// JavaScript is an object or variables, as Eleventy allows.
	JavaScript Format = "JavaScript"
	// Header is lines of "Key: value" with no delimiters.
	Header Format = "header"
)

// Frontmatter is the data at the head of a post.
type Frontmatter struct {
	// Format is empty if the post has none.
	Format Format
	// Span runs from the opening delimiter to the end of the closing one's line.
	Span Span
	// Fields holds the keys at any depth of tables, in order.
	Fields []Field
	// Fault is set if it can't be read. There are then no fields.
	Fault *Fault
}

// Fault is a mistake in the frontmatter's syntax.
type Fault struct {
	Span    Span
	Message string
	Hint    string
}

// Field is one key and its value.
type Field struct {
	// Key is as written, after those of the tables that hold it: "seo.description".
	Key     string
	KeySpan Span
	Kind    ValueKind
	// Text is a scalar's value, with quotes and escapes resolved.
	Text string
	// Span is the value as written, or the key where the value is absent or takes several lines.
	Span Span

	// exported is set for a property of an object in JavaScript, which is read but never edited.
	exported bool
}

// ValueKind is the sort of a field's value.
type ValueKind uint8

// The kinds of value.
const (
	Null ValueKind = iota
	Scalar
	Compound // a list, a table, or an expression
)

// Empty reports whether the field has no value to speak of.
func (f *Field) Empty() bool { return f.Kind != Compound && strings.TrimSpace(f.Text) == "" }

// Is reports whether the field has one of the keys, whatever the case, underscores and hyphens.
func (f *Field) Is(keys ...string) bool {
	for _, key := range keys {
		if sameKey(f.Key, key) {
			return true
		}
	}
	return false
}

// foldKey appends a key in lower case, without its underscores and hyphens.
func foldKey(folded []byte, key string) []byte {
	for _, c := range []byte(key) {
		if isLetter(c) {
			folded = append(folded, c|0x20)
		} else if c != '_' && c != '-' {
			folded = append(folded, c)
		}
	}
	return folded
}

func sameKey(a, b string) bool {
	if a != "" && b != "" && a[0] != b[0] && a[0] >= 'a' && b[0] >= 'a' { // most keys differ in their first letter
		return false
	}
	return bytes.Equal(foldKey(make([]byte, 0, 32), a), foldKey(make([]byte, 0, 32), b))
}

// Find returns the field for the first of the keys that has a value, else the first that is there at all, else nil.
func (f *Frontmatter) Find(keys ...string) *Field {
	var empty *Field
	for _, key := range keys {
		for i := range f.Fields {
			if field := &f.Fields[i]; sameKey(field.Key, key) {
				if !field.Empty() {
					return field
				} else if empty == nil {
					empty = field
				}
			}
		}
	}
	return empty
}

// Draft reports whether the post says that it is not published yet.
func (f *Frontmatter) Draft() bool {
	says := func(field *Field, words ...string) bool {
		for _, word := range words {
			if field != nil && strings.EqualFold(field.Text, word) {
				return true
			}
		}
		return false
	}
	return says(f.Find("draft", "isDraft"), "true", "yes", "on", "1") || says(f.Find("published", "publish"), "false", "no", "off") ||
		says(f.Find("status"), "draft")
}

const byteOrderMark = "\uFEFF"

// ReadFrontmatter reads the frontmatter that text starts with, perhaps after a byte-order mark and blank lines.
func ReadFrontmatter(text []byte) Frontmatter {
	text = source.MendLineEnds(text)
	start := len(text) - len(bytes.TrimLeft(bytes.TrimPrefix(text, []byte(byteOrderMark)), " \t\r\n"))
	opener := Span{Start: start, End: lineEnd(text, start)}
	format, closer := formatOf(text, opener)
	f, data := Frontmatter{Format: format}, Span{Start: opener.End}
	if format == "" {
		if fault := misspeltOpener(text, opener); fault.Fault != nil {
			return fault
		}
		if !isBareYAML(text, start) {
			return readHeader(text, start)
		}
		f.Format, closer, data.Start = YAML, "---", start
	}
	if closer == "" {
		f.readJSON(text, start)
		return f
	}
	nearly := 0 // the first line that may be a mistyped closer
	for at := opener.End; at < len(text) && f.Span.End == 0; at = lineEnd(text, at) {
		line := bytes.TrimRight(text[at:lineEnd(text, at)], " \t\r\n")
		if string(line) == closer || closer == "---" && string(line) == "..." {
			data.End, f.Span = at, Span{Start: start, End: lineEnd(text, at)}
		} else if nearly == 0 && meantDelimiter(line) == closer && (f.Format == YAML || closer == "+++") {
			nearly = at
		}
	}
	switch {
	case f.Span.End == 0 && !startsWithKey(text[data.Start:]):
		return Frontmatter{} // a thematic break
	case f.Span.End == 0:
		f.Span = Span{Start: start, End: blankLineAfter(text, start)}
		f.Fault = &Fault{Span: lineAt(text, start), Message: "the frontmatter is never closed", Hint: "end it with a line that has only " + closer}
	case data.Len() > maxFrontmatter:
		f.Fault = &Fault{
			Span: lineAt(text, start), Message: fmt.Sprintf("the frontmatter is larger than the limit of %d KB", maxFrontmatter>>10),
			Hint: "move its data to a file of its own",
		}
	case format == TOML:
		f.readTOML(text, data)
	case format == JavaScript:
		f.readScript(text, data)
	case format == JSON:
		span := f.Span
		f.readJSON(text[:data.End], data.Start)
		f.Span = span
	default:
		f.readYAML(text, data)
	}
	if f.Fault == nil {
		return f
	}
	if f.Fields = nil; nearly > 0 && startsWithKey(text[data.Start:]) { // only now, since such a line may also be part of a string
		f.Span, f.Fault = Span{Start: start, End: lineEnd(text, nearly)}, misspelt(text, nearly, "closes", closer)
	}
	return f
}

// lineAt returns the line that holds an offset, without the white space around it unless it has nothing else.
func lineAt(text []byte, at int) Span {
	at = max(0, min(at, len(text)-1))
	start, end := lineStart(text, at), lineEnd(text, at)
	if trimmed := len(bytes.TrimRight(text[start:end], " \t\r\n")); trimmed > 0 {
		return Span{Start: skipBlanks(text, start), End: start + trimmed}
	}
	return Span{Start: start, End: end}
}

// nest joins a table's key and one of its own.
func nest(table, key string) string {
	if table == "" {
		return key
	}
	return table + "." + key
}

// maxTables is how deep in tables fields are still listed.
const maxTables = 4
