package shortcuts

import (
	"bytes"
	"slices"
	"strings"

	"jiro/internal/lex"
)

// hole stands for a value in built text.
const hole = "\x00"

// mayStartSQL is the cheap test of a string's first word.
func mayStartSQL(text []byte) bool {
	const firstWords list = "|select|insert|update|delete|replace|merge|with|create|drop|alter|truncate|grant|call|exec|from|where|and|or|order|set|values|limit|having|join|pragma|"
	if len(text) < len("AND a=") && string(text) != " AND " {
		return false
	}
	text = skipSQLMargin(text)
	var word [len("truncate")]byte
	n := 0
	for ; n < len(text) && lex.IsWord(text[n]); n++ {
		if n == len(word) {
			return false
		}
		word[n] = text[n] | 0x20
	}
	return n > 1 && (n == len(text) || lex.IsSpace(text[n]) || text[n] == '\\' || text[n] == '*') && firstWords.has(string(word[:n]))
}

// skipSQLMargin drops the white space, brackets and comments before a statement.
func skipSQLMargin(text []byte) []byte {
	for len(text) > 0 {
		switch {
		case lex.IsSpace(text[0]) || text[0] == '(' || text[0] == '|':
			text = text[1:]
		case text[0] == '\\' && len(text) > 1:
			text = text[2:]
		case bytes.HasPrefix(text, []byte("-- ")):
			_, text, _ = bytes.Cut(text, []byte("\n"))
		default:
			return text
		}
	}
	return text
}

// sqlTokens splits the start of a text into words in lower case and single marks. A hole is part of a word.
func sqlTokens(text string) []string {
	text = string(skipSQLMargin([]byte(text[:min(len(text), reach)])))
	text = strings.ToLower(strings.NewReplacer(`\n`, " ", `\t`, " ", `\`, "", `"`, "", "`", "", "[", "", "]", "").Replace(text))
	var tokens []string
	for at := 0; at < len(text); at++ {
		end := at
		for end < len(text) && (lex.IsWord(text[end]) || strings.IndexByte(hole+"%$@", text[end]) >= 0 || text[end] == '.' && end+1 < len(text) && text[end+1] != ' ') {
			end++
		}
		if !lex.IsSpace(text[at]) {
			end = max(end, at+1)
			tokens, at = append(tokens, text[at:end]), end-1
		}
	}
	return tokens
}

// isStatement reports whether text has the grammar of a SQL statement, and not just its words.
func isStatement(text string) bool {
	tokens := append(sqlTokens(text), "", "", "", "", "")
	verb := string(skipSQLMargin([]byte(text)))
	shouted := len(verb) > 1 && isUpper(verb[1])
	// After a table, SQL has a clause or an alias, where prose goes on.
	endsTable := func(at int) bool {
		const clauses list = "|where|join|inner|left|right|cross|order|group|limit|union|as|having|using|returning|;|,|)|(|"
		if shouted || clauses.has(tokens[at+1]) && (tokens[at+1] != "," || len(tokens[at]) > 3) || clauses.has(tokens[at+2]) && len(tokens[at+1]) <= 3 && len(tokens[at]) > 3 {
			return !list("|the|a|an|your|this|").has(tokens[at])
		}
		return false
	}
	switch tokens[0] {
	case "select":
		from := slices.Index(tokens, "from")
		if from < 2 {
			return shouted && from < 0 && tokens[1] != "" && (tokens[2] == "(" || tokens[2] == "," || tokens[1] == hole && tokens[2] == "")
		}
		columns := tokens[1:from]
		isList := slices.ContainsFunc(columns, list("|*|(|,|").has)
		return (shouted || !isWordy(columns)) && (endsTable(from+1) || isList && tokens[from+2] == "")
	case "insert", "replace", "merge":
		into := slices.Index(tokens[:4], "into")
		return into > 0 && (shouted || into != 2 || tokens[1] == "ignore") && (shouted || list("|(|values|select|set|default|using|").has(tokens[into+2]))
	case "update":
		set := slices.Index(tokens[:5], "set")
		return set > 1 && (shouted || tokens[set+2] == "=" || set == 2 && tokens[set+1] == hole && slices.Contains(tokens, "where"))
	case "delete":
		return tokens[1] == "from" && (endsTable(2) || tokens[2] == hole && tokens[3] == "" && verb[0] == 'd')
	case "with":
		return slices.Contains(tokens[:5], "as") && slices.Contains(tokens[:6], "(") && slices.Contains(tokens, "select")
	case "create", "drop", "alter", "truncate":
		isObject := slices.ContainsFunc(tokens[1:3], list("|table|database|schema|index|view|user|role|").has)
		return shouted && (isObject || tokens[0] == "truncate" && tokens[2] == "") ||
			tokens[1] == "table" && isLower(verb[0]) && (list("|(|;|add|cascade|").has(tokens[3]) || tokens[2] == "if" || tokens[3] == "" && tokens[0] != "create")
	case "pragma":
		return isTablePragma(tokens[1]) && tokens[2] == "("
	case "grant":
		return shouted && slices.Contains(tokens, "to")
	case "call", "exec":
		return shouted && tokens[1] != hole && (tokens[2] == "(" || tokens[2] == "'" || strings.HasPrefix(tokens[2], "@"))
	case "from": // Hibernate's short form
		return slices.Contains(tokens[2:4], "where") && slices.Contains(tokens, "=")
	default:
		return false
	}
}

// isTablePragma reports whether one of SQLite's pragmas takes the name of a table or an index.
func isTablePragma(name string) bool {
	return list("|table_info|table_xinfo|index_list|index_info|index_xinfo|foreign_key_list|").has(name[strings.LastIndexByte(name, '.')+1:])
}

// isWordy reports whether a list of columns has words side by side, as in "select a value from".
func isWordy(tokens []string) bool {
	isName := func(token string) bool {
		return (lex.IsWord(token[0]) || token[0] == hole[0]) && !list("|as|distinct|top|case|when|then|else|end|is|not|null|and|or|").has(token)
	}
	for i := 1; i < len(tokens); i++ {
		if isName(tokens[i-1]) && isName(tokens[i]) && !isDigit(tokens[i-1][0]) {
			return true
		}
	}
	return false
}

// isClause reports whether text could go on from a statement.
func isClause(text string) bool {
	tokens := append(sqlTokens(strings.TrimPrefix(text, hole)), "", "")
	return tokens[0] == "order" && tokens[1] == "by" || tokens[0] == "limit" || tokens[0] == "values" && tokens[1] == "(" ||
		list("|where|and|or|set|having|join|from|").has(tokens[0]) && (isCondition(text) || tokens[1] == hole && tokens[2] == "")
}

func isCondition(text string) bool {
	return slices.ContainsFunc(sqlTokens(text), list("|=|<|>|like|ilike|in|between|asc|desc|").has)
}

// position is the part that a value plays in SQL.
type position uint8

const (
	asSyntax position = iota // a clause, a list of columns
	asName                   // of a table or a column
	asOrder                  // the column to sort by, which is often the user's choice
	asValue
	inQuotes
)

// positionOf judges a value's part by the text around it.
func positionOf(before, after string) position {
	if call, isOpen := strings.CutSuffix(strings.TrimRight(before, "\\'\"`[ "), "("); isOpen && isTablePragma(strings.ToLower(call[strings.LastIndexAny(call, " \n")+1:])) {
		return asName
	}
	if strings.Count(before, "'")%2 == 1 && !strings.HasPrefix(after, ".") {
		return inQuotes
	}
	if strings.HasPrefix(after, "`.`") || strings.HasPrefix(after, `"."`) || len(after) > 1 && after[0] == '.' && (lex.IsWord(after[1]) || after[1] == hole[0]) || before != "" && (lex.IsWord(before[len(before)-1]) || before[len(before)-1] == '.') {
		return asName
	}
	tokens := lastTokens(before)
	back := func(n int) string { return tokens[len(tokens)-n] }
	last := back(1)
	if last == "%" { // of LIKE "%…%"
		last = back(2)
	}
	switch {
	case last == "=" && list("|engine|charset|collate|row_format|").has(back(2)):
		return asSyntax
	case list("|=|<|>|+|-|like|ilike|limit|offset|top|between|in|interval|").has(last), last == "and" && back(3) == "between", last == "," && back(3) == "limit",
		last == "(" && (back(2) == "in" || list("|=|like|").has(back(3)) && list("|lower|upper|").has(back(2))),
		(last == "(" || last == ",") && slices.Contains(tokens, "values") && !slices.ContainsFunc(tokens, list("|conflict|duplicate|").has):
		if strings.HasSuffix(strings.TrimRight(before, "%"), `"`) {
			return inQuotes
		}
		return asValue
	case last == "by" && back(2) == "order":
		return asOrder
	case list("|from|into|update|join|table|exists|database|schema|index|view|column|truncate|by|select|").has(last), list("|where|set|and|or|").has(last) && strings.HasPrefix(strings.TrimSpace(after), "="):
		return asName
	default:
		return asSyntax
	}
}

// lastTokens returns the tokens at the end of a text, three at least.
func lastTokens(text string) []string {
	return append([]string{"", ""}, sqlTokens("x "+text[max(0, len(text)-reach/4):])...)
}

// opensRow reports whether a text ends with `(…) VALUES (`, where the columns are pasted too.
func opensRow(text string) bool {
	return strings.HasSuffix(strings.Join(lastTokens(text), ""), hole+")values(")
}

// followsOrder reports whether a text ends with the column that it sorts by.
func followsOrder(text string) bool {
	tokens := lastTokens(text)
	return tokens[len(tokens)-2] == "by" && tokens[len(tokens)-3] == "order"
}

// awaitsValue reports whether a text stops where a value or a name is due.
func awaitsValue(text string) bool {
	return !strings.HasSuffix(strings.TrimRight(text, "'% "), hole) && positionOf(text, "") >= asOrder
}
