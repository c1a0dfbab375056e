package shortcuts

import (
	"bytes"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// SwallowedError finds handlers that catch everything and do nothing.
var SwallowedError = checks.Rule{
	ID: "swallowed-error", Group: checks.GroupShortcuts, Severity: checks.Error, Scope: checks.Sources, Applies: mayBeProgram,
	Summary: "Handle the error, or say why it can be ignored",
	Why: "A handler that catches everything and does nothing turns each failure into a wrong result with no trace. " +
		"A bare or broad except or rescue is an error. An empty catch, .catch(() => {}) or if err != nil is a warning, as is suppress(Exception). " +
		"A narrow type, a re-raise, or a comment that explains passes.",
	Bad:   checks.Example{Path: "app.py", Text: "try:\n    save(order)\nexcept Exception:\n    pass\n"},
	Good:  checks.Example{Path: "app.py", Text: "try:\n    os.remove(lock)\nexcept FileNotFoundError:\n    pass\n"},
	Check: checkHandlers,
}

// handler is an error handler that does nothing.
type handler struct {
	checks.Span
	doubtful bool
}

// handlerForms lists the word that starts a handler in each language, and how to read on from it.
var handlerForms = [...]struct {
	languages lex.Language
	keyword   string
	read      func(c *code, at int) (handler, bool)
}{
	{lex.Python, "except", emptyExcept},
	{lex.Python, "suppress", broadSuppress},
	{lex.Ruby, "rescue", emptyRescue},
	{lex.JavaScript | lex.Java | lex.Kotlin | lex.CSharp | lex.C | lex.PHP | lex.Swift, "catch", emptyCatch},
	{lex.Go, "nil", emptyErrCheck},
	{lex.Rust, "Err", emptyErrArm},
	{lex.SQL, "OTHERS", emptyWhenOthers},
	{lex.SQL, "others", emptyWhenOthers},
	{lex.SQL, "CATCH", emptyBeginCatch},
	{lex.SQL, "catch", emptyBeginCatch},
}

func checkHandlers(p *checks.Pass) {
	for _, form := range handlerForms {
		if !languageOf(p).Is(form.languages) || form.keyword == "suppress" && index(p.Text, "contextlib") < 0 {
			continue
		}
		done := 0
		for at := range occurrences(p.Text, form.keyword) {
			c := codeOf(p)
			if !c.sees(at, form.keyword) || at < done {
				continue
			}
			h, found := form.read(c, at)
			if !found {
				continue
			}
			done = h.End
			// A bare "ignore" shows intent and gives no reason, so it softens a finding by one step.
			if note := c.noteOn(h.Span); note == noNote || note == acknowledged && !h.doubtful {
				p.Report(checks.Diagnostic{
					Span: h.Span, Doubtful: h.doubtful || note == acknowledged, Message: "this handler drops every error in silence",
					Hint: "handle or log the error, catch a narrower type, or say in a comment why it is safe to ignore",
					Key:  c.compact(h.Span),
				})
			}
		}
	}
}

// namesBroadType reports whether a handler's header names a type that stands for any error.
func (c *code) namesBroadType(header checks.Span) bool {
	for at, word := range c.words(header) {
		// The same word may be a package, a library's own base class, or the name of what was caught.
		start := at
		for c.in(start-1, `.:\`) {
			start--
		}
		owner, _ := c.wordBefore(start)
		if c.in(at+len(word), `.\`) || c.sees(at+len(word), "::") || c.in(c.previous(at), "&*") && c.is(lex.C) ||
			start < at && lex.IsWord(c.at(start-1)) && !list("|builtins|exceptions|System|lang|kotlin|std|Swift|").has(owner) {
			continue
		}
		if list("|Exception|BaseException|StandardError|Throwable|NSException|NSError|SystemException|").has(string(word)) ||
			string(word) == "exception" && c.is(lex.C) || string(word) == "RuntimeException" && !c.is(lex.PHP) || string(word) == "Error" && c.is(lex.Java|lex.PHP|lex.Swift) {
			return true
		}
	}
	return false
}

func emptyExcept(c *code, at int) (handler, bool) {
	if c.previous(at) >= 0 && c.nextOnLine(c.previous(at)+1) == at {
		return handler{}, false // a real one starts its line
	}
	types := span(at+len("except"), at)
	for types.End < min(len(c.bare), at+reach) && c.bare[types.End] != ':' {
		types.End++
	}
	if c.at(types.End) != ':' {
		return handler{}, false
	}
	first := c.next(types.End + 1)
	if !c.sees(first, "pass") && !c.sees(first, "...") && !c.sees(first, "continue") && !c.sees(first, "None") {
		return handler{}, false
	}
	end := c.indentedEnd(types.End, c.indent(at))
	body := strings.NewReplacer("pass", "", "...", "", "None", "", ";", "").Replace(c.compact(span(first, max(first, end))))
	if body != "" && body != "continue" || c.compact(types) != "" && !c.namesBroadType(types) {
		return handler{}, false
	}
	// With an else that fails, the error is what the code expects.
	if after := c.next(end); c.word(after) == "else" && c.indent(after) == c.indent(at) {
		if failure := c.next(c.wordEnd(after) + 1); c.sees(failure, "self.fail") || c.sees(failure, "pytest.fail") || c.sees(failure, "raise") || c.sees(failure, "assert") {
			return handler{}, false
		}
	}
	return handler{span(at, end), body == "continue"}, true
}

// broadSuppress reads `with suppress(Exception)`. Like a bare "ignore", it shows intent and gives no reason.
func broadSuppress(c *code, at int) (handler, bool) {
	open := at + len("suppress")
	if owner, _ := c.wordBefore(at - 1); c.at(open) != '(' || c.isMember(at) && owner != "contextlib" {
		return handler{}, false
	}
	return handler{span(at, c.past(open)), true}, c.inside(open).Len() < reach/16 && c.namesBroadType(c.inside(open))
}

func emptyRescue(c *code, at int) (handler, bool) {
	if c.isMember(at) || c.at(at-1) == ':' {
		return handler{}, false
	}
	header := span(at+len("rescue"), at+len("rescue"))
	if value := c.nextOnLine(header.Start); !c.startsStatement(at) || c.word(value) == "nil" {
		// As a modifier in an assignment, it gives a default.
		givesDefault := list("|= |return |").in(c.lead(at)) || c.at(c.wordEnd(value)) == ')' && !c.startsStatement(at)
		return handler{span(at, c.wordEnd(value)), true}, c.word(value) == "nil" && !givesDefault
	}
	for header.End < at+reach && !c.in(header.End, ";\n") && c.word(header.End) != "then" {
		header.End++
	}
	types, name, _ := strings.Cut(c.compact(header), "=>")
	if types != "" && !c.namesBroadType(header) {
		return handler{}, false
	}
	h, next := handler{Span: span(at, c.previous(header.End)+1)}, c.next(max(header.End+1, c.wordEnd(header.End)))
	if word := c.word(next); word == "nil" || word == "next" {
		h.End, h.doubtful = c.wordEnd(next), true // nil may be a default value
		if next = c.next(h.End); c.at(next) == ';' {
			next = c.next(next + 1)
		}
	}
	if c.word(next) == "end" {
		h.End = c.wordEnd(next)
	}
	// Ruby's variable outlives its handler.
	return h, list("|end|ensure|else|rescue|").has(c.word(next)) && !strings.HasPrefix(name, "@") && !c.isReadBelow(name, h.End)
}

// isReadBelow reports whether the code after an offset reads a variable before it gives it another value or starts another function.
func (c *code) isReadBelow(name string, from int) bool {
	if name == "" {
		return false
	}
	scope := span(from, min(len(c.bare), from+reach/4))
	for at, word := range c.words(scope) {
		if list("|def|fn|function|catch|").has(string(word)) {
			scope.End = at
			break
		}
		if string(word) != name || c.isMember(at) && c.at(at-1) != '$' || c.in(at-1, ":@") {
			continue
		}
		before, after := c.previous(at), c.nextOnLine(at+len(word))
		isParameter := c.at(before) == '|' && c.at(before-1) != '|' || c.at(after) == '|' && c.at(after+1) != '|'
		if !isParameter && !c.sees(before-1, "=>") && c.at(after) != ':' && (c.at(after) != '=' || c.at(after+1) == '=') {
			return true
		}
		scope.End = at
		break
	}
	return mentions(scope.Of(c.text), "#{"+name) // the skeleton hides what is in strings
}

func emptyCatch(c *code, at int) (handler, bool) {
	open := c.next(at + len("catch"))
	if c.isMember(at) {
		return emptyCallback(c, at, open)
	}
	broad, name := true, ""
	switch {
	case c.is(lex.Swift):
		start := open
		for open < at+reach && !c.in(open, "{\n") {
			open++
		}
		pattern := c.compact(span(start, open))
		broad = list("|_|leterror|leterr|lete|let_|").has(pattern) || pattern == "" || c.namesBroadType(span(start, min(open, len(c.bare)))) && !strings.Contains(pattern, "where")
	case c.at(open) == '(':
		caught := c.inside(open)
		broad = (c.is(lex.JavaScript) || c.compact(caught) == "..." || c.namesBroadType(caught)) && !strings.HasSuffix(c.compact(caught), "expected")
		if c.is(lex.PHP) { // whose variable outlives its handler
			name, _ = c.wordBefore(caught.End)
		}
		open = c.next(c.past(open))
	}
	tried := c.previous(at)
	if !broad || !c.isEmptyBlock(open) || c.at(tried) != '}' && c.at(at-1) != '@' || c.isReadBelow(name, c.past(open)) {
		return handler{}, false
	}
	// A test that fails at the end of its try block expects the error.
	end := max(0, c.previous(tried))
	if c.sees(end-1, ");") && !bytes.ContainsAny(c.lead(end), "=") {
		end = max(0, c.opener(end-1)) + 1 // its message may take several lines
	}
	last := c.bare[c.line(end).Start:min(tried, end+len("false"))]
	return handler{span(at, c.past(open)), true}, !list("|fail(|Fail(|FAIL(|assert(false|assertTrue(false|").in(last)
}

// emptyCallback reads a promise's .catch(…).
func emptyCallback(c *code, at, open int) (handler, bool) {
	if c.at(open) != '(' {
		return handler{}, false
	}
	h := handler{span(at-1, c.past(open)), true}
	callback := strings.TrimSuffix(c.compact(c.inside(open)), ",")
	parameters, result, isArrow := strings.Cut(callback, "=>")
	if !isArrow && strings.HasPrefix(strings.TrimPrefix(callback, "async"), "function") {
		parameters, result, _ = strings.Cut(callback, ")")
	}
	// A promise that is kept in a variable still rejects for whoever awaits it.
	promise, start := c.wordBefore(at - 1)
	switch {
	case strings.ContainsAny(parameters, "{"), promise != "" && c.startsStatement(start) && c.isReadBelow(promise, h.End):
		return h, false
	case list("|{}|{;}|{return}|{return;}|").has(result), list("|noop|_.noop|").has(callback):
		return h, true
	default: // a null that is kept is a default value
		statement := c.bare[max(0, c.previous(at)-200):at]
		statement = statement[bytes.LastIndexAny(statement, ";{}")+1:]
		return h, list("|null|undefined|void0|").has(result) && c.in(c.nextOnLine(h.End), ";\n") && !list("|=|return|").in(statement) &&
			!bytes.HasPrefix(c.lead(at), []byte("}"))
	}
}

func emptyErrCheck(c *code, at int) (handler, bool) {
	open, operator := c.next(at+len("nil")), c.previous(at)-1
	name, start := "", at
	switch {
	case c.sees(open, "!="): // nil != err
		operand := c.next(open + len("!="))
		end := operand
		for lex.IsWord(c.at(end)) || c.at(end) == '.' {
			end++
		}
		name, _ = c.wordBefore(end)
		open = c.next(end)
	case c.sees(operator, "!=") && c.dropsError(open):
		name, start = c.wordBefore(operator)
	}
	if name == "" || !c.dropsError(open) {
		return handler{}, false
	}
	if line := c.nextOnLine(c.line(at).Start); c.word(line) == "if" {
		start = line
	} else if c.word(line) == "for" {
		return handler{}, false
	}
	return handler{span(start, c.past(open)), true}, name == "e" || nameHas(name, "|err|error|")
}

// dropsError reports whether a Go block is empty, or only quiets the compiler with `_ = err`.
func (c *code) dropsError(open int) bool {
	first := c.next(open + 1)
	return c.isEmptyBlock(open) || c.at(open) == '{' && c.sees(first, "_ = err") && c.at(c.next(first+len("_ = err"))) == '}'
}

// emptyErrArm reads `Err(_) => {}` and `if let Err(_) = result {}`.
func emptyErrArm(c *code, at int) (handler, bool) {
	open := at + len("Err")
	bound := c.wordEnd(open + 1)
	if c.sees(open, "(..") {
		bound += len("..")
	}
	if c.at(open) != '(' || c.at(bound) != ')' || isUpper(c.at(open+1)) {
		return handler{}, false
	}
	after := c.next(bound + 1)
	if c.sees(after, "=>") {
		body := c.next(after + len("=>"))
		if !c.isEmptyBlock(body) && !c.sees(body, "()") {
			return handler{}, false
		}
		// Where success panics, the error is what the code expects.
		arms := max(0, c.opener(at))
		others := c.bare[max(arms, at-reach):max(at, min(c.closer(arms), at+reach))]
		// A match that only borrows a result leaves its error to the code below.
		result, start := c.wordBefore(arms)
		isPassedOn := c.at(start-1) == '&' && c.isReadBelow(result, c.past(arms))
		return handler{span(at, c.past(body)), true}, !isPassedOn && !list("|panic!|unreachable!|").in(others)
	}
	if !bytes.HasSuffix(c.lead(at), []byte("if let")) {
		return handler{}, false
	}
	for ; after < min(len(c.bare), at+reach) && c.at(after) != '{'; after++ {
		if c.at(after) == '(' {
			after = c.closer(after)
		}
	}
	if !c.isEmptyBlock(after) {
		return handler{}, false
	}
	return handler{span(at, c.past(after)), true}, c.word(c.next(c.past(after))) != "else"
}

func emptyWhenOthers(c *code, at int) (handler, bool) {
	then := c.next(c.wordEnd(at))
	body := c.next(c.wordEnd(then))
	end := c.next(c.next(c.wordEnd(body)) + 1)
	_, start := c.wordBefore(at)
	return handler{span(start, c.wordEnd(body)), true}, strings.EqualFold(c.word(then)+" "+c.word(body)+" "+c.word(end), "then null end")
}

func emptyBeginCatch(c *code, at int) (handler, bool) {
	begin, start := c.wordBefore(at)
	end := c.next(c.wordEnd(at))
	return handler{span(start, c.wordEnd(end)), true}, strings.EqualFold(begin+" "+c.word(end), "begin end")
}
