package lex

import (
	"bytes"
	"slices"
	"strings"

	"jiro/internal/source"
)

// addMarkup records that the text from start to here is not a script.
func (l *lexer) addMarkup(start int) {
	l.markup = append(l.markup, source.Span{Start: start, End: l.at})
}

// php reads the code between <?php and ?>, and the comments of the page around it.
func (l *lexer) php() {
	if !bytes.Contains(l.src, []byte("<?")) && !bytes.ContainsAny(l.src[:min(len(l.src), 1)], "<@{") {
		l.code(0) // a fragment
	}
	for l.at < len(l.src) {
		start, end := l.at, l.find(l.at, "<?")
		l.embedded("xml", end)
		l.at = min(len(l.src), l.wordEnd(end+len("<?")))
		l.addMarkup(start)
		l.code(0)
	}
}

// page reads HTML and its templates: their comments, scripts and styles.
func (l *lexer) page() {
	if end := l.frontmatterEnd(); end > 0 { // Astro's script, or YAML that does no harm when read as one
		l.at = len("---")
		l.embedded("ts", end)
	}
	start := l.at
	for l.at < len(l.src) {
		switch {
		case l.stops[l.src[l.at]]&stopAlways == 0:
			l.at++
		case l.closedComment():
		case l.seesTag("<script"):
			if extension := l.scriptExtension(); extension != "" {
				end := l.endTag("</script")
				l.addMarkup(start)
				l.embedded(extension, end)
				start = end
			}
		case l.seesTag("<style"):
			l.at = l.find(l.at, ">")
			l.embedded("scss", l.endTag("</style"))
		default:
			l.at++
		}
	}
	l.addMarkup(start)
}

// closedComment reads a comment that has an end. In prose, an opener alone is just text.
func (l *lexer) closedComment() bool {
	for _, b := range l.row.blocks {
		if l.sees(b.open) && l.misses < maxMisses {
			if end := l.find(l.at+len(b.open), b.close); end < len(l.src) {
				l.addComment(end + len(b.close))
				return true
			}
			l.misses++
		}
	}
	return false
}

func (l *lexer) seesTag(tag string) bool {
	end := l.at + len(tag)
	return end < len(l.src) && strings.EqualFold(string(l.src[l.at:end]), tag) && (l.src[end] == '>' || IsSpace(l.src[end]))
}

// endTag returns the offset of the next such tag, in any case, or the end.
func (l *lexer) endTag(tag string) int {
	at := l.find(l.at, "</")
	for at < len(l.src) && !strings.EqualFold(string(l.src[at:min(len(l.src), at+len(tag))]), tag) {
		at = l.find(at+1, "</")
	}
	return at
}

// scriptExtension reads a script's opening tag, and returns the extension of its language, or "" if it holds no code.
func (l *lexer) scriptExtension() string {
	start := l.at
	for ; l.at < len(l.src) && l.src[l.at] != '>'; l.at++ {
		if l.src[l.at] == '"' {
			l.at = l.find(l.at+1, `"`)
		}
	}
	l.at = min(len(l.src), l.at+1)
	tag := strings.ToLower(strings.ReplaceAll(string(l.src[start:l.at]), "'", `"`))
	_, kind, _ := strings.Cut(tag, ` type="`)
	kind, _, _ = strings.Cut(kind, `"`)
	isData := strings.Contains(kind, "/") && !slices.ContainsFunc([]string{"javascript", "ecmascript", "jscript", "typescript", "babel", "partytown", "jsx", "json"},
		func(language string) bool { return strings.Contains(kind, language) })
	switch {
	case strings.HasSuffix(tag, "/>"), isData:
		return ""
	case strings.Contains(tag, `lang="ts"`):
		return "ts"
	default:
		return "js"
	}
}

// frontmatterEnd returns the end of a leading block between two lines of ---, or 0.
func (l *lexer) frontmatterEnd() int {
	if l.sees("---") && IsSpace(l.peek(3)) {
		if end := l.find(len("---"), "\n---"); end < len(l.src) {
			return end
		}
	}
	return 0
}

// markdown reads comments. Code that the page shows, in fences, backticks or by indenting, is read as strings.
func (l *lexer) markdown() {
	if end := l.frontmatterEnd(); end > 0 {
		l.embedded("yaml", end)
	}
	for afterBlank := true; l.at < len(l.src); l.at++ {
		first := l.blanksEnd(l.at)
		indented := first-l.at >= 4 || bytes.IndexByte(l.src[l.at:first], '\t') >= 0
		switch {
		case IsSpace(l.byteAt(first)):
			l.at, afterBlank = l.lineEnd(first), true
		case l.fence():
			afterBlank = false
		case indented && afterBlank && !bytes.HasPrefix(bytes.TrimLeft(l.src[first:], "<!-{/* "), []byte("jiro:")):
			l.addString(l.lineEnd(first), 0)
		default:
			l.inline()
			afterBlank = false
		}
	}
}

// fenceAt returns the run of three or more backticks or tildes that starts a line, inside any quote or list item.
func (l *lexer) fenceAt(line int) source.Span {
	for strings.IndexByte(" \t>-*+.0123456789", l.byteAt(line)) >= 0 {
		line++
	}
	run := source.Span{Start: line, End: line}
	for mark := l.byteAt(line); (mark == '`' || mark == '~') && l.byteAt(run.End) == mark; {
		run.End++
	}
	if run.Len() < 3 {
		run.End = line
	}
	return run
}

func (l *lexer) fence() bool {
	opening := l.fenceAt(l.at)
	if opening.Len() == 0 {
		return false
	}
	end := l.lineEnd(opening.End)
	if l.src[opening.Start] == '`' && bytes.IndexByte(l.src[opening.End:end], '`') >= 0 {
		return false
	}
	for end < len(l.src) {
		closing := l.fenceAt(end + 1)
		end = l.lineEnd(end + 1)
		if closing.Len() >= opening.Len() && l.src[closing.Start] == l.src[opening.Start] && IsSpace(l.byteAt(l.blanksEnd(closing.End))) {
			break
		}
	}
	l.at = opening.Start
	l.addString(end, 0)
	return true
}

// inline reads to the end of a line of prose, or of the line on which its last comment or code span ends.
func (l *lexer) inline() {
	for l.at < len(l.src) && l.src[l.at] != '\n' {
		switch b := l.src[l.at]; {
		case b == '\\' && l.peek(1) != '\n':
			l.at += 2
		case b == '`':
			l.codeSpan()
		case b != '<' && b != '{' || !l.closedComment():
			l.at++
		}
	}
}

// maxCodeSpan bounds the search for the backticks that close a code span.
const maxCodeSpan = 1000

func (l *lexer) codeSpan() {
	run := func(at int) int {
		start := at
		for l.byteAt(at) == '`' {
			at++
		}
		return at - start
	}
	length := run(l.at)
	for at := l.at + length; at < min(len(l.src), l.at+maxCodeSpan); at += max(1, run(at)) {
		if run(at) == length {
			l.addString(at+length, length)
			return
		}
		if l.src[at] == '\n' && IsSpace(l.byteAt(l.blanksEnd(at+1))) {
			break
		}
	}
	l.at += length
}
