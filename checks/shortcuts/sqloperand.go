package shortcuts

import (
	"bytes"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// traceOperand traces an expression with no operator between its parts: a name, a list, an item, a field or a call.
func (c *view) traceOperand(e checks.Span) trail {
	first, last := c.word(e.Start), c.at(e.End-1)
	open := c.opener(e.End - 1)
	isClosed := strings.IndexByte(")]}", last) >= 0 && open >= e.Start
	switch {
	case c.isCast(e.Start) && !list("|string|String|array|").has(c.word(c.next(e.Start+1))), c.at(e.Start) == '!',
		c.at(e.Start) == '+' && c.is(lex.JavaScript), c.at(e.Start) == ':' && c.is(lex.Ruby) && c.wordEnd(e.Start+1) == e.End:
		return trail{}
	case c.isCast(e.Start):
		return c.trace(span(c.past(e.Start), e.End))
	case c.in(e.Start, `&*.+-\`):
		return c.trace(span(e.Start+1, e.End))
	case list("|await|try|new|return|").has(first) && lex.IsSpace(c.at(e.Start+len(first))):
		return c.trace(span(e.Start+len(first), e.End))
	case c.is(lex.Ruby) && isQuoting(first) && c.at(e.Start+len(first)) == ' ':
		return trail{}
	case first == "vec" && isClosed && open == e.Start+len("vec!"):
		items, _, _ := c.cut(c.inside(open), "|;|")
		return c.trace(items)
	case last == '!' || last == '?':
		return c.trace(span(e.Start, e.End-1))
	case isClosed && (open == e.Start || c.is(lex.PHP|lex.Shell) && open == e.Start+1 && c.sees(e.Start, "${")):
		return c.trace(c.inside(open))
	case isClosed && last == '}' && (c.at(e.Start) == '[' || first == "map" || c.at(c.previous(open)) == ']'): // []string{…}
		return c.trace(c.inside(open))
	case isClosed && last == ']' && c.is(lex.Ruby) && c.at(e.Start) == '%':
		return trail{}
	case isClosed && last == ']':
		return c.tracePart(span(e.Start, open), e)
	case isClosed:
		return c.traceCall(span(e.Start, open), c.inside(open))
	}
	name, owner := c.memberOf(e)
	switch {
	case name == "":
		return trail{origin: unknown}
	case isDigit(c.at(e.Start)), list("|true|false|True|False|None|nil|null|NULL|undefined|").has(name):
		return trail{}
	case c.isConstantName(e, name, owner):
		for w := range c.root.writesTo(name, e.Start) { // unless the function has just read it from a request
			if function := c.blockAt(w.value.Start).function; owner.Len() == 0 && function.parent != nil && c.root.trace(w.value).origin == outside {
				return trail{origin: outside}
			}
		}
		return trail{}
	case owner.Len() == 0:
		return c.traceName(name, e)
	case list("|length|Length|Count|to_i|to_f|").has(name), c.is(lex.Ruby) && list("|abs|round|floor|ceil|").has(name), c.is(lex.Ruby|lex.Swift|lex.Kotlin) && (name == "size" || name == "count"),
		name == "pid" && strings.EqualFold(first, "process"), isSymbol(string(e.Of(c.text))), isSetting(string(e.Of(c.text))):
		return trail{}
	case c.is(lex.Ruby) && (passesOn(name) || isQuoting(name) || list("|Time|Date|DateTime|SecureRandom|").has(first)):
		return c.traceCall(e, checks.Span{})
	case c.isPackage(owner), name == "class" && c.is(lex.Java), isSelf(string(owner.Of(c.bare))) && c.root.isNumberVariable(name, owner.Start):
		return trail{}
	case isSelf(string(owner.Of(c.bare))):
		return c.traceOwnField(name, c.tracePart(owner, e))
	default:
		return c.tracePart(owner, e)
	}
}

// traceOwnField looks through the file for what the object's own field is given, where the function itself does not tell.
func (c *view) traceOwnField(name string, from trail) trail {
	switch {
	case from.origin != unknown || !c.holdsConstants(name):
	case c.isPrivateField(name):
		return trail{}
	default:
		from.isPreset = true
	}
	return from
}

// isPackage reports whether a name is that of an imported Go package, whose members are constants unless it holds settings.
func (c *view) isPackage(name checks.Span) bool {
	written, imports := string(name.Of(c.bare)), c.text[:min(name.Start, reach)]
	return c.is(lex.Go) && !nameHas(written, "|os|flag|flags|config|conf|cfg|setting|settings|env|global|globals|") &&
		bytes.Contains(imports, []byte("/"+written+`"`)) && !c.isWritten(written, name.Start)
}

// isPackageLevel reports whether a Go name that the code above does not declare is another file's, as this one never sets it.
func (c *view) isPackageLevel(name string) bool {
	if !c.is(lex.Go) || !c.root.sees(c.root.next(0), "package ") {
		return false
	}
	all := c.mentionsOf(name)
	c.places += len(all)
	return len(all) > 0 && c.places <= maxFilePlaces && !slices.ContainsFunc(all, func(at int) bool {
		hasType := lex.IsWord(c.root.at(c.root.nextOnLine(at + len(name))))
		return hasType || c.root.assignedValue(at+len(name)) > 0 || c.root.mayChange(span(at, at+len(name))) && c.root.at(c.root.opener(at)-1) == ' '
	})
}

func (c *view) isWritten(name string, use int) bool {
	for w := range c.writesTo(name, use) {
		if w.settles || w.value.Len() > 0 { // &name.Member declares nothing
			return true
		}
	}
	return false
}

// memberOf splits `owner.name`. A plain name has no owner.
func (c *code) memberOf(e checks.Span) (name string, owner checks.Span) {
	end := e.End
	if i := bytes.IndexByte(e.Of(c.bare), '<'); i > 0 && c.at(end-1) == '>' { // type arguments
		end = e.Start + i
	}
	for end > e.Start && c.in(end-1, "!:?") {
		end--
	}
	name, start := c.wordBefore(end)
	if start < e.Start {
		return "", owner
	}
	for start > e.Start && (c.in(start-1, `.?!:->$@&\`) || lex.IsSpace(c.at(start-1))) {
		start--
	}
	return name, span(e.Start, start)
}

// isConstantName reports whether capitals mark a constant, as they don't after a dollar, or in a field such as user.ID.
func (c *code) isConstantName(e checks.Span, name string, owner checks.Span) bool {
	if c.is(lex.Shell|lex.SQL) || c.at(e.End-len(name)-1) == '$' && c.is(lex.PHP) || len(name) < 2 {
		return false
	}
	if name != strings.ToUpper(name) {
		return c.is(lex.C) && name[0] == 'k' && isUpper(name[1]) // kTableName
	}
	return owner.Len() == 0 || !list("|ID|UID|UUID|GUID|URL|URI|IP|SKU|GET|POST|").has(name) && !bytes.HasSuffix(owner.Of(c.bare), []byte("env"))
}

// tracePart traces a field or an item of an owner.
func (c *view) tracePart(owner, whole checks.Span) trail {
	var found trail
	for w := range c.root.writesToPart(whole) {
		if found = found.and(c.root.trace(w.value)); w.settles && !w.isEmpty {
			return found
		}
	}
	from, written := c.trace(owner), string(whole.Of(c.text))
	isField := c.at(whole.End-1) != ']' || c.at(whole.End-2) == lex.Quote
	switch {
	case from.origin == fixed, from.origin == outside:
	case isOutside(string(whole.Of(c.bare))):
		from = trail{origin: outside}
	case isSafeName(written[owner.Len():]):
		from = trail{}
	case from.origin < outside && c.isDriver(owner) && nameHas(written[owner.Len():], "|sys|true|false|null|now|sql|"):
		from = trail{origin: rendered}
	case from.origin == free, from.origin == rendered, from.origin != spliced && nameHas(written, "|meta|metadata|sqlmeta|cls|class|"): // an ORM's description of a table
		from.origin = unknown
	case isField && from.origin >= given:
		from = trail{origin: derived, isPreset: from.isPreset}
	}
	return from.and(found)
}

// traceName traces a variable through all that is written to it.
func (c *view) traceName(name string, e checks.Span) trail {
	if isSelf(name) || name == "parent" && c.at(e.End) == ':' {
		return trail{origin: unknown}
	}
	var found trail
	writes, isEmpty, isSettled := 0, false, false
	for v := c; v != nil && !isSettled && c.at(e.Start) != '@'; v = v.outer {
		for w := range v.writesTo(name, e.Start) {
			from := w.from.and(v.trace(w.value))
			if from.origin == free && !c.is(lex.Shell|lex.SQL) {
				from.origin = unknown
			}
			found, writes, isSettled = found.and(from), writes+1, w.settles
			isEmpty = w.isEmpty
		}
	}
	switch {
	case writes == 1 && isEmpty: // it is filled out of sight
		found = found.and(trail{origin: unknown})
	case writes > 0:
	case c.is(lex.Shell|lex.SQL) || c.blockAt(e.Start).function.parent == nil && c.at(e.Start) != '@' && (!c.is(lex.Ruby) || c.indent(e.Start) == 0) && !c.isPackageLevel(name):
		found.origin = free
	default: // a field, or a global
		found.origin = unknown
	}
	switch {
	case found.origin == fixed:
	case c.root.isNumberVariable(name, e.Start):
		return trail{}
	case found.origin >= outside:
	case isSafeName(name), writes == 0 && nameHas(name, "|table|col|column|format|layout|") && c.isPackageLevel(name),
		writes == 0 && (c.is(lex.Ruby) && name == "table_name" || nameHas(name, "|prefix|suffix|") && nameHas(name, "|table|db|")):
		return trail{}
	case isOutside(string(e.Of(c.bare))) && (found.origin == given || writes == 0):
		return trail{origin: outside}
	case writes == 0 && c.is(lex.Ruby) && c.at(e.Start) != '@' && c.returnsConstants(name): // a call needs no brackets
		return trail{}
	case c.at(e.Start) == '@' && c.is(lex.Ruby), writes == 0 && c.is(lex.Java|lex.CSharp|lex.C|lex.Go):
		return c.traceOwnField(name, found)
	}
	return found
}
