package shortcuts

import (
	"bytes"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// isBuiltForDebugging reports whether an attribute on the line above keeps what starts a span out of a release.
func (c *code) isBuiltForDebugging(header checks.Span) bool {
	if !c.is(lex.Rust | lex.CSharp) {
		return false
	}
	above := c.lineAbove(header.Start)
	start := c.nextOnLine(above.Start)
	return (c.sees(start, "#[cfg") || c.sees(start, "[Conditional")) && namesDebugging(string(above.Of(c.text)))
}

// isInDefine reports whether a print is the body of a C macro, which wraps it for use elsewhere.
func (c *code) isInDefine(call printCall) bool {
	return c.is(lex.C) && (bytes.HasPrefix(c.lead(call.Start), []byte("#")) || c.at(c.previous(c.line(call.Start).Start)) == '\\')
}

// isCondition reports whether a header opens a branch, or goes on from a line that does.
func (c *code) isCondition(header checks.Span) bool {
	return list("|if|elif|elsif|elseif|else|unless|when|case|guard|and|or|").has(c.word(c.next(header.Start))) || !lex.IsWord(c.at(c.next(header.Start)))
}

// namesDebugging reports whether code has a name for debugging or for how much is said, even run together as in DEBUGCSS.
func namesDebugging(code string) bool {
	return nameAny(code, func(word string) bool {
		return strings.Contains(word, "debug") || strings.Contains(word, "verbos") ||
			list("|dbg|trace|tracing|quiet|silent|dump|logging|loglevel|dev|development|testing|profiling|diagnostics|").has(word)
	})
}

// isSwitch reports whether a condition is there to turn a print on.
func (c *code) isSwitch(condition checks.Span, call printCall, sign printSign) bool {
	// It may go on over more lines.
	if i := bytes.IndexByte(condition.Of(c.bare), '('); i >= 0 && c.word(condition.Start) == "if" && c.past(condition.Start+i) < call.Start {
		condition.End = max(condition.End, c.past(condition.Start+i))
	}
	text := string(condition.Of(c.bare))
	if nameHas(text, "|if|elif|elsif|elseif|unless|case|when|") {
		text = string(trimmed(c.bare, condition).Of(c.text)) // the switch may be the name of an environment variable
	}
	text = strings.ReplaceAll(text, call.name+"(", "(") // another print on the same line
	switch {
	case namesDebugging(text), nameHas(text, "|log|") && nameHas(text, "|level|enabled|"), list("|if (false)|if(false)|if (0)|if(0)|if False:|if 0:|").in([]byte(text)):
		return true
	case sign < marked && nameAny(text, func(word string) bool { return strings.HasSuffix(word, "flag") }) && c.onlyPrints(condition, call):
		return true
	case nameHas(text, "|print|log|report|show|enabled|production|"): // these also name a program's own state
		return sign < marked || c.onlyPrints(condition, call)
	default:
		return sign < marked && readsSetting(text) && c.onlyPrints(condition, call)
	}
}

// readsSetting reports whether code looks something up in the options, the configuration or the environment.
func readsSetting(code string) bool {
	const settings list = "|args|opt|opts|options|flags|config|conf|cfg|settings|env|environ|getenv|"
	if list("| < | > | <= | >= |").in([]byte(code)) {
		return false // a limit, and not a switch
	}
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
	for range maxReportLines {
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

// returnsUnlessDebugging reports whether a block starts by leaving when a switch is off: `if (!debug) return`.
func (c *code) returnsUnlessDebugging(header checks.Span, call printCall) bool {
	first := c.next(header.End)
	if c.at(first) == '{' {
		first = c.next(first + 1)
	} else if doc, found := c.LiteralAt(first); found {
		first = c.next(doc.Span.End)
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
		case directive == "if", directive == "ifdef", directive == "ifndef" && c.word(c.nextOnLine(c.wordEnd(c.nextOnLine(at+1)))) == "NDEBUG":
			return true
		}
	}
}
