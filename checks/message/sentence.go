package message

import (
	"bytes"
	"iter"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"jiro/checks"
)

// Sentence is a sentence in a form that patterns can rely on: its words in lower case with no accents, split at
// apostrophes, with one space around each. A comma stands for any mark that ends a clause, and "_" for a quotation.
type Sentence struct {
	Text  string
	words []word
}

// word ties a word of a Sentence to its source.
type word struct {
	at     int
	source checks.Span
}

// Span returns the source of the words that Text[start:end] holds.
func (s Sentence) Span(start, end int) checks.Span {
	first := sort.Search(len(s.words), func(i int) bool { return s.words[i].at >= start })
	last := sort.Search(len(s.words), func(i int) bool { return s.words[i].at >= end }) - 1
	return checks.Span{Start: s.words[first].source.Start, End: s.words[last].source.End}
}

// Sentences returns what the author of a message or report says in their own voice:
// not code, pasted output, comments or quotations.
func Sentences(text []byte) iter.Seq[Sentence] {
	return func(yield func(Sentence) bool) {
		for paragraph := range paragraphs(text) {
			if !splitSentences(text[:paragraph.End], paragraph.Start, yield) {
				return
			}
		}
	}
}

// paragraphs returns the runs of lines that a sentence may wrap over.
func paragraphs(text []byte) iter.Seq[checks.Span] {
	return func(yield func(checks.Span) bool) {
		var open checks.Span
		var fence Fence
		at := 0
		for line := range bytes.Lines(text) {
			here, trimmed := checks.Span{Start: at, End: at + len(line)}, bytes.TrimSpace(line)
			at = here.End
			foreign := fence.Holds(line) || len(trimmed) == 0 || trimmed[0] == '>' || bytes.HasPrefix(trimmed, []byte("$ "))
			if !foreign && open.Len() > 0 && !bytes.ContainsAny(trimmed[:1], "-*+#|") && !startsNumbered(trimmed) {
				open.End = here.End
				continue
			}
			if open.Len() > 0 && !yield(open) {
				return
			}
			if open = here; foreign {
				open = checks.Span{}
			}
		}
		if open.Len() > 0 {
			yield(open)
		}
	}
}

func startsNumbered(line []byte) bool {
	rest := bytes.TrimLeft(line, "0123456789")
	return len(rest) < len(line) && (bytes.HasPrefix(rest, []byte(". ")) || bytes.HasPrefix(rest, []byte(") ")))
}

// Fence follows Markdown's code fences through the lines of a text.
type Fence struct{ opener []byte }

// Holds reports whether the next line is a fence or is inside one.
func (f *Fence) Holds(line []byte) bool {
	line = bytes.TrimSpace(line)
	if f.opener != nil {
		if bytes.HasPrefix(line, f.opener) {
			f.opener = nil
		}
		return true
	}
	for _, mark := range []string{"`", "~"} {
		if rest := bytes.TrimLeft(line, mark); len(line)-len(rest) >= 3 && !bytes.Contains(rest, []byte(mark)) {
			f.opener = line[:len(line)-len(rest)]
		}
	}
	return f.opener != nil
}

// splitSentences yields the sentences of text[at:], and reports whether more are wanted.
func splitSentences(text []byte, at int, yield func(Sentence) bool) bool {
	var (
		folded strings.Builder
		words  []word
	)
	add := func(token string, size int) {
		words = append(words, word{folded.Len() + 1, checks.Span{Start: at, End: at + size}})
		folded.WriteString(" " + token)
	}
	flush := func() bool {
		sentence := Sentence{folded.String() + " ", words}
		folded.Reset()
		words = nil
		return len(sentence.words) == 0 || yield(sentence)
	}
	for at < len(text) {
		r, size := utf8.DecodeRune(text[at:])
		switch quoted := quotation(text, at); {
		case quoted > 0:
			size = quoted
			add("_", size)
		case inWord(r):
			if size = bytes.IndexFunc(text[at:], func(r rune) bool { return !inWord(r) }); size < 0 {
				size = len(text) - at
			}
			add(Fold(string(text[at:at+size])), size)
		case strings.ContainsRune(".!?…", r) && !startsWord(text[at+size:]):
			if !flush() {
				return false
			}
		case strings.ContainsRune(",;:()|—–", r), r == '-' && !startsWord(text[at+size:]), r == '\n' && startsUpper(text[at+size:]):
			if len(words) > 0 {
				add(",", size)
			}
		}
		at += size
	}
	return flush()
}

func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.Is(unicode.Mn, r)
}

func startsWord(text []byte) bool {
	r, _ := utf8.DecodeRune(text)
	return inWord(r)
}

// startsUpper tells a new line of thought, after a line with no full stop, from a wrapped one.
func startsUpper(text []byte) bool {
	r, size := utf8.DecodeRune(text)
	next, _ := utf8.DecodeRune(text[size:])
	return unicode.IsUpper(r) && unicode.IsLower(next)
}

// longestQuotation bounds the search for a closing mark.
const longestQuotation = 400

// quotation returns the length of the code span, comment or quotation that starts at the offset, or 0.
func quotation(text []byte, at int) int {
	if before, _ := utf8.DecodeLastRune(text[:at]); inWord(before) || startsWord(text[at:]) || text[at] == ' ' {
		return 0
	}
	for _, marks := range [...][2]string{{"`", "`"}, {`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"«", "»"}, {"<!--", "-->"}} {
		if inside, opens := bytes.CutPrefix(text[at:], []byte(marks[0])); opens {
			if end := bytes.Index(inside[:min(len(inside), longestQuotation)], []byte(marks[1])); end >= 0 {
				return len(marks[0]) + end + len(marks[1])
			}
		}
	}
	return 0
}

// Fold returns text in lower case with no accents, since people who write French in a terminal often leave them out.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf && unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
}
