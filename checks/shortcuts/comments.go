package shortcuts

import (
	"bytes"
	"iter"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// commentLine is one line of a comment.
type commentLine struct {
	whole checks.Span // with its delimiters
	body  checks.Span // without them, and without white space at the ends
	// follows is set if the line above is a comment that this one may continue.
	follows bool
	alone   bool // no code shares its line
	doc     bool // it is in a documentation comment, such as /** or ///
}

// commentLines returns the lines of the file's comments, in order.
func commentLines(p *checks.Pass) []commentLine {
	return checks.Derived(p.File, func() []commentLine {
		lexed := lexedOf(p)
		if lexed == nil {
			return nil
		}
		lines := make([]commentLine, 0, len(lexed.Comments))
		for _, comment := range lexed.Comments {
			lines = appendComment(lines, p.Text, comment)
		}
		return lines
	})
}

func appendComment(lines []commentLine, text []byte, comment checks.Span) []commentLine {
	before, breaks := comment.Start, 0
	for ; before > 0 && lex.IsSpace(text[before-1]); before-- {
		if text[before-1] == '\n' {
			breaks++
		}
	}
	opener := string(text[comment.Start:min(comment.End, comment.Start+3)])
	// In JSX, a comment has braces around it.
	braced := before > 0 && text[before-1] == '{' && opener[0] == '/' && bytes.HasPrefix(text[comment.End:], []byte("}"))
	follows := false
	if len(lines) > 0 {
		gap := text[lines[len(lines)-1].whole.End:comment.Start]
		follows = breaks == 1 && lines[len(lines)-1].whole.End == before ||
			braced && bytes.Count(gap, []byte("\n")) == 1 && len(bytes.Trim(gap, "{} \t\r\n")) == 0
	}
	line := commentLine{
		alone:   breaks > 0 || before == 0 || braced,
		follows: follows,
		doc:     opener == "/**" || opener == "///" || opener == "//!" || opener == "/*!",
	}
	for at := comment.Start; at < comment.End; line.follows, line.alone = true, true {
		end := comment.End
		if i := bytes.IndexByte(text[at:end], '\n'); i >= 0 {
			end = at + i
		}
		line.whole = trimmed(text, checks.Span{Start: at, End: end})
		line.body = undecorated(text, line.whole, at == comment.Start, end == comment.End)
		lines, at = append(lines, line), end+1
	}
	return lines
}

// undecorated takes the delimiters and the margin of stars off a comment's line.
func undecorated(text []byte, line checks.Span, first, last bool) checks.Span {
	body := line.Of(text)
	if last && len(body) > 1 && bytes.IndexByte([]byte("/>}@"), body[len(body)-1]) >= 0 {
		for _, closer := range [...]string{"*/", "-->", "--}}", "#}", "%>", "*@"} {
			body = bytes.TrimSuffix(body, []byte(closer))
		}
	}
	line.End = line.Start + len(body)
	margin := "*"
	if first {
		margin = "#/*-;!<{%@"
	}
	for line.Start < line.End && strings.IndexByte(margin, text[line.Start]) >= 0 {
		line.Start++
	}
	return trimmed(text, line)
}

func trimmed(text []byte, span checks.Span) checks.Span {
	for span.Start < span.End && lex.IsSpace(text[span.Start]) {
		span.Start++
	}
	for span.End > span.Start && lex.IsSpace(text[span.End-1]) {
		span.End--
	}
	return span
}

// isQuoted reports whether the offset in a line of prose is between quotes or backticks, and so is mentioned and not meant.
func isQuoted(line []byte, offset int) bool {
	before := line[max(0, offset-200):offset]
	return bytes.Count(before, []byte(`"`))%2 == 1 || bytes.Count(before, []byte("`"))%2 == 1 ||
		bytes.HasSuffix(before, []byte("'")) || bytes.Count(before, []byte("“")) > bytes.Count(before, []byte("”")) ||
		bytes.Count(before, []byte("«")) > bytes.Count(before, []byte("»"))
}

// commentBlocks yields the runs of comment lines that follow one another with no code between.
func commentBlocks(lines []commentLine) iter.Seq[[]commentLine] {
	return func(yield func([]commentLine) bool) {
		for start, end := 0, 1; start < len(lines); start, end = end, end+1 {
			for end < len(lines) && lines[end].follows {
				end++
			}
			if !yield(lines[start:end]) {
				return
			}
		}
	}
}

// isRemarked reports whether a comment on a span's lines, or on the line above, says one of the phrases.
func (c *code) isRemarked(found checks.Span, phrases list) bool {
	end := c.line(found.End).End
	for i := c.CommentFrom(c.line(c.line(found.Start).Start - 1).Start); i < len(c.Comments) && c.Comments[i].Start < end; i++ {
		if comment := c.Comments[i]; comment.Len() < reach && proseOf(comment.Of(c.text)).says(phrases) != "" {
			return true
		}
	}
	return false
}
