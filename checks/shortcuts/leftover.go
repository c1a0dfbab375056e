package shortcuts

import (
	"bytes"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// DebugLeftover finds breakpoints, and notes that forbid the commit.
var DebugLeftover = checks.Rule{
	ID: "debug-leftover", Group: checks.GroupShortcuts, Severity: checks.Error, Scope: checks.Sources,
	Summary: "Take breakpoints out before you commit",
	Why: "A breakpoint hangs the program for whoever runs it next. This rule finds breakpoint(), pdb.set_trace(), debugger, " +
		`binding.pry, dbg! and their like, and comments that say "DO NOT COMMIT". The same words in a string or in documentation pass.`,
	Bad:  checks.Example{Path: "app.py", Text: "def total(cart):\n    breakpoint()\n    return sum(cart)\n"},
	Good: checks.Example{Path: "app.py", Text: "def total(cart):\n    return sum(cart)\n"},
	Check: func(p *checks.Pass) {
		checkBreakpoints(p)
		checkTemplateBreakpoints(p)
		checkCommitBans(p)
	},
}

// breakpoints lists the word that marks a breakpoint in each language, and how to find its extent. An empty span is none.
var breakpoints = [...]struct {
	languages lex.Language
	word      string
	read      func(c *code, at int) checks.Span
}{
	{lex.Python, "breakpoint", pythonBreakpoint},
	{lex.Python, "set_trace", pythonSetTrace},
	{lex.Python, ";", pythonShell},
	{lex.JavaScript | lex.Ruby, "debugger", bareStatement},
	{lex.Ruby, "byebug", bareStatement},
	{lex.Ruby, "binding", rubyBinding},
	{lex.Rust, "dbg!", rustDbg},
	{lex.PHP, "dd", freeCall},
	{lex.PHP, "->dd", func(c *code, at int) checks.Span { return c.call(at, at+len("->")) }},
	{lex.PHP, "xdebug_break", freeCall},
	{lex.Go, "runtime.Breakpoint", unguardedBreak},
	{lex.CSharp, "Debugger.Break", unguardedBreak},
	{lex.CSharp, "Debugger.Launch", unguardedBreak},
	{lex.C, "__debugbreak", unguardedBreak},
	{lex.C, "__builtin_debugtrap", unguardedBreak},
	{lex.C | lex.Swift, "raise(SIGTRAP)", unguardedBreak},
}

func checkBreakpoints(p *checks.Pass) {
	for _, form := range breakpoints {
		if !languageOf(p).Is(form.languages) {
			continue
		}
		done := 0
		for at := range occurrences(p.Text, form.word) {
			c := codeOf(p)
			if !c.sees(at, form.word) || at < done {
				continue
			}
			if found := form.read(c, at); found.Len() > 0 {
				if done == 0 && c.isAbout(form.word) {
					break
				}
				done = found.End
				p.Report(breakpointAt(found, form.word, c.isMeantToBreak(found)))
			}
		}
	}
}

// isMeantToBreak reports whether a comment, a switch or the name of its function says that a breakpoint is a feature.
func (c *code) isMeantToBreak(breakpoint checks.Span) bool {
	for header := range c.headers(breakpoint.Start) {
		name, _, _ := strings.Cut(string(header.Of(c.bare)), "(")
		if c.isCondition(header) && nameHas(string(header.Of(c.bare)), "|debug|debugging|debugger|") || (nameHas(name, "|debugger|") || strings.HasSuffix(name, " breakpoint")) && !nameHas(name, "|class|module|") {
			return true
		}
	}
	return c.isRemarked(breakpoint, "|no debugger|t100|intentional|on purpose|dbg_macro|into debugger|into the debugger|")
}

// templateBreakpoints lists the breakpoints that stand in a template's tags, which the lexer leaves as markup.
var templateBreakpoints = [...]struct {
	suffix         string
	openers, names list
}{
	{".erb", "|<%|", "|binding.pry|binding.irb|binding.break|byebug|debugger|"},
	{".blade.php", "|@|{{|", "|dd(|"},
	{".svelte", "|{|", "|@debug|"},
}

func checkTemplateBreakpoints(p *checks.Pass) {
	for _, form := range templateBreakpoints {
		if !strings.HasSuffix(p.Path, form.suffix) {
			continue
		}
		for name := range form.names.all() {
			for at := range occurrences(p.Text, name) {
				before := bytes.TrimRight(p.Text[max(0, at-reach/16):at], " \t\r\n=-")
				for opener := range form.openers.all() {
					if bytes.HasSuffix(before, []byte(opener)) && !lexedOf(p).InComment(at) {
						p.Report(breakpointAt(span(at, at+len(name)), name, false))
					}
				}
			}
		}
	}
}

func breakpointAt(found checks.Span, word string, isMeant bool) checks.Diagnostic {
	return checks.Diagnostic{Span: found, Key: word, Doubtful: isMeant, Message: "a debugging call is left in the code", Hint: "remove it"}
}

// isAbout reports whether the file defines the name for itself, or is a debugger's own source or test.
func (c *code) isAbout(name string) bool {
	for _, keyword := range [...]string{"\ndef ", "function ", "macro_rules! "} {
		if mentions(c.bare, keyword+strings.TrimSuffix(name, "!")) {
			return true
		}
	}
	return name == "breakpoint" && list("|breakpointhook|import breakpoint|").in(c.bare) || name == "debugger" && c.is(lex.Ruby) && list("|debugger =|def debugger|").in(c.bare)
}

// call returns the span from start to the end of the arguments that follow the name at the offset, or nothing.
func (c *code) call(start, name int) checks.Span {
	if open := c.nextOnLine(c.wordEnd(name)); c.at(open) == '(' {
		return span(start, c.past(open))
	}
	return checks.Span{}
}

func freeCall(c *code, at int) checks.Span {
	if before, _ := c.wordBefore(at); c.isMember(at) || list("|def|function|func|new|").has(before) {
		return checks.Span{}
	}
	return c.call(at, at)
}

func pythonBreakpoint(c *code, at int) checks.Span {
	if owner, start := c.wordBefore(at - 1); owner == "builtins" || owner == "debugpy" {
		return c.call(start, at)
	}
	return freeCall(c, at)
}

func pythonSetTrace(c *code, at int) checks.Span {
	if mentions(c.lead(at), "signal") {
		return checks.Span{}
	}
	for header := range c.headers(at) {
		text := string(header.Of(c.bare))
		handlesSignal := nameHas(text, "|signal|sig|signum|") && strings.Contains(text, "frame")
		if handlesSignal || bytes.Contains(header.Of(c.text), []byte("set_trace")) || nameHas(text, "|pdb|debugger|breakpoint|") {
			return checks.Span{} // the program offers a debugger as a feature
		}
	}
	if !c.isMember(at) {
		if list("|db import set_trace|debugger import set_trace|").in(c.bare[:min(at, 4*reach)]) || bytes.Contains(c.lead(at), []byte("import set_trace")) {
			return freeCall(c, at)
		}
		return checks.Span{}
	}
	owner, start := c.wordBefore(at - 1)
	if c.at(at-2) == ')' { // __import__("pdb") or pdb.Pdb()
		owner, start = c.wordBefore(max(0, c.opener(at-2)))
	}
	isAlias := bytes.Contains(c.bare[max(0, at-4*reach):at], []byte("pdb as "+owner))
	if list("|pdb|ipdb|pudb|rpdb|pdbp|pdbpp|wdb|rdb|web_pdb|remote_pdb|pytest|__import__|Pdb|").has(owner) || isAlias {
		return c.call(start, at)
	}
	return checks.Span{}
}

// pythonShell reads a shell that is imported and opened on one line. A program that offers one imports it as usual.
func pythonShell(c *code, semicolon int) checks.Span {
	start := c.nextOnLine(semicolon + 1)
	opens := c.sees(start, "IPython.embed(") || c.sees(start, "embed(") || c.sees(start, "code.interact(")
	if !opens || !list("|import IPython|from IPython import embed|import code|").has(string(c.lead(semicolon))) {
		return checks.Span{}
	}
	return span(start, max(start, c.statementEnd(start)))
}

// bareStatement reads a word that is a whole statement.
func bareStatement(c *code, at int) checks.Span {
	end := c.wordEnd(at)
	after := c.nextOnLine(end)
	stands := c.in(after, ";}\n") || c.is(lex.Ruby) && list("|if|unless|end|").has(c.word(after))
	if !stands || c.isMember(at) || !c.startsStatement(at) && !c.sees(c.previous(at)-1, "&&") || c.is(lex.Ruby) && c.at(c.previous(at)) == ':' || c.at(c.previous(at)) == ',' {
		return checks.Span{}
	}
	if open := c.opener(at); open >= 0 && c.is(lex.JavaScript) {
		header := c.bare[max(c.line(c.previous(open)).Start, open-reach/16):open]
		header = header[bytes.LastIndexAny(header, "{};()")+1:]
		if mentions(header, "class") || mentions(header, "interface") || mentions(header, "enum") || mentions(header, "import") { // where it names a member
			return checks.Span{}
		}
	}
	return span(at, end)
}

func rubyBinding(c *code, at int) checks.Span {
	method := c.wordEnd(at) + 1
	if c.at(method-1) != '.' || !list("|pry|irb|break|b|remote_pry|pry_remote|").has(c.word(method)) {
		return checks.Span{}
	}
	return span(at, c.wordEnd(method))
}

func rustDbg(c *code, at int) checks.Span {
	if open := c.next(at + len("dbg!")); c.in(open, "([{") {
		return span(at, c.past(open))
	}
	return checks.Span{}
}

// unguardedBreak reads a trap that is not part of an assertion macro or behind a test for a debugger.
func unguardedBreak(c *code, at int) checks.Span {
	var above strings.Builder
	above.Write(c.lead(at))
	if line := c.lineAbove(at); line.End < at && (c.in(c.nextOnLine(line.Start), "#") || c.at(c.previous(line.End)) == '\\') {
		above.WriteString(" define")
	}
	for header := range c.headers(at) {
		above.WriteString(" " + string(header.Of(c.bare)))
	}
	_, isDeclared := strings.CutSuffix(string(c.lead(at)), "void")
	if isDeclared || nameHas(above.String(), "|define|attached|debugger|assert|breakpoint|trap|abort|fatal|panic|crash|unreachable|cdecl|") {
		return checks.Span{}
	}
	return span(at, max(at, c.statementEnd(at)))
}
