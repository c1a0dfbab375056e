package content

import "bytes"

// displayMath reads math that has its lines to itself: $$...$$, \[...\] or \begin{x}...\end{x}.
func (s scanner) displayMath(line Span) int {
	rest, end := line.Of(s.text), 0
	switch {
	case hasPrefix(rest, "$$") && byteAt(rest, 2) != '$':
		// Only a marker that is alone on its line opens a block with blank lines in it.
		if end = s.past(line.Start+2, "$$"); len(rest) > 2 {
			end = s.inParagraph(line.Start, end)
		}
		if end > 0 && bytes.Contains(s.text[line.Start:end], []byte("```")) {
			s.spend(end - line.Start)
			return 0
		}
	case hasPrefix(rest, `\[`), hasPrefix(rest, `\\[`):
		if opener := runOf(rest, '\\') + 1; len(rest) == opener {
			end = s.inParagraph(line.Start, s.past(line.Start, `\]`))
		} else {
			end = s.inParagraph(line.Start, s.bracketMath(line.Start))
		}
	case hasPrefix(rest, `\begin{`):
		if brace := bytes.IndexByte(rest, '}'); brace > 0 {
			end = s.past(line.Start, `\end`+string(rest[len(`\begin`):brace+1]))
		}
	}
	return s.asBlock(line, end)
}

// asBlock returns where a block ends, given the end of markup that starts a line. It is 0 if that is only part of the line.
func (s scanner) asBlock(line Span, end int) int {
	switch {
	case end == 0:
		return 0
	case endsLine(s.text, end):
		return lineEnd(s.text, end)
	case end > line.End:
		return end
	default:
		return 0
	}
}

// dollarMath reads $x$ or $$x$$ in a line. As in Pandoc, "$5 or $10" is money: the closing sign must not follow a space,
// nor come before a digit.
func (s scanner) dollarMath(start int) int {
	if hasPrefix(s.text[start:], "$$") {
		return s.past(start+2, "$$")
	}
	at := start + 1
	for at < len(s.text) && s.text[at] != '$' && s.text[at] != '`' {
		if s.text[at] == '\\' {
			at++
		}
		at++
	}
	if byteAt(s.text, at) != '$' || isDigit(byteAt(s.text, at+1)) {
		return 0
	}
	inner := s.text[start+1 : at]
	padded := isSpace(inner[0]) || isSpace(inner[len(inner)-1])
	money := isDigit(byteAt(s.text, start-1)) || isDigit(inner[0]) && bytes.Contains(inner, []byte("[^"))
	if money || padded && (!isMathLike(inner) || isWord(byteAt(s.text, at+1)) || bytes.Contains(inner, []byte("[^"))) {
		return 0
	}
	return at + 1
}

// bracketMath reads \(x\) in a line. The same marks also escape plain brackets, so what they hold must look like math.
func (s scanner) bracketMath(start int) int {
	opener := start + runOf(s.text[start:min(len(s.text), start+2)], '\\')
	closer := `\)`
	if byteAt(s.text, opener) == '[' {
		closer = `\]`
	} else if byteAt(s.text, opener) != '(' {
		return 0
	}
	const longest = 2000
	end := s.past(opener, closer)
	if end == 0 || end-start > longest {
		return 0
	}
	inner := bytes.TrimRight(s.text[opener+1:end-len(closer)], `\`)
	// An escaped bracket is often closed by a plain one. Math closes no bracket that it did not open, and holds no code.
	unbalanced := bytes.Count(inner, []byte("]")) > bytes.Count(inner, []byte("[")) && closer == `\]`
	if !isMathLike(inner) && (closer == `\]` || len(inner) > 1) || hasPrefix(inner, "^") || unbalanced || bytes.IndexByte(inner, '`') >= 0 {
		return 0
	}
	return end
}

func isMathLike(text []byte) bool { return bytes.ContainsAny(text, `\^_=`) }
