package content

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
)

const commentMark = "%%"

// comment reads Obsidian's %% comment %%. Prose has the same mark for printf's percent sign, R's remainder, Jupyter's %%time
// and Mermaid's comments. Two of those taken for a pair would hide the text between them, so what is in doubt is text.
func (s scanner) comment(start int) int {
	if before := byteAt(s.text, start-1); before == '%' || isDigit(before) || runOf(s.text[start:], '%') != len(commentMark) {
		return 0
	}
	end := s.past(start+len(commentMark), commentMark)
	if end == 0 {
		return 0
	}
	end += runOf(s.text[end:], '%')
	if !s.isComment(start, end) {
		s.spend(end - start)
		return 0
	}
	return end
}

// isComment reports whether the marks at the two ends of a stretch make a pair.
func (s scanner) isComment(start, end int) bool {
	inner := s.text[start+len(commentMark) : end-len(commentMark)]
	first, last := inner[0], inner[len(inner)-1]
	paragraphs := blankLineAfter(s.text[:end], start) < end
	switch {
	case endsLine(inner, 0) && endsLine(s.text, end):
		// Marks that face away from each other close one comment and open the next.
		apart := paragraphs && s.isBlankLine(lineEnd(s.text, start)) && s.isBlankLine(lineStart(s.text, end)-1)
		return !apart || s.isBlankLine(lineEnd(s.text, end))
	case bytes.Count(inner, []byte("`"))%2 == 1, bytes.Count(inner, []byte("~~~"))%2 == 1: // the second mark is in code
		return false
	case isDigit(last) && (isSpace(first) || paragraphs): // as in 100%%
		return false
	case endsLine(s.text, end):
		return true
	case paragraphs, isQuote(first) && first == byteAt(s.text, start-1): // as in "%%"
		return false
	case !isSpace(first) && !isSpace(last):
		return !isWord(byteAt(s.text, end))
	default: // a mark that is spoken of, or an operator, has the rest of its sentence after it
		next, _ := utf8.DecodeRune(s.text[skipBlanks(s.text, end):])
		return isSpace(s.text[end]) && unicode.IsUpper(next)
	}
}

// isBlankLine reports whether the line that holds an offset has only white space, or is past the end.
func (s scanner) isBlankLine(at int) bool { return endsLine(s.text, lineStart(s.text, at)) }

// commentLines reads a comment that starts a line, unless its mark closes one that the open block started.
func (s scanner) commentLines(line Span, open ast.Node) int {
	if !hasPrefix(line.Of(s.text), commentMark) {
		return 0
	}
	end := s.asBlock(line, s.comment(line.Start))
	if paragraph, is := open.(*ast.Paragraph); is && end > 0 {
		above := s.text[paragraph.Source()[0].Start:line.Start]
		if bytes.Count(above, []byte(commentMark))%2 == 1 {
			s.spend(len(above))
			return 0
		}
	}
	return end
}
