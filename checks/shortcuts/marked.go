package shortcuts

import (
	"bytes"
	"slices"
	"strings"

	"jiro/internal/lex"
)

// signInText returns how plainly a print's text is one that people write only for themselves.
func (c *code) signInText(call printCall, isTest bool) printSign {
	literal, found := c.firstString(call)
	if !found {
		number := c.compact(call.arguments)
		return signIf(hinted, len(number) >= len("111") && strings.Count(number, number[:1]) == len(number) && isDigit(number[0]))
	}
	text := bytes.ReplaceAll(literal.Body.Of(c.text), []byte(`\n`), []byte(" "))
	text = text[:min(len(text), 200)]
	words := proseOf(text).words()
	hasMore := len(c.arguments(span(literal.Span.Start, max(literal.Span.Start, call.arguments.End)))) > 1 || literal.Interpolates() || literal.Span.End < c.previous(call.arguments.End) && !c.is(lex.C) ||
		bytes.Count(call.Of(c.bare), []byte("<<")) > 2
	if len(words) > 0 && list("|debug|dbg|").has(words[0]) {
		return signIf(marked, c.isDebugTag(text, words, hasMore))
	}
	isPrompt := strings.Contains(c.compact(call.arguments), `",end=`)
	if startsWithMarks(text) && !c.is(lex.Shell) && (hasMore && !isPrompt || len(words) > 0 && len(words) < 4) {
		return signIf(hinted, len(words) < sentenceWords)
	}
	// An editor's shortcut for logging a variable writes this rocket.
	if bytes.HasPrefix(text, []byte("🚀 ~ ")) || len(words) > 0 && call.use != forAlerts && (list("|xxx|xxxx|asdf|zzz|").has(words[0]) || words[0] == "wtf" && len(words) < 4 || words[0] == "here" && bytes.Contains(text, []byte("HERE"))) {
		return marked
	}
	words = slices.DeleteFunc(words, func(word string) bool { return isDigit(word[0]) || len(word) == 1 && word != "i" })
	said := strings.TrimRight(strings.Join(words, " "), "0123456789")
	switch {
	case said == "test":
		return signIf(hinted, !hasMore && !isTest) // among tests it is as good a sample or heading as any
	case said == "reached" && hasMore: // a place or a limit
		return unsigned
	case said == "checkpoint" && hasMore: // a model's or a database's
		return signIf(marked, strings.ContainsAny(string(text), "123456789") && !literal.Interpolates())
	}
	return signIf(marked, list("|here|got here|get here|in here|i am here|im here|i here|we are here|reached here|made it here|made it|reached|here now|checkpoint|"+
		"lol|ici|coucou|toto|on passe ici|ça passe ici|je passe ici|je suis ici|je suis là|").has(said) || strings.HasPrefix(said, "aaa") && strings.Trim(said, "a") == "")
}

func startsWithMarks(text []byte) bool {
	return len(text) >= len(">>>") && list("|>>>|@@@|???|").has(string(text[:len(">>>")]))
}

// caption returns the words that a print has after marks such as ">>>", if they start with a capital and are no scribble.
func (c *code) caption(call printCall) []byte {
	literal, found := c.firstString(call)
	if !found || !startsWithMarks(literal.Body.Of(c.text)) {
		return nil
	}
	text := literal.Body.Of(c.text)
	text = bytes.TrimLeft(text[:min(len(text), reach/16)], ">@? ")
	if len(text) < 2 || !isUpper(text[0]) || proseOf(text).says("|here|ici|reached|inside|entering|entered|leaving|called|got|") != "" {
		return nil
	}
	return text
}

// announcesStep reports whether a print's marks decorate a sentence, as in ">>> Starting the server", and not a value or its label.
func (c *code) announcesStep(call printCall) bool {
	text := c.caption(call)
	if text == nil || !isLower(text[1]) {
		return false
	}
	sentence := text
	if i := bytes.IndexAny(text, `:=%{$#\`); i >= 0 {
		sentence = text[:i]
	}
	words := proseOf(sentence).words()
	return len(words) > 1 && (bytes.HasSuffix(sentence, []byte(".")) || strings.HasSuffix(words[0], "ing") || strings.HasSuffix(words[0], "ed") || words[0] == "step")
}

// isDebugTag reports whether the word "debug" that starts a text marks it, and is not its subject, as in "Debug mode is on".
func (c *code) isDebugTag(text []byte, words []string, hasMore bool) bool {
	const (
		settings list = "|mode|build|enabled|is|must|should|level|logging|"
		things   list = "|output|info|data|file|files|log|logs|symbols|session|server|"
	)
	at := bytes.Index(bytes.ToLower(text), []byte(words[0]))
	if at < 0 || at+len(words[0]) > len(text) {
		return false // a letter before it has another length in lower case
	}
	rest, inCapitals := bytes.TrimLeft(text[at+len(words[0]):], " "), isUpper(text[at+1])
	switch {
	case len(rest) == 0:
		return true
	case !inCapitals && (list("|-|--|").has(string(bytes.TrimSpace(text[:at]))) && text[at-1] == '-' && !bytes.HasPrefix(rest, []byte("--")) && !hasMore || len(rest) > 1 && rest[0] == '.' && isLower(rest[1])),
		c.is(lex.Shell) && rest[0] == '=': // an option, a file's name, or a setting that is written out
		return false
	case !isLower(rest[0]|0x20) || len(words) == 1:
		return true
	default:
		return (inCapitals || hasMore) && !settings.has(words[1]) && (!things.has(words[1]) || hasMore && (inCapitals || len(words) == 2))
	}
}

func signIf(sign printSign, holds bool) printSign {
	if holds {
		return sign
	}
	return unsigned
}

// labelsItself reports whether a print shows a variable under its own name: print(f"{x=}"), console.log("x", x), console.log({x}).
func (c *code) labelsItself(call printCall) bool {
	arguments := c.arguments(call.arguments)
	literal, found := c.firstString(call)
	if !found {
		whole := c.compact(call.arguments)
		if len(arguments) == 2 { // console.log(x, "x")
			if label, is := c.LiteralAt(arguments[1].Start); is && bytes.Equal(label.Body.Of(c.text), arguments[0].Of(c.text)) {
				return true
			}
		}
		return c.is(lex.JavaScript) && len(arguments) == 1 && strings.HasPrefix(whole, "{") && !strings.Contains(whole, ":") ||
			c.is(lex.Python) && (strings.HasPrefix(whole, "type(") || strings.HasPrefix(whole, "dir(") || strings.HasPrefix(whole, "locals(")) ||
			c.is(lex.Ruby) && strings.HasSuffix(whole, ".inspect") && !strings.Contains(whole, "+")
	}
	text := string(literal.Body.Of(c.text))
	if c.is(lex.Python) && literal.Interpolates() && (strings.Contains(text, "=}") || strings.Contains(text, "= }") || strings.Contains(text, "=!r}")) ||
		list(`|%+v\n|%#v\n|%+v|%#v|`).has(text) || c.is(lex.Rust) && list("|{:?}|{:#?}|").has(strings.Replace(text, leadingName(strings.TrimPrefix(text, "{")), "", 1)) {
		return true
	}
	label := text[:len(text)-len(strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."))]
	after := text[len(label):]
	isRecord := len(after) > 1 && after[0] == ':' && isLower(after[1]) || strings.HasPrefix(after, `="`) // name:s:, or an attribute
	isCondition := list("|<=|>=| < | > |!=|").in([]byte(after))                                          // "size <= 0" says what went wrong
	isAligned := strings.Contains(after, "   ")                                                          // with the other rows of a report
	if strings.Trim(label, "._0123456789") == "" || isRecord || isAligned || isCondition || nameHas(label, "|error|exception|warning|version|") {
		return false
	}
	rest := string(c.text[literal.Body.Start+len(label) : max(literal.Body.End, call.arguments.End)])
	words := slices.DeleteFunc(proseOf([]byte(rest)).words(), func(word string) bool {
		return len(word) == 1 && word != label || list("|is|std|endl|inspect|").has(word)
	})
	return strings.Contains(rest, label) && slices.Equal(words, proseOf([]byte(label)).words())
}

// flagsValue reports whether a print puts a row of marks before a value to make it easy to spot: print("=====", x).
// With more after the value, it is a heading or a row of a table.
func (c *code) flagsValue(call printCall) bool {
	literal, found := c.firstString(call)
	arguments := c.arguments(call.arguments)
	if !found || len(arguments) != 2 || arguments[0].End != literal.Span.End {
		return false
	}
	marks, shown := bytes.TrimSpace(literal.Body.Of(c.text)), c.compact(arguments[1])
	label := string(bytes.Trim(marks, "=-*#+~!<>: "))
	return len(marks)-len(label) >= len("===") && (label == "" || label == shown) && c.at(arguments[1].Start) != lex.Quote &&
		!strings.Contains(shown, "=") && !nameHas(shown, "|title|heading|header|section|")
}

// isNotedAsDebug reports whether a comment beside a print, or alone above it, says that it is for debugging or is to be removed.
func (c *code) isNotedAsDebug(call printCall) bool {
	const tags list = "|debug|debugging|debug print|debug log|debug line|debug output|debug statement|for debugging|temp|temporary|todo remove|remove me|débogage|à supprimer|"
	end := c.line(call.End).End
	for i := c.CommentFrom(c.line(c.line(call.Start).Start - 1).Start); i < len(c.Comments) && c.Comments[i].Start < end; i++ {
		comment := c.Comments[i]
		if comment.Len() > reach/16 || !tags.has(strings.TrimSpace(string(proseOf(comment.Of(c.text))))) {
			continue
		}
		if comment.Start >= call.End || len(c.lead(comment.Start)) == 0 && (i == 0 || c.Comments[i-1].End <= c.previous(comment.Start)) {
			return true
		}
	}
	return false
}
