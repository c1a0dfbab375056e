package shortcuts

import (
	"bytes"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// sentenceWords is the length from which a print's text is written for someone else to read.
const sentenceWords = 7

// isMessage reports whether a print is plainly for the user: a report of an error, a sentence, a prompt, or a laid-out line.
func (c *code) isMessage(call printCall) bool {
	arguments := call.arguments.Of(c.text)
	if strings.Contains(call.name, "err") || call.name == "eprintln!" || call.name == "println" && c.is(lex.Go) || len(bytes.TrimSpace(arguments)) == 0 ||
		list(`|end=|%-|"  |'  |"\t|'\t|"\n|'\n|" *|' *|linesep|`).in(arguments) || nameHas(string(arguments), "|error|warning|usage|please|cannot|invalid|you|your|must|implemented|") {
		return true
	}
	literal, found := c.firstString(call)
	if !found {
		return false
	}
	leavesLineOpen := list("|printf|fmt.Printf|fmt.Print|print!|System.out.print|Console.Write|").has(call.name) && !list(`|\n|%n|`).in(arguments) && literal.Body.Len() < len("a word")
	return leavesLineOpen || bytes.Count(literal.Body.Of(c.text), []byte(" "))+1 >= sentenceWords
}

func (c *code) isInHandler(call printCall) bool {
	for _, header := range slices.AppendSeq([]checks.Span{c.leadUpTo(call)}, c.headers(call.Start)) {
		if nameHas(string(header.Of(c.bare)), "|except|rescue|catch|") {
			return true
		}
	}
	return false
}

// showsError reports whether a print shows the error that was caught or returned: `Err(e) => eprintln!("{:?}", e)`.
func (c *code) showsError(call printCall) bool {
	if !namesError(call.arguments.Of(c.text)) {
		return false
	}
	header := c.leadUpTo(call)
	if len(c.lead(call.Start)) == 0 {
		header = c.headerOf(call.Start)
	}
	return nameHas(string(header.Of(c.bare)), "|err|error|")
}

func namesError(arguments []byte) bool {
	return nameHas(strings.ReplaceAll(string(arguments), "%e", ""), "|e|err|error|ex|exc|exception|")
}

// tellsOfFailure reports whether a call that is meant for values is given a message: p "not found: #{name}".
func (c *code) tellsOfFailure(call printCall) bool {
	literal, found := c.firstString(call)
	if !found || call.use == forDumps && len(c.arguments(call.arguments)) > 1 { // then it is a label
		return false
	}
	text, _, _ := bytes.Cut(literal.Body.Of(c.text), []byte("#{"))
	said := proseOf(text)
	if last := bytes.LastIndexByte(literal.Body.Of(c.text), '}'); last >= 0 {
		said += proseOf(literal.Body.Of(c.text)[last:])
	}
	failure := said.says("|error|warning|not found|missing|invalid|unknown|unexpected|unsupported|mismatch|failed|cannot|could not|")
	return failure != "" && !bytes.Contains(literal.Body.Of(c.text), []byte("#{"+failure)) // or else it is a variable's label
}

// detailsError reports whether a print follows a line that tells the user of an error: echo "Error: $message"; var_dump($trace).
func (c *code) detailsError(call printCall) bool {
	above := c.lineAbove(call.Start)
	first := c.nextOnLine(above.Start)
	if above.End >= call.Start || first-above.Start != c.indent(call.Start) || c.word(first) != "warn" && !c.isPrintLine(first) {
		return false
	}
	message, found := c.LiteralAt(first + bytes.IndexByte(c.bare[first:above.End], lex.Quote))
	if !found {
		return false
	}
	text := message.Body.Of(c.text)
	text = text[:min(len(text), reach/16)]
	return len(text) > 0 && isUpper(text[0]) && proseOf(text).says("|error|warning|fatal|exception|failed|unexpected|unable to|did not|could not|") != ""
}

// maxReportLines is the length of the longest run of prints that is read as one report.
const maxReportLines = 16

// precedesFailure reports whether a print gives the details of a crash or an exit that follows it and any further prints or loops.
func (c *code) precedesFailure(call printCall) bool {
	next, inBranch := c.next(c.line(call.End).End), c.isBranch(c.headerOf(call.Start))
	isLoop := func(at int) bool {
		return (c.indent(at) > c.indent(call.Start) || c.indent(at) == c.indent(call.Start) && (c.word(at) == "for" || c.at(at) == '}')) && inBranch
	}
	for n := 0; n < maxReportLines && (c.sees(next, call.name+"(") || c.isPrintLine(next) || isLoop(next)); n++ {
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
	case list("|raise|fail|Assert.fail|Assert.Fail|t.Error|t.Errorf|t.Fatal|t.Fatalf|t.Fail|").has(verb):
		return c.is(lex.Ruby) || verb != "raise" && inBranch
	case !list("|exit|die|sys.exit|process.exit|os.Exit|System.exit|process::exit|std::process::exit|").has(verb):
		return false
	}
	// To dump a value and stop is also a way to debug. A report is made on a condition, and in PHP it ends on a message.
	last := c.compact(span(end, max(end, c.statementEnd(end))))
	return inBranch && (!c.is(lex.PHP) || strings.Contains(last, "$"))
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

// leadUpTo returns what is just before a print on its line.
func (c *code) leadUpTo(call printCall) checks.Span {
	return span(max(c.line(call.Start).Start, call.Start-reach/16), call.Start)
}

func (c *code) isBranch(header checks.Span) bool {
	line := bytes.TrimLeft(header.Of(c.bare), "} ")
	return list("|if|elif|elsif|elseif|else|unless|when|case|default|and|or|").has(c.word(header.End-len(line))) && header.Len() > 0 ||
		bytes.HasPrefix(line, []byte("&&")) || bytes.HasPrefix(line, []byte("||"))
}

// levelOf returns the word that a print puts before a message, if it has no other text of its own.
func (c *code) levelOf(call printCall) string {
	const messages list = "|s|v|n|f|msg|message|text|line|tag|fmt|format|args|std|endl|"
	if _, found := c.firstString(call); !found || call.Len() > reach/16 {
		return ""
	}
	words := slices.DeleteFunc(proseOf(call.arguments.Of(c.text)).words(), func(word string) bool { return messages.has(word) || word == "stderr" })
	if len(words) != 1 {
		return ""
	}
	return words[0]
}

// isParagraph reports whether Ruby's p is the HTML element, in a view that is written as code.
func (c *code) isParagraph(call printCall) bool {
	if call.name != "p" {
		return false
	}
	if text, found := c.firstString(call); found && !text.Interpolates() && bytes.Count(text.Body.Of(c.text), []byte(" ")) >= sentenceWords {
		return true
	}
	const elements list = "|html|body|div|section|article|main|header|footer|li|td|view_template|"
	header := c.headerOf(call.Start)
	return c.at(c.nextOnLine(call.End)) == '{' || c.word(c.nextOnLine(call.End)) == "do" || c.endsInBlock(call.Start) ||
		header.Len() > 0 && (elements.has(c.word(header.Start)) && c.at(c.wordEnd(header.Start)) != '.' && c.endsInBlock(header.Start) || c.sees(header.Start, "def view_template"))
}
