package shortcuts

import (
	"bytes"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// isDeliberate reports whether a print is behind a switch or in a function whose name says that it prints.
func (c *code) isDeliberate(call printCall, sign printSign) bool {
	if c.isRemarked(call.Span, "|t201|no console|") || c.showsResult(call) || c.isConditionallyCompiled(call.Start) || c.isInDefine(call) {
		return true
	}
	around := []checks.Span{c.leadUpTo(call)}
	if open := c.opener(call.Start); c.at(open) == '{' && c.indent(open) >= c.indent(call.Start) { // its indent does not show the block
		around = append(around, span(c.nextOnLine(c.line(open).Start), open))
	}
	if c.is(lex.Ruby | lex.Python) { // the condition may follow
		rest := span(call.Start, max(call.End, min(c.line(call.End).End, call.End+reach/16)))
		for _, modifier := range [...]string{" if ", " unless "} {
			if i := bytes.Index(rest.Of(c.bare), []byte(modifier)); i >= 0 {
				around = append(around, span(call.Start+i, rest.End))
			}
		}
	}
	for _, header := range slices.AppendSeq(around, c.headers(call.Start)) {
		switch {
		case c.word(header.Start) == "if" && c.runsAlone(header, call):
			return true // the module's demo, which is a script
		case c.isBuiltForDebugging(header), c.sees(header.Start, "macro_rules!"):
			return true
		case c.isCondition(header):
			if c.isSwitch(header, call, sign) {
				return true
			}
		case c.isNamedForPrinting(header, call, sign), c.returnsUnlessDebugging(header, call):
			return true
		}
	}
	return false
}

// showsResult reports whether a comment gives what a print shows, as in an example: p 1 + 1 #=> 2.
func (c *code) showsResult(call printCall) bool {
	return list("|#=>|# =>|//=>|// =>|").in(c.text[call.End:max(call.End, min(c.line(call.End).End, call.End+reach/16))]) && c.at(c.nextOnLine(call.End)) == '\n'
}

// runsAlone reports whether a condition holds only when the file is run by itself, and not when a program loads it.
func (c *code) runsAlone(condition checks.Span, call printCall) bool {
	text := condition.Of(c.text)
	if list("|__main__|require.main ==|== require.main|import.meta.main|!module.parent|").in(text) ||
		bytes.Contains(text, []byte("__FILE__")) && list("|$0|$PROGRAM_NAME|$argv[0]|SCRIPT_FILENAME|").in(text) {
		return true
	}
	// In PHP, a file finds that the rest of its program is missing. What it defines in that case is still library code.
	return c.is(lex.PHP) && c.indent(condition.Start) == 0 && c.headerOf(call.Start) == condition && list("|!function_exists(|!class_exists(|").in(text)
}

// isNamedForPrinting reports whether the name of a function or a class around a print says that printing is its job.
func (c *code) isNamedForPrinting(header checks.Span, call printCall, sign printSign) bool {
	const (
		debugging list = "|dump|trace|log|print|printf|demo|profiler|profiling|"
		printing  list = "|report|show|enabled|printer|println|display|reporter|usage|help|main|summary|prompt|output|warn|warning|statistics|" +
			"banner|progress|cli|cmd|command|test|example|say|ask|describe|fatal|die|assert|throw|panic|console|pp|pretty|inspect|interact|interactive|"
	)
	name, _, _ := strings.Cut(strings.TrimPrefix(string(header.Of(c.bare)), "func ("), "(") // without its parameters
	if strings.TrimSpace(name) == call.name && header.End == call.Start {
		return false // another print on the same line
	}
	switch {
	case nameHas(name, debugging) && !list("|logIn|logOut|log_in|log_out|LogIn|LogOut|").in([]byte(name)),
		nameAny(name, func(word string) bool { return strings.HasPrefix(word, "debug") || strings.HasPrefix(word, "dbg") }),
		strings.HasPrefix(name, "def dump") && !strings.Contains(name, "dumps"):
		return true
	case sign == marked:
		return false
	case sign == hinted: // a stand-in may tell of its calls
		return call.use != forDumps && nameHas(name, "|mock|fake|stub|dummy|")
	default:
		return namesDebugging(name) || nameHas(name, printing) || nameHas(name, "|mock|fake|stub|dummy|") || leadsWithOutput(name)
	}
}

// isOwnOutput reports whether a print that does not say that it is for debugging has another reason to be there.
func (c *code) isOwnOutput(call printCall, sign printSign) bool {
	return call.use >= forValues && (c.isDumpHelper(call) || c.tellsOfFailure(call)) || c.detailsError(call) || c.isParagraph(call) ||
		c.isInHandler(call) && (sign <= shaped || namesError(call.arguments.Of(c.text))) || sign == shaped && c.showsError(call) ||
		sign <= shaped && (call.use != forValues && c.isInRustTest(call) || c.isDocumented(call))
}

// leadsWithOutput reports whether a name in a header starts with a word for printing that elsewhere in a name is just a noun:
// list_users may print, where UserList does not.
func leadsWithOutput(header string) bool {
	for name := range strings.FieldsFuncSeq(header, func(r rune) bool { return r < 0x80 && !lex.IsWord(byte(r)) }) {
		leads := false
		nameAny(name, func(first string) bool {
			leads = list("|list|info|render|write|error|").has(first)
			return true
		})
		if leads {
			return true
		}
	}
	return false
}

// isDumpHelper reports whether a dump is what its function is for: its output is captured, or the function is named
// for showing things and dumps what it was given.
func (c *code) isDumpHelper(call printCall) bool {
	function := c.functionAround(call.Start)
	above := c.bare[max(function.End, call.Start-reach/16):max(function.End, call.Start)]
	if i := bytes.LastIndex(above, []byte("ob_start()")); i >= 0 && !list("|ob_get_|ob_end_|").in(above[i:]) {
		return true
	}
	name, parameters, _ := strings.Cut(string(function.Of(c.bare)), "(")
	shown := leadingName(strings.TrimLeft(c.compact(call.arguments), "$*."))
	return shown != "" && mentions([]byte(parameters), shown) && nameHas(name, "|pr|pp|ppf|dd|pre|pretty|inspect|dumper|vardump|printr|")
}

// isDocumented reports whether a function's docstring, or the comment above it, says that it prints.
func (c *code) isDocumented(call printCall) bool {
	function := c.functionAround(call.Start)
	if function.Len() == 0 {
		return false
	}
	// A comment may be a print that was turned off, or speak of printing on paper.
	text, printing := c.text[max(c.previous(function.Start)+1, function.Start-reach/4):function.Start], list("|prints|stdout|standard output|")
	if doc, found := c.LiteralAt(c.next(function.End)); found && c.is(lex.Python) {
		text, printing = doc.Body.Of(c.text), printing+"print|"
	}
	return proseOf(text[:min(len(text), reach/16)]).says(printing) != ""
}

// isInRustTest reports whether a print is in a test beside the code, whose output the harness captures.
func (c *code) isInRustTest(call printCall) bool {
	if !c.is(lex.Rust) {
		return false
	}
	for header := range c.headers(call.Start) {
		above := c.line(c.previous(header.Start)).Of(c.bare)
		if list("|#[test]|::test]|#[cfg(test)]|").in(above) {
			return true
		}
	}
	return false
}

// isBoundToThrow reports whether a test's dump is all of a try block, and is only there to read a value that throws.
func (c *code) isBoundToThrow(call printCall) bool {
	brace, after := c.previous(call.Start), c.next(c.line(call.End).End)
	keyword, _ := c.wordBefore(brace)
	return c.at(brace) == '{' && keyword == "try" && (c.at(after) == '}' || list("|fail(|").in(c.line(after).Of(c.bare)))
}

// isCaptured reports whether a test takes hold of what is printed, so that the print is its subject.
func (c *code) isCaptured(call printCall) bool {
	for header := range c.headers(call.Start) {
		if list("|capsys|capfd|redirect_std|captured_|capture_io|assert_output|").in(header.Of(c.bare)) {
			return true
		}
	}
	return false
}
