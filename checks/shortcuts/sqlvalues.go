package shortcuts

import (
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// value is an expression whose result is pasted into a text.
type value struct {
	checks.Span
	view         *view // that shows the expression, or the string that it is in
	interpolated bool
	offset       int  // in the text
	numeric      bool // its format lets only a number through
}

// risk is how much a value can do to the SQL that it is pasted into.
type risk uint8

const (
	safe    risk = iota
	limited      // it is a number, or may be a piece of SQL that the program made
	unlimited
)

// risk weighs where a value comes from against the part that it plays in the text.
func (v value) risk(text string) (risk, trail) {
	const pieces list = "|sql|where|and|clause|clauses|join|joins|condition|conditions|columns|cols|fields|keys|sets|assignments|subquery|statement|stmt|"
	if v.isPlaceholder(text) {
		return safe, trail{}
	}
	from, where := v.trace(), v.position(text)
	written := strings.TrimSpace(string(v.view.text[v.Start:min(v.End, v.Start+reach)]))
	name, arguments, _ := strings.Cut(written, "(")
	isSQL := nameHas(name, "|sql|subquery|expression|expr|clause|") || strings.HasSuffix(text[:v.offset], "(") && endsWithWord(name, "|query|pattern|binds|marks|")
	switch {
	case from.origin == fixed:
		return safe, from
	case v.numeric && (from.origin < derived || where < asValue):
		return safe, from
	case v.numeric:
		return limited, from
	case from.origin >= outside, where == inQuotes:
		return unlimited, from
	case from.origin == rendered, from.origin == unknown && nameHas(name, "|col|column|table|") && !nameHas(name, "|id|ids|value|"), isSQL && (from.origin < free || nameHas(name, "|sql|") && where == asSyntax || strings.HasSuffix(text[:v.offset], "(")):
		return safe, from
	case where < asValue && nameHas(name, "|safe|validated|"):
		return safe, from
	case where == asValue && from.origin == unknown && len(arguments) > 1 && !nameHas(name, "|get|read|next|") && !passesOn(name[strings.LastIndexByte(name, '.')+1:]):
		// With no quotes around it, a function's result may be SQL, as a quoting function's is.
		if isOwnField(name) {
			return safe, from
		}
		return limited, from
	case where == asValue && !isSQL:
		return unlimited, from
	case from.origin == unknown, from.origin == composed && (where == asSyntax || nameHas(name, pieces)):
		return safe, from // a name or a piece of syntax that the program chose; neither could be a parameter
	case where == asSyntax && nameHas(name, "|dir|direction|order|sort|") && followsOrder(text[:v.offset]) && from.origin >= free && !nameHas(name, pieces):
		return unlimited, from
	case where == asOrder && !nameHas(strings.TrimSuffix(name, "join"), pieces):
		return unlimited, from
	case where == asSyntax, nameHas(name, pieces), nameHas(name, "|implode|"), from.origin <= derived:
		return limited, from
	default:
		return unlimited, from
	}
}

// endsWithWord reports whether the last word of a name is in the list.
func endsWithWord(name string, words list) (found bool) {
	nameAny(name, func(word string) bool {
		found = words.has(word)
		return false
	})
	return found
}

func (v value) trace() trail {
	c, e := v.view, v.Span
	if _, isLiteral := c.LiteralAt(e.Start); c.is(lex.Rust) && c.at(e.Start) == lex.Quote && !isLiteral { // format!("{name}")
		return c.traceName(string(e.Of(c.text)), e)
	}
	if v.interpolated {
		if c = c.opened(); c == nil {
			return trail{origin: unknown}
		}
		if c.is(lex.Python | lex.CSharp) { // less its format
			e, _, _ = c.cut(e, "|:|!|")
			if _, _, isChoice := c.cut(e, "|?|"); isChoice {
				e = v.Span
			}
		}
	}
	if c.is(lex.Shell) && (isDigit(c.at(e.Start)) || c.in(e.Start, "$") && (isDigit(c.at(e.Start+1)) || c.at(e.Start+1) == '{' && isDigit(c.at(e.Start+2)))) {
		return trail{origin: outside}
	}
	return c.trace(e)
}

func (v value) position(text string) position {
	return positionOf(text[:v.offset], text[v.offset+len(hole):])
}

// isPlaceholder reports whether a value only numbers or names a parameter, as in $1, :name or %(name)s.
func (v value) isPlaceholder(text string) bool {
	before := strings.TrimRight(text[:v.offset], "abcdefghijklmnopqrstuvwxyz_")
	mark := strings.TrimRight(before, "$:@")
	return strings.Count(before, "'")%2 == 0 && (len(before)-len(mark) == 1 && (mark == "" || !lex.IsWord(mark[len(mark)-1])) || strings.HasSuffix(before, "%("))
}

// isOutside reports whether code with no strings in it names a request, or the command line.
func isOutside(expression string) bool {
	// A private field, as in $this->_params['table'], holds the object's settings.
	isPrivate := isOwnField(expression) && list("|._params|>_params|").in([]byte(expression))
	expression, _, _ = strings.Cut(expression, "[")
	return nameHas(expression, "|req|request|params|input|argv|payload|form|getenv|") && !isPrivate ||
		list("|$_GET|$_POST|$_COOKIE|ctx.query|call.parameters|").in([]byte(expression))
}

// isNumbering reports whether a function gives a number, a date or a truth value.
func isNumbering(name string) bool {
	const numbers list = "|float|bool|len|Number|parseFloat|Integer|Float|intval|floatval|absint|count|sizeof|length|size|Count|to_i|to_f|toLong|" +
		"parseLong|Atoi|Itoa|round|floor|ceil|abs|range|time|now|date|gmdate|mktime|strtotime|strftime|isoformat|toISOString|md5|sha1|hexdigest|nameof|"
	return numbers.has(name) || nameHas(name, "|int|boolean|") || strings.HasSuffix(name, "parse_id_list")
}

// isQuoting reports whether a function quotes or escapes, or makes placeholders.
func isQuoting(name string) bool {
	return nameHas(name, "|quote|quotes|escape|esc|sanitize|sanitise|backquote|quotename|qn|qstr|literal|ident|identifier|addslashes|sqlrepr|parameterize|columnize|mogrify|") &&
		!nameHas(name, "|html|get|fetch|find|load|random|") || name == "q"
}

// isSafeName reports whether a name says that its value is quoted, or is a list of placeholders or a driver's own quotation mark.
func isSafeName(name string) bool {
	return nameHas(name, "|quoted|enc|escaped|sanitized|sanitised|placeholder|placeholders|qmarks|") ||
		nameHas(name, "|quote|") && nameHas(name, "|start|open|close|end|left|right|char|")
}

// passesOn reports whether a function's result holds what it is given, and nothing else.
func passesOn(name string) bool {
	const plain list = "|str|string|strval|tostring|tos|tostr|toowned|asstr|cstr|valueof|repr|clone|copy|freeze|trim|rtrim|ltrim|trimspace|trimsuffix|trimprefix|trimright|min|max|trimindent|strip|lstrip|rstrip|squish|" +
		"lower|upper|tolower|toupper|tolowercase|touppercase|strtolower|strtoupper|downcase|upcase|replace|replaceall|strreplace|gsub|substr|substring|htmlspecialchars|stripslashes|" +
		"join|joined|jointostring|implode|split|explode|concat|append|format|sprintf|dumps|loads|jsondecode|urldecode|unquote|decodeuricomponent|" +
		"unwrap|unwrapor|asderef|orelse|stringify|list|tuple|set|sorted|sort|reversed|enumerate|zip|items|values|entries|" +
		"array|arrayvalues|arraymerge|arraydiff|arrayunique|arrayfilter|arrayslice|slice|filter|uniq|compact|flatten|iter|collect|stream|tolist|toarray|" +
		"listof|setof|mapof|arrayof|mutablelistof|aslist|of|from|vec|arraylist|stringbuilder|gettext|translate|"
	return name == "_" || name == "__" || plain.has(strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(name, "mb_"), "_", "")))
}

// isSetting reports whether an expression names a table by a framework's convention.
func isSetting(expression string) bool {
	return strings.HasPrefix(expression, "$wpdb->") && (!strings.Contains(expression, "get_") && !nameHas(expression, "|id|query|") || strings.HasSuffix(expression, "prefix")) ||
		strings.HasSuffix(expression, ".db_table") || strings.HasSuffix(expression, ".table_name") && !isOutside(expression)
}

// isSymbol reports whether an expression is the name of a class, or the name or value of an enum's member.
func isSymbol(expression string) bool {
	if parts := strings.Split(expression, "."); len(parts) == 3 && list("|name|value|ordinal|").has(parts[2]) && parts[0] != "" {
		return parts[1] == "class" || isUpper(parts[0][0]) && parts[1] == strings.ToUpper(parts[1])
	}
	return strings.HasSuffix(expression, ".__name__")
}

func isOwnField(expression string) bool {
	return list("|self|this|cls|static|").has(leadingName(strings.TrimLeft(expression, "${")))
}

func leadingName(expression string) string {
	end := 0
	for end < len(expression) && lex.IsWord(expression[end]) {
		end++
	}
	return expression[:end]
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
