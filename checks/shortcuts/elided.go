package shortcuts

import (
	"bytes"
	"slices"
	"strings"

	"jiro/checks"
	"jiro/internal/lex"
)

// ElidedCode finds the placeholders that stand where an agent left code out.
var ElidedCode = checks.Rule{
	ID: "elided-code", Group: checks.GroupShortcuts, Severity: checks.Error, Scope: checks.Sources,
	Summary: "Write the whole file, not a placeholder for part of it",
	Why: `A coding agent that rewrites a file may put "... rest of the code unchanged" in place of what it did not touch, ` +
		"and so delete it. This rule finds such placeholders in English and French. Examples in documentation pass.",
	Bad:   checks.Example{Path: "cart.js", Text: "class Cart {\n  add(item) { this.items.push(item) }\n  // ... rest of the code unchanged\n}\n"},
	Good:  checks.Example{Path: "cart.js", Text: "class Cart {\n  add(item) { this.items.push(item) }\n  clear() { this.items = [] }\n}\n"},
	Check: checkElisions,
}

// The lengths of the longest placeholder, and of the longest comment that one can be part of without being an example.
const (
	maxPlaceholder      = 120
	maxPlaceholderBlock = 3
)

func checkElisions(p *checks.Pass) {
	language := languageOf(p)
	if language == 0 {
		return
	}
	report := func(found checks.Span) {
		p.Report(checks.Diagnostic{
			Span: found, Doubtful: isFixture(p.Path) || inFolder(p.Path, "|examples|_examples|samples|"),
			Message: "this placeholder stands for code that was left out",
			Hint:    "put back what it replaces: git diff shows what was there",
		})
	}
	var above []byte // the comment before
	for block := range commentBlocks(commentLines(p)) {
		for i, line := range block {
			body := line.body.Of(p.Text)
			resumes := resumesSentence(above, body)
			above = body
			// In a longer comment, it is the end of a sentence or part of an example, unless it stands at an end between dots.
			standsOut := (i == 0 || i == len(block)-1) && !line.doc && startsWithEllipsis(body) && endsWithEllipsis(body)
			inProse := len(block) > maxPlaceholderBlock || i > 0 && block[i-1].body.Len() > len("...") && !startsWithEllipsis(body) && len(body) > 0 && isLower(body[0]) ||
				i+1 < len(block) && block[i+1].body.Len() > 0 && isLower(p.Text[block[i+1].body.Start]) || line.doc && len(block) > 1
			if (standsOut || !inProse) && isPlaceholder(body) && !resumes && !isHeading(p.Text, line) {
				report(line.body)
			}
		}
	}
	// The same with no comment around it, which some languages and all prose will accept.
	for _, ellipsis := range [...]string{"...", "…"} {
		for from := 0; ; {
			i := index(p.Text[from:], ellipsis)
			if i < 0 {
				break
			}
			at := from + i
			line := trimmed(p.Text, span(at, at).Lines(p.Text, maxPlaceholder))
			from = max(line.End, at+1)
			body := line.Of(p.Text)
			if at-line.Start > 1 || at > line.Start && body[0] != '[' && body[0] != '(' || bytes.ContainsAny(body, "#/=:;,{}") || bytes.Count(body, []byte(" ")) < 2 {
				continue
			}
			if lexedOf(p).KindAt(at) == lex.Code && isPlaceholder(body) && (language.Is(programs) || proseOf(body).says(asBefore) != "") && !isInPre(p.Text, at) {
				report(line)
			}
		}
	}
}

// resumesSentence reports whether a comment goes on from one that broke off: "if it is tagged..." and then "... and the other jobs passed".
func resumesSentence(above, line []byte) bool {
	return startsWithEllipsis(line) && !endsWithEllipsis(line) && endsWithEllipsis(above) && !startsWithEllipsis(above) &&
		proseOf(line).says(asBefore+"rest|reste|existing|code|") == ""
}

// isInPre reports whether the offset is in the code that a page shows in a <pre>.
func isInPre(text []byte, at int) bool {
	above := bytes.ToLower(text[max(0, at-reach):at])
	return max(bytes.LastIndex(above, []byte("<pre>")), bytes.LastIndex(above, []byte("<pre "))) > bytes.LastIndex(above, []byte("</pre"))
}

// isHeading reports whether a comment announces the code just below it: "the rest of the columns...", "code as before".
func isHeading(text []byte, line commentLine) bool {
	body, below := line.body.Of(text), text[line.whole.End:min(len(text), line.whole.End+maxPlaceholder)]
	next := bytes.TrimSpace(below)
	if len(next) == 0 || !lex.IsWord(next[0]) || bytes.Count(below[:bytes.IndexByte(below, next[0])], []byte("\n")) != 1 || !isLower(body[0]|0x20) {
		return false
	}
	said := proseOf(body)
	if state := said.says(asBefore); state != "" {
		return state == "as before" && said.says(remainders) == "" && !endsWithEllipsis(body)
	}
	// A placeholder stands for code at large, where a heading names what the code works on.
	const atLarge list = "|code|file|function|functions|method|methods|class|implementation|logic|component|script|body|your|here|existing|"
	return list("|the|all|remaining|").has(said.words()[0]) && said.says(atLarge) == "" || said.says("|continues below|") != "" && said.says("|rest|") == ""
}

func startsWithEllipsis(line []byte) bool {
	if len(line) == 0 || isLower(line[0]|0x20) {
		return false
	}
	line = bytes.TrimLeft(line, "([< ")
	return bytes.HasPrefix(line, []byte("..")) || bytes.HasPrefix(line, []byte("…"))
}

func endsWithEllipsis(line []byte) bool {
	line = bytes.TrimRight(line, ")]> ")
	return bytes.HasSuffix(line, []byte("...")) || bytes.HasSuffix(line, []byte("…"))
}

const (
	// What is left out.
	codeNouns list = "|code|file|function|functions|method|methods|class|classes|implementation|implementations|imports|logic|content|contents|" +
		"component|components|module|script|body|tests|cases|routes|handlers|handler|fields|properties|props|config|configuration|settings|styles|" +
		"template|markup|jsx|html|css|definitions|declarations|endpoints|helpers|members|struct|interface|sections|section|article|document|post|" +
		"steps|jobs|services|dependencies|rules|setup|columns|query|program|" +
		"fichier|fonction|fonctions|méthode|méthodes|classe|implémentation|logique|contenu|composant|"
	// Which part of it.
	remainders list = "|rest|remainder|remaining|existing|previous|original|other|unchanged|same|everything else|" +
		"reste|existant|existante|existants|existantes|précédent|précédente|autres|suite|"
	// What is said of it.
	asBefore list = "|unchanged|the same|same as before|same as above|as before|as is|as it is|as it was|untouched|unmodified|not changed|no changes|omitted|elided|truncated|" +
		"not shown|for brevity|inchangé|inchangée|inchangés|inchangées|identique|identiques|omis|omise|comme avant|qu avant|ne change pas|sans changement|le même|"
	// The words that a placeholder may use besides.
	placeholderWords list = "|the|of|your|my|this|all|and|is|are|remains|remain|stays|stay|left|kept|keep|goes|go|here|continues|continue|follows|below|above|" +
		"rest|remainder|remaining|existing|previous|original|other|else|unchanged|same|as|before|it|was|untouched|unmodified|not|changed|no|changes|" +
		"omitted|elided|truncated|shown|for|brevity|exactly|in|version|etc|more|" +
		"garder|conserver|le|la|les|l|du|de|des|votre|est|sont|reste|restent|demeure|ici|existant|existante|existants|existantes|précédent|précédente|autres|suite|" +
		"inchangé|inchangée|inchangés|inchangées|identique|identiques|omis|omise|comme|qu|avant|ne|change|pas|sans|changement|même|"
)

// mayEndPlaceholder is the cheap test of a line with no ellipsis: its last word is one that a placeholder ends on.
func mayEndPlaceholder(line []byte) bool {
	line = bytes.TrimRight(line, ".!)]>-= ")
	switch strings.ToLower(string(line[bytes.LastIndexAny(line, " (-")+1:])) {
	case "unchanged", "same", "before", "is", "was", "untouched", "unmodified", "changed", "changes", "omitted", "elided", "truncated", "shown",
		"brevity", "here", "code", "below", "above", "continues", "inchangé", "inchangée", "inchangés", "inchangées", "identique",
		"identiques", "omis", "omise", "avant", "pas", "changement", "même", "ici":
		return true
	}
	return len(line) > 0 && (line[0] == '(' || line[0] == '[')
}

// isPlaceholder reports whether a line says only that code is missing here.
func isPlaceholder(line []byte) bool {
	line = bytes.Trim(line, "=*#- ")
	if len(line) < len("...rest") || len(line) > maxPlaceholder {
		return false
	}
	leads, trails := startsWithEllipsis(line), endsWithEllipsis(line)
	if !leads && !trails && !mayEndPlaceholder(line) ||
		bytes.ContainsAny(line, "\"`=;{}?") {
		return false
	}
	said := proseOf(line)
	words := said.words()
	others := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return placeholderWords.has(word) || codeNouns.has(word) })
	if len(others) > 3 && !leads {
		return false
	}
	noun, part, state := said.says(codeNouns) != "", said.says(remainders), said.says(asBefore)
	// A sentence about the code has verbs and links that a placeholder lacks.
	if slices.ContainsFunc(others, list("|if|when|but|so|because|we|to|will|should|must|can|that|which|then|with|from|on|by|or|a|an|be|uses|use|has|have|do|does|already|").has) ||
		strings.HasPrefix(string(said), " and now ") {
		return leads && noun && part != "" && state != "" && len(words) <= 14 && slices.IndexFunc(words, remainders.has) <= 1
	}
	last := ""
	if len(words) > 0 {
		last = words[len(words)-1]
	}
	opens := len(words) > 0 && placeholderWords.has(words[0]) || len(words) > 1 && list("|existant|existante|existants|existantes|précédent|précédente|").has(words[1]) // French puts it after its noun
	switch {
	case state == "" && len(others) > 0 && said.says("|is|are|was|were|") != "":
		return false // it says something else of the rest
	case leads && (part == "rest" || part == "reste" || strings.HasPrefix(part, "exist")) && opens:
		return len(others) <= 3 && len(words) > 1 && (noun && !bytes.HasPrefix(line, []byte("...rest ")) || state != "" || words[1] == "of" || trails)
	case leads && len(words) > 2 && isDigit(words[0][0]) && len(words) <= 4:
		return said.says("|more lines|lines omitted|lines unchanged|unchanged lines|lignes omises|lignes inchangées|") != ""
	case leads:
		return state != "" && (len(others) == 0 || len(others) <= 3 && (noun || last == "unchanged") && (opens || trails || last == "unchanged" || last == "brevity")) ||
			noun && part != "" && opens && len(others) <= 2 || said == " everything else " || len(others) == 0 && said.says("|code|") != "" && last == "here"
	case strings.HasPrefix(string(said), " rest of ") && last == "unchanged":
		return len(others) <= 2
	case said.says("|for brevity|") != "":
		return noun && len(others) <= 2 || len(others) == 0 && len(words) > 2
	case len(words) > 0 && words[0] == "keep" && !trails && line[0] != '(':
		return len(others) == 0 && said.says("|existing code|your existing|rest of|") != ""
	case state != "" && part != "" && part != "same" && part != "unchanged":
		return said.says("|original file|other fields|") == "" && opens && (noun && len(others) <= 2 && (placeholderWords.has(last) || len(others) == 0) || len(others) == 0 && (part == "rest" || part == "reste" || part == "everything else")) ||
			len(others) == 0 && noun && !opens
	case state != "" && (words[0] == "for" || !trails && (last == "above" || last == "below")):
		return false // "the same code as above" remarks on code that is there
	case state != "":
		return len(others) == 0 && (said.says("|code|implementation|") != "" || noun && (trails || line[0] == '(' || line[0] == '['))
	default:
		isAside := trails || last == "here" || last == "ici" || strings.IndexByte("([<", line[0]) >= 0
		return noun && part != "" && said.says("|same|") == "" && (isAside && opens && len(others) <= 1 && part != "other" || len(others) == 0 && (isAside || said == " rest of the code " || said == " rest of code " || said == " rest of your code "))
	}
}
