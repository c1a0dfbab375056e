package shortcuts

import (
	"bytes"
	"fmt"
	"slices"

	"jiro/checks"
	"jiro/internal/lex"
)

// CommentedCode finds code that was turned off and left in place.
var CommentedCode = checks.Rule{
	ID: "commented-code", Group: checks.GroupShortcuts, Severity: checks.Warning, Scope: checks.Sources, Applies: mayBeProgram,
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
	if !language.Is(programs) || inFolder(p.Path, "|generators|") && inFolder(p.Path, "|templates|") { // a scaffold offers code to uncomment
		return
	}
	var shapes []shape
	for block := range commentBlocks(commentLines(p)) {
		if !block[0].alone {
			block = block[1:]
		}
		if len(block) < minCodeLines || block[0].doc || p.Text[block[0].whole.Start] == '<' || language == lex.Go && isGoDirective(p.Text, block) {
			continue
		}
		shapes = appendShapes(shapes[:0], language, p.Text, block)
		if isDocumentation(p.Text, block, shapes) || language == lex.Python && quotesR(p.Text, block) {
			continue
		}
		for start := 0; start < len(block); start++ {
			run := codeRun(shapes, start)
			if run.lines >= minCodeLines && run.sure && !isIllustration(p.Text, block, shapes, start) && !isRemarkedOn(p.Text, block, shapes, start, run.end) {
				found := span(block[start].whole.Start, block[run.end-1].whole.End)
				isOptions := isNamed(p.Path, "|config|conf|settings|defaults|theme|") || setsOneName(p.Text, block[start:run.end])
				if start = run.end - 1; isOptions && !hasCall(found.Of(p.Text)) {
					continue // options to uncomment
				}
				if language == lex.PHP && !list(`|$|::|'|"|function |()|`).in(found.Of(p.Text)) {
					continue // with no variable, it quotes the other language that the code was ported from
				}
				p.Report(checks.Diagnostic{
					Span:    found,
					Message: fmt.Sprintf("%d lines of code are commented out", run.lines), Hint: "delete them: git keeps the old version",
				})
			}
			start = max(start, run.end-1)
		}
	}
}

// appendShapes gives each line of a block its shape. Some lines are code only by what is around them:
// those of a long string, the text of a JSX element, and the members or last expression of a declaration.
func appendShapes(shapes []shape, language lex.Language, text []byte, block []commentLine) []shape {
	longQuote := []byte(`"""`)
	if language.Is(lex.JavaScript | lex.Go) {
		longQuote = []byte("`")
	}
	var above []byte // the last line of code
	inString, inBraces := false, false
	for i, line := range block {
		body := line.body.Of(text)
		form, quotes := shapeOf(language, body), bytes.Count(body, longQuote)
		switch {
		case inString, form == proseLine && len(above) > 0 && (bytes.HasPrefix(body, longQuote) && len(longQuote) > 1 || quotes == 1 && bytes.HasSuffix(body, longQuote)):
			form, inString = blankLine, inString != (quotes%2 == 1)
		case form != proseLine:
		case language == lex.JavaScript && bytes.HasSuffix(above, []byte(">")) && i+1 < len(block) && bytes.HasPrefix(block[i+1].body.Of(text), []byte("</")),
			inBraces && language.Is(lex.Go|lex.Rust|lex.Swift|lex.Kotlin) && len(bytes.Fields(body)) <= 3 && line.body.Start-line.whole.Start > len("// "):
			form = fragment
		}
		if form == proseLine {
			above, inBraces = nil, false
		} else if form != blankLine {
			above = body
			// Inside a function, such a sketch more often shows what the code builds.
			declares := line.whole.Start == 0 || text[line.whole.Start-1] == '\n' || bytes.Contains(body, []byte("fn "))
			inBraces = declares && form == surelyCode && body[len(body)-1] == '{' || inBraces && body[0] != '}'
		}
		shapes = append(shapes, form)
	}
	return shapes
}

// setsOneName reports whether each line gives a value to the same name, so that the lines are alternatives.
func setsOneName(text []byte, lines []commentLine) bool {
	name, _, assigns := bytes.Cut(lines[0].body.Of(text), []byte(" = "))
	return assigns && !bytes.HasSuffix(name, []byte("[]")) && !slices.ContainsFunc(lines, func(line commentLine) bool {
		other, _, _ := bytes.Cut(line.body.Of(text), []byte(" = "))
		return !bytes.Equal(other, name)
	})
}

// hasCall reports whether code has a round bracket, other than those of PHP's arrays.
func hasCall(code []byte) bool {
	return bytes.Count(code, []byte("(")) > bytes.Count(code, []byte("array("))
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

// isGoDirective reports whether a block is for the tools: cgo's preamble, or lines such as //go:build and //sys.
func isGoDirective(text []byte, block []commentLine) bool {
	rest := text[block[len(block)-1].whole.End:]
	last := block[len(block)-1].whole.Of(text)
	return bytes.HasPrefix(bytes.TrimSpace(rest[:min(len(rest), 20)]), []byte(`import "C"`)) ||
		list("|//go:|//sys|+kubebuilder|").in(last[:min(len(last), 20)])
}

// quotesR reports whether a block shows the R code that a test's expected values came from.
func quotesR(text []byte, block []commentLine) bool {
	return slices.ContainsFunc(block, func(line commentLine) bool {
		return bytes.HasPrefix(line.body.Of(text), []byte("library(")) || bytes.Contains(line.body.Of(text), []byte(" <- c("))
	})
}

// isDocumentation reports whether a block is mostly prose, or has the marks of an example.
func isDocumentation(text []byte, block []commentLine, shapes []shape) bool {
	proseLines, codeLines := 0, 0
	for i, line := range block {
		if shapes[i] == proseLine {
			proseLines++
		} else if shapes[i] != blankLine {
			codeLines++
		}
		if body := line.body.Of(text); bytes.HasPrefix(body, []byte("```")) || bytes.HasPrefix(body, []byte(">>>")) ||
			string(body) == "/// script" || isDocTag(body) || list("|..2^|::=|[, |[,]|").in(body) || isElliptical(body) {
			return true
		}
	}
	return codeLines < minCodeLines || proseLines > 3 && 3*proseLines > codeLines
}

// isIllustration reports whether the code from block[start] is there to be read, as the prose before it shows.
func isIllustration(text []byte, block []commentLine, shapes []shape, start int) bool {
	const (
		turnedOff list = "|todo|fixme|xxx|old|disabled|disable|commented|removed|deprecated|legacy|unused|no longer|temporarily|previous|previously|original|" +
			"used to|kept|keeping|for now|ancien|ancienne|"
		shows list = "|example|examples|e g|eg|ex|usage|like|such as|equivalent|following|follows|sample|i e|instance|pseudo|pseudocode|uncomment|output|" +
			"copyright|license|exemple|roughly|becomes|generates|generate|transform|rewrite|syntax|grammar|given|consider|snippet|rfc|could be|running|" +
			"expands to|compiles to|"
		maxIntroduction = 40
	)
	// The introduction is the prose before the block's first code. Later prose is the code's own comments.
	var introduction []commentLine
	first, isOff := 0, false
	for ; first < start && shapes[first] < maybeCode; first++ {
		if first == maxIntroduction {
			return true
		}
		if shapes[first] == proseLine {
			said := proseOf(block[first].body.Of(text))
			if said.says(shows) != "" || said == " convert to " {
				return true
			}
			introduction, isOff = append(introduction, block[first]), isOff || said.says(turnedOff) != ""
		}
	}
	// Prose and code in turn, after an introduction, are an explanation.
	above := start - 1
	for above > 0 && shapes[above] == blankLine {
		above--
	}
	if above > first && shapes[above] == proseLine && len(introduction) > 0 && !isOff {
		return true
	}
	if len(introduction) == 0 {
		return false
	}
	margin := func(line commentLine) int { // a tab sets code off, as in Go's documentation
		lead := text[span(line.body.Start, line.body.Start).Lines(text, reach).Start:line.body.Start]
		return len(lead) + bytes.Count(lead, []byte("\t"))
	}
	last := introduction[len(introduction)-1]
	isSetOff := margin(block[first]) > margin(last)
	if isOff {
		return isSetOff && (len(introduction) > 2 || shapes[first-1] == blankLine)
	}
	return isSetOff || len(introduction) > 1 || shapes[first-1] == blankLine || text[last.body.End-1] == ':'
}

// isRemarkedOn reports whether the prose that ends a block goes on from the code in block[start:end]: it ends the
// sentence that the code is in, or it is a further paragraph of the text that led up to the code.
func isRemarkedOn(text []byte, block []commentLine, shapes []shape, start, end int) bool {
	if end == len(block) || slices.Max(shapes[end:]) >= maybeCode {
		return false
	}
	i := slices.Index(shapes[end:], proseLine)
	if i < 0 {
		return false
	}
	words := proseOf(block[end+i].body.Of(text)).words()
	continues := len(words) > 2 && isLower(text[block[end+i].body.Start]) && list("|so|which|where|but|and|is|because|into|becomes|with|").has(words[0])
	return continues || i > 0 && start > 0 && shapes[0] == proseLine && len(words) > 4
}

// isDocTag reports whether a line starts as "@param name" does, and not as a decorator or Ruby's "@name = value".
func isDocTag(line []byte) bool {
	tag, rest, _ := bytes.Cut(line, []byte(" "))
	return len(tag) > 1 && tag[0] == '@' && !isUpper(tag[1]) && !bytes.ContainsAny(tag, "(.[") &&
		(string(tag) == "@example" || len(rest) > 0 && (lex.IsWord(rest[0]) || rest[0] == '[' || rest[0] == '{'))
}

// isElliptical reports whether a line has dots that stand for more code, and not a spread or a variadic parameter.
func isElliptical(line []byte) bool {
	before, after, found := bytes.Cut(line, []byte("..."))
	return found && !isQuoted(line, len(before)) && !bytes.HasSuffix(before, []byte(")")) && (len(before) == 0 || !lex.IsWord(before[len(before)-1])) && (len(after) == 0 || !lex.IsWord(after[0]) && after[0] != '$')
}
