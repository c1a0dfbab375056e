package posts

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"jiro/checks"
	"jiro/content"
	"jiro/internal/source"
)

// ModifiedAt stamps an edited post with today's date.
var ModifiedAt = checks.Rule{
	ID: "modified-at", Group: checks.GroupContent, Severity: checks.Warning, Scope: checks.Posts, Fixer: true,
	Summary: "Set an edited post's modified date to today",
	Why: "Readers, feeds and search engines trust the modified date, and authors forget it. Once a commit's checks pass, jiro updates the " +
		"key that the post has, in the same shape. A post with no such key gains modifiedAt after publishedAt, or content.modified_key. " +
		"New posts, drafts, renames, edits of white space, merged or replayed changes and a date that you set yourself are left alone.",
	Bad:   checks.Example{Text: "---\npublishedAt: 2024-03-01\nmodifiedAt: 2024-03-01\n---\n\nText that was edited on 9 June 2025.\n"},
	Good:  checks.Example{Text: "---\npublishedAt: 2024-03-01\nmodifiedAt: 2025-06-09\n---\n\nText that was edited on 9 June 2025.\n"},
	Check: stampModified,
}

func stampModified(p *checks.Pass) {
	if p.Change.Status != checks.Modified || len(p.Change.Before) == 0 || p.Post.Frontmatter.Draft() {
		return
	}
	stamp := content.Stamp{Now: p.Options.Now, Key: p.Options.Content.ModifiedKey}
	// The edit is kept until every post is checked, so it must hold on to no more than the head of this one.
	head, size := bytes.Clone(p.Text[:p.Post.Frontmatter.Span.End]), len(p.Text)
	stamped, key, stampErr := stamp.Apply(head, p.Post.Frontmatter)
	if key == "" && stampErr == nil {
		return
	}
	now := newVersion(p.Text, p.Post.Frontmatter, stamp.Key)
	var earlier []version
	for _, before := range p.Change.Before {
		text, err := checks.ReadText(before)
		if err != nil {
			p.Fail(err)
			return
		}
		earlier = append(earlier, readVersion(text, stamp.Key))
	}
	if !now.isEditOf(earlier) {
		return
	}
	if stampErr != nil {
		p.Report(checks.Diagnostic{
			Span: now.span, Message: "the date was not stamped: " + stampErr.Error(), Hint: "set it by hand, as YYYY-MM-DD on the key's own line",
		})
		return
	}
	date, line := now.date, now.line()
	p.Report(checks.Diagnostic{Message: "stamped " + key, Edit: keepingCR(func(raw []byte) []byte {
		if len(raw) == size && bytes.HasPrefix(raw, head) {
			return slices.Concat(stamped, raw[len(head):])
		}
		switch v := readVersion(raw, stamp.Key); {
		case v.front.Fault != nil && date != "":
			// The working copy's frontmatter is half written. Left as it is, it would bring the old date back.
			end := v.front.Span.End
			return append(bytes.Replace(raw[:end], line, readVersion(stamped, stamp.Key).line(), 1), raw[end:]...)
		case v.date != date: // an unstaged edit of the date is the author's
			return raw
		default:
			edited, _, _ := stamp.Apply(raw, v.front)
			return edited
		}
	})})
}

// keepingCR lets an edit that knows only of line feeds work on a file whose lines end with carriage returns.
func keepingCR(edit func([]byte) []byte) func([]byte) []byte {
	return func(raw []byte) []byte {
		if !source.EndsLinesWithCR(raw) {
			return edit(raw)
		}
		return bytes.ReplaceAll(edit(source.MendLineEnds(raw)), []byte{'\n'}, []byte{'\r'})
	}
}

// version is a post's text, with its modified date set apart.
type version struct {
	text  []byte
	front content.Frontmatter
	date  string
	span  checks.Span // of the date
	// head is the frontmatter without the date and its key, and body all that follows.
	head, body []byte
}

func readVersion(text []byte, key string) version {
	return newVersion(text, content.ReadFrontmatter(text), key)
}

func newVersion(text []byte, front content.Frontmatter, key string) version {
	v := version{text: text, front: front, head: text[:front.Span.End], body: text[front.Span.End:]}
	if field := v.front.Modified(key); field != nil {
		v.date, v.span = field.Text, field.Span
		v.head = slices.Concat(v.head[:field.KeySpan.Start], bytes.TrimPrefix(v.head[field.Span.End:], []byte(":")))
	}
	return v
}

// line returns the date's line up to the end of the date, with the line feed before it.
func (v version) line() []byte {
	return bytes.Clone(v.text[max(0, bytes.LastIndexByte(v.text[:v.span.Start], '\n')):v.span.End])
}

// isEditOf reports whether the author changed the post, and left its date as it was. A merge has several earlier versions.
func (v version) isEditOf(earlier []version) bool {
	keptDate := v.date == ""
	for _, then := range earlier {
		if sameButForSpace(v.body, then.body) && sameButForSpace(v.head, then.head) {
			return false
		}
		keptDate = keptDate || v.date == then.date || then.front.Fault != nil && bytes.Contains(then.front.Span.Of(then.text), v.line())
	}
	return keptDate && (len(earlier) == 1 || v.hasOwnLine(earlier))
}

// hasOwnLine reports whether a merged post has a line that none of its sides had, and so is more than what git put together.
func (v version) hasOwnLine(sides []version) bool {
	known := map[string]bool{"": true}
	for _, side := range sides {
		for line := range bytes.Lines(slices.Concat(side.head, side.body)) {
			known[string(bytes.TrimSpace(line))] = true
		}
	}
	for line := range bytes.Lines(slices.Concat(v.head, v.body)) {
		if !known[string(bytes.TrimSpace(line))] {
			return true
		}
	}
	return false
}

// sameButForSpace reports whether two texts differ only in white space. Joining or splitting a word is more than that.
func sameButForSpace(a, b []byte) bool {
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	shared := 0
	for stride := 256; shared+stride <= min(len(a), len(b)) && bytes.Equal(a[shared:shared+stride], b[shared:shared+stride]); {
		shared += stride
	}
	shared = bytes.LastIndexAny(a[:shared], " \n") + 1
	a, b = a[shared:], b[shared:]
	for previous := ' '; ; {
		restA, restB := bytes.TrimLeftFunc(a, unicode.IsSpace), bytes.TrimLeftFunc(b, unicode.IsSpace)
		r, size := utf8.DecodeRune(restA)
		if size == 0 || !bytes.HasPrefix(restB, restA[:size]) {
			return len(restA)+len(restB) == 0
		}
		if (len(restA) < len(a)) != (len(restB) < len(b)) && inWord(previous) && inWord(r) {
			return false
		}
		previous, a, b = r, restA[size:], restB[size:]
	}
}
