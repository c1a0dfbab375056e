package prose

import (
	"slices"

	"jiro/content"
)

// opening looks for a post's first sentence, past its headings, epigraphs, callouts, pictures and table of contents.
type opening struct {
	passed     bool
	inContents bool
}

// read takes the blocks in order, and returns the first sentence if this block has it and it is a question.
func (o *opening) read(block *content.Block, t tokens) (question stretch, found bool) {
	if o.passed || block.Aside || block.Kind == content.Footnote || !slices.ContainsFunc(t, isProse) {
		return stretch{}, false
	}
	if namesContents(t) {
		o.inContents = true
		return stretch{}, false
	}
	if block.Kind == content.Heading {
		o.inContents = false
		return stretch{}, false
	}
	if block.Kind != content.Paragraph {
		o.passed = !o.inContents
		return stretch{}, false
	}
	first := t.pastGreeting()
	if first == len(t) {
		return stretch{}, false
	}
	o.passed = true
	question, found = t[first:].firstQuestion()
	return stretch{first, first + question.last}, found
}

// pastGreeting returns the token after a greeting such as "Hello everyone!", or 0.
func (t tokens) pastGreeting() int {
	const longest = 5
	switch t.at(0) {
	case "hi", "hey", "hello", "bonjour", "salut", "coucou":
		for i := range min(len(t), longest) {
			if t[i].text == "!" || t[i].text == "." || t[i].text == "," && i == len(t)-1 {
				return i + 1
			}
		}
	}
	return 0
}

func isProse(t token) bool { return t.isWord && t.text != string(content.Opaque) }

func namesContents(t tokens) bool {
	switch t.at(0) {
	case "contents", "toc", "sommaire":
		return !t.isWord(1)
	case "table":
		return (t.at(2) == "contents" || t.at(2) == "matières") && !t.isWord(3)
	default:
		return false
	}
}

func (t tokens) firstQuestion() (stretch, bool) {
	const longestLeadIn = 5
	brackets := 0
	for i := range t {
		switch {
		case t[i].text == "(":
			brackets++
		case t[i].text == ")":
			brackets = max(0, brackets-1)
		case brackets == 0 && t[i].text == ":" && i > longestLeadIn && !isAsking(t.at(0)): // a statement that leads up to a question
			return stretch{}, false
		case brackets > 0 || !t.endsSentence(i):
		case t.isWord(i+1) && !t[i+1].capital && t[i].text == "!": // a name, such as "Yahoo!"
		case t[i].text == "?" && t.joined(i, space) && t.isWord(i+1) && !t[i+1].capital && isDeterminer(t.at(i-1)): // "the ? operator"
		case t[i].text == "!" && t.at(i+1) == "?":
		default:
			return stretch{0, i}, t[i].text == "?" && slices.ContainsFunc(t[:i], isProse)
		}
	}
	return stretch{}, false
}

// isAsking reports whether a sentence that starts with the word is most likely a question from the start.
func isAsking(word string) bool {
	switch word {
	case "ever", "is", "are", "avez", "vous", "pourquoi", "comment", "quel", "quelle", "que", "qu", "qui", "est", "et":
		return true
	default:
		return isQuestionWord(word) && word != "when" || isModal(word) && word != "to"
	}
}
