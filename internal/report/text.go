package report

import (
	"bufio"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"jiro/checks"
)

const (
	// contextWidth and markWidth are how many characters of a line are shown beside the span, and of the span.
	contextWidth, markWidth = 60, 100
	// longRun is the number of findings from which counts by rule follow them.
	longRun = 10
	// namedSkips is how many skipped files the last line names for each reason.
	namedSkips = 5
)

func (r *Report) writeText(w *bufio.Writer, colours palette) {
	for i := range r.Findings {
		writeFinding(w, &r.Findings[i], colours)
	}
	if len(r.Findings) >= longRun {
		counts := map[checks.RuleID]int{}
		for i := range r.Findings {
			counts[r.Findings[i].Rule]++
		}
		writeLine(w, CountsByRule(counts))
	}
	if summary := r.summary(); summary != "" {
		writeLine(w, colours.strong("jiro: "), Harmless(summary))
	}
}

// writeLine leaves errors to the writer, which keeps the first for Flush.
func writeLine(w *bufio.Writer, parts ...string) {
	for _, part := range parts {
		_, _ = w.WriteString(part)
	}
	_ = w.WriteByte('\n')
}

func writeFinding(w *bufio.Writer, f *checks.Finding, colours palette) {
	tint := colours.warning
	if f.Severity == checks.Error {
		tint = colours.error
	}
	place, number := Harmless(f.Path), strconv.Itoa(f.Line)
	if !f.Placeless {
		place += ":" + number + ":" + strconv.Itoa(f.Column)
	}
	writeLine(w, colours.strong(place), ": ", tint(string(f.Severity)+" "+Harmless(string(f.Rule))), ": ", Harmless(f.Message))
	margin := strings.Repeat(" ", len(number)+3)
	if f.Excerpt != (checks.Excerpt{}) {
		before, marked, after := fit(f.Excerpt)
		writeLine(w, "  ", colours.faint(number+" | "), before, marked, after)
		writeLine(w, margin, colours.faint("| "), strings.Repeat(" ", cells(before)), tint(strings.Repeat("^", max(1, cells(marked)))))
	}
	for _, detail := range f.Details {
		writeLine(w, margin, colours.faint("| "), Harmless(detail))
	}
	for _, note := range [][2]string{{"commit", f.Commit[:min(len(f.Commit), 10)]}, {"fingerprint", f.Fingerprint}, {"hint", f.Hint}} {
		if note[1] != "" {
			writeLine(w, margin, colours.faint("= "+note[0]+": "), Harmless(note[1]))
		}
	}
	writeLine(w)
}

// fit shortens an excerpt to what a terminal's line holds.
func fit(e checks.Excerpt) (before, marked, after string) {
	start := len(e.Before)
	for n := 0; n < contextWidth && start > 0; n++ {
		_, size := utf8.DecodeLastRuneInString(e.Before[:start])
		start -= size
	}
	if before = Harmless(e.Before[start:]); start > 0 {
		before = "…" + before
	}
	marked, cut := firstRunes(e.Marked, markWidth)
	if !cut {
		after, cut = firstRunes(e.After, contextWidth)
	}
	if cut {
		after += "…"
	}
	return before, Harmless(marked), Harmless(after)
}

func firstRunes(text string, n int) (first string, cut bool) {
	for i := range text {
		if n--; n < 0 {
			return text[:i], true
		}
	}
	return text, false
}

// CountsByRule returns a line for each rule, the most frequent first.
func CountsByRule(counts map[checks.RuleID]int) string {
	var out strings.Builder
	for _, id := range slices.SortedFunc(maps.Keys(counts), func(a, b checks.RuleID) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }) {
		fmt.Fprintf(&out, "%7d  %s\n", counts[id], Harmless(string(id)))
	}
	return out.String()
}

// summary returns all that is left to say, as one line.
func (r *Report) summary() string {
	var counts []string
	for _, severity := range []checks.Severity{checks.Error, checks.Warning} {
		if n := r.Count(severity); n > 0 {
			counts = append(counts, Plural(n, string(severity)))
		}
	}
	outcome := strings.Join(counts, ", ")
	if r.Refusal != "" && r.Verdict(r.Strict) != checks.Passed {
		outcome = r.Refusal + ": " + cmp.Or(outcome, "could not check")
	}
	parts := slices.Concat([]string{outcome}, r.Notes, describeSkips(r.Skipped))
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "; ")
}

func describeSkips(skipped []checks.Skipped) []string {
	byReason := map[string][]string{}
	for _, skip := range skipped {
		byReason[skip.Reason] = append(byReason[skip.Reason], skip.Path)
	}
	var parts []string
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		parts = append(parts, fmt.Sprintf("skipped %s (%s)", List(byReason[reason]), reason))
	}
	return parts
}

// List names the first few of the items, and counts the rest.
func List(items []string) string {
	if len(items) > namedSkips {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:namedSkips], ", "), len(items)-namedSkips)
	}
	return strings.Join(items, ", ")
}

// Plural returns a count and its noun.
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
