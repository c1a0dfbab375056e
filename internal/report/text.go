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
	var text []byte
	for i := range r.Findings {
		text = appendFinding(text[:0], &r.Findings[i], &colours)
		_, _ = w.Write(text) // as in writeLine
	}
	if len(r.Findings) >= longRun {
		counts := map[checks.RuleID]int{}
		for i := range r.Findings {
			counts[r.Findings[i].Rule]++
		}
		writeLine(w, CountsByRule(counts))
	}
	if summary := r.summary(); summary != "" {
		writeLine(w, colours.strong.apply("jiro: "), Harmless(summary))
	}
}

// writeLine leaves errors to the writer, which keeps the first for Flush.
func writeLine(w *bufio.Writer, parts ...string) {
	for _, part := range parts {
		_, _ = w.WriteString(part)
	}
	_ = w.WriteByte('\n')
}

func add(out []byte, parts ...string) []byte {
	for _, part := range parts {
		out = append(out, part...)
	}
	return out
}

// appendFinding joins no strings on the way, since a run may have a great many findings, and one core writes them all.
func appendFinding(out []byte, f *checks.Finding, colours *palette) []byte {
	tint, faint := colours.warning, colours.faint
	if f.Severity == checks.Error {
		tint = colours.error
	}
	number := strconv.Itoa(f.Line)
	out = add(out, colours.strong.on, Harmless(f.Path))
	if !f.Placeless {
		out = strconv.AppendInt(add(out, ":", number, ":"), int64(f.Column), 10)
	}
	out = add(out, colours.strong.off, ": ", tint.on, string(f.Severity), " ", Harmless(string(f.Rule)), tint.off, ": ", Harmless(f.Message), "\n")
	margin := strings.Repeat(" ", len(number)+3)
	if f.Excerpt != (checks.Excerpt{}) {
		lead, before, marked, after, trail := fit(f.Excerpt)
		out = add(out, "  ", faint.on, number, " | ", faint.off, lead, before, marked, after, trail, "\n")
		out = add(out, margin, faint.on, "| ", faint.off, strings.Repeat(" ", min(1, len(lead))+cells(before)), tint.on)
		out = add(out, strings.Repeat("^", max(1, cells(marked))), tint.off, "\n")
	}
	for _, detail := range f.Details {
		out = add(out, margin, faint.on, "| ", faint.off, Harmless(detail), "\n")
	}
	for _, note := range [][2]string{{"= commit: ", f.Commit[:min(len(f.Commit), 10)]}, {"= fingerprint: ", f.Fingerprint}, {"= hint: ", f.Hint}} {
		if note[1] != "" {
			out = add(out, margin, faint.on, note[0], faint.off, Harmless(note[1]), "\n")
		}
	}
	return append(out, '\n')
}

// fit shortens an excerpt to what a terminal's line holds. Its lead and its trail are an ellipsis where it was cut.
func fit(e checks.Excerpt) (lead, before, marked, after, trail string) {
	before, cut := lastRunes(e.Before, contextWidth)
	if cut {
		lead = "…"
	}
	if marked, cut = firstRunes(e.Marked, markWidth); !cut {
		after, cut = firstRunes(e.After, contextWidth)
	}
	if cut {
		trail = "…"
	}
	return lead, Harmless(before), Harmless(marked), Harmless(after), trail
}

func firstRunes(text string, n int) (first string, cut bool) {
	end := plainLength(text[:min(n, len(text))])
	for n -= end; n > 0 && end < len(text); n-- {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	return text[:end], end < len(text)
}

func lastRunes(text string, n int) (last string, cut bool) {
	start := len(text)
	for ; n > 0 && start > 0; n-- {
		for start--; start > 0 && !utf8.RuneStart(text[start]); {
			start--
		}
	}
	return text[start:], start > 0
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
