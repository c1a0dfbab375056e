package checks

import (
	"cmp"
	"slices"
	"sort"
)

// Finding is a diagnostic ready to be shown. None of its fields holds a whole secret.
type Finding struct {
	Rule     RuleID   `json:"rule"`
	Severity Severity `json:"severity"`
	Path     string   `json:"path"`
	// Lines and columns count from 1, columns in characters. The end is just past the last character.
	Line        int      `json:"line"`
	Column      int      `json:"column"`
	EndLine     int      `json:"end_line"`
	EndColumn   int      `json:"end_column"`
	Message     string   `json:"message"`
	Hint        string   `json:"hint"`
	Details     []string `json:"details,omitempty"`
	Commit      string   `json:"commit,omitempty"`
	Fingerprint string   `json:"fingerprint,omitempty"`

	Excerpt Excerpt `json:"-"`
	// Placeless is set where Path is not a file, but a ref or the like.
	Placeless bool `json:"-"`
}

// Excerpt is the source line of a finding, or the part of a long one around it, cut at the span's ends.
type Excerpt struct{ Before, Marked, After string }

// Skipped names something that was not checked, or not by every rule.
type Skipped struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Fix is an edit that a rule wants made.
type Fix struct {
	Rule    RuleID
	Path    string
	Message string
	Content Content // what was checked
	Edit    func(raw []byte) []byte
}

// Result is the outcome of a run.
type Result struct {
	Findings []Finding
	Skipped  []Skipped
	Fixes    []Fix
	// Failures are the reasons why something could not be checked. Any failure blocks.
	Failures []error
	// Files counts the files and messages that were read.
	Files int
}

// Add joins another result to r.
func (r *Result) Add(other Result) {
	if r.Findings == nil {
		r.Findings = slices.Clip(other.Findings) // a run's findings may be many, and need no copy
	} else {
		r.Findings = append(r.Findings, other.Findings...)
	}
	r.Skipped = append(r.Skipped, other.Skipped...)
	r.Fixes = append(r.Fixes, other.Fixes...)
	r.Failures = append(r.Failures, other.Failures...)
	r.Files += other.Files
}

// Sort puts r in an order that does not depend on timing, and drops repeated skips.
func (r *Result) Sort() {
	sort.Sort(byPlace(r.Findings))
	slices.SortFunc(r.Skipped, func(a, b Skipped) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Reason, b.Reason)) })
	r.Skipped = slices.Compact(r.Skipped)
	slices.SortStableFunc(r.Fixes, func(a, b Fix) int { return cmp.Compare(a.Path, b.Path) })
	slices.SortFunc(r.Failures, func(a, b error) int { return cmp.Compare(a.Error(), b.Error()) })
}

// byPlace sorts findings where they lie: they are too large to be copied for each comparison.
type byPlace []Finding

func (f byPlace) Len() int      { return len(f) }
func (f byPlace) Swap(i, j int) { f[i], f[j] = f[j], f[i] }

func (f byPlace) Less(i, j int) bool {
	a, b := &f[i], &f[j]
	switch {
	case a.Path != b.Path:
		return a.Path < b.Path
	case a.Line != b.Line:
		return a.Line < b.Line
	default:
		return cmp.Or(a.Column-b.Column, cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Commit, b.Commit), cmp.Compare(a.Message, b.Message)) < 0
	}
}

// Count returns the number of findings of a severity.
func (r *Result) Count(severity Severity) int {
	n := 0
	for i := range r.Findings {
		if r.Findings[i].Severity == severity {
			n++
		}
	}
	return n
}

// Verdict is how a run ends. Its value is the exit code.
type Verdict int

// The verdicts.
const (
	Passed  Verdict = 0
	Blocked Verdict = 1
	Failed  Verdict = 2
)

// Verdict judges the result. When strict, warnings block too.
func (r *Result) Verdict(strict bool) Verdict {
	switch {
	case len(r.Failures) > 0:
		return Failed
	case r.Count(Error) > 0, strict && len(r.Findings) > 0:
		return Blocked
	default:
		return Passed
	}
}
