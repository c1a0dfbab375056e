package content

import (
	"bytes"
	"strings"
)

// syntax is a way to write a tag.
type syntax uint8

const (
	syntaxHTML      syntax = iota // and JSX
	syntaxShortcode               // Hugo's {{< name >}}
	syntaxLiquid                  // {% name %}, which Nunjucks and Markdoc share
	syntaxDirective               // :::name
	syntaxes
)

// tag is an opening or a closing tag in any syntax.
type tag struct {
	element
	span                 Span
	closing, selfClosing bool
	attributes           []attribute
	// spread is set if it has props that can't be seen, as in {...props}.
	spread bool
}

type attribute struct {
	name, value Span
	computed    bool
}

// templateCloser returns what ends the template that text starts with, if it starts with one.
func templateCloser(text []byte) string {
	switch {
	case hasPrefix(text, "{{"):
		return "}}"
	case hasPrefix(text, "{%"):
		return "%}"
	default:
		return ""
	}
}

// readTagHead reads a tag up to the end of its name, which is where its span then ends.
func readTagHead(src []byte, start int) tag {
	t, at := tag{}, start+1
	switch rest := src[start:]; {
	case hasPrefix(rest, ":::"):
		at = start + runOf(rest, ':')
		return tag{element: element{syntaxDirective, ":::"}, closing: endsLine(src, at), span: Span{Start: start, End: at}}
	case hasPrefix(rest, "{{<"), hasPrefix(rest, "{{%"):
		t.syntax, at = syntaxShortcode, skipBlanks(src, start+3)
	case hasPrefix(rest, "{%"):
		t.syntax, at = syntaxLiquid, skipBlanks(src, start+2+runOf(rest[2:], '-'))
	case rest[0] != '<':
		return t
	}
	if t.closing = byteAt(src, at) == '/'; t.closing {
		if at++; t.syntax != syntaxHTML {
			at = skipBlanks(src, at)
		}
	}
	end := at
	if isLetter(byteAt(src, at)) {
		end = nameEnd(src, at)
	}
	t.name, t.span = string(src[at:end]), Span{Start: start, End: end}
	if t.syntax == syntaxLiquid && strings.HasPrefix(t.name, "end") {
		t.name, t.closing = t.name[len("end"):], true
	}
	if t.syntax == syntaxHTML && t.name == strings.ToUpper(t.name) && isShouted(strings.ToLower(t.name)) {
		t.name = strings.ToLower(t.name)
	}
	return t
}

func nameEnd(src []byte, at int) int {
	for at < len(src) && (isLetter(src[at]) || isDigit(src[at]) || strings.IndexByte("-_.:@", src[at]) >= 0) {
		at++
	}
	return at
}

// isShouted reports whether a name in capitals is an HTML element's, as older pages write them, and not a component's.
func isShouted(name string) bool {
	return isBlockElement(name) || isVerbatimElement(name) || name == "a" || name == "img" || name == "br" || name == "b" || name == "i"
}

func (t *tag) isComponent() bool {
	return t.syntax == syntaxHTML && t.name != "" && (t.name[0] < 'a' || strings.Contains(t.name, "."))
}

// isVerbatim reports whether what the element holds is code, data or a comment.
func (t *tag) isVerbatim() bool {
	if t.syntax == syntaxHTML {
		return isVerbatimElement(t.name)
	}
	switch strings.ToLower(t.name) {
	case "highlight", "code", "codeblock", "code-toggle", "prism", "sourcecode", "terminal", "comment", "mermaid", "goat", "plantuml",
		"graphviz", "chart", "echarts", "math", "katex", "mathjax", "latex", "rawhtml", "css", "javascript":
		return true
	default:
		return false
	}
}

func isVerbatimElement(name string) bool {
	switch name {
	case "pre", "code", "kbd", "samp", "tt", "var", "script", "style", "textarea", "svg", "math":
		return true
	default:
		return false
	}
}

func isBlockElement(name string) bool {
	switch name {
	case "p", "div", "li", "ul", "ol", "dl", "dt", "dd", "table", "thead", "tbody", "tr", "td", "th", "caption", "blockquote", "figure",
		"figcaption", "details", "summary", "section", "article", "aside", "header", "footer", "center", "hr", "h1", "h2", "h3", "h4", "h5", "h6":
		return true
	default:
		return false
	}
}

func (t *tag) isQuotation() bool {
	name := strings.ToLower(t.name)
	return strings.HasSuffix(name, "quote") || name == "epigraph" || name == "testimonial"
}

// isAside reports whether the element sets what it holds apart from the post's main text.
func (t *tag) isAside() bool {
	switch t.name {
	case "aside", "details", "figure", "table":
		return true
	case "raw", "if", "unless", "for":
		return false
	default:
		return t.syntax != syntaxHTML || t.isComponent()
	}
}

// attribute returns the tag's attribute of a name, in any case, or nil.
func (t *tag) attribute(src []byte, name string) *attribute {
	for i := range t.attributes {
		if written := t.attributes[i].name.Of(src); len(written) == len(name) && bytes.EqualFold(written, []byte(name)) {
			return &t.attributes[i]
		}
	}
	return nil
}

// record notes the anchors, links, images and citations in a tag.
func (d *document) record(t *tag) {
	if t.closing || t.name == "" {
		return
	}
	for _, name := range []string{"id", "name", "anchor"} {
		if id := t.attribute(d.src, name); id != nil {
			d.addAnchor(string(id.value.Of(d.src)))
			d.Includes = d.Includes || id.computed
		}
	}
	d.citeIndirectly(t.span)
	switch {
	case t.syntax != syntaxHTML:
		d.Includes = d.Includes || strings.HasPrefix(t.name, "include") || t.name == "readfile" || t.name == "render"
	case t.name == "img" || t.name == "Image":
		d.recordImage(t)
	case len(t.name) == 2 && t.name[0] == 'h' && isBlockElement(t.name) && isDigit(t.name[1]):
		d.addSection(Section{Level: int(t.name[1] - '0'), Span: t.span, Nested: true})
	case t.name == "a":
		if href := t.attribute(d.src, "href"); href != nil {
			d.addLink(Link{Span: t.span, Tag: true, Target: href.target(d.src)})
		}
	}
}

// citeIndirectly notes the citations in a span that may or may not be read as Markdown.
func (d *document) citeIndirectly(span Span) {
	for at := span.Start; ; {
		i := bytes.Index(d.src[at:span.End], []byte("[^"))
		if i < 0 {
			break
		}
		at += i + 1
		if length := noteLabel(d.src[at-1 : span.End]); length > 0 {
			d.cite(Span{Start: at - 1, End: at - 1 + length}, true)
		}
	}
}

func (d *document) recordImage(t *tag) {
	src := t.attribute(d.src, "src")
	if src == nil && len(t.attributes) == 0 && !t.spread { // prose that speaks of the tag
		return
	}
	// An empty alt is how HTML marks an image as decoration.
	image := Link{Span: t.span, Tag: true, Image: true, Target: Computed, NoAlt: !t.spread}
	for _, name := range []string{"alt", ":alt", "aria-label", "aria-labelledby", "aria-hidden", "role"} {
		image.NoAlt = image.NoAlt && t.attribute(d.src, name) == nil
	}
	if src != nil {
		image.Target = src.target(d.src)
	}
	d.addLink(image)
}

func (a *attribute) target(src []byte) string {
	if a.computed {
		return Computed
	}
	return target(string(a.value.Of(src)))
}

func target(written string) string {
	if strings.Contains(written, "{") {
		return Computed
	}
	return strings.TrimSpace(written)
}
