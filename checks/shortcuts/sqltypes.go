package shortcuts

import (
	"bytes"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// isNumberType reports whether a type holds only numbers, truth values, dates or their like, alone or in a list.
func isNumberType(written []byte) bool {
	const (
		numbers list = "|int|long|short|float|double|decimal|bool|boolean|uint|ulong|unsigned|Int|Integer|Long|Short|Float|Double|Bool|Boolean|" +
			"BigDecimal|BigInteger|Int32|Int64|UInt|UInt64|i16|i32|i64|u8|u16|u32|u64|usize|f32|f64|size_t|time_t|int32_t|int64_t|uint32_t|uint64_t|qint64|" +
			"int32|int64|uint32|uint64|float64|time|Time|uuid|sqlite3_int64|sqlite_int64|UUID|Uuid|Guid|LocalDate|DateTime|Class|" +
			"int16_t|uint16_t|ssize_t|off_t|pid_t|gint|guint|gint64|guint64|gboolean|qint32|quint32|quint64|qlonglong|qulonglong|QDate|QDateTime|"
		wrappers list = "|const|final|static|private|protected|public|readonly|std|vector|set|QList|QVector|QSet|List|Set|Collection|IEnumerable|Array|Vec|Option|Optional|"
	)
	isNumber := false
	for word := range bytes.FieldsFuncSeq(written, func(r rune) bool { return r > 0x7f || !lex.IsWord(byte(r)) }) {
		if !numbers.has(string(word)) && !wrappers.has(string(word)) {
			return false
		}
		isNumber = isNumber || numbers.has(string(word))
	}
	return isNumber
}

// declaredType returns the type that a mention of a variable declares it with, or nothing.
// Python's and TypeScript's types don't count, as nothing holds a request's value to them.
func (c *code) declaredType(name checks.Span) []byte {
	const maxType = 60
	if c.is(lex.Java | lex.CSharp | lex.C | lex.PHP) {
		before := c.bare[max(0, name.Start-maxType):name.Start]
		before = bytes.TrimSpace(before[bytes.LastIndexAny(before, "\n(),;{}=")+1:])
		first, _, _ := bytes.Cut(before, []byte(" "))
		if list("|return|else|case|").has(string(first)) || !c.in(c.next(name.End), "=,;):") || bytes.ContainsAny(before, `+-"!.|/%`) {
			return nil
		}
		return before
	}
	if c.is(lex.Go) {
		start := c.nextOnLine(name.End)
		return c.bare[start:max(start, min(c.operandEnd(start), start+maxType))]
	}
	colon := name.End
	if c.at(colon) != ':' || !c.is(lex.Kotlin|lex.Swift|lex.Rust) {
		return nil
	}
	after := c.bare[colon+1 : min(len(c.bare), colon+maxType)]
	if end := bytes.IndexAny(after, "\n,)=;{"); end >= 0 {
		return after[:end]
	}
	return nil
}

// isSetByDecorator reports whether a Python function's decorator casts a parameter to a number, or lists the constants that it takes.
func (c *view) isSetByDecorator(name checks.Span, parameters int) bool {
	if !c.is(lex.Python) {
		return false
	}
	word, start, isSet := string(name.Of(c.bare)), c.line(parameters).Start, false
	for range 8 {
		end := c.previous(start)
		open := end
		if c.at(end) == ')' {
			open = c.opener(end)
		}
		if start = c.line(open).Start; open < 0 || end-open > reach || c.at(c.nextOnLine(start)) != '@' {
			break
		}
		arguments := c.arguments(span(open+1, end))
		if len(arguments) == 0 || !mentions(arguments[0].Of(c.text), word) {
			continue
		}
		isListed := c.calleeAround(end) == "parametrize" && c.traceAll(arguments[1:]...).origin == fixed
		if isSet = isListed || list("|<int:"+word+">|{"+word+":d}|").in(arguments[0].Of(c.text)); !isSet {
			break // another route may give it anything
		}
	}
	return isSet
}

// isNumberVariable reports whether a variable is declared as a number, in a language that holds it to its type.
func (c *view) isNumberVariable(name string, use int) bool {
	if !c.is(lex.Java|lex.CSharp|lex.C|lex.Kotlin|lex.Swift|lex.Rust|lex.SQL) || c.places > maxFilePlaces {
		return false
	}
	from := max(0, use-lookBack)
	places := slices.Collect(occurrences(c.bare[from:use], name))
	for _, i := range slices.Backward(places[max(0, len(places)-maxPlaces):]) {
		c.places++
		at := from + i
		if c.is(lex.SQL) { // in a routine's parameters or its DECLARE, whatever the indents
			const numbers, texts list = "|int|integer|bigint|smallint|numeric|number|boolean|date|timestamp|timestamptz|regclass|oid|uuid|", "|text|varchar|varchar2|nvarchar|char|character|name|"
			if kind := strings.ToLower(c.word(c.nextOnLine(at + len(name)))); numbers.has(kind) || texts.has(kind) {
				return numbers.has(kind)
			}
			continue
		}
		scope := c.blockAt(at)
		if c.at(c.opener(at)) != '(' && scope.parent != nil { // a parameter or a loop's variable is for its own block
			scope = scope.parent
		}
		if !scope.holds(use) {
			continue
		}
		keyword, _ := c.wordBefore(at)
		mention := span(at, at+len(name))
		_, isParameter := c.parameterAt(mention, c.opener(at))
		if written := c.declaredType(mention); len(written) > 0 || isParameter || list("|let|mut|val|var|").has(keyword) {
			return isNumberType(written)
		}
	}
	return false
}
