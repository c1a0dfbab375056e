// Package content reads a post's bytes: its frontmatter, its Markdown and its prose, each with its place in the source.
// It also edits the frontmatter's modified date. It does no I/O.
package content

import (
	"bytes"
	"path"
	"strings"

	"jiro/internal/source"
)

// Span is a range of byte offsets in a post's source.
type Span = source.Span

// Lang is a language's two-letter code, in lower case.
type Lang string

// The languages that have prose rules.
const (
	English Lang = "en"
	French  Lang = "fr"
)

// Post is a parsed post. Each list is in the order of the source.
type Post struct {
	Frontmatter Frontmatter
	// Lang is the language that the frontmatter declares, if it does.
	Lang Lang
	// Prose holds the blocks of text that a reader reads.
	Prose []Block

	Outline   []Section
	Fences    []Fence
	Notes     []Note
	Citations []Citation
	Links     []Link
	// Anchors are the ids that the author gave by hand to headings and elements.
	Anchors []string
	// Includes is set if the post pulls in text from elsewhere, whose headings can't be seen from here.
	Includes bool

	said []byte // the text of all the blocks, end to end
}

// Says reports whether some block's text may hold a word. It can also find one that runs from one block into the next.
func (p *Post) Says(word string) bool { return bytes.Contains(p.said, []byte(word)) }

// Section is a heading.
type Section struct {
	Level int
	Span  Span
	// Title is the heading's text, code included.
	Title string
	// Nested is set in a quotation, list or note, and for a heading in HTML, which may be no part of the post's own outline.
	Nested bool
}

// Fence is a fenced block of code.
type Fence struct {
	Opener Span // the first line, from the marker on
	Marker Span
	Info   Span // what follows the marker
	Code   Span
	End    FenceEnd
	// Swallowed is the first line of the code that looks like the opener of another such fence, if there is one.
	Swallowed Span
}

// FenceEnd is what ends a fence.
type FenceEnd uint8

// The ends of a fence.
const (
	EndOfFile      FenceEnd = iota
	EndOfContainer          // the list item, quotation or note that holds it
	ClosingMarker
)

// Note is a footnote's definition.
type Note struct {
	ID    string // the label, folded so that it equals its citations'
	Label Span   // with its brackets
}

// Citation is a reference to a footnote.
type Citation struct {
	ID    string
	Label Span
	// Indirect is set in a prop, a shortcode's argument or an image's text, which may or may not be read as Markdown.
	Indirect bool
}

// Link is a link or an image, in Markdown or in a tag.
type Link struct {
	Span  Span
	Image bool
	// Target is the address, decoded. It is Computed where a template or an expression gives it.
	Target string
	// Undefined is the label of a reference that has no definition. Target is then empty.
	Undefined string
	// Malformed is set for what is meant as a link, but is published as text because its target can't be read.
	Malformed bool
	// NoAlt is set for an image that has no alternative text and is not marked as decoration.
	NoAlt bool
	// Tag is set for one written in HTML or JSX.
	Tag bool
}

// Computed is the Target of a link whose address is known only once the site is built.
const Computed = "{}"

// Parse reads a post, given as UTF-8 with no byte-order mark. Its path says whether it is MDX for certain.
// It fails only past a limit, which the error names.
func Parse(file string, text []byte) (*Post, error) {
	text = source.MendLineEnds(text)
	post := &Post{Frontmatter: ReadFrontmatter(text)}
	if err := refusable(func() { readMarkdown(post, text, strings.EqualFold(path.Ext(file), ".mdx")) }); err != nil {
		return nil, err
	}
	post.Lang = post.Frontmatter.lang()
	return post, nil
}

func (f *Frontmatter) lang() Lang {
	for _, key := range []string{"lang", "language", "locale"} {
		if field := f.Find(key); field != nil && parseLang(field.Text) != "" {
			return parseLang(field.Text)
		}
	}
	return ""
}

// parseLang reads "fr", "fr-CA", "fr_FR", "fra" or "French". Any other name, such as a programming language's, declares nothing.
func parseLang(name string) Lang {
	name = strings.ToLower(strings.TrimSpace(name))
	if i := strings.IndexAny(name, "-_"); i >= 0 {
		name = name[:i]
	}
	switch name {
	case "eng", "english", "anglais":
		return English
	case "fra", "fre", "french", "français", "francais":
		return French
	case "german", "deutsch":
		return "de"
	case "spanish", "español":
		return "es"
	case "italian", "italiano":
		return "it"
	case "portuguese", "português":
		return "pt"
	case "go", "js", "ts", "py", "rb", "rs", "sh", "c#", "f#":
		return ""
	}
	if len(name) != 2 {
		return ""
	}
	return Lang(name)
}
