package shortcuts

import (
	"bytes"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// isPrivate reports whether a function is for its own file alone.
func (c *view) isPrivate(function checks.Span) bool {
	b, name := c.blockAt(function.Start), string(function.Of(c.bare))
	lead := c.lead(function.Start)
	if c.isDecorated(function) {
		return false
	}
	isNested := b.function.parent != nil && b.parent == b.function
	switch {
	case c.isTest, c.isScript && b.indent == 0, mentions(lead, "private"), mentions(lead, "fileprivate"):
		return true
	case c.is(lex.C):
		isNamedBelow := len(lead) == 0 && c.word(c.lineAbove(function.Start).Start) == "static"
		return b.indent == 0 && (mentions(lead, "static") || isNamedBelow)
	case c.is(lex.Python):
		return isNested || name[0] == '_' && !strings.HasSuffix(name, "__")
	case c.is(lex.PHP):
		return name[0] == '_' && !strings.HasPrefix(name, "__") && !list("|public|protected|").in(lead)
	case c.is(lex.Ruby):
		return c.followsPrivate(b)
	case c.is(lex.Rust):
		return !mentions(lead, "pub") && (b.parent == nil || !list("| for |trait |").in(c.line(b.parent.Start).Of(c.bare)))
	case c.is(lex.JavaScript):
		return c.isUnexported(function)
	default:
		return isNested && c.is(lex.Go|lex.Kotlin|lex.Swift|lex.CSharp)
	}
}

// isDecorated reports whether a function has a decorator or an annotation, so that a framework may call it.
func (c *code) isDecorated(function checks.Span) bool {
	first := c.nextOnLine(c.lineAbove(function.Start).Start)
	return c.at(first) == '@' && !list("|staticmethod|classmethod|SuppressWarnings|").has(c.word(first+1))
}

// isTestSuite reports whether a file holds tests, and not the helpers that other files' tests share.
func (c *code) isTestSuite(file string) bool {
	isShared := isNamed(file, "|helper|helpers|util|utils|common|base|case|support|lib|")
	// A name alone may mislead, as LabTestController does.
	isAmongTests := inFolder(file, "|test|tests|spec|") && isNamed(file, "|test|tests|spec|specs|") || inFolder(file, "|__tests__|")
	asserts := isTestPath(file) && !isFixture(file) && list("|assert|expect(|.should|.must_|testing.T|ASSERT|EXPECT_|Assert.|").in(c.bare)
	return (isAmongTests || asserts) && !isShared
}

// isStandalone reports whether a file is one that is run and that nothing imports: it has a shebang, or is numbered like a migration.
func isStandalone(file string, text []byte) bool {
	isNumbered := isDigit(file[strings.LastIndexByte(file, '/')+1])
	return isNumbered || bytes.HasPrefix(text, []byte("#!"))
}

// isUnexported reports whether a JavaScript function is a private method, or a module's or another function's own.
func (c *view) isUnexported(function checks.Span) bool {
	if c.in(function.Start-1, "#") || c.at(function.Start) == '_' {
		return true
	}
	keyword, _ := c.wordBefore(function.Start)
	if !list("|function|const|let|var|").has(keyword) || list("|export|=|:|").in(c.lead(function.Start)) {
		return false
	}
	if slices.ContainsFunc(c.mentionsOf(string(function.Of(c.bare))), c.isExport) {
		return false
	}
	isModule := list("|import |export |require(|exports|").in(c.bare[:min(len(c.bare), lookBack)])
	return isModule || c.blockAt(function.Start).function.parent != nil
}

// followsPrivate reports whether a Ruby method is below its class's `private`.
func (c *view) followsPrivate(method *block) bool {
	isPrivate := false
	for _, at := range c.mentionsOf("private") {
		b := c.blockAt(at)
		isPrivate = isPrivate || b.Start == at && at < method.Start && c.at(c.nextOnLine(c.wordEnd(at))) == '\n' && (b.parent == method.parent || b == method.parent)
	}
	return isPrivate
}

// isExport reports whether a mention of a name only offers it to other modules.
func (c *view) isExport(mention int) bool {
	b := c.blockAt(mention)
	if b.parent != nil && b.parent.parent != nil && c.at(c.opener(mention)) == '{' {
		b = b.parent
	}
	isListed := c.sees(b.Start, "export {") || c.sees(b.Start, "module.exports") || c.sees(b.Start, "exports.")
	return isListed && c.is(lex.JavaScript) && b.function.parent == nil && !b.isFunction && c.at(c.wordEnd(mention)) != '('
}

// isPrivateField reports whether a field is for its own file alone.
func (c *view) isPrivateField(name string) bool {
	return name[0] == '_' || c.isTest || c.is(lex.Ruby) ||
		slices.ContainsFunc(c.mentionsOf(name), func(at int) bool {
			return c.at(at-1) == '#' || list("|private |const |").in(c.root.line(at).Of(c.root.bare))
		})
}

// isInScratchRoutine reports whether the offset is in a function or a procedure that its SQL script goes on to call, and then drops for good.
func (c *code) isInScratchRoutine(at int) bool {
	if !c.is(lex.SQL) {
		return false
	}
	above := proseOf(c.bare[max(0, at-reach):at]).words()
	for i := len(above) - 2; i > 0; i-- {
		if kind, name := above[i], above[i+1]; list("|function|procedure|").has(kind) && list("|create|replace|").has(above[i-1]) {
			below := strings.ReplaceAll(string(proseOf(c.bare[at:min(len(c.bare), at+reach)])), " if exists ", " ")
			used, after, isDropped := strings.Cut(below, " drop "+kind+" "+name+" ")
			return isDropped && prose(used+" ").says(list("|select "+name+"|call "+name+"|")) != "" && !strings.Contains(after, kind+" "+name+" ")
		}
	}
	return false
}
