package evidence

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"jiro/checks"
	"jiro/checks/message"
)

// section is the part of a report that answers a criterion.
type section struct {
	label checks.Span
	body  []byte
}

// label is a line that may open a section.
type label struct {
	line      checks.Span
	body      int // where the answer starts, on this line or the next
	level     int // of a heading; 0 for "Label:" at the start of a line, a list item or a table row
	indent    int
	criterion *criterion // nil for a heading of the author's own
}

// sections finds each criterion's answer, under a heading or after a label.
func sections(text []byte) map[*criterion]*section {
	text = blankComments(text)
	labels := findLabels(text)
	headed := map[*criterion]bool{}
	for _, l := range labels {
		headed[l.criterion] = headed[l.criterion] || l.level > 0
	}
	// A criterion has one label of the lesser kind at most, so that "- Test: ..." in an answer stays part of it.
	var opening []label
	for _, l := range labels {
		last := label{level: 1}
		if len(opening) > 0 {
			last = opening[len(opening)-1]
		}
		isPart := l.criterion == nil && last.criterion != nil && last.level > 0 && l.level > last.level ||
			l.level == 0 && (headed[l.criterion] || last.level == 0 && l.indent > last.indent)
		if !isPart {
			opening, headed[l.criterion] = append(opening, l), true
		}
	}
	found := map[*criterion]*section{}
	for i, l := range opening {
		end := len(text)
		if i+1 < len(opening) {
			end = opening[i+1].line.Start
		}
		if found[l.criterion] == nil {
			found[l.criterion] = &section{label: l.line}
		}
		found[l.criterion].body = append(found[l.criterion].body, text[l.body:end]...)
	}
	return found
}

// blankComments returns the text with spaces for its HTML comments, so that offsets stay as they are.
func blankComments(text []byte) []byte {
	text = bytes.Clone(text)
	for rest := text; ; {
		start := bytes.Index(rest, []byte("<!--"))
		if start < 0 {
			return text
		}
		length := bytes.Index(rest[start:], []byte("-->"))
		if length < 0 {
			return text
		}
		copy(rest[start:], bytes.Repeat([]byte{' '}, length+len("-->")))
		rest = rest[start+length:]
	}
}

var labelLine = sync.OnceValue(func() *regexp.Regexp {
	const marker = `(?:[-*+]\s|\||\d+[.)])?\s*(?:\[.\])?`
	return regexp.MustCompile(`^\s*(#*)\s*` + marker + `\s*(?:\*\*([^*]+)\*\*\s*[:|]?|([^:|\n]+?)\s*(?:[:|]|\s[-–—]\s|$))`)
})

// longestLabel is in words. A longer line is a sentence.
const longestLabel = 10

func findLabels(text []byte) []label {
	var (
		labels []label
		fence  message.Fence
		at     int
	)
	for whole := range bytes.Lines(text) {
		line, start := bytes.TrimRightFunc(whole, unicode.IsSpace), at
		if at += len(whole); fence.Holds(line) {
			continue
		}
		match := labelLine().FindSubmatchIndex(line)
		if match == nil {
			continue
		}
		l := label{line: checks.Span{Start: start, End: start + len(line)}, body: start + match[1], level: match[3] - match[2]}
		l.indent = len(line) - len(bytes.TrimSpace(line))
		name := line[max(match[4], match[6]):max(match[5], match[7])]
		// With no mark after it, a name is a label only as a heading.
		if underlined := bytes.HasPrefix(text[at:], []byte("---")) || bytes.HasPrefix(text[at:], []byte("===")); underlined && l.level == 0 && line[0] != '|' {
			l.level = 1
		}
		if l.criterion = criterionNamed(string(name)); l.level > 0 || l.criterion != nil && match[7] != len(line) {
			labels = append(labels, l)
		}
	}
	return labels
}

func criterionNamed(name string) *criterion {
	words := strings.FieldsFunc(message.Fold(name), func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) > longestLabel || strings.ContainsAny(name, "`/_") {
		return nil
	}
	spaced := " ^ " + strings.Join(words, " ")
	// Any of the others may mention tests too.
	for _, c := range []*criterion{&untested, &noRegressions, &edgeCases, &patterns, &simplest, &realProblem, &testsPass} {
		if slices.ContainsFunc(c.labels, func(start string) bool { return strings.Contains(spaced, " "+start) }) {
			return c
		}
	}
	return nil
}

var concrete = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		"`[^`\\s][^`\\n]*`", "(?:```|~~~).*\\n\\s*[^`~\\s]", `(?m:^\s*\$ \S)`, // code, a block of it, a command
		`\w\.[a-z]{2,5}\b`, `\w\w\.[chmr]\b`, `(?:^|\s)\.{0,2}/\w`, `\w/[\w.-]*/`, `\b(?:Makefile|Dockerfile)\b`, // a path or a link
		`\w\(\)`, `\b[A-Za-z]+_[a-z]\w+`, `\bTest[A-Z]\w+`, // a function or a test
		`\b(?:(?:go|cargo|npm|pnpm|yarn|bun|swift|dotnet|mvn|gradle|make) (?:test|run|check|vet|build)|pytest|jiro gate)\b`,
		`(?i:\b\d+(?:/\d+)? (?:tests? )?(?:pass|fail|ok\b|r[ée]ussi))`, // a count from a test run
	}, "|"))
})

// isConcrete reports whether the section holds something that a reader could go and check.
func (s *section) isConcrete() bool { return concrete().Match(s.body) }

// items counts the different things that the section lists, by line or between semicolons.
func (s *section) items() int {
	lines := strings.Split(string(s.body), "\n")
	isBullet := func(line string) bool {
		mark, _, _ := strings.Cut(strings.TrimSpace(line), " ")
		return slices.Contains([]string{"-", "*", "+", "•", ".", ")"}, strings.TrimLeft(mark, "0123456789"))
	}
	if slices.ContainsFunc(lines, isBullet) {
		lines = slices.DeleteFunc(lines, func(line string) bool { return !isBullet(line) })
	} else {
		lines = strings.FieldsFunc(string(s.body), func(r rune) bool { return r == '\n' || r == ';' })
	}
	seen := map[string]bool{}
	for _, line := range lines {
		item := message.Fold(strings.TrimFunc(line, func(r rune) bool { return !unicode.IsLetter(r) }))
		if !slices.Contains([]string{"", "none", "nothing", "n/a", "todo", "tbd", "aucun", "rien"}, item) {
			seen[item] = true
		}
	}
	return len(seen)
}
