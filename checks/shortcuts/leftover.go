package shortcuts

import (
	"bytes"
	"path"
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
	{lex.JavaScript | lex.Ruby, "debugger", bareStatement},
	{lex.Ruby, "byebug", bareStatement},
	{lex.Ruby, "binding", rubyBinding},
	{lex.Rust, "dbg!", rustDbg},
	{lex.PHP, "dd", freeCall},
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
		isOwn, asked, done := false, false, 0
		for at := range occurrences(p.Text, form.word) {
			c := codeOf(p)
			if !asked {
				isOwn, asked = c.isAbout(form.word), true
			}
			if !c.sees(at, form.word) || isOwn || at < done {
				continue
			}
			if found := form.read(c, at); found.Len() > 0 {
				done = found.End
				p.Report(breakpointAt(found, form.word, c.isRemarked(found, "|no debugger|t100|intentional|on purpose|dbg_macro|")))
			}
		}
	}
}

// checkTemplateBreakpoints reads the tags of an ERB template, whose Ruby the lexer leaves as markup.
func checkTemplateBreakpoints(p *checks.Pass) {
	if path.Ext(p.Path) != ".erb" {
		return
	}
	for name := range list("|binding.pry|binding.irb|binding.break|byebug|debugger|").all() {
		for at := range occurrences(p.Text, name) {
			if bytes.HasSuffix(bytes.TrimRight(p.Text[:at], " \t\r\n=-"), []byte("<%")) {
				p.Report(breakpointAt(span(at, at+len(name)), name, false))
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
	if owner, start := c.wordBefore(at - 1); owner == "builtins" {
		return c.call(start, at)
	}
	return freeCall(c, at)
}

func pythonSetTrace(c *code, at int) checks.Span {
	if mentions(c.lead(at), "signal") {
		return checks.Span{}
	}
	for header := range c.headers(at) {
		if nameHas(string(header.Of(c.bare)), "|pdb|debugger|trace|breakpoint|signal|sig|signum|") {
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

// bareStatement reads a word that is a whole statement.
func bareStatement(c *code, at int) checks.Span {
	end := c.wordEnd(at)
	after := c.nextOnLine(end)
	stands := c.in(after, ";}\n") || c.is(lex.Ruby) && list("|if|unless|end|").has(c.word(after))
	if !stands || c.isMember(at) || !c.startsStatement(at) || c.is(lex.Ruby) && c.at(c.previous(at)) == ':' || c.at(c.previous(at)) == ',' {
		return checks.Span{}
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
	above := string(c.lead(at))
	if line := c.line(c.previous(c.line(at).Start)); line.End < at && (c.in(c.nextOnLine(line.Start), "#") || c.at(c.previous(line.End)) == '\\') {
		above += " define"
	}
	for header := range c.headers(at) {
		above += " " + string(header.Of(c.bare))
	}
	_, isDeclared := strings.CutSuffix(string(c.lead(at)), "void")
	if isDeclared || nameHas(above, "|define|attached|debugger|assert|breakpoint|trap|abort|cdecl|") {
		return checks.Span{}
	}
	return span(at, max(at, c.statementEnd(at)))
}

func checkCommitBans(p *checks.Pass) {
	const signs list = "|MIT|ommit|T MERGE|"
	if strings.HasSuffix(path.Base(p.Path), "ignore") {
		return
	}
	for _, line := range commentLines(p) {
		body := line.body.Of(p.Text)
		if signs.in(body) && bansCommit(body, line.follows) {
			p.Report(checks.Diagnostic{
				Span: line.body, Key: string(proseOf(body)), Message: "this comment says not to commit the change",
				Hint: "finish or undo what it marks, then remove it",
			})
		}
	}
}

// bansCommit tells "DO NOT COMMIT this" from "do not commit the transaction" and "DO NOT COMMIT secrets here".
func bansCommit(line []byte, continues bool) bool {
	const (
		bans list = "|do not commit|don't commit|don’t commit|dont commit|do_not_commit|do-not-commit|donotcommit|nocommit|do not submit|do not merge|" +
			"ne pas commiter|ne pas committer|ne pas commit|"
		// Standing advice, which is meant to stay.
		advice  list = "|secret|secrets|credentials|keys|passwords|tokens|transaction|transactions|real|any|anything|your|the|if|unless|files|changes to|"
		objects list = "|this|me|these|this line|these lines|this change|these changes|this code|this hack|yet|this yet|ceci|ça|"
	)
	lower := []byte(strings.Map(func(r rune) rune {
		if r < 0x80 && isUpper(byte(r)) {
			return r | 0x20
		}
		return r
	}, string(line)))
	for ban := range bans.all() {
		for at := range occurrences(lower[:min(len(lower), len(line), reach)], ban) {
			written, rest := line[at:at+len(ban)], lower[at+len(ban):]
			if isQuoted(line, at) {
				continue
			}
			if i := bytes.IndexAny(rest, ".,:;!-()[]*<>=#"); i >= 0 {
				rest = rest[:i]
			}
			rest, _, _ = bytes.Cut(rest, []byte("—"))
			object := strings.TrimSpace(string(proseOf(rest)))
			lead := bytes.TrimRight(lower[:at], " ")
			startsClause := len(lead) == 0 || !lex.IsWord(lead[len(lead)-1]) || list("|todo|fixme|xxx|wip|please|").has(string(lead))
			if bytes.Equal(written, bytes.ToUpper(written)) {
				if prose(" "+object+" ").says(advice) == "" && !endsWithArticle(lead) && (startsClause || object == "" || objects.has(object)) {
					return true
				}
				continue
			}
			// In lower case it is as often about a transaction, so it must be nearly all that the comment says.
			isAlone := !continues && len(proseOf(lower[at+len(ban):]).words()) <= 3
			if isAlone && startsClause && (object == "" || objects.has(object)) && !strings.HasSuffix(object, "yet") && strings.Contains(ban, "commit") &&
				(len(lead) == 0 || nameHas(string(lead), "|todo|fixme|xxx|wip|temp|temporary|debug|local|testing|hack|please|") || lead[len(lead)-1] == '@') {
				return true
			}
		}
	}
	return false
}
