package shortcuts

import (
	"bytes"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// SQLInjection finds values pasted into SQL.
var SQLInjection = checks.Rule{
	ID: "sql-injection", Group: checks.GroupShortcuts, Severity: checks.Error, Scope: checks.Sources, Applies: mayBeProgram,
	Summary: "Pass values to SQL as parameters",
	Why: "A value pasted into SQL can rewrite the query. SQL built by interpolation, formatting or concatenation is an error where it " +
		"goes to a query call, and a warning elsewhere. Parameters, tagged templates, constants, quoted or escaped values, " +
		`and prose such as "select a value from" pass.`,
	Bad:   checks.Example{Path: "users.py", Text: "cursor.execute(f\"SELECT * FROM users WHERE name = '{name}'\")\n"},
	Good:  checks.Example{Path: "users.py", Text: "cursor.execute(\"SELECT * FROM users WHERE name = %s\", (name,))\n"},
	Check: checkSQL,
}

func checkSQL(p *checks.Pass) {
	if !languageOf(p).Is(programs) {
		return
	}
	var found sqlFindings
	var c *view
	done := 0
	for literal := range lexedOf(p).Literals() {
		if literal.Span.Start < done {
			continue
		}
		call, ordered := fragmentCallBefore(p.Text, literal.Span.Start), orderedBefore(p.Text, literal.Span.Start)
		if call == "" && ordered == 0 && !mayStartSQL(leadingText(p.Text, literal)) {
			continue
		}
		if c == nil {
			c = newView(codeOf(p), p.Path)
		}
		if c.isTagged(literal) {
			continue
		}
		built := builtText{Span: literal.Span}
		if isOrdering(call) || ordered > 0 {
			built.text = "ORDER BY "
		}
		if ordered > 0 {
			built.Start = ordered
			built.addValue(value{Span: span(ordered, max(ordered, c.previous(literal.Span.Start))), view: c})
		}
		built.addLiteral(c, literal)
		built = c.extend(built)
		done = built.End
		if len(built.values) > 0 {
			c.judgeSQL(&found, built)
		} else {
			c.judgeTemplate(&found, built)
		}
	}
	found.report(p)
}

// judgeTemplate judges the places where later code fills in a constant statement.
func (c *view) judgeTemplate(found *sqlFindings, template builtText) {
	name, _ := c.assignedName(template.Start)
	if name == "" || c.at(c.previous(template.Start)) != '=' || !isStatement(template.text) {
		return
	}
	for at := range c.usesOf(name, template.End) {
		if filled := c.extend(builtText{Span: span(at, at+len(name)), text: template.text}); len(filled.values) > 0 {
			c.judgeSQL(found, filled)
		}
	}
}

// leadingText returns a string's text, from after the value that it starts with, as in f"{base} WHERE …".
func leadingText(text []byte, literal lex.Literal) []byte {
	if literal.Interpolates() {
		for kind, part := range literal.Parts() {
			if kind == lex.String && part.Len() > 0 {
				return text[part.Start:literal.Body.End]
			}
		}
	}
	return literal.Body.Of(text)
}

func (c *view) judgeSQL(found *sqlFindings, built builtText) {
	whole := isStatement(built.text)
	if !whole && !isClause(built.text) && !isCondition(built.text) && !c.is(lex.Ruby) {
		return
	}
	target := c.destination(built)
	if target == shown || c.isInScratchRoutine(built.Start) || !whole && target != fragmentCall && (!isClause(built.text) || !c.extendsSQL(built)) {
		return
	}
	hidesMarks := c.hidesMarks(built)
	var worst exposure
	var all trail
	hasOwnValue := false
	for _, v := range built.values {
		r, from := v.risk(built.text)
		if hidesMarks && from.origin == unknown && v.position(built.text) == asValue {
			continue
		}
		if c.isTest && from.origin < outside && v.position(built.text) < asValue { // a test makes up its own tables
			continue
		}
		next := exposure{r, from, v.Span}
		if next.weight() > worst.weight() {
			worst, hasOwnValue = next, false
		}
		if next.weight() == worst.weight() && from.origin != spliced {
			if hasOwnValue = true; worst.from.origin <= unknown && from.origin > unknown {
				worst = next // the message names the value that is known to vary
			}
		}
		all = all.and(from)
	}
	if worst.risk == safe || worst.risk == limited && target == elsewhere {
		return
	}
	found.add(c.text, checks.Diagnostic{
		Span: built.extent, Doubtful: target == elsewhere || worst.risk == limited || worst.from.isPreset, Message: c.describe(worst.value, worst.from),
		Hint: "use a placeholder and pass the value as a parameter; check a table or column name against a fixed list",
	}, all.pieces, hasOwnValue)
}

// hidesMarks reports whether Python's SQL has a field of an object where its placeholders are due, as in `id = {self.mark}`.
// Parameters need placeholders, so that holds if the query takes some and nothing else in it can be one.
func (c *view) hidesMarks(built builtText) bool {
	if !c.is(lex.Python) || strings.ContainsAny(built.text, "?%:$@") {
		return false
	}
	mark := ""
	for _, v := range built.values {
		where := v.position(built.text)
		if where == asName {
			continue
		}
		_, field, _ := strings.Cut(string(c.text[v.Start:min(v.End, v.Start+reach)]), ".")
		if field = leadingName(field); field == "" || where == inQuotes || mark != "" && field != mark {
			return false
		}
		mark = field
	}
	return c.takesParameters(built)
}

// exposure is the risk of one value in a text.
type exposure struct {
	risk  risk
	from  trail
	value checks.Span
}

// weight orders exposures by their risk. Of two alike, one that the file gives only constants weighs less.
func (v exposure) weight() int {
	if v.from.isPreset || v.risk == safe {
		return 2 * int(v.risk)
	}
	return 2*int(v.risk) + 1
}

// describe names a value, or the one in the piece of SQL that it holds.
func (c *code) describe(pasted checks.Span, from trail) string {
	nameOf := func(e checks.Span) string {
		if e.Len() > 40 || bytes.ContainsAny(e.Of(c.text), "\"'\n") {
			return "a value"
		}
		return string(bytes.TrimSpace(e.Of(c.text)))
	}
	name, holder := nameOf(pasted), ""
	if from.origin == spliced && len(from.pieces) > 0 {
		name, holder = nameOf(from.pieces[0].value), name
	}
	if holder == "" || holder == name || holder == "a value" {
		return name + " is pasted into SQL"
	}
	return name + " is pasted into SQL, by way of " + holder
}

// isTagged reports whether a string goes to a function that keeps its values apart: sql`…`, or Python's t"…".
func (c *code) isTagged(literal lex.Literal) bool {
	start := literal.Span.Start
	if c.is(lex.Python) {
		return bytes.ContainsAny(c.text[start:literal.Body.Start], "tT")
	}
	tag, _ := c.wordBefore(start)
	return c.is(lex.JavaScript) && c.text[start] == '`' &&
		(tag != "" && !list("|return|await|yield|case|else|raw|dedent|").has(tag) || c.in(start-1, ">)") && !c.sees(start-2, "=>") ||
			c.sees(start-2, ") ") && !list("|if|for|while|").has(c.calleeAround(start-2))) // as TypeScript compiles it
}
