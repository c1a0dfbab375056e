package checks

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"sort"
	"strings"
	"unicode/utf8"

	"jiro/internal/secret"
	"jiro/internal/source"
)

// excerptReach is how many bytes of a line an excerpt keeps on each side of the span, and of the span itself.
const excerptReach = 240

type position struct{ line, column int }

// after returns the position that follows text, which starts at p.
func (p position) after(text []byte) position {
	if last := source.LastLine(text); last > 0 {
		p, text = position{p.line + bytes.Count(text, []byte{'\n'}), 1}, text[last:]
	}
	for ; len(text) >= 8; text = text[8:] { // less the bytes that go on with a character, which start with the bits 10
		eight := binary.LittleEndian.Uint64(text)
		p.column += 8 - bits.OnesCount64(eight&^(eight<<1)&0x8080808080808080)
	}
	for _, b := range text {
		if utf8.RuneStart(b) {
			p.column++
		}
	}
	return p
}

// locate gives each hit, sorted by start, its lines, columns and excerpt, and hides secrets in all that it shows.
func (f *File) locate(hits []*hit) {
	at, here := 0, f.window.origin
	for _, h := range hits {
		here, at = here.after(f.Text[at:h.Span.Start]), h.Span.Start
		end := here.after(h.Span.Of(f.Text))
		h.finding = Finding{
			Rule: h.rule.ID, Line: here.line, Column: here.column, EndLine: end.line, EndColumn: end.column,
			Message: f.redactQuote(h.Message, h.Span), Hint: f.redactQuote(h.Hint, h.Span),
		}
		for _, detail := range h.Details {
			h.finding.Details = append(h.finding.Details, secret.Redact(detail))
		}
		if h.Span != (Span{}) {
			h.finding.Excerpt = f.excerpt(h.Span)
		}
	}
}

func (f *File) excerpt(span Span) Excerpt {
	line := Span{Start: span.Start, End: span.Start}.Lines(f.Text, excerptReach)
	if span.End < line.End {
		line.End = span.Lines(f.Text, excerptReach).End
	}
	span.End = min(span.End, line.End)
	return Excerpt{
		Before: f.redacted(Span{Start: line.Start, End: span.Start}),
		Marked: f.redacted(span),
		After:  f.redacted(Span{Start: span.End, End: line.End}),
	}
}

// secretsIn returns the secrets that overlap the span.
func (f *File) secretsIn(span Span) []secret.Match {
	all := f.Secrets()
	first := sort.Search(len(all), func(i int) bool { return all[i].Span.End > span.Start })
	last := sort.Search(len(all), func(i int) bool { return all[i].Span.Start >= span.End })
	return all[first:max(first, last)]
}

// redacted returns the text of the span with every secret masked, also one that the span cuts.
func (f *File) redacted(span Span) string {
	if span.Len() == 0 {
		return ""
	}
	var out strings.Builder
	at := span.Start
	for _, match := range f.secretsIn(span) {
		out.Write(f.Text[at:max(at, match.Span.Start)])
		if match.Span.Start >= span.Start {
			out.WriteString(match.Mask(f.Text))
		}
		at = min(span.End, match.Span.End)
	}
	out.Write(f.Text[at:span.End])
	if utf8.ValidString(out.String()) { // which is several times faster than mending
		return out.String()
	}
	return strings.ToValidUTF8(out.String(), "")
}

// redactQuote masks, in a message that may quote the span's lines, the secrets of those lines.
func (f *File) redactQuote(message string, span Span) string {
	if len(f.Secrets()) == 0 {
		return message
	}
	for _, match := range f.secretsIn(span.Lines(f.Text, excerptReach)) {
		message = strings.ReplaceAll(message, string(match.Span.Of(f.Text)), match.Mask(f.Text))
	}
	return message
}
