package shortcuts

import (
	"bytes"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// destination is where built SQL goes.
type destination uint8

const (
	elsewhere    destination = iota
	shown                    // to a log, a message or a comparison, or to a call that binds what it interpolates
	queryCall                // to a call that runs it
	fragmentCall             // to an ORM's call that takes a piece of SQL
)

const (
	// Names are in lower case, with no underscores.
	queryCalls list = "|execute|executemany|executescript|exec|query|queryrow|querycontext|queryrowcontext|execcontext|prepare|preparecontext|raw|rawquery|rawsql|" +
		"executequery|executeupdate|executelargeupdate|executesql|execsql|preparestatement|preparecall|addbatch|createquery|createnativequery|createsqlquery|" +
		"queryforobject|queryforlist|queryformap|batchupdate|update|sqlcommand|npgsqlcommand|mysqlcommand|sqlitecommand|oraclecommand|oledbcommand|sqldataadapter|" +
		"fromsqlraw|executesqlraw|executesqlrawasync|executesqlcommand|sqlqueryraw|executescalar|executereader|executenonquery|executeasync|queryasync|" +
		"queryfirst|queryfirstordefault|queryfirstordefaultasync|querysingle|queryrawunsafe|executerawunsafe|unsafe|mysqlquery|mysqliquery|mysqlrealquery|pgquery|" +
		"multiquery|sqlite3exec|sqlite3prepare|sqlite3preparev2|sqlite3preparev3|pqexec|sqlexecdirect|findbysql|countbysql|selectall|selectarray|selectone|selectrows|" +
		"selectvalue|selectvalues|execquery|execparams|readsql|readsqlquery|sql|fetch|fetchrow|fetchval|fetchall|fetchone|getresults|getrow|getvar|getcol|" +
		"queryas|queryscalar|queryone|querymap|queryx|queryrowx|mustexec|sqlquery|executebatch|batchexecute|execdriversql|select|selectcontext|getcontext|statement|" +
		"querysingleordefault|querysingleasync|querysingleordefaultasync|queryfirstasync|executescalarasync|getallasync|getfirstasync|runasync|execasync|getallsync|runsync|" +
		"getone|getall|getassoc|getarray|sqlsrvquery|mssqlquery|odbcexec|ociparse|pgqueryparams|mysqliprepare|simplesqlitequery|queryall|unprepared|insert|delete|run|all|get|each|any|one|many|none|oneornone|scalar|spexecutesql|immediate|"
	fragmentCalls list = "|where|having|order|reorder|joins|whereRaw|orWhereRaw|havingRaw|orderByRaw|selectRaw|joinRaw|Where|Having|Order|andWhere|orWhere|" +
		"find_by|update_all|not|extra|text|literal|sql|"
	searches list = "|indexOf|IndexOf|contains|Contains|includes|startsWith|StartsWith|startswith|endsWith|endswith|HasPrefix|strpos|stripos|strstr|matches|"
)

func isQueryCall(name string) bool {
	return queryCalls.has(strings.ToLower(strings.ReplaceAll(name, "_", ""))) ||
		nameHas(name, "|execute|exec|run|do|fetch|query|") && nameHas(name, "|sql|db|") || nameHas(name, "|execute|exec|run|") && nameHas(name, "|query|")
}

// fragmentCallBefore returns the call, such as .where(, that the offset is just inside, or "".
func fragmentCallBefore(text []byte, at int) string {
	for at > 0 && (text[at-1] == '(' || lex.IsSpace(text[at-1])) {
		at--
	}
	if at == 0 || !lex.IsWord(text[at-1]) && text[at-1] != '[' { // most strings follow no name
		return ""
	}
	before := bytes.TrimSuffix(bytes.TrimSuffix(text[:at], []byte("(fmt.Sprintf")), []byte("(where=["))
	start := len(before)
	for start > 0 && lex.IsWord(before[start-1]) {
		start--
	}
	name := before[start:]
	isCalled := start > 0 && strings.IndexByte(".>:(", before[start-1]) >= 0 || string(name) == "where" || string(name) == "andWhere"
	if isCalled && len(name) > 2 && strings.IndexByte("wWhHoOrjsafunetl", name[0]) >= 0 && fragmentCalls.has(string(name)) {
		return string(name)
	}
	return ""
}

// orderedBefore returns the start of the operand that is joined to a string in a call such as orderByRaw($column . ' DESC'), or 0.
func orderedBefore(text []byte, literal int) int {
	const maxOperand = 60
	at := literal - 1
	for at > 0 && text[at] == ' ' {
		at--
	}
	if at < 0 || text[at] != '.' && text[at] != '+' {
		return 0
	}
	for depth, limit := 0, max(0, at-maxOperand); at > limit && text[at] != '\n'; at-- {
		switch {
		case text[at] == ')':
			depth++
		case text[at] != '(':
		case depth > 0:
			depth--
		case isOrdering(fragmentCallBefore(text, at)):
			return at + 1
		default:
			return 0
		}
	}
	return 0
}

func isOrdering(call string) bool { return call != "" && nameHas(call, "|order|reorder|") }

// takesParameters reports whether Python's SQL goes to a query call along with parameters.
func (c *view) takesParameters(built builtText) bool {
	isFollowed := func(start, end int) bool {
		comma := c.next(end)
		return c.at(comma) == ',' && c.at(c.next(comma+1)) != ')' && c.at(c.previous(start)) == '(' && strings.HasPrefix(c.calleeAround(start), "execute")
	}
	name, _ := c.assignedName(built.Start)
	for at := range c.usesOf(name, built.End) {
		if isFollowed(at, at+len(name)) {
			return true
		}
	}
	return isFollowed(built.Start, built.End)
}

func (c *view) destination(built builtText) destination {
	if c.is(lex.Shell) {
		return c.shellDestination(built)
	}
	if name, _ := c.wordBefore(built.Start - 1); c.at(built.Start-1) == '[' && lex.IsWord(c.at(built.Start-2)) {
		if c.is(lex.Ruby) && strings.EqualFold(name, "db") { // Sequel
			return queryCall
		}
		return shown // a key
	}
	if target := c.callAround(built.Start); target != elsewhere {
		if target == fragmentCall && !isStatement(built.text) && !isCondition(built.text) && (!c.is(lex.Ruby) || fragmentCallBefore(c.text, built.Start) == "") {
			return elsewhere
		}
		return target
	}
	if c.isCompared(built.Span) {
		return shown
	}
	name := built.buffer
	if name == "" {
		name, _ = c.assignedName(c.wholeValue(built.Start))
	}
	if nameHas(name, "|expected|want|message|msg|prompt|") || c.isExpected(built.Start) {
		return shown
	}
	if c.isRun(name, built.End, 2) {
		return queryCall
	}
	for at := range c.usesOf(name, built.End) {
		if searches.has(c.calleeAround(at)) && c.isFirstArgument(span(at, at+len(name))) {
			return shown
		}
	}
	return elsewhere
}

// isCompared reports whether an expression is compared with another text, or looked for in one.
func (c *code) isCompared(e checks.Span) bool {
	before, after := c.previous(e.Start)-1, c.nextOnLine(e.End)
	return c.sees(before, "==") || c.sees(before, "!=") || c.sees(after, "==") || c.sees(after, "!=") || c.is(lex.Python) && list("|in|not|").has(c.word(after))
}

// isExpected reports whether a text is in a statement that says what a test expects: sqls.must_equal ["…"], or .to generate_sql("…").
func (c *view) isExpected(at int) bool {
	if open := c.opener(at); c.in(open, "([") {
		at = open
	}
	lead := c.bare[min(at, max(c.blockAt(at).Start, at-reach/16)):at]
	return (list("|.must_|.should |).to |).not_to |").in(lead) || bytes.HasPrefix(lead, []byte(".to "))) && c.is(lex.Ruby) || strings.EqualFold(c.word(c.blockAt(at).Start), "expected")
}

// wholeValue returns the start of the assigned value that the offset starts a branch or a joined item of, or else the offset.
func (c *view) wholeValue(at int) int {
	open := c.opener(at)
	if c.at(open) == '[' && c.sees(c.past(open), ".join(") {
		return open
	}
	b := c.blockAt(at)
	if c.in(b.Start, "?:") && b.parent != nil {
		b = b.parent
	}
	if word, _ := c.wordBefore(at); open < b.Start && at-b.Start < reach && (c.in(c.previous(at), "?:") || word == "else") {
		if _, value, found := c.cut(span(b.Start, at), "|=|+=|.=|"); found {
			return value.Start
		}
	}
	return at
}

// isRun reports whether a variable goes to a query call, itself or through a few copies such as sql = builder.toString().
func (c *view) isRun(name string, from, copies int) bool {
	if name == "CommandText" {
		return true
	}
	for at := range c.usesOf(name, from) {
		end := at + len(name)
		if c.in(at-1, "$@") {
			at--
		}
		if c.callAround(at) == queryCall {
			return true
		}
		if other, _ := c.assignedName(at); other != "" && other != name && copies > 0 && c.at(c.previous(at)) == '=' {
			if copies--; c.isRun(other, end, copies) {
				return true
			}
		}
	}
	return false
}

// callAround judges the call that the offset is an argument of, looking through wrappers such as text(…).
func (c *code) callAround(at int) destination {
	const (
		binds list = "|FromSqlInterpolated|ExecuteSqlInterpolated|ExecuteSqlInterpolatedAsync|FromSql|ExecuteSql|ExecuteSqlAsync|SqlQuery|literal|"
		shows list = "|log|logger|debug|info|warn|warning|error|errorf|fatalf|logf|exception|print|println|printf|puts|assert|expect|equal|equals|raise|panic|it|describe|"
	)
	for range 3 {
		// Ruby and SQL need no brackets, and Swift labels its arguments.
		name, start := c.wordBefore(at)
		if c.is(lex.SQL) && strings.EqualFold(name, "from") && strings.EqualFold(c.word(c.nextOnLine(c.line(at).Start)), "prepare") {
			return queryCall
		}
		if c.is(lex.Swift) && c.at(c.previous(at)) == ':' {
			name, _ = c.wordBefore(c.previous(at))
		}
		if name == "" || !c.is(lex.Ruby|lex.SQL) && name != "literal" || len(c.lead(at)) == 0 && !c.is(lex.SQL) {
			open := c.opener(at)
			if c.at(open) == '{' && c.is(lex.JavaScript) && c.at(c.previous(open)) == '(' { // query({text: …})
				open = c.previous(open)
			}
			if c.at(open) == '[' && c.sees(open-len("where="), "where=") { // Django's extra(where=[…])
				open = c.opener(open)
			}
			if c.at(open) != '(' {
				return elsewhere
			}
			if name, start = c.calleeOf(open); name == "new" { // C#'s SqlCommand cmd = new(…)
				_, variable := c.assignedName(start)
				name, _ = c.wordBefore(variable)
			}
		}
		switch {
		case binds.has(name) && c.is(lex.CSharp|lex.Swift) && (c.text[at] == '$' || c.is(lex.Swift)), nameHas(name, shows), searches.has(name):
			return shown
		case fragmentCalls.has(name) && c.takesFragment(name, start):
			return fragmentCall
		case isQueryCall(name):
			return queryCall
		}
		at = start
	}
	return elsewhere
}

// takesFragment reports whether one of the fragmentCalls is an ORM's, as other libraries use some of those names too.
func (c *code) takesFragment(name string, start int) bool {
	owner, _ := c.wordBefore(c.previous(start))
	switch {
	case name == "not":
		return owner == "where"
	case name == "sql":
		return owner == "Arel"
	case name != "text" && name != "literal":
		return true
	case c.isMember(start):
		return list("|sa|sqlalchemy|db|sequelize|Sequelize|").has(owner)
	default:
		return name == "literal" && c.is(lex.JavaScript) || c.is(lex.Python) && list("|filter|where|having|order_by|").has(c.calleeAround(start))
	}
}

// calleeOf returns the name that a bracket calls and its offset, or the bracket's own offset if it calls nothing.
func (c *code) calleeOf(open int) (string, int) {
	end := open
	if c.at(end-1) == '>' { // type arguments
		from := max(0, end-100)
		end = from + max(0, bytes.LastIndexByte(c.bare[from:end], '<'))
	}
	for c.in(end-1, "!:") {
		end--
	}
	if name, start := c.wordBefore(end); name != "" {
		return name, start
	}
	return "", open
}

// extendsSQL reports whether a clause is added to SQL: to a variable that is named so, or that was given a statement.
func (c *view) extendsSQL(built builtText) bool {
	if open := c.opener(built.Start); c.at(open) == '[' && c.isStatementAt(c.next(open+1)) { // its lines are in a list
		return true
	}
	name, at := c.assignedName(built.Start)
	if before := c.previous(built.Start); built.buffer != "" {
		name, at = built.buffer, built.Start
	} else if name == "" && c.in(before, "+.") {
		name, at = c.wordBefore(before)
	}
	if nameHas(name, "|sql|where|") || c.callAround(built.Start) == queryCall && (name != "" || strings.HasPrefix(built.text, hole)) {
		return true
	}
	if strings.HasPrefix(built.text, hole) && c.holdsStatement(strings.Trim(string(built.values[0].Of(c.text)), "${}"), built.Start) {
		return true
	}
	return c.holdsStatement(name, at)
}

func (c *view) holdsStatement(name string, use int) bool {
	for w := range c.writesTo(name, use) {
		if c.isStatementAt(w.value.Start + max(0, bytes.IndexByte(w.value.Of(c.bare), lex.Quote))) {
			return true
		}
	}
	return false
}

func (c *code) isStatementAt(at int) bool {
	literal, found := c.LiteralAt(at)
	return found && isStatement(string(c.text[literal.Body.Start:min(literal.Body.End, literal.Body.Start+reach)]))
}
