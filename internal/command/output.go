package command

import (
	"bytes"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"jiro/internal/report"
)

const (
	// maxKept is how much of the start of a command's output is kept, and maxKeptEnd how much of its end at least.
	maxKept, maxKeptEnd = 16 << 20, 1 << 20
	// shownBytes and shownLines bound each of the two ends that a finding shows, and so keep all of it under 8 KB.
	shownBytes, shownLines = 3 << 10, 40
	// shownWidth bounds one line, and lineOverhead is what a report puts around each.
	shownWidth, lineOverhead = 400, 8
)

// capture keeps a command's output, or its two ends if there is too much. It stays in memory, since it may hold secrets.
type capture struct {
	start, end []byte
	cut        bool
}

func (c *capture) Write(b []byte) (int, error) {
	fits := min(len(b), maxKept-len(c.start))
	c.start, c.end = append(c.start, b[:fits]...), append(c.end, b[fits:]...)
	if len(c.end) > 2*maxKeptEnd {
		c.end, c.cut = append(c.end[:0], c.end[len(c.end)-maxKeptEnd:]...), true
	}
	return len(b), nil
}

func (c *capture) String() string {
	if !c.cut {
		return string(c.start) + string(c.end)
	}
	// The cuts fall between lines, or part of a secret could go unrecognised.
	_, end, _ := bytes.Cut(c.end, []byte("\n"))
	return fmt.Sprintf("%s[output past %d MB is left out]\n%s", c.start[:bytes.LastIndexByte(c.start, '\n')+1], maxKept>>20, end)
}

// withoutEscapes removes a terminal's colours and links.
func withoutEscapes(output string) string {
	if !strings.Contains(output, "\x1b") {
		return output
	}
	return regexp.MustCompile(`\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(?:\a|\x1b\\)|\(B)`).ReplaceAllString(output, "")
}

// excerpt returns the first and last lines of an output.
func excerpt(output string) []string {
	if output = strings.Trim(output, "\r\n"); output == "" {
		return nil
	}
	lines := strings.Split(output, "\n")
	first := fitting(slices.All(lines))
	last := fitting(slices.Backward(lines[len(first):]))
	slices.Reverse(last)
	if between := len(lines) - len(first) - len(last); between > 0 {
		first = append(first, "… "+report.Plural(between, "more line")+" …")
	}
	return append(first, last...)
}

// fitting returns as many of the lines as one end of an excerpt holds.
func fitting(lines iter.Seq2[int, string]) []string {
	var shown []string
	room := shownBytes
	for _, line := range lines {
		line = strings.TrimRight(line, "\r")
		line = line[strings.LastIndexByte(line, '\r')+1:] // a progress bar's last state
		if line = report.Harmless(line[:min(len(line), shownWidth+1)]); len(line) > shownWidth {
			line = strings.ToValidUTF8(line[:shownWidth], "") + "…"
		}
		if room -= len(line) + lineOverhead; room < 0 || len(shown) == shownLines {
			break
		}
		shown = append(shown, line)
	}
	return shown
}

// shellName is the script's $0, with which sh starts its own complaints.
const shellName = "jiro-sh"

// statusNotFound is the status of a shell that could not find a program.
const statusNotFound = 127

// missingTool returns the program that a shell could not find. The command's own shell is believed whatever the status,
// since `test -z "$(gofmt -l .)"` passes where there is no gofmt. One that it started is believed if the status agrees.
func missingTool(output string, status int) string {
	if status != statusNotFound && !strings.Contains(output, shellName+": ") {
		return ""
	}
	for line := range strings.Lines(output) {
		parts := strings.Split(strings.TrimSpace(line), ": ")
		if len(parts) < 3 {
			continue
		}
		own, reason := strings.HasSuffix(parts[0], shellName), parts[len(parts)-1]
		notFound := reason == "not found" || reason == "command not found" || reason == "commande introuvable"
		if own && notFound || status == statusNotFound && (own || notFound || reason == "No such file or directory") {
			return strings.Trim(parts[len(parts)-2], "'‘’ \u00a0")
		}
	}
	return ""
}
