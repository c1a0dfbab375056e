package shortcuts

import (
	"bytes"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// isMessage reports whether a print is plainly for the user: a report of an error, a sentence, a prompt, or a laid-out line.
func (c *code) isMessage(call printCall) bool {
	const sentence = 7 // words
	arguments := call.arguments.Of(c.text)
	if strings.Contains(call.name, "err") || call.name == "eprintln!" || call.name == "println" && c.is(lex.Go) || len(bytes.TrimSpace(arguments)) == 0 ||
		list(`|end=|%-|"  |'  |"\t|'\t|"\n|'\n|" *|' *|linesep|`).in(arguments) || nameHas(string(arguments), "|error|warning|usage|please|cannot|invalid|you|your|must|implemented|") {
		return true
	}
	if literal, found := c.firstString(call); found && bytes.Count(literal.Body.Of(c.text), []byte(" "))+1 >= sentence {
		return true
	}
	return c.isInHandler(call)
}

func (c *code) isInHandler(call printCall) bool {
	for _, header := range slices.AppendSeq([]checks.Span{span(c.line(call.Start).Start, call.Start)}, c.headers(call.Start)) {
		if nameHas(string(header.Of(c.bare)), "|except|rescue|catch|") {
			return true
		}
	}
	return false
}

// tellsOfFailure reports whether Ruby's p is given a message where it is meant for values: p "not found: #{name}".
func (c *code) tellsOfFailure(call printCall) bool {
	literal, found := c.firstString(call)
	if !found || call.use != forValues {
		return false
	}
	said := proseOf(literal.Body.Of(c.text))
	return said.says("|error|warning|not found|missing|invalid|unknown|unsupported|mismatch|failed|cannot|could not|") != ""
}

// maxReportLines is the length of the longest run of prints that is read as one report.
const maxReportLines = 16

// precedesFailure reports whether a print gives the details of a crash or an exit that follows it and any further prints.
func (c *code) precedesFailure(call printCall, sign printSign) bool {
	next := c.next(c.line(call.End).End)
	for n := 0; n < maxReportLines && (c.sees(next, call.name+"(") || c.isPrintLine(next)); n++ {
		next = c.next(c.line(next).End)
	}
	if c.indent(next) != c.indent(call.Start) {
		return false
	}
	end := next
	for lex.IsWord(c.at(end)) || c.in(end, ".:") {
		end++
	}
	switch verb := string(c.bare[next:end]); {
	case list("|throw|panic|abort|").has(verb):
		return call.use != forDumps
	case list("|raise|fail|").has(verb):
		return c.is(lex.Ruby)
	case sign == marked || !list("|exit|die|sys.exit|process.exit|os.Exit|System.exit|process::exit|std::process::exit|").has(verb):
		return false
	}
	// To dump a value and stop is also a way to debug. A report is made on a condition, and in PHP it ends on a message.
	last := c.compact(span(end, max(end, c.statementEnd(end))))
	return c.isInBranch(call) && (!c.is(lex.PHP) || strings.Contains(last, "$"))
}

// isPrintLine reports whether the line that starts at the offset does no more than print.
func (c *code) isPrintLine(at int) bool {
	const printing list = "|p|pp|puts|print|println|printf|eprintln|pprint|echo|dump|console|cout|cerr|fprintf|"
	callee := c.line(at)
	if i := bytes.IndexAny(c.bare[at:callee.End], "( \t"); i >= 0 {
		callee.End = at + i
	}
	return nameHas(string(c.bare[at:callee.End]), printing)
}

func (c *code) isInBranch(call printCall) bool {
	for header := range c.headers(call.Start) {
		return c.isCondition(header)
	}
	return false
}
