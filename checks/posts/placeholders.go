package posts

import (
	"bytes"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jiro/checks"
	"jiro/content"
)

// PlaceholderText finds text that stands in for what is yet to be written.
var PlaceholderText = checks.Rule{
	ID: "placeholder-text", Group: checks.GroupContent, Severity: checks.Warning, Scope: checks.Posts,
	Summary: "Replace placeholders before publishing",
	Why: "Lorem ipsum, a TODO, TBD or TK, or a blank such as [insert link here] tells readers that the post is unfinished. The rule reads " +
		"the prose, the title and the description. It leaves alone code, comments, quotations, and a TODO that is spoken of, as in \"a TODO list\".",
	Bad:   checks.Example{Path: examplePath, Text: "The build now takes [insert time here].\n"},
	Good:  checks.Example{Path: examplePath, Text: "The build now takes two minutes.\n"},
	Check: checkPlaceholders,
}

func checkPlaceholders(p *checks.Pass) {
	report := func(span checks.Span, text []byte) {
		p.Report(checks.Diagnostic{
			Span: span, Key: string(text), Message: `"` + string(text) + `" is a placeholder`, Hint: "write what it stands for, or delete it",
		})
	}
	cues := []string{"TODO", "TBD", "TK", "FIXME", "XXX", latinCue}
	for _, keys := range [][]string{titleKeys(p), descriptionKeys(p)} {
		if field := p.Post.Frontmatter.Find(keys...); field != nil {
			if found := placeholders([]byte(field.Text), cues); len(found) > 0 {
				report(field.Span, found[0].Of([]byte(field.Text)))
			}
		}
	}
	// Few posts have any of these, and one search of all the prose is cheaper than one of each block.
	cues = slices.DeleteFunc(cues, func(cue string) bool { return !p.Post.Says(cue) })
	for i := range p.Post.Prose {
		block := &p.Post.Prose[i]
		if block.Quoted {
			continue
		}
		for _, found := range placeholders(block.Text, cues) {
			// A heading, a cell or an item that says only "TODO" may name a section or a state.
			if block.Kind == content.Paragraph || !bytes.EqualFold(block.Text, []byte("todo")) {
				report(block.Source(found.Start, found.End), found.Of(block.Text))
			}
		}
	}
}

// latinCue is the end of "lorem ipsum", however that is capitalised.
const latinCue = "psum"

// placeholders returns the spans of the placeholders in a block's text, given the words that are worth looking for.
func placeholders(text []byte, cues []string) []checks.Span {
	if isStandIn(text) {
		return []checks.Span{{End: len(text)}}
	}
	blanks := findBlanks(text)
	found := slices.Clone(blanks)
	for _, cue := range cues {
		for at := range occurrences(text, cue) {
			span := checks.Span{Start: at, End: at + len(cue)}
			if cue == latinCue {
				if span.Start -= len("lorem i"); isFiller(text, span) {
					found = append(found, span)
					break // one is enough for a paragraph of it
				}
				continue
			}
			if hasPrefixAt(text, at, "TKTK") {
				span.End += len("TK")
			}
			next, _ := slices.BinarySearchFunc(blanks, at, func(blank checks.Span, at int) int { return blank.Start - at })
			if inBlank := next > 0 && blanks[next-1].End > at; !inBlank && isMarker(text, span) {
				found = append(found, span)
			}
		}
	}
	return found
}

func findBlanks(text []byte) []checks.Span {
	const longest = 120
	var blanks []checks.Span
	for at := range occurrences(text, "[") {
		inner := text[at+1 : min(len(text), at+longest)]
		if end := bytes.IndexAny(inner, "[]"); end > 0 && inner[end] == ']' && isBlank(string(inner[:end])) && !isMentioned(text[:at]) {
			blanks = append(blanks, checks.Span{Start: at, End: at + end + 2})
		}
	}
	return blanks
}

// isFiller reports whether a span is a "lorem ipsum" that stands for text, and is not spoken of.
func isFiller(text []byte, span checks.Span) bool {
	if span.Start < 0 || !bytes.EqualFold(span.Of(text), []byte("lorem ipsum")) || isMentioned(text[:span.Start]) {
		return false
	}
	return hasPrefixAt(text, span.End, " dolor") || hasPrefixAt(text, span.End, " Dolor") || startsSentence(text[:span.Start]) && endsSentence(text[span.End:])
}

func occurrences(text []byte, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; at += len(word) {
			i := bytes.Index(text[at:], []byte(word))
			if at += i; i < 0 || !yield(at) {
				return
			}
		}
	}
}

func hasPrefixAt(text []byte, at int, prefix string) bool {
	return bytes.HasPrefix(text[at:], []byte(prefix))
}

// isStandIn reports whether a whole block or value is one of the phrases that templates and drafts leave behind.
func isStandIn(text []byte) bool {
	const longest = 40
	if len(text) > longest {
		return false
	}
	phrase := bytes.TrimRight(text, " .!")
	is := func(known string) bool { return len(phrase) == len(known) && bytes.EqualFold(phrase, []byte(known)) }
	if slices.ContainsFunc([]string{"todo", "tbd", "to be written", "to be completed", "placeholder text", "à compléter", "à rédiger", "à écrire"}, is) {
		return true
	}
	if last := phrase[bytes.LastIndexByte(phrase, ' ')+1:]; !bytes.EqualFold(last, []byte("here")) && !bytes.EqualFold(last, []byte("ici")) {
		return false
	}
	words := strings.Fields(strings.ToLower(string(phrase)))
	n := len(words)
	return n > 2 && n <= 4 &&
		(words[n-2] == "goes" && isPostPart(words[n-3]) || slices.Contains([]string{"your", "insert", "votre", "insérer"}, words[0]) && isPostPart(words[n-2]))
}

func isPostPart(word string) bool {
	return slices.Contains([]string{
		"text", "title", "content", "description", "summary", "intro", "introduction", "conclusion", "image", "screenshot", "link",
		"texte", "titre", "contenu", "résumé", "lien",
	}, word)
}

// isBlank reports whether words in square brackets ask for something to be filled in.
func isBlank(inner string) bool {
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(inner, "_", " ")))
	if len(words) == 0 {
		return false
	}
	first, last := strings.TrimRight(words[0], ":"), words[len(words)-1]
	switch first {
	case "todo", "tbd", "tk", "fixme", "placeholder":
		return len(words) == 1 || first != words[0] || strings.HasPrefix(inner, strings.ToUpper(first))
	case "insert", "insérer", "insérez":
		return len(words) > 1
	case "your", "votre":
		return len(words) > 1 && len(words) <= 4
	case "add", "ajouter", "ajoutez":
		return len(words) > 1 && (last == "here" || last == "ici" || isPostPart(last))
	case "à":
		return slices.Contains([]string{"compléter", "rédiger", "écrire", "vérifier", "faire"}, last)
	default:
		return len(words) > 1 && (last == "here" || last == "ici") && (isPostPart(first) || words[len(words)-2] == "goes") ||
			len(words) == 2 && last == "name" && slices.Contains([]string{"company", "product", "author", "client"}, first)
	}
}

// isMarker reports whether a word like TODO is used as a note to the author, and is not what the sentence is about.
func isMarker(text []byte, span checks.Span) bool {
	before, after := text[:span.Start], text[span.End:]
	previous, _ := utf8.DecodeLastRune(before)
	next, _ := utf8.DecodeRune(after)
	joins := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_/'’$@#", r)
	}
	if joins(previous) || joins(next) || previous == '.' || isMentioned(before) || next == '.' && !endsSentence(after) {
		return false
	}
	rest := bytes.TrimLeft(after, " \u00a0\u202f")
	labels := bytes.HasPrefix(rest, []byte(":")) || next == '(' || bytes.HasPrefix(rest, []byte("- ")) || bytes.HasPrefix(rest, []byte("—"))
	switch word := lastWord(before); {
	case slices.Contains([]string{"a", "an", "the", "as", "like", "of", "or", "and", "word", "un", "une", "le", "les", "des", "de", "ou", "et", "//", "#"}, word):
		return false
	case text[span.Start+1] == 'B', span.Len() == len("TKTK") && text[span.Start+1] == 'K':
		return true
	case text[span.Start] == 'X', text[span.Start+1] == 'K': // these also stand for a number, a toolkit and a name
		return startsSentence(before) && (labels || endsSentence(after))
	default:
		return labels || startsSentence(before) && (endsSentence(after) || startsTask(rest))
	}
}

// startsTask reports whether text starts with a verb of the kind that follows a bare TODO.
func startsTask(text []byte) bool {
	word, _, _ := bytes.Cut(text[:min(len(text), 16)], []byte{' '})
	return slices.Contains([]string{
		"add", "write", "fix", "finish", "explain", "check", "insert", "link", "expand", "update", "rewrite", "fill", "find", "verify", "remove",
		"ajouter", "écrire", "rédiger", "finir", "vérifier", "compléter", "corriger",
	}, strings.ToLower(string(word)))
}

func lastWord(text []byte) string {
	text = bytes.TrimRight(text[max(0, len(text)-16):], " ")
	return strings.ToLower(string(text[bytes.LastIndexByte(text, ' ')+1:]))
}

// isMentioned reports whether what follows the text opens a quotation.
func isMentioned(before []byte) bool {
	last, _ := utf8.DecodeLastRune(before)
	return strings.ContainsRune(`"'“‘`, last) || bytes.HasSuffix(bytes.TrimRight(before, " \u00a0\u202f"), []byte("«"))
}

func startsSentence(before []byte) bool {
	last, size := utf8.DecodeLastRune(bytes.TrimRight(before, " "))
	return size == 0 || strings.ContainsRune(".!?:([", last)
}

func endsSentence(after []byte) bool {
	rest := bytes.TrimLeft(after, ".!?…")
	return len(rest) == 0 || rest[0] == ')' || rest[0] == ']' || rest[0] == ' ' && len(rest) < len(after)
}
