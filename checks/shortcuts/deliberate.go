package shortcuts

import (
	"bytes"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// isDeliberate reports whether a print is behind a switch or in a function whose name says that it prints.
func (c *code) isDeliberate(call printCall, marked bool) bool {
	const (
		switches list = "|debug|debugging|debuglevel|dbg|print|report|show|enabled|testing|verbose|verbosity|trace|tracing|quiet|silent|dump|log|logging|dev|development|"
		printing list = "|print|printer|println|printf|show|display|report|reporter|usage|help|main|summary|prompt|output|warn|warning|statistics|" +
			"banner|progress|cli|cmd|command|demo|test|example|say|ask|describe|fatal|die|throw|panic|console|pp|pretty|inspect|interact|interactive|"
	)
	if c.isRemarked(call.Span, "|t201|no console|") || c.isConditionallyCompiled(call.Start) {
		return true
	}
	line := c.line(call.Start)
	around := []checks.Span{span(line.Start, call.Start), span(call.End, max(call.End, c.line(call.End).End))}
	if i := bytes.Index(call.Of(c.bare), []byte(" if ")); i >= 0 && c.is(lex.Ruby) {
		around = append(around, span(call.Start+i, call.End))
	}
	if above := c.line(c.previous(line.Start)); c.sees(c.nextOnLine(above.Start), "#[cfg") {
		around = append(around, above)
	}
	for _, header := range slices.AppendSeq(around, c.headers(call.Start)) {
		text := string(header.Of(c.bare))
		if c.word(header.Start) == "if" && header.Start != line.Start {
			text = string(header.Of(c.text)) // the switch may be the name of an environment variable
		}
		if strings.Contains(text, "__main__") {
			return true // the module's demo, which is a script
		}
		if first := c.word(c.next(header.Start)); !list("|if|elif|elsif|else|unless|when|case||").has(first) {
			text, _, _ = strings.Cut(strings.TrimPrefix(text, "func ("), "(") // a function's name, without its parameters
			if nameHas(text, "|debug|dbg|dump|trace|log|print|demo|") || c.word(header.Start) == "def" && list("|def debug|def dump|").in([]byte(text)) && !strings.Contains(text, "dumps") {
				return true
			}
			if marked {
				continue
			}
		} else if !nameHas(text, switches) {
			continue
		}
		if nameHas(text, switches) || !marked && (nameHas(text, printing) || leadsWithOutput(text)) {
			return true
		}
	}
	return false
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
