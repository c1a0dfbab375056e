package shortcuts

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// risk is how much a value can do to the SQL that it is pasted into.
type risk uint8

const (
	safe    risk = iota
	limited      // it is a number, or by its name a piece of SQL that the program made
	unlimited
)

func (c *code) riskOf(v value, text string) risk {
	const (
		outside list = "|req|request|params|input|argv|payload|form|getenv|"
		pieces  list = "|sql|where|and|clause|clauses|join|joins|condition|conditions|columns|cols|fields|keys|sets|assignments|subquery|statement|stmt|"
	)
	v.End = min(v.End, v.Start+reach)
	written := strings.TrimSpace(string(v.Of(c.text)))
	isOutside := func(expression string) bool {
		return nameHas(expression, outside) || list("|$_GET|$_POST|").in([]byte(expression))
	}
	where := positionOf(text[:v.offset], text[v.offset+len(hole):])
	callee, _, isCall := strings.Cut(strings.TrimPrefix(written, "str("), "(")
	switch {
	case strings.HasSuffix(text[:v.offset], "$"), c.isHarmless(v.Span, 0): // $1 is a placeholder
		return safe
	case v.numeric:
		return limited
	case isOutside(callee), where == asValue && !nameHas(written, "|sql|subquery|") && !isSetting(written):
		return unlimited
	case isCall, isSetting(written), isOwnField(written):
		return safe // SQL that a function made, or a setting; neither could be a parameter
	}
	// What is left is a name or a piece of syntax, which is as safe as where it came from.
	name := strings.Trim(callee, "${})")
	function := c.functionAround(v.Start)
	for assigned := range c.valuesOf(name, v.Start) {
		source, _, _ := strings.Cut(strings.TrimLeft(string(assigned.Of(c.bare)), "$"), "(")
		owner := leadingName(source)
		isArgumentsItem := owner != "" && mentions(function.Of(c.bare), owner) && (strings.HasPrefix(source, owner+`["`) || source == owner+".get")
		if isOutside(source) && c.at(assigned.Start) != lex.Quote || isArgumentsItem {
			return unlimited
		}
	}
	root := leadingName(name)
	isParameter := root != "" && mentions(function.Of(c.bare), root)
	switch {
	case !isParameter && root != "" && c.isLocal(root, v.Start),
		!isParameter && (c.is(lex.Ruby) && strings.HasSuffix(name, "table_name") || nameHas(name, pieces)):
		return safe
	case where == asSyntax, nameHas(name, pieces), root != name:
		return limited
	default:
		return unlimited
	}
}

func leadingName(expression string) string {
	end := 0
	for end < len(expression) && lex.IsWord(expression[end]) {
		end++
	}
	return expression[:end]
}

// lookBack is how far above its use a variable is traced.
const lookBack = 4 * reach

// isLocal reports whether the code above the offset gives a name its value, by an assignment or a loop.
func (c *code) isLocal(name string, before int) bool {
	for range c.valuesOf(name, before) {
		return true
	}
	for header := range c.headers(before) {
		if mentions(header.Of(c.bare), name) && nameHas(string(header.Of(c.bare)), "|for|foreach|each|") {
			return true
		}
	}
	return false
}

// isSetting reports whether an expression names a table by a framework's convention.
func isSetting(expression string) bool {
	return nameHas(expression, "|wpdb|") || strings.HasSuffix(expression, ".table_name") || strings.HasSuffix(expression, ".db_table") ||
		nameHas(expression, "|prefix|suffix|") && nameHas(expression, "|table|db|blog|")
}

func isOwnField(expression string) bool {
	expression = strings.TrimLeft(expression, "${")
	for owner := range list("|self.|this.|this->|cls.|wpdb->|self::|static::|@|").all() {
		if strings.HasPrefix(expression, owner) && (owner != "@" || strings.Contains(expression, "table")) {
			return true
		}
	}
	return false
}

// isHarmless reports whether an expression is a constant, a list of placeholders, or has been made safe.
func (c *code) isHarmless(expression checks.Span, depth int) bool {
	const (
		numbers   list = "|int(|float(|len(|(int)|(float)|Number(|parseInt(|parseFloat(|Integer(|count(|"
		maxDepth       = 2
		maxValues      = 8
	)
	expression.End = min(expression.End, expression.Start+reach)
	written := strings.TrimSpace(string(expression.Of(c.text)))
	if written == "" || isSanitised(withoutStrings(written)) || strings.HasSuffix(written, ".to_i") || strings.HasSuffix(written, "->now()") || strings.Contains(written, "'intval'") ||
		strings.Contains(written, `"'", "''"`) || strings.HasSuffix(written, ".length") {
		return true
	}
	for cast := range numbers.all() {
		if strings.HasPrefix(written, cast) {
			return true
		}
	}
	if list(`|?"|?'|(?)|"%s"|'%s'|"?,|'?,|",?|", ?|"$%d"|`+"`$${|").in([]byte(written)) && nameHas(written, "|join|repeat|map|fill|implode|") {
		return true
	}
	if choice, isChoice := choiceOf(written); isChoice {
		written = choice
	}
	name := strings.Trim(withoutStrings(written), "${}&@() ")
	if !strings.ContainsFunc(name, func(r rune) bool { return r > '9' && r < 0x80 && lex.IsWord(byte(r)) }) {
		// Only literals, though in shell $1 is an argument.
		return !c.is(lex.Shell) && !(strings.Contains(written, "{") && strings.ContainsAny(written, "$#f"))
	}
	last := name[strings.LastIndexAny(name, ".:>")+1:]
	if root, _, isItem := strings.Cut(name, "["); isItem {
		for v := range c.valuesOf(root, expression.Start) {
			return isSanitised(string(v.Of(c.bare)))
		}
	}
	if strings.ContainsAny(name, "([ ") {
		return false
	}
	// Capitals mark a constant, except in shell, where every variable has them.
	if len(last) > 1 && last == strings.ToUpper(last) && !c.is(lex.Shell) && !strings.Contains(name, "env.") {
		return true
	}
	if depth == maxDepth || last != name {
		return false
	}
	values := slices.Collect(c.valuesOf(name, expression.Start))
	if len(values) == 0 {
		return false
	}
	latest := values[len(values)-1]
	return c.at(latest.Start) != lex.Quote && isSanitised(string(latest.Of(c.bare))) ||
		len(values) <= maxValues && !slices.ContainsFunc(values, func(v checks.Span) bool { return !c.isHarmless(v, depth+1) })
}

// isSanitised reports whether an expression calls a function that quotes or escapes, or names the result of one.
func isSanitised(expression string) bool {
	callees := expression[:max(0, strings.LastIndexByte(expression, '('))]
	return nameHas(callees, "|quote|escape|esc|sanitize|sanitise|backquote|quotename|qn|qstr|literal|ident|prepare|intval|absint|atoi|itoa|") ||
		nameHas(expression, "|quoted|escaped|sanitized|sanitised|placeholder|placeholders|qmarks|") || strings.HasPrefix(expression, "bind:")
}

// choiceOf returns the two branches of a conditional expression, without its condition.
func choiceOf(expression string) (string, bool) {
	if first, rest, found := strings.Cut(expression, " if "); found {
		_, second, hasElse := strings.Cut(rest, " else ")
		return first + second, hasElse
	}
	_, branches, found := strings.Cut(expression, " ? ")
	return branches, found
}

func withoutStrings(expression string) string {
	var kept strings.Builder
	for {
		i := strings.IndexAny(expression, "\"'`")
		if i < 0 {
			return kept.String() + expression
		}
		kept.WriteString(expression[:i])
		_, expression, _ = strings.Cut(expression[i+1:], expression[i:i+1])
	}
}

// valuesOf yields what is assigned to a name before the offset, in the function at hand or at the file's top.
// For a parameter, it yields only what is made from it, such as an escaped copy.
func (c *code) valuesOf(name string, before int) iter.Seq[checks.Span] {
	return func(yield func(checks.Span) bool) {
		if name == "" {
			return
		}
		function := c.functionAround(before)
		isParameter := mentions(function.Of(c.bare), name)
		near := max(0, before-lookBack)
		for _, within := range [...]checks.Span{span(0, min(near, 2*reach)), span(near, before)} {
			for i := range occurrences(within.Of(c.bare), name) {
				at := within.Start + i
				start := c.assignedValue(at + len(name))
				if start == 0 {
					continue
				}
				isVisible := at > function.Start || c.indent(at) == 0 || list("|const|final|static|readonly|private|").in(c.lead(at)) || c.is(lex.Go) && c.indent(at) == 1 && c.at(c.opener(at)) == '('
				if !isVisible {
					continue
				}
				assigned := span(start, max(start, c.statementEnd(start)))
				if (!isParameter || at > function.End && mentions(assigned.Of(c.bare), name)) && !yield(assigned) {
					return
				}
			}
		}
	}
}

// functionAround returns the header of the function that holds the offset, or an empty span.
func (c *code) functionAround(at int) checks.Span {
	for header := range c.headers(at) {
		first := strings.TrimLeft(string(header.Of(c.bare)), "} ")
		isControl := list("|if|else|elif|for|foreach|while|with|try|switch|using|catch|except|match|when|").has(c.word(header.End - len(first)))
		opens := c.in(c.previous(header.End), "{:)") || list("|def|function|public|private|protected|").has(c.word(header.Start))
		isCall := c.at(c.previous(header.End)) == ')' && c.at(c.next(header.End)) != '{' && c.word(header.Start) != "def"
		if !isControl && !isCall && opens && (bytes.ContainsAny(header.Of(c.bare), "(") || c.word(header.Start) == "def") {
			return header
		}
	}
	return checks.Span{}
}

// assignedValue returns the start of the value that the name ending at the offset is given, or 0.
func (c *code) assignedValue(end int) int {
	at := c.nextOnLine(end)
	if c.at(at) == ':' && c.at(at+1) != '=' || c.is(lex.Go) && c.word(at) == "string" { // a type
		for limit := at + 30; at < limit && !c.in(at, "=\n,)("); {
			at++
		}
	}
	if c.in(at, ":+.") {
		at++
	}
	if c.at(at) != '=' || c.in(at+1, "=>") {
		return 0
	}
	return c.next(at + 1)
}

// assignedName returns the variable that the expression at the offset is assigned or appended to, and its offset.
func (c *code) assignedName(start int) (string, int) {
	before := c.previous(start)
	for n := 0; n < 3 && c.in(before, `(&\`); n++ {
		callee, at := c.calleeOf(before)
		if list("|append|Append|AppendLine|push|push_str|WriteString|add|").has(callee) && c.isMember(at) {
			return c.wordBefore(c.previous(at))
		}
		if c.at(before) != '(' {
			at = before
		}
		for c.isMember(at) && at > 1 && lex.IsWord(c.at(at-2)) {
			_, at = c.wordBefore(at - 1)
		}
		if word, keyword := c.wordBefore(at); word == "new" {
			at = keyword
		}
		before = c.previous(at)
	}
	if c.sees(before-1, "<<") {
		return c.wordBefore(before - 1)
	}
	if name, at := c.wordBefore(before); c.in(before, "+.") && name != "" { // sql = sql + "…"
		before = c.previous(at - bytes.Count(c.bare[max(0, at-1):at], []byte("$")))
	}
	if c.at(before) != '=' || c.in(before-1, "=!<>") {
		return "", 0
	}
	if c.in(before-1, ":+.") {
		before--
	}
	lead := c.bare[c.line(before).Start:before]
	if colon := bytes.IndexByte(lead, ':'); colon > 0 && !bytes.Contains(lead, []byte("::")) && c.is(lex.Python|lex.JavaScript|lex.Kotlin|lex.Swift|lex.Rust) {
		before -= len(lead) - colon // a type
	}
	return c.wordBefore(before)
}

// usesOf yields the offsets at which a variable is read soon after the given one, up to where it is given a new value.
func (c *code) usesOf(name string, from int) iter.Seq[int] {
	return func(yield func(int) bool) {
		if name == "" {
			return
		}
		for i := range occurrences(c.bare[from:min(len(c.bare), from+reach)], name) {
			at := from + i
			after := c.nextOnLine(at + len(name))
			if c.at(after) == '(' {
				continue
			}
			if value := c.assignedValue(at + len(name)); value > 0 && !c.in(after, "+.") && c.at(value) == lex.Quote && c.indent(at) <= c.indent(from) || !yield(at) {
				return
			}
		}
	}
}
