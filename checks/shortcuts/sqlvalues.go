package shortcuts

import (
	"bytes"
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
		// Functions that hand a value on as it is.
		transparent list = "|get|str|string|trim|strip|lower|upper|join|implode|format|value|param|read|next|pop|"
		pieces      list = "|sql|where|and|clause|clauses|join|joins|condition|conditions|columns|cols|fields|keys|sets|assignments|subquery|statement|stmt|"
	)
	v.End = min(v.End, v.Start+reach)
	written := strings.TrimSpace(string(v.Of(c.text)))
	isOutside := func(expression string) bool {
		// A private field, as in $this->_params['table'], holds the object's settings.
		isPrivate := isOwnField(expression) && list("|._params|>_params|").in([]byte(expression))
		return nameHas(withoutStrings(expression), outside) && !isPrivate || list("|$_GET|$_POST|").in([]byte(expression))
	}
	where := positionOf(text[:v.offset], text[v.offset+len(hole):])
	inQuotes := strings.Count(text[:v.offset], "'")%2 == 1
	callee, _, isCall := strings.Cut(strings.TrimPrefix(written, "str("), "(")
	switch {
	case strings.HasSuffix(text[:v.offset], "$"), c.isHarmless(v.Span, 0): // $1 is a placeholder
		return safe
	case c.isChecked(strings.Trim(written, "${}"), v.Start), isQuoteMark(written):
		return safe
	case v.numeric:
		return limited
	case isCall && !isOutside(callee) && !inQuotes && !strings.HasSuffix(written, "()") && !nameHas(written[:strings.LastIndexByte(written, '(')], transparent):
		return safe // with no quotes around it, the function's result is SQL, as a quoting function's is
	case !inQuotes && !isOutside(callee) &&
		(isCall && (nameHas(callee, "|expression|") || strings.HasSuffix(callee, "->Param")) || where == asValue && strings.HasSuffix(text[:v.offset], "(") && nameHas(callee, "|pattern|binds|marks|")):
		return safe // by its name, a piece of SQL or a list of placeholders
	case isOutside(callee), where == asValue && !nameHas(written, "|sql|subquery|") && !isSetting(written):
		return unlimited
	case isCall, isSetting(written), isOwnField(written), c.is(lex.PHP) && written == strings.ToUpper(written) && nameHas(written, "|table|tbl|"):
		return safe // SQL that a function made, or a setting; neither could be a parameter
	}
	// What is left is a name or a piece of syntax, which is as safe as where it came from.
	name := strings.Trim(callee, "${})")
	function := c.functionAround(v.Start)
	for assigned := range c.valuesOf(name, v.Start) {
		source, _, _ := strings.Cut(strings.TrimLeft(string(assigned.Of(c.bare)), "$"), "(")
		owner := leadingName(source)
		isArgumentsItem := owner != "" && mentions(function.Of(c.bare), owner) && (strings.HasPrefix(source, owner+`["`) || source == owner+".get")
		if isOutside(source) && c.at(assigned.Start) != lex.Quote || isArgumentsItem || c.quotesValue(assigned) {
			return unlimited
		}
	}
	root := leadingName(name)
	isParameter := root != "" && mentions(function.Of(c.bare), root) && !bytes.Contains(function.Of(c.bare), []byte(".forEach("))
	// Names that are unpacked together are the program's own when the object made them, as in a, b = self.tables().
	source := string(c.unpackedFrom(root, span(function.End, v.Start)).Of(c.bare))
	switch {
	case !isParameter && root != "" && c.isLocal(root, v.Start), source != "" && !isOutside(source),
		!isParameter && (c.is(lex.Ruby) && strings.HasSuffix(name, "table_name") || nameHas(name, pieces)):
		return safe
	case root != name && !isParameter, nameHas(name, "|sql|query|subquery|") && strings.HasSuffix(text[:v.offset], "("):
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

// isQuoteMark reports whether an expression is a driver's own quotation mark, such as this.startQuote.
func isQuoteMark(expression string) bool {
	return isOwnField(expression) && !strings.ContainsAny(expression, "([") && nameHas(expression, "|quote|") && nameHas(expression, "|start|open|close|end|left|right|char|")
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
	const numbers list = "|nameof(|int(|float(|len(|(int)|(integer)|(float)|Number(|parseInt(|parseFloat(|Integer(|count(|time()|date(|gmdate(|"
	const maxDepth, maxValues = 3, 8 // in tracing a variable
	expression.End = min(expression.End, expression.Start+reach)
	written := strings.TrimSpace(string(expression.Of(c.text)))
	if written == "" || isSanitised(withoutStrings(written)) || strings.HasSuffix(written, ".to_i") || strings.HasSuffix(written, "->now()") || list("|'intval'|'absint'|'quote|parse_id_list(|").in([]byte(written)) ||
		strings.Contains(written, `"'", "''"`) || strings.HasSuffix(written, ".length") || isSymbol(written) {
		return true
	}
	// A whole call that gives a truth value or the prefix of the tables.
	if callee, _, isCall := strings.Cut(written, "("); isCall && strings.IndexByte(written, ')') == len(written)-1 && !strings.ContainsAny(callee, " +\"'[") &&
		(strings.HasSuffix(strings.ToLower(callee), "boolean") || strings.HasSuffix(callee, "prefix") && strings.HasPrefix(callee, "$wpdb->")) {
		return true
	}
	for cast := range numbers.all() {
		if strings.HasPrefix(written, cast) {
			return true
		}
	}
	if list(`|?"|?'|(?)|"%s"|'%s'|"?,|'?,|",?|", ?|"$%d"|':' +|":" +|f":{|f':{|`+"`$${|").in([]byte(written)) && nameHas(written, "|join|repeat|repeating|map|fill|implode|") {
		return true
	}
	if items := joinedList(written); items != "" && depth < maxDepth {
		values := slices.Collect(c.valuesOf(items, expression.Start))
		if len(values) > 0 && c.castsItems(values[len(values)-1], expression.Start) {
			return true
		}
		return len(values) > 0 && len(values) <= maxValues && !slices.ContainsFunc(values, func(v checks.Span) bool { return !c.isHarmless(v, depth+1) }) &&
			slices.ContainsFunc(values, func(v checks.Span) bool { return v.Len() > len("array()") || c.at(v.Start) == lex.Quote })
	}
	if built, isBuilt := c.builtAt(expression); isBuilt && len(built.values) > 0 {
		return depth < maxDepth && len(built.values) <= maxValues &&
			!slices.ContainsFunc(built.values, func(v value) bool { return !c.isHarmless(v.Span, depth+1) })
	}
	if choice, isChoice := choiceOf(written); isChoice {
		written = choice
	}
	name := strings.Trim(withoutStrings(written), "${}&@() ")
	if strings.Trim(name, ". ") == "wpdb->prefix" || !strings.ContainsFunc(name, func(r rune) bool { return r > '9' && r < 0x80 && lex.IsWord(byte(r)) }) {
		// Only literals and the prefix of the tables, though in shell $1 is an argument.
		return !c.is(lex.Shell) && !c.interpolatesIn(expression)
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
	// Capitals mark a constant, except after a dollar, where they mark a variable, and in a field such as user.ID.
	inCapitals := func(word string) bool { return len(word) > 1 && word == strings.ToUpper(word) }
	isField := last != name && list("|ID|UID|UUID|GUID|URL|URI|IP|SKU|").has(last) || strings.Contains(name, "env.")
	if (inCapitals(last) && !isField || inCapitals(leadingName(name))) && !c.is(lex.Shell) && (written[0] != '$' || c.is(lex.Kotlin)) {
		return true
	}
	if depth == maxDepth || last != name {
		return false
	}
	// An assignment that is still being read, as in x = "(%s)" % x, has not given the name its value yet.
	values := slices.DeleteFunc(slices.Collect(c.valuesOf(name, expression.Start)), func(v checks.Span) bool { return v.End > expression.Start })
	if len(values) == 0 {
		return c.loopsOverConstants(name, expression.Start)
	}
	latest := values[len(values)-1]
	return c.at(latest.Start) != lex.Quote && isSanitised(string(latest.Of(c.bare))) ||
		len(values) <= maxValues && c.isHarmless(values[0], depth+1) &&
			!slices.ContainsFunc(values[1:], func(v checks.Span) bool { return !c.wraps(v, name) && !c.isHarmless(v, depth+1) })
}

// castsItems reports whether an assignment that must run before the use turns each item of a list into a number.
func (c *code) castsItems(assigned checks.Span, use int) bool {
	return c.word(assigned.Start) == "array_map" && list("|'intval'|'absint'|").in(assigned.Of(c.text)) && c.dominates(assigned.Start, use)
}

// wraps reports whether an expression only puts fixed text around a variable, or trims it: "lower(%s)" % name.
func (c *code) wraps(expression checks.Span, name string) bool {
	if built, isBuilt := c.builtAt(expression); isBuilt {
		// Quotes around what is already quoted would undo it.
		return !slices.ContainsFunc(built.values, func(v value) bool {
			return strings.Trim(string(v.Of(c.text)), "${}") != name || strings.Count(built.text[:v.offset], "'")%2 == 1
		})
	}
	callee, arguments, _ := strings.Cut(c.compact(expression), "(")
	return list("|trim|rtrim|ltrim|").has(callee) && strings.Trim(arguments, `$,")`) == name
}

// isSymbol reports whether an expression is the name of a class, or the name or value of an enum's member.
func isSymbol(expression string) bool {
	if parts := strings.Split(expression, "."); len(parts) == 3 && list("|name|value|ordinal|").has(parts[2]) && parts[0] != "" {
		return parts[1] == "class" || isUpper(parts[0][0]) && parts[1] == strings.ToUpper(parts[1])
	}
	return strings.HasSuffix(expression, ".__name__")
}

// builtAt reads an expression that is all one built text.
func (c *code) builtAt(expression checks.Span) (builtText, bool) {
	literal, found := c.LiteralAt(expression.Start)
	if !found {
		return builtText{}, false
	}
	built := c.build(expression.Start, literal)
	return built, built.End == expression.End
}

// loopsOverConstants reports whether a name is the variable of a loop, around the offset, over a list of literals.
func (c *code) loopsOverConstants(name string, at int) bool {
	for header := range c.headers(at) {
		for link := range list("| in | of |").all() {
			if i := bytes.Index(header.Of(c.bare), []byte(" "+name+link)); i >= 0 && c.word(header.Start) == "for" {
				open := c.next(header.Start + i + 1 + len(name+link))
				return c.in(open, "([") && c.in(c.next(c.past(open)), ":){") && c.past(open)-open < reach && c.isConstant(c.inside(open), nil)
			}
		}
	}
	return false
}

// quotesValue reports whether an expression builds a piece of SQL with a value between quotes, such as f"name = '{name}'".
func (c *code) quotesValue(expression checks.Span) bool {
	built, isBuilt := c.builtAt(expression)
	return isBuilt && slices.ContainsFunc(built.values, func(v value) bool {
		before := built.text[:v.offset]
		return strings.Count(before, "'")%2 == 1 && isCondition(before) && !c.isHarmless(v.Span, 1)
	})
}

// joinedList returns the variable in implode(", ", $items), or "".
func joinedList(expression string) string {
	if !strings.HasPrefix(expression, "implode(") {
		return ""
	}
	name := strings.Trim(expression[strings.LastIndexByte(expression, ',')+1:], " $)")
	if name != leadingName(name) {
		return ""
	}
	return name
}

// interpolatesIn reports whether a span holds a string with code in it.
func (c *code) interpolatesIn(within checks.Span) bool {
	for at := within.Start; at < within.End; at++ {
		if c.bare[at] != lex.Quote {
			continue
		}
		if literal, found := c.LiteralAt(at); found {
			if literal.Interpolates() {
				return true
			}
			at = max(at, literal.Span.End-1)
		}
	}
	return false
}

// isSanitised reports whether an expression calls a function that quotes or escapes, or names the result of one.
func isSanitised(expression string) bool {
	callees := expression[:max(0, strings.LastIndexByte(expression, '('))]
	return nameHas(callees, "|quote|quotes|escape|esc|sanitize|sanitise|backquote|quotename|qn|qstr|literal|ident|prepare|intval|absint|atoi|itoa|") ||
		nameHas(expression, "|quoted|enc|escaped|sanitized|sanitised|placeholder|placeholders|qmarks|") || strings.HasPrefix(expression, "bind:")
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
