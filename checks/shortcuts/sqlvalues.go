package shortcuts

import (
	"bytes"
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
	if v.isPlaceholder(text) {
		return safe, trail{}
	}
	from := v.trace()
	if from.origin == fixed {
		return safe, from
	}
	written := strings.TrimSpace(string(v.view.text[v.Start:min(v.End, v.Start+reach)]))
	p := pasted{origin: from.origin, position: v.position(text), before: text[:v.offset]}
	p.name, p.arguments, _ = strings.Cut(written, "(")
	switch {
	case v.numeric && (p.origin < derived || p.position < asValue || v.view.is(lex.C|lex.Java)): // which hold it to its type
		return safe, from
	case from.isShared && p.position == asName: // a helper for the program's own tables
		return safe, from
	case v.numeric:
		return limited, from
	default:
		return p.riskOfText(), from
	}
}

// riskOfText weighs a value that may be any text.
func (p pasted) riskOfText() risk {
	switch {
	case p.origin >= outside, p.position == inQuotes:
		return unlimited
	case p.isOwnSQL():
		return safe
	case p.position == asValue && (p.isResult() || !p.isNamedSQL()):
		return p.riskAsValue()
	default:
		return p.riskAsSyntax()
	}
}

// pasted is what is known of a value that is no constant.
type pasted struct {
	origin          origin
	position        position
	before          string // the text up to it
	name, arguments string // the expression, cut at its first bracket
}

// isNamedSQL reports whether a value's name says that it holds SQL.
func (p pasted) isNamedSQL() bool {
	return nameHas(p.name, "|sql|subquery|expression|expr|exprlist|clause|") || p.arguments == ")" && endsWithWord(p.name, "|statement|") || p.isBracketed() && endsWithWord(p.name, "|query|pattern|binds|marks|")
}

// isNamedPiece reports whether a value's name says that it holds a clause or a list of columns.
func (p pasted) isNamedPiece() bool { return nameHas(p.name, pieceNames) }

const pieceNames list = "|sql|where|and|clause|clauses|join|joins|condition|conditions|columns|cols|fields|keys|sets|assign|assignments|subquery|statement|stmt|"

func (p pasted) isBracketed() bool {
	return strings.HasSuffix(strings.TrimRight(p.before, " \t\r\n"), "(")
}

// isOwnSQL reports whether a value is SQL, or a name, that the program made or checked.
func (p pasted) isOwnSQL() bool {
	isColumn := p.origin == unknown && nameHas(p.name, "|col|column|table|") && !nameHas(p.name, "|id|ids|value|")
	isSQL := p.isNamedSQL() && (p.origin < free || p.isBracketed() || p.position == asSyntax && nameHas(p.name, "|sql|"))
	isChecked := p.position < asValue && nameHas(p.name, "|safe|validated|")
	// Beside pasted columns, a map's keys or what an object makes from nothing are their placeholders.
	isRow := (p.origin == composed || p.origin == unknown && p.arguments == ")") && p.position == asValue && opensRow(p.before)
	return p.origin == rendered || isColumn || isSQL || isChecked || isRow
}

// isResult reports whether a value is what a function makes of its arguments, which may be SQL, as a quoting function's result is.
func (p pasted) isResult() bool {
	return p.origin == unknown && len(p.arguments) > 1 && !nameHas(p.name, "|get|getattr|getattribute|read|next|") && !passesOn(p.name[strings.LastIndexByte(p.name, '.')+1:])
}

func (p pasted) riskAsValue() risk {
	switch {
	case !p.isResult():
		return unlimited
	case isOwnField(p.name):
		return safe
	default:
		return limited
	}
}

// riskAsSyntax weighs a name or a piece of syntax, for which no parameter could stand.
func (p pasted) riskAsSyntax() risk {
	isChosen := p.origin == unknown || p.origin == composed && (p.position == asSyntax || p.isNamedPiece())
	isDirection := p.position == asSyntax && p.origin >= free && nameHas(p.name, "|dir|direction|order|sort|") && followsOrder(p.before) && !p.isNamedPiece()
	isSortColumn := p.position == asOrder && !nameHas(strings.TrimSuffix(p.name, "join"), pieceNames)
	mayBeClause := p.position == asSyntax || p.isNamedPiece() || nameHas(p.name, "|implode|")
	switch {
	case isChosen: // by the program
		return safe
	case isDirection, isSortColumn:
		return unlimited
	case mayBeClause, p.origin <= derived:
		return limited
	default:
		return unlimited
	}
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
	if c.is(lex.Shell) {
		written := c.text[e.Start:min(e.End, e.Start+reach)]
		if name := bytes.TrimLeft(written, "${"); len(name) > 0 && isDigit(name[0]) {
			return c.root.traceShellArgument(e.Start)
		}
		if isShellNumber(written) {
			return trail{}
		}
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
	if strings.HasSuffix(before, "(:...") { // TypeORM's list
		return true
	}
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
	const numbers list = "|float|bool|len|Number|parseFloat|Integer|Byte|Short|Long|Float|Double|intval|floatval|absint|count|sizeof|length|size|Count|to_i|to_f|toLong|" +
		"parseLong|Atoi|Itoa|round|floor|ceil|abs|range|time|now|date|gmdate|mktime|strtotime|strftime|isoformat|toISOString|md5|sha1|hexdigest|nameof|" +
		"rand|mt_rand|randint|random|uniqid|randomUUID|bin2hex|Now|Unix|UnixNano|currentTimeMillis|nanoTime|getTime|getpid|Getpid|" +
		"ip2long|ntohs|ntohl|atol|atoi|strtol|toFixed|parseDouble|ordinal|today|utcnow|getLong|getDouble|getFloat|getShort|currentDate|currentDateTime|currentDateTimeUtc|"
	return numbers.has(name) || nameHas(name, "|int|boolean|") || strings.HasSuffix(name, "parse_id_list")
}

// isQuoting reports whether a function quotes or escapes, or makes placeholders.
func isQuoting(name string) bool {
	return nameHas(name, "|quote|quotes|escape|esc|sanitize|sanitise|backquote|quotename|qn|qstr|literal|ident|identifier|addslashes|strencode|sqlstr|sqlrepr|parameterize|columnize|mogrify|") &&
		!nameHas(name, "|html|get|fetch|find|load|random|") || list("|q|fmtId|protect_identifiers|format_table|format_table_name|format_column|format_column_name|").has(name)
}

// isValidating reports whether a function's name says that it lets only a SQL name or a number through, as validateTable does.
func isValidating(name string) bool {
	isCheck := nameHas(name, "|validate|validated|valid|safe|allowed|") || nameHas(name, "|check|assert|ensure|verify|is|") && (nameHas(name, "|identifier|numeric|") || endsWithWord(name, "|name|"))
	return isCheck && nameHas(name, "|table|column|identifier|schema|database|db|sql|sort|number|numeric|integer|uuid|") && !nameHas(name, "|exists|get|")
}

// isSafeName reports whether a name says that its value is quoted, or is a list of placeholders or a driver's own quotation mark.
func isSafeName(name string) bool {
	return nameHas(name, "|quoted|enc|escaped|sanitized|sanitised|delimited|placeholder|placeholders|qmark|qmarks|") ||
		nameHas(name, "|q|question|param|bind|") && nameHas(name, "|mark|marks|marker|markers|prefix|") ||
		nameHas(name, "|quote|") && nameHas(name, "|start|open|close|end|left|right|char|")
}

// passesOn reports whether a function's result holds what it is given, and nothing else.
func passesOn(name string) bool {
	const plain list = "|str|string|strval|tostring|tos|tostr|toowned|asstr|cstr|valueof|repr|clone|copy|freeze|trim|rtrim|ltrim|trimspace|trimsuffix|trimprefix|trimright|min|max|trimindent|strip|lstrip|rstrip|squish|" +
		"lower|upper|tolower|toupper|tolowercase|touppercase|strtolower|strtoupper|downcase|upcase|replace|replaceall|strreplace|gsub|substr|substring|htmlspecialchars|stripslashes|" +
		"join|joined|jointostring|implode|split|explode|concat|append|format|sprintf|dumps|loads|jsondecode|urldecode|unquote|decodeuricomponent|" +
		"unwrap|unwrapor|asderef|orelse|stringify|list|tuple|set|sorted|sort|reversed|enumerate|zip|items|values|entries|" +
		"array|arrayvalues|arraymerge|arraydiff|arrayunique|arrayfilter|arrayslice|slice|filter|uniq|compact|flatten|iter|collect|stream|tolist|toarray|" +
		"listof|setof|mapof|arrayof|mutablelistof|aslist|of|from|vec|arraylist|stringbuilder|gettext|translate|" +
		"qstring|qstringliteral|qlatin1string|qlatin1char|toa|"
	return name == "_" || name == "__" || plain.has(strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(name, "mb_"), "_", "")))
}

// isSetting reports whether an expression names a table by a framework's convention.
func isSetting(expression string) bool {
	return strings.HasPrefix(expression, "$wpdb->") && (!strings.Contains(expression, "get_") && !nameHas(expression, "|id|query|") || strings.HasSuffix(expression, "prefix")) ||
		strings.HasSuffix(expression, ".db_table") || strings.HasSuffix(expression, ".table_name") && !isOutside(expression)
}

// isSymbol reports whether an expression is the name of a class, an alphabet, or the name or value of an enum's member.
func isSymbol(expression string) bool {
	parts := strings.Split(expression, ".")
	for len(parts) > 3 && parts[0] != "" && isUpper(parts[0][0]) { // the classes that an enum is nested in
		parts = parts[1:]
	}
	if len(parts) == 3 && list("|name|getName|value|getValue|getId|ordinal|").has(parts[2]) && parts[0] != "" {
		return parts[1] == "class" || isUpper(parts[0][0]) && parts[1] == strings.ToUpper(parts[1])
	}
	for ending := range list("|.__name__|.__tablename__|::class|.getSimpleName|.simpleName|.class.getName|.getClass().getName|.GetType().Name|").all() {
		if strings.HasSuffix(expression, ending) {
			return !isOutside(expression)
		}
	}
	return strings.HasPrefix(expression, "typeof(") || strings.HasPrefix(expression, "string.ascii_")
}

func isSelf(name string) bool { return list("|self|this|$this|cls|static|").has(name) }

func isOwnField(expression string) bool {
	return isSelf(leadingName(strings.TrimLeft(expression, "${")))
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
