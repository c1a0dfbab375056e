package content

import (
	"bytes"
	"fmt"
)

// formatOf tells the format from the first line. Bare JSON has no closing delimiter.
func formatOf(text []byte, opener Span) (format Format, closer string) {
	switch line := bytes.TrimSpace(opener.Of(text)); string(line) {
	case "---", "---yaml", "---yml":
		return YAML, "---"
	case "+++":
		return TOML, "+++"
	case "---toml":
		return TOML, "---"
	case "---json":
		return JSON, "---"
	case ";;;":
		return JSON, ";;;"
	case "---js", "---javascript":
		return JavaScript, "---"
	default:
		// Unlike an expression in MDX, it starts with a quoted key.
		if hasPrefix(line, "{") {
			key, _, found := bytes.Cut(bytes.TrimSpace(text[opener.Start+1:min(len(text), opener.Start+200)]), []byte(":"))
			if key = bytes.TrimSpace(key); found && hasPrefix(key, `"`) && bytes.IndexByte(key[1:], '"') == len(key)-2 {
				return JSON, ""
			}
		}
		return "", ""
	}
}

// isBareYAML reports whether text starts with YAML that has only a closing "---", as Hexo allows.
// It needs a title and another key, or it is taken for an underlined heading.
func isBareYAML(text []byte, start int) bool {
	if !startsWithKey(text[start:]) {
		return false
	}
	keys, titled := 0, false
	for line := range bytes.Lines(text[start:min(blankLineAfter(text, start), start+maxFrontmatter)]) {
		if meantDelimiter(bytes.TrimSpace(line)) == "---" {
			return titled && keys > 1
		}
		if startsWithKey(line) {
			keys, titled = keys+1, titled || hasPrefix(line, "title:")
		}
	}
	return false
}

// startsWithKey reports whether text starts like "title:" or "title =".
func startsWithKey(text []byte) bool {
	text = bytes.TrimLeft(text, " \t\r\n")
	at := 0
	for at < len(text) && (isWord(text[at]) || text[at] == '-') {
		at++
	}
	next := byteAt(text, skipBlanks(text, at))
	return at > 0 && (next == ':' || next == '=')
}

// meantDelimiter returns the delimiter that a line stands for: one of any length, or dashes that an editor has joined.
func meantDelimiter(line []byte) string {
	switch {
	case len(line) < 2:
		return ""
	case len(bytes.TrimLeft(line, "-–—")) == 0:
		return "---"
	case runOf(line, '+') == len(line):
		return "+++"
	default:
		return ""
	}
}

// misspeltOpener returns faulty frontmatter if keys follow a first line that is nearly a delimiter, and a like line ends them.
func misspeltOpener(text []byte, opener Span) Frontmatter {
	meant := meantDelimiter(bytes.TrimSpace(opener.Of(text)))
	if meant == "" || !startsWithKey(text[opener.End:lineEnd(text, opener.End)]) {
		return Frontmatter{}
	}
	format, _ := formatOf([]byte(meant), Span{End: len(meant)})
	for at := opener.End; at < min(len(text), maxFrontmatter); at = lineEnd(text, at) {
		if meantDelimiter(lineAt(text, at).Of(text)) == meant {
			return Frontmatter{Format: format, Span: Span{Start: opener.Start, End: lineEnd(text, at)}, Fault: misspelt(text, opener.Start, "opens", meant)}
		}
	}
	return Frontmatter{}
}

func misspelt(text []byte, at int, does, meant string) *Fault {
	line := lineAt(text, at)
	return &Fault{
		Span: line, Message: fmt.Sprintf("the frontmatter %s with %.12s, which most engines don't take for %s", does, line.Of(text), meant),
		Hint: "write exactly " + meant + " on the lines above and below it",
	}
}
