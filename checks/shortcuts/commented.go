package shortcuts

import (
	"bytes"
	"fmt"

	"jiro/checks"
	"jiro/internal/lex"
)

// CommentedCode finds code that was turned off and left in place.
var CommentedCode = checks.Rule{
	ID: "commented-code", Group: checks.GroupShortcuts, Severity: checks.Warning, Scope: checks.Sources,
	Summary: "Delete code that you have commented out",
	Why: "Code in a comment is never run or kept up to date, and readers can't tell whether it matters. Git remembers it. " +
		"This rule finds three or more such lines together. Prose, maths, examples in documentation, pragmas and licences pass.",
	Bad:   checks.Example{Path: "app.py", Text: "total = 0\n# for item in cart:\n#     total += item.price\n# print(total)\n"},
	Good:  checks.Example{Path: "app.py", Text: "# Prices include tax.\ntotal = sum(item.price for item in cart)\n"},
	Check: checkCommentedCode,
}

const minCodeLines = 3

func checkCommentedCode(p *checks.Pass) {
	language := languageOf(p)
	if !language.Is(programs) {
		return
	}
	var shapes []shape
	for block := range commentBlocks(commentLines(p)) {
		if !block[0].alone {
			block = block[1:]
		}
		if len(block) < minCodeLines || block[0].doc || p.Text[block[0].whole.Start] == '<' {
			continue
		}
		shapes = shapes[:0]
		for _, line := range block {
			shapes = append(shapes, shapeOf(language, line.body.Of(p.Text)))
		}
		for start := 0; start < len(block); start++ {
			run := codeRun(shapes, start)
			if run.lines >= minCodeLines && run.sure && !isIllustration(p.Text, language, block, shapes, start, run.end) {
				p.Report(checks.Diagnostic{
					Span:    span(block[start].whole.Start, block[run.end-1].whole.End),
					Message: fmt.Sprintf("%d lines of code are commented out", run.lines), Hint: "delete them: git keeps the old version",
				})
			}
			start = max(start, run.end-1)
		}
	}
}

// run is a stretch of comment lines with no prose in it.
type run struct {
	end   int
	lines int  // of code
	sure  bool // some line can be nothing but code
}

func codeRun(shapes []shape, start int) run {
	found := run{end: start}
	if shapes[start] < maybeCode {
		return found
	}
	for i := start; i < len(shapes) && shapes[i] != proseLine; i++ {
		if shapes[i] != blankLine {
			found.end, found.lines, found.sure = i+1, found.lines+1, found.sure || shapes[i] == surelyCode
		}
	}
	return found
}

// isIllustration reports whether the code in block[start:end] is there to be read, as the prose around it shows.
func isIllustration(text []byte, language lex.Language, block []commentLine, shapes []shape, start, end int) bool {
	const (
		turnedOff list = "|todo|fixme|xxx|old|disabled|disable|commented|removed|deprecated|legacy|unused|no longer|temporarily|previous|original|ancien|ancienne|"
		shows     list = "|example|examples|e g|eg|usage|like|such as|equivalent|following|follows|sample|i e|instance|pseudo|pseudocode|uncomment|output|" +
			"copyright|license|exemple|roughly|becomes|generates|generate|transform|rewrite|syntax|grammar|given|consider|snippet|"
		maxProse = 3
	)
	margin := func(line commentLine) int { // a tab sets code off, as in Go's documentation
		lead := text[span(line.body.Start, line.body.Start).Lines(text, reach).Start:line.body.Start]
		return len(lead) + bytes.Count(lead, []byte("\t"))
	}
	proseLines, isOff := 0, false
	for i := max(0, start-4*maxProse); i < min(len(block), end+4*maxProse); i++ {
		body := block[i].body.Of(text)
		if bytes.Contains(body, []byte("```")) || bytes.HasPrefix(body, []byte(">>>")) || bytes.HasPrefix(body, []byte("@")) && shapes[i] == proseLine ||
			shapes[i] != proseLine && bytes.Contains(body, []byte("...")) && isElliptical(body) {
			return true
		}
		if shapes[i] != proseLine {
			continue
		}
		proseLines++
		said := proseOf(body)
		if i < start && said.says(shows) != "" {
			return true
		}
		isOff = isOff || i < start && said.says(turnedOff) != ""
	}
	if proseLines > maxProse {
		return true
	}
	for i := start - 1; i >= 0 && !isOff; i-- {
		if shapes[i] == proseLine {
			return text[block[i].body.End-1] == ':' || margin(block[start]) > margin(block[i]) || language == lex.Go && margin(block[i]) <= len("// ") && proseLines > 1
		}
	}
	return false
}

// isElliptical reports whether a line has dots that stand for more code, and not a spread or a variadic parameter.
func isElliptical(line []byte) bool {
	before, after, _ := bytes.Cut(line, []byte("..."))
	return (len(before) == 0 || !lex.IsWord(before[len(before)-1])) && (len(after) == 0 || !lex.IsWord(after[0]) && after[0] != '$')
}
