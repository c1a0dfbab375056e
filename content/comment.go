package content

import (
	"bytes"

	"github.com/yuin/goldmark/v2/ast"
)

const commentMark = "%%"

// comment reads Obsidian's %% comment %%. Prose has the same mark for printf's percent sign, Jupyter's %%time and Mermaid's comments,
// so only a comment whose closing mark ends a line may hold blank lines, or end with a backtick open.
func (s scanner) comment(start int) int {
	if before := byteAt(s.text, start-1); before == '%' || isDigit(before) || runOf(s.text[start:], '%') != len(commentMark) {
		return 0
	}
	end := s.past(start+len(commentMark), commentMark)
	if end == 0 {
		return 0
	}
	end += runOf(s.text[end:], '%')
	inner := s.text[start+len(commentMark) : end-len(commentMark)]
	opensAnother := isSpace(byteAt(inner, len(inner)-1)) && isWord(byteAt(s.text, end))
	if !endsLine(s.text, end) && (opensAnother || bytes.Count(inner, []byte("`"))%2 == 1 || s.inParagraph(start, end) == 0) {
		s.spend(end - start)
		return 0
	}
	return end
}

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
