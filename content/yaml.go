package content

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// yamlReader turns the library's nodes, which know their line and column, into fields, which know their offsets.
type yamlReader struct {
	*Frontmatter
	text  []byte // up to the end of the YAML
	lines []int  // where each starts
	// line, column and at are the last position that was looked up, so that a long line is walked only once.
	line, column, at int
}

func (f *Frontmatter) readYAML(text []byte, data Span) {
	r := yamlReader{Frontmatter: f, text: text[:data.End], lines: yamlLines(text, data)}
	var document yaml.Node
	err := yaml.Unmarshal(data.Of(text), &document)
	if err != nil {
		r.text = maskNewerYAML(r.text, data)
		err = yaml.Unmarshal(data.Of(r.text), &document)
	}
	if err != nil {
		r.syntaxFault(err)
		return
	}
	if len(document.Content) == 0 {
		return
	}
	switch root := document.Content[0]; {
	case root.Kind == yaml.MappingNode:
		f.Fields = make([]Field, 0, len(root.Content)/2)
		r.mapping(root, "", 0)
	case root.Tag != "!!null":
		f.Fault = &Fault{
			Span: lineAt(text, r.offset(root.Line, 1)), Message: "the frontmatter is not a list of keys and values",
			Hint: "write each as key: value, with a space after the colon",
		}
	}
}

// maskNewerYAML returns a copy without what YAML 1.2 and most engines accept, but the library does not: JSON's escapes
// \/ and \ud83d, and a "?" within a word of a list in brackets, as in a URL. Offsets stay as they are.
func maskNewerYAML(text []byte, data Span) []byte {
	text = bytes.Clone(text)
	for at := data.Start; at < data.End; at++ {
		switch rest := text[at:data.End]; {
		case hasPrefix(rest, `\\`):
			at++
		case hasPrefix(rest, `\/`), rest[0] == '?' && at > 0 && !isSpace(text[at-1]):
			rest[0] = '/'
		case hasPrefix(rest, `\ud`), hasPrefix(rest, `\uD`):
			rest[2] = 'e'
		}
	}
	return text
}

// yamlLines returns where each line starts. YAML counts more line ends than Markdown does.
func yamlLines(text []byte, data Span) []int {
	lines := append(make([]int, 0, 16), data.Start)
	for at := data.Start; at < data.End; at++ {
		switch rest := text[at:data.End]; {
		case rest[0] == '\n', rest[0] == '\r' && byteAt(rest, 1) != '\n':
			lines = append(lines, at+1)
		case rest[0] < utf8.RuneSelf:
		case hasPrefix(rest, "\u0085"):
			lines = append(lines, at+2)
		case hasPrefix(rest, "\u2028"), hasPrefix(rest, "\u2029"):
			lines = append(lines, at+3)
		}
	}
	return lines
}

func (r *yamlReader) offset(line, column int) int {
	if line != r.line || column < r.column {
		r.line, r.column, r.at = line, 1, r.lines[max(0, min(line, len(r.lines))-1)]
	}
	for ; r.column < column && r.at < len(r.text); r.column++ {
		_, size := utf8.DecodeRune(r.text[r.at:])
		r.at += size
	}
	return r.at
}

func (r *yamlReader) mapping(node *yaml.Node, table string, depth int) {
	seen := map[string]bool{}
	for i := 0; i+1 < len(node.Content); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		if key.Kind != yaml.ScalarNode {
			continue
		}
		field := Field{Key: nest(table, key.Value), KeySpan: r.written(key), Kind: Compound}
		if field.KeySpan.Len() == 0 {
			field.KeySpan = lineAt(r.text, field.KeySpan.Start)
		}
		if seen[key.Value] && key.Value != "<<" && r.Fault == nil {
			r.Fault = &Fault{Span: field.KeySpan, Message: fmt.Sprintf("the key %q is set twice", key.Value), Hint: "keep one of the two"}
		}
		seen[key.Value] = true
		field.Span = field.KeySpan
		if span := r.written(value); span.Len() > 0 {
			field.Span = span
		}
		aliased := value.Kind == yaml.AliasNode
		if aliased {
			value = value.Alias
		}
		switch {
		case value.Tag == "!!null", value.Kind != yaml.ScalarNode && len(value.Content) == 0:
			field.Kind = Null
		case value.Kind == yaml.ScalarNode:
			field.Kind, field.Text = Scalar, value.Value
		}
		r.Fields = append(r.Fields, field)
		if value.Kind == yaml.MappingNode && depth < maxTables && (!aliased || len(r.Fields) < 1000) {
			if key.Value == "<<" {
				field.Key = table
			}
			r.mapping(value, field.Key, depth+1)
		}
	}
}

// written returns the span of a scalar that is plain and on one line, or quoted. For any other node it is empty.
func (r *yamlReader) written(node *yaml.Node) Span {
	start := r.offset(node.Line, node.Column)
	rest := r.text[start:]
	switch {
	case node.Kind != yaml.ScalarNode:
	case node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 && isQuote(byteAt(rest, 0)):
		for i := 1; i < len(rest); i++ {
			if rest[0] == '"' && rest[i] == '\\' || rest[0] == '\'' && hasPrefix(rest[i:], "''") {
				i++
			} else if rest[i] == rest[0] {
				return Span{Start: start, End: start + i + 1}
			}
		}
	case node.Style == 0 && hasPrefix(rest, node.Value):
		return Span{Start: start, End: start + len(node.Value)}
	}
	return Span{Start: start, End: start}
}

// syntaxFault words the library's error, which is only text, and puts it on its line.
func (r *yamlReader) syntaxFault(err error) {
	message, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if rest, found := strings.CutPrefix(message, "line "); found {
		var number string
		number, message, _ = strings.Cut(rest, ": ")
		line, _ = strconv.Atoi(number)
	}
	line = r.faultyLine(line)
	span := lineAt(r.text, r.offset(line, 1))
	hint := "check the quotes, brackets and indentation on this line and the one above"
	switch text := r.text[r.offset(line, 1):max(r.offset(line, 1), span.End)]; {
	case hasPrefix(bytes.TrimLeft(text, " "), "\t"):
		hint = "indent with spaces: YAML allows no tab there"
	case bytes.Contains(text, []byte(":\u00a0")), hasPrefix(bytes.TrimLeft(text, " "), "\u00a0"):
		hint = "type a plain space: the one after the colon or before the key is a no-break space"
	case strings.HasPrefix(message, "mapping values"):
		hint = "put the value in quotes: in YAML, a colon and a space start another key"
	case strings.Contains(message, "cannot start any token"), strings.Contains(message, "anchor"), strings.Contains(message, "alphabetic"):
		hint = "put the value in quotes: YAML gives its first character a meaning"
	case strings.Contains(message, "UTF-8"):
		hint = "save the file as UTF-8"
	}
	r.Fault = &Fault{Span: span, Message: "the frontmatter is not valid YAML: " + message, Hint: hint}
}

// faultyLine returns the line after the longest head of the YAML that can be read. The library names the line
// on which the enclosing block began, or one before the right one, so its answer serves only for very long frontmatter.
func (r *yamlReader) faultyLine(named int) int {
	const searched = 8 << 10
	if len(r.text)-r.lines[0] > searched || len(r.lines) > 200 {
		return named
	}
	for line := len(r.lines) - 1; line > 1; line-- {
		if yaml.Unmarshal(r.text[r.lines[0]:r.lines[line-1]], new(yaml.Node)) == nil {
			return line
		}
	}
	return 1
}
