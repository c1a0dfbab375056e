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

// sections finds each criterion's answer. A report with fewer than half of the labels may be written as prose.
func sections(text []byte) map[*criterion]*section {
	text = blankComments(text)
	labelled := labelledSections(text)
	if len(labelled) > len(criteria)/2 {
		return labelled
	}
	if prose := proseSections(text); len(prose) > len(labelled) {
		return prose
	}
	return labelled
}

// labelledSections finds the answers that stand under a heading or after a label.
func labelledSections(text []byte) map[*criterion]*section {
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
	delete(found, nil) // the author's own headings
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
	if named := criteriaIn(" ^ " + strings.Join(words, " ")); len(named) > 0 {
		return named[0]
	}
	return nil
}

// criteriaIn returns the criteria that some words mention, each word folded and after a space.
func criteriaIn(words string) []*criterion {
	// Any of the others may mention tests too.
	return slices.DeleteFunc([]*criterion{&untested, &noRegressions, &edgeCases, &patterns, &simplest, &realProblem, &testsPass}, func(c *criterion) bool {
		return !slices.ContainsFunc(c.labels, func(start string) bool { return strings.Contains(words, " "+start) })
	})
}
