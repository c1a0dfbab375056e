package shortcuts

import (
	"jiro/checks"
)

// checkers remembers which names are those of a file's own functions that assert on what the code does.
type checkers map[string]bool

// checkFor reports whether a test's body calls one.
func (known checkers) checkFor(c *code, body checks.Span) bool {
	for at, word := range c.words(body) {
		name, after := string(word), c.nextOnLine(at+len(word))
		// One that only sets things up may assert too.
		if !c.in(after, "({") && c.word(after) != "do" || !nameHas(name, "|check|assert|verify|validate|expect|ensure|compare|test|") {
			continue
		}
		if _, isKnown := known[name]; !isKnown && len(known) < maxNames {
			known[name] = c.definesChecker(name)
		}
		if known[name] {
			return true
		}
	}
	return false
}

func (c *code) definesChecker(name string) bool {
	for at := range occurrences(c.bare, name) {
		after := c.nextOnLine(at + len(name))
		isArrow := c.sees(after, "= ") && list("|=>|function|").in(c.bare[after:max(after, c.line(after).End)])
		if keyword, _ := c.wordBefore(at); !isArrow && keyword != "def" && !c.isDefinition(at, after) {
			continue
		}
		start := c.line(at).End
		if brace := c.next(start); c.at(brace) == '{' || c.word(brace) == "throws" {
			start = c.next(c.line(brace).End)
		}
		body := span(start, max(start, min(c.indentedEnd(start, c.indent(at)), start+reach)))
		return nameHas(string(body.Of(c.bare)), "|assert|expect|equal|check|") && c.basisOf(body) == depends
	}
	return false
}
