package shortcuts

import (
	"bytes"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// traceCall traces a call's result.
func (c *view) traceCall(callee, inside checks.Span) trail {
	if callee = trimmed(c.bare, callee); c.at(inside.Start-1) == '{' && c.at(callee.End-1) == ')' { // f(a) { … }
		callee.End = max(callee.Start, c.opener(callee.End-1))
	}
	name, owner := c.memberOf(callee)
	arguments := c.arguments(inside)
	if _, _, isGenerator := c.cut(inside, "|for|"); isGenerator && c.is(lex.Python) { // its commas part no arguments
		arguments = []checks.Span{inside}
	}
	switch {
	case c.makesSafe(name, callee, inside):
		return trail{}
	case list("|addParam|add_param|addParameter|createParameter|createNamedParameter|BindVar|valueToSql|").has(name),
		name == "add" && list("|params|parameters|bindings|").has(string(owner.Of(c.bare))): // it keeps the value, and gives its placeholder
		return trail{origin: rendered}
	case nameHas(name, "|replace|gsub|") && list(`|'""'|"\"\""|`).in(inside.Of(c.text)): // escaped as a name, but not as a value
		return trail{origin: rendered}
	case list("|map|Map|collect|Select|flatMap|array_map|joinToString|").has(name) && len(arguments) > 0:
		return c.traceMapping(name, owner, inside, arguments)
	case list("|fill|array_fill|array_pad|repeat|Repeat|str_repeat|nCopies|Array|").has(name) && bytes.ContainsAny(inside.Of(c.bare), `"`) && !c.interpolatesIn(inside):
		return trail{}
	case c.is(lex.Go) && endsWithWord(name, "|query|sql|") && len(arguments) > 0 && !c.isRequestCall(name, owner) && !strings.HasPrefix(name, "Get"):
		return trail{origin: unknown} // it makes a query, whatever it belongs to
	case c.readsOutside(name, owner, inside):
		return trail{origin: outside}
	case list("|get|Get|getOrDefault|fetch|pop|").has(name) && owner.Len() > 0:
		return c.tracePart(owner, span(callee.Start, inside.End+1)).and(c.traceAll(arguments[min(1, len(arguments)):]...))
	case list("|filter|select|").has(name) && len(arguments) == 1 && c.keepsListed(arguments[0]):
		return trail{}
	case list("|keys|array_keys|keySet|").has(name):
		from := c.traceOwner(owner).and(c.traceAll(arguments...))
		if from.origin > composed && from.origin != outside {
			return trail{origin: composed}
		}
		return from
	case passesOn(name), name == "parse" && c.sees(owner.Start, "JSON."):
		if nameHas(name, "|slice|substr|substring|filter|sort|sorted|chunk|diff|") && len(arguments) > 0 && (owner.Len() > 0 || len(arguments) > 1) {
			arguments = arguments[:1-min(1, owner.Len())] // the rest are places or tests
		}
		return c.traceOwner(owner).and(c.traceAll(arguments...))
	case c.spellsNumbers(name, inside) && c.traceAll(arguments...).origin == fixed,
		c.is(lex.Java|lex.CSharp|lex.C) && owner.Len() == 0 && len(arguments) == 0 && endsWithWord(name, "|size|count|length|"):
		return trail{}
	case (owner.Len() == 0 || isSelf(string(owner.Of(c.bare)))) && c.returnsConstants(name):
		return trail{}
	case owner.Len() > 0 && c.trace(owner).origin == outside:
		return trail{origin: outside}
	case c.makesID(name, callee, owner, arguments):
		return trail{}
	case c.isDriver(owner) && !isQueryCall(name) && !nameHas(name, "|get|fetch|query|select|find|read|next|last|id|value|name|"):
		return trail{origin: rendered}
	case owner.Len() > 0 && len(arguments) == 0 && strings.HasPrefix(name, "get") && c.trace(owner).origin == given:
		return trail{origin: derived}
	default:
		return trail{origin: unknown}
	}
}

// spellsNumbers reports whether a call only writes out what it is given, as dateToString(now()) and Params(len(ids)) do.
// A string among its arguments may be the key of a value that it looks up.
func (c *code) spellsNumbers(name string, inside checks.Span) bool {
	isNamed := nameHas(name, "|to|") && endsWithWord(name, "|string|str|text|") || name == "Params" && c.sees(inside.Start, "len(")
	return isNamed && inside.Len() > 0 && bytes.IndexByte(inside.Of(c.bare), lex.Quote) < 0
}

// traceMapping traces the result of a call such as items.map(f).
func (c *view) traceMapping(name string, owner, inside checks.Span, arguments []checks.Span) trail {
	mapper := arguments[0]
	if c.at(inside.Start-1) == '{' {
		mapper = inside
	}
	if body := c.bodyOf(mapper); body.Len() > 0 {
		return c.trace(body)
	}
	function := string(mapper.Of(c.text))
	function = strings.Trim(function[strings.LastIndexAny(function, ".:,")+1:], ` '"])`)
	if isQuoting(function) || isNumbering(function) {
		return trail{}
	}
	from := c.traceOwner(owner).and(c.traceAll(arguments[1:]...))
	if from.origin < outside && !passesOn(function) && name != "joinToString" {
		from.origin = min(from.origin, unknown)
	}
	return from
}

// makesSafe reports whether a call gives a number, a placeholder, a class's name, or a value that is escaped or checked.
func (c *code) makesSafe(name string, callee, inside checks.Span) bool {
	written, arguments := string(callee.Of(c.bare)), inside.Of(c.bare)
	switch {
	case isNumbering(name), isQuoting(name), isSafeName(name), isValidating(name), isSetting(written), isSymbol(written):
		return true
	case list("|format|Format|toString|ToString|").has(name) && list(`|"2006|time.RFC|time.Date|yyyy|YYYY|'Y-m|"Y-m|`).in(inside.Of(c.text)) && len(c.arguments(inside)) == 1 && !c.interpolatesIn(inside):
		return true // a date
	case nameHas(name, "|replace|strreplace|gsub|sub|"):
		doublesQuotes := list(`|"''"|'\'\''|`).in(inside.Of(c.text))
		return doublesQuotes || c.keepsOnlyNames(inside)
	case list("|Integer|Long|Double|Float|").has(leadingName(written)):
		return true
	case c.is(lex.PHP):
		return name == "Param" || name == "prepare" && nameHas(written, "|wpdb|") || strings.HasPrefix(name, "filter_") && bytes.Contains(arguments, []byte("FILTER_VALIDATE_INT"))
	case c.is(lex.C):
		isEscaping := list("|%q|%Q|").in(inside.Of(c.text)) && !bytes.Contains(inside.Of(c.text), []byte("%s")) // as SQLite's printf is
		cast, kind, _ := strings.Cut(written, "<")
		return isEscaping || list("|to_string|std::to_string|QString::number|QByteArray::number|").has(written) || cast == "static_cast" && isNumberType([]byte(kind))
	case c.is(lex.Go):
		return name == "make"
	default:
		return name == "get" && bytes.HasSuffix(arguments, []byte("type=int"))
	}
}

// makesID reports whether a call gives a digest, or makes up an id from constants alone, as randomString(6) and uuid.New() do.
func (c *view) makesID(name string, callee, owner checks.Span, arguments []checks.Span) bool {
	written := string(callee.Of(c.bare))
	if nameHas(written, "|get|fetch|find|load|read|query|select|row|param|by|from|to|parse|decode|") { // it reads what is there
		return written == "hex.EncodeToString"
	}
	isDigest := endsWithWord(name, "|sha|crc|hex|hexlify|") || endsWithWord(name, "|hash|") && !c.is(lex.Ruby) || name == "digest"
	if isDigest {
		return len(arguments) > 0 || list("|hex|token_hex|").has(name)
	}
	isNew := nameHas(written, "|random|rand|urandom|uuid|uuidv|guid|ulid|ksuid|nanoid|cuid|") || nameHas(name, "|generate|gen|unique|") && endsWithWord(name, "|id|suffix|")
	if !isNew || c.traceAll(arguments...).origin != fixed {
		return false
	}
	from := c.trace(owner).origin
	return from <= unknown || from == free
}

// keepsOnlyNames reports whether a replacement's pattern, such as [^a-z0-9_], matches every quotation mark and space.
func (c *code) keepsOnlyNames(arguments checks.Span) bool {
	all := c.arguments(arguments)
	if len(all) < 2 || len(c.compact(all[1])) > len(`"_"`) {
		return false
	}
	pattern := strings.Trim(string(all[0].Of(c.text)), `rgiu/"'+`)
	kept, isClass := strings.CutPrefix(pattern, "[^")
	return pattern == `\W` || pattern == `\D` || isClass && strings.Index(kept, "]") == len(kept)-1 && !list(`|'|"| |\s|\x|;|(|`).in([]byte(kept))
}

// isDriver reports whether an object is, by its name, a connection or its dialect of SQL.
func (c *code) isDriver(object checks.Span) bool {
	name := string(object.Of(c.bare))
	return nameHas(name, "|db|conn|connection|dbi|dbh|dbw|dbr|pdo|platform|formatter|dialect|") && !strings.Contains(name, "(")
}

// traceOwner traces what a method is called on, where that is a value and not a library, as in strings.Join(…).
func (c *view) traceOwner(owner checks.Span) trail {
	if list("|strings|strconv|Math|fmt|slices|maps|json|JSON|util|std|string|String|Object|Array|Arrays|List|Set|Map|Vec|Collectors|StringUtils|TextUtils|_|").has(string(owner.Of(c.bare))) ||
		c.is(lex.C) && c.sees(owner.End, "::") {
		return trail{}
	}
	return c.trace(owner)
}

// keepsListed reports whether a filter such as key => KEYS.includes(key) lets only a fixed list's items through.
func (c *view) keepsListed(function checks.Span) bool {
	start := function.Start
	if c.in(start, "(|") {
		start++
	}
	return c.proves(c.bodyOf(function), true, span(start, c.wordEnd(start)))
}

// bodyOf returns the expression that a short function returns, or an empty span.
func (c *code) bodyOf(function checks.Span) checks.Span {
	function = trimmed(c.bare, function)
	_, body, found := c.cut(function, "|=>|->|")
	switch bar := bytes.IndexByte(function.Of(c.bare)[min(1, function.Len()):], '|'); {
	case c.at(function.Start) == '|' && bar >= 0:
		body = span(function.Start+bar+2, function.End)
	case !found && c.at(function.Start-1) == '{', !found && c.at(c.previous(function.Start)) == '{':
		if _, body, found = c.cut(function, "|in|"); !found {
			body = function
		}
	case !found && c.word(function.Start) == "function":
		body = function
	}
	if i := bytes.LastIndex(body.Of(c.bare), []byte("return ")); i >= 0 {
		return c.valueAt(body.Start + i + len("return "))
	}
	return body
}

// readsOutside reports whether a call reads a request, the command line or the environment.
func (c *code) readsOutside(name string, owner, inside checks.Span) bool {
	readsBody := bytes.HasPrefix(inside.Of(c.text)[min(1, inside.Len()):], []byte("php://input"))
	isOfRequest := !passesOn(name) && isOutside(string(owner.Of(c.bare)))
	return nameHas(name, "|request|input|getenv|") || name == "parse_args" || readsBody || isOfRequest || c.isRequestCall(name, owner)
}

// isRequestCall reports whether a call reads a request in Go's frameworks, as c.Query("sort") or r.URL.Query() do.
func (c *code) isRequestCall(name string, owner checks.Span) bool {
	from := string(owner.Of(c.bare))
	return c.is(lex.Go) && (list("|c|ctx|r|chi|mux|").has(from) || strings.HasSuffix(from, ".URL")) && nameHas(name, "|query|param|vars|value|")
}
