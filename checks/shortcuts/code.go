package shortcuts

import (
	"bytes"
	"fmt"
	"iter"
	"sort"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// programs are the languages whose code the rules read.
const programs = lex.Python | lex.JavaScript | lex.Go | lex.Swift | lex.Rust | lex.Shell | lex.Ruby | lex.Java | lex.Kotlin |
	lex.CSharp | lex.C | lex.PHP | lex.SQL

// reach is how far a rule looks along a line, or around a construct, so that no file takes time out of proportion.
const reach = 4 << 10

// code is a file's skeleton, with the means to walk it. Offsets outside the text read as line ends.
type code struct {
	*lex.File
	text     []byte
	bare     []byte // the skeleton: no comments, and strings as runs of lex.Quote
	brackets []bracket
}

type bracket struct{ open, close, parent int32 }

func languageOf(p *checks.Pass) lex.Language {
	return checks.Derived(p.File, func() lex.Language { return lex.LanguageOf(p.Path, p.Text) })
}

// lexedOf lexes the file, or returns nil if its language is not known. A file that the lexer can't follow blocks,
// unless it is an earlier version, which the change may be mending.
func lexedOf(p *checks.Pass) *lex.File {
	return checks.Derived(p.File, func() *lex.File {
		if p.Lexed() != nil && p.Lexed().TooDeep && !p.Earlier() {
			p.Fail(fmt.Errorf("strings or elements nest deeper than the limit of %d; flatten them or add an [[ignore]]", lex.MaxNesting))
		}
		return p.Lexed()
	})
}

// codeOf lexes the file, whose language must be known.
func codeOf(p *checks.Pass) *code {
	return checks.Derived(p.File, func() *code { return newCode(lexedOf(p), p.Text) })
}

func newCode(lexed *lex.File, text []byte) *code {
	return &code{File: lexed, text: text, bare: lexed.Skeleton()}
}

func span(start, end int) checks.Span { return checks.Span{Start: start, End: end} }

func (c *code) is(languages lex.Language) bool { return c.Language.Is(languages) }

func (c *code) at(offset int) byte {
	if offset < 0 || offset >= len(c.bare) {
		return '\n'
	}
	return c.bare[offset]
}

// in reports whether the byte at the offset is one of the set.
func (c *code) in(offset int, set string) bool { return strings.IndexByte(set, c.at(offset)) >= 0 }

func (c *code) sees(offset int, text string) bool {
	return offset >= 0 && offset+len(text) <= len(c.bare) && string(c.bare[offset:offset+len(text)]) == text
}

// next returns the first offset from this one that is not white space.
func (c *code) next(offset int) int {
	for offset < len(c.bare) && lex.IsSpace(c.bare[offset]) {
		offset++
	}
	return min(offset, len(c.bare))
}

// nextOnLine is next, but stops at a line end.
func (c *code) nextOnLine(offset int) int {
	for offset < len(c.bare) && c.at(offset) != '\n' && lex.IsSpace(c.bare[offset]) {
		offset++
	}
	return min(offset, len(c.bare))
}

// previous returns the last offset before this one that is not white space, or -1.
func (c *code) previous(offset int) int {
	for offset--; offset >= 0 && lex.IsSpace(c.at(offset)); {
		offset--
	}
	return max(offset, -1)
}

// word returns the name or number that starts at the offset.
func (c *code) word(start int) string {
	return string(c.bare[min(start, len(c.bare)):c.wordEnd(start)])
}

func (c *code) wordEnd(offset int) int {
	for lex.IsWord(c.at(offset)) {
		offset++
	}
	return min(offset, len(c.bare))
}

// wordBefore returns the name that ends just before the offset, white space aside, and its start.
func (c *code) wordBefore(offset int) (string, int) {
	end := c.previous(offset) + 1
	start := end
	for lex.IsWord(c.at(start - 1)) {
		start--
	}
	return string(c.bare[start:end]), start
}

// words yields the offset and text of each name or number in a span.
func (c *code) words(within checks.Span) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for at := within.Start; at < within.End; at++ {
			if lex.IsWord(c.bare[at]) {
				end := c.wordEnd(at)
				if !yield(at, c.bare[at:end]) {
					return
				}
				at = end
			}
		}
	}
}

// isMember reports whether the name at the offset follows a dot or its like.
func (c *code) isMember(offset int) bool {
	before := c.previous(offset)
	return c.at(offset-1) == '$' || c.at(before) == '.' && !c.is(lex.PHP) || c.sees(before-1, "::") || c.sees(before-1, "->") && c.is(lex.PHP|lex.C)
}

// line returns the line that holds the offset, without its end.
func (c *code) line(offset int) checks.Span {
	offset = min(max(offset, 0), len(c.bare))
	return span(offset, offset).Lines(c.bare, reach)
}

// lineAbove returns the last line of code before the offset's own.
func (c *code) lineAbove(offset int) checks.Span { return c.line(c.previous(c.line(offset).Start)) }

// lead returns the code before the offset on its line.
func (c *code) lead(offset int) []byte { return bytes.TrimSpace(c.bare[c.line(offset).Start:offset]) }

// indent returns the width of the white space that starts the offset's line.
func (c *code) indent(offset int) int {
	start := c.line(offset).Start
	return c.nextOnLine(start) - start
}

// startsStatement reports whether a statement may start at the offset.
func (c *code) startsStatement(offset int) bool {
	lead := c.lead(offset)
	return len(lead) == 0 || strings.IndexByte(";{}):|", lead[len(lead)-1]) >= 0 ||
		bytes.HasSuffix(lead, []byte("else")) || bytes.HasSuffix(lead, []byte("then")) || bytes.HasSuffix(lead, []byte(" do"))
}

// indentedEnd returns the end of the last code that is on the offset's line, or below it and indented further than the width.
func (c *code) indentedEnd(offset, width int) int {
	for {
		i := bytes.IndexByte(c.bare[offset:], '\n')
		if i < 0 {
			return c.previous(len(c.bare)) + 1
		}
		offset += i + 1
		if first := c.nextOnLine(offset); first-offset <= width && c.at(first) != '\n' && !c.in(first, ")]") && !c.isConflictMarker(first) {
			return c.previous(first) + 1
		}
	}
}

func (c *code) isConflictMarker(at int) bool {
	return c.in(at, "<=>") && c.sees(at, strings.Repeat(string(c.at(at)), len("<<<<<<<"))) && c.in(at+len("<<<<<<<"), " \r\n")
}

// headers yields the lines that the offset is indented under, innermost first, as far as reach.
func (c *code) headers(offset int) iter.Seq[checks.Span] {
	return func(yield func(checks.Span) bool) {
		width := c.indent(offset)
		for line := c.line(offset); line.Start > max(0, offset-reach) && width > 0; {
			line = c.line(line.Start - 1)
			first := c.nextOnLine(line.Start)
			if first-line.Start < width && first < line.End && !c.in(first, "{)#") {
				if width = first - line.Start; !yield(span(first, line.End)) {
					return
				}
			}
		}
	}
}

// headerOf returns the line that the offset is indented under, or nothing.
func (c *code) headerOf(offset int) checks.Span {
	for header := range c.headers(offset) {
		return header
	}
	return checks.Span{}
}

func (c *code) pairs() []bracket {
	if c.brackets != nil {
		return c.brackets
	}
	c.brackets = make([]bracket, 0, len(c.bare)/48)
	current := int32(-1)
	for at, b := range c.bare {
		switch b {
		case '(', '[', '{':
			c.brackets = append(c.brackets, bracket{int32(at), int32(len(c.bare)), current})
			current = int32(len(c.brackets) - 1)
		case ')', ']', '}':
			if current >= 0 {
				c.brackets[current].close, current = int32(at), c.brackets[current].parent
			}
		}
	}
	return c.brackets
}

// closer returns the offset of the bracket that closes the one at open, or the end of the text.
func (c *code) closer(open int) int {
	// Most pairs are short, and finding those directly spares the file an index.
	for at, depth := open, 0; c.brackets == nil && at < min(len(c.bare), open+reach/4); at++ {
		switch c.bare[at] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			if depth--; depth == 0 {
				return at
			}
		}
	}
	pairs := c.pairs()
	if i := sort.Search(len(pairs), func(i int) bool { return int(pairs[i].open) >= open }); i < len(pairs) {
		return int(pairs[i].close)
	}
	return len(c.bare)
}

// past returns the offset after the bracket that closes the one at open.
func (c *code) past(open int) int { return min(c.closer(open)+1, len(c.bare)) }

// inside returns what lies between the bracket at open and its closer.
func (c *code) inside(open int) checks.Span { return span(open+1, max(open+1, c.closer(open))) }

// opener returns the offset of the innermost bracket that is open at the offset, or -1.
func (c *code) opener(offset int) int {
	pairs := c.pairs()
	i := int32(sort.Search(len(pairs), func(i int) bool { return int(pairs[i].open) >= offset })) - 1
	for steps := 0; i >= 0 && steps < reach; i, steps = pairs[i].parent, steps+1 {
		if int(pairs[i].close) >= offset {
			return int(pairs[i].open)
		}
	}
	return -1
}

// arguments splits a span at the commas that are outside brackets.
func (c *code) arguments(within checks.Span) []checks.Span {
	var arguments []checks.Span
	for start, at := within.Start, within.Start; at <= within.End; at++ {
		if at < within.End && c.in(at, "([{") {
			at = min(c.closer(at), within.End-1)
		} else if at == within.End || c.at(at) == ',' {
			if argument := trimmed(c.bare, span(start, at)); argument.Len() > 0 {
				arguments = append(arguments, argument)
			}
			start = at + 1
		}
	}
	return arguments
}

// statementEnd returns where the statement that holds the offset ends, or the brackets around it close.
func (c *code) statementEnd(offset int) int {
	for limit := min(len(c.bare), offset+reach); offset < limit; offset++ {
		switch c.bare[offset] {
		case '(', '[', '{':
			offset = c.closer(offset)
		case ';', ')', ']', '}':
			return c.previous(offset) + 1
		case '\n':
			last, next := c.previous(offset), c.next(offset)
			if !c.in(last, `\,.+=&|`) && (c.at(next) != '.' || c.is(lex.Python)) && !c.sees(next, "->") {
				return last + 1
			}
			offset = next - 1
		}
	}
	return min(offset, len(c.bare))
}

// compact returns the code of a span with no white space.
func (c *code) compact(within checks.Span) string {
	within.End = min(within.End, within.Start+reach, len(c.bare))
	return string(bytes.Join(bytes.Fields(within.Of(c.bare)), nil))
}

// isEmptyBlock reports whether the offset holds a brace with no code before its closer.
func (c *code) isEmptyBlock(open int) bool {
	first := c.next(open + 1)
	if c.at(first) == ';' {
		first = c.next(first + 1)
	}
	return c.at(open) == '{' && c.at(first) == '}'
}
