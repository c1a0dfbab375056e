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
	if c.isRemarked(call.Span, "|t201|no console|") || c.isConditionallyCompiled(call.Start) {
		return true
	}
	line := c.line(call.Start)
	around := []checks.Span{span(line.Start, call.Start), span(call.End, max(call.End, c.line(call.End).End))}
	if c.is(lex.Ruby) {
		for _, modifier := range [...]string{" if ", " unless "} {
			if i := bytes.Index(call.Of(c.bare), []byte(modifier)); i >= 0 {
				around = append(around, span(call.Start+i, call.End))
			}
		}
	}
	if above := c.line(c.previous(line.Start)); c.sees(c.nextOnLine(above.Start), "#[cfg") {
		around = append(around, above)
	}
	for _, header := range slices.AppendSeq(around, c.headers(call.Start)) {
		switch {
		case c.word(header.Start) == "if" && bytes.Contains(header.Of(c.text), []byte("__main__")):
			return true // the module's demo, which is a script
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

// isCondition reports whether a header opens a branch, or goes on from a line that does.
func (c *code) isCondition(header checks.Span) bool {
	return list("|if|elif|elsif|elseif|else|unless|when|case|guard|and|or|").has(c.word(c.next(header.Start))) || !lex.IsWord(c.at(c.next(header.Start)))
}

// namesDebugging reports whether code has a name for debugging or for how much is said, even run together as in DEBUGCSS.
func namesDebugging(code string) bool {
	return nameAny(code, func(word string) bool {
		return strings.Contains(word, "debug") || strings.Contains(word, "verbos") ||
			list("|dbg|trace|tracing|quiet|silent|dump|log|logging|loglevel|dev|development|testing|profiling|diagnostics|").has(word)
	})
}

// isSwitch reports whether a condition is there to turn a print on.
func (c *code) isSwitch(condition checks.Span, call printCall, sign printSign) bool {
	text := string(condition.Of(c.bare))
	if c.word(condition.Start) == "if" && condition.End < call.Start || c.word(c.next(condition.Start)) == "if" && condition.Start >= call.Start {
		text = string(condition.Of(c.text)) // the switch may be the name of an environment variable
	}
	switch {
	case namesDebugging(text):
		return true
	case nameHas(text, "|print|report|show|enabled|"): // these also name a program's own state
		return sign < marked || c.onlyPrints(condition, call)
	default:
		return sign < marked && readsSetting(text) && c.onlyPrints(condition, call)
	}
}

// readsSetting reports whether code looks something up in the options, the configuration or the environment.
func readsSetting(code string) bool {
	const settings list = "|opt|opts|options|flags|config|conf|cfg|settings|env|environ|getenv|"
	for start, at := 0, 0; at < len(code); at++ {
		if !lex.IsWord(code[at]) {
			if strings.IndexByte(".[(-", code[at]) >= 0 && nameHas(code[start:at], settings) {
				return true
			}
			start = at + 1
		}
	}
	return false
}

// onlyPrints reports whether the branch under a condition does nothing but print.
func (c *code) onlyPrints(condition checks.Span, call printCall) bool {
	if condition.End >= call.Start {
		return true // it shares the print's line
	}
	at := c.next(condition.End)
	for n := 0; n < maxReportLines; n++ {
		switch {
		case at > call.Start && (at == len(c.bare) || c.indent(at) <= c.indent(condition.Start)):
			return true
		case c.at(at) != '{' && !c.isPrintLine(at):
			return false
		case c.at(at) == '{':
			at = c.next(at + 1)
		default:
			at = c.next(c.line(c.statementEnd(at)).End)
		}
	}
	return false
}

// isNamedForPrinting reports whether the name of a function or a class around a print says that printing is its job.
func (c *code) isNamedForPrinting(header checks.Span, call printCall, sign printSign) bool {
	const (
		debugging list = "|debug|debugger|debugging|dbg|dump|trace|log|print|demo|profiler|profiling|"
		printing  list = "|report|show|enabled|printer|println|printf|display|reporter|usage|help|main|summary|prompt|output|warn|warning|statistics|" +
			"banner|progress|cli|cmd|command|test|example|say|ask|describe|fatal|die|throw|panic|console|pp|pretty|inspect|interact|interactive|"
	)
	name, _, _ := strings.Cut(strings.TrimPrefix(string(header.Of(c.bare)), "func ("), "(") // without its parameters
	switch {
	case nameHas(name, debugging) && !list("|logIn|logOut|log_in|log_out|LogIn|LogOut|").in([]byte(name)),
		strings.HasPrefix(name, "def debug"), strings.HasPrefix(name, "def dump") && !strings.Contains(name, "dumps"):
		return true
	case sign == marked:
		return false
	case sign == hinted: // a stand-in may tell of its calls
		return call.use != forDumps && nameHas(name, "|mock|fake|stub|dummy|")
	default:
		return namesDebugging(name) || nameHas(name, printing) || nameHas(name, "|mock|fake|stub|dummy|") || leadsWithOutput(name)
	}
}

// returnsUnlessDebugging reports whether a block starts by leaving when a switch is off: `if (!debug) return`.
func (c *code) returnsUnlessDebugging(header checks.Span, call printCall) bool {
	first := c.next(header.End)
	if c.at(first) == '{' {
		first = c.next(first + 1)
	}
	if header.End >= call.Start || first >= call.Start || !list("|if|return|guard|").has(c.word(first)) {
		return false
	}
	guard := c.line(first)
	line := string(guard.Of(c.bare))
	leaves := mentions(guard.Of(c.bare), "return") || c.word(c.next(guard.End)) == "return"
	isNegated := strings.Contains(line, "!") || nameHas(line, "|not|unless|guard|quiet|silent|")
	return leaves && isNegated && nameHas(line, "|debug|debugging|verbose|tracing|quiet|silent|")
}

// isOwnOutput reports whether a print that does not say that it is for debugging has another reason to be there.
func (c *code) isOwnOutput(call printCall, sign printSign) bool {
	return call.use >= forValues && c.isDumpHelper(call) || call.use == forValues && (c.isInHandler(call) || c.tellsOfFailure(call)) ||
		sign <= shaped && call.use != forValues && (c.isInRustTest(call) || c.isDocumented(call))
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

// isConditionallyCompiled reports whether the offset is under an #if that is not a header's guard.
func (c *code) isConditionallyCompiled(at int) bool {
	if !c.is(lex.C | lex.CSharp | lex.Swift) {
		return false
	}
	from := max(0, at-reach)
	for closed := 0; ; {
		i := bytes.LastIndexByte(c.bare[from:at], '#')
		if i < 0 {
			return false
		}
		at = from + i
		switch directive := c.word(c.nextOnLine(at + 1)); {
		case directive == "endif":
			closed++
		case strings.HasPrefix(directive, "if") && closed > 0:
			closed--
		case directive == "if", directive == "ifdef":
			return true
		}
	}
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
	return shown != "" && mentions([]byte(parameters), shown) && nameHas(name, "|pr|pp|dd|pre|pretty|inspect|dumper|vardump|printr|")
}

// isDocumented reports whether the docstring of a Python function says that it prints.
func (c *code) isDocumented(call printCall) bool {
	if !c.is(lex.Python) {
		return false
	}
	function := c.functionAround(call.Start)
	doc, found := c.LiteralAt(c.next(function.End))
	if !found || function.Len() == 0 {
		return false
	}
	text := doc.Body.Of(c.text)
	return proseOf(text[:min(len(text), reach/16)]).says("|print|prints|stdout|standard output|") != ""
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
